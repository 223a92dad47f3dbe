//! Breadth-first searches on a graph, whether its edges are in memory or can only be swept in order.

use rayon::prelude::*;

use super::Graph;
use super::level::Level;
use crate::error::Result;
use crate::grid::set_bits;

/// A level of a search is wide if its vertices, so many times over, outnumber those that are left.
const WIDE_LEVEL: usize = 4;

/// A thread takes at least so many vertices at a time.
const LEAST_SHARE: usize = 1 << 12;

const UNREACHED: u32 = u32::MAX;

/// What the searches for a diameter need of a graph.
pub trait Traversable {
    fn vertices(&self) -> usize;

    fn degree(&self, vertex: usize) -> usize;

    /// The number of bits that [`Self::advance`] needs in each list of a level.
    fn places(&self) -> usize {
        self.vertices().next_multiple_of(64)
    }

    /// Reaches every neighbour of the frontier.
    fn advance(&self, level: &Level) -> Result<()>;

    /// Adds to each vertex's bits in `next` those of its neighbours in `reached`. None has more bits
    /// than `all`.
    fn spread(&self, reached: &[u64], next: &mut [u64], all: u64) -> Result<()>;

    /// Returns each vertex's distance from `source`, or `u32::MAX` if no path joins them.
    fn distances(&self, source: u32) -> Result<Vec<u32>> {
        let mut distances = vec![UNREACHED; self.vertices()];
        let mut level = Level::first(self.vertices(), self.places(), source);
        let mut distance = 0;
        while level.turn(|vertex| distances[vertex] = distance) {
            self.advance(&level)?;
            distance += 1;
        }
        Ok(distances)
    }
}

impl Traversable for Graph {
    fn vertices(&self) -> usize {
        Graph::vertices(self)
    }

    fn degree(&self, vertex: usize) -> usize {
        self.neighbours(vertex).len()
    }

    fn advance(&self, level: &Level) -> Result<()> {
        // After a wide level, most unreached vertices soon find a neighbour in it (Beamer, Asanović and Patterson, 2012).
        let is_wide = WIDE_LEVEL * level.frontier_size > level.unreached;
        let advance_word = |word: usize| {
            if is_wide {
                for vertex in set_bits(!level.reached_before[word]).map(|bit| 64 * word + bit) {
                    level.reach_from(vertex as u32, self.neighbours(vertex));
                }
                return;
            }
            for vertex in set_bits(level.frontier[word]).map(|bit| 64 * word + bit) {
                for &neighbour in self.neighbours(vertex) {
                    level.reach(neighbour);
                }
            }
        };
        let words = 0..level.frontier.len();
        if level.frontier_size < LEAST_SHARE / 4 {
            words.for_each(advance_word);
        } else {
            words.into_par_iter().with_min_len(LEAST_SHARE / 64).for_each(advance_word);
        }
        Ok(())
    }

    fn spread(&self, reached: &[u64], next: &mut [u64], all: u64) -> Result<()> {
        next.par_chunks_mut(LEAST_SHARE).enumerate().for_each(|(share, next)| {
            for (vertex, bits) in (share * LEAST_SHARE..).zip(next) {
                if *bits != all {
                    let neighbours = self.neighbours(vertex).iter();
                    *bits = neighbours.fold(*bits, |bits, &other| bits | reached[other as usize]);
                }
            }
        });
        Ok(())
    }
}
