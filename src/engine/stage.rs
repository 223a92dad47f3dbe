//! What a puzzle family gives the engine.

use std::collections::BTreeMap;

use super::{Figure, Output, Settings, Tally};
use crate::error::Result;
use crate::store::{Receipt, RunFolder, Table, TableReader};

/// A kind of census.
pub struct Family {
    pub name: &'static str,
    /// Each setting's key and default.
    pub settings: &'static [(&'static str, &'static str)],
    /// The names of its stages, in the order in which `job` lists them.
    pub stages: &'static [&'static str],
    /// Checks the settings.
    pub job: fn(&Settings) -> Result<Job>,
}

/// A family's stages for some settings. Each stage needs all those before it.
pub struct Job {
    /// The settings in a canonical form: equal exactly when the rows would be.
    pub settings: BTreeMap<String, String>,
    pub stages: Vec<Box<dyn Stage>>,
}

pub trait Stage: Send + Sync {
    /// The tables it writes, one shard of each per task. The stage is named after the first.
    fn tables(&self) -> Vec<Table>;

    /// Reads what its tasks share, and cuts the work. Not called when the stage is finished.
    fn plan(&self, inputs: &Inputs) -> Result<Plan>;

    /// Its figures, from the merged tallies of all its tasks.
    fn figures(&self, tally: &Tally) -> Vec<Figure>;

    fn name(&self) -> &'static str {
        self.tables()[0].name
    }
}

type Task = dyn Fn(usize, &mut Output) -> Result<Tally> + Sync;

/// A stage's work. The number of tasks, and each task's rows, must follow from the settings and the
/// inputs alone: never from threads, memory or timing.
pub struct Plan {
    pub(super) tasks: usize,
    pub(super) task: Box<Task>,
}

impl Plan {
    /// There is always a task, since readers need even an empty table to have a shard.
    pub fn new(
        tasks: usize,
        task: impl Fn(usize, &mut Output) -> Result<Tally> + Sync + 'static,
    ) -> Self {
        assert!(tasks > 0, "a stage has a task");
        Self { tasks, task: Box::new(task) }
    }

    /// The plan of a stage that its settings leave empty.
    pub fn no_rows() -> Self {
        Self::new(1, |_, _| Ok(Tally::default()))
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

/// The tables of the earlier stages.
pub struct Inputs<'a> {
    pub(super) folder: &'a RunFolder,
    pub(super) receipts: Vec<&'a Receipt>,
}

impl Inputs<'_> {
    pub fn table(&self, table: Table) -> Result<TableReader> {
        let paths = self
            .receipts
            .iter()
            .filter(|receipt| receipt.shards.iter().any(|shard| shard.table == table.name))
            .map(|receipt| self.folder.shard_path(table.name, receipt.task.index))
            .collect();
        TableReader::open(table, paths)
    }
}
