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
}

/// Receives events, one at a time, from any thread.
pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
