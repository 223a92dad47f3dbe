//! Reads the windows of a calendar puzzle as a date.

use super::Puzzle;
use crate::grid::Bitboard;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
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
    /// `None` unless the labels include Jan to Dec and 1 to 31.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let cell = |wanted: &str| {
            puzzle
                .board
                .cells()
                .zip(&puzzle.labels)
                .find(|(_, label)| *label == wanted)
                .map(|(cell, _)| cell)
        };
        Some(Self {
            months: MONTHS.into_iter().map(cell).collect::<Option<_>>()?,
            days: (1..=31).map(|day| cell(&day.to_string())).collect::<Option<_>>()?,
        })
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
