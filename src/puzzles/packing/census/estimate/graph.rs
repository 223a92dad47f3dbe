//! Estimates the `edges` and `components` stages.

use std::time::Duration;

use super::probes::{EdgesWithin, edges_within, mean_degrees};
use super::sample::Sampled;
use crate::engine::{Resources, StageEstimate, TableSize, timed};
use crate::error::Result;
use crate::puzzles::packing::census::components;
use crate::puzzles::packing::census::edges::{Division, by_links, by_triples};
use crate::puzzles::packing::census::graph::MAX_EDGES;
use crate::puzzles::packing::census::parameters::Parameters;
use crate::puzzles::packing::model::{EdgeMethod, LinkCounts, LinkFinder, Placement};
use crate::text::units::{duration, grouped};

// These are fitted to runs of 10,000 to 16,000,000 configurations. The time to compare within groups
// is also multiplied by the square root of the number of configurations.
const LINK_COMPARING_SECONDS_PER_TIE: f64 = 1.5e-9;
const LINK_SECONDS_PER_EDGE: f64 = 0.5e-6;
/// A member is one configuration in the groups of one triple.
const TRIPLE_GROUPING_SECONDS_PER_MEMBER: f64 = 130e-9;
const TRIPLE_COMPARING_SECONDS_PER_MEMBER: f64 = 0.035e-9;
const TRIPLE_SECONDS_PER_EDGE: f64 = 0.33e-6;
/// This covers the sweeps of all the edges for the bounds on a diameter.
const BOUNDS_SECONDS_PER_EDGE: f64 = 0.14e-6;
const COMPONENT_SECONDS_PER_EDGE: f64 = 200e-9;
/// This is for a search from 64 vertices at once.
const SWEEP_SECONDS_PER_EDGE: f64 = 30e-9;

/// A configuration is in the groups of this share of its links.
const GROUPED_TIES: f64 = 0.7;

/// Exact diameters that could take longer than this get a warning.
const LONG_DIAMETER_SECONDS: f64 = 600.0;

pub fn graph_stages(
    parameters: &Parameters,
    placements: &[Placement],
    sample: &Sampled,
    effort: Duration,
    resources: Resources,
) -> Result<[StageEstimate; 2]> {
    let Parameters { ref puzzle, max_swap, .. } = *parameters;
    let trial = Trial::run(parameters, placements, sample, effort)?;
    let by_swap = edges_by_swap(parameters, sample, &trial.within, effort);
    let edges: f64 = by_swap.iter().sum();

    let pieces = puzzle.pieces().len();
    let count = sample.count as usize;
    let Division { method, tasks } = Division::new(puzzle, placements.len(), max_swap, count, None);
    let costs = match method {
        EdgeMethod::Links => costs_by_links(pieces, sample, &trial, edges, resources),
        EdgeMethod::Triples { triples } => StageEstimate {
            seconds: seconds_by_triples(triples, sample.count, edges),
            needs: by_triples::plan_memory(pieces, placements.len(), count, resources).needs,
            ..Default::default()
        },
    };
    // Nearly all of a row is its target, which is as good as random.
    let edge_bytes = 0.7 + sample.count.max(2.0).log2() / 8.0;
    let edges_stage =
        StageEstimate { tasks, tables: vec![TableSize::about(edges, edge_bytes)], ..costs };
    Ok([edges_stage, components_stage(parameters, sample.count, &by_swap, resources)])
}

/// A search for edges by links, on the sample alone.
struct Trial {
    finder: LinkFinder,
    linking_seconds: f64,
    within: EdgesWithin,
}

impl Trial {
    fn run(
        parameters: &Parameters,
        placements: &[Placement],
        sample: &Sampled,
        effort: Duration,
    ) -> Result<Self> {
        let ((finder, linked), linking_seconds) = timed(|| {
            let mut counts = LinkCounts::new(&parameters.puzzle, placements);
            counts.add(&sample.list);
            let finder = LinkFinder::new(&parameters.puzzle, counts, parameters.max_swap);
            let linked = finder.link(sample.list.clone(), 0);
            (finder, linked)
        });
        let within = edges_within(&finder, &linked, parameters.max_swap, effort)?;
        Ok(Self { finder, linking_seconds, within })
    }
}

/// Returns the edges of the whole graph, for each swap from 1.
fn edges_by_swap(
    parameters: &Parameters,
    sample: &Sampled,
    within: &EdgesWithin,
    effort: Duration,
) -> Vec<f64> {
    if !sample.is_partial() {
        return within.by_swap.clone();
    }
    match mean_degrees(&parameters.puzzle, &sample.list, parameters.max_swap, effort) {
        Some(degrees) => degrees.iter().map(|degree| degree * sample.count / 2.0).collect(),
        // An edge is within the sample only if both of its ends are.
        None => {
            within.by_swap.iter().map(|edges| edges * sample.scale() * sample.scale()).collect()
        }
    }
}

/// Returns the time, memory and spill of the `edges` stage, if it goes by links.
fn costs_by_links(
    pieces: usize,
    sample: &Sampled,
    trial: &Trial,
    edges: f64,
    resources: Resources,
) -> StageEstimate {
    let Trial { finder, linking_seconds, within } = trial;
    let workload = by_links::Workload {
        pieces,
        configurations: sample.count as usize,
        links: finder.links(),
        ties: (finder.ties() as f64 * sample.scale()) as usize,
        largest_group: (finder.largest_group() as f64 * sample.scale()) as usize,
        edges: edges as usize,
    };
    let ties = workload.ties as f64;
    let searching_seconds = if sample.is_partial() {
        let seconds_per_edge =
            within.seconds / (within.by_swap.iter().sum::<f64>() + sample.listed());
        ties * sample.count.sqrt() * LINK_COMPARING_SECONDS_PER_TIE
            + edges * seconds_per_edge.max(LINK_SECONDS_PER_EDGE)
    } else {
        within.seconds
    };

    let memory = workload.plan_memory(resources);
    let stored_members = if memory.is_in_memory { 0.0 } else { GROUPED_TIES * ties };
    // A member from disk is linked again, which is half the work of counting and linking it.
    let relinking_seconds = stored_members * linking_seconds / sample.listed() / 2.0;
    let member_bytes = 4 + 2 * pieces as u64;
    StageEstimate {
        seconds: searching_seconds + relinking_seconds,
        setup_seconds: linking_seconds * sample.scale(),
        needs: memory.needs,
        spilled_bytes: stored_members as u64 * member_bytes,
        ..Default::default()
    }
}

fn seconds_by_triples(triples: usize, configurations: f64, edges: f64) -> f64 {
    let members = (triples * configurations as usize) as f64;
    members * TRIPLE_GROUPING_SECONDS_PER_MEMBER
        + members * configurations.sqrt() * TRIPLE_COMPARING_SECONDS_PER_MEMBER
        + edges * TRIPLE_SECONDS_PER_EDGE
}

fn components_stage(
    parameters: &Parameters,
    vertices: f64,
    by_swap: &[f64],
    resources: Resources,
) -> StageEstimate {
    let edges: f64 = by_swap.iter().sum();
    let allows_bounds = parameters.diameters.allows_bounds(vertices as usize, edges as u64);
    let needs = components::needs(vertices as usize, edges as usize, allows_bounds, resources);
    let mut size_of_all_graphs = 0.0;
    for k in 1..=by_swap.len() {
        size_of_all_graphs += by_swap[..k].iter().sum::<f64>() + vertices;
    }
    // The greatest k takes longest, and further threads speed up only part of it. So its edges count as setup,
    // and the other graphs as work that threads share.
    let seconds_per_edge =
        if allows_bounds { BOUNDS_SECONDS_PER_EDGE } else { COMPONENT_SECONDS_PER_EDGE };
    StageEstimate {
        is_shared: false,
        tasks: parameters.max_swap.into(),
        tables: vec![TableSize::about(vertices * f64::from(parameters.max_swap), 0.5)],
        seconds: (size_of_all_graphs - edges) * COMPONENT_SECONDS_PER_EDGE,
        setup_seconds: edges * seconds_per_edge,
        needs,
        spilled_bytes: (8.0 * edges - needs.shared as f64) as u64,
        warning: components_warning(vertices, edges, allows_bounds),
    }
}

fn components_warning(vertices: f64, edges: f64, allows_bounds: bool) -> Option<String> {
    if edges > MAX_EDGES as f64 {
        return Some(format!(
            "the move graph has about {edges:.1e} edges, over the limit of {}; try a smaller max_swap",
            grouped(MAX_EDGES)
        ));
    }
    let worst_seconds = vertices / 64.0 * edges * SWEEP_SECONDS_PER_EDGE;
    if worst_seconds > LONG_DIAMETER_SECONDS && !allows_bounds {
        return Some(format!(
            "no sample foresees the time for exact diameters, which at the worst is {}; \
             diameters=bounds is quick",
            duration(worst_seconds)
        ));
    }
    None
}
