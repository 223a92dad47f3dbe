//! The census of variants for a bucket of tilings.
//!
//! A bucket is larger than the cache, so its tilings are dealt into parts by endpoint set. Each part
//! is grouped and judged in cache, and the outcomes are dealt back into the order they came in.

use super::endpoints::{EndpointTables, Member};
use super::outcome::Outcome;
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
            stride: rivals.stride(),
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
    /// One for each tiling, in the order in which they were added.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome<'_>> {
        let mut rest: Vec<&[u64]> = self.parts.iter().map(Vec::as_slice).collect();
        self.part_of.iter().map(move |&part| {
            let rest = &mut rest[usize::from(part)];
            prefetch(rest, 16);
            let (words, later) = rest.split_at(self.stride);
            *rest = later;
            Outcome::from_words(words)
        })
    }
}
