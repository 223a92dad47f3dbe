//! Finds the row of a tiling, or of a clue board, in a census.

use std::path::Path;

use super::solutions::solve;
use crate::error::{Error, Result};
use crate::grid::{Frame, Grid, Point, Symmetry};
use crate::puzzles::pell::census::{Located, StoredTilings};
use crate::puzzles::pell::model::play::{Clues, Mark, NO_CELL, Tiling};
use crate::stop::Stop;
use crate::text::rows::board_rows;

/// The row that [`find`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The id of the class, in the tables `tilings` and `variants`.
    pub tiling_id: i64,
    /// The number of tilings in the class.
    pub class_size: u64,
    /// The tiling that stands for the class. It may be a turned or flipped image of the one that was sought.
    pub stored: Tiling,
    /// For a clue board, the number of its image among the variants of `stored`.
    pub variant: Option<usize>,
}

/// Whether a drawing has more of the characters of a clue board than of a tiling. So an error is about the right one.
pub fn looks_like_clues(text: &str) -> bool {
    let is_cell = |&symbol: &char| !symbol.is_whitespace() && symbol != NO_CELL;
    let symbols = || board_rows(text).flat_map(str::chars).filter(is_cell);
    2 * symbols().filter_map(Mark::read).count() >= symbols().count()
}

/// The eight turns and flips of a board's line, of which some are on other boards.
fn images(line: &str) -> impl Iterator<Item = String> {
    Symmetry::ALL.into_iter().map(move |symmetry| {
        let mut placed = Vec::new();
        for (row, symbols) in (0..).zip(line.split('/')) {
            for (column, symbol) in (0..).zip(symbols.chars()) {
                placed.push((symmetry.apply(Point::new(row, column)), symbol));
            }
        }
        placed.sort_unstable();
        let (points, symbols): (Vec<Point>, Vec<char>) = placed.into_iter().unzip();
        Frame::around(Grid::Square, &points).line(&symbols)
    })
}

fn only_solution(clues: &Clues, stop: &Stop) -> Result<Tiling> {
    let mut solutions: Vec<Tiling> = solve(clues, stop).take(2).collect::<Result<_>>()?;
    match solutions.len() {
        0 => Err(Error::input("this clue board has no solution, and so has no row")),
        1 => Ok(solutions.remove(0)),
        _ => Err(Error::input(
            "this clue board has several solutions; pell solve lists them, and each has a row",
        )),
    }
}

/// Finds the row that a `pell` run has for a `drawing`: any turned or flipped image of a tiling, or of a clue board
/// with one solution. It reads one shard.
///
/// # Errors
/// If the drawing is not such a board, or is of another board than the run's; if `run` has no finished
/// `tilings`; or if `stop` ends the search for a solution.
///
/// ```
/// use polycensus::{Pipeline, RunOptions, Stop, pell};
///
/// # let out = tempfile::tempdir()?;
/// let mut census = Pipeline::load("pell")?;
/// census.set("board", "3x2")?;
/// let summaries = polycensus::run(&[census], &RunOptions::new(out.path()), |_event| {})?;
/// let upright = pell::find(summaries[0].folder(), "32/32/31", &Stop::new())?;
/// assert_eq!(upright, pell::find(summaries[0].folder(), "333/221", &Stop::new())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(run: impl AsRef<Path>, drawing: &str, stop: &Stop) -> Result<Found> {
    let tilings = StoredTilings::open(run.as_ref())?;
    let clues = if looks_like_clues(drawing) { Some(drawing.parse::<Clues>()?) } else { None };
    let given = match &clues {
        Some(clues) => only_solution(clues, stop)?,
        None => drawing.parse()?,
    };
    let on_board = |image: String| {
        image.parse().ok().filter(|tiling: &Tiling| tiling.board() == tilings.board())
    };
    let Some(tiling) = images(&given.to_string()).find_map(on_board) else {
        return Err(Error::input(format!(
            "this is a board of {}, and the run is of {}",
            given.board(),
            tilings.board()
        )));
    };
    let Located { tiling_id, class_size, stored } = tilings.locate(&tiling)?;
    let as_variant = |image: String| stored.variant_of(&image.parse().ok()?);
    let variant = clues.and_then(|clues| images(&clues.to_string()).find_map(as_variant));
    Ok(Found { tiling_id, class_size, stored, variant })
}
