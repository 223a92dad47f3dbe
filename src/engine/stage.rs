//! What a puzzle family gives the engine.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{
    Figure, Findings, Inputs, Journal, Needs, Observer, Output, Part, Resources, Settings,
    StageEstimate, Tally, View,
};
use crate::error::Result;
use crate::stop::Stop;
use crate::store::{Claim, RunFolder, Scratch, Table};

/// A kind of census.
pub struct Family {
    pub name: &'static str,
    /// Each setting's key and default.
    pub settings: &'static [(&'static str, &'static str)],
    /// The names of its stages, in the order in which `job` lists them.
    pub stages: &'static [&'static str],
    /// Checks the settings. It must accept a [`Job`]'s own canonical ones.
    pub job: fn(&Settings) -> Result<Job>,
}

/// A family's stages for some settings. As a rule, each stage needs all those before it.
pub struct Job {
    /// The settings in a canonical form: equal exactly when the rows would be.
    pub settings: BTreeMap<String, String>,
    pub stages: Vec<Box<dyn Stage>>,
    pub audit: Box<dyn Audit>,
}

impl Job {
    /// How many stages, from the first, must be finished before the one at `index` can run.
    pub fn needed_by(&self, index: usize) -> usize {
        self.stages.get(index).and_then(|stage| stage.stages_read()).unwrap_or(index)
    }

    /// The tables of all its stages, in order.
    pub fn tables(&self) -> Vec<Table> {
        self.stages.iter().flat_map(|stage| stage.tables()).collect()
    }
}

/// Looks at a job from outside: before it runs, and after.
pub trait Audit: Send + Sync {
    /// An estimate for each stage, from samples that take about `effort`. Writes nothing.
    fn estimate(&self, effort: Duration, resources: Resources) -> Result<Vec<StageEstimate>>;

    /// Checks the mathematics of the finished stages by plain methods that the stages do not use.
    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()>;

    /// What the user's own file calls the puzzle. The settings in their canonical form lack it.
    fn title(&self) -> Option<String> {
        None
    }

    /// What in the settings is allowed, and yet may not be what the user meant.
    fn cautions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Where `data/figures.toml` would have this job's figures, as JSON pointers.
    fn reference_keys(&self) -> Vec<String>;

    /// The drawings of its tables, where their rows are ids. Each comes after those that it joins.
    fn views(&self) -> Vec<View> {
        Vec::new()
    }

    /// How many stages, from the first, write the same shards whatever the setting `key` is.
    fn stages_independent_of(&self, _key: &str) -> usize {
        0
    }

    /// Fails if another run that the stages read is not ready, before anything is written.
    fn check_sources(&self) -> Result<()> {
        Ok(())
    }

    /// Fails if the first so many intact `tasks` in `folder` were done under another declaration of
    /// the stages. The format fixes those of this crate, so only another program's can change.
    fn check_unchanged(&self, _folder: &RunFolder, _tasks: usize) -> Result<()> {
        Ok(())
    }
}

/// One step of a census, which writes some tables from those of the stages before it.
pub trait Stage: Send + Sync {
    /// The tables it writes, one shard of each per task.
    fn tables(&self) -> Vec<Table>;

    /// Reads what its tasks share, and cuts the work. Not called when the stage is finished.
    fn plan(&self, inputs: &Inputs) -> Result<Plan>;

    /// Its figures, from the merged tallies of all its tasks.
    fn figures(&self, tally: &Tally) -> Vec<Figure>;

    /// Its number of tasks, if the settings alone decide it.
    fn known_tasks(&self) -> Option<usize> {
        None
    }

    /// How many stages it reads, from the first, unless that is all those before it. It can run alone once
    /// they are finished.
    fn stages_read(&self) -> Option<usize> {
        None
    }

    /// Whether all the parts work together on its one task, rather than each on its own tasks.
    fn is_shared(&self) -> bool {
        false
    }

    /// Fails if it could never be finished, before anything is written. The free disk may be unknown.
    fn check_feasible(&self, _: Resources, _free_disk: Option<u64>, _: &Stop) -> Result<()> {
        Ok(())
    }

    /// The name of its first table. A stage whose settings change its tables must give a fixed one.
    fn name(&self) -> &'static str {
        self.tables()[0].name
    }
}

/// What the engine gives one task.
pub struct Task<'a> {
    /// Its number among the stage's tasks, from 0.
    pub index: usize,
    /// The bytes that it may use beyond its [`Needs::fixed`]. The rest spills to `scratch`.
    pub memory: usize,
    pub scratch: Scratch,
    pub stop: &'a Stop,
    pub journal: Journal<'a>,
    pub output: Output<'a>,
    pub(super) sharing: Sharing<'a>,
}

/// What a task needs if it is shared.
#[derive(Clone, Copy)]
pub(super) struct Sharing<'a> {
    pub claim: &'a Claim<'a>,
    pub part: Option<Part>,
    pub observer: Observer<'a>,
    /// Is told how many of the tasks within it are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// It gives no tally if it leaves a shared task for other processes to commit.
type Work = dyn Fn(&mut Task) -> Result<Option<Tally>> + Sync;

/// A stage's work. The number of tasks, and each task's rows, must follow from the settings and the
/// inputs alone: never from threads, memory or timing.
pub struct Plan {
    pub(super) tasks: usize,
    /// The tasks within its one task, if that is shared.
    pub(super) shared_tasks: Option<usize>,
    pub(super) needs: Needs,
    pub(super) task: Box<Work>,
}

impl Plan {
    /// A plan of so many `tasks`, each of which is one call of `task`. There is always one at
    /// least, since readers need even an empty table to have a shard.
    pub fn new(
        tasks: usize,
        needs: Needs,
        task: impl Fn(&mut Task) -> Result<Tally> + Sync + 'static,
    ) -> Self {
        assert!(tasks > 0, "a stage has a task");
        Self {
            tasks,
            shared_tasks: None,
            needs,
            task: Box::new(move |given| task(given).map(Some)),
        }
    }

    /// A plan of one task, which has all the threads and memory for the `shared_tasks` within it.
    pub(super) fn shared(
        shared_tasks: usize,
        task: impl Fn(&mut Task) -> Result<Option<Tally>> + Sync + 'static,
    ) -> Self {
        Self {
            tasks: 1,
            shared_tasks: Some(shared_tasks),
            needs: Needs::default(),
            task: Box::new(task),
        }
    }

    /// The plan of a stage that its settings leave empty.
    pub fn no_rows() -> Self {
        Self::new(1, Needs::default(), |_| Ok(Tally::default()))
    }
}

const IDS_PER_TASK: i64 = 10_000_000_000;

/// The id of the first row that a task writes; the rest count up from it. No task needs another's
/// row count, an id names its shard, and ids stay below 2^53.
pub fn first_row_id(task: usize) -> i64 {
    task as i64 * IDS_PER_TASK
}

/// The task that wrote the row with this id.
pub fn task_of_row(id: i64) -> usize {
    (id / IDS_PER_TASK) as usize
}
