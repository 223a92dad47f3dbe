//! A cut between two lines of cells at the middle of a board, and the placements on each side of it and across it.

use super::lengths::{LengthSets, Lengths};
use crate::grid::Bitboard;
use crate::puzzles::pell::model::fit_list::FitList;
use crate::puzzles::pell::model::{Pattern, Strips};

/// What all the listings of a board share.
pub struct Cut {
    pub(super) strips: Strips,
    pub(super) length_sets: LengthSets,
    /// At index `d`, the cells that have `d` lines between them and the cut.
    layers: Vec<Bitboard>,
    /// The cells before the cut. There are no more of them than after it.
    pub(super) near: Bitboard,
    pub(super) far: Bitboard,
}

/// The placements that a listing may use.
pub(super) struct Allowed {
    /// Those that cross the cut.
    pub crossing: FitList,
    /// For each cell, the others whose pivot it is.
    pub by_pivot: Vec<FitList>,
}

impl Cut {
    pub fn new(strips: Strips) -> Self {
        let board = strips.board();
        let rect = board.rect();
        let is_wide = rect.width() >= rect.height();
        let line_of = |cell: usize| if is_wide { cell % rect.width() } else { cell / rect.width() };
        let mut lines = Vec::from_iter(board.cells().cells().map(line_of));
        lines.sort_unstable();
        let first_far = lines[lines.len() / 2];
        let cells_where = |is_wanted: &dyn Fn(usize) -> bool| -> Bitboard {
            board.cells().cells().filter(|&cell| is_wanted(line_of(cell))).collect()
        };
        let layer = |lines_between: usize| {
            cells_where(&|line| {
                line == first_far + lines_between || line + lines_between + 1 == first_far
            })
        };
        Self {
            layers: (0..rect.width().max(rect.height())).map(layer).collect(),
            near: cells_where(&|line| line < first_far),
            far: cells_where(&|line| line >= first_far),
            length_sets: LengthSets::new(board.strips()),
            strips,
        }
    }

    pub fn strips(&self) -> &Strips {
        &self.strips
    }

    pub(super) fn all_lengths(&self) -> Lengths {
        (1 << self.strips.board().strips()) - 1
    }

    /// The first of some cells of one side to be covered, which is one nearest to the cut. There must be some.
    #[inline(always)]
    pub(super) fn pivot(&self, cells: Bitboard) -> usize {
        let mut nearest = self.layers.iter().map(|&layer| layer & cells);
        nearest.find(|some| !some.is_empty()).expect("there is a cell").first()
    }

    pub(super) fn allowed(&self, pattern: Pattern) -> Allowed {
        let board = self.strips.board();
        let mut crossing = Vec::new();
        let mut by_pivot = vec![Vec::new(); board.rect().area()];
        for (id, placement) in (0..).zip(self.strips.placements()) {
            let cells = placement.cells;
            if !pattern.allows(placement) {
                continue;
            }
            if cells.is_within(self.near) || cells.is_within(self.far) {
                by_pivot[self.pivot(cells)].push((cells, id));
            } else {
                crossing.push((cells, id));
            }
        }
        let by_pivot = by_pivot.into_iter().map(|list| FitList::new(list.into_iter())).collect();
        Allowed { crossing: FitList::new(crossing.into_iter()), by_pivot }
    }
}
