//! The census of variants for a bucket of tilings.
//!
//! A bucket is larger than the cache, so its tilings are dealt into parts by endpoint set. Each part
//! is grouped and judged in cache, and the outcomes are dealt back into the order they came in.

use super::endpoints::{EndpointTables, Member};
use super::outcome::outcome_words;
use super::rivals::{AnyRivals, Histograms};
use super::{CensusBoard, PackedTiling, Strips};
use crate::simd::prefetch;

const TILINGS_PER_PART: usize = 4096;

/// The number of 64-bit words that hold one bit for each of a tiling's variants.
pub fn variant_words(board: CensusBoard) -> usize {
    board.variants().div_ceil(64)
}

/// Gathers stored tilings. With each, it must be given all the others whose endpoint set is congruent.
pub struct Bucket<'a> {
    strips: &'a Strips,
    tables: &'a EndpointTables,
    parts: Vec<Vec<Member>>,
    /// The part of each tiling, in the order in which they came.
    part_of: Vec<u8>,
}

impl<'a> Bucket<'a> {
    /// `expected` is roughly the number of tilings to come. It affects only the speed.
    pub fn new(strips: &'a Strips, tables: &'a EndpointTables, expected: usize) -> Self {
        let count = (expected / TILINGS_PER_PART).clamp(1, 256);
        let parts = (0..count).map(|_| Vec::with_capacity(expected / count * 9 / 8)).collect();
        Self { strips, tables, parts, part_of: Vec::with_capacity(expected * 9 / 8) }
    }

    pub fn extend(&mut self, tilings: &[PackedTiling]) {
        for member in &self.tables.members(tilings) {
            let hash = member.endpoints.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32;
            let part = (hash as usize * self.parts.len()) >> 32;
            prefetch(&self.parts[part], self.parts[part].len() + 4);
            self.parts[part].push(*member);
            self.part_of.push(part as u8);
        }
    }

    pub fn census(self) -> VariantCensus {
        let mut rivals = AnyRivals::new(self.strips, self.tables);
        VariantCensus {
            parts: self.parts.into_iter().map(|members| rivals.outcomes(&members)).collect(),
            part_of: self.part_of,
            stride: outcome_words(self.strips.board()),
            histograms: rivals.take_histograms(),
        }
    }
}

pub struct VariantCensus {
    /// For each part, the words of its outcomes.
    parts: Vec<Vec<u64>>,
    part_of: Vec<u8>,
    /// The number of words in one outcome.
    stride: usize,
    pub histograms: Histograms,
}

impl VariantCensus {
    pub fn reader(&self) -> OutcomeReader<'_> {
        let rest = self.parts.iter().map(Vec::as_slice).collect();
        OutcomeReader { rest, part_of: &self.part_of, stride: self.stride }
    }
}

/// Gives the outcome of each tiling, in the order in which they were added.
pub struct OutcomeReader<'a> {
    /// What is still to come of each part.
    rest: Vec<&'a [u64]>,
    part_of: &'a [u8],
    stride: usize,
}

impl OutcomeReader<'_> {
    /// Replaces `words` with those of the next `count` outcomes.
    pub fn read(&mut self, count: usize, words: &mut Vec<u64>) {
        words.resize(count * self.stride, 0);
        match self.stride {
            3 => self.fill::<3>(words),
            5 => self.fill::<5>(words),
            _ => self.fill::<9>(words),
        }
    }

    fn fill<const STRIDE: usize>(&mut self, words: &mut [u64]) {
        let (outcomes, _) = words.as_chunks_mut::<STRIDE>();
        let parts;
        (parts, self.part_of) = self.part_of.split_at(outcomes.len());
        for (outcome, &part) in outcomes.iter_mut().zip(parts) {
            let rest = &mut self.rest[usize::from(part)];
            prefetch(rest, 16);
            let (first, later) = rest.split_first_chunk().expect("each tiling has an outcome");
            *outcome = *first;
            *rest = later;
        }
    }
}
