//! Where a run stands. It only reads, so it works while the run is going.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Resources, Run, State};
use crate::error::Result;
use crate::store::{Manifest, Receipt, Survey, Timing, Worker, submitted_jobs};
use crate::text::units::disk_size;

/// How long to sample the stages that have no finished task to judge by.
const SAMPLING_EFFORT: Duration = Duration::from_millis(200);

/// How far one stage has come, and how fast it goes.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct StageStatus {
    pub name: &'static str,
    pub done: usize,
    /// Its number of tasks, which is unknown until one is done.
    pub tasks: Option<usize>,
    /// The rows of its main table so far.
    pub rows: u64,
    pub bytes: u64,
    /// The time that its finished tasks took, added up.
    pub thread_seconds: f64,
    pub rows_per_second: Option<f64>,
    pub tasks_per_second: Option<f64>,
    pub seconds_left: f64,
    /// Why an estimate of the time left may be far out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

/// A run's stages and tasks, its rate and the time left.
#[derive(Clone, Debug)]
pub struct Status {
    pub(crate) pipeline: String,
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) stages: Vec<StageStatus>,
    pub(crate) workers: Vec<Worker>,
    /// The damage that shows without hashing the shards.
    pub(crate) damage: Vec<String>,
    pub(crate) has_strays: bool,
    /// The cluster jobs that were last submitted, and those of them that are known to be queued.
    pub(crate) submitted: Vec<String>,
    pub(crate) queued: Vec<String>,
    /// Why the last attempt failed, if it did.
    pub(crate) failure: Option<String>,
    pub(crate) pruned: Vec<String>,
    is_complete: bool,
}

impl Status {
    /// Whether every stage is finished, the summary is written, and no damage shows. Only
    /// [`verify`](crate::verify) reads the shards.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether some process is writing the run.
    pub fn is_running(&self) -> bool {
        !self.workers.is_empty()
    }

    /// An estimate of the time until the run is complete.
    pub fn seconds_left(&self) -> f64 {
        self.stages.iter().map(|stage| stage.seconds_left).sum()
    }

    /// The one word that `status` gives for the run.
    pub(crate) fn state(&self) -> &'static str {
        if self.is_complete {
            "complete"
        } else if self.is_running() {
            "running"
        } else if !self.queued.is_empty() {
            "queued"
        } else if self.damage.is_empty() {
            "stopped"
        } else {
            "damaged"
        }
    }

    /// What `status --json` prints.
    pub fn to_json(&self) -> Value {
        json!({
            "pipeline": self.pipeline,
            "folder": self.folder.to_string_lossy(),
            "settings": self.manifest.settings,
            "state": self.state(),
            "complete": self.is_complete,
            "seconds_left": self.seconds_left(),
            "stages": self.stages,
            "workers": self.workers,
            "queued": self.queued,
            "damage": self.damage,
            "failure": self.failure,
            "pruned": self.pruned,
        })
    }
}

/// How many tasks ran at once, on average, while any did. Pauses between runs do not count.
fn concurrency(timings: &[Timing]) -> Option<f64> {
    let mut timings = timings.to_vec();
    timings.sort_by(|first, second| first.started().total_cmp(&second.started()));
    let mut thread_seconds = 0.0;
    let mut busy_seconds = 0.0;
    let mut latest_end = f64::MIN;
    for timing in timings {
        thread_seconds += timing.ended() - timing.started();
        busy_seconds += (timing.ended() - timing.started().max(latest_end)).max(0.0);
        latest_end = latest_end.max(timing.ended());
    }
    if busy_seconds > 0.0 { Some(thread_seconds / busy_seconds) } else { None }
}

impl StageStatus {
    /// `threads` is how many are at work, or would be. `since` is when the first of the running
    /// processes started, in seconds from 1970, if any is running.
    fn new(name: &'static str, survey: &Survey, threads: usize, since: Option<f64>) -> Self {
        let done = survey.intact.len();
        let left = survey.tasks.unwrap_or(0) - done;
        let rows: u64 = survey.intact.iter().map(|receipt| receipt.shards[0].rows).sum();

        let mut timings: Vec<Timing> =
            survey.intact.iter().filter_map(|receipt| receipt.timing).collect();
        let timed_tasks = timings.len() as f64;
        // `sum` would give -0.0 for no tasks.
        let thread_seconds = timings.iter().fold(0.0, |sum, timing| sum + timing.seconds());

        // An earlier process may have had other threads than those which will do the rest.
        if left > 0
            && let Some(since) = since
        {
            timings.retain(|timing| timing.ended() >= since);
        }
        let at_once = concurrency(&timings).unwrap_or(threads as f64);
        let rate =
            if thread_seconds > 0.0 { Some(at_once * timed_tasks / thread_seconds) } else { None };
        Self {
            name,
            done,
            tasks: survey.tasks,
            rows,
            bytes: survey.intact.iter().map(Receipt::bytes).sum(),
            thread_seconds,
            rows_per_second: rate.map(|rate| rate * rows as f64 / done as f64),
            tasks_per_second: rate,
            seconds_left: rate.map_or(0.0, |rate| left as f64 / rate),
            warning: None,
        }
    }

    /// Whether it has work left, and no finished task by which to judge how long that takes.
    fn lacks_rate(&self) -> bool {
        self.tasks != Some(self.done) && self.tasks_per_second.is_none()
    }
}

impl Run {
    /// The status of each stage that the pipeline lists. `threads` and `since` are as for
    /// [`StageStatus::new`].
    pub(crate) fn stage_statuses(
        &self,
        state: &State,
        threads: usize,
        since: Option<f64>,
    ) -> Vec<StageStatus> {
        let surveys = self.job.stages.iter().zip(&state.stages).take(self.goal.stages);
        let mut statuses = Vec::new();
        for (stage, survey) in surveys {
            let mut status = StageStatus::new(stage.name(), survey, threads, since);
            if let Some(saved) =
                self.folder.count_progress(stage.name()).filter(|_| status.done == 0)
            {
                // The count is not done until it is committed.
                status.done = saved.done.min(saved.tasks.saturating_sub(1));
                status.tasks = Some(saved.tasks);
                status.bytes = saved.bytes;
            }
            statuses.push(status);
        }
        statuses
    }

    /// Gives a time left, from samples, to each of `stages` that lacks a rate.
    fn estimate_time_left(
        &self,
        stages: &mut [StageStatus],
        threads: usize,
        resources: Resources,
    ) -> Result<()> {
        if !stages.iter().any(StageStatus::lacks_rate) {
            return Ok(());
        }
        let estimates = self.job.audit.estimate(SAMPLING_EFFORT, resources)?;
        for (stage, estimate) in stages.iter_mut().zip(estimates) {
            if !stage.lacks_rate() {
                continue;
            }
            let share_left = 1.0 - stage.done as f64 / stage.tasks.unwrap_or(1) as f64;
            stage.seconds_left = share_left * estimate.wall_seconds(threads);
            stage.warning = estimate.warning;
            let saved = self.folder.journal_bytes(stage.name);
            if stage.warning.is_none() && saved > 0 {
                stage.warning = Some(format!(
                    "{} has saved {} of progress, which its time left does not allow for",
                    stage.name,
                    disk_size(saved)
                ));
            }
        }
        Ok(())
    }

    /// Where the run stands. `resources` stand in for those of a process if none is running.
    pub fn status(&self, resources: Resources) -> Result<Status> {
        let workers = self.folder.workers()?;
        let state = self.glance()?;
        let since = workers.first().and_then(Worker::start_time);
        let threads = workers.iter().map(|worker| worker.threads).reduce(usize::saturating_add);
        let threads = threads.unwrap_or(resources.threads).max(1);

        let mut damage: Vec<String> = state.damage().map(ToString::to_string).collect();
        let mut is_complete = false;
        if damage.is_empty()
            && state.finished() >= self.goal.stages
            && self.folder.summary()?.is_some()
        {
            let fault = self.summary_damage(&self.summarise(&state)?)?;
            is_complete = fault.is_none();
            damage.extend(fault.map(|error| error.to_string()));
        }

        // A run that has been begun again is rebuilding what was pruned.
        let state = if is_complete { state } else { state.without_pruned() };
        let mut stages = self.stage_statuses(&state, threads, since);
        self.estimate_time_left(&mut stages, threads, resources)?;
        Ok(Status {
            pipeline: self.goal.name.clone(),
            folder: self.folder.path().to_owned(),
            manifest: self.folder.manifest().clone(),
            stages,
            workers,
            damage,
            has_strays: !state.strays.is_empty(),
            submitted: submitted_jobs(self.folder.path())?,
            queued: Vec::new(),
            failure: self.folder.failure()?.filter(|_| !is_complete),
            pruned: self.folder.pruned()?.into_keys().collect(),
            is_complete,
        })
    }
}
