//! The reference figures that follow from the rows of a packing census.

use std::collections::BTreeSet;

use serde_json::json;

use super::model::{CellSet, PlacementId};
use super::questions::calendar::CalendarPuzzle;
use super::questions::count::ClassCount;
use super::questions::move_graph::MoveGraph;
use super::questions::routes::{Routing, route, waypoints};
use super::questions::solver::Solver;
use crate::descriptor::Facts;
use crate::engine::{Inputs, Run};
use crate::error::Result;
use crate::stop::Stop;

/// Torrence's figures are for moves that lift up to two composites.
const MAX_SWAP: u8 = 2;

pub fn find(run: &Run, inputs: &Inputs, is_wanted: &dyn Fn(&str) -> bool) -> Result<Facts> {
    let mut facts = Facts::new();
    if is_wanted("classes") {
        let counted = ClassCount::new(&Solver::of_run(run)?).totals(inputs.stop)?;
        facts.insert("classes".to_owned(), counted.classes.into());
    }
    if is_wanted("rows")
        && let Some(puzzle) = CalendarPuzzle::new(Solver::of_run(run)?)
    {
        add_window_facts(&puzzle.solver, inputs.stop, &mut facts)?;
        add_route_facts(&puzzle, inputs.stop, &mut facts)?;
        let by_month = solutions_by_month(&puzzle, inputs.stop)?;
        facts.insert("solutions_by_date".to_owned(), json!(by_month));
    }
    Ok(facts)
}

fn add_window_facts(solver: &Solver, stop: &Stop, facts: &mut Facts) -> Result<()> {
    let add = |windows: &mut Vec<CellSet>, ids: &[PlacementId]| windows.push(solver.windows(ids));
    let windows = solver.fold_all(stop, |_| Vec::new(), add)?.concat();
    let is_day = |&cell: &usize| {
        solver.puzzle.label(cell).is_some_and(|label| label.word().parse::<u8>().is_ok())
    };
    // The other window is then a month, though the date may be one such as February 30.
    let with_one_day = windows.iter().filter(|open| open.cells().filter(is_day).count() == 1);
    facts.insert("month_and_day".to_owned(), with_one_day.count().into());
    facts.insert("window_pairs".to_owned(), BTreeSet::from_iter(&windows).len().into());
    Ok(())
}

fn add_route_facts(puzzle: &CalendarPuzzle, stop: &Stop, facts: &mut Facts) -> Result<()> {
    let graph = MoveGraph::new(&puzzle.solver, MAX_SWAP, stop)?;
    // Its rows and columns are the dates of the year, from January 1.
    let distances = puzzle.date_distances(&graph, MAX_SWAP)?;
    facts.insert("most_moves_between_dates".to_owned(), json!(distances.iter().flatten().max()));
    facts.insert("moves_from_jan_1_to_jan_6".to_owned(), json!(distances[0][5]));

    let solutions = waypoints(&graph, &puzzle.calendar.days(), |ids| puzzle.day_of(ids))?;
    let tour_moves = match route(&graph, &solutions, false)? {
        Routing::Found(steps) => Some(steps.len() - 1),
        _ => None,
    };
    facts.insert("tour_moves".to_owned(), json!(tour_moves));
    Ok(())
}

/// Returns a list for each month, with the number of solutions of each of its days.
fn solutions_by_month(puzzle: &CalendarPuzzle, stop: &Stop) -> Result<Vec<Vec<u64>>> {
    let mut by_month = vec![Vec::new(); 12];
    for (day, solutions) in puzzle.year(stop)? {
        by_month[usize::from(day.date.month) - 1].push(solutions);
    }
    Ok(by_month)
}
