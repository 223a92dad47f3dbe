//! The questions that can be asked about one grid. These are the public API.

use std::fmt;
use std::ops::ControlFlow;

use super::model;
use super::model::{Check, Deduction, Entry, Grid, Puzzle, Rule, Setter, Verdict};
use super::text::walkthrough;
use crate::count::Count;
use crate::error::Result;
use crate::grade::Grade;
use crate::present::walkthrough::Walkthrough;
use crate::stop::Stop;

/// Says whether a grid's squares are Latin and orthogonal, and where they clash.
///
/// ```
/// use polycensus::latin::{self, ClashKind, Grid};
///
/// let grid: Grid = "A1 B2
///                   B2 A1".parse()?;
/// let check = latin::check(&grid);
/// assert!(check.is_latin);
/// assert!(!check.is_orthogonal);
/// assert_eq!(check.clashes[0].kind, ClashKind::Pair);
/// assert_eq!(check.clashes[0].cells, [(0, 1), (1, 0)]);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn check(grid: &Grid) -> Check {
    model::check(grid)
}

/// Visits each way to fill in a grid's unknown symbols, until `visit` breaks.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) if the order or the number of squares is over 32, and
/// [`Interrupted`](crate::ErrorKind::Interrupted) if `stop` ends the search.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use polycensus::Stop;
/// use polycensus::latin::{self, Grid};
///
/// let grid: Grid = "1 2 3
///                   . . .
///                   . . .".parse()?;
/// let mut completions = Vec::new();
/// let keep = |completion: Grid| {
///     completions.push(completion.to_string());
///     ControlFlow::Continue(())
/// };
/// latin::complete(&grid, keep, &Stop::new())?;
/// assert_eq!(completions, ["1 2 3\n2 3 1\n3 1 2\n", "1 2 3\n3 1 2\n2 3 1\n"]);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn complete(
    grid: &Grid,
    mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    stop: &Stop,
) -> Result<()> {
    model::for_each_completion(grid, &mut visit, stop)
}

/// Counts the ways to fill in a grid's unknown symbols. It is far quicker than [`complete`] if
/// the grid has blank lines, or symbols that it never shows.
///
/// # Errors
/// As for [`complete`], and [`Input`](crate::ErrorKind::Input) if there are 2^128 ways or more.
///
/// ```
/// use polycensus::Stop;
/// use polycensus::latin::{self, Grid};
///
/// let blank: Grid = ". . . .
///                    . . . .
///                    . . . .
///                    . . . .".parse()?;
/// assert_eq!(latin::count(&blank, &Stop::new())?, 576);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn count(grid: &Grid, stop: &Stop) -> Result<Count> {
    model::count_completions(grid, stop).map(Count::from_u128)
}

/// How a person could fill in a grid, as [`explain`] finds it.
#[derive(Clone, Debug)]
pub struct Explanation {
    before: Grid,
    after: Grid,
    deductions: Vec<Deduction>,
    pub(crate) walkthrough: Walkthrough,
    verdict: Verdict,
}

/// One symbol that is filled in. It prints as two sentences: what is filled in, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The easiest rule that gives a symbol at this point.
    pub rule: Rule,
    /// The row and column of the cell.
    pub cell: (usize, usize),
    /// The square that gets the symbol.
    pub square: usize,
    /// The symbol, as the grid prints it.
    pub symbol: String,
    text: String,
}

impl Explanation {
    /// Whether the grid has one completion, and if so its grade.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The steps, in order. Each holds in every completion.
    pub fn steps(&self) -> impl Iterator<Item = Step> + Send + Sync {
        self.deductions.iter().zip(&self.walkthrough.hints).map(|(deduction, hint)| {
            let Entry { cell, square, value } = deduction.entry;
            Step {
                rule: deduction.rule,
                cell: self.before.row_and_column(cell),
                square,
                symbol: self.before.symbols[square][value].clone(),
                text: hint.conclusion.text.clone(),
            }
        })
    }

    /// The grid after the last step. It is the completion, if there is just one.
    pub fn grid(&self) -> &Grid {
        &self.after
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Fills in a grid a symbol at a time, each by the easiest [`Rule`] that applies, and grades it.
///
/// # Errors
/// As for [`complete`].
///
/// ```
/// use polycensus::latin::{self, Grid, Verdict};
/// use polycensus::{Grade, Stop};
///
/// let grid: Grid = "1 2 .
///                   2 . .
///                   . . .".parse()?;
/// let explanation = latin::explain(&grid, &Stop::new())?;
/// assert_eq!(explanation.verdict(), Verdict::Unique(Grade::Easy));
/// assert_eq!(
///     explanation.steps().next().unwrap().to_string(),
///     "(1,3) of square 1 is 3. Every other symbol is in its row or column."
/// );
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn explain(grid: &Grid, stop: &Stop) -> Result<Explanation> {
    let before = grid.clone();
    let Some(start) = model::solver_for(grid)? else {
        let (deductions, walkthrough) = Default::default();
        return Ok(Explanation {
            before,
            after: grid.clone(),
            deductions,
            walkthrough,
            verdict: Verdict::NoSolution,
        });
    };
    let mut solver = start.clone();
    let (deductions, verdict) = model::deduce(&mut solver, Grade::Expert, stop)?;
    let walkthrough = walkthrough(grid, start, &deductions, verdict, stop)?;
    Ok(Explanation { before, after: solver.to_grid(grid), deductions, walkthrough, verdict })
}

/// Sets a Corner Place puzzle: clues to a complete set that leave one completion, and of which
/// none can be spared. Order 5 has four squares, and order 4 has three.
///
/// Without a grade, seeds take the grades in turn. The same arguments give the same puzzle on
/// every platform and in every release.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) for any other order, or for an expert puzzle of order 4, and
/// [`Interrupted`](crate::ErrorKind::Interrupted) if `stop` ends the search.
///
/// ```
/// use polycensus::{Grade, Stop, latin};
///
/// let puzzle = latin::generate(4, Some(Grade::Hard), 7, &Stop::new())?;
/// let expected = "... ... ... ...
///                 .4. .2. .1. ..1
///                 3.. ... .43 ..4
///                 ... 1.. ... 2..";
/// assert_eq!(puzzle.clues, expected.parse()?);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn generate(order: usize, grade: Option<Grade>, seed: u64, stop: &Stop) -> Result<Puzzle> {
    Setter::new(order)?.puzzle(grade, seed, stop)
}

/// Makes a complete set: `order - 1` Latin squares, each two of which are orthogonal.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) unless the order is a prime power up to 32.
///
/// ```
/// let set = polycensus::latin::construct(3)?;
/// let expected = "11 22 33
///                 23 31 12
///                 32 13 21";
/// assert_eq!(set, expected.parse()?);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn construct(order: usize) -> Result<Grid> {
    model::complete_set(order)
}
