//! Finds the edges within the groups of configurations that agree on a triple.
//!
//! Three tests follow each other, each dearer than the last. A [`Screen`] compares one configuration with
//! hundreds at a time on eight bodies. A count of rigid sets looks at all the bodies of one pair. Then a
//! [`SwapSearch`] decides exactly.

use std::ops::Range;

use super::edge::{Edge, Progress};
use super::relations::{Row, least_rigid_sets};
use super::screen::{Screen, Targets};
use super::swap::SwapSearch;
use super::triple::{Triple, TripleTables};
use super::triple_groups::{Entry, Groups, Part, Scan};
use crate::error::Result;
use crate::grid::set_bits;
use crate::puzzles::packing::model::Configurations;
use crate::simd::lanes::{self, LANES};
use crate::simd::{multiversion, prefetch};

/// The most targets in a block.
pub const BLOCK_SIZE: usize = Targets::CAPACITY;

/// The pairs of a group that is no larger than this are quicker to count than to screen.
const LARGEST_UNSCREENED: usize = 24;

/// Progress is reported after about this many sources have been screened.
const SOURCES_PER_REPORT: usize = 1 << 13;

/// A member's placements are asked for this many members before they are needed.
const PREFETCH_DISTANCE: usize = 8;

/// Returns the checkpoint after one block of one group.
fn checkpoint(triple: usize, key: u32, block: usize) -> u128 {
    (triple as u128) << 96 | u128::from(key) << 64 | (block as u128 + 1)
}

/// One thread's search of some groups, and the edges that it has found.
pub struct TripleJoin<'a, 'p> {
    tables: &'a TripleTables,
    block_size: usize,
    swaps: SwapSearch<'a>,
    screen: Screen,
    /// The members of the group in hand.
    members: Configurations,
    /// Where each of those stands in the list of all configurations.
    positions: Vec<u32>,
    /// The relations of each. There may be more rows than members.
    rows: Vec<Row>,
    progress: Progress<'p>,
    edges: Vec<Edge>,
}

impl<'a, 'p> TripleJoin<'a, 'p> {
    /// `block_size` is at most [`BLOCK_SIZE`].
    pub fn new(tables: &'a TripleTables, block_size: usize, progress: Progress<'p>) -> Self {
        Self {
            tables,
            block_size,
            swaps: SwapSearch::new(&tables.puzzle, &tables.poses),
            screen: Screen::new(),
            members: Configurations::new(tables.puzzle.pieces().len()),
            positions: Vec::new(),
            rows: Vec::new(),
            progress,
            edges: Vec::new(),
        }
    }

    /// Returns the edges that no report took.
    pub fn into_edges(self) -> Vec<Edge> {
        self.edges
    }

    /// Searches the groups of one triple whose keys are in a range, which it holds in `groups`.
    pub fn search(
        &mut self,
        scan: Scan,
        groups: &mut Groups,
        triple_index: usize,
        keys: Range<u32>,
    ) -> Result<()> {
        let resume_at = self.progress.resume_at;
        if checkpoint(triple_index, keys.end, 0) <= resume_at {
            return Ok(());
        }
        let triple = &self.tables.triples[triple_index];
        groups.hold(scan, self.tables, triple_index, keys)?;
        let sources_per_report = SOURCES_PER_REPORT * self.block_size / BLOCK_SIZE;
        let mut unreported_sources = 0;
        for (part, group) in groups.iter() {
            let key = group[0].key();
            if group.len() < 2 || checkpoint(triple_index, key + 1, 0) <= resume_at {
                continue;
            }
            self.load_group(part, group, triple);
            for (block, start) in (0..group.len()).step_by(self.block_size).enumerate() {
                let targets = start..group.len().min(start + self.block_size);
                let reached = checkpoint(triple_index, key, block);
                if reached > resume_at {
                    unreported_sources += targets.end;
                    search_block(self, triple, targets);
                }
                if unreported_sources >= sources_per_report {
                    unreported_sources = 0;
                    (self.progress.report)(reached, &mut self.edges)?;
                }
            }
        }
        Ok(())
    }

    /// Makes `group` the group in hand.
    #[inline(never)]
    fn load_group(&mut self, part: &Part, group: &[Entry], triple: &Triple) {
        self.positions.clear();
        self.positions.extend(group.iter().map(|&entry| part.position(entry)));
        self.members.clear();
        self.rows.resize(self.rows.len().max(group.len()), [0; _]);
        for (index, (&entry, row)) in group.iter().zip(&mut self.rows).enumerate() {
            let ahead = part.ids(*group.get(index + PREFETCH_DISTANCE).unwrap_or(&entry));
            prefetch(ahead, 0);
            prefetch(ahead, ahead.len() - 1);
            self.members.push_slice(part.ids(entry));
            self.tables.relations.fill_row(part.ids(entry), &triple.lineup, row);
        }
    }
}

/// Finds the edges from any earlier member of the group in hand to one of `targets`.
#[multiversion(targets(
    "x86_64+avx512vl+avx512bw+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn search_block(join: &mut TripleJoin<'_, '_>, triple: &Triple, targets: Range<usize>) {
    let TripleJoin { tables, swaps, screen, members, positions, rows, edges, .. } = join;
    let max_swap = tables.max_swap;
    let target_rows = &rows[targets.clone()];
    let is_screened = targets.end > LARGEST_UNSCREENED;
    if is_screened {
        screen.load(target_rows);
    }

    let all_targets = Targets::of(0..targets.len());
    let mut candidates = [0; BLOCK_SIZE];
    for (source, row) in rows[..targets.end - 1].iter().enumerate() {
        let passing = match max_swap {
            _ if !is_screened => all_targets,
            1 => screen.passing::<1>(row),
            2 => screen.passing::<2>(row),
            3 => screen.passing::<3>(row),
            _ => screen.passing::<4>(row),
        };
        // Few targets pass, so a loop over the words that have any is the easier to predict.
        let first_later = (source + 1).saturating_sub(targets.start);
        let mut words =
            u64::from(!lanes::subsets(&passing.0, 0)) >> (first_later / 64) << (first_later / 64);
        let mut count = 0;
        while let Some(word) = set_bits(words).next() {
            words &= words - 1;
            let later = u64::MAX << first_later.saturating_sub(64 * word);
            for target in set_bits(passing.0[word % LANES] & all_targets.0[word % LANES] & later)
                .map(|bit| 64 * word + bit)
            {
                let equal = lanes::equal_rows(row, &target_rows[target]);
                let may_be_edge = least_rigid_sets(equal) <= u32::from(max_swap) + 1;
                // Every target is written, but only one that passes is kept. That needs no branch.
                candidates[count % BLOCK_SIZE] = targets.start + target;
                count += usize::from(may_be_edge & triple.is_first_to_group(equal));
            }
        }
        if count == 0 {
            continue;
        }

        swaps.set_source(members.get(source));
        for &target in &candidates[..count] {
            if let Some(swap) = swaps.least_swap(members.get(target), max_swap) {
                edges.push(Edge { source: positions[source], target: positions[target], swap });
            }
        }
    }
    if is_screened {
        screen.unload(target_rows);
    }
}
