//! What a stage, a check or a view may read of a run.

use super::Resources;
use crate::stop::Stop;
use crate::store::{RunFolder, Scratch, Survey, Table, TableReader, receipts};

/// The tables of the finished stages, and the means to work on them.
pub struct Inputs<'a> {
    pub(super) folder: &'a RunFolder,
    pub(super) finished: &'a [Survey],
    /// The number of tasks with which the next stage was begun, if it was.
    pub begun_with: Option<usize>,
    pub resources: Resources,
    pub scratch: Scratch,
    pub stop: &'a Stop,
}

impl Inputs<'_> {
    /// Whether the stage of this name is finished.
    pub fn has(&self, stage: &str) -> bool {
        self.finished.iter().any(|survey| survey.intact[0].task.stage == stage)
    }

    /// Reads a table of a finished stage.
    pub fn table(&self, table: Table) -> TableReader {
        TableReader::new(self.folder, table, receipts(self.finished))
    }
}
