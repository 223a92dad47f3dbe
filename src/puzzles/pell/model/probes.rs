//! Cuts a census into parts that share no endpoint set, and that can each be searched alone.
//!
//! A part is fixed by which of a few cells, the probes, are endpoints. A placement that covers a probe either agrees
//! with that or is left out, so a search for one part soon leaves the others behind.

use std::collections::BTreeSet;

use super::{CensusBoard, PackedTiling, Placement, Strips};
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

    /// Whether a tiling can hold `placement` when `ends` are the probes that are endpoints.
    #[inline]
    pub fn allow(&self, ends: Bitboard, placement: &Placement) -> bool {
        placement.end_cells() & self.cells == placement.cells & ends
    }
}

/// Tells the orbit of the probes on which a tiling ends.
pub struct OrbitTable {
    strips: usize,
    /// For each placement, a bit for each probe on which it ends.
    patterns: Vec<u16>,
    orbit_of_pattern: Vec<u16>,
}

impl OrbitTable {
    pub fn new(probes: &Probes, strips: &Strips) -> Self {
        let pattern = |ends: Bitboard| {
            let mut bits = 0;
            for (bit, probe) in probes.cells.cells().enumerate() {
                bits |= u16::from(ends.contains(probe)) << bit;
            }
            bits
        };
        let mut orbit_of_pattern = vec![0; 1 << probes.cells.len()];
        for (number, orbit) in (0..).zip(&probes.orbits) {
            for &ends in orbit {
                orbit_of_pattern[usize::from(pattern(ends))] = number;
            }
        }
        let patterns = strips.placements().iter().map(|strip| pattern(strip.end_cells())).collect();
        Self { strips: strips.board().strips(), patterns, orbit_of_pattern }
    }

    #[inline]
    pub fn orbit_of(&self, tiling: &PackedTiling) -> usize {
        let mut pattern = 0;
        for &id in &tiling[..self.strips] {
            pattern |= self.patterns[usize::from(id)];
        }
        self.orbit_of_pattern[usize::from(pattern)].into()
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
