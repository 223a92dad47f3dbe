//! Forecasts of a run's rows, time, disk and memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::memory::Allotment;
use super::{Job, Needs, Resources, Run, Stage, TableSize};
use crate::error::Result;
use crate::machine;
use crate::store::Manifest;

/// What each further thread adds, as a share of the first: they compete for caches and for the disk.
const THREAD_YIELD: f64 = 0.8;

/// Syncing one task's shards and receipt, on a local disk.
const COMMIT_SECONDS: f64 = 0.004;

/// A shard's footer and its share of a receipt, with the blocks that they leave part empty.
const SHARD_OVERHEAD_BYTES: u64 = 3_000;

/// What a family expects of one stage.
#[derive(Clone, Debug, Default)]
pub struct StageEstimate {
    pub tasks: usize,
    /// In the order of the stage's tables. Small ones at the end may be left out.
    pub tables: Vec<TableSize>,
    /// For all its tasks, on one thread.
    pub seconds: f64,
    /// For what precedes its tasks.
    pub setup_seconds: f64,
    pub needs: Needs,
    /// Temporary files that its tasks share.
    pub spilled_bytes: u64,
    /// Why a run would stop at this stage, or take far longer.
    pub warning: Option<String>,
}

impl StageEstimate {
    pub fn bytes(&self) -> u64 {
        let overhead = (self.tasks * self.tables.len()) as u64 * SHARD_OVERHEAD_BYTES;
        self.tables.iter().fold(overhead, |bytes, table| bytes.saturating_add(table.bytes))
    }

    pub(super) fn wall_seconds(&self, workers: usize) -> f64 {
        let workers = workers.min(self.tasks).max(1);
        let work = self.seconds + self.tasks as f64 * COMMIT_SECONDS;
        self.setup_seconds + work / (1.0 + THREAD_YIELD * (workers - 1) as f64)
    }
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

#[derive(Clone, Debug)]
pub(crate) struct StageForecast {
    pub name: &'static str,
    pub tasks: usize,
    pub rows: Vec<(&'static str, u64)>,
    pub seconds: f64,
    pub bytes: u64,
    /// Temporary files, at their peak.
    pub spilled_bytes: u64,
    pub memory: u64,
    pub warning: Option<String>,
}

/// What a whole run of a pipeline would take on this machine, judged from samples.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub(crate) pipeline: String,
    pub(crate) manifest: Manifest,
    pub(crate) resources: Resources,
    pub(crate) free_disk: Option<u64>,
    pub(crate) stages: Vec<StageForecast>,
}

impl Estimate {
    /// The time from start to end.
    pub fn seconds(&self) -> f64 {
        self.stages.iter().map(|stage| stage.seconds).sum()
    }

    /// The most that the run folder holds, with temporary files.
    pub fn disk_bytes(&self) -> u64 {
        peak_bytes(self.stages.iter().map(|stage| (stage.bytes, stage.spilled_bytes)))
    }

    /// The most memory that is resident.
    pub fn memory_bytes(&self) -> u64 {
        self.stages.iter().map(|stage| stage.memory).max().unwrap_or(0)
    }

    /// What `plan --json` prints.
    pub fn to_json(&self) -> Value {
        let stage = |stage: &StageForecast| {
            json!({
                "name": stage.name,
                "tasks": stage.tasks,
                "rows": stage.rows[0].1,
                "seconds": stage.seconds,
                "disk_bytes": stage.bytes,
                "memory_bytes": stage.memory,
            })
        };
        let rows: BTreeMap<_, _> =
            self.stages.iter().flat_map(|stage| stage.rows.clone()).collect();
        let warnings = self.stages.iter().filter_map(|stage| stage.warning.as_ref());
        json!({
            "pipeline": self.pipeline,
            "settings": self.manifest.settings,
            "threads": self.resources.threads,
            "memory_limit_bytes": self.resources.budget(),
            "rows": rows,
            "seconds": self.seconds(),
            "disk_bytes": self.disk_bytes(),
            "free_disk_bytes": self.free_disk,
            "memory_bytes": self.memory_bytes(),
            "stages": self.stages.iter().map(stage).collect::<Vec<_>>(),
            "warnings": warnings.collect::<Vec<_>>(),
        })
    }
}

/// Of stages that each keep some bytes, and need some more while they run.
fn peak_bytes(stages: impl Iterator<Item = (u64, u64)>) -> u64 {
    let (mut kept, mut peak) = (0_u64, 0);
    for (bytes, temporary) in stages {
        kept = kept.saturating_add(bytes);
        peak = kept.saturating_add(temporary).max(peak);
    }
    peak
}

impl Job {
    /// For the first so many stages.
    pub(crate) fn forecast(
        &self,
        stages: usize,
        effort: Duration,
        resources: Resources,
    ) -> Result<Vec<StageForecast>> {
        let forecast = |(stage, estimate): (&dyn Stage, StageEstimate)| {
            let StageEstimate { needs, tasks, .. } = estimate;
            let allotted = resources.allot(&format!("stage {}", stage.name()), needs, tasks);
            let least = Allotment { workers: 1, spillable: 0, peak: needs.least_budget() };
            let Allotment { workers, spillable, peak } = *allotted.as_ref().unwrap_or(&least);
            let names = stage.tables().into_iter().map(|table| table.name);
            StageForecast {
                name: stage.name(),
                tasks,
                rows: names.zip(estimate.tables.iter().map(|table| table.rows)).collect(),
                seconds: estimate.wall_seconds(workers.min(machine::cores())),
                bytes: estimate.bytes(),
                spilled_bytes: estimate.spilled_bytes
                    + if needs.spillable > spillable / 2 {
                        (workers * needs.spillable) as u64
                    } else {
                        0
                    },
                memory: peak as u64,
                warning: allotted.err().map(|error| error.to_string()).or(estimate.warning),
            }
        };
        let estimates = self.audit.estimate(effort, resources)?;
        Ok(self.stages.iter().map(Box::as_ref).zip(estimates).take(stages).map(forecast).collect())
    }
}

impl Run {
    /// Roughly the bytes that finishing `stages` would add to the disk.
    pub fn bytes_to_come(
        &self,
        stages: Range<usize>,
        effort: Duration,
        resources: Resources,
    ) -> Result<u64> {
        let state = self.glance()?;
        let mut estimates = Vec::new();
        let mut bytes = 0_u64;
        for index in stages {
            let survey = &state.stages[index];
            let (done, tasks) = (survey.intact.len() as u64, survey.tasks.unwrap_or(0) as u64);
            if done == 0 && estimates.is_empty() {
                estimates = self.job.audit.estimate(effort, resources)?;
            }
            let written: u64 = survey
                .intact
                .iter()
                .flat_map(|receipt| &receipt.shards)
                .map(|shard| shard.bytes)
                .sum();
            let to_come = written
                .checked_div(done)
                .map_or_else(|| estimates[index].bytes(), |mean| mean * (tasks - done));
            bytes = bytes.saturating_add(to_come);
        }
        Ok(bytes)
    }
}
