//! How far the rules of each grade get, without the steps.

use super::sketch::{Mark, Sketch};
use crate::grade::Grade;
use crate::refutation::Deducer;

/// A what-if is short if it fails within this many rounds.
pub const SHORT_ROUNDS: usize = 2;

impl Sketch<'_> {
    pub(super) fn refutes(&self, guess: Mark, rounds: usize) -> bool {
        let mut trial = self.clone();
        trial.mark(guess);
        !trial.follow_rounds(rounds, &mut Vec::new())
    }

    /// Marks all that follows without a guess. Returns `false` at a fault.
    fn deduce(&mut self, grade: Grade) -> bool {
        while self.follow(&mut Vec::new()) {
            if grade == Grade::Easy {
                return true;
            }
            let Ok(findings) = self.room_findings() else { return false };
            if findings.is_empty() {
                return true;
            }
            for finding in findings {
                self.mark(finding.mark);
            }
        }
        false
    }

    /// Marks all that follows by the rules up to `grade`, short of going through cases. The ledger is used at any grade
    /// if the rulebook has it. Returns `false` at a fault.
    pub(super) fn advance(&mut self, grade: Grade) -> bool {
        if !self.deduce(grade) {
            return false;
        }
        let rounds = match grade {
            Grade::Easy | Grade::Medium => return true,
            Grade::Hard => SHORT_ROUNDS,
            Grade::Expert => usize::MAX,
        };
        // Goes round the cells until a whole turn has found nothing.
        let cells = Vec::from_iter(self.unknown_cells());
        let mut untried = cells.len();
        for &cell in cells.iter().cycle() {
            if untried == 0 {
                break;
            }
            untried -= 1;
            let is_wrong = |&is_block: &bool| {
                self.known[cell].is_none() && self.refutes(Mark { cell, is_block }, rounds)
            };
            if let Some(wrong) = [true, false].into_iter().find(is_wrong) {
                self.mark(Mark { cell, is_block: !wrong });
                if !self.deduce(grade) {
                    return false;
                }
                untried = cells.len();
            }
        }
        true
    }
}
