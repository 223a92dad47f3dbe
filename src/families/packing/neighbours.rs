//! Finds the edges of the move graph without comparing all pairs.
//!
//! Neighbours share many [`Links`]. Configurations are grouped by a link, and large groups by a
//! further one, and so on. A pair is considered only in the group of the first links that it shares,
//! so it turns up once. Within a group, bit-sliced counters find the pairs that share enough links,
//! hundreds at a time, and [`Swaps`] decides each of those exactly.

use multiversion::multiversion;

use super::links::{Link, Links};
use super::poses::Poses;
use super::swap::Swaps;
use super::{Configurations, Placement, Puzzle, Share};
use crate::grid::set_bits;

const BLOCK_WORDS: usize = 4;
const BLOCK_MEMBERS: usize = 64 * BLOCK_WORDS;

/// One bit for each member of a block of a group.
type Block = [u64; BLOCK_WORDS];

/// Larger groups are split by a further link.
const LARGEST_GROUP: usize = 2048;

/// The counters count up to 16 shared links; asking for fewer than are needed is safe.
const PLANES: usize = 4;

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
            holders: vec![[0; BLOCK_WORDS]; self.links.distinct()],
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
    /// For each link, the members of the block in hand that have it.
    holders: Vec<Block>,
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
            for (passed, &link) in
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

    /// The members of the block in hand whose first links in common with `member` are the path, and
    /// that share enough later ones.
    #[inline(always)]
    fn candidates(&self, member: Member) -> Block {
        let (earlier, later) =
            self.finder.links.of(member.configuration).split_at(member.passed as usize);
        // The counters start so high that they overflow at the number wanted.
        let wanted = (self.finder.needed_links() - self.path.len()).min(1 << PLANES);
        let start = (1 << PLANES) - wanted;
        let bit =
            |position: usize| [0_u64.wrapping_sub((start >> position & 1) as u64); BLOCK_WORDS];
        let mut planes: [Block; PLANES] = std::array::from_fn(bit);
        let mut enough = bit(PLANES);
        for &link in later {
            let mut carry = self.holders[link as usize];
            for plane in &mut planes {
                (*plane, carry) =
                    (combine(*plane, carry, |p, c| p ^ c), combine(*plane, carry, |p, c| p & c));
            }
            enough = combine(enough, carry, |e, c| e | c);
        }
        earlier
            .iter()
            .fold(enough, |kept, &link| combine(kept, self.holders[link as usize], |k, h| k & !h))
    }
}

#[inline(always)]
fn combine(mut left: Block, right: Block, operation: impl Fn(u64, u64) -> u64) -> Block {
    for word in 0..BLOCK_WORDS {
        left[word] = operation(left[word], right[word]);
    }
    left
}

/// Finds the edges that belong to `group`, whose members are in rising order.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn search_group(join: &mut Join<'_>, group: &[Member]) {
    let finder = join.finder;
    for (index, block) in group.chunks(BLOCK_MEMBERS).enumerate() {
        let start = index * BLOCK_MEMBERS;
        for (bit, member) in block.iter().enumerate() {
            for &link in finder.links.of(member.configuration) {
                join.holders[link as usize][bit / 64] |= 1 << (bit % 64);
            }
        }
        for &link in &join.path {
            join.holders[link as usize] = [0; BLOCK_WORDS];
        }

        for (position, &source) in group[..start + block.len()].iter().enumerate() {
            let later_members = (position + 1).saturating_sub(start)..block.len();
            let mut candidates = join.candidates(source);
            for (word, bits) in candidates.iter_mut().enumerate() {
                let below =
                    |end: usize| ((1_u128 << end.saturating_sub(64 * word).min(64)) - 1) as u64;
                *bits &= below(later_members.end) & !below(later_members.start);
            }
            if candidates != [0; BLOCK_WORDS] {
                join.swaps.set_source(finder.configurations.get(source.configuration as usize));
                for (word, bits) in candidates.into_iter().enumerate() {
                    for bit in set_bits(bits) {
                        join.try_edge(source.configuration, block[64 * word + bit].configuration);
                    }
                }
            }
        }

        for member in block {
            for &link in finder.links.of(member.configuration) {
                join.holders[link as usize] = [0; BLOCK_WORDS];
            }
        }
    }
}
