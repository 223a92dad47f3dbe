//! The edges of a finished run, dealt into lists by their swap and by a range of sources.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::table::read_shard;
use crate::engine::Inputs;
use crate::error::Result;
use crate::puzzles::packing::census::graph::Vertices;
use crate::puzzles::packing::model::Edge;
use crate::store::{Spill, TableReader};
use crate::text::units::MIB;

/// A range has so many sources. Its edges can then be sorted within the cache.
const RANGE_SOURCES: usize = 1 << 15;

const EDGES_READ_AHEAD: usize = 1 << 16;

/// Roughly what a thread takes to read a shard.
const READER_BYTES: usize = 4 * MIB;

/// The order of the edges within a list depends on the threads.
pub struct DealtEdges {
    lists: Spill<[u32; 2]>,
    max_swap: usize,
}

impl DealtEdges {
    /// Reads the table on every thread, and keeps up to `memory` bytes of it off the disk. `inspect` sees each batch
    /// of edges with the number of its shard.
    pub fn read(
        reader: &TableReader,
        vertices: &Vertices,
        max_swap: u8,
        memory: usize,
        inputs: &Inputs,
        inspect: impl Fn(usize, &[Edge]) -> Result<()> + Sync,
    ) -> Result<Self> {
        let swaps = usize::from(max_swap);
        let count = vertices.count().div_ceil(RANGE_SOURCES) * swaps;
        let is_kept = reader.rows() as usize * size_of::<[u32; 2]>() <= memory;
        // A spill keeps half of its budget for its lists to grow into. One that must spill gains nothing from a large one.
        let budget = if is_kept { 2 * memory } else { (2 * memory).min(256 * MIB) }.max(MIB);
        let lists = Mutex::new(Spill::new(&inputs.scratch, count, budget));
        let range_of = |edge: &Edge| edge.source as usize / RANGE_SOURCES;
        let deal_shard = |shard| {
            let mut by_swap = vec![Vec::new(); swaps];
            read_shard(reader, shard, vertices, max_swap, |edges| {
                inputs.stop.check()?;
                inspect(shard, edges)?;
                for run in edges.chunk_by(|edge, next| range_of(edge) == range_of(next)) {
                    for edge in run {
                        by_swap[usize::from(edge.swap) - 1].push([edge.source, edge.target]);
                    }
                    let mut lists = lists.lock().expect("no reader has panicked");
                    for (list, ends) in (range_of(&run[0]) * swaps..).zip(&mut by_swap) {
                        lists.extend(list, ends)?;
                        ends.clear();
                    }
                }
                Ok(())
            })
        };
        let next_shard = AtomicUsize::new(0);
        let shards = || {
            let numbers = std::iter::repeat_with(|| next_shard.fetch_add(1, Ordering::Relaxed));
            numbers.take_while(|&shard| shard < reader.shards())
        };
        let readers =
            (inputs.resources.usable() / 4 / READER_BYTES).clamp(1, inputs.resources.threads);
        (0..readers).into_par_iter().try_for_each(|_| shards().try_for_each(deal_shard))?;
        Ok(Self { lists: lists.into_inner().expect("no reader has panicked"), max_swap: swaps })
    }

    pub fn ranges(&self) -> usize {
        self.lists.lists() / self.max_swap
    }

    /// Visits the two ends of each edge of the graph for `k` whose source is in one range, many at a time.
    pub fn visit_range(
        &self,
        range: usize,
        k: u8,
        mut visit: impl FnMut(&[[u32; 2]]) -> Result<()>,
    ) -> Result<()> {
        for list in (range * self.max_swap..).take(k.into()) {
            self.lists.visit(list, &mut visit)?;
        }
        Ok(())
    }

    /// Does that for each range in turn. Another thread, if one is idle, reads ahead.
    pub fn visit(&self, k: u8, mut visit: impl FnMut(&[[u32; 2]]) -> Result<()>) -> Result<()> {
        let lists = (0..self.lists.lists()).filter(|list| list % self.max_swap < k.into());
        let mut pieces = lists.flat_map(|list| {
            let length = self.lists.len(list);
            let starts = (0..length).step_by(EDGES_READ_AHEAD);
            starts.map(move |start| (list, start..length.min(start + EDGES_READ_AHEAD)))
        });
        let mut read_next = || pieces.next().map(|(list, range)| self.lists.read(list, range));
        let mut next = read_next();
        while let Some(edges) = next.take() {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = read_next());
                visit(&edges?)
            })?;
        }
        Ok(())
    }
}
