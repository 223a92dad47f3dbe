//! Estimates a run before it starts. Nothing is written.

use std::time::Duration;

use super::study::Study;
use super::{Pipeline, RunOptions};
use crate::engine::Estimate;
use crate::error::Result;
use crate::machine;
use crate::store::Manifest;

/// About how long the samples take.
const PLAN_EFFORT: Duration = Duration::from_millis(1_500);

/// Estimates a whole run of `pipeline` with these threads and memory, in a few seconds. The estimate
/// of a study has the stages of all the runs that it lacks.
///
/// # Errors
/// For a bad setting or option. A stage that would not fit in the memory is a warning in the estimate.
pub fn plan(pipeline: &Pipeline, options: &RunOptions) -> Result<Estimate> {
    if pipeline.is_study() {
        return Ok(Study::open(pipeline, options)?.plan(options)?.in_all());
    }
    let job = pipeline.job(&options.out)?;
    let resources = options.resources()?;
    let free_disk = machine::free_disk(&pipeline.folder(&options.out));
    let forecast =
        || job.forecast(pipeline.stages.len(), PLAN_EFFORT, resources, free_disk, &options.stop);
    Ok(Estimate {
        pipeline: pipeline.name.clone(),
        manifest: Manifest::new(pipeline.family.name, job.settings.clone()),
        resources,
        free_disk,
        stages: resources.install(forecast)?,
    })
}
