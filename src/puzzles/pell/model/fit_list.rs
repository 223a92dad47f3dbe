//! Lists of placements that are tested against a region many at a time.

use super::PlacementId;
use crate::grid::Bitboard;
use crate::simd::lanes::LANES;
use crate::simd::{Selection, Tagged};

/// Pads a list to whole vectors. No region holds it, since a board has at most 55 cells.
const NEVER_FITS: u64 = u64::MAX;

/// Placements, in the order of their ids. It never shrinks its storage.
#[derive(Clone)]
pub struct FitList {
    cells: Vec<u64>,
    ids: Vec<u32>,
    len: usize,
}

impl FitList {
    pub fn new(placements: impl Iterator<Item = (Bitboard, PlacementId)>) -> Self {
        let (mut cells, mut ids): (Vec<_>, Vec<_>) =
            placements.map(|(cells, id)| (cells.0, u32::from(id))).unzip();
        let len = ids.len();
        cells.extend([NEVER_FITS; LANES]);
        ids.extend([0; LANES]);
        Self { cells, ids, len }
    }

    /// An empty list that can be narrowed from any of up to so many placements.
    pub fn with_room(placements: usize) -> Self {
        let room = placements + LANES;
        Self { cells: vec![NEVER_FITS; room], ids: vec![0; room], len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Bitboard, PlacementId)> {
        let placements = self.cells[..self.len].iter().zip(&self.ids);
        placements.map(|(&cells, &id)| (Bitboard(cells), id as PlacementId))
    }

    /// Does [`Selection::copy`] on its cells and ids.
    #[inline(always)]
    pub fn select(&self, selection: Selection, cells: &mut [u64], ids: &mut [u32]) -> usize {
        selection.copy(self.vectors(self.len), cells, ids)
    }

    /// The vectors that hold its first so many placements.
    #[inline(always)]
    fn vectors(&self, placements: usize) -> Tagged<'_> {
        let vectors = placements.div_ceil(LANES);
        (&self.cells.as_chunks().0[..vectors], &self.ids.as_chunks().0[..vectors])
    }

    #[inline(always)]
    fn fill_from(&mut self, wider: Tagged, free: Bitboard) {
        let selection = Selection { whole: free.0, flipped: 0, mark: 0 };
        self.len = selection.copy(wider, &mut self.cells, &mut self.ids);
        self.cells[self.len..self.len + LANES].fill(NEVER_FITS);
    }

    /// Becomes the placements of `wider` that lie within `free`.
    #[inline(always)]
    pub fn narrow_from(&mut self, wider: &Self, free: Bitboard) {
        self.fill_from(wider.vectors(wider.len), free);
    }

    /// Becomes those of the first `count` placements of `wider` that lie within `free` and pass `keep`. `spare` must have
    /// room for them.
    #[inline(always)]
    pub fn sift_from(
        &mut self,
        (wider, count): (&Self, usize),
        free: Bitboard,
        spare: &mut Self,
        keep: impl Fn(Bitboard) -> bool,
    ) {
        spare.fill_from(wider.vectors(count), free);
        let end_id = if count < wider.len { wider.ids[count] } else { u32::MAX };
        let padded = spare.len.next_multiple_of(LANES);
        // With no branch, this loop becomes vector instructions.
        for (cells, &id) in spare.cells[..padded].iter_mut().zip(&spare.ids[..padded]) {
            let is_kept = keep(Bitboard(*cells)) & (id < end_id);
            *cells |= u64::from(is_kept).wrapping_sub(1);
        }
        self.narrow_from(spare, free);
    }
}
