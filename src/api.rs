//! The public calls that need the list of puzzles. They pass it to the layers that do the work.

use std::path::Path;

use crate::engine::{Event, Resources, Status, Summary, Verification};
use crate::error::{Error, Result};
use crate::pipeline::{self, Outcome, Pipeline, RunOptions};
use crate::registry::registry;
use crate::stop::Stop;

impl Pipeline {
    /// The built-in pipeline of this name, or else the TOML file at this path. The path of a run
    /// folder gives the pipeline that carries on in that folder, wherever it has been moved.
    ///
    /// # Errors
    /// If there is none of these, or the file is not a pipeline.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        registry().load(name_or_path.as_ref())
    }
}

/// Does whatever is missing from each pipeline's run folder, and reports progress to `observer`.
///
/// Every pipeline's settings and folder are checked before the first starts. The process may be
/// killed at any moment: the same call then carries on. A [study](Pipeline::each) gives a summary for each
/// of its complete runs. A run that fails stops no other, and its error comes at the end.
///
/// # Errors
/// For a bad setting or option, a folder made with other settings or columns, too little disk or memory, a
/// failure to read or write, the time limit, or a request to [`RunOptions::stop`]. A
/// [`Census`](crate::Census) that fails gives its error.
pub fn run(
    pipelines: &[Pipeline],
    options: &RunOptions,
    observer: impl Fn(Event<'_>) + Sync,
) -> Result<Vec<Summary>> {
    let mut summaries = Vec::new();
    let mut failures = Vec::new();
    for outcome in pipeline::run(registry(), pipelines, options, &observer)? {
        match outcome {
            Outcome::Run(summary) => summaries.push(summary),
            Outcome::Study(study, results, errors) => {
                summaries.extend(study.summaries(&results)?);
                failures.extend(errors);
            }
            Outcome::Failed(_, error) => failures.push(error),
        }
    }
    Error::all(&failures).map_or(Ok(summaries), Err)
}

/// Where the run in `folder` stands, even while it is going.
///
/// # Errors
/// If `folder` holds no run that this release reads.
pub fn status(folder: impl AsRef<Path>) -> Result<Status> {
    let run = registry().existing_run(folder.as_ref())?;
    let resources = Resources::new(None, None)?;
    resources.install(|| run.status(resources))
}

/// Checks every hash of the run in `folder`, and then its mathematics by plain methods.
///
/// ```
/// use polycensus::{Pipeline, RunOptions};
///
/// # let out = tempfile::tempdir()?;
/// let latin = Pipeline::load("latin")?;
/// let options = RunOptions::new(out.path());
/// assert!(polycensus::plan(&latin, &options)?.disk_bytes() < 1_000_000);
/// let summaries = polycensus::run(&[latin], &options, |_event| {})?;
/// assert!(polycensus::status(summaries[0].folder())?.is_complete());
///
/// let verdict = polycensus::verify(summaries[0].folder())?;
/// assert!(verdict.is_ok());
/// println!("{}", verdict.digest().unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `folder` holds no run that this release reads, or cannot be read. Damage is not an error: the
/// [`Verification`] lists it. For a [`Census`](crate::Census) of your own, or to cancel the check, call [`Pipeline::verify`].
pub fn verify(folder: impl AsRef<Path>) -> Result<Verification> {
    verify_within(folder.as_ref(), Resources::new(None, None)?)
}

/// As [`verify`], with these threads and memory.
pub fn verify_within(folder: &Path, resources: Resources) -> Result<Verification> {
    let run = registry().existing_run(folder)?;
    resources.install(|| run.verify(resources, &Stop::new()))
}
