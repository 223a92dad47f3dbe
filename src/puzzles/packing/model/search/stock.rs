//! The pieces in a search: those that are left, and those that are down.

use std::sync::Arc;

use crate::grid::set_bits;
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};

/// The placements of the pieces that are down, in the order in which they went down.
pub type Placed = [PlacementId; Puzzle::MOST_PIECES];

/// What is still to be put on the board.
#[derive(Clone, Copy)]
pub struct Stock {
    /// A bit for each piece. Of each kind the first piece goes last, so its bit says whether any is left.
    pub pieces: u64,
    pub windows: usize,
}

impl Stock {
    pub fn has_kind(self, kind: usize) -> bool {
        self.pieces >> kind & 1 == 1
    }

    /// Takes out the last of `pieces_of_kind` that is left. One must be.
    #[inline(always)]
    pub fn without(self, pieces_of_kind: u64) -> Self {
        // The extra bit changes no result, and spares `ilog2` its test for zero.
        let last = (self.pieces & pieces_of_kind | 1).ilog2();
        Self { pieces: self.pieces ^ 1 << last, ..self }
    }

    #[inline(always)]
    pub fn without_window(self) -> Option<Self> {
        Some(Self { windows: self.windows.checked_sub(1)?, ..self })
    }
}

/// A symmetry of a puzzle, as the image of each placement.
pub type Image = Arc<[PlacementId]>;

/// A board that is partly filled, from which a search starts.
#[derive(Clone)]
pub struct Start {
    pub free: CellSet,
    pub stock: Stock,
    pub placed: Placed,
    /// The number of pieces that are down.
    pub down: usize,
    /// Each configuration below it stands for its images under these symmetries too.
    pub images: Vec<Image>,
}

/// Which pieces each placement can belong to.
pub struct Kinds {
    placements: Vec<Placement>,
    /// An entry for each piece, which is empty unless that is the first of its kind.
    pieces_of_kind: Vec<u64>,
    has_repeats: bool,
}

impl Kinds {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let kinds = 0..puzzle.pieces().len();
        let pieces_of_kind: Vec<u64> = kinds.map(|kind| puzzle.pieces_of_kind(kind)).collect();
        let has_repeats = pieces_of_kind.contains(&0);
        Self { placements: placements.to_vec(), pieces_of_kind, has_repeats }
    }

    /// The number of pieces in the puzzle.
    pub fn pieces(&self) -> usize {
        self.pieces_of_kind.len()
    }

    pub fn placement(&self, id: PlacementId) -> Placement {
        self.placements[usize::from(id)]
    }

    pub fn pieces_of(&self, kind: usize) -> u64 {
        self.pieces_of_kind[kind]
    }

    /// The image of a whole configuration.
    pub fn image(&self, placed: &Placed, image: &Image) -> Placed {
        let mut moved = *placed;
        for id in &mut moved[..self.pieces()] {
            *id = image[usize::from(*id)];
        }
        moved
    }

    /// Orders a whole configuration by piece, with placement ids rising within each kind.
    pub fn in_stored_order(&self, placed: &Placed) -> Placed {
        let mut stored = *placed;
        if self.has_repeats {
            // Ids rise with the kind, so sorting groups them by kind.
            let mut sorted = *placed;
            sorted[..self.pieces()].sort_unstable();
            let by_kind = self.pieces_of_kind.iter().flat_map(|&pieces| set_bits(pieces));
            for (piece, id) in by_kind.zip(sorted) {
                stored[piece] = id;
            }
        } else {
            for &id in &placed[..self.pieces()] {
                stored[self.placement(id).kind] = id;
            }
        }
        stored
    }
}
