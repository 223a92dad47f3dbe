//! Copies those of a list of sets that lie within another set, each with its tag.

use super::lanes::{self, LANES};
use crate::grid::set_bits;

/// Which sets to copy, and how to change them on the way.
#[derive(Clone, Copy)]
pub struct Selection {
    /// A set is copied if it has no bit outside this.
    pub whole: u64,
    /// These bits are flipped in each set that is copied.
    pub flipped: u64,
    /// These bits are added to its tag.
    pub mark: u32,
}

/// Sets and their tags, in whole vectors.
pub type Tagged<'a> = (&'a [[u64; LANES]], &'a [[u32; LANES]]);

impl Selection {
    /// Returns how many it has copied. There must be room for a vector more than that, which it may spoil.
    #[inline(always)]
    pub fn copy(self, from: Tagged, sets: &mut [u64], tags: &mut [u32]) -> usize {
        #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
        if is_x86_feature_detected!("avx512vl") {
            // SAFETY: the processor has AVX-512, and all that have it count bits.
            return unsafe { self.compress(from, sets, tags) };
        }
        self.one_by_one(from, sets, tags)
    }

    /// The tests fill a bit mask, since a branch on each would be a coin toss.
    #[inline(always)]
    fn one_by_one(self, from: Tagged, sets: &mut [u64], tags: &mut [u32]) -> usize {
        let (all_sets, all_tags) = (from.0.as_flattened(), from.1.as_flattened());
        let mut copied = 0;
        for (block, vectors) in from.0.chunks(64 / LANES).enumerate() {
            let mut within = 0;
            for vector in vectors.iter().rev() {
                within = within << LANES | u64::from(lanes::subsets(vector, self.whole));
            }
            for bit in set_bits(within) {
                sets[copied] = all_sets[64 * block + bit] ^ self.flipped;
                tags[copied] = all_tags[64 * block + bit] | self.mark;
                copied += 1;
            }
        }
        copied
    }

    #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
    #[inline]
    #[target_feature(enable = "avx512vl,popcnt")]
    fn compress(self, from: Tagged, sets: &mut [u64], tags: &mut [u32]) -> usize {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        let outside = _mm512_set1_epi64((!self.whole).cast_signed());
        let flipped = _mm512_set1_epi64(self.flipped.cast_signed());
        let mark = _mm256_set1_epi32(self.mark.cast_signed());
        let mut copied = 0;
        for (&some_sets, &their_tags) in from.0.iter().zip(from.1) {
            let within = _mm512_testn_epi64_mask(cast(some_sets), outside);
            let changed_sets = _mm512_xor_si512(cast(some_sets), flipped);
            let changed_tags = _mm256_or_si256(cast(their_tags), mark);
            let kept_sets: [u64; LANES] = cast(_mm512_maskz_compress_epi64(within, changed_sets));
            let kept_tags: [u32; LANES] = cast(_mm256_maskz_compress_epi32(within, changed_tags));
            sets[copied..copied + LANES].copy_from_slice(&kept_sets);
            tags[copied..copied + LANES].copy_from_slice(&kept_tags);
            copied += within.count_ones() as usize;
        }
        copied
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_copy_what_a_filter_keeps() {
        // The lanes of each vector that lie within the whole are the bits of its number.
        let set =
            |index: u32| u64::from(index) << 1 | u64::from((index / 8) >> (index % 8) & 1 == 0);
        let all_tags = Vec::from_iter(0..256 * LANES as u32);
        let all_sets = Vec::from_iter(all_tags.iter().map(|&index| set(index)));
        let selection = Selection { whole: !1, flipped: 1 << 63, mark: 1 << 20 };
        let kept = all_tags.iter().filter(|&&index| set(index) & 1 == 0);
        let expected = Vec::from_iter(kept.map(|&index| (set(index) | 1 << 63, index | 1 << 20)));

        for copy in [Selection::copy, Selection::one_by_one] {
            let mut sets = vec![0; expected.len() + LANES];
            let mut tags = vec![0; expected.len() + LANES];
            let from = (all_sets.as_chunks().0, all_tags.as_chunks().0);
            let copied = copy(selection, from, &mut sets, &mut tags);
            assert_eq!(Vec::from_iter(sets.into_iter().zip(tags).take(copied)), expected);
        }
    }
}
