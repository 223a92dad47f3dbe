//! A solution in steps, each by the easiest rule that applies.

use super::grading::SHORT_ROUNDS;
use super::rules::{Finding, Reason, Rule};
use super::sketch::{Fault, Mark, Rulebook, Sketch};
use crate::grade::Grade;
use crate::puzzles::dynasty::model::shading::Shading;
use crate::refutation::{Refutation, refute};
use crate::stop::Stop;

/// The shortest what-if is chosen among so many.
const WHAT_IFS_COMPARED: usize = 12;

/// Cases are looked for with so many guesses in turn, at so many cells.
const GUESS_LIMITS: [usize; 4] = [3, 9, 27, 120];
const CELLS_TRIED_FOR_CASES: usize = 40;

/// The guesses for all the cases of one puzzle, times its cells. That is a few seconds' work.
const EFFORT_FOR_CASES: usize = 600_000;

pub enum Ground {
    Reason(Reason),
    /// The opposite mark is refuted.
    Trial(Refutation<Mark>),
    /// The cases are too many to show, and the solver has been through them.
    Search,
}

pub struct Step {
    pub rule: Rule,
    pub marks: Vec<Mark>,
    pub ground: Ground,
}

/// Why there are no more steps.
pub enum Ending {
    Solved,
    Fault(Fault),
    /// There is no solution, but the cases that show it are too many.
    FailedSearch,
    /// The steps hold for all of several solutions.
    Ambiguous,
    Stopped,
}

pub struct Steps {
    pub steps: Vec<Step>,
    pub ending: Ending,
}

impl Steps {
    /// Only a puzzle that they solve has one.
    pub fn grade(&self) -> Option<Grade> {
        let hardest = self.steps.iter().map(|step| step.rule.grade()).max();
        matches!(self.ending, Ending::Solved).then(|| hardest.unwrap_or(Grade::Easy))
    }
}

struct Explainer<'a> {
    sketch: Sketch<'a>,
    /// The puzzle's solutions, or two of them. They only spare it the guesses that cannot fail.
    solutions: &'a [Shading],
    latest_cell: usize,
    guesses_left: usize,
    stop: &'a Stop,
}

/// `solutions` has all the puzzle's solutions, or two of several.
pub fn explain(book: &Rulebook, solutions: &[Shading], stop: &Stop) -> Steps {
    let guesses_left = EFFORT_FOR_CASES / book.cells.len();
    let mut explainer =
        Explainer { sketch: Sketch::new(book), solutions, latest_cell: 0, guesses_left, stop };
    let mut steps = Vec::new();
    loop {
        match explainer.next_step() {
            Ok(step) => {
                for &mark in &step.marks {
                    explainer.sketch.mark(mark);
                    explainer.latest_cell = mark.cell;
                }
                steps.push(step);
            }
            Err(ending) => return Steps { steps, ending },
        }
    }
}

impl Explainer<'_> {
    fn check_stop(&self) -> Result<(), Ending> {
        self.stop.check().map_err(|_| Ending::Stopped)
    }

    fn next_step(&mut self) -> Result<Step, Ending> {
        self.check_stop()?;
        if let Some(fault) = self.sketch.fault() {
            return Err(Ending::Fault(fault));
        }
        if self.sketch.is_full() {
            return Err(Ending::Solved);
        }
        let mut findings = self.sketch.easy_findings();
        if findings.is_empty() {
            findings = self.sketch.room_findings().map_err(Ending::Fault)?;
        }
        if findings.is_empty() {
            findings = self.sketch.ledger_findings();
        }
        if let Some(step) = self.easiest(findings) {
            return Ok(step);
        }
        if let Some(step) = self.what_if()? {
            return Ok(step);
        }
        if self.solutions.len() > 1 {
            return Err(Ending::Ambiguous);
        }
        if let Some(step) = self.cases()? {
            return Ok(step);
        }
        self.by_search()
    }

    /// How far a cell is from the last that was marked. A person goes on from there.
    fn distance(&self, cell: usize) -> usize {
        let [(row, column), (last_row, last_column)] =
            [cell, self.latest_cell].map(|cell| self.sketch.book.puzzle.board.row_and_column(cell));
        row.abs_diff(last_row) + column.abs_diff(last_column)
    }

    /// The step has all the findings that share the easiest one's reason.
    fn easiest(&self, findings: Vec<Finding>) -> Option<Step> {
        let first = findings
            .iter()
            .min_by_key(|finding| (finding.reason.rule(), self.distance(finding.mark.cell)))?;
        let marks = findings
            .iter()
            .filter(|finding| finding.reason == first.reason)
            .map(|finding| finding.mark);
        Some(Step {
            rule: first.reason.rule(),
            marks: marks.collect(),
            ground: Ground::Reason(first.reason.clone()),
        })
    }

    /// The marks that no known solution has, the nearest first.
    fn guesses(&self) -> Vec<Mark> {
        let mut guesses = Vec::new();
        for cell in self.sketch.unknown_cells() {
            guesses.extend([true, false].map(|is_block| Mark { cell, is_block }));
        }
        guesses.retain(|guess| {
            self.solutions.iter().all(|solution| solution.is_block[guess.cell] != guess.is_block)
        });
        guesses.sort_by_key(|guess| self.distance(guess.cell));
        guesses
    }

    fn what_if(&self) -> Result<Option<Step>, Ending> {
        let guesses = self.guesses();
        for (rule, rounds) in [(Rule::WhatIf, SHORT_ROUNDS), (Rule::LongWhatIf, usize::MAX)] {
            let mut refutations = Vec::new();
            for &guess in &guesses {
                self.check_stop()?;
                if refutations.len() < WHAT_IFS_COMPARED && self.sketch.refutes(guess, rounds) {
                    refutations.extend(refute(&self.sketch, guess, &mut 1));
                }
            }
            if let Some(shortest) =
                refutations.into_iter().min_by_key(|refutation| refutation.chain.len())
            {
                return Ok(Some(after_trial(rule, shortest)));
            }
        }
        Ok(None)
    }

    fn cases(&mut self) -> Result<Option<Step>, Ending> {
        let guesses = self.guesses();
        for limit in GUESS_LIMITS {
            for &guess in guesses.iter().take(CELLS_TRIED_FOR_CASES) {
                self.check_stop()?;
                let allowance = limit.min(self.guesses_left);
                let mut unused = allowance;
                let refutation = refute(&self.sketch, guess, &mut unused);
                self.guesses_left -= allowance - unused;
                if let Some(refutation) = refutation {
                    return Ok(Some(after_trial(Rule::Cases, refutation)));
                }
            }
        }
        Ok(None)
    }

    /// Takes a block from the solution, since that settles the most.
    fn by_search(&self) -> Result<Step, Ending> {
        let solution = self.solutions.first().ok_or(Ending::FailedSearch)?;
        let marks = self
            .sketch
            .unknown_cells()
            .map(|cell| Mark { cell, is_block: solution.is_block[cell] });
        let mark = marks.min_by_key(|mark| (!mark.is_block, self.distance(mark.cell)));
        Ok(Step { rule: Rule::Cases, marks: Vec::from_iter(mark), ground: Ground::Search })
    }
}

fn after_trial(rule: Rule, refutation: Refutation<Mark>) -> Step {
    let Mark { cell, is_block } = refutation.supposition;
    Step {
        rule,
        marks: vec![Mark { cell, is_block: !is_block }],
        ground: Ground::Trial(refutation),
    }
}
