//! Sets ungraded Heyawake puzzles that have one solution. Players' saved games are of these, so they must not change.

use super::puzzle::Puzzle;
use super::rooms::{Rectangle, numbered, unnumbered};
use super::shading::Shading;
use super::solve::{Counting, search};
use crate::grid::Size;
use crate::rng::Rng;
use crate::stop::Stop;

fn two_solutions_at_most(puzzle: &Puzzle) -> Vec<Shading> {
    search(puzzle, Counting::Off, &Stop::new()).shadings
}

/// Numbers random rooms from one of their solutions, until that is the only one. Then it tries to
/// drop about half of the numbers. Returns the puzzle and its solution.
pub fn generate(size: Size, rng: &mut Rng) -> (Puzzle, Shading) {
    let is_ambiguous = |puzzle: &Puzzle| two_solutions_at_most(puzzle).len() > 1;
    loop {
        let mut rooms = Vec::new();
        Rectangle::whole(size).cut(rng, &mut rooms);
        let puzzle = unnumbered(size, &rooms);
        let Some(solution) = two_solutions_at_most(&puzzle).pop() else { continue };
        let mut puzzle = numbered(puzzle, &solution.is_block);
        if is_ambiguous(&puzzle) {
            continue;
        }
        for room in 0..puzzle.clues.len() {
            if rng.halves(1) {
                let clue = puzzle.clues[room].take();
                if is_ambiguous(&puzzle) {
                    puzzle.clues[room] = clue;
                }
            }
        }
        return (puzzle, solution);
    }
}
