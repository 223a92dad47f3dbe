//! The estimate of a `pell-puzzles` run, and its checks.

use std::time::Duration;

use super::order::Order;
use super::rows::{self, Class, Row};
use super::{check, stage};
use crate::engine::{Audit, Findings, Inputs, Resources, StageEstimate, TableSize, timed};
use crate::error::Result;
use crate::puzzles::pell::census::keep::Keep;
use crate::puzzles::pell::census::{estimate, tables};
use crate::puzzles::pell::model::play::{Board, Puzzle};
use crate::puzzles::pell::questions::generate;
use crate::stop::Stop;
use crate::store::encoded_size;

const TIMED_PUZZLES: u64 = 64;

/// The time to read a class of the source, fitted to 6x6.
const CLASS_SECONDS: f64 = 0.06e-6;

/// The share of all variants that are unique, fitted to 6x6.
const UNIQUE_SHARE: f64 = 0.45;

struct SourceSize {
    shards: usize,
    classes: u64,
    unique_boards: u64,
}

impl Order {
    /// Reads the size of the source, or estimates it if the source is not there yet.
    fn source_size(&self, effort: Duration, resources: Resources) -> Result<SourceSize> {
        if let Ok((run, state)) = self.open_source() {
            let reader = state.table(&run.folder, tables::variants(self.board));
            let summary = run.summarise(&state)?;
            let unique_boards =
                summary.figure("unique_boards").and_then(|count| count.as_u64()).unwrap_or(0);
            return Ok(SourceSize {
                shards: reader.shards(),
                classes: reader.rows(),
                unique_boards,
            });
        }
        let stages = estimate::estimate(self.board, Keep::All, effort, resources)?;
        let variants = stages.last().expect("a census has stages");
        let classes = variants.tables[0].rows;
        let boards_per_class = self.board.symmetries().len() * self.board.variants();
        let unique_boards = (classes as f64 * boards_per_class as f64 * UNIQUE_SHARE) as u64;
        Ok(SourceSize { shards: variants.tasks, classes, unique_boards })
    }
}

/// Grades and encodes `puzzles`, as the stage does, and gives their bytes.
fn rehearse(puzzles: &[Puzzle]) -> Result<u64> {
    let row = |puzzle: &Puzzle| Row::new(Class::default(), &puzzle.clues, &puzzle.solution);
    let graded: Vec<Row> = puzzles.iter().filter_map(row).collect();
    encoded_size(&rows::table(), [rows::columns(0, &graded)].into_iter())
}

impl Audit for Order {
    fn estimate(&self, effort: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        let board = Board::of_census(self.board);
        let source = self.source_size(effort, resources)?;
        let mut puzzles = Vec::new();
        let mut grade = None;
        for index in 0..TIMED_PUZZLES {
            // These seeds ask for hard puzzles, which take an average time.
            let Ok(puzzle) = generate(board, grade, 4 * index + 2, &Stop::new()) else {
                // A drawn board may have no puzzle.
                break;
            };
            // It is slow to find that a board lacks a grade, so that is done only once.
            grade = Some(puzzle.grade);
            puzzles.push(puzzle);
        }
        let timed_rows = puzzles.len().max(1) as f64;
        let (bytes, seconds) = timed(|| rehearse(&puzzles));
        let row_bytes = (bytes? as f64 / timed_rows).min(board.places() as f64);
        let row_seconds = seconds / timed_rows;
        let count = self.count.min(source.unique_boards) as f64;
        Ok(vec![StageEstimate {
            tasks: source.shards,
            tables: vec![TableSize::about(count, row_bytes)],
            seconds: count * row_seconds + source.classes as f64 * CLASS_SECONDS,
            needs: stage::needs(count as usize / source.shards),
            ..Default::default()
        }])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        check::check(self.board, inputs, findings)
    }

    fn reference_keys(&self) -> Vec<String> {
        Vec::new()
    }

    fn check_sources(&self) -> Result<()> {
        let (run, state) = self.open_source()?;
        let tables = [
            tables::placements(),
            tables::tilings(self.board),
            tables::variants(self.board),
            tables::solution_counts(),
        ];
        for table in tables {
            state.table(&run.folder, table).require_all()?;
        }
        Ok(())
    }
}
