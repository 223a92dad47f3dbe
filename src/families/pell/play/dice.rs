//! Random choices that are the same on every platform: a fixed stream, and no floating point.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(key: [u64; 4]) -> Self {
        Self(ChaCha8Rng::from_seed(std::array::from_fn(|byte| {
            key[byte / 8].to_le_bytes()[byte % 8]
        })))
    }

    /// For a small `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// True with a chance of one half to the power `times`.
    #[inline]
    pub fn halves(&mut self, times: u32) -> bool {
        times == 0 || self.0.next_u32().trailing_zeros() >= times
    }
}
