//! What a stage, a check or a view may read of a run.

use super::Part;
use super::Resources;
use crate::machine;
use crate::stop::Stop;
use crate::store::{RunFolder, Scratch, Survey, Table, TableReader, receipts};

/// The tables of the finished stages, and the means to work on them.
pub struct Inputs<'a> {
    pub(super) folder: &'a RunFolder,
    pub(super) finished: &'a [Survey],
    /// The number of tasks with which the next stage was begun, if it was.
    pub begun_with: Option<usize>,
    /// What that stage has so far, and the share of it that is asked for. Only its plan is given them.
    pub(super) next: Option<(&'a Survey, Part)>,
    pub resources: Resources,
    pub scratch: Scratch,
    pub stop: &'a Stop,
}

impl Inputs<'_> {
    /// Whether the stage of this name is finished.
    pub fn has(&self, stage: &str) -> bool {
        self.finished.iter().any(|survey| survey.intact[0].task.stage == stage)
    }

    /// The tasks that this call is to do, if the next stage has so many `tasks`.
    pub fn missing_tasks(&self, tasks: usize) -> Vec<usize> {
        let Some((survey, part)) = self.next else { return Vec::new() };
        let is_done = |task| survey.tasks == Some(tasks) && survey.has(task);
        part.tasks(tasks).filter(|&task| !is_done(task)).collect()
    }

    /// The bytes that are free on the run's disk, if the system tells.
    pub fn free_disk(&self) -> Option<u64> {
        machine::free_disk(self.folder.path())
    }

    /// Reads a table of a finished stage.
    pub fn table(&self, table: Table) -> TableReader {
        TableReader::new(self.folder, table, receipts(self.finished))
    }
}
