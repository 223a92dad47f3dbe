//! Runs pipelines and studies one after another. One that fails stops no other.

use std::collections::HashSet;
use std::path::Path;

use super::attempt::{isolated, report_failure};
use super::disk_check::QUICK_EFFORT;
use super::donors::{open_donors, refuse_useless_donors};
use super::open::{Opened, open};
use super::study::{Queue, Results, Study};
use super::{Pipeline, Registry, RunOptions, check_disk, refuse_within_runs};
use crate::engine::{Event, Observer, Request, Run, Summary};
use crate::error::{Error, Result};
use crate::machine;
use crate::text::names;

/// What came of one pipeline.
pub enum Outcome {
    Run(Summary),
    /// It has an error for each of the study's runs that failed.
    Study(Box<Study>, Results, Vec<Error>),
    /// It has the pipeline's name. A pipeline that is run by itself gives its error instead.
    Failed(String, Error),
}

pub enum Checked {
    Run(Box<Opened>),
    Study(Box<Study>),
}

/// Checks every pipeline, and then does what each one's folder lacks.
pub fn run(
    registry: &Registry,
    pipelines: &[Pipeline],
    options: &RunOptions,
    observer: Observer,
) -> Result<Vec<Outcome>> {
    let options = &RunOptions { stop: options.stop.after(options.time_limit), ..options.clone() };
    let jobs = check_all(registry, pipelines, options)?;
    let donors = open_donors(registry, pipelines, options)?;
    run_checked(jobs, &donors, options, observer).map_err(Error::resumable)
}

/// Checks the settings and the folder of each pipeline. Nothing is written.
pub fn check_all(
    registry: &Registry,
    pipelines: &[Pipeline],
    options: &RunOptions,
) -> Result<Vec<Checked>> {
    options.resources()?;
    refuse_shared_folders(pipelines, &options.out)?;
    pipelines.iter().map(|pipeline| check(registry, pipeline, options)).collect()
}

fn check(registry: &Registry, pipeline: &Pipeline, options: &RunOptions) -> Result<Checked> {
    if pipeline.is_study() {
        return Ok(Checked::Study(Box::new(open_study(registry, pipeline, options)?)));
    }
    if options.part.is_some() && options.stage.is_none() {
        return Err(Error::input("a part is a share of one stage, so --part needs --stage"));
    }
    if options.part.is_some() && options.from.is_some() {
        return Err(Error::input(
            "a part cannot take over stages; use --from without --part first",
        ));
    }
    Ok(Checked::Run(Box::new(open_to_write(registry, pipeline, options)?)))
}

/// Fails if one of `runs` could never be finished.
fn check_feasible(runs: &[&Opened], options: &RunOptions) -> Result<()> {
    for Opened { run, stages } in runs {
        run.job.audit.check_unchanged(&run.folder, 1)?;
        let checks_disk = options.part.is_none() && !options.skip_disk_check;
        let free_disk = machine::free_disk(run.folder.path()).filter(|_| checks_disk);
        run.check_feasible(stages.clone(), options.resources()?, free_disk, &options.stop)?;
    }
    if options.part.is_none() {
        check_disk(runs, options)?;
    }
    Ok(())
}

/// Says what may stop one of several runs, and makes its folder so that `status` shows it waiting.
fn enlist(run: &Run, options: &RunOptions, observer: Observer) -> Result<()> {
    if run.folder.summary()?.is_some() || options.part.is_some() {
        return Ok(());
    }
    // Whatever fails here fails again in the run's turn, and is reported then.
    if let Ok(estimate) =
        isolated(|| run.estimate(QUICK_EFFORT, options.resources()?, &options.stop))?
    {
        for message in estimate.warnings() {
            observer(Event::Warning { pipeline: &run.goal.name, message });
        }
    }
    if options.stage.is_none() {
        let _ = run.claim_briefly();
    }
    Ok(())
}

fn run_checked(
    jobs: Vec<Checked>,
    donors: &[Run],
    options: &RunOptions,
    observer: Observer,
) -> Result<Vec<Outcome>> {
    let resources = options.resources()?;
    let is_alone = jobs.len() == 1;
    let mut runs = Vec::new();
    for job in &jobs {
        if let Checked::Run(opened) = job {
            runs.push(opened.as_ref());
        }
    }
    if runs.len() == jobs.len() {
        refuse_useless_donors(&runs, donors)?;
    }
    resources.install(|| check_feasible(&runs, options))?;

    let mut turns = Vec::new();
    for job in &jobs {
        turns.push(match job {
            Checked::Run(opened) if is_alone => Turn::Run(opened),
            Checked::Run(opened) => {
                resources.install(|| enlist(&opened.run, options, observer))?;
                Turn::Run(opened)
            }
            Checked::Study(study) => {
                Turn::Study(study, study.enqueue(options, donors, observer).map(Box::new))
            }
        });
    }

    let mut outcomes = Vec::new();
    for turn in turns {
        outcomes.push(if is_alone {
            turn.take(donors, options, observer)?
        } else {
            turn.take_among_others(donors, options, observer)?
        });
    }
    Ok(outcomes)
}

/// A job that is ready to start.
enum Turn<'a> {
    Run(&'a Opened),
    Study(&'a Study, Result<Box<Queue<'a>>>),
}

impl Turn<'_> {
    fn take(self, donors: &[Run], options: &RunOptions, observer: Observer) -> Result<Outcome> {
        match self {
            Self::Run(Opened { run, stages }) => {
                let resources = options.resources()?;
                let RunOptions { part, ref stop, .. } = *options;
                let request = Request { stages: stages.clone(), part, resources, stop, observer };
                resources
                    .install(|| run.execute(&request, run.best_donor(donors)))
                    .map(Outcome::Run)
            }
            Self::Study(study, queue) => {
                let (results, failures) = queue?.run()?;
                Ok(Outcome::Study(Box::new(study.clone()), results, failures))
            }
        }
    }

    /// Fails only if it is interrupted.
    fn take_among_others(
        self,
        donors: &[Run],
        options: &RunOptions,
        observer: Observer,
    ) -> Result<Outcome> {
        let (name, run) = match self {
            Self::Run(opened) => (opened.run.goal.name.as_str(), Some(&opened.run)),
            Self::Study(study, _) => (study.name(), None),
        };
        let error = match isolated(|| self.take(donors, options, observer))? {
            Ok(outcome) => return Ok(outcome),
            Err(error) => error,
        };
        match run.filter(|run| run.folder.path().exists()) {
            Some(run) => report_failure(run, &error, observer),
            None => observer(Event::Failed { pipeline: name, error: &error }),
        }
        Ok(Outcome::Failed(name.to_owned(), error))
    }
}

fn refuse_shared_folders(pipelines: &[Pipeline], out: &Path) -> Result<()> {
    let mut folders = HashSet::new();
    for pipeline in pipelines {
        if !folders.insert(pipeline.folder(out)) {
            return Err(Error::input(format!(
                "two pipelines are named {}, and would share a run folder",
                pipeline.name
            )));
        }
    }
    Ok(())
}

/// As [`open`], and it refuses a folder that would lie among the files of another run.
pub fn open_to_write(
    registry: &Registry,
    pipeline: &Pipeline,
    options: &RunOptions,
) -> Result<Opened> {
    let opened = open(pipeline, options)?;
    if pipeline.folder.is_none() {
        refuse_within_runs(registry, &pipeline.folder(&options.out))?;
    }
    Ok(opened)
}

/// As [`open_to_write`], for a study.
pub fn open_study(registry: &Registry, pipeline: &Pipeline, options: &RunOptions) -> Result<Study> {
    let mut study = Study::open(pipeline, options)?;
    if pipeline.folder.is_none() {
        refuse_within_runs(registry, &pipeline.folder(&options.out))?;
    }
    if let Some(stage) = &options.stage {
        names::choose("stage", stage, pipeline.stages).map_err(Error::input)?;
    }
    study.retry_faulty_files();
    Ok(study)
}
