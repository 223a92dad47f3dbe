//! Questions about a run, before, during and after it. None writes to its folder.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::{Pipeline, RunOptions};
use crate::engine::{Estimate, Resources, Run, Setting, Settings, Status, Verification};
use crate::error::{Error, Result};
use crate::machine;
use crate::stages::FAMILIES;
use crate::store::{Goal, Manifest, RunFolder};

const PLAN_EFFORT: Duration = Duration::from_millis(1_500);

/// Estimates a whole run of `pipeline` with these threads and memory, in a few seconds.
///
/// # Errors
/// For a bad setting or option, or if a stage would not fit in the memory.
pub fn plan(pipeline: &Pipeline, options: &RunOptions) -> Result<Estimate> {
    let (job, resources) = (pipeline.job()?, options.resources()?);
    Ok(Estimate {
        pipeline: pipeline.name.clone(),
        manifest: Manifest::new(pipeline.family.name, job.settings.clone()),
        resources,
        free_disk: machine::free_disk(&options.out.join(&pipeline.name)),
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

/// A run folder says all there is to know of its run, wherever it has been moved.
fn existing_run(path: &Path) -> Result<Run> {
    let folder = RunFolder::existing(path)?;
    let Manifest { family, settings, .. } = folder.manifest();
    let unusable = |fault| {
        let fault =
            format!("its checkpoints/manifest.json is damaged, or from a newer release: {fault}");
        Error::damage(path, fault)
    };
    let known = FAMILIES.iter().find(|known| known.name == family);
    let family = known.ok_or_else(|| unusable(format!("unknown family {family:?}")))?;
    let setting = |&(key, default): &(&'static str, &str)| {
        (key, Setting::new(settings.get(key).map_or(default, String::as_str)))
    };
    let job = (family.job)(&Settings(family.settings.iter().map(setting).collect()));
    let job = job.map_err(|error| unusable(error.to_string()))?;

    let goal = match folder.goal() {
        Ok(Some(goal)) if goal.stages <= family.stages.len() => goal,
        // Inspecting the run reports a damaged record. Not every run of format 1 has one.
        _ => {
            let summary =
                folder.summary()?.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
            let summary = summary.unwrap_or_default();
            let written =
                family.stages.iter().take_while(|&&stage| summary["rows"][stage].is_number());
            let name = summary["pipeline"].as_str().or_else(|| path.file_name()?.to_str());
            Goal {
                name: name.unwrap_or(family.name).to_owned(),
                stages: if summary["complete"] == true {
                    written.count().max(1)
                } else {
                    family.stages.len()
                },
            }
        }
    };
    Ok(Run { goal, folder, job })
}
