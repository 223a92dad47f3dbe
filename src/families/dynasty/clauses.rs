//! The rules of a puzzle that are clauses: all but that the unshaded cells are connected.

use batsat::{Lit, SolverInterface};

use super::budget::MOST_CELLS_ROUND_ONE;
use super::puzzle::Puzzle;

pub(super) fn require(solver: &mut impl SolverInterface, literals: impl IntoIterator<Item = Lit>) {
    solver.add_clause_reuse(&mut Vec::from_iter(literals));
}

/// A totalizer (Bailleux and Boufkhad, 2003): output `i` is true exactly if more than `i` inputs are, for `i` below `most`.
fn unary_sum(solver: &mut impl SolverInterface, inputs: &[Lit], most: usize) -> Vec<Lit> {
    if inputs.len() == 1 {
        return inputs.to_vec();
    }
    let (left, right) = inputs.split_at(inputs.len() / 2);
    let (left, right) = (unary_sum(solver, left, most), unary_sum(solver, right, most));
    let sum = Vec::from_iter(
        (0..inputs.len().min(most)).map(|_| Lit::new(solver.new_var_default(), true)),
    );
    let at_least = |own: &[Lit], count: usize| count.checked_sub(1).map(|index| own[index]);
    for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
        if (1..=sum.len()).contains(&(a + b)) {
            require(
                solver,
                [at_least(&left, a), at_least(&right, b)]
                    .into_iter()
                    .flatten()
                    .map(|own| !own)
                    .chain([sum[a + b - 1]]),
            );
        }
        if a + b < sum.len() {
            require(
                solver,
                left.get(a).into_iter().chain(right.get(b)).copied().chain([!sum[a + b]]),
            );
        }
    }
    sum
}

/// Returns the literal for a block on each cell. Their variables are the first.
pub(super) fn encode(puzzle: &Puzzle, solver: &mut impl SolverInterface) -> Vec<Lit> {
    let board = &puzzle.board;
    let blocks =
        Vec::from_iter((0..board.area()).map(|_| Lit::new(solver.new_var_default(), true)));
    (0..board.area())
        .filter(|&cell| board.is_hole[cell])
        .for_each(|hole| require(solver, [!blocks[hole]]));
    let is_large = board.cells().count() > MOST_CELLS_ROUND_ONE;
    for cell in board.cells() {
        board
            .neighbours(cell)
            .filter(|&other| cell < other)
            .for_each(|other| require(solver, [!blocks[cell], !blocks[other]]));
        if is_large {
            require(solver, board.neighbours(cell).map(|other| !blocks[other]));
        }
    }
    puzzle
        .runs()
        .into_iter()
        .for_each(|run| require(solver, run.into_iter().map(|cell| blocks[cell])));
    for (cells, clue) in puzzle.room_cells().into_iter().zip(&puzzle.clues) {
        let Some(clue) = *clue else { continue };
        let sum = unary_sum(
            solver,
            &Vec::from_iter(cells.into_iter().map(|cell| blocks[cell])),
            clue + 1,
        );
        // The clause is empty if the room is too small.
        clue.checked_sub(1).into_iter().for_each(|index| require(solver, sum.get(index).copied()));
        sum.get(clue).into_iter().for_each(|&more| require(solver, [!more]));
    }
    blocks
}
