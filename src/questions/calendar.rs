//! The solutions of a calendar puzzle, for one day or for all.

use std::collections::BTreeMap;

use super::packing::Solver;
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::families::packing::{Calendar, Day, PlacementId};

pub struct CalendarPuzzle {
    pub solver: Solver,
    pub calendar: Calendar,
}

pub struct Solutions {
    pub count: u64,
    pub first: Vec<Vec<PlacementId>>,
}

impl CalendarPuzzle {
    pub fn load(name: &str) -> Result<Self> {
        let solver = Solver::load(name)?;
        let calendar = Calendar::of(&solver.puzzle).ok_or_else(|| {
            Error::input(format!(
                "{name} is not a calendar: its labels must include the twelve months, and 1 to 31"
            ))
        })?;
        Ok(Self { solver, calendar })
    }

    /// The day as this board shows it.
    pub fn parse_day(&self, text: &str) -> Result<Day> {
        let day = Day::parse(text, jiff::ZonedDateTime::now().date()).map_err(Error::input)?;
        match (self.calendar.has_weekdays(), day.weekday) {
            (false, _) => Ok(Day { weekday: None, ..day }),
            (true, Some(_)) => Ok(day),
            (true, None) => Err(Error::input(format!(
                "this puzzle shows the weekday too: give one, as in \"Mon {day}\", or give the year"
            ))),
        }
    }

    pub fn day_of(&self, ids: &[PlacementId]) -> Option<Day> {
        self.calendar.day(self.solver.windows(ids))
    }

    /// Counts them, and keeps the first so many. `None` if time ran out.
    pub fn solve(&self, day: Day, kept: usize, stop: &Stop) -> Option<Solutions> {
        let none = || Solutions { count: 0, first: Vec::new() };
        let Some(search) = self.solver.search().leaving_open(self.calendar.cells(day)) else {
            return Some(none());
        };
        // With windows to spare, one of them may show a second month or day.
        let add = |found: &mut Solutions, ids: &[PlacementId]| {
            if self.day_of(ids) == Some(day) {
                found.count += 1;
                found.first.extend((found.first.len() < kept).then(|| ids.to_vec()));
            }
        };
        let shares = self.solver.fold(&search, stop, none, add)?;
        let count = shares.iter().map(|share| share.count).sum();
        Some(Solutions {
            count,
            first: shares.into_iter().flat_map(|share| share.first).take(kept).collect(),
        })
    }

    /// The number of solutions of every day, in order. `None` if time ran out.
    pub fn year(&self, stop: &Stop) -> Option<BTreeMap<Day, u64>> {
        let add = |counts: &mut BTreeMap<Day, u64>, ids: &[PlacementId]| {
            self.day_of(ids).into_iter().for_each(|day| *counts.entry(day).or_default() += 1);
        };
        let mut year: BTreeMap<Day, u64> =
            self.calendar.days().into_iter().map(|day| (day, 0)).collect();
        for (day, count) in
            self.solver.fold(&self.solver.search(), stop, BTreeMap::new, add)?.into_iter().flatten()
        {
            *year.entry(day).or_default() += count;
        }
        Some(year)
    }
}
