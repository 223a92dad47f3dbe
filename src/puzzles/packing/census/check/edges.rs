//! Checks that every edge is a legal move, and that a sample of configurations lack none.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::engine::{Findings, Inputs, Needs};
use crate::error::Result;
use crate::puzzles::packing::census::configurations;
use crate::puzzles::packing::census::edges::{self, DealtEdges};
use crate::puzzles::packing::census::graph::Vertices;
use crate::puzzles::packing::census::parameters::Parameters;
use crate::puzzles::packing::model::{Configurations, Edge, PlacementId, PlainRules};
use crate::simd::prefetch;
use crate::stage_kit::{Checked, ROW_GROUP_ROWS, scramble};
use crate::stop::Stop;
use crate::store::Sorter;
use crate::text::units::grouped;

/// So many configurations have all their moves listed afresh, or one for so many edges if that is more.
const LEAST_SAMPLED: u64 = 100;
const EDGES_PER_SAMPLED: u64 = 1 << 14;
const MOST_SAMPLED: u64 = 30_000;
const STEPS_PER_SAMPLE: usize = 100_000_000;

/// The memory for each vertex beside its placements, which the check of components needs too.
const BYTES_PER_VERTEX: usize = 48;

/// The configuration at the far end of an edge is asked for so many edges before it is needed.
const PREFETCH_DISTANCE: usize = 4;

/// For each sampled vertex, the vertices that its edges lead to, each with its swap.
type Sample = BTreeMap<u32, Vec<(u32, u8)>>;

/// The move graphs of a run, as its checked edges give them.
pub struct CheckedGraph {
    pub vertices: Vertices,
    edges: DealtEdges,
}

impl CheckedGraph {
    /// Visits the two ends of each edge of the graph for `k`.
    pub fn sweep(&self, k: u8, mut visit: impl FnMut(usize, usize) -> Result<()>) -> Result<()> {
        self.edges.visit(k, |edges| {
            for &[source, target] in edges {
                visit(source as usize, target as usize)?;
            }
            Ok(())
        })
    }
}

pub fn check_edges(
    parameters: &Parameters,
    rules: &PlainRules,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<CheckedGraph> {
    let Parameters { ref puzzle, max_swap, .. } = *parameters;
    let configuration_reader = inputs.table(configurations::table(puzzle));
    let vertices = Vertices::of(&configuration_reader)?;
    let vertex_bytes = size_of::<PlacementId>() * puzzle.pieces().len() + BYTES_PER_VERTEX;
    let needs = Needs { shared: vertices.count() * vertex_bytes, ..Needs::default() };
    let memory = inputs.resources.allot("verify", needs, 1)?.spillable;
    let list = configurations::read(puzzle, &configuration_reader)?;
    let judge = Judge { rules, list: &list, vertices: &vertices, max_swap };

    let reader = inputs.table(edges::table());
    let sampled = pick_sample(list.len(), reader.rows());
    let sample = Mutex::new(Sample::from_iter(sampled.iter().map(|&vertex| (vertex, Vec::new()))));
    let dealt =
        DealtEdges::read(&reader, &vertices, max_swap, memory / 4, inputs, |shard, edges| {
            for &Edge { source, target, swap } in edges {
                for (vertex, neighbour) in [(source, target), (target, source)] {
                    if sampled.contains(&vertex) {
                        let mut sample = sample.lock().expect("no check has panicked");
                        sample.entry(vertex).or_default().push((neighbour, swap));
                    }
                }
            }
            judge.check_legal(edges, Checked::shard(&reader, shard))
        })?;

    let checked = Checked::table(&reader);
    check_unrepeated(&dealt, max_swap, memory / 2, inputs, checked)?;
    let count = grouped(reader.rows());
    findings.passed(format!("all {count} edges are legal moves, and none is repeated"));

    judge.check_sample(&sample.into_inner().expect("no check has panicked"), checked, findings)?;
    Ok(CheckedGraph { vertices, edges: dealt })
}

fn check_unrepeated(
    dealt: &DealtEdges,
    max_swap: u8,
    memory: usize,
    inputs: &Inputs,
    checked: Checked,
) -> Result<()> {
    (0..dealt.ranges()).into_par_iter().try_for_each(|range| {
        let mut pairs = Sorter::new(&inputs.scratch, memory / inputs.resources.threads);
        let pair = |&[source, target]: &[u32; 2]| u64::from(source) << 32 | u64::from(target);
        dealt.visit_range(range, max_swap, |edges| pairs.extend(edges.iter().map(pair)))?;
        let mut previous = None;
        pairs.finish(ROW_GROUP_ROWS, |sorted| {
            for &pair in sorted {
                checked.require(previous != Some(pair), format_args!("an edge is repeated"))?;
                previous = Some(pair);
            }
            Ok(())
        })
    })
}

/// Returns some of the vertices, the same on every machine.
fn pick_sample(vertices: usize, edges: u64) -> FxHashSet<u32> {
    let picks = (edges / EDGES_PER_SAMPLED).clamp(LEAST_SAMPLED, MOST_SAMPLED) as i64;
    let pick = |pick| Some(scramble(pick).checked_rem(vertices as u64)? as u32);
    (0..picks).filter_map(pick).collect()
}

/// Holds stored edges to the plain rules.
struct Judge<'a> {
    rules: &'a PlainRules,
    list: &'a Configurations,
    vertices: &'a Vertices,
    max_swap: u8,
}

impl Judge<'_> {
    fn ids(&self, vertex: u32) -> &[PlacementId] {
        self.list.get(vertex as usize)
    }

    fn check_legal(&self, edges: &[Edge], checked: Checked) -> Result<()> {
        for (index, &Edge { source, target, swap }) in edges.iter().enumerate() {
            if let Some(ahead) = edges.get(index + PREFETCH_DISTANCE) {
                prefetch(self.ids(ahead.source), 0);
                prefetch(self.ids(ahead.target), 0);
            }
            if !self.rules.is_swap(self.ids(source), self.ids(target), swap) {
                let [source, target] = [source, target].map(|vertex| self.vertices.id(vertex));
                let fault = format!("no {swap}-swap leads from configuration {source} to {target}");
                return Err(checked.fault(fault));
            }
        }
        Ok(())
    }

    /// Lists the moves of each sampled vertex afresh, until one has too many composites for that.
    fn check_sample(
        &self,
        sample: &Sample,
        checked: Checked,
        findings: &mut Findings,
    ) -> Result<()> {
        let has_its_moves = |&(&vertex, edges): &(&u32, &Vec<(u32, u8)>)| {
            let stored =
                edges.iter().map(|&(neighbour, swap)| (self.ids(neighbour).to_vec(), swap));
            let expected = self.rules.neighbours(
                self.ids(vertex),
                self.max_swap,
                STEPS_PER_SAMPLE,
                &Stop::new(),
            );
            expected.map(|expected| expected == BTreeMap::from_iter(stored))
        };
        let sample = Vec::from_iter(sample);
        let mut listed = 0;
        for some in sample.chunks(4 * rayon::current_num_threads()) {
            let verdicts: Vec<Option<bool>> = some.par_iter().map(has_its_moves).collect();
            let listed_before = listed;
            for (&(&vertex, _), is_right) in
                some.iter().zip(verdicts.into_iter().map_while(|verdict| verdict))
            {
                let id = self.vertices.id(vertex);
                checked.require(
                    is_right,
                    format_args!("configuration {id} has other moves than these"),
                )?;
                listed += 1;
            }
            if listed < listed_before + some.len() {
                break;
            }
        }
        if listed == 0 && !sample.is_empty() {
            findings.unchecked(
                "missing edges were not looked for, since the puzzle has too many composites",
            );
        } else {
            findings.passed(format!(
                "{} sampled configurations have exactly the moves that the edges give them",
                grouped(listed as u64)
            ));
        }
        Ok(())
    }
}
