//! Finds the edges of the move graph without comparing all pairs.
//!
//! Neighbours share many [`Links`]. Configurations are grouped by a link, and large groups by a
//! further one, and so on. A pair is considered only in the group of the first links that it shares,
//! so it turns up once. Within a group, a [`Sieve`] finds the pairs that share enough links,
//! hundreds at a time, and [`Swaps`] decides each of those exactly.

use multiversion::multiversion;

use super::links::{Link, Links, Tie};
use super::poses::Poses;
use super::sieve::{BLOCK_SIZE, Sieve, Subset};
use super::swap::Swaps;
use super::{Configurations, Placement, Puzzle, Share};

/// Larger groups are split by a further link.
const LARGEST_GROUP: usize = 2048;

/// Two configurations by position in their list, and the least k for which a k-swap joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub source: u32,
    pub target: u32,
    pub swap: u8,
}

pub struct EdgeFinder {
    puzzle: Puzzle,
    poses: Poses,
    links: Links,
    configurations: Configurations,
    max_swap: u8,
    largest_group: usize,
}

/// A configuration in a group, and how many of its links lie up to the group's last.
#[derive(Clone, Copy)]
struct Member {
    configuration: u32,
    passed: u32,
}

impl EdgeFinder {
    /// `configurations` must number fewer than 2^32, and `max_swap` be 1 to 64.
    pub fn new(
        puzzle: &Puzzle,
        placements: &[Placement],
        configurations: Configurations,
        max_swap: u8,
    ) -> Self {
        let poses = Poses::new(puzzle, placements);
        let links = Links::new(&poses, &configurations);
        Self {
            puzzle: puzzle.clone(),
            poses,
            links,
            configurations,
            max_swap,
            largest_group: LARGEST_GROUP,
        }
    }

    /// Splits groups above another size. The edges stay the same; tests use it to split small ones.
    pub fn with_largest_group(self, largest_group: usize) -> Self {
        Self { largest_group, ..self }
    }

    fn needed_links(&self) -> usize {
        self.puzzle.pieces.len().saturating_sub(self.max_swap.into())
    }

    /// The edges of `share`, sorted, each with its source before its target. A share has the pairs
    /// whose rarest common link it owns, or whose source it owns if pairs need share no link.
    pub fn edges(&self, share: Share) -> Vec<Edge> {
        let everyone: Vec<Member> = (0..self.configurations.len() as u32)
            .map(|configuration| Member { configuration, passed: 0 })
            .collect();
        let mut join = Join {
            finder: self,
            swaps: Swaps::new(&self.puzzle, &self.poses),
            sieve: Sieve::new(&self.links, self.puzzle.pieces.len(), self.needed_links()),
            path: Vec::new(),
            edges: Vec::new(),
        };
        if self.needed_links() == 0 {
            join.all_pairs(share);
        } else {
            join.split(&everyone, &|link| link as usize % share.of == share.index);
        }
        join.edges
            .sort_unstable_by_key(|edge| u64::from(edge.source) << 32 | u64::from(edge.target));
        join.edges
    }
}

struct Join<'a> {
    finder: &'a EdgeFinder,
    swaps: Swaps<'a>,
    sieve: Sieve<'a>,
    /// The links that the group in hand shares.
    path: Vec<Link>,
    edges: Vec<Edge>,
}

impl Join<'_> {
    #[inline(always)]
    fn try_edge(&mut self, source: u32, target: u32) {
        let finder = self.finder;
        if let Some(swap) =
            self.swaps.least(finder.configurations.get(target as usize), finder.max_swap)
        {
            self.edges.push(Edge { source, target, swap });
        }
    }

    /// With no more pieces than composites, every pair is an edge.
    fn all_pairs(&mut self, share: Share) {
        let configurations = &self.finder.configurations;
        for source in (share.index..configurations.len()).step_by(share.of) {
            self.swaps.set_source(configurations.get(source));
            (source + 1..configurations.len())
                .for_each(|target| self.try_edge(source as u32, target as u32));
        }
    }

    /// Searches a subgroup for each `wanted` link that can be the next that a pair shares.
    fn split(&mut self, group: &[Member], wanted: &dyn Fn(Link) -> bool) {
        let needed_after = self.finder.needed_links() - self.path.len() - 1;
        let mut entries = Vec::new();
        for &Member { configuration, passed } in group {
            let links = self.finder.links.of(configuration);
            for (passed, &Tie { link, .. }) in
                (1..).zip(&links[..links.len() - needed_after]).skip(passed as usize)
            {
                if wanted(link) {
                    entries.push((link, Member { configuration, passed }));
                }
            }
        }
        entries.sort_by_key(|&(link, _)| link);
        for entries in entries.chunk_by(|a, b| a.0 == b.0).filter(|entries| entries.len() > 1) {
            let subgroup: Vec<Member> = entries.iter().map(|&(_, member)| member).collect();
            self.path.push(entries[0].0);
            if subgroup.len() > self.finder.largest_group && needed_after > 0 {
                self.split(&subgroup, &|_| true);
            } else {
                search_group(self, &subgroup);
            }
            self.path.pop();
        }
    }
}

/// Finds the edges that belong to `group`, whose members are in rising order.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn search_group(join: &mut Join<'_>, group: &[Member]) {
    let finder = join.finder;
    for (index, block) in group.chunks(BLOCK_SIZE).enumerate() {
        let start = index * BLOCK_SIZE;
        join.sieve.load(block.iter().map(|member| member.configuration));
        for (position, source) in group[..start + block.len()].iter().enumerate() {
            let later = Subset::of((position + 1).saturating_sub(start)..block.len());
            let ties = finder.links.of(source.configuration);
            let candidates = join.sieve.candidates(ties, source.passed as usize, &join.path, later);
            if !candidates.is_empty() {
                join.swaps.set_source(finder.configurations.get(source.configuration as usize));
                candidates.for_each(
                    #[inline(always)]
                    |target| join.try_edge(source.configuration, block[target].configuration),
                );
            }
        }
    }
}
