//! What each run of a study would take, and which would not fit. Nothing is written.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::definition::Study;
use super::lanes::side_by_side;
use super::results::{Results, Standing};
use crate::engine::{Estimate, Resources};
use crate::error::{Error, Result};
use crate::machine;
use crate::pipeline::attempt::isolated;
use crate::pipeline::disk_check::{CAREFUL_EFFORT, QUICK_MARGIN};
use crate::pipeline::open::Opened;
use crate::pipeline::options::RunOptions;
use crate::pipeline::study_record::Verdict;
use crate::store::{Manifest, Scrutiny};
use crate::text::units::disk_size;

/// A run that takes one thread no longer than this shares the machine with others.
const SMALL_SECONDS: f64 = 2.0;

/// The samples of all the runs take about this long together, for `run` and for `plan`.
pub(super) const RUN_EFFORT: Duration = Duration::from_millis(200);
const PLAN_EFFORT: Duration = Duration::from_secs(3);
const LEAST_EFFORT: Duration = Duration::from_millis(1);

/// Forecasts take at most one part in so many of a time limit.
const SHARES_OF_TIME_LIMIT: u32 = 4;

/// The forecast of one run that is still to do.
pub struct Foreseen {
    /// Its position among the rows of the results.
    pub index: usize,
    pub is_small: bool,
    /// The error is why it cannot be finished.
    pub estimate: Result<Estimate>,
    /// What may be a slip in its settings, and what may stop it.
    pub warnings: Vec<String>,
}

pub struct StudyPlan {
    pub results: Results,
    /// They are in the order in which they would run.
    pub runs: Vec<Foreseen>,
    family: String,
    resources: Resources,
    free_disk: Option<u64>,
}

impl StudyPlan {
    /// All that is known to be amiss, each with the name of its run.
    pub fn remarks(&self) -> Vec<(&str, String)> {
        let rows = &self.results.rows;
        let mut remarks = Vec::new();
        let to_run = HashSet::<usize>::from_iter(self.runs.iter().map(|run| run.index));
        for (index, row) in rows.iter().enumerate() {
            if let Some(reason) = row.standing.reason().filter(|_| !to_run.contains(&index)) {
                remarks.push((row.name.as_str(), format!("{}: {reason}", row.standing.name())));
            }
        }
        for run in &self.runs {
            let name = rows[run.index].name.as_str();
            remarks.extend(run.warnings.iter().map(|warning| (name, warning.clone())));
            if let Err(refusal) = &run.estimate {
                remarks.push((name, format!("would fail: {refusal}")));
            }
        }
        remarks
    }

    /// One estimate, which has the stages of every run that can be finished.
    pub fn in_all(&self) -> Estimate {
        let (lanes, _) = self.resources.lanes();
        let small = self.runs.iter().filter(|run| run.is_small);
        let seconds = Vec::from_iter(small.flat_map(|run| &run.estimate).map(Estimate::seconds));
        // The lanes together are no quicker than their longest run.
        let longest = seconds.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let speedup = (seconds.iter().sum::<f64>() / longest).clamp(1.0, lanes as f64);
        let mut stages = Vec::new();
        for run in &self.runs {
            let Ok(estimate) = &run.estimate else { continue };
            for mut stage in estimate.stages.iter().cloned() {
                if run.is_small {
                    stage.seconds /= speedup;
                }
                stages.push(stage);
            }
        }
        Estimate {
            pipeline: self.results.title.clone(),
            manifest: Manifest::new(&self.family, Default::default()),
            resources: self.resources,
            free_disk: self.free_disk,
            stages,
        }
    }
}

impl Study {
    /// The positions of the runs that the command asks for, and that are not complete. To widen a study
    /// rebuilds nothing that was pruned.
    pub(super) fn to_do(&self, results: &Results, options: &RunOptions) -> Vec<usize> {
        let mut to_do = self.wanted.clone();
        to_do.retain(|&index| matches!(self.record.members[index].verdict, Verdict::Settings(_)));
        to_do.retain(|&index| {
            let row = &results.rows[index];
            row.standing != Standing::Complete || (row.is_pruned && self.is_asked_whole())
        });
        to_do.retain(|&index| options.part.is_none_or(|part| part.owns(index)));
        to_do
    }

    fn foresee_one(
        &self,
        index: usize,
        effort: Duration,
        resources: Resources,
        options: &RunOptions,
    ) -> Result<Foreseen> {
        let mut warnings = Vec::new();
        let estimate = isolated(|| {
            let Opened { run, stages } = self.open_member(&self.record.members[index], options)?;
            warnings = run.job.audit.cautions();
            let free_disk =
                machine::free_disk(self.folder.path()).filter(|_| !options.skip_disk_check);
            run.check_feasible(stages, resources, free_disk, &options.stop)?;
            run.estimate(effort, resources, &options.stop)
        })?;
        if let Ok(estimate) = &estimate {
            warnings.extend(estimate.warnings().cloned());
        }
        Ok(Foreseen { index, is_small: false, estimate, warnings })
    }

    /// Forecasts the runs at these positions, and puts the cheapest first. It leaves out those for which a time
    /// limit has no room, but never the first. It calls `progress` with the number that are done.
    pub(super) fn foresee(
        &self,
        to_do: &[usize],
        effort: Duration,
        options: &RunOptions,
        progress: impl Fn(usize) + Sync,
    ) -> Result<Vec<Foreseen>> {
        let start = Instant::now();
        let allowed = options.stop.time_left().map(|left| left / SHARES_OF_TIME_LIMIT);
        let is_late = || allowed.is_some_and(|allowed| start.elapsed() > allowed);
        let resources = options.resources()?;
        let effort = (effort / to_do.len().max(1) as u32).max(LEAST_EFFORT);
        let runs = Mutex::new(Vec::new());
        side_by_side(to_do, resources, |&index, share| {
            options.stop.check()?;
            if is_late() && index != to_do[0] {
                return Ok(());
            }
            let mut run = self.foresee_one(index, effort, share, options)?;
            let is_small = |estimate: &Estimate| {
                estimate.seconds() <= SMALL_SECONDS && estimate.warnings().count() == 0
            };
            run.is_small = run.estimate.as_ref().is_ok_and(is_small);
            let mut runs = runs.lock().expect("no lane has panicked");
            runs.push(run);
            progress(runs.len());
            Ok(())
        })?;
        let mut runs = runs.into_inner().expect("no lane has panicked");
        for run in runs.iter_mut().filter(|run| !run.is_small && !is_late()) {
            options.stop.check()?;
            *run = resources.install(|| self.foresee_one(run.index, effort, resources, options))?;
        }
        let seconds = |run: &Foreseen| run.estimate.as_ref().map_or(f64::MAX, Estimate::seconds);
        runs.sort_by(|first, second| {
            let by_cost = seconds(first).total_cmp(&seconds(second));
            second.is_small.cmp(&first.is_small).then(by_cost).then(first.index.cmp(&second.index))
        });
        if !options.skip_disk_check {
            resources.install(|| self.refuse_beyond_disk(&mut runs, options))?;
        }
        Ok(runs)
    }

    /// Gives the disk to the runs in turn, and refuses each for which too little is left.
    fn refuse_beyond_disk(&self, runs: &mut [Foreseen], options: &RunOptions) -> Result<()> {
        let Some(mut free) = machine::free_disk(self.folder.path()) else { return Ok(()) };
        for foreseen in runs {
            let Ok(estimate) = &foreseen.estimate else { continue };
            let mut needed = estimate.kept_bytes();
            if needed.saturating_mul(QUICK_MARGIN) > free && !foreseen.is_small {
                let Opened { run, stages } =
                    self.open_member(&self.record.members[foreseen.index], options)?;
                needed = run.bytes_to_come(stages, CAREFUL_EFFORT, options.resources()?)?;
            }
            if needed <= free {
                free -= needed;
                continue;
            }
            foreseen.estimate = Err(Error::system(format!(
                "not enough disk space: it needs about {}, and {} would be left after the cheaper runs; make room, \
                 or start anyway with --skip-disk-check",
                disk_size(needed),
                disk_size(free)
            )));
        }
        Ok(())
    }

    /// Estimates all that is still to do.
    pub fn plan(&self, options: &RunOptions) -> Result<StudyPlan> {
        let resources = options.resources()?;
        let results = resources.install(|| self.results(Scrutiny::Size))?;
        let runs = self.foresee(&self.to_do(&results, options), PLAN_EFFORT, options, |_| {})?;
        Ok(StudyPlan {
            results,
            runs,
            family: self.record.family.clone(),
            resources,
            free_disk: machine::free_disk(self.folder.path()),
        })
    }
}
