//! Finds the edges of a large move graph by grouping on three bodies that move as one.
//!
//! Of any 2k + 3 bodies, a k-swap leaves three in one rigid set. So for each triple of them,
//! configurations are grouped by the triple's [`Relations`], and a pair belongs to the first triple
//! on which it agrees.

use std::sync::Mutex;

use super::edge::{Edge, Progress};
use super::relations::Relations;
use super::triple::{KEYS, TripleTables, needed_bodies};
use super::triple_groups::{Groups, Scan};
use super::triple_join::{BLOCK_SIZE, TripleJoin};
use crate::error::Result;
use crate::puzzles::packing::model::{Configurations, Placement, PlacementId, Puzzle, Share};

/// A unit of work is a triple and a range of keys that has about this many configurations.
const UNIT_SIZE: usize = 1 << 22;

/// Finds the edges among the configurations of a puzzle whose pieces nearly all differ.
pub struct TripleFinder {
    tables: TripleTables,
    configurations: usize,
    block_size: usize,
    /// The lists of searches that have ended, for the next to use.
    spare: Mutex<Vec<Groups>>,
}

impl TripleFinder {
    /// Returns the number of triples, or `None` unless the puzzle has enough pieces that differ.
    pub fn triples(puzzle: &Puzzle, placements: usize, max_swap: u8) -> Option<usize> {
        let needed = needed_bodies(max_swap);
        if Relations::usable_bodies(puzzle, placements)? < needed {
            return None;
        }
        Some(needed * (needed - 1) * (needed - 2) / 6)
    }

    /// Returns the number of ranges of keys into which each triple's work is cut.
    pub fn ranges(configurations: usize) -> usize {
        configurations.div_ceil(UNIT_SIZE).max(1)
    }

    /// The puzzle must have [`Self::triples`], and fewer than 2^32 `configurations`. The `sample` of
    /// them decides which share finds which edge.
    pub fn new(
        puzzle: &Puzzle,
        placements: &[Placement],
        max_swap: u8,
        sample: &Configurations,
        configurations: usize,
    ) -> Self {
        let tables = TripleTables::new(puzzle, placements, max_swap, sample);
        Self { tables, configurations, block_size: BLOCK_SIZE, spare: Mutex::default() }
    }

    /// Uses smaller blocks. The edges stay the same; tests use it to split small groups.
    pub fn with_block_size(self, block_size: usize) -> Self {
        Self { block_size, ..self }
    }

    /// Returns the memory for each configuration that a search holds.
    pub fn member_bytes(pieces: usize) -> usize {
        let placements_position_and_key =
            size_of::<PlacementId>() * pieces + size_of::<u32>() + size_of::<u64>();
        // The lists grow by doubling.
        2 * placements_position_and_key
    }

    /// Finds the edges of `share`, and returns those that `progress` did not take.
    ///
    /// Every call must scan the same list. It holds about `most_held` configurations at a time, and so may `scan` them all in several
    /// passes for each unit of work.
    pub fn search(
        &self,
        scan: Scan,
        share: Share,
        most_held: usize,
        progress: Progress,
    ) -> Result<Vec<Edge>> {
        let ranges = Self::ranges(self.configurations);
        let passes_per_range = (self.configurations / ranges).div_ceil(most_held.max(1)).max(1);
        let passes_per_triple = (ranges * passes_per_range) as u64;
        let first_key = |pass: usize| (pass as u64 * u64::from(KEYS) / passes_per_triple) as u32;

        let mut join = TripleJoin::new(&self.tables, self.block_size, progress);
        let spare = || self.spare.lock().expect("nothing panics while it holds this");
        let pieces = self.tables.puzzle.pieces().len();
        let mut groups = spare().pop().unwrap_or_else(|| Groups::new(pieces));
        let units = self.tables.triples.len() * ranges;
        for unit in (share.index..units).step_by(share.of) {
            let triple = unit / ranges;
            let first_pass = unit % ranges * passes_per_range;
            for pass in first_pass..first_pass + passes_per_range {
                join.search(scan, &mut groups, triple, first_key(pass)..first_key(pass + 1))?;
            }
        }
        spare().push(groups);
        Ok(join.into_edges())
    }
}
