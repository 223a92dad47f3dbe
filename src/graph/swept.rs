//! A graph that has each edge only once, in four bytes, and in blocks that need not be in memory.
//!
//! The vertices are cut into *stretches*, and a *tile* is some edges from one stretch to another. A block is a row of tiles.
//! Each is a word with its two stretches, its number of edges, and then a word for each edge, with its places in those.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::level::Level;
use super::{Sweep, Traversable};
use crate::error::Result;
use crate::simd::multiversion;

const STRETCH: usize = 1 << u16::BITS;
const STRETCH_WORDS: usize = STRETCH / 64;

/// A frontier is sparse if it has under one in so many of the vertices.
const SPARSE: usize = 128;

/// Where the blocks are kept.
pub trait Blocks: Sync {
    fn push(&mut self, block: Vec<u32>) -> Result<()>;

    fn count(&self) -> usize;

    fn get(&self, block: usize) -> Result<Cow<'_, [u32]>>;
}

#[inline(always)]
fn join([high, low]: [usize; 2]) -> u32 {
    (high * STRETCH + low) as u32
}

#[inline(always)]
fn split(word: u32) -> [usize; 2] {
    [word as usize / STRETCH, word as usize % STRETCH]
}

/// Sorts some edges into tiles, by counting. There must be at least one.
fn pack(edges: &[[u32; 2]], stretches: usize) -> Vec<u32> {
    let firsts = edges.iter().map(|&[first, _]| split(first)[0]);
    let (least, greatest) =
        (firsts.clone().fold(stretches, usize::min), firsts.fold(0, usize::max));
    let tile_of =
        |[first, second]: [u32; 2]| (split(first)[0] - least) * stretches + split(second)[0];
    // It holds first the length of each tile, and then where its next edge goes.
    let mut cursors = vec![0_u32; (greatest - least + 1) * stretches];
    for &edge in edges {
        cursors[tile_of(edge)] += 1;
    }

    let tiles = cursors.iter().filter(|&&length| length > 0).count();
    let mut words = vec![0; 2 * tiles + edges.len()];
    let mut start = 0;
    for (tile, cursor) in cursors.iter_mut().enumerate().filter(|(_, length)| **length > 0) {
        let length = *cursor;
        words[start] = join([least + tile / stretches, tile % stretches]);
        words[start + 1] = length;
        *cursor = start as u32 + 2;
        start += 2 + length as usize;
    }
    for &edge in edges {
        let cursor = &mut cursors[tile_of(edge)];
        words[*cursor as usize] = join(edge.map(|end| split(end)[1]));
        *cursor += 1;
    }
    words
}

/// The two stretches of each tile of a block, and its edges.
#[inline(always)]
fn tiles(mut block: &[u32]) -> impl Iterator<Item = ([usize; 2], &[u32])> {
    std::iter::from_fn(move || {
        let (&[stretches, length], rest) = block.split_first_chunk()?;
        let edges;
        (edges, block) = rest.split_at(length as usize);
        Some((split(stretches), edges))
    })
}

#[inline(always)]
fn ends(stretches: [usize; 2], edge: u32) -> [u32; 2] {
    let places = split(edge);
    [join([stretches[0], places[0]]), join([stretches[1], places[1]])]
}

/// Reaches the neighbours of the frontier by the edges of one block. `is_active` says which stretches it meets.
#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn advance_block(block: &[u32], level: &Level, is_active: &[bool]) {
    let is_sparse = SPARSE * level.frontier_size < 64 * level.frontier.len();
    for (stretches, edges) in tiles(block) {
        if !is_active[stretches[0]] && !is_active[stretches[1]] {
            continue;
        }
        let frontiers =
            stretches.map(|stretch| &level.frontier.as_chunks::<STRETCH_WORDS>().0[stretch]);
        let reached =
            stretches.map(|stretch| &level.reached.as_chunks::<STRETCH_WORDS>().0[stretch]);
        for &edge in edges {
            let places = split(edge);
            let is_in_frontier =
                |end: usize| frontiers[end][places[end] / 64] >> (places[end] % 64);
            if is_sparse && (is_in_frontier(0) | is_in_frontier(1)) & 1 == 0 {
                continue;
            }
            // This holds just once for each vertex, so the branch is easy to predict.
            let is_new =
                |end: usize| !reached[end][places[end] / 64].load(Relaxed) >> (places[end] % 64);
            if (is_in_frontier(0) & is_new(1) | is_in_frontier(1) & is_new(0)) & 1 == 1 {
                let [first, second] = ends(stretches, edge);
                level.reach(first);
                level.reach(second);
            }
        }
    }
}

pub struct SweptGraph<B> {
    degrees: Vec<u32>,
    blocks: B,
}

impl<B: Blocks> SweptGraph<B> {
    /// Sweeps once, and makes a block of every `block_edges` or so. Tiles are largest if the edges come by their first ends.
    pub fn new(vertices: usize, sweep: Sweep, block_edges: usize, mut blocks: B) -> Result<Self> {
        let mut store = |edges: &mut Vec<[u32; 2]>| {
            let block = pack(edges, vertices.div_ceil(STRETCH));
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

        let mut degrees = vec![0; vertices];
        for block in 0..blocks.count() {
            for (stretches, edges) in tiles(&blocks.get(block)?) {
                for end in edges.iter().flat_map(|&edge| ends(stretches, edge)) {
                    degrees[end as usize] += 1;
                }
            }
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

    fn places(&self) -> usize {
        self.vertices().next_multiple_of(STRETCH)
    }

    fn advance(&self, level: &Level) -> Result<()> {
        let has_any = |words: &[u64]| words.iter().any(|&word| word != 0);
        let is_active = Vec::from_iter(level.frontier.chunks(STRETCH_WORDS).map(has_any));
        (0..self.blocks.count()).into_par_iter().try_for_each(|block| {
            advance_block(&self.blocks.get(block)?, level, &is_active);
            Ok(())
        })
    }

    fn spread(&self, reached: &[u64], next: &mut [u64], _: u64) -> Result<()> {
        for block in 0..self.blocks.count() {
            for (stretches, edges) in tiles(&self.blocks.get(block)?) {
                for &edge in edges {
                    let [first, second] = ends(stretches, edge).map(|end| end as usize);
                    next[first] |= reached[second];
                    next[second] |= reached[first];
                }
            }
        }
        Ok(())
    }
}
