//! Questions about a run, before, during and after it. None writes to its folder.

use std::path::Path;
use std::time::Duration;

use super::{Pipeline, RunOptions, open, stored};
use crate::engine::{Estimate, Resources, Run, Status, Verification};
use crate::error::Result;
use crate::machine;
use crate::store::Manifest;

const PLAN_EFFORT: Duration = Duration::from_millis(1_500);

/// Estimates a whole run of `pipeline` with these threads and memory, in a few seconds.
///
/// # Errors
/// For a bad setting or option. A stage that would not fit in the memory is a warning in the estimate.
pub fn plan(pipeline: &Pipeline, options: &RunOptions) -> Result<Estimate> {
    let (job, resources) = (pipeline.job(&options.out)?, options.resources()?);
    Ok(Estimate {
        pipeline: pipeline.name.clone(),
        manifest: Manifest::new(pipeline.family.name, job.settings.clone()),
        resources,
        free_disk: machine::free_disk(&pipeline.folder(&options.out)),
        stages: resources
            .install(|| job.forecast(pipeline.stages.len(), PLAN_EFFORT, resources))?,
    })
}

/// Where the run in `folder` stands, even while it is going.
///
/// # Errors
/// If `folder` holds no run that this release reads.
pub fn status(folder: impl AsRef<Path>) -> Result<Status> {
    let (run, resources) = (existing_run(folder.as_ref())?, Resources::new(None, None)?);
    resources.install(|| run.status(resources))
}

/// Checks every hash of the run in `folder`, and then its mathematics by plain methods.
///
/// ```
/// use polycensus::{Pipeline, RunOptions};
///
/// # let out = tempfile::tempdir()?;
/// let (latin, options) = (Pipeline::load("latin")?, RunOptions::new(out.path()));
/// assert!(polycensus::plan(&latin, &options)?.disk_bytes() < 1_000_000);
/// let summaries = polycensus::run(&[latin], &options, |_event| {})?;
/// assert!(polycensus::status(summaries[0].folder())?.is_complete());
///
/// let verdict = polycensus::verify(summaries[0].folder())?;
/// assert!(verdict.is_ok() && verdict.digest().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `folder` holds no run that this release reads, or cannot be read. Damage is not an error: the
/// [`Verification`] lists it.
pub fn verify(folder: impl AsRef<Path>) -> Result<Verification> {
    verify_within(folder.as_ref(), Resources::new(None, None)?)
}

pub fn verify_within(folder: &Path, resources: Resources) -> Result<Verification> {
    let run = existing_run(folder)?;
    resources.install(|| run.verify(resources))
}

pub fn existing_run(path: &Path) -> Result<Run> {
    Ok(open(&stored::load(path)?, &RunOptions::new(""))?.0)
}
