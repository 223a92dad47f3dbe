//! The solutions of a calendar puzzle, for one day or for all.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil;

use super::loaded::Loaded;
use super::move_graph::MoveGraph;
use super::routes::waypoints;
use super::shares::{Solutions, count_and_keep};
use super::solver::Solver;
use crate::error::{Error, Result};
use crate::graph::set_distances;
use crate::puzzles::packing::model::{Calendar, Drawn, PlacementId};
use crate::stop::Stop;
use crate::text::dates::{Date, Day};

/// A puzzle whose windows show a date.
pub struct CalendarPuzzle {
    pub solver: Arc<Solver>,
    pub calendar: Calendar,
}

impl CalendarPuzzle {
    /// `None` unless the puzzle's labels make it a calendar.
    pub fn new(solver: impl Into<Arc<Solver>>) -> Option<Self> {
        let solver = solver.into();
        let calendar = Calendar::of(&solver.puzzle)?;
        Some(Self { solver, calendar })
    }

    /// As [`Self::new`], with an error that calls the puzzle `name` and says what it lacks.
    pub fn require(solver: Arc<Solver>, name: &str) -> Result<Self> {
        let cause = solver.puzzle.near_calendar().unwrap_or_else(|| {
            "its labels must include the twelve months, in English or as in Mär=Mar, and 1 to 31".to_owned()
        });
        Self::new(solver).ok_or_else(|| Error::input(format!("{name} is not a calendar: {cause}")))
    }

    /// `name` is as for [`Loaded::load`].
    pub fn load(name: &str) -> Result<Self> {
        Self::require(Arc::clone(Loaded::load(name, None)?.solver()?), name)
    }

    /// Reads a day, in English or by the labels, with its weekday only if this board shows those.
    pub fn parse_day(&self, text: &str) -> Result<Day> {
        let today = jiff::ZonedDateTime::now().date();
        let names = self.calendar.local_names(&self.solver.puzzle);
        let day = Day::parse_with_names(text, &names, today).map_err(Error::input)?;
        self.calendar.as_shown(&self.solver.puzzle, day).map_err(Error::input)
    }

    /// Every day of a year, as this board shows it. The default is the first leap year from this one on.
    pub fn days_of_year(&self, year: Option<i16>) -> Vec<Day> {
        let date_in =
            |year, Date { month, day }| civil::Date::new(year, month as i8, day as i8).ok();
        let is_leap = |&year: &i16| date_in(year, Date { month: 2, day: 29 }).is_some();
        let year = year.or_else(|| (jiff::ZonedDateTime::now().date().year()..).find(is_leap));
        Date::all().filter_map(|date| date_in(year?, date)).map(|date| self.day_on(date)).collect()
    }

    /// A date as this board shows it.
    pub fn day_on(&self, date: civil::Date) -> Day {
        let day = Day::from(date);
        Day { weekday: day.weekday.filter(|_| self.calendar.has_weekdays()), ..day }
    }

    /// The day that a configuration shows, if any.
    pub fn day_of(&self, ids: &[PlacementId]) -> Option<Day> {
        self.calendar.day(self.solver.windows(ids))
    }

    /// Counts the solutions of `day`, and keeps the first `limit` of them.
    pub fn solve(&self, day: Day, limit: usize, stop: &Stop) -> Result<Solutions> {
        let drawn = Drawn { placed: Vec::new(), windows: self.calendar.cells(day) };
        let Some(search) = self.solver.search_from(&drawn) else { return Ok(Solutions::NONE) };
        // With windows to spare, one of them may show a second month or day.
        count_and_keep(&search, limit, stop, |ids| self.day_of(ids) == Some(day))
    }

    /// The number of solutions of every day, in order.
    pub fn year(&self, stop: &Stop) -> Result<BTreeMap<Day, u64>> {
        let add = |counts: &mut BTreeMap<Day, u64>, ids: &[PlacementId]| {
            if let Some(day) = self.day_of(ids) {
                *counts.entry(day).or_default() += 1;
            }
        };
        let shards = self.solver.fold_all(stop, |_| BTreeMap::new(), add)?;
        let mut year = BTreeMap::from_iter(self.calendar.days().into_iter().map(|day| (day, 0)));
        for (day, count) in shards.into_iter().flatten() {
            *year.entry(day).or_default() += count;
        }
        Ok(year)
    }

    /// For each two of the 366 dates, the fewest moves between their solutions, whatever the weekday.
    pub fn date_distances(&self, graph: &MoveGraph, k: u8) -> Result<Vec<Vec<Option<u32>>>> {
        let dates = Vec::from_iter(Date::all());
        let solutions = waypoints(graph, &dates, |ids| Some(self.day_of(ids)?.date))?;
        Ok(set_distances(&graph.graph(k)?, &solutions))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_days_of_a_year_have_its_weekdays_only_if_the_board_does() {
        let weekday = include_str!("../../../../data/puzzles/weekday.txt");
        let apad = include_str!("../../../../data/puzzles/apad.txt");
        let names = |text: &str, year| {
            let days =
                CalendarPuzzle::new(Solver::new(text.parse().unwrap())).unwrap().days_of_year(year);
            Vec::from_iter(days.iter().map(Day::to_string))
        };
        assert_eq!(names(weekday, Some(2027))[58..60], ["Sun Feb 28", "Mon Mar 1"]);
        assert_eq!(names(weekday, Some(2028))[59..61], ["Tue Feb 29", "Wed Mar 1"]);
        assert_eq!(names(weekday, None).len(), 366);
        assert_eq!(names(apad, None)[59], "Feb 29");
    }
}
