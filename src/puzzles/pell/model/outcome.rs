//! What the variants of one tiling are like.

use super::CensusBoard;

const UNIQUE_BITS: u32 = 10;
/// An endpoint set with so many tilings would take years to judge.
const COUNT_BITS: u32 = 27;

/// The number of words that hold an outcome: a set of variants, which has two at the least, and the counts.
pub fn outcome_words(board: CensusBoard) -> usize {
    board.variants().div_ceil(64).max(2) + 1
}

pub struct Outcome<'a> {
    /// Bit `v % 64` of word `v / 64` is set if variant `v` is unique. There may be a word to spare.
    pub unique: &'a [u64],
    pub unique_variants: u32,
    pub max_solutions: u32,
    /// How many tilings of the whole space have the same endpoints, itself included.
    pub same_endpoints: u32,
}

impl<'a> Outcome<'a> {
    /// Reads the words of `unique`, and then one from [`Self::pack_counts`].
    #[inline]
    pub fn from_words(words: &'a [u64]) -> Self {
        let (&counts, unique) = words.split_last().expect("an outcome has its counts");
        Self {
            unique,
            unique_variants: counts as u32 % (1 << UNIQUE_BITS),
            max_solutions: (counts >> UNIQUE_BITS) as u32 % (1 << COUNT_BITS),
            same_endpoints: (counts >> (UNIQUE_BITS + COUNT_BITS)) as u32,
        }
    }

    #[inline(always)]
    pub fn pack_counts(unique_variants: usize, max_solutions: usize, same_endpoints: usize) -> u64 {
        let counts = (same_endpoints as u64) << COUNT_BITS | max_solutions as u64;
        counts << UNIQUE_BITS | unique_variants as u64
    }
}
