//! A solution in steps, as a person would find it.

use std::fmt;

use crate::error::Result;
use crate::grade::Grade;
use crate::present::{Draw, Picture, svg_of};
use crate::puzzles::pell::model::play::{self, Clues, Ending, Tiling};
use crate::puzzles::pell::text::{Narrator, sketch_picture};
use crate::stop::Stop;

/// Solves `clues` in steps, each by the easiest rule that applies.
///
/// A step marks sides between two cells, each as a *link* within a strip or a *wall* between two.
/// No step excludes a solution, so the steps of an ambiguous board hold in all of its solutions.
///
/// # Errors
/// If `stop` ends the search.
///
/// ```
/// use polycensus::{Grade, Stop, pell};
///
/// let clues: pell::Clues = "
///     X X O O .
///     O . . X X
/// ".parse()?;
/// let explanation = pell::explain(&clues, &Stop::new())?;
/// let first = &explanation.steps()[0];
/// assert_eq!(first.rule(), "like-symbols");
/// assert!(first.walls().eq([[0, 1], [2, 3], [8, 9]]));
///
/// let pell::Verdict::Unique { solution, grade, .. } = explanation.verdict() else { panic!() };
/// assert_eq!(solution.to_string(), "12233/44443");
/// assert_eq!(*grade, Grade::Hard);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn explain(clues: &Clues, stop: &Stop) -> Result<Explanation> {
    let (steps, ending) = play::explain(clues, stop)?;
    let steps: Vec<Step> =
        steps.into_iter().map(|step| Step { clues: clues.clone(), step }).collect();
    let verdict = match ending {
        Ending::Solved(solution) => {
            let grade = steps.iter().map(Step::grade).max().unwrap_or(Grade::Easy);
            Verdict::Unique { solution, grade }
        }
        Ending::Fault(fault) => Verdict::NoSolution { reason: Narrator::new(clues).fault(fault) },
        Ending::Ambiguous => Verdict::Multiple,
    };
    Ok(Explanation { steps, verdict })
}

/// What [`explain`] finds for one clue board.
#[derive(Clone, Debug)]
pub struct Explanation {
    steps: Vec<Step>,
    verdict: Verdict,
}

impl Explanation {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where the steps lead.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }
}

/// Whether a clue board has one solution, none, or several.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The steps solve the board, so it has exactly one solution.
    #[non_exhaustive]
    Unique {
        /// That solution.
        solution: Tiling,
        /// The grade of the hardest step.
        grade: Grade,
    },
    /// The steps lead to a fault, so the board has no solution.
    #[non_exhaustive]
    NoSolution {
        /// The fault, as a clause such as "(2,3) is a dead end".
        reason: String,
    },
    /// The board has several solutions.
    Multiple,
}

/// One use of a rule. It prints as sentences, which name a cell as `(row,column)`, from 1.
///
/// Its methods give a cell by its number, which counts row by row from 0 in the board's bounding box.
#[derive(Clone)]
pub struct Step {
    clues: Clues,
    step: play::Step,
}

impl Step {
    /// The name of its rule, such as `corner` or `what-if`.
    pub fn rule(&self) -> &'static str {
        self.step.deduction.rule.name()
    }

    /// The grade of its rule.
    pub fn grade(&self) -> Grade {
        self.step.deduction.rule.grade()
    }

    /// The pairs of cells that it shows to be in one strip, each with the lower number first.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs(true)
    }

    /// The pairs of neighbours that it shows to be in different strips, each with the lower number
    /// first. That includes the other sides of a cell that now has all its links.
    pub fn walls(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs(false)
    }

    fn pairs(&self, is_link: bool) -> impl Iterator<Item = [usize; 2]> {
        let strokes = self.step.drawn.iter().filter(move |stroke| stroke.is_link == is_link);
        strokes.map(|&stroke| self.step.after.joined(stroke).map(usize::from))
    }

    /// The cells that the rule itself decides, in rising order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.step.after.cells_beside(&self.step.deduction.strokes).into_iter().map(usize::from)
    }

    /// The board after it. `number` counts the steps from 1.
    pub(crate) fn picture(&self, number: usize) -> Picture {
        let sentences = Narrator::new(&self.clues).sentences(&self.step.deduction, "\n  ");
        let caption = format!("Step {number}, {}: {sentences}", self.rule());
        sketch_picture(&self.clues, &self.step.after, &self.step.drawn, caption)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Narrator::new(&self.clues).sentences(&self.step.deduction, " "))
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({}: {self})", self.rule())
    }
}

impl Draw for Step {
    fn to_svg(&self) -> String {
        svg_of([sketch_picture(&self.clues, &self.step.after, &self.step.drawn, String::new())])
    }
}
