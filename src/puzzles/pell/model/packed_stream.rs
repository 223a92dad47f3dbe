//! Tilings in about half their size. In the order of the search, each shares its long strips with the one before.
//!
//! A tiling is the ids of its short strips, as far as the longest that has changed. The first word has their
//! number too, above the id of the 1-strip, which is small.

use super::{MAX_STRIPS, PackedTiling};

const COUNT_SHIFT: u32 = 8;

/// The words of some tilings. They do not depend on those before, so blocks can be joined in any order.
pub struct Block {
    words: Vec<u16>,
    length: usize,
    last: PackedTiling,
}

impl Block {
    pub const BYTES: usize = 32 << 10;

    /// No tiling has these ids, so the first is written whole.
    const NO_TILING: PackedTiling = [u16::MAX; MAX_STRIPS];

    pub fn new() -> Self {
        Self { words: vec![0; Self::BYTES / size_of::<u16>()], length: 0, last: Self::NO_TILING }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.length + MAX_STRIPS > self.words.len()
    }

    /// It must not be full.
    #[inline]
    pub fn push(&mut self, tiling: &PackedTiling) {
        let mut changed = 1_u32;
        for (strip, (id, last)) in tiling.iter().zip(&self.last).enumerate() {
            changed |= u32::from(id != last) << strip;
        }
        let count = changed.ilog2() as u16 + 1;
        // To copy all, and write over the excess later, saves a branch.
        let words = &mut self.words[self.length..][..MAX_STRIPS];
        words.copy_from_slice(tiling);
        words[0] = tiling[0] | count << COUNT_SHIFT;
        self.length += usize::from(count);
        self.last = *tiling;
    }

    /// Gives its words, and starts afresh.
    pub fn take(&mut self) -> &[u16] {
        self.last = Self::NO_TILING;
        &self.words[..std::mem::take(&mut self.length)]
    }
}

/// Reads the words of any blocks, which may come cut anywhere.
#[derive(Default)]
pub struct Unpacker {
    /// The start of a tiling whose other words are still to come.
    pending: Vec<u16>,
    last: PackedTiling,
}

impl Unpacker {
    /// Replaces `tilings` with those that `words` complete.
    pub fn read(&mut self, words: &[u16], tilings: &mut Vec<PackedTiling>) {
        tilings.clear();
        self.pending.extend_from_slice(words);
        let end = self.pending.len();
        self.pending.extend([0; MAX_STRIPS]);
        let mut position = 0;
        while position < end {
            let words = &self.pending[position..][..MAX_STRIPS];
            let count = words[0] >> COUNT_SHIFT;
            if position + usize::from(count) > end {
                break;
            }
            for (strip, (id, &word)) in (0..).zip(self.last.iter_mut().zip(words)) {
                *id = std::hint::select_unpredictable(strip < count, word, *id);
            }
            tilings.push(self.last);
            tilings.last_mut().expect("it was just pushed")[0] = words[0] % (1 << COUNT_SHIFT);
            position += usize::from(count);
        }
        self.pending.truncate(end);
        self.pending.drain(..position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn blocks_read_back_wherever_they_are_cut() {
        let mut rng = Rng::new([1, 0, 0, 0]);
        let mut block = Block::new();
        let mut tiling = PackedTiling::default();
        let mut written = Vec::new();
        let mut words = Vec::new();
        for _ in 0..10_000 {
            let changed = rng.below(MAX_STRIPS + 1);
            for (strip, id) in tiling[..changed].iter_mut().enumerate() {
                *id = rng.below(if strip == 0 { 64 } else { 65_535 }) as u16;
            }
            if block.is_full() {
                words.extend_from_slice(block.take());
            }
            block.push(&tiling);
            written.push(tiling);
        }
        words.extend_from_slice(block.take());

        for length in [1, 7, 1_000, usize::MAX] {
            let mut unpacker = Unpacker::default();
            let mut read = Vec::new();
            let mut tilings = Vec::new();
            for chunk in words.chunks(length) {
                unpacker.read(chunk, &mut tilings);
                read.extend_from_slice(&tilings);
            }
            assert!(read == written, "in chunks of {length}");
        }
    }
}
