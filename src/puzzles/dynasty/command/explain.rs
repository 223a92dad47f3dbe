//! What `dynasty solve --explain` adds to the answer.

use std::io::{self, Write};
use std::iter;

use serde::Serialize;

use super::ledger::BoundJson;
use crate::command::flags::write_pictures;
use crate::grade::Grade;
use crate::present::Picture;
use crate::present::walkthrough::{Hint, Scene, Walkthrough};
use crate::puzzles::dynasty::model::play::{Ending, Fault, Rule, Rulebook, Step, Steps, explain};
use crate::puzzles::dynasty::model::{Board, Cause, Counting, Deduction, Outcome, Puzzle};
use crate::puzzles::dynasty::text::{deduction_text, scene_picture, walkthrough};
use crate::stop::Stop;
use crate::text::units::counted;

const LEGEND: &str = "\
R2C3 is the cell in row 2 and column 3. A block is #, and a cell that is known to be unshaded is •.
New marks are in brackets, and supposed ones between ? marks. The cells of a reason are between
colons, and those that fail are between ! marks.";

const LEDGER_NOTE: &str = "\
Each region below has few points to spare. It spends one on each cycle of unshaded cells, on each
half-loop, which leaves the region at both ends, and on each block by which an edge falls short of
its loan. A block that no number asks for costs three.";

pub struct Explanation<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    steps: Steps,
    walkthrough: Walkthrough,
    is_each_step: bool,
}

#[derive(Serialize)]
pub struct ExplanationJson {
    regions: Vec<BoundJson>,
    deductions: Vec<DeductionJson>,
    grade: Option<&'static str>,
    conclusion: String,
    steps: Vec<StepJson>,
}

/// Its row and column, from 1.
fn cell_json(board: &Board, cell: usize) -> [usize; 2] {
    let (row, column) = board.row_and_column(cell);
    [row + 1, column + 1]
}

/// Its region counts from 1.
#[derive(Serialize)]
struct DeductionJson {
    cell: [usize; 2],
    shaded: bool,
    cause: &'static str,
    region: usize,
    text: String,
}

impl DeductionJson {
    fn new(board: &Board, deduction: Deduction) -> Self {
        Self {
            cell: cell_json(board, deduction.cell),
            shaded: deduction.is_block(),
            cause: match deduction.cause {
                Cause::Cycle => "cycle",
                Cause::Edge => "edge",
                Cause::Block => "block",
            },
            region: deduction.region + 1,
            text: deduction_text(board, deduction),
        }
    }
}

#[derive(Serialize)]
struct StepJson {
    rule: &'static str,
    grade: &'static str,
    text: String,
    shaded: Vec<[usize; 2]>,
    unshaded: Vec<[usize; 2]>,
    cited: Vec<[usize; 2]>,
    what_if: Vec<String>,
}

impl StepJson {
    fn new(board: &Board, step: &Step, hint: &Hint) -> Self {
        let [shaded, unshaded] = [true, false].map(|is_block| {
            let marks = step.marks.iter().filter(|mark| mark.is_block == is_block);
            marks.map(|mark| cell_json(board, mark.cell)).collect()
        });
        Self {
            rule: step.rule.name(),
            grade: step.rule.grade().name(),
            text: hint.conclusion.text.clone(),
            shaded,
            unshaded,
            cited: hint.conclusion.cited.iter().map(|&cell| cell_json(board, cell)).collect(),
            what_if: hint.trial.iter().map(|link| link.text.clone()).collect(),
        }
    }
}

impl<'a> Explanation<'a> {
    pub fn new(puzzle: &'a Puzzle, outcome: &'a Outcome, is_each_step: bool, stop: &Stop) -> Self {
        let book = Rulebook::new(puzzle, Counting::On);
        let steps = explain(&book, &outcome.shadings, stop);
        Self { puzzle, outcome, walkthrough: walkthrough(&book, &steps), steps, is_each_step }
    }

    pub fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let puzzle =
            iter::once_with(|| Scene { caption: "The puzzle".to_owned(), ..Scene::default() });
        puzzle
            .chain(self.walkthrough.scenes(self.is_each_step))
            .map(|scene| scene_picture(self.puzzle, scene))
    }

    fn conclusion(&self) -> String {
        let steps = counted(self.steps.steps.len() as u64, "step");
        match (&self.steps.ending, self.steps.grade(), &self.walkthrough.fault) {
            (_, Some(grade), _) => format!("Solved in {steps}. Its computed grade is {grade}."),
            (_, _, Some(fault)) => format!("{} So there is no solution.", fault.text),
            (Ending::FailedSearch, ..) => {
                "From here a search finds that every way fails, in too many cases to show."
                    .to_owned()
            }
            (Ending::Ambiguous, ..) => {
                "The rules go no further. These steps hold in every solution.".to_owned()
            }
            _ => format!("Time ran out after {steps}."),
        }
    }

    /// A contradiction is the caption of the last picture, and is not said twice.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{LEGEND}\n")?;
        if self.puzzle.board.is_torus {
            writeln!(
                out,
                "The board is a torus: its last row is beside its first, and so is its last column.\n"
            )?;
        }
        // If the easier rules are enough, the accounts would only be in the way.
        let is_overspent = matches!(self.steps.ending, Ending::Fault(Fault::Overspent { .. }));
        let may_count =
            is_overspent || self.steps.steps.iter().any(|step| step.rule >= Rule::Ledger);
        if may_count && !self.outcome.regions.is_empty() {
            writeln!(out, "{LEDGER_NOTE}\n")?;
            for (number, bound) in (1..).zip(&self.outcome.regions) {
                writeln!(
                    out,
                    "Region {number}\n{}\n{bound}",
                    bound.region.to_string().replace('/', "\n")
                )?;
            }
        }
        write_pictures(out, self.pictures())?;
        if self.walkthrough.fault.is_none() {
            writeln!(out, "{}\n", self.conclusion())?;
        }
        Ok(())
    }

    pub fn json(&self) -> ExplanationJson {
        let board = &self.puzzle.board;
        let steps = self.steps.steps.iter().zip(&self.walkthrough.hints);
        ExplanationJson {
            regions: self.outcome.regions.iter().map(BoundJson::new).collect(),
            deductions: self
                .outcome
                .deductions
                .iter()
                .map(|&deduction| DeductionJson::new(board, deduction))
                .collect(),
            grade: self.steps.grade().map(Grade::name),
            conclusion: self.conclusion(),
            steps: steps.map(|(step, hint)| StepJson::new(board, step, hint)).collect(),
        }
    }
}
