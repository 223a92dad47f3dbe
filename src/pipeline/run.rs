//! Runs pipelines one after another.

use std::ops::Range;
use std::path::PathBuf;

use super::Pipeline;
use crate::engine::{Event, Run, Summary};
use crate::error::{Error, Result};
use crate::input;

const MAX_THREADS: usize = 1024;

/// Where and how to run. Nothing here changes a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Each pipeline writes the run folder of its name in this folder.
    pub out: PathBuf,
    /// The threads that compute, from 1 to 1,024. The default is one per core.
    pub threads: Option<usize>,
    /// The only stage to run. Those before it must be finished.
    pub stage: Option<String>,
}

impl RunOptions {
    /// Every stage, on every core, into `out`.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        Self { out: out.into(), threads: None, stage: None }
    }
}

/// Does whatever is missing from each pipeline's run folder, and reports progress to `observer`.
///
/// Every pipeline's settings and folder are checked before the first starts. The process may be
/// killed at any moment: the same call then carries on.
///
/// # Errors
/// For a bad setting or option, a folder made with other settings, or a failure to read or write.
pub fn run(
    pipelines: &[Pipeline],
    options: &RunOptions,
    observer: impl Fn(Event<'_>) + Sync,
) -> Result<Vec<Summary>> {
    let threads = options.threads.unwrap_or_else(|| {
        std::thread::available_parallelism().map_or(1, |n| n.get().min(MAX_THREADS))
    });
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(Error::input(format!(
            "threads must be from 1 to {MAX_THREADS}, not {threads}"
        )));
    }
    for (index, pipeline) in pipelines.iter().enumerate() {
        if pipelines[..index].iter().any(|earlier| earlier.name == pipeline.name) {
            return Err(Error::input(format!(
                "two pipelines are named {}, and would share a run folder",
                pipeline.name
            )));
        }
    }
    let runs =
        pipelines.iter().map(|pipeline| open(pipeline, options)).collect::<Result<Vec<_>>>()?;

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|cause| Error::system(format!("cannot start {threads} threads: {cause}")))?;
    pool.install(|| {
        runs.into_iter().map(|(run, selected)| run.execute(selected, &observer)).collect()
    })
}

/// The run, and which of its stages to do.
fn open(pipeline: &Pipeline, options: &RunOptions) -> Result<(Run, Range<usize>)> {
    let Pipeline { name, family, stages, settings } = pipeline;
    let job = (family.job)(settings)?;
    debug_assert!(job.stages.iter().map(|stage| stage.name()).eq(family.stages.iter().copied()));
    let selected = match &options.stage {
        None => 0..stages.len(),
        Some(wanted) => {
            let index = input::choose("stage", wanted, stages).map_err(|unknown| {
                let writer = job
                    .stages
                    .iter()
                    .find(|stage| stage.tables()[1..].iter().any(|table| table.name == wanted));
                Error::input(match writer {
                    Some(stage) => {
                        format!("{name}: the table {wanted} is written by stage {}", stage.name())
                    }
                    None => format!("{name}: {unknown}"),
                })
            })?;
            index..index + 1
        }
    };
    Ok((Run::open(name, options.out.join(name), family.name, job, stages.len())?, selected))
}
