//! Finds the edges of a move graph by grouping configurations on their links.
//!
//! Neighbours share many links, and a pair is looked for only in the group of the rarest link that it
//! shares. Groups are searched two blocks at a time, which bounds the memory. They may come from a
//! list in memory or from a store: the steps are the same.

use std::borrow::Cow;
use std::ops::Range;

use super::edge::{Edge, Progress};
use super::link_join::{Limits, LinkJoin, Member};
use super::links::{Link, LinkCounts, Linked, Numbering};
use super::twins::TwinFinder;
use crate::error::Result;
use crate::puzzles::packing::model::{Configurations, PlacementId, Puzzle, Share};

/// A group with more members than this is split by a further link.
const LARGEST_UNSPLIT: usize = 2048;

/// For each link, the configurations that [`LinkFinder::deal`] gave it, in the order of the list.
pub trait GroupStore {
    /// Returns the number of members in the group of `link`.
    fn size(&self, link: Link) -> usize;

    /// Appends some members of a group, and their positions in the list.
    fn load(
        &self,
        link: Link,
        members: Range<usize>,
        configurations: &mut Configurations,
        positions: &mut Vec<u32>,
    ) -> Result<()>;
}

/// One or two blocks of a group, ready to be searched.
struct Loaded<'a> {
    /// It has all the members, and perhaps other configurations.
    linked: Cow<'a, Linked>,
    members: Vec<Member>,
}

/// Finds the edges among the configurations of any puzzle.
pub struct LinkFinder {
    puzzle: Puzzle,
    numbering: Numbering,
    limits: Limits,
    block_size: usize,
    /// If there is one, it finds the edges in place of the groups.
    twins: Option<TwinFinder>,
}

impl LinkFinder {
    /// The configurations must number fewer than 2^32, and `max_swap` be 1 to 64.
    pub fn new(puzzle: &Puzzle, counts: LinkCounts, max_swap: u8) -> Self {
        let block_size = Self::block_size(counts.configurations);
        let needed_links = puzzle.pieces().len().saturating_sub(max_swap.into());
        let limits = Limits { max_swap, needed_links, largest_unsplit: LARGEST_UNSPLIT };
        let numbering = counts.into_numbering();
        // Groups rule out few pairs if most share as many links as neighbours must.
        let is_for_twins = numbering.mean_common >= needed_links as f64;
        let finder = Self { puzzle: puzzle.clone(), numbering, limits, block_size, twins: None };
        if is_for_twins { finder.for_twins() } else { finder }
    }

    /// Returns the most members in a block of a group, for a list of so many configurations. Smaller
    /// blocks would save memory, but repeat more work.
    pub fn block_size(configurations: usize) -> usize {
        (configurations / 32).max(1 << 14)
    }

    /// Goes the way that suits many pieces alike, if it can. The edges stay the same; tests use it on any puzzle.
    pub fn for_twins(self) -> Self {
        let twins = TwinFinder::new(&self.numbering.poses, self.limits.max_swap);
        Self { twins: twins.filter(|_| self.limits.needed_links > 0), ..self }
    }

    /// Whether it makes no groups, and so needs the whole list in memory.
    pub fn tries_all_pairs(&self) -> bool {
        self.twins.is_some() || self.needed_links() == 0
    }

    /// Makes groups, and splits them at other sizes. The edges stay the same; tests use it to split small groups.
    pub fn with_limits(self, largest_unsplit: usize, block_size: usize) -> Self {
        Self { limits: Limits { largest_unsplit, ..self.limits }, block_size, twins: None, ..self }
    }

    /// Returns the number of different links.
    pub fn links(&self) -> usize {
        self.numbering.link_count()
    }

    /// Returns the number of ties in all the configurations together.
    pub fn ties(&self) -> usize {
        self.numbering.ties
    }

    /// Returns the number of configurations that have the commonest link.
    pub fn largest_group(&self) -> usize {
        self.numbering.most_uses
    }

    /// Returns the fewest links that two neighbours share. If that is 0, every pair is an edge and
    /// there are no groups.
    fn needed_links(&self) -> usize {
        self.limits.needed_links
    }

    /// Finds the ties of `configurations`, which are consecutive in the list from position `first`.
    pub fn link(&self, configurations: Configurations, first: u32) -> Linked {
        let positions = (first..).take(configurations.len()).collect();
        Linked::new(&self.numbering, configurations, positions)
    }

    /// Returns the groups that a configuration is in: those of the links that can be the rarest that
    /// it shares with a neighbour.
    fn groups_of(
        &self,
        linked: &Linked,
        configuration: u32,
    ) -> impl Iterator<Item = (Link, Member)> {
        Member { configuration, passed: 0 }.next_groups(linked, self.needed_links())
    }

    /// Visits each configuration, with its position, once for each group that it is in.
    pub fn deal(
        &self,
        linked: &Linked,
        mut visit: impl FnMut(Link, u32, &[PlacementId]) -> Result<()>,
    ) -> Result<()> {
        for index in linked.indices() {
            let position = linked.positions[index as usize];
            let ids = linked.configurations.get(index as usize);
            for (link, _) in self.groups_of(linked, index) {
                visit(link, position, ids)?;
            }
        }
        Ok(())
    }

    /// Finds the edges of `share`, and returns those that `progress` did not take.
    ///
    /// A share has the pairs whose rarest common link it owns, or whose source it owns if pairs need
    /// share no link.
    pub fn search(&self, all: &Linked, share: Share, progress: Progress) -> Result<Vec<Edge>> {
        if let Some(twins) = &self.twins {
            let owns_a_link = share.index < self.links();
            return if owns_a_link { twins.search(all, share, progress) } else { Ok(Vec::new()) };
        }
        let mut join = LinkJoin::new(&self.puzzle, &self.numbering, self.limits, progress);
        if self.needed_links() == 0 {
            join.search_all_pairs(all, share)?;
            return Ok(join.into_edges());
        }
        let is_owned: Vec<bool> =
            (0..self.links()).map(|link| link % share.of == share.index).collect();
        let mut entries: Vec<(Link, Member)> = Vec::new();
        for configuration in all.indices() {
            let groups = self.groups_of(all, configuration);
            entries.extend(groups.filter(|&(link, _)| is_owned[link as usize]));
        }
        entries.sort_by_key(|&(link, _)| link);

        for group in entries.chunk_by(|(link, _), (next_link, _)| link == next_link) {
            let (link, _) = group[0];
            self.search_blocks(&mut join, link, group.len(), |blocks| {
                let entries = blocks.into_iter().flat_map(|block| &group[block]);
                let members = entries.map(|&(_, member)| member).collect();
                Ok(Loaded { linked: Cow::Borrowed(all), members })
            })?;
        }
        Ok(join.into_edges())
    }

    /// Does what [`Self::search`] does, for a list that does not fit in memory. Neighbours must need
    /// at least one link.
    pub fn search_stored(
        &self,
        store: &dyn GroupStore,
        share: Share,
        progress: Progress,
    ) -> Result<Vec<Edge>> {
        let mut join = LinkJoin::new(&self.puzzle, &self.numbering, self.limits, progress);
        for link in (share.index as Link..self.links() as Link).step_by(share.of) {
            let load = |blocks| self.load_stored(store, link, blocks);
            self.search_blocks(&mut join, link, store.size(link), load)?;
        }
        Ok(join.into_edges())
    }

    fn load_stored(
        &self,
        store: &dyn GroupStore,
        link: Link,
        blocks: [Range<usize>; 2],
    ) -> Result<Loaded<'static>> {
        let mut configurations = Configurations::new(self.puzzle.pieces().len());
        let mut positions = Vec::new();
        for block in blocks {
            store.load(link, block, &mut configurations, &mut positions)?;
        }
        let linked = Linked::new(&self.numbering, configurations, positions);
        let mut members = Vec::new();
        for configuration in linked.indices() {
            let mut groups = self.groups_of(&linked, configuration);
            if let Some((_, member)) = groups.find(|&(group, _)| group == link) {
                members.push(member);
            }
        }
        Ok(Loaded { linked: Cow::Owned(linked), members })
    }

    /// Searches each block of the group of `link`, and each pair of its blocks.
    fn search_blocks<'a>(
        &self,
        join: &mut LinkJoin,
        link: Link,
        group_size: usize,
        load: impl Fn([Range<usize>; 2]) -> Result<Loaded<'a>>,
    ) -> Result<()> {
        if group_size < 2 {
            return Ok(());
        }
        let block = |start: usize| start..group_size.min(start.saturating_add(self.block_size));
        let mut pair_number = 0;
        for later_start in (0..group_size).step_by(self.block_size) {
            for earlier_start in (0..=later_start).step_by(self.block_size) {
                if join.enter(link, pair_number) {
                    // A block that is paired with itself is loaded only once.
                    let is_alone = earlier_start == later_start;
                    let earlier = if is_alone { 0..0 } else { block(earlier_start) };
                    let earlier_members = earlier.len();
                    let Loaded { linked, members } = load([earlier, block(later_start)])?;
                    join.search(&linked, link, &members, earlier_members)?;
                }
                pair_number += 1;
            }
        }
        Ok(())
    }
}
