//! Shortest routes between the days of a calendar puzzle, on a move graph that is built in memory.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::calendar::CalendarPuzzle;
use super::packing::Solver;
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::families::packing::{
    Configurations, Day, Edge, EdgeFinder, Lift, LinkCensus, PlacementId, PlainRules, Progress,
    Share,
};
use crate::search::{Graph, UnionFind, shortest_walk};
use crate::units::grouped;

// Together they keep the graph under about 1.5 GiB.
const MAX_CONFIGURATIONS: usize = 1_500_000;
const MAX_EDGES: usize = 50_000_000;

const SAMPLE_WIDTH: usize = 2_000;
const SHARES_PER_THREAD: usize = 4;

pub struct Step {
    /// None for the start of the route.
    pub lifts: Vec<Lift>,
    pub configuration: Vec<PlacementId>,
    /// The day of the route that it reaches, if it is not on the way to one.
    pub day: Option<Day>,
}

/// A component's id, as in the `components` table, and its size.
pub type Component = (u32, usize);

pub enum Route {
    /// The start, then every move.
    Found(Vec<Step>),
    /// The components of the days before `day` that hold them all, and those that hold `day`.
    Unreachable { day: Day, from: BTreeSet<Component>, to: BTreeSet<Component> },
}

fn too_large(what: &str, limit: usize) -> Error {
    Error::input(format!(
        "the puzzle has over {} {what}, which is the limit for a route",
        grouped(limit as u64)
    ))
}

fn all_configurations(solver: &Solver) -> Result<Configurations> {
    let search = solver.search();
    // The estimate only turns away what is far too large to list.
    if search.sample(SAMPLE_WIDTH).configurations() > 4.0 * MAX_CONFIGURATIONS as f64 {
        return Err(too_large("configurations", MAX_CONFIGURATIONS));
    }
    let none = || Configurations::new(solver.puzzle.pieces().len());
    let shares =
        solver.fold(&search, &Stop::default(), none, |list, ids| list.push(ids.iter().copied()));
    let mut all = none();
    shares
        .iter()
        .flatten()
        .flat_map(Configurations::iter)
        .for_each(|ids| all.push(ids.iter().copied()));
    if all.len() > MAX_CONFIGURATIONS {
        Err(too_large("configurations", MAX_CONFIGURATIONS))
    } else {
        Ok(all)
    }
}

fn all_edges(solver: &Solver, list: &Configurations, max_swap: u8) -> Result<Vec<Vec<Edge>>> {
    let mut census = LinkCensus::new(&solver.puzzle, &solver.placements);
    census.add(list);
    let finder = EdgeFinder::new(&solver.puzzle, census, max_swap);
    let (linked, shares) =
        (finder.link(list.clone(), 0), SHARES_PER_THREAD * rayon::current_num_threads());
    let total = std::sync::atomic::AtomicUsize::new(0);
    let find = |index| {
        let mut counted = 0;
        let mut report = |_, found: &mut Vec<Edge>| {
            let new = found.len() - std::mem::replace(&mut counted, found.len());
            let is_within =
                total.fetch_add(new, std::sync::atomic::Ordering::Relaxed) + new <= MAX_EDGES;
            if is_within { Ok(()) } else { Err(too_large("moves", MAX_EDGES)) }
        };
        finder.search(
            &linked,
            Share { index, of: shares },
            Progress { resume_at: 0, report: &mut report },
        )
    };
    (0..shares).into_par_iter().map(find).collect()
}

/// The fewest swaps of up to `max_swap` composites that show `days` in order, from any start.
pub fn route(puzzle: &CalendarPuzzle, days: &[Day], max_swap: u8) -> Result<Route> {
    let list = all_configurations(&puzzle.solver)?;
    let mut by_day = BTreeMap::<Day, Vec<u32>>::new();
    for (vertex, ids) in (0..).zip(list.iter()) {
        puzzle.day_of(ids).into_iter().for_each(|day| by_day.entry(day).or_default().push(vertex));
    }
    let sets: Vec<Vec<u32>> =
        days.iter().map(|day| by_day.get(day).cloned().unwrap_or_default()).collect();
    let edges = all_edges(&puzzle.solver, &list, max_swap)?;
    let mut graph =
        Graph::new(list.len(), edges.iter().flatten().map(|edge| (edge.source, edge.target)));
    // The shares depend on the threads, and the route must not.
    graph.sort_neighbours();

    let legs = match shortest_walk(&graph, &sets) {
        Ok(legs) => legs,
        Err(failed) => {
            let mut joined = UnionFind::new(list.len());
            edges.iter().flatten().for_each(|edge| joined.join(edge.source, edge.target));
            let components = joined.into_components();
            let of_set = |set: &Vec<u32>| -> BTreeSet<Component> {
                let ids = set.iter().map(|&vertex| components.component_of()[vertex as usize]);
                ids.map(|id| (id, components.members(id as usize).len())).collect()
            };
            let from = sets[..failed].iter().map(of_set).reduce(|all, next| &all & &next);
            return Ok(Route::Unreachable {
                day: days[failed],
                from: from.unwrap_or_default(),
                to: of_set(&sets[failed]),
            });
        }
    };
    let (rules, mut steps) = (PlainRules::new(&puzzle.solver.puzzle), Vec::<Step>::new());
    for (leg, &day) in legs.iter().zip(days) {
        for (position, &vertex) in (1..).zip(leg) {
            let configuration = list.get(vertex as usize).to_vec();
            let lifts = steps.last().map_or(Some(Vec::new()), |last| {
                (1..=max_swap).find_map(|k| rules.swap(&last.configuration, &configuration, k))
            });
            let lifts = lifts.expect("every edge is a swap");
            steps.push(Step { lifts, configuration, day: (position == leg.len()).then_some(day) });
        }
    }
    Ok(Route::Found(steps))
}
