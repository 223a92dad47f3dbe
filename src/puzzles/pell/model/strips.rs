//! Strips (induced paths of the grid) and their placements on a board.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{CensusBoard, MAX_STRIPS};
use crate::grid::{Bitboard, Grid, Point, Shape, Symmetry};

/// A position in the list of [`placements`]. A census takes no board that has more than 65,535.
pub type PlacementId = u16;

/// The placement of the strip of length `L` at index `L - 1`, then zeros.
pub type PackedTiling = [PlacementId; MAX_STRIPS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub cells: Bitboard,
    /// The lower-indexed end, then the higher. The two are equal for the 1-strip.
    pub ends: [u8; 2],
}

impl Placement {
    pub fn end_cells(&self) -> Bitboard {
        self.ends.into_iter().map(usize::from).collect()
    }
}

/// The strips of `length` cells, with turned and flipped copies counted as different.
pub fn strip_shapes(length: usize) -> BTreeSet<Shape> {
    let mut paths = vec![vec![Point::new(0, 0)]];
    for _ in 1..length {
        let mut longer = Vec::new();
        for path in &paths {
            let (tip, body) = path.split_last().expect("a path has a cell");
            for next in Grid::Square.neighbours(*tip) {
                let is_clear = |&cell: &Point| {
                    cell != next && Grid::Square.neighbours(cell).all(|beside| beside != next)
                };
                if body.iter().all(is_clear) {
                    longer.push([path.as_slice(), &[next]].concat());
                }
            }
        }
        paths = longer;
    }
    paths.into_iter().map(|path| Shape::new(Grid::Square, path)).collect()
}

/// Every placement of every strip, by length and then by cell mask.
pub fn placements(board: CensusBoard) -> Vec<Placement> {
    let rect = board.rect();
    let mut all = Vec::new();
    for shape in (1..=board.strips()).flat_map(strip_shapes) {
        for cells in rect.translates(&shape) {
            if !cells.is_within(board.cells()) {
                continue;
            }
            let is_end =
                |&cell: &usize| !(rect.neighbours(Bitboard::cell(cell)) & cells).has_several();
            let mut ends = cells.cells().filter(is_end);
            let low = ends.next().expect("a path has an end");
            let high = ends.next().unwrap_or(low);
            all.push(Placement { cells, ends: [low as u8, high as u8] });
        }
    }
    all.sort_unstable_by_key(|placement| (placement.cells.len(), placement.cells));
    all
}

/// A board's placements, indexed by length and by symmetry.
#[derive(Clone)]
pub struct Strips {
    board: CensusBoard,
    placements: Vec<Placement>,
    /// The first id of each length from 0 to N + 1.
    starts: Vec<PlacementId>,
    images: Vec<[PlacementId; Symmetry::COUNT]>,
}

impl Strips {
    /// `placements` must be the list that [`placements`] gives for `board`.
    pub fn new(board: CensusBoard, placements: Vec<Placement>) -> Self {
        let rect = board.rect();
        let id = |index: usize| PlacementId::try_from(index).expect("ids fit on every board");
        let mut starts = Vec::new();
        for length in 0..=board.strips() + 1 {
            starts.push(id(placements.partition_point(|placement| placement.cells.len() < length)));
        }
        let ids: FxHashMap<Bitboard, PlacementId> =
            placements.iter().map(|placement| placement.cells).zip(0..).collect();
        let mut images = vec![[0; Symmetry::COUNT]; placements.len()];
        for (placement, images) in placements.iter().zip(&mut images) {
            for (image, &symmetry) in images.iter_mut().zip(board.symmetries()) {
                *image = ids[&rect.image(symmetry, placement.cells)];
            }
        }
        Self { board, placements, starts, images }
    }

    pub fn board(&self) -> CensusBoard {
        self.board
    }

    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    pub fn placement(&self, id: PlacementId) -> Placement {
        self.placements[usize::from(id)]
    }

    #[inline]
    pub fn cells(&self, id: PlacementId) -> Bitboard {
        self.placements[usize::from(id)].cells
    }

    pub fn of_length(&self, length: usize) -> Range<PlacementId> {
        self.starts[length]..self.starts[length + 1]
    }

    /// The number of the board's symmetries. Below, a symmetry is an index under this number.
    #[inline]
    pub fn symmetries(&self) -> usize {
        self.board.symmetries().len()
    }

    #[inline]
    pub fn image(&self, symmetry: usize, id: PlacementId) -> PlacementId {
        self.images[usize::from(id)][symmetry]
    }

    pub fn tiling_image(&self, symmetry: usize, tiling: &PackedTiling) -> PackedTiling {
        let mut image = *tiling;
        for id in &mut image[..self.board.strips()] {
            *id = self.image(symmetry, *id);
        }
        image
    }

    /// The number of distinct images of `tiling`.
    #[inline]
    pub fn class_size(&self, tiling: &PackedTiling) -> u8 {
        let strips = &tiling[..self.board.strips()];
        let symmetries = self.symmetries();
        let fixes =
            |&symmetry: &usize| strips.iter().rev().all(|&id| self.image(symmetry, id) == id);
        match (1..symmetries).filter(fixes).count() {
            // This is nearly always the case, and needs no division.
            0 => symmetries as u8,
            others => (symmetries / (others + 1)) as u8,
        }
    }

    /// The member of a class that is stored is the one whose ids, from the longest strip down, are least.
    pub fn is_stored(&self, tiling: &PackedTiling) -> bool {
        (1..self.symmetries()).all(|symmetry| {
            self.tiling_image(symmetry, tiling).iter().rev().ge(tiling.iter().rev())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_fit_on_every_rectangle() {
        for board in CensusBoard::all() {
            assert!(placements(board).len() <= usize::from(PlacementId::MAX), "{board}");
        }
    }
}
