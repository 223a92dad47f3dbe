//! A table of the ways to finish a tiling with the shortest strips.

use rustc_hash::FxHashMap;

use super::{PlacementId, Strips};
use crate::grid::Bitboard;

/// The most strips in an endgame. With four, the 6x6 table would be a hundred times the size.
pub const ENDGAME_STRIPS: usize = 3;

/// The placements of the strips of length 1, 2 and 3.
pub type Ending = [PlacementId; ENDGAME_STRIPS];

const SIEVE_BITS: u32 = 21;
const SIEVE_WORDS: usize = 1 << (SIEVE_BITS - 6);

/// For each set of cells that the shortest strips can fill, every way to fill it.
pub struct Endgames {
    /// One bit per hash value, set if a region has it. It stays in cache where `regions` cannot.
    sieve: Box<[u64; SIEVE_WORDS]>,
    regions: FxHashMap<Bitboard, (u32, u32)>,
    endings: Vec<Ending>,
}

impl Endgames {
    /// The table for the strips of length 1 to `longest`.
    pub fn new(strips: &Strips, longest: usize) -> Self {
        let mut all = vec![(Bitboard::EMPTY, [0; ENDGAME_STRIPS])];
        for length in (1..=longest).rev() {
            let mut extended = Vec::new();
            for (region, mut ending) in all {
                for id in
                    strips.of_length(length).filter(|&id| strips.cells(id).is_disjoint(region))
                {
                    ending[length - 1] = id;
                    extended.push((region | strips.cells(id), ending));
                }
            }
            all = extended;
        }
        // Stable, so that a region's endings stay in the order of their ids.
        all.sort_by_key(|&(region, _)| region);

        let mut sieve = Box::new([0; SIEVE_WORDS]);
        let mut regions = FxHashMap::default();
        for (index, &(region, _)) in (0..).zip(&all) {
            let bit = sieve_bit(region);
            sieve[bit / 64] |= 1 << (bit % 64);
            regions.entry(region).or_insert((index, index)).1 += 1;
        }
        Self { sieve, regions, endings: all.into_iter().map(|(_, ending)| ending).collect() }
    }

    /// False for most regions that have no ending, and never for one that has.
    #[inline(always)]
    pub fn may_fill(&self, region: Bitboard) -> bool {
        let bit = sieve_bit(region);
        self.sieve[bit / 64] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn endings(&self, region: Bitboard) -> &[Ending] {
        self.regions
            .get(&region)
            .map_or(&[], |&(start, end)| &self.endings[start as usize..end as usize])
    }
}

#[inline(always)]
fn sieve_bit(region: Bitboard) -> usize {
    (region.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SIEVE_BITS)) as usize
}
