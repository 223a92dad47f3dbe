//! A graph that has each edge only under its first end, in blocks that need not be in memory.
//!
//! A block is its least vertex, and then rows. A row is a header, and then the second ends of some edges of one vertex.
//! The header has the step from the vertex of the row before, above the row's length.

use std::borrow::Cow;

use rayon::prelude::*;

use super::level::Level;
use super::{Sweep, Traversable};
use crate::error::Result;

const LENGTH_BITS: u32 = 12;
const LONGEST_ROW: usize = (1 << LENGTH_BITS) - 1;
const LONGEST_STEP: usize = u32::MAX as usize >> LENGTH_BITS;

/// Where the blocks are kept.
pub trait Blocks: Sync {
    fn push(&mut self, block: Vec<u32>) -> Result<()>;

    fn count(&self) -> usize;

    fn get(&self, block: usize) -> Result<Cow<'_, [u32]>>;
}

/// Sorts some edges into rows, by counting. There must be at least one.
fn pack(edges: &[[u32; 2]]) -> Vec<u32> {
    let firsts = edges.iter().map(|&[first, _]| first);
    let least = firsts.clone().fold(u32::MAX, u32::min);
    let mut ends = vec![0_u32; (firsts.clone().fold(0, u32::max) - least) as usize + 1];
    for first in firsts {
        ends[(first - least) as usize] += 1;
    }
    let mut total = 0;
    for end in &mut ends {
        total += std::mem::replace(end, total);
    }
    let mut seconds = vec![0; edges.len()];
    for &[first, second] in edges {
        let end = &mut ends[(first - least) as usize];
        seconds[*end as usize] = second;
        *end += 1;
    }

    let mut words = Vec::with_capacity(edges.len() + ends.len().min(edges.len()) + 1);
    words.push(least);
    let mut start = 0;
    let mut step = 0;
    for end in ends {
        if step == LONGEST_STEP {
            words.push((std::mem::take(&mut step) << LENGTH_BITS) as u32);
        }
        for row in seconds[start..end as usize].chunks(LONGEST_ROW) {
            words.push((std::mem::take(&mut step) << LENGTH_BITS | row.len()) as u32);
            words.extend_from_slice(row);
        }
        start = end as usize;
        step += 1;
    }
    words.shrink_to_fit();
    words
}

#[inline(always)]
fn visit_rows(block: &[u32], mut visit: impl FnMut(u32, &[u32])) {
    let mut vertex = block[0];
    let mut rest = &block[1..];
    while let Some((&header, after)) = rest.split_first() {
        vertex += header >> LENGTH_BITS;
        let row;
        (row, rest) = after.split_at(header as usize & LONGEST_ROW);
        visit(vertex, row);
    }
}

pub struct SweptGraph<B> {
    degrees: Vec<u32>,
    blocks: B,
}

impl<B: Blocks> SweptGraph<B> {
    /// Sweeps once, and makes a block of every `block_edges` or so. Rows are longest if the edges of a vertex
    /// come close together.
    pub fn new(vertices: usize, sweep: Sweep, block_edges: usize, mut blocks: B) -> Result<Self> {
        let mut degrees = vec![0; vertices];
        let mut store = |edges: &mut Vec<[u32; 2]>| {
            let count_ends = || {
                for &end in edges.as_flattened() {
                    degrees[end as usize] += 1;
                }
            };
            let (block, ()) = rayon::join(|| pack(edges), count_ends);
            edges.clear();
            blocks.push(block)
        };
        let mut waiting = Vec::new();
        // A sweep's visitor cannot fail, so the first error waits here.
        let mut outcome = Ok(());
        sweep(&mut |edges| {
            if outcome.is_ok() {
                waiting.extend_from_slice(edges);
            }
            if waiting.len() >= block_edges {
                outcome = store(&mut waiting);
            }
        })?;
        outcome?;
        if !waiting.is_empty() {
            store(&mut waiting)?;
        }
        Ok(Self { degrees, blocks })
    }
}

impl<B: Blocks> Traversable for SweptGraph<B> {
    fn vertices(&self) -> usize {
        self.degrees.len()
    }

    fn degree(&self, vertex: usize) -> usize {
        self.degrees[vertex] as usize
    }

    fn advance(&self, level: &Level) -> Result<()> {
        let blocks = &self.blocks;
        (0..blocks.count()).into_par_iter().try_for_each(|block| {
            visit_rows(&blocks.get(block)?, |vertex, row| {
                if !level.was_reached(vertex) {
                    level.reach_from(vertex, row);
                } else if level.is_in_frontier(vertex) {
                    for &neighbour in row {
                        level.reach(neighbour);
                    }
                }
            });
            Ok(())
        })
    }

    fn spread(&self, reached: &[u64], next: &mut [u64], _: u64) -> Result<()> {
        for block in 0..self.blocks.count() {
            visit_rows(&self.blocks.get(block)?, |vertex, row| {
                for &neighbour in row {
                    next[vertex as usize] |= reached[neighbour as usize];
                    next[neighbour as usize] |= reached[vertex as usize];
                }
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_steps_too_long_for_a_header_read_back() {
        let step = LONGEST_STEP as u32;
        let mut edges = Vec::from_iter((0..2 * LONGEST_ROW as u32 + 1).map(|second| [7, second]));
        edges.extend([[7 + step, 1], [8 + 2 * step, 2], [9 + 5 * step, 3]]);
        let mut read = Vec::new();
        visit_rows(&pack(&edges), |first, row| {
            read.extend(row.iter().map(|&second| [first, second]))
        });
        assert!(read == edges);
    }
}
