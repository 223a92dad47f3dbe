//! The one stage of a census of designs. Each task counts the dates of a share of the sets.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use super::parameters::Design;
use super::rows::{self, NEAR_MISSES, SETS};
use crate::engine::{
    Figure, Inputs, Needs, Plan, Resources, Stage, StageEstimate, TableSize, Tally, Task,
};
use crate::error::{Error, Result};
use crate::puzzles::packing::model::{Counter, Diagram, Prefix, Sets};
use crate::stage_kit::encoding_bytes;
use crate::stop::Stop;
use crate::store::{Table, Values};
use crate::text::units::{disk_size, grouped};

// These decide the shares, and so are part of the format.
const MOST_COUNTS_PER_TASK: usize = 1 << 23;
const MOST_SETS_PER_TASK: u64 = 1 << 17;
const STEPS_PER_TASK: f64 = 2e8;
/// Shares are made smaller for the sake of time only until there are about this many.
const ENOUGH_TASKS: f64 = 2_000.0;
const PROBES: usize = 4_000;
const NEAR_MISSES_PER_TASK: usize = 10;

const ROW_BYTES: f64 = 7.0;
/// A set, its text and its numbers, in memory.
const SET_BYTES: usize = 250;
const WALK_SECONDS: f64 = 12e-9;
const PASS_SECONDS: f64 = 2e-9;
const COUNT_SECONDS: f64 = 4e-9;

/// What all the tasks share.
struct Work {
    diagram: Diagram,
    /// An estimate of the steps that the tasks look at.
    steps: f64,
    shares: Vec<Prefix>,
    most_sets: u64,
}

#[derive(Clone)]
pub struct SetsStage {
    pub design: Arc<Design>,
    /// It is made once it is needed.
    work: Arc<Mutex<Option<Arc<Work>>>>,
}

impl SetsStage {
    pub fn new(design: Design) -> Self {
        Self { design: Arc::new(design), work: Arc::default() }
    }

    fn work(&self, resources: Resources, stop: &Stop) -> Result<Arc<Work>> {
        let mut kept = self.work.lock().expect("making the diagram does not panic");
        if let Some(work) = &*kept {
            return Ok(Arc::clone(work));
        }
        let Design { pool, sets, .. } = &*self.design;
        let diagram = Diagram::new(pool, resources.usable(), stop)?;
        let steps = Counter::new(pool, &diagram, &Prefix::new()).estimate_steps(PROBES);
        let tasks_for_time = (steps / STEPS_PER_TASK).clamp(1.0, ENOUGH_TASKS) as u64;
        let sets_that_fit =
            MOST_SETS_PER_TASK.min((MOST_COUNTS_PER_TASK / pool.targets.slots) as u64);
        let most_sets = sets.div_ceil(tasks_for_time).min(sets_that_fit);
        let shares = Sets::new(pool).shares(most_sets);
        Ok(Arc::clone(kept.insert(Arc::new(Work { diagram, steps, shares, most_sets }))))
    }

    fn needs(&self, work: &Work) -> Needs {
        let sets = work.most_sets as usize;
        let per_set = self.design.pool.targets.slots * size_of::<u64>() + SET_BYTES;
        let fixed = sets * per_set
            + work.diagram.nodes()
            + encoding_bytes(sets, rows::sets_table().width());
        Needs { shared: work.diagram.bytes(), fixed, ..Needs::default() }
    }

    /// If only the complete sets are kept, their number cannot be foreseen, and they are taken to be few.
    fn size_of_sets(&self) -> TableSize {
        TableSize::about(
            if self.design.keeps_all { self.design.sets as f64 } else { 0.0 },
            ROW_BYTES,
        )
    }

    pub fn estimate(&self, resources: Resources) -> StageEstimate {
        let unknown = StageEstimate {
            tasks: 1,
            tables: vec![self.size_of_sets()],
            ..StageEstimate::default()
        };
        let work = match self.work(resources, &Stop::new()) {
            Ok(work) => work,
            Err(refusal) => return StageEstimate { warning: Some(refusal.to_string()), ..unknown },
        };
        let tasks = work.shares.len();
        let counts = self.design.sets as f64 * self.design.pool.targets.slots as f64;
        let passes = (tasks * work.diagram.step_count()) as f64;
        let seconds = work.steps * WALK_SECONDS + passes * PASS_SECONDS + counts * COUNT_SECONDS;
        StageEstimate { tasks, seconds, needs: self.needs(&work), ..unknown }
    }

    fn run_task(&self, work: &Work, task: &mut Task) -> Result<Tally> {
        let Design { pool, keeps_all, .. } = &*self.design;
        let targets = &pool.targets;
        let prefix = &work.shares[task.index];
        let sets = Sets::new(pool).list(prefix);
        let counts =
            Counter::new(pool, &work.diagram, prefix).count(&sets, targets.slots, task.stop)?;
        let showings =
            Vec::from_iter(counts.chunks(targets.slots).map(|counts| targets.showing(counts)));
        let row = |index: usize| (pool.words(&sets[index]), showings[index]);

        let kept = (0..sets.len()).filter(|&index| *keeps_all || showings[index].is_complete());
        task.output.write(SETS, rows::values(&Vec::from_iter(kept.map(row))))?;

        let mut nearest = Vec::from_iter(0..sets.len());
        nearest.retain(|&index| !showings[index].is_complete() && showings[index].dates > 0);
        nearest.sort_by_key(|&index| Reverse(showings[index].dates));
        nearest.truncate(NEAR_MISSES_PER_TASK);
        let missed = |&index: &usize| targets.missed(&counts[index * targets.slots..]).join(", ");
        let missing = Vec::from_iter(nearest.iter().map(missed));
        let mut columns = rows::values(&Vec::from_iter(nearest.into_iter().map(row)));
        columns.push(Values::text(missing.iter().map(String::as_str)));
        task.output.write(NEAR_MISSES, columns)?;
        Ok(rows::tally(&showings))
    }
}

impl Stage for SetsStage {
    fn tables(&self) -> Vec<Table> {
        vec![rows::sets_table(), rows::near_misses_table()]
    }

    fn check_feasible(
        &self,
        resources: Resources,
        free_disk: Option<u64>,
        stop: &Stop,
    ) -> Result<()> {
        let needed = self.size_of_sets().bytes;
        if let Some(free) = free_disk.filter(|&free| free < needed) {
            return Err(Error::input(format!(
                "the pool has too many sets for the disk: {} take about {}, and {} is free; narrow its \
                 ranges, or use --set keep=complete",
                grouped(self.design.sets),
                disk_size(needed),
                disk_size(free)
            )));
        }
        let work = self.work(resources, stop)?;
        resources.allot("stage sets", self.needs(&work), work.shares.len()).map(drop)
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let work = self.work(inputs.resources, inputs.stop)?;
        let stage = self.clone();
        Ok(Plan::new(work.shares.len(), self.needs(&work), move |task| stage.run_task(&work, task)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        rows::figures(tally)
    }
}
