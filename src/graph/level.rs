//! One step of a breadth-first search, which several threads may take together.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::grid::set_bits;

/// Each list has a bit for each vertex, and so stays in the cache far longer than the distances would.
pub struct Level {
    /// The vertices that the last step reached.
    pub(super) frontier: Vec<u64>,
    /// Those that any earlier step reached, and the places beyond the last vertex.
    pub(super) reached: Vec<u64>,
    /// Those that this step has reached so far.
    next: Vec<AtomicU64>,
    pub(super) frontier_size: usize,
    pub(super) unreached: usize,
}

#[inline(always)]
fn has(bits: &[u64], vertex: u32) -> bool {
    bits[vertex as usize / 64] >> (vertex % 64) & 1 == 1
}

impl Level {
    /// The step that reaches only `source`.
    pub(super) fn first(vertices: usize, source: u32) -> Self {
        let words = vertices / 64 + 1;
        let mut reached = vec![0; words];
        reached[words - 1] = u64::MAX << (vertices % 64);
        let next = (0..words).map(|_| AtomicU64::new(0)).collect();
        let level =
            Self { frontier: vec![0; words], reached, next, frontier_size: 0, unreached: vertices };
        level.reach(source);
        level
    }

    /// Visits what this step has reached, and begins the next. Returns whether that could reach more.
    pub(super) fn turn(&mut self, mut visit: impl FnMut(usize)) -> bool {
        self.frontier_size = 0;
        for (word, next) in self.next.iter_mut().enumerate() {
            let bits = std::mem::take(next.get_mut());
            self.frontier[word] = bits;
            self.reached[word] |= bits;
            for bit in set_bits(bits) {
                visit(64 * word + bit);
                self.frontier_size += 1;
            }
        }
        self.unreached -= self.frontier_size;
        self.frontier_size > 0 && self.unreached > 0
    }

    #[inline(always)]
    pub(super) fn is_in_frontier(&self, vertex: u32) -> bool {
        has(&self.frontier, vertex)
    }

    #[inline(always)]
    pub(super) fn was_reached(&self, vertex: u32) -> bool {
        has(&self.reached, vertex)
    }

    /// Notes that this step reaches `vertex`, unless an earlier one did.
    #[inline(always)]
    pub(super) fn reach(&self, vertex: u32) {
        let word = vertex as usize / 64;
        let bit = 1 << (vertex % 64);
        // Most are known already, and a load is far cheaper than an atomic change.
        if (self.reached[word] | self.next[word].load(Relaxed)) & bit == 0 {
            self.next[word].fetch_or(bit, Relaxed);
        }
    }

    /// Reaches `vertex` if one of its `neighbours` is in the frontier.
    #[inline(always)]
    pub(super) fn reach_from(&self, vertex: u32, neighbours: &[u32]) {
        if neighbours.iter().any(|&neighbour| self.is_in_frontier(neighbour)) {
            self.reach(vertex);
        }
    }
}
