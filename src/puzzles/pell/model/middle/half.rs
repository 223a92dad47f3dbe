//! A core with its near side filled, which stands for every way to fill the far one.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::fillings::Part;
use crate::grid::Bitboard;
use crate::puzzles::pell::model::PackedTiling;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Half {
    ends: u64,
    strips: PackedTiling,
    /// Where the fillings of its far side start and end.
    far: [u32; 2],
}

impl Half {
    #[inline(always)]
    pub(super) fn new(part: Part, far: Range<u32>) -> Self {
        Self { ends: part.ends.0, strips: part.strips, far: [far.start, far.end] }
    }

    #[inline(always)]
    pub(super) fn part(&self) -> Part {
        Part { ends: Bitboard(self.ends), strips: self.strips }
    }

    #[inline(always)]
    pub(super) fn far(&self) -> Range<u32> {
        self.far[0]..self.far[1]
    }

    /// A hash of its ends on the `near` side, which are those of all its tilings.
    #[inline(always)]
    pub(super) fn key(&self, near: Bitboard) -> u64 {
        let spread = (self.ends & near.0).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (spread ^ spread >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}
