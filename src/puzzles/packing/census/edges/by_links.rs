//! Finds a run's edges with a [`LinkFinder`], which suits any puzzle.

use std::ops::Range;

use super::division::tasks_by_links;
use super::search::{EdgeSearch, MOST_UNSAVED, MemoryPlan, UNSAVED_EDGE_BYTES};
use super::table::EDGES;
use crate::engine::{Inputs, Needs, Resources};
use crate::error::Result;
use crate::puzzles::packing::census::configurations;
use crate::puzzles::packing::census::graph::check_edge_limit;
use crate::puzzles::packing::model::{
    Configurations, GroupStore, Link, LinkCounts, LinkFinder, Placement, Puzzle,
};
use crate::stage_kit::encoding_bytes;
use crate::store::{Spill, TableReader};

/// The amounts that decide the stage's memory.
#[derive(Clone, Copy)]
pub struct Workload {
    pub pieces: usize,
    pub configurations: usize,
    pub links: usize,
    pub ties: usize,
    /// The number of configurations that have the commonest link.
    pub largest_group: usize,
    /// This is 0 if the number of edges is not known.
    pub edges: usize,
}

impl Workload {
    /// Returns the most edges that one task is likely to find.
    fn edges_per_task(self, tasks: usize) -> usize {
        let pairs = self.configurations.saturating_mul(self.configurations) / 2;
        match self.edges {
            0 => pairs,
            edges => pairs.min(2 * edges / tasks),
        }
    }

    /// Decides whether to keep every configuration's links in memory. Groups from disk take up to
    /// twice as long, so they are worth it only if they allow many more threads.
    pub fn plan_memory(self, resources: Resources) -> MemoryPlan {
        let tasks = tasks_by_links(self.configurations);
        let edges = self.edges_per_task(tasks);
        let two_blocks = self.largest_group.min(2 * LinkFinder::block_size(self.configurations));
        let ties_in_hand = two_blocks * self.ties / self.configurations.max(1);
        let searching_bytes =
            32 * self.links + 20 * ties_in_hand + UNSAVED_EDGE_BYTES * edges.min(MOST_UNSAVED);
        // A task writes its edges once it has found them all, so it needs only the greater amount.
        let writing_bytes = encoding_bytes(edges, 4);

        let list_bytes = self.configurations * (2 * self.pieces + 12) + self.ties * 8;
        let grouping_bytes = 20 * (self.ties / tasks + self.largest_group);
        let in_memory = Needs {
            shared: 64 * self.links + list_bytes,
            fixed: writing_bytes.max(searching_bytes + grouping_bytes),
            spillable: 8 * self.edges / tasks,
            least_spillable: 0,
        };
        let loading_bytes = 10 * ties_in_hand;
        let stored = Needs {
            shared: 128 * self.links + self.ties / 3,
            fixed: writing_bytes.max(searching_bytes + loading_bytes),
            ..in_memory
        };

        let workers =
            |needs| resources.allot(EDGES, needs, tasks).map_or(0, |allotment| allotment.workers);
        let has_enough_workers = 2 * workers(in_memory) >= workers(stored).max(1);
        let takes_less = in_memory.shared + in_memory.fixed < stored.shared + stored.fixed;
        let is_in_memory = has_enough_workers || takes_less;
        MemoryPlan { is_in_memory, needs: if is_in_memory { in_memory } else { stored } }
    }
}

/// Reads the configurations twice: to number their links, and then to keep or to group them.
pub fn prepare(
    puzzle: &Puzzle,
    placements: &[Placement],
    max_swap: u8,
    reader: TableReader,
    inputs: &Inputs,
) -> Result<EdgeSearch> {
    let pieces = puzzle.pieces().len();
    let count = reader.rows() as usize;
    // If each piece can be lifted alone, every pair is an edge. The limit then keeps the list short.
    let is_complete = pieces <= max_swap.into();
    if is_complete {
        check_edge_limit((count * count.saturating_sub(1) / 2) as u64)?;
    }

    let mut counts = LinkCounts::new(puzzle, placements);
    reader.read(|batch| {
        inputs.stop.check()?;
        counts.add(&configurations::decode(puzzle, batch));
        Ok(())
    })?;
    let finder = LinkFinder::new(puzzle, counts, max_swap);
    let workload = Workload {
        pieces,
        configurations: count,
        links: finder.links(),
        ties: finder.ties(),
        largest_group: finder.largest_group(),
        edges: 0,
    };

    let MemoryPlan { is_in_memory, needs } = workload.plan_memory(inputs.resources);
    if is_in_memory || finder.tries_all_pairs() {
        let all = finder.link(configurations::read(puzzle, &reader)?, 0);
        Ok(EdgeSearch::new(needs, move |share, _, progress| finder.search(&all, share, progress)))
    } else {
        let groups = SpilledGroups::deal(&finder, puzzle, &reader, inputs)?;
        Ok(EdgeSearch::new(needs, move |share, _, progress| {
            finder.search_stored(&groups, share, progress)
        }))
    }
}

/// A member of a spilled group starts with its position: the high half, and then the low.
const POSITION_WORDS: usize = 2;

/// A list of members for each link. A member is its position, and then its placements.
struct SpilledGroups {
    lists: Spill<u16>,
    member_words: usize,
}

impl SpilledGroups {
    fn deal(
        finder: &LinkFinder,
        puzzle: &Puzzle,
        reader: &TableReader,
        inputs: &Inputs,
    ) -> Result<Self> {
        let mut lists = Spill::new(&inputs.scratch, finder.links(), inputs.resources.usable() / 2);
        let mut first_position = 0;
        reader.read(|batch| {
            inputs.stop.check()?;
            let linked = finder.link(configurations::decode(puzzle, batch), first_position);
            first_position += batch.rows() as u32;
            finder.deal(&linked, |link, position, ids| {
                lists.extend(link as usize, &[(position >> 16) as u16, position as u16])?;
                lists.extend(link as usize, ids)
            })
        })?;
        lists.flush()?;
        Ok(Self { lists, member_words: POSITION_WORDS + puzzle.pieces().len() })
    }
}

impl GroupStore for SpilledGroups {
    fn size(&self, link: Link) -> usize {
        self.lists.len(link as usize) / self.member_words
    }

    fn load(
        &self,
        link: Link,
        members: Range<usize>,
        configurations: &mut Configurations,
        positions: &mut Vec<u32>,
    ) -> Result<()> {
        let words = members.start * self.member_words..members.end * self.member_words;
        for member in self.lists.read(link as usize, words)?.chunks(self.member_words) {
            let (position, ids) = member.split_at(POSITION_WORDS);
            positions.push(u32::from(position[0]) << 16 | u32::from(position[1]));
            configurations.push(ids.iter().copied());
        }
        Ok(())
    }
}
