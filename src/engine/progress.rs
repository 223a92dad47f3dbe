//! What the engine tells whoever is watching.

use crate::error::Error;

/// A step of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A file of the run is damaged. If it is a shard or a receipt, its task counts as not done.
    Damaged(&'a Error),
    /// Some of a stage's tasks are done. Sent when the stage is reached and after each commit.
    #[non_exhaustive]
    Progress {
        /// The pipeline's name.
        pipeline: &'a str,
        /// The stage's name.
        stage: &'a str,
        /// Tasks committed, by this run or an earlier one.
        done: usize,
        /// Tasks in the stage, or in the part of it that was asked for.
        tasks: usize,
    },
    /// Something that may be a slip, or may stop a run later. Of several runs, this is said before any starts.
    #[non_exhaustive]
    Warning {
        /// The name of the pipeline, or of a run of a study.
        pipeline: &'a str,
        /// What is the matter.
        message: &'a str,
    },
    /// One of several runs has failed. The others go on.
    #[non_exhaustive]
    Failed {
        /// The name of the pipeline, or of a run of a study.
        pipeline: &'a str,
        /// Why it failed.
        error: &'a Error,
    },
}

/// Receives events, from any thread.
pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
