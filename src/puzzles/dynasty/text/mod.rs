//! Puzzles and shadings as pictures, and ledgers and steps in words.

mod ledger;
mod pictures;
mod steps;

pub use ledger::deduction_text;
pub use pictures::{puzzle_picture, scene_picture, shading_picture};
pub use steps::walkthrough;
