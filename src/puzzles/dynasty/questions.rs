//! The questions that can be asked about one puzzle, shading or rectangle. These are the public API.

use super::model::play::{Generated, Wanted, set_puzzle};
use super::model::{
    Board, Bound, Counting, Frontiers, Ledger, Puzzle, Region, Shading, check_swept_size,
    rectangle_bound, search,
};
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::grid::Size;
use crate::stop::Stop;

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It has this one, and no other.
    Unique(Shading),
    /// It has none.
    NoSolution,
    /// It has these two, and perhaps more.
    Multiple([Shading; 2]),
}

/// Solves a Heyawake puzzle, and says whether its solution is unique.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if `stop` ends the search.
///
/// ```
/// use polycensus::Stop;
/// use polycensus::dynasty::{self, Puzzle, Verdict};
///
/// let puzzle: Puzzle = "AAA
///                       AAA
///                       AAA
///                       A=4".parse()?;
/// let solution = "#.#
///                 ...
///                 #.#".parse()?;
/// assert_eq!(dynasty::solve(&puzzle, &Stop::new())?, Verdict::Unique(solution));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, stop: &Stop) -> Result<Verdict> {
    let outcome = search(puzzle, Counting::On, stop);
    if !outcome.is_finished {
        return Err(stop.check().expect_err("only a stop leaves a search unfinished"));
    }
    let mut shadings = outcome.shadings.into_iter();
    let Some(first) = shadings.next() else { return Ok(Verdict::NoSolution) };
    let Some(second) = shadings.next() else { return Ok(Verdict::Unique(first)) };
    Ok(Verdict::Multiple([first, second]))
}

/// Sets a puzzle that the named rules solve, which proves its solution unique. None of its numbers can be spared at its grade.
///
/// Without a grade, seeds take the grades in turn. The same arguments give the same puzzle on every platform and in
/// every release.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) unless the sides are from 5 to 30 and the cells at most 400, and
/// [`Interrupted`](crate::ErrorKind::Interrupted) if `stop` ends the search.
///
/// ```
/// use polycensus::dynasty::{self, Verdict};
/// use polycensus::{Grade, Stop};
///
/// let set = dynasty::generate(6, 6, Some(Grade::Medium), 1, &Stop::new())?;
/// assert_eq!(dynasty::solve(&set.puzzle, &Stop::new())?, Verdict::Unique(set.solution));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn generate(
    width: usize,
    height: usize,
    grade: Option<Grade>,
    seed: u64,
    stop: &Stop,
) -> Result<Generated> {
    set_puzzle(
        Wanted { size: Size::new(width, height), grade, counting: Counting::Off },
        seed,
        stop,
    )
}

/// As [`generate`], for a puzzle that needs cycle counting: without the ledger, even long what-ifs do not solve it.
///
/// # Errors
/// As for [`generate`], and [`Input`](crate::ErrorKind::Input) for a grade below hard.
pub fn generate_counting(
    width: usize,
    height: usize,
    grade: Option<Grade>,
    seed: u64,
    stop: &Stop,
) -> Result<Generated> {
    set_puzzle(Wanted { size: Size::new(width, height), grade, counting: Counting::On }, seed, stop)
}

fn region_or_whole(region: Option<&Region>, board: &Board) -> Result<Region> {
    match region {
        None => Ok(Region::whole(board)),
        Some(region) if region.board == *board => Ok(region.clone()),
        Some(_) => Err(Error::input("the region was read for another board")),
    }
}

/// Accounts for the cycles of a shading, within a region or else on the whole board.
///
/// `loan` is a bound that you have proved on the closed sides of blocks. Without one, each edge
/// lends half its length, rounded up.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) if the region is of another board, or if the blocks have more
/// closed sides than the loan.
///
/// ```
/// use polycensus::dynasty::{self, Shading};
///
/// let shading: Shading = ".....
///                         .#.#.
///                         ..#..
///                         .#.#.
///                         .....".parse()?;
/// let middle = shading.region("R2C2-R4C4")?;
/// let ledger = dynasty::ledger(&shading, Some(&middle), None)?;
/// assert_eq!(ledger.earned, 16);
/// // Five blocks spend three points each, and the ring around them spends the last.
/// assert_eq!(ledger.blocks, 5);
/// assert_eq!(ledger.outside_cycles, 1);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn ledger(shading: &Shading, region: Option<&Region>, loan: Option<u32>) -> Result<Ledger> {
    let region = region_or_whole(region, &shading.board)?;
    let ledger = Ledger::new(shading, &region, loan.map(i64::from));
    if ledger.loan < ledger.closed_sides {
        return Err(Error::input(format!(
            "a loan of {} is no bound: the blocks have {} closed sides",
            ledger.loan, ledger.closed_sides
        )));
    }
    Ok(ledger)
}

/// Finds the points that an unsolved puzzle earns, spends and has to spare, within a region or else
/// on the whole board.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) if the region is of another board.
///
/// ```
/// use polycensus::dynasty::{self, Puzzle};
///
/// let puzzle: Puzzle = "AAA
///                       AAA
///                       AAA
///                       A=4".parse()?;
/// let bound = dynasty::bound(&puzzle, None)?;
/// // Four cycles and a loan of eight just pay for four blocks.
/// assert_eq!(bound.earned, 12);
/// assert_eq!(bound.spare, 0);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn bound(puzzle: &Puzzle, region: Option<&Region>) -> Result<Bound> {
    Ok(Bound::new(puzzle, region_or_whole(region, &puzzle.board)?))
}

/// The most blocks that a rectangle holds, as [`maximum`] finds them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maximum {
    /// A pattern with the most blocks.
    pub shading: Shading,
    /// The most blocks that the ledger allows, which may be more.
    pub bound: usize,
}

/// Finds the most blocks that a rectangle holds. The largest take a few seconds, and about 500 MiB.
///
/// # Errors
/// [`Input`](crate::ErrorKind::Input) if the rectangle is empty, has over 17 cells on its shorter
/// side or has over 400 in all, and [`Interrupted`](crate::ErrorKind::Interrupted) if `stop` ends
/// the search.
///
/// ```
/// use polycensus::{Stop, dynasty};
///
/// let maximum = dynasty::maximum(3, 3, &Stop::new())?;
/// let corners = "#.#
///                ...
///                #.#";
/// assert_eq!(maximum.shading, corners.parse()?);
/// assert_eq!(maximum.bound, 4);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn maximum(width: usize, height: usize, stop: &Stop) -> Result<Maximum> {
    let size = Size::new(width, height);
    check_swept_size(size).map_err(Error::input)?;
    let shading = Frontiers::new(size, stop)?.fullest(stop)?;
    Ok(Maximum { shading, bound: rectangle_bound(size) })
}
