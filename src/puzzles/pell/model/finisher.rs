//! The last levels of the search for tilings, which are done in batches.
//!
//! A *leaf* is a partial tiling that lacks only its endgame. Its *stem* is all its strips but the shortest.

use std::ops::Range;

use super::endgames::{ENDGAME_STRIPS, Endgames};
use super::fit_list::FitList;
use super::{PackedTiling, PlacementId};
use crate::grid::Bitboard;
use crate::simd::lanes::LANES;
use crate::simd::{Selection, multiversion, prefetch};

/// The length of the last strip that is searched for rather than looked up.
pub const LAST_SEARCHED: usize = ENDGAME_STRIPS + 1;

/// Leaves are looked up this many at a time, so that they stay in the first-level cache.
const LEAF_BATCH: usize = 512;

/// A leaf's tag has the index of its stem above this many bits, and below them its shortest strip.
const ID_BITS: u32 = PlacementId::BITS;

pub struct Finisher<'a> {
    endgames: &'a Endgames,
    /// The stems of the waiting leaves, which many of them share.
    stems: Vec<PackedTiling>,
    /// The free cells of each leaf. Only the first `waiting` of this and of the next lists are in use.
    regions: Vec<u64>,
    tags: Vec<u32>,
    slots: Vec<u32>,
    fillings: Vec<Range<usize>>,
    waiting: usize,
    /// The number of tilings so far.
    pub count: u64,
    /// Whether to add them to `found` too.
    pub is_listing: bool,
    pub found: Vec<PackedTiling>,
}

impl<'a> Finisher<'a> {
    /// No stem may have more than `most_leaves`.
    pub fn new(endgames: &'a Endgames, most_leaves: usize) -> Self {
        let room = LEAF_BATCH + most_leaves + LANES;
        Self {
            endgames,
            stems: Vec::new(),
            regions: vec![0; room],
            tags: vec![0; room],
            slots: vec![0; room],
            fillings: vec![0..0; room],
            waiting: 0,
            count: 0,
            is_listing: true,
            found: Vec::new(),
        }
    }

    /// Queues a leaf for each of `candidates` that fits in `free`. Returns their stem, for the caller to complete
    /// before its next call.
    #[inline(always)]
    pub fn branch(
        &mut self,
        stem: &PackedTiling,
        free: Bitboard,
        candidates: &FitList,
    ) -> &mut PackedTiling {
        if self.waiting >= LEAF_BATCH || self.stems.len() >= LEAF_BATCH {
            finish_leaves(self);
        }
        let mark = (self.stems.len() as u32) << ID_BITS;
        let selection = Selection { whole: free.0, flipped: free.0, mark };
        let (regions, tags) = (&mut self.regions[self.waiting..], &mut self.tags[self.waiting..]);
        self.waiting += candidates.select(selection, regions, tags);
        self.stems.push(*stem);
        self.stems.last_mut().expect("it was just pushed")
    }

    /// Finishes a tiling of a board so small that only its `strips` shortest are left after the root.
    pub fn finish_root(&mut self, mut tiling: PackedTiling, strips: usize, free: Bitboard) {
        let (may_fill, slot) = self.endgames.slot(free);
        let filling = if may_fill { self.endgames.filling(free, slot) } else { 0..0 };
        for endgame in &self.endgames.all()[filling] {
            tiling[..strips].copy_from_slice(&endgame[..strips]);
            self.found.push(tiling);
            self.count += 1;
        }
    }
}

/// Looks up the waiting leaves. Each step is a loop of its own, so that cache misses overlap.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn finish_leaves(finisher: &mut Finisher<'_>) {
    let endgames = finisher.endgames;
    let waiting = std::mem::take(&mut finisher.waiting);
    let regions = &mut finisher.regions[..waiting];
    let tags = &mut finisher.tags[..waiting];
    let slots = &mut finisher.slots[..waiting];
    let mut kept = 0;
    for leaf in 0..waiting {
        let (may_fill, slot) = endgames.slot(Bitboard(regions[leaf]));
        regions[kept] = regions[leaf];
        tags[kept] = tags[leaf];
        slots[kept] = slot;
        kept += usize::from(may_fill);
    }

    let fillings = &mut finisher.fillings[..kept];
    let mut count = 0;
    for (filling, (&region, &slot)) in fillings.iter_mut().zip(regions.iter().zip(&*slots)) {
        *filling = endgames.filling(Bitboard(region), slot);
        count += filling.end - filling.start;
    }
    finisher.count += count as u64;

    if finisher.is_listing {
        for filling in &*fillings {
            prefetch(endgames.all(), filling.start);
        }
        for (filling, &tag) in fillings.iter().zip(&*tags) {
            let stem = &finisher.stems[(tag >> ID_BITS) as usize];
            for endgame in &endgames.all()[filling.clone()] {
                finisher.found.push(*stem);
                let tiling = finisher.found.last_mut().expect("it was just pushed");
                tiling[..ENDGAME_STRIPS].copy_from_slice(endgame);
                tiling[LAST_SEARCHED - 1] = tag as PlacementId;
            }
        }
    }
    finisher.stems.clear();
}
