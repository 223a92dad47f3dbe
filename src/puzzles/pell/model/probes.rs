//! Cuts a census into parts that share no endpoint set, and that can each be searched alone.
//!
//! A part is fixed by which of a few cells, the probes, are endpoints. A placement that covers a probe either agrees
//! with that or is left out.

use std::collections::BTreeSet;

use super::{CensusBoard, Placement};
use crate::grid::Bitboard;

pub struct Probes {
    cells: Bitboard,
    /// The subsets of the probes, with those that are images of each other together.
    pub orbits: Vec<BTreeSet<Bitboard>>,
}

impl Probes {
    /// Stored witnesses depend on which cells are the probes, and on the order of the orbits.
    pub fn new(board: CensusBoard) -> Self {
        // A board of up to 9 strips has at most a probe for each, and one of 10 strips has 13.
        let most = board.strips().max((4 * board.strips()).saturating_sub(27));
        let cells = middle_cells(board, most);
        let orbits: BTreeSet<_> =
            subsets(cells).into_iter().map(|ends| orbit(board, ends)).collect();
        Self { cells, orbits: orbits.into_iter().collect() }
    }

    /// One pattern of an orbit. The tilings of the others are the images of its own.
    pub fn pattern(&self, orbit: usize) -> Pattern {
        let ends = *self.orbits[orbit].first().expect("an orbit has a pattern");
        Pattern { ends, passed_through: self.cells - ends }
    }
}

/// The probes on which some strip ends, and the others.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub ends: Bitboard,
    pub passed_through: Bitboard,
}

impl Pattern {
    /// Whether a tiling with this pattern can hold `placement`.
    pub fn allows(&self, placement: &Placement) -> bool {
        placement.end_cells() & (self.ends | self.passed_through) == placement.cells & self.ends
    }
}

fn orbit(board: CensusBoard, cells: Bitboard) -> BTreeSet<Bitboard> {
    board.symmetries().iter().map(|&symmetry| board.rect().image(symmetry, cells)).collect()
}

/// A symmetric set of at most `most` cells at the middle, which the long strips tend to cover.
fn middle_cells(board: CensusBoard, most: usize) -> Bitboard {
    let rect = board.rect();
    let off_centre = |&cell: &usize| {
        let across = (2 * (cell % rect.width()) + 1).abs_diff(rect.width());
        let down = (2 * (cell / rect.width()) + 1).abs_diff(rect.height());
        across.pow(2) + down.pow(2)
    };
    let mut middle_first = Vec::from_iter(board.cells().cells());
    middle_first.sort_by_key(off_centre);
    let mut cells = Bitboard::EMPTY;
    for cell in middle_first {
        let mut more = cells;
        for image in orbit(board, Bitboard::cell(cell)) {
            more |= image;
        }
        if more.len() > most {
            break;
        }
        cells = more;
    }
    cells
}

fn subsets(cells: Bitboard) -> Vec<Bitboard> {
    let mut subsets = vec![Bitboard::EMPTY];
    for cell in cells.cells() {
        for index in 0..subsets.len() {
            subsets.push(subsets[index] | Bitboard::cell(cell));
        }
    }
    subsets
}
