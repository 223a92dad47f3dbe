//! The cheapest way to each of some targets, from sources that each start at a cost of their own.
//!
//! Dijkstra's search from the sources would cover nearly the whole graph before it had the last target. So it stops early,
//! and a short search from each target finds the way into what it has covered.

use std::collections::BTreeMap;

use super::Graph;

/// Graphs on the same vertices, each with the cost of its edges, which is at least 1.
pub type Weighted = [(Graph, u64)];

const UNREACHED: u64 = u64::MAX;

/// Each target may at first follow so many edges, and the search from the sources as many for each target.
const FIRST_ALLOWANCE: usize = 64;

/// The end of a best walk so far.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub vertex: u32,
    pub cost: u64,
    /// The walk came by the source with this index.
    pub origin: u32,
}

/// A search that can go on a vertex at a time, and that is cleared in the time that it took.
struct Dijkstra<'a> {
    graphs: &'a Weighted,
    costs: Vec<u64>,
    labelled: Vec<u32>,
    /// There are few different costs, so a list for each is quicker than a heap.
    waiting_by_cost: BTreeMap<u64, Vec<u32>>,
    edges_followed: usize,
}

impl<'a> Dijkstra<'a> {
    fn new(graphs: &'a Weighted) -> Self {
        let (first_graph, _) = &graphs[0];
        Self {
            graphs,
            costs: vec![UNREACHED; first_graph.vertices()],
            labelled: Vec::new(),
            waiting_by_cost: BTreeMap::new(),
            edges_followed: 0,
        }
    }

    fn restart(&mut self, starts: impl Iterator<Item = (u32, u64)>) {
        for vertex in self.labelled.drain(..) {
            self.costs[vertex as usize] = UNREACHED;
        }
        self.waiting_by_cost.clear();
        self.edges_followed = 0;
        for (vertex, cost) in starts {
            self.costs[vertex as usize] = cost;
            self.labelled.push(vertex);
            self.waiting_by_cost.entry(cost).or_default().push(vertex);
        }
    }

    /// No vertex whose edges are still to be followed costs less than this.
    fn front(&self) -> u64 {
        self.waiting_by_cost.first_key_value().map_or(UNREACHED, |(&cost, _)| cost)
    }

    /// Follows the edges of a cheapest waiting vertex. Tells of each that gives a vertex a lower cost.
    fn step(&mut self, mut lowered: impl FnMut([u32; 2], u64)) {
        let Some(mut cheapest) = self.waiting_by_cost.first_entry() else { return };
        let cost = *cheapest.key();
        let Some(vertex) = cheapest.get_mut().pop() else {
            cheapest.remove();
            return;
        };
        if self.costs[vertex as usize] < cost {
            return;
        }
        for (graph, edge_cost) in self.graphs {
            let next_cost = cost + edge_cost;
            let later = self.waiting_by_cost.entry(next_cost).or_default();
            let neighbours = graph.neighbours(vertex as usize);
            self.edges_followed += neighbours.len();
            for &next in neighbours {
                if next_cost < self.costs[next as usize] {
                    self.costs[next as usize] = next_cost;
                    self.labelled.push(next);
                    later.push(next);
                    lowered([vertex, next], next_cost);
                }
            }
        }
    }
}

pub struct ArrivalSearch<'a> {
    forward: Dijkstra<'a>,
    /// For each vertex that the forward search has reached, the source from which it did.
    origins: Vec<u32>,
    backward: Dijkstra<'a>,
}

impl<'a> ArrivalSearch<'a> {
    /// The memory that it takes.
    pub const BYTES_PER_VERTEX: usize = 32;

    pub fn new(graphs: &'a Weighted) -> Self {
        let forward = Dijkstra::new(graphs);
        Self { origins: vec![0; forward.costs.len()], forward, backward: Dijkstra::new(graphs) }
    }

    /// Returns an arrival for each of `targets` that some source reaches.
    pub fn run(&mut self, sources: &[Arrival], targets: &[u32]) -> Vec<Arrival> {
        self.forward.restart(sources.iter().map(|source| (source.vertex, source.cost)));
        for (origin, source) in (0..).zip(sources) {
            self.origins[source.vertex as usize] = origin;
        }
        let mut arrivals = Vec::new();
        let mut undecided = targets.to_vec();
        let mut allowance = FIRST_ALLOWANCE * targets.len();
        // The two directions get equal allowances, which double. So neither does far more than is needed.
        while !undecided.is_empty() {
            while self.forward.edges_followed < allowance && self.forward.front() < UNREACHED {
                let origins = &mut self.origins;
                self.forward.step(|[from, to], _| origins[to as usize] = origins[from as usize]);
            }
            let share = allowance / undecided.len();
            undecided.retain(|&target| match self.search_back(target, share) {
                Some(arrival) => {
                    arrivals.extend(Some(arrival).filter(|arrival| arrival.cost < UNREACHED));
                    false
                }
                None => true,
            });
            allowance *= 2;
        }
        arrivals
    }

    /// Gives `None` if the cost of `target` is still in doubt after so many edges.
    fn search_back(&mut self, target: u32, most_edges: usize) -> Option<Arrival> {
        let Self { forward, origins, backward } = self;
        let by_way_of = |vertex: u32, rest: u64| Arrival {
            vertex: target,
            cost: forward.costs[vertex as usize].saturating_add(rest),
            origin: origins[vertex as usize],
        };
        let mut best = by_way_of(target, 0);
        backward.restart([(target, 0)].into_iter());
        // Any other way has an edge between the two fronts.
        while forward.front().saturating_add(backward.front()).saturating_add(1) < best.cost {
            if backward.edges_followed >= most_edges {
                return None;
            }
            backward.step(|[_, vertex], rest| {
                if forward.costs[vertex as usize].saturating_add(rest) < best.cost {
                    best = by_way_of(vertex, rest);
                }
            });
        }
        Some(best)
    }
}
