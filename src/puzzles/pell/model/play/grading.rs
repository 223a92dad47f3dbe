//! How far the rules of each grade get, without the steps.

use super::clues::Clues;
use super::sketch::{Fault, Sketch, Stroke};
use crate::grade::Grade;

/// A what-if is short if it fails within this many rounds. A round draws all that follows at once, so a
/// grade does not change when the board is turned.
pub const SHORT_ROUNDS: usize = 1;

/// A sketch, with the working space to apply the rules to it.
pub(super) struct Reasoner {
    pub sketch: Sketch,
    /// The sketch after the latest guess.
    trial: Sketch,
    strokes: Vec<Stroke>,
}

impl Reasoner {
    pub fn new(sketch: Sketch) -> Self {
        Self { trial: sketch.clone(), sketch, strokes: Vec::with_capacity(256) }
    }

    /// Whether `guess` leads to a fault within so many `rounds`.
    pub fn refutes(&mut self, guess: Stroke, rounds: usize) -> bool {
        self.trial.restore(&self.sketch);
        self.trial.draw(guess).is_err()
            || self.trial.follow(Grade::Medium, rounds, &mut self.strokes).is_err()
    }

    /// The open side that settles the most, whichever way it goes.
    pub fn most_telling(&mut self) -> Option<Stroke> {
        let links: Vec<Stroke> = self.sketch.open_links().collect();
        // `max_by_key` keeps the last of equals, so in reverse the first side breaks a tie.
        links.into_iter().rev().max_by_key(|&link| self.gain(link) * self.gain(link.opposite()))
    }

    /// One more than the number of cells that `guess` settles.
    fn gain(&mut self, guess: Stroke) -> usize {
        self.refutes(guess, usize::MAX);
        1 + self.sketch.unsettled.len() - self.trial.unsettled.len()
    }

    /// Draws all that follows by the rules up to `grade`, short of going through cases.
    pub fn advance(&mut self, grade: Grade) -> Result<(), Fault> {
        if let Some(fault) = self.sketch.first_fault {
            return Err(fault);
        }
        self.sketch.reshaped = self.sketch.unsettled;
        self.sketch.deduce(grade, &mut self.strokes)?;
        let rounds = match grade {
            Grade::Easy | Grade::Medium => return Ok(()),
            Grade::Hard => SHORT_ROUNDS,
            Grade::Expert => usize::MAX,
        };
        // Goes round the open sides until a whole turn has found nothing.
        let links: Vec<Stroke> = self.sketch.open_links().collect();
        let mut untried = links.len();
        for &link in links.iter().cycle() {
            if untried == 0 || self.sketch.is_solved() {
                break;
            }
            untried -= 1;
            if self.sketch.drawn(link.cell, link.side).is_some() {
                continue;
            }
            let mut guesses = link.both_ways().into_iter();
            if let Some(wrong) = guesses.find(|&guess| self.refutes(guess, rounds)) {
                self.sketch.draw(wrong.opposite())?;
                self.sketch.deduce(grade, &mut self.strokes)?;
                untried = links.len();
            }
        }
        Ok(())
    }
}

/// How far the rules get on a board. It is the same for each image of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// For each grade, the cells that its rules leave with an open side.
    pub cells_left: [usize; 4],
}

impl Difficulty {
    /// Gives `None` if the rules show that there is no solution.
    pub fn of(clues: &Clues) -> Option<Self> {
        let mut reasoner = Reasoner::new(Sketch::new(clues));
        let mut cells_left = [0; 4];
        for (grade, left) in Grade::ALL.into_iter().zip(&mut cells_left) {
            reasoner.advance(grade).ok()?;
            *left = reasoner.sketch.unsettled.len();
        }
        Some(Self { cells_left })
    }

    /// The least grade whose rules solve the board, which proves it unique. There is none if it is
    /// ambiguous, or takes cases.
    pub fn grade(self) -> Option<Grade> {
        Grade::ALL.into_iter().find(|&grade| self.cells_left[grade as usize] == 0)
    }
}
