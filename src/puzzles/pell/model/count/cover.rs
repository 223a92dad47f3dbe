//! The tilings of a board as an exact cover problem, for a drawing that is too wide for the sweep.
//!
//! The items are the cells and then the lengths. The options are the placements.

use crate::exact_cover::{Hints, Problem};
use crate::puzzles::pell::model::outline::{CellSet, Outline};

/// This bounds the memory of the problem.
pub const MOST_PLACEMENTS: usize = 250_000;

pub struct Cover {
    pub problem: Problem,
    pub hints: Hints,
}

/// A strip that starts at `start` and has reached `tip`.
struct Path {
    cells: CellSet,
    start: usize,
    tip: usize,
}

/// Gives `None` if there are over [`MOST_PLACEMENTS`].
fn placements(board: &Outline) -> Option<Vec<CellSet>> {
    let mut placements = Vec::new();
    let mut pending = Vec::new();
    for start in board.cells().cells() {
        pending.push(Path { cells: CellSet::cell(start), start, tip: start });
    }
    while let Some(Path { cells, start, tip }) = pending.pop() {
        // Each path is met from both of its ends, and is kept once.
        if start <= tip {
            placements.push(cells);
        }
        if placements.len() > MOST_PLACEMENTS {
            return None;
        }
        if cells.len() == board.strips() {
            continue;
        }
        for next in (board.neighbours(tip) - cells).cells() {
            if (board.neighbours(next) & cells).len() == 1 {
                pending.push(Path { cells: cells | CellSet::cell(next), start, tip: next });
            }
        }
    }
    Some(placements)
}

impl Cover {
    /// Gives `None` if the board has over [`MOST_PLACEMENTS`].
    pub fn new(board: &Outline) -> Option<Self> {
        let cells = Vec::from_iter(board.cells().cells());
        let mut names = Vec::from_iter(cells.iter().map(|cell| format!("cell{cell}")));
        names.extend((1..=board.strips()).map(|length| format!("length{length}")));
        let mut problem = Problem::with_items(names, Vec::new());
        let item_of = |cell: usize| cells.partition_point(|&earlier| earlier < cell);
        for strip in placements(board)? {
            let length_item = cells.len() + strip.len() - 1;
            problem.push_option(strip.cells().map(item_of).chain([length_item]));
        }

        let by_rows = Vec::from_iter(0..cells.len() as u32);
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_key(|&item| cells[item as usize] % board.size().width);
        Some(Self {
            problem,
            hints: Hints { orders: vec![by_rows, by_columns], ..Hints::default() },
        })
    }
}
