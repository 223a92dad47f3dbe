//! One step of a breadth-first search, which several threads may take together.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::grid::set_bits;

/// Each list has a bit for each vertex, and so stays in the cache far longer than the distances would.
pub struct Level {
    /// The vertices that the last step reached.
    pub(super) frontier: Vec<u64>,
    /// Those that any earlier step reached, and the places beyond the last vertex.
    pub(super) reached_before: Vec<u64>,
    /// The same, with those that this step has reached so far.
    pub(super) reached: Vec<AtomicU64>,
    pub(super) frontier_size: usize,
    pub(super) unreached: usize,
}

impl Level {
    /// The step that reaches only `source`. Its lists have so many `places`, which are whole words.
    pub(super) fn first(vertices: usize, places: usize, source: u32) -> Self {
        let beyond =
            |word: usize| u64::MAX.unbounded_shl(vertices.saturating_sub(64 * word).min(64) as u32);
        let reached_before = Vec::from_iter((0..places / 64).map(beyond));
        let level = Self {
            frontier: vec![0; places / 64],
            reached: reached_before.iter().copied().map(AtomicU64::new).collect(),
            reached_before,
            frontier_size: 0,
            unreached: vertices,
        };
        level.reach(source);
        level
    }

    /// Visits what this step has reached, and begins the next. Returns whether that could reach more.
    pub(super) fn turn(&mut self, mut visit: impl FnMut(usize)) -> bool {
        self.frontier_size = 0;
        for (word, reached) in self.reached.iter_mut().enumerate() {
            let reached = *reached.get_mut();
            self.frontier[word] =
                reached ^ std::mem::replace(&mut self.reached_before[word], reached);
            for bit in set_bits(self.frontier[word]) {
                visit(64 * word + bit);
                self.frontier_size += 1;
            }
        }
        self.unreached -= self.frontier_size;
        self.frontier_size > 0 && self.unreached > 0
    }

    /// Notes that this step reaches `vertex`, unless an earlier one did.
    #[inline(always)]
    pub(super) fn reach(&self, vertex: u32) {
        let word = &self.reached[vertex as usize / 64];
        let bit = 1 << (vertex % 64);
        // Most are known already, and a load is far cheaper than an atomic change.
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }

    /// Reaches `vertex` if one of its `neighbours` is in the frontier.
    #[inline(always)]
    pub(super) fn reach_from(&self, vertex: u32, neighbours: &[u32]) {
        let is_in_frontier =
            |&other: &u32| self.frontier[other as usize / 64] >> (other % 64) & 1 == 1;
        if neighbours.iter().any(is_in_frontier) {
            self.reach(vertex);
        }
    }
}
