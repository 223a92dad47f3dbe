//! Finds the routes of the calendar game: in the move graph if that can be had, and otherwise by lifting.

use std::iter::successors;

use jiff::civil::{Date, date};
use rayon::prelude::*;

use crate::error::{ErrorKind, Result};
use crate::graph::{Graph, distances_from};
use crate::present::site::Request;
use crate::puzzles::packing::model::{Drawn, PlacementId};
use crate::puzzles::packing::questions::calendar::CalendarPuzzle;
use crate::puzzles::packing::questions::lifted_route::{End, lifted_route};
use crate::puzzles::packing::questions::move_graph::MoveGraph;
use crate::puzzles::packing::questions::routes::waypoints;
use crate::stop::Stop;

/// Torrence's move lifts up to two composites.
pub const MAX_SWAP: u8 = 2;

/// With more configurations, a search for every date of the year would take minutes.
const MOST_VERTICES_FOR_A_YEAR: usize = 250_000;

/// If the day before leads nowhere, a route may start so many days earlier.
const MOST_DAYS_BACK: usize = 31;

/// Routes to a solution of one date, each as its configurations.
pub struct Journey {
    pub from: Date,
    pub to: Date,
    pub paths: Vec<Vec<Vec<PlacementId>>>,
}

pub struct Journeys {
    pub found: Vec<Journey>,
    /// Whether they serve for every year, and not only for the dates of the site.
    pub is_yearly: bool,
    pub lacking: Vec<Date>,
}

/// The days of a leap year, and then the one date whose eve differs in a common year.
fn every_date() -> Vec<Date> {
    let leap_year = successors(Some(date(2028, 1, 1)), |day| day.tomorrow().ok()).take(366);
    leap_year.chain([date(2027, 3, 1)]).collect()
}

pub fn journeys(puzzle: &CalendarPuzzle, request: &Request) -> Result<Journeys> {
    let stop = Stop::default();
    let moves = match MoveGraph::new(&puzzle.solver, MAX_SWAP, &stop) {
        Ok(moves) => Some(moves).filter(|moves| !moves.is_large()),
        // The graph is too large for memory.
        Err(error) if error.kind() == ErrorKind::Input => None,
        Err(error) => return Err(error),
    };
    let is_small =
        moves.as_ref().is_some_and(|moves| moves.vertices().count() <= MOST_VERTICES_FOR_A_YEAR);
    let is_yearly = is_small && !puzzle.calendar.has_weekdays();
    let dates = if is_yearly { every_date() } else { request.dates.clone() };
    let journeys: Vec<Option<Journey>> = match moves {
        Some(moves) => in_graph(puzzle, &moves, &dates)?,
        None => dates.par_iter().map(|&to| by_lifting(puzzle, to, &stop)).collect::<Result<_>>()?,
    };
    let lacking = dates
        .iter()
        .zip(&journeys)
        .filter(|(_, journey)| journey.is_none())
        .map(|(&date, _)| date)
        .collect();
    Ok(Journeys { found: journeys.into_iter().flatten().collect(), is_yearly, lacking })
}

fn by_lifting(puzzle: &CalendarPuzzle, to: Date, stop: &Stop) -> Result<Option<Journey>> {
    let Ok(from) = to.yesterday() else { return Ok(None) };
    let days = [from, to].map(|date| puzzle.day_on(date));
    let tests = days.map(|day| move |ids: &[PlacementId]| puzzle.day_of(ids) == Some(day));
    let ends = [0, 1].map(|end| -> End {
        (Drawn { placed: Vec::new(), windows: puzzle.calendar.cells(days[end]) }, &tests[end])
    });
    let steps = lifted_route(&puzzle.solver, &ends, MAX_SWAP, false, stop)?;
    Ok(steps.map(|steps| Journey {
        from,
        to,
        paths: vec![steps.into_iter().map(|step| step.configuration).collect()],
    }))
}

fn in_graph(
    puzzle: &CalendarPuzzle,
    moves: &MoveGraph,
    dates: &[Date],
) -> Result<Vec<Option<Journey>>> {
    let graph = moves.graph(MAX_SWAP)?;
    let days = puzzle.calendar.days();
    let solutions = waypoints(moves, &days, |ids| puzzle.day_of(ids))?;
    let solutions_on = |date| {
        &solutions[days.binary_search(&puzzle.day_on(date)).expect("the board has every day")]
    };
    let configurations = moves.select(|_, ids| Some(ids.to_vec()))?;
    let journey = |&to: &Date| {
        let distances = distances_from(&graph, solutions_on(to));
        let mut earlier =
            successors(to.yesterday().ok(), |day| day.yesterday().ok()).take(MOST_DAYS_BACK);
        let (from, paths) = earlier.find_map(|from| {
            Some((from, short_and_long_paths(&graph, solutions_on(from), &distances)?))
        })?;
        let look_up = |path: Vec<u32>| {
            path.into_iter().map(|vertex| configurations[vertex as usize].clone()).collect()
        };
        Some(Journey { from, to, paths: paths.map(look_up).into() })
    };
    Ok(dates.par_iter().map(journey).collect())
}

/// Returns shortest paths to the goals, whose `distances` are given: from the nearest of `starts`, and from one that is
/// further than half of them.
fn short_and_long_paths(
    graph: &Graph,
    starts: &[u32],
    distances: &[Option<u32>],
) -> Option<[Vec<u32>; 2]> {
    let distance = |vertex: u32| distances[vertex as usize];
    let mut starts: Vec<u32> =
        starts.iter().copied().filter(|&start| distance(start).is_some()).collect();
    starts.sort_unstable_by_key(|&start| (distance(start), start));
    let nearest = *starts.first()?;
    let equally_near = starts.partition_point(|&start| distance(start) == distance(nearest));
    let further = equally_near.clamp(starts.len() / 2, starts.len() - 1);

    let step_nearer = |&vertex: &u32| {
        let neighbours = graph.neighbours(vertex as usize).iter().copied();
        neighbours.filter(|&next| distance(next) < distance(vertex)).min()
    };
    Some([nearest, starts[further]].map(|start| successors(Some(start), step_nearer).collect()))
}
