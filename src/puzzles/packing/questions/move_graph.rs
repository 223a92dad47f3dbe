//! A puzzle's move graph: read from its run if that has it, and otherwise built in memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::solver::Solver;
use crate::error::{Error, Result};
use crate::graph::{Graph, UnionFind};
use crate::puzzles::packing::census::{FinishedGraph, Vertices};
use crate::puzzles::packing::model::{
    Configurations, Edge, EdgeMethod, LinkCounts, LinkFinder, PlacementId, Progress, Share,
    TripleFinder,
};
use crate::stop::Stop;
use crate::text::units::grouped;

// Together they keep the graph under about 1.5 GiB.
const MAX_CONFIGURATIONS: usize = 1_500_000;
const MAX_EDGES: usize = 50_000_000;

const SAMPLE_WIDTH: usize = 2_000;
const SHARES_PER_THREAD: usize = 4;

/// The graphs for every k up to `max_swap`. The vertices are numbered as a run's rows are.
pub struct MoveGraph<'a> {
    pub solver: &'a Solver,
    pub max_swap: u8,
    pub stop: &'a Stop,
    source: Source<'a>,
}

enum Source<'a> {
    Memory { list: Configurations, vertices: Vertices, edges: Vec<Vec<Edge>> },
    Run(&'a FinishedGraph),
}

fn too_large(what: &str, limit: usize, max_swap: u8) -> Error {
    Error::input(format!(
        "the puzzle has over {} {what}, which is the limit for a route or a move graph in memory; finish \
         `polycensus run packing --set puzzle=PUZZLE --set max_swap={max_swap}`, and give its run folder as the puzzle",
        grouped(limit as u64)
    ))
}

fn all_configurations(
    solver: &Solver,
    max_swap: u8,
    stop: &Stop,
) -> Result<(Configurations, Vertices)> {
    let refusal = || too_large("configurations", MAX_CONFIGURATIONS, max_swap);
    // The estimate only turns away what is far too large to list.
    if solver.search().sample(SAMPLE_WIDTH).configurations > 4.0 * MAX_CONFIGURATIONS as f64 {
        return Err(refusal());
    }
    let pieces = solver.puzzle.pieces().len();
    let found = AtomicUsize::new(0);
    let keep = |list: &mut Configurations, ids: &[PlacementId]| {
        if found.fetch_add(1, Ordering::Relaxed) < MAX_CONFIGURATIONS {
            list.push(ids.iter().copied());
        }
    };
    let shards = solver.fold_all(stop, |_| Configurations::new(pieces), keep)?;
    if found.into_inner() > MAX_CONFIGURATIONS {
        return Err(refusal());
    }
    let mut all = Configurations::new(pieces);
    for ids in shards.iter().flat_map(Configurations::iter) {
        all.push(ids.iter().copied());
    }
    let vertices = Vertices::of_shards(shards.iter().map(|list| list.len() as u32));
    Ok((all, vertices))
}

/// Runs a search for edges on every core, and ends it once they are too many in all.
fn edges_in_shares(
    max_swap: u8,
    stop: &Stop,
    search: impl Fn(Share, Progress) -> Result<Vec<Edge>> + Sync,
) -> Result<Vec<Vec<Edge>>> {
    let shares = SHARES_PER_THREAD * rayon::current_num_threads();
    let total = AtomicUsize::new(0);
    let search_share = |index| {
        let mut counted = 0;
        let mut report = |_, found: &mut Vec<Edge>| {
            let new = found.len() - counted;
            counted = found.len();
            if total.fetch_add(new, Ordering::Relaxed) + new > MAX_EDGES {
                return Err(too_large("moves", MAX_EDGES, max_swap));
            }
            stop.check()
        };
        search(Share { index, of: shares }, Progress { resume_at: 0, report: &mut report })
    };
    (0..shares).into_par_iter().map(search_share).collect()
}

fn all_edges(
    solver: &Solver,
    list: &Configurations,
    max_swap: u8,
    stop: &Stop,
) -> Result<Vec<Vec<Edge>>> {
    let Solver { puzzle, placements, .. } = solver;
    if EdgeMethod::choose(puzzle, placements.len(), max_swap, list.len()) != EdgeMethod::Links {
        let finder = TripleFinder::new(puzzle, placements, max_swap, list, list.len());
        let scan = |visit: &mut dyn FnMut(&Configurations)| {
            stop.check()?;
            visit(list);
            Ok(())
        };
        return edges_in_shares(max_swap, stop, |share, progress| {
            finder.search(&scan, share, usize::MAX, progress)
        });
    }
    let mut counts = LinkCounts::new(puzzle, placements);
    counts.add(list);
    let finder = LinkFinder::new(puzzle, counts, max_swap);
    let linked = finder.link(list.clone(), 0);
    edges_in_shares(max_swap, stop, |share, progress| finder.search(&linked, share, progress))
}

/// What has been picked from one shard so far.
struct Selection<T> {
    next_vertex: u32,
    picked: Vec<T>,
}

impl<'a> MoveGraph<'a> {
    pub fn new(solver: &'a Solver, max_swap: u8, stop: &'a Stop) -> Result<Self> {
        let stored = solver.run.as_ref().and_then(|run| run.graph.as_ref());
        let source = match stored {
            Some(graph) if graph.max_swap() >= max_swap => Source::Run(graph),
            _ => {
                let (list, vertices) = all_configurations(solver, max_swap, stop)?;
                let edges = all_edges(solver, &list, max_swap, stop)?;
                Source::Memory { list, vertices, edges }
            }
        };
        Ok(Self { solver, max_swap, stop, source })
    }

    /// The run's graph, unless this one was built in memory.
    pub fn stored(&self) -> Option<&FinishedGraph> {
        match self.source {
            Source::Run(graph) => Some(graph),
            Source::Memory { .. } => None,
        }
    }

    pub fn vertices(&self) -> &Vertices {
        match &self.source {
            Source::Memory { vertices, .. } => vertices,
            Source::Run(graph) => &graph.vertices,
        }
    }

    /// Whether it has more edges than a graph that is built in memory may.
    pub fn is_large(&self) -> bool {
        self.stored().is_some_and(|graph| graph.total(self.max_swap, "edges") > MAX_EDGES as u64)
    }

    /// Collects what `pick` gives for each vertex and its configuration, in order.
    pub fn select<T: Send>(
        &self,
        pick: impl Fn(u32, &[PlacementId]) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        if let Source::Memory { list, .. } = &self.source {
            let numbered = (0..).zip(list.iter());
            return Ok(numbered.filter_map(|(vertex, ids)| pick(vertex, ids)).collect());
        }
        let start =
            |shard| Selection { next_vertex: self.vertices().first_of(shard), picked: Vec::new() };
        let add = |selection: &mut Selection<T>, ids: &[PlacementId]| {
            selection.picked.extend(pick(selection.next_vertex, ids));
            selection.next_vertex += 1;
        };
        let shards = self.solver.fold_all(self.stop, start, add)?;
        Ok(shards.into_iter().flat_map(|selection| selection.picked).collect())
    }

    /// Visits each vertex in order, on this thread, and holds none.
    pub fn visit_vertices(
        &self,
        mut visit: impl FnMut(u32, &[PlacementId]) -> Result<()>,
    ) -> Result<()> {
        let mut vertex = 0;
        let mut visit_list = |list: &Configurations| {
            for ids in list.iter() {
                visit(vertex, ids)?;
                vertex += 1;
            }
            self.stop.check()
        };
        if let Source::Memory { list, .. } = &self.source {
            return visit_list(list);
        }
        let run = self.solver.run.as_ref().expect("a stored graph has its run");
        for shard in 0..run.shards() {
            run.read_shard(shard, &mut visit_list)?;
        }
        Ok(())
    }

    /// Looks up the configuration of each of `vertices`.
    pub fn configurations(
        &self,
        vertices: impl IntoIterator<Item = u32>,
    ) -> Result<BTreeMap<u32, Vec<PlacementId>>> {
        let wanted = FxHashSet::from_iter(vertices);
        let found =
            self.select(|vertex, ids| wanted.contains(&vertex).then(|| (vertex, ids.to_vec())))?;
        Ok(BTreeMap::from_iter(found))
    }

    /// The number of parts in which the edges come.
    pub fn parts(&self) -> usize {
        match &self.source {
            Source::Memory { edges, .. } => edges.len(),
            Source::Run(graph) => graph.edge_shards(),
        }
    }

    /// Visits one part of the edges of the graph for `k`.
    pub fn visit_part(&self, part: usize, k: u8, mut visit: impl FnMut(Edge)) -> Result<()> {
        let mut visit_all = |edges: &[Edge]| {
            for &edge in edges {
                if edge.swap <= k {
                    visit(edge);
                }
            }
            self.stop.check()
        };
        match &self.source {
            Source::Memory { edges, .. } => visit_all(&edges[part]),
            Source::Run(graph) => graph.read_edges(part, visit_all),
        }
    }

    pub fn visit_edges(&self, k: u8, mut visit: impl FnMut(Edge)) -> Result<()> {
        for part in 0..self.parts() {
            self.visit_part(part, k, &mut visit)?;
        }
        Ok(())
    }

    /// The source and target of every edge of the graph for `k`.
    pub fn edge_list(&self, k: u8) -> Result<Vec<(u32, u32)>> {
        let mut edges = Vec::new();
        self.visit_edges(k, |edge| edges.push((edge.source, edge.target)))?;
        Ok(edges)
    }

    pub fn graph(&self, k: u8) -> Result<Graph> {
        self.graph_of(|swap| swap <= k)
    }

    /// The graph of the edges whose swap `is_wanted`.
    pub fn graph_of(&self, is_wanted: impl Fn(u8) -> bool + Sync) -> Result<Graph> {
        let read_part = |part| {
            let mut ends = Vec::new();
            self.visit_part(part, self.max_swap, |edge| {
                if is_wanted(edge.swap) {
                    ends.push([edge.source, edge.target]);
                }
            })?;
            Ok(ends)
        };
        let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| {
            let parts = Vec::from_iter(0..self.parts());
            for some in parts.chunks(rayon::current_num_threads()) {
                let lists: Vec<_> =
                    some.par_iter().copied().map(read_part).collect::<Result<_>>()?;
                for ends in lists {
                    visit(&ends);
                }
            }
            Ok(())
        };
        Graph::from_sweeps(self.vertices().count(), &sweep)
    }

    /// The component of each vertex, as in the `components` table.
    pub fn owners(&self, k: u8) -> Result<Vec<u32>> {
        if let Some(graph) = self.stored() {
            return graph.owners(k);
        }
        let mut sets = UnionFind::new(self.vertices().count());
        self.visit_edges(k, |edge| sets.join(edge.source, edge.target))?;
        Ok(sets.into_components().component_of().to_vec())
    }
}
