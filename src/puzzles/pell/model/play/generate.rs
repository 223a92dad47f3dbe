//! Sets a puzzle of a given grade. A random walk over tilings and their variants looks for one in
//! which the rules of that grade leave no cell unsettled.

use super::annealer::Annealer;
use super::board::{Board, CellSet};
use super::clues::Clues;
use super::grading::{Difficulty, Reasoner};
use super::sketch::Sketch;
use super::solver::Cases;
use super::tiling::{Strip, Tiling};
use crate::error::Result;
use crate::grade::Grade;
use crate::grid::set_bits;
use crate::rng::Rng;
use crate::stop::Stop;

/// A board this small may lack a grade, and has few enough clue boards to try them all.
const MOST_CELLS_LISTED: usize = 15;
const WALKS_BEFORE_LISTING: usize = 64;

/// A larger drawn board may lack a grade too, so its walks end after about so many steps in all.
const STEPS_ON_A_DRAWING: usize = 1 << 17;
const LEAST_WALKS_ON_A_DRAWING: usize = 64;

// The numbers in this file are tuned on 14x15. To change one is to change the puzzle of every seed and date.
const MOST_NEIGHBOURS_RECUT: usize = 4;
const MOVES_PER_STRIP: usize = 200;

/// A clue board that has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// What the player is given.
    pub clues: Clues,
    /// The one tiling that fits the clues.
    pub solution: Tiling,
    /// The grade of the hardest rule that it needs.
    pub grade: Grade,
}

/// Where a walk stands.
struct Candidate {
    tiling: Tiling,
    variant: usize,
}

impl Candidate {
    fn clues(&self) -> Clues {
        self.tiling.clues(self.variant)
    }
}

pub(super) struct Setter {
    board: Board,
    wanted: Grade,
    annealer: Annealer,
    pub rng: Rng,
}

impl Setter {
    pub fn new(board: Board, wanted: Grade, rng: Rng) -> Self {
        Self { board, wanted, annealer: Annealer::new(board), rng }
    }

    /// Takes one walk from a fresh tiling, which keeps the longest strips as `fixed` has them.
    pub fn walk(&mut self, fixed: &[Strip], stop: &Stop) -> Result<Option<Puzzle>> {
        stop.check()?;
        let movable = self.board.strips() - fixed.len();
        let Some(mut current) = self.start(fixed, movable) else { return Ok(None) };
        let mut unsettled = self.unsettled(&current);
        for _ in 0..movable.pow(3) {
            stop.check()?;
            if unsettled.is_empty() {
                if let Some(puzzle) = self.puzzle_if_wanted(&current.tiling, current.variant) {
                    return Ok(Some(puzzle));
                }
                // It is too easy, so any change will do.
                unsettled = self.board.cells();
            }
            let pick = self.rng.below(unsettled.len());
            let cell = unsettled.cells().nth(pick).expect("the pick is below their number");
            let Some(next) = self.vary(&current, cell, movable) else { continue };
            let next_unsettled = self.unsettled(&next);
            let worsening = next_unsettled.len().saturating_sub(unsettled.len());
            if self.rng.halves(worsening.div_ceil(2) as u32) {
                current = next;
                unsettled = next_unsettled;
            }
        }
        Ok(None)
    }

    fn start(&mut self, fixed: &[Strip], movable: usize) -> Option<Candidate> {
        let region = fixed.iter().fold(self.board.cells(), |cells, strip| cells - strip.cells);
        let mut strips = self.annealer.fill(region, movable, movable.pow(5), &mut self.rng)?;
        strips.extend(fixed);
        let tiling = Tiling::new(self.board, strips);
        let variant = self.rng.below(tiling.variant_count());
        Some(Candidate { tiling, variant })
    }

    /// The cells that the rules of the wanted grade leave with an open side.
    fn unsettled(&self, candidate: &Candidate) -> CellSet {
        let mut reasoner = Reasoner::new(Sketch::new(&candidate.clues()));
        reasoner.advance(self.wanted).expect("its own tiling solves it");
        reasoner.sketch.unsettled
    }

    fn puzzle_if_wanted(&self, tiling: &Tiling, variant: usize) -> Option<Puzzle> {
        let clues = tiling.clues(variant);
        let grade = Difficulty::of(&clues)?.grade()?;
        (grade == self.wanted).then(|| Puzzle { clues, solution: tiling.clone(), grade })
    }

    /// Turns the strip on `cell` round, or re-cuts it with some of its neighbours. Only the
    /// `movable` shortest strips are re-cut.
    fn vary(&mut self, from: &Candidate, cell: usize, movable: usize) -> Option<Candidate> {
        let index = from.tiling.length_at(cell) - 1;
        if index >= movable || self.rng.below(4) == 0 {
            // The 1-strip cannot be turned round.
            if index == 0 {
                return None;
            }
            let variant = from.variant ^ variant_bit(index);
            return Some(Candidate { tiling: from.tiling.clone(), variant });
        }

        let chosen = self.with_some_neighbours(&from.tiling, index, movable);
        let old: Vec<Strip> = chosen.iter().map(|&index| from.tiling.strips[index]).collect();
        let new = self.annealer.recut(&old, MOVES_PER_STRIP * old.len(), &mut self.rng)?;
        let mut tiling = from.tiling.clone();
        for strip in new {
            tiling.strips[strip.length() - 1] = strip;
        }
        let moved: usize = chosen.into_iter().map(variant_bit).sum();
        let turned = moved & self.rng.below(tiling.variant_count());
        Some(Candidate { tiling, variant: from.variant ^ turned })
    }

    /// The indices of a connected group of movable strips that holds `first`.
    fn with_some_neighbours(
        &mut self,
        tiling: &Tiling,
        first: usize,
        movable: usize,
    ) -> Vec<usize> {
        let mut chosen = vec![first];
        for _ in 0..1 + self.rng.below(MOST_NEIGHBOURS_RECUT) {
            let mut beside = CellSet::EMPTY;
            for cell in chosen.iter().flat_map(|&index| tiling.strips[index].cells.cells()) {
                beside = beside | self.board.neighbours(cell);
            }
            let neighbours: Vec<usize> = (0..movable)
                .filter(|index| !chosen.contains(index))
                .filter(|&index| !tiling.strips[index].cells.is_disjoint(beside))
                .collect();
            if let Some(&neighbour) = neighbours.get(self.rng.below(neighbours.len())) {
                chosen.push(neighbour);
            }
        }
        chosen
    }

    /// Picks among all the puzzles of a small board.
    fn pick_from_all(&mut self, stop: &Stop) -> Result<Option<Puzzle>> {
        let cells = Vec::from_iter(self.board.cells().cells());
        let area = cells.len();
        let end_count = 2 * self.board.strips() - 1;
        let mut puzzles = Vec::new();
        for mask in (0..1_u32 << area).filter(|mask| mask.count_ones() as usize == end_count) {
            stop.check()?;
            let ends = set_bits(mask.into()).map(|index| cells[index]).collect();
            for tiling in Cases::new(Sketch::with_ends(self.board, ends)).flatten() {
                for variant in 0..tiling.variant_count() {
                    puzzles.extend(self.puzzle_if_wanted(&tiling, variant));
                }
            }
        }
        Ok(puzzles.get(self.rng.below(puzzles.len())).cloned())
    }
}

/// The bit of a variant's number that turns the strip at `index` round, or 0 for the 1-strip.
fn variant_bit(index: usize) -> usize {
    1 << index >> 1
}

/// Whether [`generate`] finds a puzzle of each grade that the board has.
pub fn is_search_complete(board: Board) -> bool {
    board.is_rectangle() || board.area() <= MOST_CELLS_LISTED
}

/// The number of walks after which a search for one puzzle gives up.
pub(super) fn most_walks(board: Board) -> usize {
    if board.area() <= MOST_CELLS_LISTED {
        WALKS_BEFORE_LISTING
    } else if board.is_rectangle() {
        usize::MAX
    } else {
        LEAST_WALKS_ON_A_DRAWING.max(STEPS_ON_A_DRAWING / board.strips().pow(3))
    }
}

/// Gives `None` if it finds no puzzle of that grade.
pub fn generate(board: Board, grade: Grade, seed: u64, stop: &Stop) -> Result<Option<Puzzle>> {
    // In one row, blanks force every link but that of a 2-strip beside the 1-strip, which no length decides.
    if board.is_rectangle() && board.size().short_side() == 1 && grade > Grade::Easy {
        return Ok(None);
    }
    let key = [seed, board.width() as u64, board.height() as u64, 1 + grade as u64];
    let mut setter = Setter::new(board, grade, Rng::new(key));
    for _ in 0..most_walks(board) {
        if let Some(puzzle) = setter.walk(&[], stop)? {
            return Ok(Some(puzzle));
        }
    }
    if board.area() <= MOST_CELLS_LISTED { setter.pick_from_all(stop) } else { Ok(None) }
}
