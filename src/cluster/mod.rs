//! Turns what a run lacks into Slurm job arrays, chained by dependencies.

mod script;
mod slurm;

pub use script::{Batch, Commands, as_shell_script, path_text};
pub use slurm::still_queued;

use crate::engine::{Run, State};
use crate::error::{Error, Result};
use crate::pipeline::{self, Pipeline, RunOptions};
use crate::store::{Claim, Worker};

const MAX_PARTS: usize = 100_000;

/// These would break the chain of arrays.
const RESERVED_OPTIONS: [&str; 6] = ["--array", "-a", "--wrap", "--test-only", "--quiet", "-Q"];

pub enum Submission {
    /// The run is complete.
    Nothing,
    /// These jobs of an earlier submission have not ended.
    StillQueued(Vec<String>),
    /// Each step waits for all the batches of the one before.
    Steps(Vec<Vec<Batch>>),
}

/// With `is_dry`, only prepares the batches, and writes nothing.
pub fn submit(
    pipeline: &Pipeline,
    options: &RunOptions,
    commands: &Commands,
    is_dry: bool,
) -> Result<Submission> {
    if !(1..=MAX_PARTS).contains(&commands.parts) {
        return Err(Error::input(format!(
            "parts must be from 1 to {MAX_PARTS}, not {}",
            commands.parts
        )));
    }
    let is_reserved = |option: &&String| {
        RESERVED_OPTIONS.contains(&option.split('=').next().unwrap_or_default())
            || option.starts_with("-a")
    };
    if let Some(option) = commands.sbatch_options.iter().find(is_reserved) {
        return Err(Error::input(format!(
            "{option} cannot be passed to sbatch: submit makes the arrays and scripts, and needs their ids"
        )));
    }
    let runs = [pipeline::open(pipeline, options)?];
    let run = &runs[0].0;
    if !is_dry {
        let queued = slurm::still_queued(run.folder.submitted_jobs()?);
        if !queued.is_empty() {
            return Ok(Submission::StillQueued(queued));
        }
    }
    let state = options.resources()?.install(|| {
        if !is_dry {
            pipeline::check_disk(&runs, options)?;
        }
        run.inspect(|_, _| Ok(true))
    })?;
    Error::all(&state.strays).map_or(Ok(()), Err)?;
    if run.is_complete(&state)? {
        return Ok(Submission::Nothing);
    }
    let mut steps = missing_steps(run, &state, commands)?;
    if !is_dry {
        send(run, &mut steps)?;
    }
    Ok(Submission::Steps(steps))
}

fn missing_steps(run: &Run, state: &State, commands: &Commands) -> Result<Vec<Vec<Batch>>> {
    let mut steps = Vec::new();
    for (stage, survey) in run.job.stages.iter().zip(&state.stages).take(run.goal.stages) {
        // Until a stage is planned, any part may have a task.
        let tasks = survey.tasks.or(stage.known_tasks()).unwrap_or(commands.parts);
        let mut parts: Vec<usize> = (0..tasks)
            .filter(|&task| !survey.has(task))
            .map(|task| task % commands.parts)
            .collect();
        parts.sort_unstable();
        parts.dedup();
        steps.extend(
            (!parts.is_empty()).then(|| commands.arrays(run, stage.name(), &parts)).transpose()?,
        );
    }
    steps.push(vec![commands.finish(run)?]);
    Ok(steps)
}

fn send(run: &Run, steps: &mut [Vec<Batch>]) -> Result<()> {
    slurm::check_installed()?;
    let claim =
        Claim::new(&run.folder, &run.goal, &Worker::this_process(0, Some("submit".to_owned())))?;
    run.folder.remove_summary()?;
    let (mut all, mut waits_for) = (Vec::new(), 0..0);
    for step in steps {
        let start = all.len();
        for batch in step {
            let id = slurm::sbatch(batch, &all[waits_for.clone()]).map_err(|error| {
                match all.join(" ") {
                    ids if ids.is_empty() => error,
                    ids => Error::system(format!(
                        "{error}\nthese jobs were submitted, and `scancel {ids}` ends them"
                    )),
                }
            })?;
            claim.log(format_args!("job {id}: {}", batch.title));
            all.push(batch.id.insert(id).clone());
            claim.record_submitted_jobs(&all)?;
        }
        waits_for = start..all.len();
    }
    Ok(())
}
