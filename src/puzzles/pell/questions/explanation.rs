//! A solution in steps, as a person would find it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::error::Result;
use crate::grade::Grade;
use crate::present::walkthrough::{Scene, Walkthrough};
use crate::present::{Draw, svg_of};
use crate::puzzles::pell::model::play::{self, Clues, Ending, Tiling};
use crate::puzzles::pell::text::{scene_picture, walkthrough};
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
    let mut walkthrough = walkthrough(clues, &steps, &ending);
    let verdict = match (ending, &mut walkthrough.fault) {
        (Ending::Solved(solution), _) => {
            let grade = steps.iter().map(|step| step.deduction.rule.grade()).max();
            Verdict::Unique { solution, grade: grade.unwrap_or(Grade::Easy) }
        }
        (_, Some(fault)) => {
            let reason = fault.text.clone();
            fault.text = format!("But now {reason}.");
            Verdict::NoSolution { reason }
        }
        (_, None) => Verdict::Multiple,
    };
    let passage_count = walkthrough.passages.len();
    let story = Arc::new(Story { clues: clues.clone(), walkthrough });
    let passages =
        (0..passage_count).map(|index| Passage { story: Arc::clone(&story), index }).collect();
    let steps = (0..)
        .zip(steps)
        .map(|(index, step)| Step { story: Arc::clone(&story), index, step })
        .collect();
    Ok(Explanation { story, steps, passages, verdict })
}

/// The words and pictures that the steps and passages of an explanation share.
#[derive(Debug)]
struct Story {
    clues: Clues,
    walkthrough: Walkthrough,
}

/// What [`explain`] finds for one clue board.
#[derive(Clone, Debug)]
pub struct Explanation {
    story: Arc<Story>,
    steps: Vec<Step>,
    passages: Vec<Passage>,
    verdict: Verdict,
}

impl Explanation {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The same steps in groups, as a person would tell them.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    pub(crate) fn walkthrough(&self) -> &Walkthrough {
        &self.story.walkthrough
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
    story: Arc<Story>,
    index: usize,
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
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story.walkthrough.hints[self.index].conclusion.text)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({}: {self})", self.rule())
    }
}

impl Draw for Step {
    fn to_svg(&self) -> String {
        let scene = self.story.walkthrough.scene_of_step(self.index);
        svg_of([scene_picture(&self.story.clues, Scene { caption: String::new(), ..scene })])
    }
}

/// Some steps in a row. It prints as a few sentences, and its picture shows all that they mention.
///
/// A what-if is a passage by itself. Its picture has what the supposition leads to, and the cell that fails.
#[derive(Clone)]
pub struct Passage {
    story: Arc<Story>,
    index: usize,
}

impl Passage {
    /// The positions of its steps among [`Explanation::steps`].
    pub fn steps(&self) -> Range<usize> {
        self.story.walkthrough.passages[self.index].steps.clone()
    }

    /// If it is a what-if, a sentence or two for each link, from the supposition to what fails.
    pub fn what_if(&self) -> impl Iterator<Item = &str> {
        self.story.walkthrough.hints[self.steps().start].trial.iter().map(|link| link.text.as_str())
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story.walkthrough.passages[self.index].text)
    }
}

impl fmt::Debug for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Passage({:?}: {self})", self.steps())
    }
}

impl Draw for Passage {
    fn to_svg(&self) -> String {
        let Story { clues, walkthrough } = &*self.story;
        let scene = walkthrough.scene_of_passage(&walkthrough.passages[self.index]);
        svg_of([scene_picture(clues, Scene { caption: String::new(), ..scene })])
    }
}
