//! A table of the ways to finish a tiling with the shortest strips.

use std::ops::Range;

use rayon::slice::ParallelSliceMut;
use rustc_hash::FxHashMap;

use super::{PlacementId, Strips};
use crate::grid::Bitboard;

/// The most strips in an endgame. With four, the 6x6 table would be a hundred times the size.
pub const ENDGAME_STRIPS: usize = 3;

/// The placements of the strips of length 1, 2 and 3.
pub type Endgame = [PlacementId; ENDGAME_STRIPS];

const HASH_BITS: u32 = 21;
const SIEVE_WORDS: usize = 1 << (HASH_BITS - 5);

/// Which of 32 hash values some region has, and how many lower values some region has.
#[derive(Clone, Copy, Default)]
struct SieveWord {
    used: u32,
    used_before: u32,
}

/// The first region that has some hash value, and where its endgames are.
#[derive(Clone, Copy)]
struct Slot {
    region: Bitboard,
    start: u32,
    count: u16,
    /// Whether other regions have the same hash value.
    is_shared: bool,
}

/// For each set of cells that the shortest strips can fill, every way to fill it.
///
/// A lookup has two steps, so that a caller can take each for many regions and overlap the misses.
pub struct Endgames {
    sieve: Box<[SieveWord; SIEVE_WORDS]>,
    /// One for each hash value in use.
    slots: Vec<Slot>,
    /// The regions that came too late for a slot.
    crowded_out: FxHashMap<Bitboard, Range<usize>>,
    endgames: Vec<Endgame>,
}

/// Every way to place the strips of length 1 to `longest`, in the order of their ids from the longest down.
fn all_endgames(strips: &Strips, longest: usize) -> Vec<(Bitboard, Endgame)> {
    let mut entries = vec![(Bitboard::EMPTY, [0; ENDGAME_STRIPS])];
    for length in (1..=longest).rev() {
        let mut extended = Vec::new();
        for (region, mut endgame) in entries {
            for id in strips.of_length(length) {
                if strips.cells(id).is_disjoint(region) {
                    endgame[length - 1] = id;
                    extended.push((region | strips.cells(id), endgame));
                }
            }
        }
        entries = extended;
    }
    entries
}

impl Endgames {
    /// The table for the strips of length 1 to `longest`.
    pub fn new(strips: &Strips, longest: usize) -> Self {
        let mut entries = all_endgames(strips, longest);
        // The sort is stable, so that a region's endgames stay in the order of their ids.
        entries.par_sort_by_key(|&(region, _)| spread(region));

        let mut sieve = Box::new([SieveWord::default(); SIEVE_WORDS]);
        let mut slots: Vec<Slot> = Vec::new();
        let mut crowded_out = FxHashMap::default();
        let mut start = 0;
        for alike in entries.chunk_by(|(region, _), (next, _)| region == next) {
            let (region, _) = alike[0];
            let value = hash(region);
            match slots.last_mut() {
                Some(taken) if hash(taken.region) == value => {
                    taken.is_shared = true;
                    crowded_out.insert(region, start..start + alike.len());
                }
                _ => {
                    let word = &mut sieve[value / 32];
                    word.used_before = slots.len() as u32 - word.used.count_ones();
                    word.used |= 1 << (value % 32);
                    let count = alike.len() as u16;
                    slots.push(Slot { region, start: start as u32, count, is_shared: false });
                }
            }
            start += alike.len();
        }
        let endgames = entries.into_iter().map(|(_, endgame)| endgame).collect();
        Self { sieve, slots, crowded_out, endgames }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.sieve)
            + size_of_val(&*self.slots)
            + 32 * self.crowded_out.capacity()
            + size_of_val(&*self.endgames)
    }

    /// The first step gives whether `region` may have an endgame, and if so, its slot.
    #[inline(always)]
    pub fn slot(&self, region: Bitboard) -> (bool, u32) {
        let hash = hash(region);
        let word = self.sieve[hash / 32];
        let this_and_lower = word.used << (31 - hash % 32);
        let is_used = this_and_lower >> 31 == 1;
        (is_used, word.used_before + (this_and_lower << 1).count_ones())
    }

    /// The second step gives the positions of the endgames that fill `region`.
    #[inline(always)]
    pub fn filling(&self, region: Bitboard, slot: u32) -> Range<usize> {
        let slot = self.slots[slot as usize];
        if slot.is_shared & (slot.region != region) {
            return self.crowded_out.get(&region).cloned().unwrap_or(0..0);
        }
        let count = usize::from(slot.count) * usize::from(slot.region == region);
        slot.start as usize..slot.start as usize + count
    }

    #[inline(always)]
    pub fn all(&self) -> &[Endgame] {
        &self.endgames
    }
}

/// Maps regions one to one, and mixes their bits into the highest.
#[inline(always)]
fn spread(region: Bitboard) -> u64 {
    region.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn hash(region: Bitboard) -> usize {
    (spread(region) >> (64 - HASH_BITS)) as usize
}
