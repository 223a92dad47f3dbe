//! Reads the windows of a calendar puzzle as a date.

use super::Puzzle;
use crate::grid::Bitboard;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const DAYS_IN_MONTH: [u8; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// A day of a leap year. Both parts count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub month: u8,
    pub day: u8,
}

/// The cells that carry the months and the days, each in order.
#[derive(Clone, Debug)]
pub struct Calendar {
    months: Vec<usize>,
    days: Vec<usize>,
}

impl Calendar {
    /// `None` unless the labels include the twelve months and 1 to 31.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::from_labels(puzzle).ok().flatten()
    }

    /// Labels that name half the months were meant as a calendar, so then a missing one is an error.
    pub(super) fn from_labels(puzzle: &Puzzle) -> Result<Option<Self>, String> {
        let cell = |name: &str, is_match: &dyn Fn(&str) -> bool| {
            let mut cells =
                puzzle.board.cells().zip(&puzzle.labels).filter(|(_, label)| is_match(label));
            match (cells.next(), cells.next()) {
                (Some((cell, _)), None) => Ok(cell),
                _ => Err(format!("a calendar needs exactly one label for {name}")),
            }
        };
        let months =
            MONTHS.map(|month| cell(month, &|label| label.len() >= 3 && month.starts_with(label)));
        if months.iter().flatten().count() < MONTHS.len() / 2 {
            return Ok(None);
        }
        let days =
            (1..=31).map(|day: u8| cell(&format!("day {day}"), &|label| label.parse() == Ok(day)));
        Ok(Some(Self {
            months: months.into_iter().collect::<Result<_, _>>()?,
            days: days.collect::<Result<_, _>>()?,
        }))
    }

    /// The date, if `windows` show just one month and one day, and the month has that day.
    pub fn date(&self, windows: Bitboard) -> Option<Date> {
        let only_open = |cells: &[usize]| {
            let mut open = (1..).zip(cells).filter(|&(_, &cell)| windows.contains(cell));
            open.next().filter(|_| open.next().is_none()).map(|(number, _)| number)
        };
        let (month, day): (u8, u8) = (only_open(&self.months)?, only_open(&self.days)?);
        (day <= DAYS_IN_MONTH[usize::from(month) - 1]).then_some(Date { month, day })
    }
}
