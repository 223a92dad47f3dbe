//! Puzzles from a seed or a date.

use jiff::civil::Date;

use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::puzzles::pell::model::play::{self, Board, Puzzle};
use crate::stop::Stop;

/// Sets a puzzle that has exactly one solution. The same board, grade and seed give the same
/// puzzle on every platform and in every release.
///
/// Without a `grade`, successive seeds take the grades in turn. If the board lacks a seed's grade,
/// the next easier one is taken.
///
/// # Errors
/// If the board has no puzzle of that grade, which among rectangles happens only on the smallest and
/// on single rows and columns; if a search of fixed length finds none on a drawn board of over 15
/// cells; or if `stop` ends the search.
///
/// ```
/// use polycensus::{Stop, pell};
///
/// let puzzle = pell::generate("6x6".parse()?, None, 7, &Stop::new())?;
/// let expected: pell::Clues = "
///     X O . . . X
///     . . . X O X
///     . X X . . .
///     . . . O . .
///     O O . . . O
///     . . . X X O
/// ".parse()?;
/// assert_eq!(puzzle.clues, expected);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn generate(board: Board, grade: Option<Grade>, seed: u64, stop: &Stop) -> Result<Puzzle> {
    let acceptable = match grade {
        Some(grade) => vec![grade],
        None => Grade::ALL[..=(seed % 4) as usize].to_vec(),
    };
    for grade in acceptable.into_iter().rev() {
        if let Some(puzzle) = play::generate(board, grade, seed, stop)? {
            return Ok(puzzle);
        }
    }
    let wanted = grade.map_or("unique", Grade::name);
    if !play::is_search_complete(board) {
        return Err(Error::input(format!(
            "no {wanted} puzzle was found on {board}, which may have none"
        )));
    }
    let offered = offered_grades(board, stop)?.join(", ");
    if offered.is_empty() {
        return Err(Error::input(format!("{board} has no puzzle of any grade")));
    }
    Err(Error::input(format!("{board} has no {wanted} puzzle; its grades are: {offered}")))
}

fn offered_grades(board: Board, stop: &Stop) -> Result<Vec<&'static str>> {
    let mut offered = Vec::new();
    for grade in Grade::ALL {
        if play::generate(board, grade, 0, stop)?.is_some() {
            offered.push(grade.name());
        }
    }
    Ok(offered)
}

/// Sets the puzzle of a date, which is the same for everyone. It is easy on Monday and Tuesday,
/// medium on Wednesday and Thursday, hard on Friday and Saturday, and expert on Sunday.
///
/// `month` and `day` count from 1.
///
/// # Errors
/// If there is no such date in the years -9999 to 9999, if a side of the board is under 5, if no
/// puzzle of the day's grade is found on a drawn board, or if `stop` ends the search.
///
/// ```
/// use polycensus::{Grade, Stop, pell};
///
/// let monday = pell::daily("6x6".parse()?, 2027, 1, 4, &Stop::new())?;
/// let expected: pell::Clues = "
///     X X . . O O
///     X . . . . .
///     O X . X . .
///     . X . X . .
///     . O . . O O
///     . . X . . O
/// ".parse()?;
/// assert_eq!(monday.clues, expected);
/// assert_eq!(monday.grade, Grade::Easy);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn daily(board: Board, year: i16, month: i8, day: i8, stop: &Stop) -> Result<Puzzle> {
    let date = Date::new(year, month, day).map_err(|cause| {
        Error::input(format!("{year}-{month:02}-{day:02} is not a date")).with_source(cause)
    })?;
    play::daily(board, date, stop)
}
