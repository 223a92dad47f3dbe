//! The moves from one configuration, and the best routes through several sets of them.
//!
//! A *waypoint* is a set of vertices, such as the solutions of one date. A route visits one of each.

use std::collections::{BTreeMap, BTreeSet};

use super::move_graph::MoveGraph;
use super::solver::Solver;
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Graph, Relaxation, WALK_BYTES_PER_VERTEX, shortest_walk, swept_path};
use crate::machine;
use crate::puzzles::packing::model::{Lift, PlacementId, PlainRules};
use crate::stop::Stop;
use crate::text::units::memory_size;

/// When larger swaps are spared, one more composite costs more than any number of moves.
const COMPOSITE_COST: u64 = 1 << 18;

/// Lifting and replacing composites takes about a second for so many steps.
const PLAIN_STEPS: usize = 500_000_000;

const JOINED: &str = "a component holds all the waypoints";

/// A move, and the configuration to which it leads.
pub struct Step {
    /// The start of a route has none.
    pub lifts: Vec<Lift>,
    pub configuration: Vec<PlacementId>,
    /// The waypoint that it reaches, unless it is only on the way to one.
    pub waypoint: Option<usize>,
}

pub struct Component {
    /// It is numbered as in the `components` table.
    pub id: u32,
    pub size: usize,
}

/// The first waypoint that a route cannot reach.
pub struct Unreachable {
    pub waypoint: usize,
    /// The components that hold all the waypoints before it.
    pub from: Vec<Component>,
    /// The components that hold it.
    pub to: Vec<Component>,
}

pub enum Routing {
    /// The start, then every move.
    Found(Vec<Step>),
    Unreachable(Unreachable),
}

/// The composites of the smallest swap along an edge of the move graph.
pub fn lifts(
    rules: &PlainRules,
    from: &[PlacementId],
    to: &[PlacementId],
    max_swap: u8,
) -> Vec<Lift> {
    rules.smallest_swap(from, to, max_swap).expect("every edge is a swap")
}

/// Lists every move, by the number of composites that it lifts and then by the number of pieces.
pub fn moves(
    solver: &Solver,
    from: &[PlacementId],
    max_swap: u8,
    stop: &Stop,
) -> Result<Vec<Step>> {
    let rules = PlainRules::new(&solver.puzzle);
    let neighbours = rules.neighbours(from, max_swap, PLAIN_STEPS, stop);
    stop.check()?;
    let mut targets = match neighbours {
        Some(neighbours) => neighbours.into_keys().collect(),
        // Many pieces make too many composites to try, but may have few enough configurations.
        None => neighbours_in_graph(solver, from, max_swap, stop)?,
    };
    targets.sort_unstable();
    let mut steps = Vec::with_capacity(targets.len());
    for configuration in targets {
        stop.check()?;
        let lifts = lifts(&rules, from, &configuration, max_swap);
        steps.push(Step { lifts, configuration, waypoint: None });
    }
    steps.sort_by_key(|step| {
        let pieces: u32 = step.lifts.iter().map(|lift| lift.pieces.count_ones()).sum();
        (step.lifts.len(), pieces)
    });
    Ok(steps)
}

fn neighbours_in_graph(
    solver: &Solver,
    from: &[PlacementId],
    max_swap: u8,
    stop: &Stop,
) -> Result<Vec<Vec<PlacementId>>> {
    let graph = MoveGraph::new(solver, max_swap, stop).map_err(|error| match error.kind() {
        ErrorKind::Input => {
            Error::input(format!("there are too many composites to try them all, and {error}"))
        }
        _ => error,
    })?;
    let start = graph.select(|vertex, ids| (ids == from).then_some(vertex))?[0];
    let mut neighbours = Vec::new();
    graph.visit_edges(max_swap, |edge| {
        if edge.source == start {
            neighbours.push(edge.target);
        } else if edge.target == start {
            neighbours.push(edge.source);
        }
    })?;
    Ok(graph.configurations(neighbours)?.into_values().collect())
}

/// For each of `keys`, the vertices that have it. A key may be repeated.
pub fn waypoints<K: Ord + Sync>(
    graph: &MoveGraph,
    keys: &[K],
    key_of: impl Fn(&[PlacementId]) -> Option<K> + Sync,
) -> Result<Vec<Vec<u32>>> {
    let mut first_places = BTreeMap::new();
    for (place, key) in keys.iter().enumerate() {
        first_places.entry(key).or_insert(place);
    }
    let found = graph.select(|vertex, ids| {
        let key = key_of(ids)?;
        Some((*first_places.get(&key)?, vertex))
    })?;
    let mut sets = vec![Vec::new(); keys.len()];
    for (place, vertex) in found {
        sets[place].push(vertex);
    }
    Ok(keys.iter().map(|key| sets[first_places[key]].clone()).collect())
}

/// Finds the fewest moves that visit the `waypoints` in order. If `is_sparing`, it first lifts as
/// few composites as it can, beyond the one that every move lifts.
pub fn route(graph: &MoveGraph, waypoints: &[Vec<u32>], is_sparing: bool) -> Result<Routing> {
    if let Some(unreachable) = first_unreachable(graph, waypoints)? {
        return Ok(Routing::Unreachable(unreachable));
    }
    let legs = match waypoints {
        [from, to] if graph.is_large() => legs_from_disk(graph, from, to, is_sparing)?,
        _ => legs_in_memory(graph, waypoints, is_sparing)?,
    };
    let configurations = graph.configurations(legs.iter().flatten().copied())?;
    let look_up = |leg: Vec<u32>| leg.iter().map(|vertex| configurations[vertex].clone()).collect();
    let rules = PlainRules::new(&graph.solver.puzzle);
    Ok(Routing::Found(steps_along(&rules, legs.into_iter().map(look_up), graph.max_swap)))
}

/// The steps of a route that has a leg of configurations for each waypoint.
pub fn steps_along(
    rules: &PlainRules,
    legs: impl IntoIterator<Item = Vec<Vec<PlacementId>>>,
    max_swap: u8,
) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (waypoint, leg) in legs.into_iter().enumerate() {
        let length = leg.len();
        for (index, configuration) in leg.into_iter().enumerate() {
            let lifts = match steps.last() {
                Some(last) => lifts(rules, &last.configuration, &configuration, max_swap),
                None => Vec::new(),
            };
            let ends_leg = index + 1 == length;
            steps.push(Step { lifts, configuration, waypoint: ends_leg.then_some(waypoint) });
        }
    }
    steps
}

/// The first waypoint that no component holds with all those before it.
fn first_unreachable(graph: &MoveGraph, waypoints: &[Vec<u32>]) -> Result<Option<Unreachable>> {
    let owners = graph.owners(graph.max_swap)?;
    let mut holding_earlier = BTreeSet::new();
    for (waypoint, vertices) in waypoints.iter().enumerate() {
        let holding = BTreeSet::from_iter(vertices.iter().map(|&vertex| owners[vertex as usize]));
        let holding_all = if waypoint == 0 { holding.clone() } else { &holding_earlier & &holding };
        if holding_all.is_empty() {
            let from = with_sizes(&holding_earlier, &owners);
            let to = with_sizes(&holding, &owners);
            return Ok(Some(Unreachable { waypoint, from, to }));
        }
        holding_earlier = holding_all;
    }
    Ok(None)
}

fn with_sizes(components: &BTreeSet<u32>, owners: &[u32]) -> Vec<Component> {
    let mut sizes = BTreeMap::from_iter(components.iter().map(|&id| (id, 0)));
    for owner in owners {
        if let Some(size) = sizes.get_mut(owner) {
            *size += 1;
        }
    }
    sizes.into_iter().map(|(id, size)| Component { id, size }).collect()
}

/// The composites of a swap that count against a route.
pub fn extra_composites(swap: u8, is_sparing: bool) -> u8 {
    if is_sparing { swap - 1 } else { 0 }
}

pub fn move_cost(extra_composites: u8) -> u64 {
    1 + COMPOSITE_COST * u64::from(extra_composites)
}

/// For each waypoint, the vertices that lead to it. Some component must hold them all.
fn legs_in_memory(
    graph: &MoveGraph,
    waypoints: &[Vec<u32>],
    is_sparing: bool,
) -> Result<Vec<Vec<u32>>> {
    let most_extra = extra_composites(graph.max_swap, is_sparing);
    check_room(graph, usize::from(most_extra) + 1)?;
    let mut weighted = Vec::new();
    for extra in 0..=most_extra {
        let mut layer = graph.graph_of(|swap| extra_composites(swap, is_sparing) == extra)?;
        // The order of the edges depends on the threads, and the route must not.
        layer.sort_neighbours();
        weighted.push((layer, move_cost(extra)));
    }
    Ok(shortest_walk(&weighted, waypoints, graph.stop)?.expect(JOINED))
}

/// Fails unless the memory holds a run's graph in so many layers, and a walk on it.
fn check_room(graph: &MoveGraph, layers: usize) -> Result<()> {
    let (Some(stored), Some(limit)) = (graph.stored(), machine::memory_limit()) else {
        return Ok(());
    };
    let vertices = graph.vertices().count();
    let needed = Graph::bytes(layers * vertices, stored.total(graph.max_swap, "edges"))
        + (vertices * WALK_BYTES_PER_VERTEX) as u64;
    if graph.is_large() && needed > limit / 8 * 7 {
        return Err(Error::input(format!(
            "a tour of this move graph needs {} of memory, and this process may have {} in all; try a smaller --max-swap",
            memory_size(needed),
            memory_size(limit)
        )));
    }
    Ok(())
}

/// As [`legs_in_memory`], for just two waypoints. It reads the edges a few times, and holds none.
fn legs_from_disk(
    graph: &MoveGraph,
    from: &[u32],
    to: &[u32],
    is_sparing: bool,
) -> Result<Vec<Vec<u32>>> {
    let sweep = |part, relaxation: &Relaxation| {
        graph.visit_part(part, graph.max_swap, |edge| {
            let cost = move_cost(extra_composites(edge.swap, is_sparing));
            relaxation.edge(edge.source, edge.target, cost);
        })
    };
    let vertices = graph.vertices().count();
    let mut path = swept_path(vertices, graph.parts(), &sweep, from, to)?.expect(JOINED);
    let start = path.remove(0);
    Ok(vec![vec![start], path])
}
