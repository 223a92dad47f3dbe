//! Solves a puzzle with the `batsat` SAT solver, to which connectivity and cycle counting are a
//! theory.

use batsat::{Callbacks, Lit, Solver, SolverInterface, Theory, TheoryArg, lbool};

use super::bound::Bound;
use super::clauses::{encode, require};
use super::counting::{BLOCK, Counter, Deduction, Forced, Inference, UNSHADED};
use super::puzzle::Puzzle;
use super::shading::Shading;
use super::tight::tight_regions;
use crate::stop::Stop;

/// Whether a search counts cycles. It finds the same verdict either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    On,
    Off,
}

/// What a search has found, even if it was stopped.
pub struct Outcome {
    /// The solutions, of which it looks for two at most.
    pub shadings: Vec<Shading>,
    /// If this is false, the search was stopped, and there may be more solutions.
    pub is_finished: bool,
    /// The regions that cycle counting watched.
    pub regions: Vec<Bound>,
    /// What cycle counting proved outright, on the way to the first solution.
    pub deductions: Vec<Deduction>,
}

/// Lets the solver ask whether to stop.
struct Watcher<'a> {
    stop: &'a Stop,
}

impl Callbacks for Watcher<'_> {
    fn stop(&self) -> bool {
        self.stop.check().is_err()
    }
}

/// The rules that are not clauses.
struct Rules {
    cells: Vec<usize>,
    neighbours: Vec<Vec<usize>>,
    /// The literal for a block on each cell.
    blocks: Vec<Lit>,
    counters: Vec<Counter>,
    /// The solver's values, as of the last check.
    known: Vec<Option<bool>>,
    /// For each cell that a counter has forced, the literals that forced it.
    reasons: Vec<Vec<Lit>>,
    /// The number of guesses that the solver has open.
    guesses: usize,
    deductions: Vec<Deduction>,
}

impl Rules {
    fn new(puzzle: &Puzzle, blocks: Vec<Lit>, regions: &[Bound]) -> Self {
        let board = &puzzle.board;
        let counter = |(region, bound)| Counter::new(puzzle, bound, region);
        Self {
            cells: board.cells().collect(),
            neighbours: (0..board.area()).map(|cell| board.neighbours(cell).collect()).collect(),
            blocks,
            counters: regions.iter().enumerate().map(counter).collect(),
            known: vec![None; board.area()],
            reasons: vec![Vec::new(); board.area()],
            guesses: 0,
            deductions: Vec::new(),
        }
    }

    /// The literal that says that a cell is a block, or that it is not.
    fn literal(&self, cell: usize, is_block: bool) -> Lit {
        if is_block { self.blocks[cell] } else { !self.blocks[cell] }
    }

    /// The literals that are true of these cells.
    fn known_literals(&self, mut cells: Vec<usize>) -> impl Iterator<Item = Lit> {
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| self.literal(cell, self.known[cell] != UNSHADED))
    }

    /// As `Board::flood`, but with neighbours that are listed, since it runs at every step.
    fn flood(&self, start: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.known.len()];
        is_reached[start] = true;
        let mut stack = vec![start];
        while let Some(cell) = stack.pop() {
            for &next in &self.neighbours[cell] {
                if !is_reached[next] && is_open(next) {
                    is_reached[next] = true;
                    stack.push(next);
                }
            }
        }
        is_reached
    }

    /// Finds blocks that part the board. A block's neighbours are unshaded, so there are unshaded
    /// cells on both sides of them.
    fn barrier(&self) -> Option<Vec<usize>> {
        let is_open = |cell: usize| self.known[cell] != BLOCK;
        let is_block_beside = |side: &[bool], cell: usize| {
            !is_open(cell) && self.neighbours[cell].iter().any(|&other| side[other])
        };
        let mut open_cells = self.cells.iter().copied().filter(|&cell| is_open(cell));
        let near = self.flood(open_cells.next()?, is_open);
        let cut_off = open_cells.find(|&cell| !near[cell])?;
        let far = self.flood(cut_off, |cell| !is_block_beside(&near, cell));
        let is_between =
            |&cell: &usize| is_block_beside(&near, cell) && is_block_beside(&far, cell);
        Some(self.cells.iter().copied().filter(is_between).collect())
    }

    /// Propagates what the first counter to find anything finds. Returns the cells of a conflict.
    fn count_cycles(&mut self, solver: &mut TheoryArg) -> Option<Vec<usize>> {
        for counter in &self.counters {
            match counter.examine(&self.known) {
                Inference::Overspent { reason } => return Some(reason),
                Inference::Forces(forced) if forced.is_empty() => {}
                Inference::Forces(forced) => {
                    self.propagate(forced, solver);
                    return None;
                }
            }
        }
        None
    }

    fn propagate(&mut self, forced: Vec<Forced>, solver: &mut TheoryArg) {
        for Forced { deduction, reason } in forced {
            self.reasons[deduction.cell] = self.known_literals(reason).collect();
            solver.propagate(self.literal(deduction.cell, deduction.is_block()));
            if self.guesses == 0 {
                self.deductions.push(deduction);
            }
        }
    }
}

impl Theory for Rules {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        for (known, block) in self.known.iter_mut().zip(&self.blocks) {
            let value = solver.value(block.var());
            *known = if value == lbool::UNDEF { None } else { Some(value == lbool::TRUE) };
        }
        if let Some(cells) = self.barrier().or_else(|| self.count_cycles(solver)) {
            let clause = Vec::from_iter(self.known_literals(cells).map(|literal| !literal));
            solver.raise_conflict(&clause, true);
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.guesses += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.guesses -= count;
    }

    fn n_levels(&self) -> usize {
        self.guesses
    }

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        &self.reasons[literal.var().idx() as usize]
    }
}

/// Looks for a solution, and then for a second.
pub fn search(puzzle: &Puzzle, counting: Counting, stop: &Stop) -> Outcome {
    let regions = match counting {
        Counting::On => tight_regions(puzzle),
        Counting::Off => Vec::new(),
    };
    let mut outcome =
        Outcome { shadings: Vec::new(), is_finished: true, regions, deductions: Vec::new() };
    if outcome.regions.iter().any(|bound| bound.spare < 0) {
        return outcome;
    }
    let mut solver = Solver::new(Default::default(), Watcher { stop });
    let mut rules = Rules::new(puzzle, encode(puzzle, &mut solver), &outcome.regions);
    while outcome.shadings.len() < 2 {
        let is_satisfiable = solver.solve_limited_th(&mut rules, &[]);
        // Later deductions hold only for the other solutions.
        if outcome.shadings.is_empty() {
            outcome.deductions = std::mem::take(&mut rules.deductions);
        }
        if is_satisfiable != lbool::TRUE {
            outcome.is_finished = is_satisfiable == lbool::FALSE;
            break;
        }
        let is_true = |&block: &Lit| solver.value_lit(block) == lbool::TRUE;
        let is_block = Vec::from_iter(rules.blocks.iter().map(is_true));
        // The next solution must differ from this one in some cell.
        require(&mut solver, (0..is_block.len()).map(|cell| rules.literal(cell, !is_block[cell])));
        outcome.shadings.push(Shading { board: puzzle.board.clone(), is_block });
    }
    outcome
}
