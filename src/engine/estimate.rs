//! Forecasts of a run's rows, time, disk and memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde_json::{Value, json};

use super::memory::Allotment;
use super::{Job, Resources, Run, Stage, StageEstimate};
use crate::error::{ErrorKind, Result};
use crate::machine;
use crate::stop::Stop;
use crate::store::{Manifest, Receipt};

/// A family's estimate of a stage, fitted to the threads and memory of this machine.
#[derive(Clone, Debug)]
pub(crate) struct StageForecast {
    pub name: &'static str,
    pub tasks: usize,
    /// The name and the rows of each table, with the stage's main table first.
    pub rows: Vec<(&'static str, u64)>,
    pub seconds: f64,
    pub bytes: u64,
    /// The size of its temporary files, at their peak.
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
        // `sum` would give -0.0 for no stages.
        self.stages.iter().fold(0.0, |sum, stage| sum + stage.seconds)
    }

    /// The most that the run folder holds, with temporary files.
    pub fn disk_bytes(&self) -> u64 {
        let mut kept = 0_u64;
        let mut peak = 0;
        for stage in &self.stages {
            kept = kept.saturating_add(stage.bytes);
            peak = peak.max(kept.saturating_add(stage.spilled_bytes));
        }
        peak
    }

    /// What the run folder holds in the end.
    pub(crate) fn kept_bytes(&self) -> u64 {
        self.stages.iter().map(|stage| stage.bytes).fold(0, u64::saturating_add)
    }

    /// Why the run would stop, or take far longer.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &String> {
        self.stages.iter().filter_map(|stage| stage.warning.as_ref())
    }

    /// The most memory that is resident.
    pub fn memory_bytes(&self) -> u64 {
        self.stages.iter().map(|stage| stage.memory).max().unwrap_or(0)
    }

    /// What `plan --json` prints.
    pub fn to_json(&self) -> Value {
        let stage = |stage: &StageForecast| {
            let (_, main_rows) = stage.rows[0];
            json!({
                "name": stage.name,
                "tasks": stage.tasks,
                "rows": main_rows,
                "seconds": stage.seconds,
                "disk_bytes": stage.bytes,
                "memory_bytes": stage.memory,
            })
        };
        let mut rows = BTreeMap::<&str, u64>::new();
        for &(table, count) in self.stages.iter().flat_map(|stage| &stage.rows) {
            let total = rows.entry(table).or_default();
            *total = total.saturating_add(count);
        }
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
            "warnings": Vec::from_iter(self.warnings()),
        })
    }
}

impl StageForecast {
    fn new(stage: &dyn Stage, estimate: StageEstimate, resources: Resources) -> Self {
        let StageEstimate { needs, tasks, .. } = estimate;
        let allotted = resources.allot(&format!("stage {}", stage.name()), needs, tasks);
        // A stage that does not fit is forecast for the least budget in which it would.
        let least = Allotment { workers: 1, spillable: 0, peak: needs.least_budget() };
        let allotment = *allotted.as_ref().unwrap_or(&least);

        let mut spilled_bytes = estimate.spilled_bytes;
        // A spill holds half of its memory, since a vector may have room for twice its items.
        if needs.spillable > allotment.spillable / 2 && !estimate.is_shared {
            spilled_bytes += (allotment.workers * needs.spillable) as u64;
        }
        let names = stage.tables().into_iter().map(|table| table.name);
        Self {
            name: stage.name(),
            tasks,
            rows: names.zip(estimate.tables.iter().map(|table| table.rows)).collect(),
            seconds: estimate.wall_seconds(allotment.workers.min(machine::cores())),
            bytes: estimate.bytes(),
            spilled_bytes,
            memory: allotment.peak as u64,
            warning: match allotted {
                Ok(_) => estimate.warning,
                Err(too_little_memory) => Some(too_little_memory.to_string()),
            },
        }
    }
}

impl Job {
    /// Forecasts the first `stage_count` stages, from samples that take about `effort`.
    pub(crate) fn forecast(
        &self,
        stage_count: usize,
        effort: Duration,
        resources: Resources,
        free_disk: Option<u64>,
        stop: &Stop,
    ) -> Result<Vec<StageForecast>> {
        let estimates = self.audit.estimate(effort, resources)?;
        let mut forecasts = Vec::new();
        for (stage, estimate) in self.stages.iter().zip(estimates).take(stage_count) {
            let mut forecast = StageForecast::new(stage.as_ref(), estimate, resources);
            match stage.check_feasible(resources, free_disk, stop) {
                Err(refusal) if refusal.kind() == ErrorKind::Input => {
                    forecast.warning = Some(refusal.to_string())
                }
                outcome => outcome?,
            }
            forecasts.push(forecast);
        }
        Ok(forecasts)
    }
}

impl Run {
    /// Forecasts the whole run, whatever the disk has free.
    pub fn estimate(
        &self,
        effort: Duration,
        resources: Resources,
        stop: &Stop,
    ) -> Result<Estimate> {
        Ok(Estimate {
            pipeline: self.goal.name.clone(),
            manifest: self.folder.manifest().clone(),
            resources,
            free_disk: None,
            stages: self.job.forecast(self.goal.stages, effort, resources, None, stop)?,
        })
    }

    /// Fails if one of `stages` is unfinished, and could never be finished.
    pub fn check_feasible(
        &self,
        stages: Range<usize>,
        resources: Resources,
        free_disk: Option<u64>,
        stop: &Stop,
    ) -> Result<()> {
        for index in stages {
            let stage = &self.job.stages[index];
            if self.folder.receipt_path(stage.name(), 0).exists() {
                continue;
            }
            let saved = self.folder.count_progress(stage.name()).map_or(0, |saved| saved.bytes);
            stage.check_feasible(resources, free_disk.map(|free| free + saved), stop)?;
        }
        Ok(())
    }

    /// Roughly the bytes that finishing `stages` would add to the disk. A stage that has begun is
    /// judged by its finished tasks, and any other by samples that take about `effort`.
    pub fn bytes_to_come(
        &self,
        stages: Range<usize>,
        effort: Duration,
        resources: Resources,
    ) -> Result<u64> {
        let state = self.glance()?.without_pruned();
        let mut estimates = Vec::new();
        let mut bytes = 0_u64;
        for index in stages {
            let survey = &state.stages[index];
            let to_come = if survey.intact.is_empty() {
                if estimates.is_empty() {
                    estimates = self.job.audit.estimate(effort, resources)?;
                }
                estimates[index].bytes()
            } else {
                let done = survey.intact.len() as u64;
                let left = survey.tasks.unwrap_or(0) as u64 - done;
                let written: u64 = survey.intact.iter().map(Receipt::bytes).sum();
                written / done * left
            };
            bytes = bytes.saturating_add(to_come);
        }
        Ok(bytes)
    }
}
