//! Sets of one tiling's variants, and counters with one count for each variant.

use crate::grid::Bitboard;

/// Variant `v` is bit `v % 64` of word `v / 64`.
#[derive(Clone, Copy)]
pub struct VariantSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> VariantSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn matching(include: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).filter(|bit| include(word * 64 + bit)).collect::<Bitboard>().0
        }))
    }

    #[inline(always)]
    fn with(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        self.with(other, |a, b| a ^ b)
    }

    /// Those that are in `other`, or those that are not, without a branch.
    #[inline(always)]
    fn keep(self, other: Self, inside: bool) -> Self {
        let flip = u64::from(inside).wrapping_sub(1);
        self.with(other, |a, b| a & (b ^ flip))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// Plane `p` holds bit `p` of every variant's count, which must stay below `2^PLANES`.
#[derive(Clone, Copy)]
pub struct Counts<const WORDS: usize, const PLANES: usize>([VariantSet<WORDS>; PLANES]);

impl<const WORDS: usize, const PLANES: usize> Counts<WORDS, PLANES> {
    pub const ZERO: Self = Self([VariantSet::EMPTY; PLANES]);

    #[inline(always)]
    pub fn increment(&mut self, mut variants: VariantSet<WORDS>) {
        for plane in &mut self.0 {
            (*plane, variants) = (plane.xor(variants), plane.and(variants));
        }
    }

    /// Those of `variants` whose count is `count`.
    #[inline(always)]
    pub fn equal_to(&self, count: usize, mut variants: VariantSet<WORDS>) -> VariantSet<WORDS> {
        for (bit, &plane) in self.0.iter().enumerate() {
            variants = variants.keep(plane, count >> bit & 1 == 1);
        }
        variants
    }

    /// Those of `variants` whose count is greatest, and that count.
    #[inline(always)]
    pub fn greatest(&self, mut variants: VariantSet<WORDS>) -> (VariantSet<WORDS>, usize) {
        let mut count = 0;
        for &plane in self.0.iter().rev() {
            let any = !variants.and(plane).is_empty();
            variants = variants.keep(plane, any);
            count = 2 * count + usize::from(any);
        }
        (variants, count)
    }
}
