//! Puzzles with ranges of copies, or too large for [`Puzzle`](super::Puzzle), as exact cover problems.

mod area;
mod drawing;
mod geometry;
mod packings;
mod posed;
mod puzzle;

pub use packings::Packings;
pub use posed::item_name;
pub use puzzle::{AnyPuzzle, Copies, Supply};
