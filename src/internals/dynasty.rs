//! What the tests and benchmarks need of dynasty puzzles, beyond [`crate::dynasty`].

use crate::puzzles::dynasty::model::Puzzle;
use crate::puzzles::dynasty::model::play::{Rule, Rulebook, explain};
pub use crate::puzzles::dynasty::model::{Counting, Frontiers, Reading, generate, moduli, search};
use crate::stop::Stop;

/// The room of each cell.
pub fn rooms_of(puzzle: &Puzzle) -> &[usize] {
    &puzzle.rooms
}

/// The number of each room, if it has one.
pub fn clues_of(puzzle: &Puzzle) -> &[Option<usize>] {
    &puzzle.clues
}

/// Whether the rules of `dynasty solve --explain` solve a puzzle with no ledger and no cases.
pub fn is_solved_without_counting(puzzle: &Puzzle) -> bool {
    let solutions = search(puzzle, Counting::On, &Stop::new()).shadings;
    let steps = explain(&Rulebook::new(puzzle, Counting::Off), &solutions, &Stop::new());
    steps.grade().is_some() && steps.steps.iter().all(|step| step.rule != Rule::Cases)
}
