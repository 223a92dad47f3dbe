//! The `configurations` table of a puzzle with choices.

use std::sync::Arc;

use crate::puzzles::packing::census::configurations::table_with;
use crate::puzzles::packing::census::masks;
use crate::puzzles::packing::model::Packings;
use crate::stage_kit::canvas::stored_cells;
use crate::stage_kit::cover_listing::{SolutionRows, id_lists, parse_id_list};
use crate::store::{Batch, Column, Table, Values};

pub const PLACEMENT_LIST: &str = "placements";

pub struct Rows {
    packings: Arc<Packings>,
    /// The index that users know a cell by, for each that may be a window.
    indices: Vec<usize>,
}

impl Rows {
    pub fn new(packings: Arc<Packings>) -> Self {
        let all_indices = packings.cell_indices();
        let indices =
            packings.puzzle.window_cells().iter().map(|&cell| all_indices[cell]).collect();
        Self { indices, packings }
    }

    /// The options after the placements are a window on each of those cells.
    fn first_window(&self) -> u32 {
        self.packings.placements.len() as u32
    }

    fn split<'a>(&self, options: &'a [u32]) -> (&'a [u32], &'a [u32]) {
        options.split_at(options.partition_point(|&option| option < self.first_window()))
    }

    fn options_of(&self, placements: &str, windows: Vec<usize>) -> Result<Vec<u32>, String> {
        let mut options = parse_id_list(placements)?;
        if let Some(id) = options.iter().find(|&&id| id >= self.first_window()) {
            return Err(format!("no placement has the id {id}"));
        }
        for index in windows {
            let cell = self
                .indices
                .binary_search(&index)
                .map_err(|_| format!("the window {index} is on no cell that may stay open"))?;
            options.push(self.first_window() + cell as u32);
        }
        Ok(options)
    }
}

impl SolutionRows for Rows {
    fn table(&self) -> Table {
        let list =
            Column::drawing(PLACEMENT_LIST, "The ids of its placements, rising, as a JSON list.");
        table_with(vec![list], self.packings.frame.area(), false)
    }

    fn columns(&self, solutions: &[&[u32]]) -> Vec<Values> {
        let windows = solutions.iter().map(|options| {
            let (_, windows) = self.split(options);
            windows.iter().map(|option| self.indices[(option - self.first_window()) as usize])
        });
        vec![
            id_lists(solutions.iter().map(|options| self.split(options).0)),
            masks::index_values(self.packings.frame.area(), windows),
        ]
    }

    fn solutions(&self, batch: &Batch) -> Vec<Result<Vec<u32>, String>> {
        let rows = batch.text(PLACEMENT_LIST).zip(stored_cells(batch, "windows"));
        rows.map(|(placements, windows)| self.options_of(placements, windows)).collect()
    }
}
