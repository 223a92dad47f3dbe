//! Sets graded puzzles. A draft is improved until the rules solve it, and then loses the numbers that it can spare.

use super::draft::Draft;
use super::explain::explain;
use super::sketch::{Rulebook, Sketch};
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::grid::Size;
use crate::puzzles::dynasty::model::puzzle::Puzzle;
use crate::puzzles::dynasty::model::shading::Shading;
use crate::puzzles::dynasty::model::solve::Counting;
use crate::rng::Rng;
use crate::stop::Stop;

const LEAST_SIDE: usize = 5;
const GREATEST_SIDE: usize = 30;
const MOST_CELLS: usize = 400;

// To change these is to change the puzzle of every seed.
const MOST_DRAFTS: usize = 5_000;
const CHANGES_FOR_EACH_CELL: usize = 40;
const CHANGES_FOR_EACH_CELL_IF_COUNTING: usize = 8;

/// A Heyawake puzzle, as [`generate`](crate::dynasty::generate) sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its rooms and numbers.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Shading,
    /// The grade of the hardest rule that it needs.
    pub grade: Grade,
}

#[derive(Clone, Copy)]
pub struct Wanted {
    pub size: Size,
    /// Without one, seeds take the grades in turn.
    pub grade: Option<Grade>,
    /// With it on, no rules but those of the ledger will solve the puzzle.
    pub counting: Counting,
}

/// The cells that the rules up to `grade` leave unknown.
fn unsolved(puzzle: &Puzzle, grade: Grade, counting: Counting) -> Vec<usize> {
    let book = Rulebook::new(puzzle, counting);
    let mut sketch = Sketch::new(&book);
    assert!(sketch.advance(grade), "the rules are sound, and {puzzle} has a solution");
    sketch.unknown_cells().collect()
}

fn needs_counting(puzzle: &Puzzle) -> bool {
    !unsolved(puzzle, Grade::Expert, Counting::Off).is_empty()
}

struct Setter<'a> {
    grade: Grade,
    counting: Counting,
    rng: Rng,
    stop: &'a Stop,
}

impl Setter<'_> {
    fn solves(&self, puzzle: &Puzzle) -> Result<bool> {
        self.stop.check()?;
        Ok(unsolved(puzzle, self.grade, self.counting).is_empty())
    }

    /// Walks towards a draft that is solved with no what-if. Each point of extra cost halves the chance of a step.
    fn improved(&mut self, mut draft: Draft) -> Result<Option<Draft>> {
        let (grade, counting) = (self.grade.min(Grade::Medium), self.counting);
        let cost = |draft: &Draft, left: &[usize]| {
            let single_cells = draft.rooms.iter().filter(|room| room.area() == 1).count();
            left.len() + 2 * draft.rooms.len() + 4 * single_cells
        };
        let changes = if counting == Counting::On {
            CHANGES_FOR_EACH_CELL_IF_COUNTING
        } else {
            CHANGES_FOR_EACH_CELL
        };
        let mut left = unsolved(&draft.puzzle(), grade, counting);
        for _ in 0..changes * draft.size.area() {
            self.stop.check()?;
            if left.is_empty() {
                return Ok(Some(draft));
            }
            let cell = left[self.rng.below(left.len())];
            let Some(next) = draft.changed_at(cell, &mut self.rng) else { continue };
            let next_left = unsolved(&next.puzzle(), grade, counting);
            let extra_cost = cost(&next, &next_left).saturating_sub(cost(&draft, &left));
            if next_left.is_empty() || self.rng.halves(extra_cost as u32) {
                (draft, left) = (next, next_left);
            }
        }
        Ok(None)
    }

    /// A board may have few fullest patterns, so random rooms make the difference between seeds.
    fn varied(&mut self, mut draft: Draft) -> Draft {
        for _ in 0..draft.size.area() {
            let cell = self.rng.below(draft.size.area());
            draft = draft.changed_at(cell, &mut self.rng).unwrap_or(draft);
        }
        draft
    }

    /// Joins rooms while the rules still solve it, until it is hard enough. Large rooms leave the other rules little to go on.
    fn coarsened(&mut self, mut draft: Draft) -> Result<Draft> {
        'again: loop {
            let puzzle = draft.puzzle();
            let has_grade = self.grade == Grade::Hard
                || !unsolved(&puzzle, Grade::Hard, Counting::On).is_empty();
            if has_grade && needs_counting(&puzzle) {
                return Ok(draft);
            }
            let rooms = draft.rooms.len();
            let mut pairs = Vec::from_iter(
                (0..rooms).flat_map(|first| (0..first).map(move |second| (first, second))),
            );
            self.rng.shuffle(&mut pairs);
            for (first, second) in pairs {
                if let Some(joined) = draft.with_joined(first, second)
                    && self.solves(&joined.puzzle())?
                {
                    draft = joined;
                    continue 'again;
                }
            }
            return Ok(draft);
        }
    }

    /// Takes away each number in turn, unless it is needed.
    fn thinned(&mut self, mut puzzle: Puzzle) -> Result<Puzzle> {
        let mut rooms = Vec::from_iter(0..puzzle.clues.len());
        self.rng.shuffle(&mut rooms);
        for room in rooms {
            let clue = puzzle.clues[room].take();
            if !self.solves(&puzzle)? {
                puzzle.clues[room] = clue;
            }
        }
        Ok(puzzle)
    }

    fn attempt(&mut self, size: Size) -> Result<Option<Generated>> {
        self.stop.check()?;
        let Some(mut draft) = Draft::random(size, self.counting, &mut self.rng) else {
            return Ok(None);
        };
        if self.counting == Counting::On {
            draft = self.varied(draft);
        }
        let Some(mut draft) = self.improved(draft)? else { return Ok(None) };
        if self.counting == Counting::On {
            draft = self.coarsened(draft)?;
        }
        let puzzle = self.thinned(draft.puzzle())?;
        if self.counting == Counting::On && !needs_counting(&puzzle) {
            return Ok(None);
        }
        let solution = Shading { board: puzzle.board.clone(), is_block: draft.is_block };
        let steps = explain(
            &Rulebook::new(&puzzle, Counting::On),
            std::slice::from_ref(&solution),
            self.stop,
        );
        self.stop.check()?;
        Ok((steps.grade() == Some(self.grade)).then_some(Generated {
            puzzle,
            solution,
            grade: self.grade,
        }))
    }
}

pub fn set_puzzle(
    Wanted { size, grade, counting }: Wanted,
    seed: u64,
    stop: &Stop,
) -> Result<Generated> {
    if size.short_side() < LEAST_SIDE
        || size.long_side() > GREATEST_SIDE
        || size.area() > MOST_CELLS
    {
        return Err(Error::input(format!(
            "a puzzle that is set has sides from {LEAST_SIDE} to {GREATEST_SIDE}, and {MOST_CELLS} cells at most, so not {size}"
        )));
    }
    let offered: &[Grade] =
        if counting == Counting::On { &[Grade::Hard, Grade::Expert] } else { &Grade::ALL };
    let grade = grade.unwrap_or(offered[(seed % offered.len() as u64) as usize]);
    if !offered.contains(&grade) {
        return Err(Error::input(format!(
            "a puzzle that needs cycle counting is hard or expert, and never {grade}"
        )));
    }
    let shape = (size.width as u64) << 32 | size.height as u64;
    let rng = Rng::new([seed, shape, grade as u64, u64::from(counting == Counting::On)]);
    let mut setter = Setter { grade, counting, rng, stop };
    for _ in 0..MOST_DRAFTS {
        if let Some(generated) = setter.attempt(size)? {
            return Ok(generated);
        }
    }
    Err(Error::input(format!(
        "no such puzzle was found on {size}; try another seed, grade or board"
    )))
}
