//! Joins a pipeline to its run folder. Nothing is written.

use std::ops::Range;

use super::{Pipeline, RunOptions};
use crate::engine::{Job, Run};
use crate::error::{Error, Result};
use crate::store::{Goal, Manifest, RunFolder};
use crate::text::names;

/// A run, and the part of it that is asked for.
pub struct Opened {
    pub run: Run,
    /// The stages to do, as positions among the family's.
    pub stages: Range<usize>,
}

/// Checks the settings and `options.stage`, and refuses a folder that was made with other settings.
pub fn open(pipeline: &Pipeline, options: &RunOptions) -> Result<Opened> {
    let job = pipeline.job(&options.out)?;
    let stages = match &options.stage {
        None => 0..pipeline.stages.len(),
        Some(wanted) => {
            let position = stage_position(pipeline, &job, wanted)?;
            position..position + 1
        }
    };
    let path = pipeline.folder(&options.out);
    if !path.exists() && RunFolder::is_run(&options.out) {
        let out = options.out.display();
        return Err(Error::input(format!(
            "{out} is a run folder, and --out names the folder that holds runs; to resume that \
             run: polycensus run {out}"
        )));
    }
    let manifest = Manifest::new(pipeline.family.name, job.settings.clone());
    let folder = RunFolder::open(path, manifest, options.disk.clone())?;
    // A run that is resumed from its folder has no file to take a title from.
    let title = job.audit.title().or_else(|| folder.goal().ok()??.title);
    let goal = Goal { name: pipeline.name.clone(), stages: pipeline.stages.len(), title };
    Ok(Opened { run: Run { goal, folder, job }, stages })
}

/// The position of the stage that a user names. If that is a table, the error names its stage.
fn stage_position(pipeline: &Pipeline, job: &Job, wanted: &str) -> Result<usize> {
    let mut fault = match names::choose("stage", wanted, pipeline.stages) {
        Ok(position) => return Ok(position),
        Err(unknown) => unknown,
    };
    for stage in &job.stages {
        // The first table has the stage's name.
        if stage.tables()[1..].iter().any(|table| table.name == wanted) {
            fault = format!("the table {wanted} is written by stage {}", stage.name());
            break;
        }
    }
    Err(Error::input(format!("{}: {fault}", pipeline.name)))
}
