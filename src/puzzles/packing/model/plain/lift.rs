//! One composite of a swap.

use super::rules::Pieces;
use crate::grid::{Turn, set_bits};
use crate::puzzles::packing::model::Puzzle;

#[derive(Clone, Copy, Debug)]
pub struct Lift {
    /// A bit for each of its pieces.
    pub pieces: Pieces,
    pub turn: Turn,
}

impl Lift {
    /// The symbols of its pieces, as they were drawn before the move.
    pub fn symbols(&self, puzzle: &Puzzle) -> String {
        let symbols = puzzle.symbols();
        set_bits(self.pieces).map(|piece| symbols[piece]).collect()
    }
}
