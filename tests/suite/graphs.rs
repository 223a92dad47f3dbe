//! Components, diameters and walks against plain searches.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use polycensus::Stop;
use polycensus::internals::{
    Blocks, DiameterBounds, DiameterSearch, Graph, Path, Relaxation, Rng, SweptGraph, Traversable,
    UnionFind, cheapest_path, diameter, shortest_walk, swept_path,
};
use proptest::prelude::*;

use crate::support::seeded;

/// Returns the neighbours of each vertex.
pub fn adjacency(vertices: usize, edges: &[(u32, u32)]) -> Vec<Vec<u32>> {
    let mut lists = vec![Vec::new(); vertices];
    for &(a, b) in edges {
        lists[a as usize].push(b);
        lists[b as usize].push(a);
    }
    lists
}

/// Returns each vertex's distance from the nearest of `sources`.
pub fn plain_distances(adjacency: &[Vec<u32>], sources: &[u32]) -> Vec<Option<u32>> {
    let mut distances = vec![None; adjacency.len()];
    for &source in sources {
        distances[source as usize] = Some(0);
    }
    let mut queue = VecDeque::from(sources.to_vec());
    while let Some(vertex) = queue.pop_front() {
        for &next in &adjacency[vertex as usize] {
            if distances[next as usize].is_none() {
                distances[next as usize] = distances[vertex as usize].map(|distance| distance + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Returns each component's vertices in order. The largest is first, and ties go by least vertex.
pub fn plain_components(vertices: usize, edges: &[(u32, u32)]) -> Vec<Vec<u32>> {
    let adjacency = adjacency(vertices, edges);
    let mut left: Vec<u32> = (0..vertices as u32).collect();
    let mut components: Vec<Vec<u32>> = Vec::new();
    while let Some(&start) = left.first() {
        let distances = plain_distances(&adjacency, &[start]);
        let (reached, unreached) =
            left.into_iter().partition(|&vertex| distances[vertex as usize].is_some());
        components.push(reached);
        left = unreached;
    }
    components.sort_by_key(|members| Reverse(members.len()));
    components
}

/// Searches from each of the `members` of a component.
pub fn plain_diameter(members: &[u32], edges: &[(u32, u32)]) -> u32 {
    let ends = edges.iter().flat_map(|&(a, b)| [a, b]);
    let last_vertex = ends.chain(members.iter().copied()).max().unwrap();
    let adjacency = adjacency(last_vertex as usize + 1, edges);
    let mut diameter = 0;
    for &source in members {
        for distance in plain_distances(&adjacency, &[source]).into_iter().flatten() {
            diameter = diameter.max(distance);
        }
    }
    diameter
}

/// Returns the length of the shortest walk through `sets` in order. It searches breadth first among
/// the pairs of a vertex and a number of sets that have been visited.
pub fn plain_walk_length(adjacency: &[Vec<u32>], sets: &[Vec<u32>]) -> Option<u32> {
    let members: Vec<BTreeSet<u32>> =
        sets.iter().map(|set| set.iter().copied().collect()).collect();
    let mut is_seen = vec![vec![false; adjacency.len()]; sets.len()];
    let mut queue: VecDeque<_> = sets[0].iter().map(|&vertex| (vertex, 0, 0)).collect();
    while let Some((vertex, mut visited, length)) = queue.pop_front() {
        while visited < sets.len() && members[visited].contains(&vertex) {
            visited += 1;
        }
        if visited == sets.len() {
            return Some(length);
        }
        for &next in &adjacency[vertex as usize] {
            if !is_seen[visited][next as usize] {
                is_seen[visited][next as usize] = true;
                queue.push_back((next, visited, length + 1));
            }
        }
    }
    None
}

/// Returns the cost of the cheapest path. It relaxes every edge until nothing changes.
pub fn plain_cheapest(
    vertices: usize,
    edges: &[(u32, u32, u64)],
    from: &[u32],
    to: &[u32],
) -> Option<u64> {
    let mut costs = vec![u64::MAX; vertices];
    for &start in from {
        costs[start as usize] = 0;
    }
    let mut costs_before = Vec::new();
    while costs != costs_before {
        costs_before = costs.clone();
        for &(a, b, cost) in edges {
            for (near, far) in [(a as usize, b as usize), (b as usize, a as usize)] {
                costs[far] = costs[far].min(costs[near].saturating_add(cost));
            }
        }
    }
    to.iter().map(|&end| costs[end as usize]).min().filter(|&cost| cost < u64::MAX)
}

#[derive(Clone, Debug)]
struct RandomGraph {
    vertices: usize,
    /// Each has its lower end first, and none is repeated.
    edges: Vec<(u32, u32)>,
}

impl RandomGraph {
    fn new(vertices: u32, mut pairs: Vec<(u32, u32)>, with_cycle: bool) -> Self {
        if with_cycle {
            pairs.extend((0..vertices).map(|vertex| (vertex, (vertex + 1) % vertices)));
        }
        let mut edges = BTreeSet::new();
        for (a, b) in pairs {
            if a != b {
                edges.insert((a.min(b), a.max(b)));
            }
        }
        Self { vertices: vertices as usize, edges: edges.into_iter().collect() }
    }

    /// Turns any numbers into a set of vertices.
    fn vertex_set(&self, picks: &[u32]) -> Vec<u32> {
        let set: BTreeSet<u32> = picks.iter().map(|pick| pick % self.vertices as u32).collect();
        set.into_iter().collect()
    }

    #[track_caller]
    fn assert_is_walk(&self, walk: &[u32]) {
        for step in walk.windows(2) {
            let edge = (step[0].min(step[1]), step[0].max(step[1]));
            assert!(self.edges.contains(&edge), "{edge:?} is not an edge");
        }
    }
}

/// The graphs range from dust to dense. Some have a cycle through every vertex, where bounds help least.
fn random_graph() -> impl Strategy<Value = RandomGraph> {
    (1..400_u32, 0..5_u32, any::<bool>()).prop_flat_map(|(vertices, density, with_cycle)| {
        let count = (vertices * density * density / 4) as usize;
        prop::collection::vec((0..vertices, 0..vertices), count..count + 4)
            .prop_map(move |pairs| RandomGraph::new(vertices, pairs, with_cycle))
    })
}

fn check_walk(graph: &RandomGraph, sets: &[Vec<u32>]) {
    let lists = adjacency(graph.vertices, &graph.edges);
    let weighted = [(Graph::new(graph.vertices, graph.edges.iter().copied()), 1)];
    let legs = match shortest_walk(&weighted, sets, &Stop::new()).unwrap() {
        Ok(legs) => legs,
        Err(unreached) => {
            assert!(plain_walk_length(&lists, &sets[..unreached]).is_some(), "it fails earlier");
            assert_eq!(plain_walk_length(&lists, &sets[..=unreached]), None);
            return;
        }
    };
    assert_eq!(legs.len(), sets.len());
    let mut walk = Vec::new();
    for (leg, set) in legs.iter().zip(sets) {
        walk.extend_from_slice(leg);
        assert!(set.contains(walk.last().unwrap()), "a leg ends outside its set");
    }
    graph.assert_is_walk(&walk);
    assert_eq!(Some(walk.len() as u32 - 1), plain_walk_length(&lists, sets));
}

const CHEAP: u64 = 1;
const DEAR: u64 = 1_000;

fn cost_of(a: u32, b: u32) -> u64 {
    if (a + b).is_multiple_of(3) { DEAR } else { CHEAP }
}

fn walk_from_memory(graph: &RandomGraph, sets: &[Vec<u32>]) -> Option<Vec<u32>> {
    let weighted = [CHEAP, DEAR].map(|cost| {
        let edges = graph.edges.iter().copied().filter(|&(a, b)| cost_of(a, b) == cost);
        (Graph::new(graph.vertices, edges), cost)
    });
    let legs = shortest_walk(&weighted, sets, &Stop::new()).unwrap().ok()?;
    Some(legs.concat())
}

fn path_from_both_ends(graph: &RandomGraph, from: &[u32], to: &[u32]) -> Option<Vec<u32>> {
    let lists = adjacency(graph.vertices, &graph.edges);
    let neighbours = |&vertex: &u32| {
        Ok(Some(lists[vertex as usize].iter().map(|&next| (next, cost_of(vertex, next))).collect()))
    };
    match cheapest_path(from, to, usize::MAX, neighbours).unwrap() {
        Path::Found(path) => Some(path),
        Path::None => None,
        Path::Unknown => panic!("it gave up"),
    }
}

/// Holds a walk to the cheapest path through as many copies of the graph as there are sets.
fn check_weighted_walk(graph: &RandomGraph, sets: &[Vec<u32>]) {
    let in_copy = |copy: usize, vertex: u32| (copy * graph.vertices) as u32 + vertex;
    // An edge between copies costs more than any walk, so that no path goes back.
    let crossing = 1 << 40;
    let mut edges = Vec::new();
    for (copy, set) in sets.iter().enumerate().skip(1) {
        edges.extend(
            graph
                .edges
                .iter()
                .map(|&(a, b)| (in_copy(copy - 1, a), in_copy(copy - 1, b), cost_of(a, b))),
        );
        edges.extend(
            set.iter().map(|&vertex| (in_copy(copy - 1, vertex), in_copy(copy, vertex), crossing)),
        );
    }
    let last = sets.len() - 1;
    let ends = Vec::from_iter(sets[last].iter().map(|&vertex| in_copy(last, vertex)));
    let expected = plain_cheapest(sets.len() * graph.vertices, &edges, &sets[0], &ends);
    let cost = |walk: Vec<u32>| {
        graph.assert_is_walk(&walk);
        walk.windows(2).map(|step| cost_of(step[0], step[1])).sum::<u64>() + last as u64 * crossing
    };
    assert_eq!(walk_from_memory(graph, sets).map(cost), expected);
}

fn path_by_sweeps(graph: &RandomGraph, parts: usize, from: &[u32], to: &[u32]) -> Option<Vec<u32>> {
    let sweep = |part, relaxation: &Relaxation| {
        for &(a, b) in graph.edges.iter().skip(part).step_by(parts) {
            relaxation.edge(a, b, cost_of(a, b));
        }
        Ok(())
    };
    swept_path(graph.vertices, parts, &sweep, from, to).unwrap()
}

fn check_cheapest_paths(graph: &RandomGraph, from: &[u32], to: &[u32]) {
    let weighted: Vec<_> = graph.edges.iter().map(|&(a, b)| (a, b, cost_of(a, b))).collect();
    let expected_cost = plain_cheapest(graph.vertices, &weighted, from, to);
    let swept = path_by_sweeps(graph, 1, from, to);
    assert_eq!(path_by_sweeps(graph, 5, from, to), swept, "the parts change the path");
    for path in [
        walk_from_memory(graph, &[from.to_vec(), to.to_vec()]),
        path_from_both_ends(graph, from, to),
        swept,
    ] {
        let Some(path) = path else {
            assert_eq!(expected_cost, None, "a path was missed");
            continue;
        };
        assert!(from.contains(&path[0]), "it starts elsewhere");
        assert!(to.contains(path.last().unwrap()), "it ends elsewhere");
        graph.assert_is_walk(&path);
        let cost = path.windows(2).map(|step| cost_of(step[0], step[1])).sum();
        assert_eq!(Some(cost), expected_cost);
    }
}

/// Finds the diameter by a search that is stopped and resumed every few steps.
fn diameter_with_resumes(graph: &dyn Traversable) -> u32 {
    let mut search = DiameterSearch::new((0..graph.vertices() as u32).collect(), 0, 0);
    while !search.ends.is_empty() {
        search.step(graph).unwrap();
        if search.ends.len().is_multiple_of(3) {
            search.ends.sort_unstable();
            search = DiameterSearch::new(search.ends, search.longest, 0);
        }
    }
    search.longest
}

fn bounds(graph: &dyn Traversable, resumes_each_step: bool) -> RangeInclusive<u32> {
    let mut search = DiameterBounds::new(graph);
    while !search.is_finished() {
        search.step(graph).unwrap();
        if resumes_each_step {
            search = DiameterBounds::resume(search.state);
        }
    }
    search.state.at_least..=search.state.at_most
}

struct HeldBlocks(Vec<Vec<u32>>);

impl Blocks for HeldBlocks {
    fn push(&mut self, block: Vec<u32>) -> Result<(), polycensus::Error> {
        self.0.push(block);
        Ok(())
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn get(&self, block: usize) -> Result<Cow<'_, [u32]>, polycensus::Error> {
        Ok(Cow::Borrowed(&self.0[block]))
    }
}

/// Measures one component, both from its `graph` in memory and by sweeps of its `edges`.
fn check_diameter(graph: &Graph, edges: &[[u32; 2]], expected: u32) {
    let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| {
        for some in edges.chunks(50) {
            visit(some);
        }
        Ok(())
    };
    let swept = SweptGraph::new(graph.vertices(), &sweep, 120, HeldBlocks(Vec::new())).unwrap();
    assert_eq!(diameter(graph).unwrap(), expected);
    assert_eq!(diameter_with_resumes(&swept), expected);

    let found = bounds(graph, false);
    assert_eq!(bounds(&swept, true), found);
    assert!(found.contains(&expected), "{found:?} does not hold {expected}");
    assert!(*found.end() <= 2 * found.start(), "{found:?} is too wide");
}

fn check_components(&RandomGraph { vertices, ref edges }: &RandomGraph) {
    let mut sets = UnionFind::new(vertices);
    sets.join_all(&Vec::from_iter(edges.iter().map(|&(a, b)| [a, b])));
    let components = sets.into_components();
    let expected = plain_components(vertices, edges);
    assert_eq!(components.count(), expected.len());

    let placed: Vec<(u32, u32)> =
        edges.iter().map(|&(a, b)| (components.place(a), components.place(b))).collect();
    let graph = Graph::new(vertices, placed.iter().copied());
    for (component, members) in expected.iter().enumerate() {
        assert_eq!(components.members(component), members);
        for &vertex in members {
            assert_eq!(components.component_of()[vertex as usize] as usize, component);
        }
        let places = components.places_of(component..component + 1);
        let mut edges_within = Vec::new();
        for &(a, b) in &placed {
            if places.contains(&(a as usize)) {
                edges_within.push([a, b].map(|place| place - places.start as u32));
            }
        }
        check_diameter(&graph.restricted(places), &edges_within, plain_diameter(members, edges));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn walks_through_sets_are_walks_and_as_short_as_any(
        graph in random_graph(),
        picks in prop::collection::vec(prop::collection::vec(any::<u32>(), 1..6), 1..7),
    ) {
        let sets: Vec<Vec<u32>> = picks.iter().map(|picks| graph.vertex_set(picks)).collect();
        check_walk(&graph, &sets);
        check_weighted_walk(&graph, &sets);
    }

    #[test]
    fn weighted_paths_are_as_cheap_as_any_from_memory_from_both_ends_or_by_sweeps(
        graph in random_graph(),
        from in any::<[u32; 2]>(),
        to in any::<[u32; 2]>(),
    ) {
        check_cheapest_paths(&graph, &graph.vertex_set(&from), &graph.vertex_set(&to));
    }

    #[test]
    fn components_and_diameters_match_plain_search(graph in random_graph()) {
        check_components(&graph);
    }
}

#[test]
fn a_graph_of_several_stretches_has_the_same_distances_in_memory_and_by_sweeps() {
    let vertices = 200_000;
    let mut rng = Rng::new([3; 4]);
    let mut vertex = || rng.below(vertices) as u32;
    let pairs = Vec::from_iter((0..2 * vertices).map(|_| (vertex(), vertex())));
    let edges = Vec::from_iter(pairs.iter().map(|&(a, b)| [a, b]));
    let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| {
        for some in edges.chunks(1_000) {
            visit(some);
        }
        Ok(())
    };
    let held = Graph::from_sweeps(vertices, &sweep).unwrap();
    let swept = SweptGraph::new(vertices, &sweep, 30_000, HeldBlocks(Vec::new())).unwrap();
    let lists = adjacency(vertices, &pairs);
    assert!((0..vertices).all(|vertex| swept.degree(vertex) == lists[vertex].len()));
    for source in [0, 70_000, vertices as u32 - 1] {
        let plain = plain_distances(&lists, &[source]);
        let expected =
            Vec::from_iter(plain.into_iter().map(|distance| distance.unwrap_or(u32::MAX)));
        assert!(held.distances(source).unwrap() == expected);
        assert!(swept.distances(source).unwrap() == expected);
    }
}
