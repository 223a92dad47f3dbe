//! The sections on the solutions of a calendar's dates.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::present::report::account::Section;
use crate::present::report::charts::HeatMap;
use crate::puzzles::packing::questions::calendar::CalendarPuzzle;
use crate::puzzles::packing::text::{configuration_picture, extremes};
use crate::stop::Stop;
use crate::text::dates::{Date, Day};
use crate::text::units::grouped;

pub fn month_names() -> Vec<String> {
    Date::all().filter(|date| date.day == 1).map(|date| date.month_name().to_owned()).collect()
}

pub fn solutions_by_date(
    puzzle: &CalendarPuzzle,
    solutions: &BTreeMap<Day, u64>,
) -> Option<Section> {
    let mut by_date: BTreeMap<Date, u64> = BTreeMap::new();
    for (day, count) in solutions {
        *by_date.entry(day.date).or_default() += count;
    }
    let mut rows = Vec::new();
    for day in 1..=31 {
        let in_month = |month| Date::new(month, day).map(|date| by_date[&date] as f64);
        rows.push((day.to_string(), (1..=12).map(in_month).collect()));
    }
    let caption = if puzzle.calendar.has_weekdays() {
        "Solutions of each date, over all weekdays"
    } else {
        "Solutions of each date"
    };
    let map = HeatMap {
        caption: caption.to_owned(),
        axes: ["Day", "Month", "Solutions"],
        columns: month_names(),
        rows,
        decimals: 0,
    };
    Section::charts("The year", "Darker dates have more solutions.", [map.exhibit()])
}

pub fn hardest_and_easiest(
    puzzle: &CalendarPuzzle,
    solutions: &BTreeMap<Day, u64>,
    stop: &Stop,
) -> Result<Option<Section>> {
    let mut pictures = Vec::new();
    for (label, days) in ["Fewest", "Most"].into_iter().zip(extremes(solutions)) {
        let day = days[0];
        let caption = format!("{label}: {day}, with {}", grouped(solutions[&day]));
        let kept = puzzle.solve(day, 1, stop)?.first;
        if let Some(ids) = kept.first() {
            pictures.push(configuration_picture(&puzzle.solver, ids, caption));
        }
    }
    Ok(Section::gallery("The hardest and easiest dates", "One solution of each.", pictures))
}
