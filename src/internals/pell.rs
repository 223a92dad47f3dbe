//! The Pell kernels, for the tests and benchmarks.

pub use crate::puzzles::pell::model::play::Difficulty;
pub use crate::puzzles::pell::model::{
    Bucket, Cut, EndpointTables, Half, Lister, Outcome, Outline, PackedTiling, Pattern,
    PlacementId, Probes, Root, Search, SearchTables, Strips, count, leading_roots, placements,
    strip_shapes,
};

/// The cells of `board`, as the kernels take them.
pub fn outline(board: crate::puzzles::pell::Board) -> Outline {
    board.outline()
}
