//! Counts and lists the configurations of a puzzle.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::configuration::Configuration;
use super::partial::Partial;
use super::puzzle::Puzzle;
use crate::count::Count;
use crate::engine::Workspace;
use crate::error::{Error, Result};
use crate::exact_cover::Method;
use crate::puzzles::packing::model::{Cut, Marked, Share};
use crate::puzzles::packing::questions::finding::{
    self, count_agreeing, count_by_quicker_sweep, visit_agreeing,
};
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::shares::count_and_keep;
use crate::puzzles::packing::questions::totals::{WithClasses, totals};
use crate::stop::Stop;

/// Counts the configurations of a `&Puzzle`, or the solutions of a [`Partial`]. It uses every
/// thread of the current Rayon pool, and beyond half of the machine's memory, temporary files.
///
/// # Errors
/// If it is stopped, or if a puzzle with ranges is too wide for this machine.
///
/// ```
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = concat!(
///     "####\n",
///     "####\n",
///     "\n",
///     "pieces I2*4\n",
/// )
/// .parse()?;
/// assert_eq!(packing::count(&puzzle, &Stop::new())?, 5);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn count(start: impl Into<Partial>, stop: &Stop) -> Result<Count> {
    stop.check()?;
    let start = start.into();
    let workspace = Workspace::new(None, stop)?;
    // Only the empty board is sure to have all the puzzle's symmetries.
    if start.marked == Marked::default() {
        let totals = totals(&start.puzzle, Method::Auto, WithClasses::Never, &workspace)?;
        return Ok(Count::from_large(totals.configurations));
    }
    let solver = match &start.puzzle {
        Loaded::Fixed(solver) => solver,
        Loaded::Any(packings, _) => {
            return count_agreeing(packings, &start.marked, &workspace).map(Count::from_large);
        }
    };
    if start.is_all_marked()
        && let Some(swept) = count_by_quicker_sweep(&start.puzzle, &start.drawn(), &workspace)?
    {
        return Ok(Count::from_large(swept));
    }
    let Some(search) = solver.search_from(&start.drawn()) else { return Ok(0.into()) };
    let solutions = count_and_keep(&search, 0, stop, |ids| start.shows_its_day(solver, ids))?;
    Ok(solutions.count.into())
}

/// Draws so many configurations of a `&Puzzle`, or solutions of a [`Partial`], each exactly uniformly from
/// all, so that two may be the same. It draws none if there is none. The same `seed` gives the same draws.
///
/// # Errors
/// If it is stopped, if the puzzle is too wide for this machine, or if it is a date that leaves a window spare.
///
/// ```
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = "board 8x8\n\npieces dominoes*any".parse()?;
/// assert_eq!(packing::count(&puzzle, &Stop::new())?, 12_988_816);
/// let drawn = packing::sample(puzzle.partial("II")?, 3, 2027, &Stop::new())?;
/// assert!(drawn.iter().all(|tiling| tiling.to_string().starts_with("II")));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn sample(
    start: impl Into<Partial>,
    draws: usize,
    seed: u64,
    stop: &Stop,
) -> Result<Vec<Configuration>> {
    stop.check()?;
    let start = start.into();
    if !start.is_all_marked() {
        return Err(Error::input(
            "a date that leaves a window spare cannot be sampled; mark that window too",
        ));
    }
    let workspace = Workspace::new(None, stop)?;
    let found = finding::sample(
        &start.puzzle.packings(),
        &start.marked,
        Method::Auto,
        (draws, seed),
        &workspace,
    )?;
    Ok(found
        .listed
        .into_iter()
        .map(|placed| Configuration { puzzle: start.puzzle.clone(), placed })
        .collect())
}

/// Gives `visit` each configuration of a `&Puzzle`, or each solution of a [`Partial`], until it
/// breaks. It is called on this thread.
///
/// # Errors
/// If it is stopped before it ends or `visit` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = concat!(
///     "###\n",
///     "###\n",
///     "\n",
///     "pieces L3 I2\n",
/// )
/// .parse()?;
/// let mut found = Vec::new();
/// let keep = |configuration: packing::Configuration| {
///     found.push(configuration.to_string());
///     ControlFlow::Continue(())
/// };
/// packing::solve(puzzle.partial("LL./L..")?, keep, &Stop::new())?;
/// found.sort();
/// assert_eq!(found, ["LL*/LII", "LLI/L*I"]);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn solve(
    start: impl Into<Partial>,
    mut visit: impl FnMut(Configuration) -> ControlFlow<()>,
    stop: &Stop,
) -> Result<()> {
    stop.check()?;
    let start = start.into();
    let solver = match &start.puzzle {
        Loaded::Fixed(solver) => solver,
        Loaded::Any(packings, _) => {
            let visit_placed =
                |placed| visit(Configuration { puzzle: start.puzzle.clone(), placed });
            return visit_agreeing(packings, &start.marked, visit_placed, stop);
        }
    };
    let Some(search) = solver.search_from(&start.drawn()) else { return Ok(()) };
    let mut wants_more = true;
    let go_on = || stop.check().is_ok();
    let is_finished = search.run_while(Cut::Steps(0), Share::WHOLE, &go_on, &mut |ids| {
        if start.shows_its_day(solver, ids) {
            wants_more = visit(Configuration::of_fixed(solver, ids)).is_continue();
        }
        wants_more
    });
    if is_finished || !wants_more { Ok(()) } else { stop.check() }
}

/// The answer of [`classes`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    classes: BigUint,
    configurations: BigUint,
    symmetries: usize,
}

impl Classes {
    /// The number of configurations, when those that a symmetry maps onto each other count as one.
    pub fn count(&self) -> Count {
        Count::from_large(self.classes.clone())
    }

    /// The number of configurations in all the classes.
    pub fn configurations(&self) -> Count {
        Count::from_large(self.configurations.clone())
    }

    /// The number of symmetries, with the identity among them.
    pub fn symmetries(&self) -> usize {
        self.symmetries
    }
}

/// Counts the configurations up to the puzzle's symmetries, which are the turns and mirrors that map
/// both the board and the set of pieces onto themselves. It uses threads as [`count`] does.
///
/// # Errors
/// As for [`count`].
///
/// ```
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = concat!(
///     "###\n",
///     "###\n",
///     "\n",
///     "pieces L3 I2\n",
/// )
/// .parse()?;
/// let classes = packing::classes(&puzzle, &Stop::new())?;
/// assert_eq!(classes.configurations(), 12);
/// assert_eq!(classes.symmetries(), 4);
/// assert_eq!(classes.count(), 3);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn classes(puzzle: &Puzzle, stop: &Stop) -> Result<Classes> {
    stop.check()?;
    let totals =
        totals(&puzzle.loaded, Method::Auto, WithClasses::Always, &Workspace::new(None, stop)?)?;
    let classes = totals.classes.map_err(Error::input)?;
    Ok(Classes { classes, configurations: totals.configurations, symmetries: totals.symmetries })
}

/// The answer of [`complete`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completeness {
    /// For each cell, the number of configurations that leave it open.
    pub(crate) counts: Vec<u64>,
}

impl Completeness {
    /// Whether every cell is the window of some configuration.
    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    /// The cells that are never the window, in rising order.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&cell| self.counts[cell] == 0)
    }

    /// For each cell in order, the number of configurations that have it as their window.
    pub fn by_window(&self) -> impl Iterator<Item = Count> {
        self.counts.iter().map(|&count| count.into())
    }
}

/// Finds whether a puzzle with one window is *complete*, so that the window can be on any cell. It
/// uses threads as [`count`] does.
///
/// # Errors
/// If the pieces do not leave exactly one cell open, or if it is stopped.
///
/// ```
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = concat!(
///     "###\n",
///     "###\n",
///     "###\n",
///     "\n",
///     "pieces I2*4\n",
/// )
/// .parse()?;
/// let completeness = packing::complete(&puzzle, &Stop::new())?;
/// assert!(!completeness.is_complete());
/// assert!(completeness.missing().eq([1, 3, 5, 7]));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn complete(puzzle: &Puzzle, stop: &Stop) -> Result<Completeness> {
    let solver = puzzle.loaded.solver()?;
    let windows = solver.puzzle.windows();
    if windows != 1 {
        return Err(Error::input(format!(
            "only a puzzle with one window can be complete, and this has {windows}"
        )));
    }
    Ok(Completeness { counts: solver.window_counts(stop)? })
}
