//! Turns what a run lacks into Slurm job arrays, chained by dependencies.

use super::script::Target;
use super::{Batch, Commands, JobId, cancel_command, slurm};
use crate::engine::{Estimate, Run, State};
use crate::error::{Error, Result};
use crate::pipeline::{self, Pipeline, Registry, RunOptions, Study};
use crate::store::{Claim, Worker, submitted_jobs};
use crate::text::units::{disk_size, grouped};

const MAX_PARTS: usize = 100_000;

/// Slurm's default `MaxJobCount`, for all users together. Each part of an array counts.
const USUAL_MOST_JOBS: usize = 10_000;

/// These options would break the chain of arrays.
const RESERVED_OPTIONS: [&str; 6] = ["--array", "-a", "--wrap", "--test-only", "--quiet", "-Q"];

/// What came of a request to submit.
pub enum Submission {
    /// The run is complete.
    Nothing,
    /// These jobs of an earlier submission have not ended.
    StillQueued(Vec<JobId>),
    /// Each step waits for all the batches of the one before.
    Steps(Vec<Vec<Batch>>),
}

/// Submits what the run lacks. With `is_dry` it only prepares the batches, and writes nothing.
pub fn submit(
    registry: &Registry,
    pipeline: &Pipeline,
    options: &RunOptions,
    commands: &Commands,
    is_dry: bool,
    warn: &dyn Fn(&str),
) -> Result<Submission> {
    check_commands(commands)?;
    if !is_dry {
        let queued = slurm::still_queued(&submitted_jobs(&pipeline.folder(&options.out))?);
        if !queued.is_empty() {
            return Ok(Submission::StillQueued(queued));
        }
    }
    if pipeline.is_study() {
        let study = pipeline::open_study(registry, pipeline, options)?;
        return submit_study(&study, options, commands, is_dry, warn);
    }
    let opened = pipeline::open_to_write(registry, pipeline, options)?;
    let run = &opened.run;
    let state = options.resources()?.install(|| {
        if !is_dry {
            pipeline::check_disk(&[&opened], options)?;
        }
        run.inspect(|_, _| Ok(true))
    })?;
    let state = state.without_pruned();
    state.refuse_strays()?;
    if run.is_complete(&state)? {
        return Ok(Submission::Nothing);
    }
    let estimate = pipeline::plan(pipeline, options)?;
    let mut steps = missing_steps(run, &state, &estimate, commands)?;
    for warning in warnings(&estimate, &steps, is_dry) {
        warn(&warning);
    }
    if !is_dry {
        slurm::check_installed()?;
        let worker = Worker::this_process(0, Some("submit".to_owned()));
        let claim = Claim::new(&run.folder, &run.goal, &worker)?;
        run.folder.remove_summary()?;
        send(&mut steps, |batch, ids| {
            claim.log(format_args!("job {}: {}", ids[ids.len() - 1], batch.title));
            claim.record_submitted_jobs(ids)
        })?;
    }
    Ok(Submission::Steps(steps))
}

/// One array whose parts share out the runs, and a last job that writes the results.
fn submit_study(
    study: &Study,
    options: &RunOptions,
    commands: &Commands,
    is_dry: bool,
    warn: &dyn Fn(&str),
) -> Result<Submission> {
    let plan = study.plan(options)?;
    if plan.runs.is_empty() && study.folder.results_damage(&plan.results.columns())?.is_none() {
        return Ok(Submission::Nothing);
    }
    let part_count = commands.parts.min(plan.results.rows.len());
    let mut parts = Vec::from_iter(plan.runs.iter().map(|run| run.index % part_count));
    parts.sort_unstable();
    parts.dedup();
    let target = Target { name: study.name(), logs: study.folder.logs_path() };
    let mut steps = vec![commands.arrays(&target, None, &parts, part_count)?];
    steps.retain(|arrays| !arrays.is_empty());
    // A run that fails must not keep the others out of the results.
    steps.push(vec![Batch { dependency: "afterany", ..commands.finish(&target)? }]);
    for (name, remark) in plan.remarks() {
        warn(&format!("{name}: {remark}"));
    }
    if !is_dry {
        slurm::check_installed()?;
        study.save()?;
        study.folder.record_submitted_jobs(&[])?;
        send(&mut steps, |_, ids| study.folder.record_submitted_jobs(ids))?;
    }
    Ok(Submission::Steps(steps))
}

fn check_commands(commands: &Commands) -> Result<()> {
    if !(1..=MAX_PARTS).contains(&commands.parts) {
        return Err(Error::input(format!(
            "parts must be from 1 to {MAX_PARTS}, not {}",
            commands.parts
        )));
    }
    for option in &commands.sbatch_options {
        let name = option.split_once('=').map_or(option.as_str(), |(name, _)| name);
        // A short option may be joined to its value, as in `-a0-9`.
        if RESERVED_OPTIONS.contains(&name) || option.starts_with("-a") {
            return Err(Error::input(format!(
                "{option} cannot be passed to sbatch: submit makes the arrays and scripts, and \
                 needs their ids"
            )));
        }
    }
    Ok(())
}

/// A step for each stage that lacks a task, and a last one that finishes the run.
fn missing_steps(
    run: &Run,
    state: &State,
    estimate: &Estimate,
    commands: &Commands,
) -> Result<Vec<Vec<Batch>>> {
    let target = Target { name: &run.goal.name, logs: run.folder.logs_path() };
    let mut steps = Vec::new();
    for (index, forecast) in estimate.stages.iter().enumerate() {
        let stage = &run.job.stages[index];
        let survey = &state.stages[index];
        let (tasks, part_count) = match survey.tasks.or(stage.known_tasks()) {
            Some(tasks) if !stage.is_shared() => (tasks, commands.parts),
            // Any number of parts share out all the tasks, so a wrong forecast loses none.
            _ => {
                let part_count = forecast.tasks.clamp(1, commands.parts);
                (part_count, part_count)
            }
        };
        let missing =
            (0..tasks).filter(|&task| !survey.has(if stage.is_shared() { 0 } else { task }));
        let mut parts = Vec::from_iter(missing.map(|task| task % part_count));
        parts.sort_unstable();
        parts.dedup();
        if !parts.is_empty() {
            steps.push(commands.arrays(&target, Some(stage.name()), &parts, part_count)?);
        }
    }
    steps.push(vec![commands.finish(&target)?]);
    Ok(steps)
}

/// What may go wrong. These are only warnings, since the nodes may have more than this machine, and
/// the site other limits.
fn warnings(estimate: &Estimate, steps: &[Vec<Batch>], is_dry: bool) -> Vec<String> {
    let mut warnings = Vec::from_iter(estimate.warnings().cloned());
    if is_dry
        && let Some(free) = estimate.free_disk
        && free < estimate.disk_bytes()
    {
        warnings.push(format!(
            "the whole run takes about {}, and {} is free",
            disk_size(estimate.disk_bytes()),
            disk_size(free)
        ));
    }
    let jobs: usize = steps.iter().flatten().map(|batch| batch.parts.len().max(1)).sum();
    if jobs > USUAL_MOST_JOBS {
        warnings.push(format!(
            "this makes {} jobs, and by default Slurm holds {} for all its users (MaxJobCount); use fewer --parts",
            grouped(jobs),
            grouped(USUAL_MOST_JOBS)
        ));
    }
    warnings
}

/// Submits each batch, and notes its id in it. `record` is given each batch, and all the ids so far.
fn send(steps: &mut [Vec<Batch>], record: impl Fn(&Batch, &[String]) -> Result<()>) -> Result<()> {
    let mut sent: Vec<JobId> = Vec::new();
    let mut step_before = 0..0;
    for step in steps {
        let start = sent.len();
        for batch in step {
            // A job can wait only for those of its own cluster, so all follow the first.
            let cluster = sent.first().and_then(|first| first.cluster.as_deref());
            let id = slurm::sbatch(batch, cluster, &sent[step_before.clone()])
                .map_err(|error| with_way_to_cancel(error, &sent))?;
            batch.id = Some(id.clone());
            sent.push(id);
            record(batch, &Vec::from_iter(sent.iter().map(JobId::to_string)))?;
        }
        step_before = start..sent.len();
    }
    Ok(())
}

fn with_way_to_cancel(error: Error, sent: &[JobId]) -> Error {
    if sent.is_empty() {
        return error;
    }
    let cancel = cancel_command(sent);
    Error::system(format!("{error}\nthese jobs were submitted, and `{cancel}` ends them"))
        .with_source(error)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::pipeline::{Census, Column, Rows};

    /// A census with so many `TASKS`, and no rows.
    struct Idle<const TASKS: usize>;

    impl<const TASKS: usize> Census for Idle<TASKS> {
        const NAME: &str = "idle";
        const COLUMNS: &[Column] = &[Column::Integer("number")];

        fn new(_: &BTreeMap<String, String>) -> std::result::Result<Self, String> {
            Ok(Self)
        }

        fn tasks(&self) -> usize {
            TASKS
        }

        fn enumerate(&self, _: usize, _: &mut Rows) -> Result<()> {
            Ok(())
        }
    }

    /// The steps of a dry run with a part for each task. Its warnings go to `warn`.
    fn dry_run<const TASKS: usize>(warn: &dyn Fn(&str)) -> Vec<Vec<Batch>> {
        let out = tempfile::tempdir().unwrap();
        let options = RunOptions::new(out.path());
        let registry = Registry { families: Vec::new(), pipelines: Vec::new() };
        let commands = Commands {
            program: "polycensus".into(),
            folder: "folder".into(),
            arguments: Vec::new(),
            threads_from_slurm: true,
            parts: TASKS,
            sbatch_options: Vec::new(),
        };
        let pipeline = Pipeline::of::<Idle<TASKS>>();
        match submit(&registry, &pipeline, &options, &commands, true, warn).unwrap() {
            Submission::Steps(steps) => steps,
            _ => panic!("a run that has not begun has steps"),
        }
    }

    fn warnings_of_jobs<const TASKS: usize>() -> Vec<String> {
        let warnings = std::cell::RefCell::new(Vec::new());
        dry_run::<TASKS>(&|warning| {
            if warning.contains("MaxJobCount") {
                warnings.borrow_mut().push(warning.to_owned());
            }
        });
        warnings.into_inner()
    }

    #[test]
    fn more_parts_than_an_array_holds_make_several_arrays() {
        let steps = dry_run::<2_500>(&|_| {});
        let arrays = &steps[0];
        let indices = Vec::from_iter(arrays.iter().map(|batch| batch.options.last().unwrap()));
        assert_eq!(indices, ["--array=0-999", "--array=0-999", "--array=0-499"]);
        assert!(arrays[2].script.contains("$((SLURM_ARRAY_TASK_ID + 2000))/2500"));
    }

    #[test]
    fn more_jobs_than_slurm_usually_holds_get_a_warning() {
        // One more job finishes the run.
        assert!(warnings_of_jobs::<9_999>().is_empty());
        assert!(warnings_of_jobs::<10_000>()[0].starts_with("this makes 10,001 jobs"));
    }
}
