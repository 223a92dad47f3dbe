//! The triples of bodies by whose relations configurations are grouped.

use super::relations::{Body, Lineup, MOST_BODIES, Relations, slot};
use crate::puzzles::packing::model::poses::Poses;
use crate::puzzles::packing::model::{Configurations, Placement, PlacementId, Puzzle};
use crate::simd::lanes::{self, LANES};

/// The number of keys. A key is made of three relations, of a byte each.
pub const KEYS: u32 = 1 << 24;

/// Returns a number of bodies among which every swap of up to `max_swap` composites leaves three in
/// one rigid set. There are `max_swap + 1` sets, so two in each account for one body fewer.
pub fn needed_bodies(max_swap: u8) -> usize {
    2 * usize::from(max_swap) + 3
}

/// Three bodies that a swap may leave in one rigid set.
pub struct Triple {
    bodies: [Body; 3],
    /// Two of its bodies come last, since within a group they tell no more than the first does.
    pub lineup: Lineup,
    /// For each earlier triple, a bit for each of its three slots of a row. The first fills up the last vector.
    earlier: Vec<[u64; LANES]>,
}

impl Triple {
    /// Bodies are given by their ranks.
    fn new([a, b, c]: [usize; 3], earlier: &[[usize; 3]], relations: &Relations) -> Self {
        let mut ranks = vec![a];
        ranks.extend((0..MOST_BODIES).filter(|rank| ![a, b, c].contains(rank)));
        ranks.extend([b, c]);
        let place = |rank| ranks.iter().position(|&other| other == rank).expect("each has one");
        let slots = |triple: &[usize; 3]| {
            let [a, b, c] = triple.map(place);
            1 << slot(a, b) | 1 << slot(a, c) | 1 << slot(b, c)
        };
        let lineup = relations.lineup(std::array::from_fn(|place| ranks[place]));
        let bodies = [a, b, c].map(|rank| lineup[place(rank)]);
        let mut earlier = Vec::from_iter(earlier.iter().map(slots));
        earlier
            .resize(earlier.len().next_multiple_of(LANES), earlier.first().copied().unwrap_or(0));
        Self { bodies, lineup, earlier: earlier.as_chunks().0.to_vec() }
    }

    /// Returns the key of the group that the configuration `ids` is in.
    #[inline(always)]
    pub fn key(&self, relations: &Relations, ids: &[PlacementId]) -> u32 {
        let [first, second, third] = relations.among(ids, self.bodies).map(u32::from);
        // An odd factor maps keys one to one, and spreads them over the ranges.
        (first | second << 8 | third << 16).wrapping_mul(0x9e_3779) % KEYS
    }

    /// Returns whether two configurations whose rows are `equal` in these slots are in no group of an earlier triple.
    #[inline(always)]
    pub fn is_first_to_group(&self, equal: u64) -> bool {
        self.earlier.iter().fold(0, |grouping, slots| grouping | lanes::subsets(slots, equal)) == 0
    }
}

/// What all the threads of a search by triples share.
pub struct TripleTables {
    pub puzzle: Puzzle,
    pub poses: Poses,
    pub relations: Relations,
    pub triples: Vec<Triple>,
    pub max_swap: u8,
}

impl TripleTables {
    pub fn new(
        puzzle: &Puzzle,
        placements: &[Placement],
        max_swap: u8,
        sample: &Configurations,
    ) -> Self {
        let poses = Poses::new(puzzle, placements);
        let relations = Relations::new(puzzle, placements, &poses, sample);
        let mut earlier = Vec::new();
        let mut triples = Vec::new();
        for c in 0..needed_bodies(max_swap) {
            for b in 0..c {
                for a in 0..b {
                    triples.push(Triple::new([a, b, c], &earlier, &relations));
                    earlier.push([a, b, c]);
                }
            }
        }
        Self { puzzle: puzzle.clone(), poses, relations, triples, max_swap }
    }
}
