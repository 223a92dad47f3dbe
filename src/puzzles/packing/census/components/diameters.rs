//! The diameter of every component of one move graph, within a task's memory.
//!
//! Components are dealt into bins whose edges fit in memory. The largest has a bin to itself, and so has any other that is
//! too large to share one. If its graph does not fit, its edges are swept at every step.

use std::ops::Range;

use super::kept_blocks::KeptBlocks;
use super::measurer::{Bounds, Measurer};
use crate::engine::Task;
use crate::error::Result;
use crate::graph::{Components, DiameterSearch, Graph, Sweep, SweptGraph};
use crate::store::Spill;

/// When bounds will do, a component is still measured exactly if its vertices times its edges are
/// no more than this. It is part of the format.
const MOST_EXACT_WORK: u64 = 1_000_000_000;

/// A bin's edges are held as a graph, and as one component's graph.
const BYTES_PER_EDGE: usize = 16;

/// A block of a swept graph has at most so many edges, and takes so many bytes for each while it is made.
const MOST_BLOCK_EDGES: usize = 1 << 20;
const BLOCK_BYTES_PER_EDGE: usize = 24;

/// The largest component's edges are renumbered so many at a time.
const RENUMBERED_AT_ONCE: usize = 1 << 12;

/// Returns the diameter of each component. `edge_counts` has an entry for each.
pub fn diameters(
    components: &Components,
    edge_counts: &[u64],
    edges: Sweep,
    allows_bounds: bool,
    task: &mut Task,
) -> Result<Vec<Bounds>> {
    let bounds_will_do = |component: usize| {
        let size = components.members(component).len() as u64;
        allows_bounds && size * edge_counts[component] > MOST_EXACT_WORK
    };
    // Half of the memory is for the bin in hand, and the rest for the others and for landmarks.
    let bins = fill_bins(edge_counts, (task.memory / 2 / BYTES_PER_EDGE) as u64);
    let mut lists = Spill::new(&task.scratch, bins.len(), task.memory / 8);
    deal_edges(components, &bins, edges, &mut lists)?;
    let landmark_bytes = size_of_val(components.component_of()).max(1);
    let landmarks = DiameterSearch::FEWEST_LANDMARKS + task.memory / 4 / landmark_bytes;

    let Task { stop, memory, ref scratch, ref mut journal, .. } = *task;
    let mut measurer = Measurer::resume(components, journal, landmarks)?;
    for (list, bin) in bins.into_iter().enumerate() {
        let unmeasured = measurer.measured()..bin.end;
        if unmeasured.is_empty() {
            continue;
        }
        let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| match list {
            0 => sweep_largest(components, edges, visit),
            _ => lists.visit(list, |edges| {
                visit(edges);
                stop.check()
            }),
        };
        let bin_places = components.places_of(bin.clone());
        // Bounds need no landmarks.
        let room = memory / 8 * if bounds_will_do(bin.start) { 7 } else { 5 };
        if bin.len() == 1 && Graph::bytes(bin_places.len(), edge_counts[bin.start]) > room as u64 {
            let blocks_in_hand = 8 * rayon::current_num_threads();
            let block_edges = (room / blocks_in_hand / BLOCK_BYTES_PER_EDGE).min(MOST_BLOCK_EDGES);
            let spare = block_edges * BLOCK_BYTES_PER_EDGE * rayon::current_num_threads();
            let blocks = KeptBlocks::new(scratch, room - spare, stop);
            let graph = SweptGraph::new(bin_places.len(), &sweep, block_edges.max(1), blocks)?;
            measurer.measure_next(&graph, bounds_will_do(bin.start))?;
            continue;
        }

        let graph = Graph::from_sweeps(bin_places.len(), &sweep)?;
        for component in unmeasured {
            let places = components.places_of(component..component + 1);
            if places == bin_places {
                measurer.measure_next(&graph, bounds_will_do(component))?;
            } else {
                let within_bin = places.start - bin_places.start..places.end - bin_places.start;
                measurer.measure_next(&graph.restricted(within_bin), bounds_will_do(component))?;
            }
        }
    }
    Ok(measurer.into_diameters())
}

/// Cuts the components into ranges, each of which has at most `most_edges` or just one component. The first is alone.
fn fill_bins(edge_counts: &[u64], most_edges: u64) -> Vec<Range<usize>> {
    let mut bins: Vec<Range<usize>> = Vec::new();
    let mut edges_in_last = 0;
    for (component, &edges) in edge_counts.iter().enumerate() {
        match bins.last_mut() {
            Some(last) if last.start > 0 && edges_in_last + edges <= most_edges => {
                last.end = component + 1;
                edges_in_last += edges;
            }
            _ => {
                bins.push(component..component + 1);
                edges_in_last = edges;
            }
        }
    }
    bins
}

/// Visits the edges of the largest component, with places for ends. They are nearly all the edges, and so are not dealt.
fn sweep_largest(
    components: &Components,
    edges: Sweep,
    visit: &mut dyn FnMut(&[[u32; 2]]),
) -> Result<()> {
    let size = components.members(0).len() as u32;
    let mut placed = Vec::new();
    edges(&mut |edges| {
        for some in edges.chunks(RENUMBERED_AT_ONCE) {
            placed.clear();
            placed.extend(some.iter().map(|ends| ends.map(|end| components.place(end))));
            placed.retain(|&[source, _]| source < size);
            visit(&placed);
        }
    })
}

/// Puts each edge that is not of the largest component in the list of its bin. Its ends become places, counted from the bin's first.
fn deal_edges(
    components: &Components,
    bins: &[Range<usize>],
    edges: Sweep,
    lists: &mut Spill<[u32; 2]>,
) -> Result<()> {
    if bins.len() < 2 {
        return Ok(());
    }
    let mut bin_of = Vec::with_capacity(components.count());
    let mut first_places = Vec::new();
    for (number, bin) in (0_u32..).zip(bins) {
        bin_of.resize(bin.end, number);
        first_places.push(components.places_of(bin.clone()).start as u32);
    }
    let mut deal = |edges: &[[u32; 2]]| -> Result<()> {
        for ends in edges {
            let component = components.component_of()[ends[0] as usize];
            if component == 0 {
                continue;
            }
            let bin = bin_of[component as usize] as usize;
            lists.push(bin, ends.map(|end| components.place(end) - first_places[bin]))?;
        }
        Ok(())
    };
    // A sweep's visitor cannot fail, so the first error waits here.
    let mut outcome = Ok(());
    edges(&mut |edges| {
        if outcome.is_ok() {
            outcome = deal(edges);
        }
    })?;
    outcome
}
