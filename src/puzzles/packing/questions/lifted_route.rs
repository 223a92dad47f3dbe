//! Finds a route without the move graph, by lifting the composites of the configurations around its two ends.

use super::routes::{Step, extra_composites, move_cost, steps_along};
use super::solver::Solver;
use crate::error::Result;
use crate::graph::{Path, cheapest_path};
use crate::puzzles::packing::model::{Cut, Drawn, PlacementId, PlainRules, Share};
use crate::stop::Stop;

/// The move graph of a puzzle with fewer configurations than this is soon built.
const LEAST_CONFIGURATIONS: f64 = 100_000.0;
const SAMPLE_WIDTH: usize = 500;

// Beyond these it gives up, after some seconds and in under a gigabyte.
const MOST_SOLUTIONS_OF_AN_END: usize = 200_000;
const MOST_CONFIGURATIONS_LIFTED: usize = 100_000;
const MOST_STEPS_FOR_EACH: usize = 10_000_000;

/// One end of a route: the configurations that have what is drawn, and pass a test.
pub type End<'a> = (Drawn, &'a dyn Fn(&[PlacementId]) -> bool);

/// Gives `None` if they are too many.
fn solutions(
    solver: &Solver,
    (drawn, is_wanted): &End,
    stop: &Stop,
) -> Option<Vec<Vec<PlacementId>>> {
    let mut found = Vec::new();
    let Some(search) = solver.search_from(drawn) else { return Some(found) };
    let go_on = || stop.check().is_ok();
    let is_whole = search.run_while(Cut::Steps(0), Share::WHOLE, &go_on, &mut |ids| {
        if is_wanted(ids) {
            found.push(ids.to_vec());
        }
        found.len() < MOST_SOLUTIONS_OF_AN_END
    });
    is_whole.then_some(found)
}

/// Finds a route as good as any in the move graph. It gives `None`, and leaves the question to that graph, if the graph is
/// small, if the search grows too large, or if there is no route.
pub fn lifted_route(
    solver: &Solver,
    [from, to]: &[End; 2],
    max_swap: u8,
    is_sparing: bool,
    stop: &Stop,
) -> Result<Option<Vec<Step>>> {
    if solver.search().sample(SAMPLE_WIDTH).configurations < LEAST_CONFIGURATIONS {
        return Ok(None);
    }
    let (Some(from), Some(to)) = (solutions(solver, from, stop), solutions(solver, to, stop))
    else {
        return stop.check().map(|()| None);
    };
    let rules = PlainRules::new(&solver.puzzle);
    let search = |max_swap| {
        cheapest_path(&from, &to, MOST_CONFIGURATIONS_LIFTED, |ids| {
            let neighbours = rules.neighbours(ids, max_swap, MOST_STEPS_FOR_EACH, stop);
            stop.check()?;
            let with_cost = |(ids, swap)| (ids, move_cost(extra_composites(swap, is_sparing)));
            Ok(neighbours.map(|neighbours| neighbours.into_iter().map(with_cost).collect()))
        })
    };
    // No route is more sparing than one of 1-swaps, and those are far quicker to list.
    let mut path = if is_sparing && max_swap > 1 { search(1)? } else { Path::None };
    if path == Path::None {
        path = search(max_swap)?;
    }
    let Path::Found(mut start) = path else { return Ok(None) };
    let rest = start.split_off(1);
    Ok(Some(steps_along(&rules, [start, rest], max_swap)))
}
