//! The depth-first search for the tilings of a root.
//!
//! Strips go down longest first. Each level narrows its parent's lists of placements to those that
//! still fit, and the last three strips come from a table.

use super::endgames::{ENDGAME_STRIPS, Endgames};
use super::fit_list::FitList;
use super::{MAX_STRIPS, PackedTiling, Placement, PlacementId, Root, Strips};
use crate::grid::{Bitboard, Rect};
use crate::simd::multiversion;

/// The length of the last strip that is searched for rather than looked up.
const LAST_SEARCHED: usize = ENDGAME_STRIPS + 1;

/// Leaves are looked up this many at a time, so that they stay in the first-level cache.
const LEAF_BATCH: usize = 512;

/// What every search on a board shares.
pub struct SearchTables {
    strips: Strips,
    is_allowed: Vec<bool>,
    endgames: Endgames,
}

impl SearchTables {
    pub fn new(strips: Strips) -> Self {
        Self::among(strips, |_| true)
    }

    /// For searches that finish a root with only the placements that `allow` picks.
    pub fn among(strips: Strips, allow: impl Fn(&Placement) -> bool) -> Self {
        let below_root = strips.board().strips().saturating_sub(2);
        let is_allowed = Vec::from_iter(strips.placements().iter().map(allow));
        Self {
            endgames: Endgames::new(&strips, below_root.min(ENDGAME_STRIPS), &is_allowed),
            is_allowed,
            strips,
        }
    }

    #[inline]
    pub fn allows(&self, id: PlacementId) -> bool {
        self.is_allowed[usize::from(id)]
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.endgames.bytes() + 64 * self.strips.placements().len()
    }

    pub fn strips(&self) -> &Strips {
        &self.strips
    }
}

/// At index `L - 1`, placements of length `L`.
type FitLists = Vec<FitList>;

/// A partial tiling that lacks only its endgame.
#[derive(Clone, Copy, Default)]
struct Leaf {
    free: Bitboard,
    /// Index into `Finisher::stems` of its longer strips.
    stem: u32,
    /// The placement of the strip of length [`LAST_SEARCHED`].
    last: PlacementId,
    /// Its slot in the endgame table, and later the bounds of its entries.
    lookup: [u32; 2],
}

/// The last levels of the search, done in batches.
struct Finisher<'a> {
    rect: Rect,
    endgames: &'a Endgames,
    /// The longer strips of the waiting leaves, which many of them share.
    stems: Vec<PackedTiling>,
    /// Only the first `waiting` of these are in use.
    leaves: Vec<Leaf>,
    waiting: usize,
    found: Vec<PackedTiling>,
}

impl Finisher<'_> {
    /// Queues a leaf for each of `candidates` that fits in `free`, with the stem pushed last.
    #[inline(always)]
    fn branch(&mut self, free: Bitboard, candidates: &FitList) {
        let stem_index = self.stems.len() as u32 - 1;
        let leaves = self.leaves.as_mut_slice();
        let mut waiting = self.waiting;
        candidates.for_each_within(
            free,
            #[inline(always)]
            |cells, last| {
                leaves[waiting] =
                    Leaf { free: free ^ cells, stem: stem_index, last, lookup: [0; 2] };
                waiting += 1;
            },
        );
        self.waiting = waiting;
        if waiting >= LEAF_BATCH {
            finish_leaves(self);
        }
    }
}

/// Looks up the waiting leaves. Each step is a loop of its candidates, so that cache misses overlap.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn finish_leaves(finisher: &mut Finisher<'_>) {
    let Finisher { endgames, stems, leaves, waiting, found, .. } = finisher;
    let leaves = &mut leaves[..*waiting];
    let mut kept = 0;
    for index in 0..leaves.len() {
        let Leaf { free, stem, last, .. } = leaves[index];
        let (may_fill, slot) = endgames.slot(free);
        leaves[kept] = Leaf { free, stem, last, lookup: [slot, 0] };
        kept += usize::from(may_fill);
    }
    for leaf in &mut leaves[..kept] {
        let entries = endgames.entries(leaf.lookup[0]);
        leaf.lookup = [entries.start, entries.end];
    }
    for &Leaf { free, stem, last, lookup: [start, end] } in &leaves[..kept] {
        for endgame in endgames.filling(free, start..end) {
            found.push(stems[stem as usize]);
            let tiling = found.last_mut().expect("it was just pushed");
            tiling[..ENDGAME_STRIPS].copy_from_slice(endgame);
            tiling[LAST_SEARCHED - 1] = last;
        }
    }
    stems.clear();
    *waiting = 0;
}

/// Places the strip of `length` and all shorter ones in `free`. `wider` holds at least the
/// placements that fit, and `scratch` has room for the lists of each deeper level.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend(
    finisher: &mut Finisher<'_>,
    tiling: &mut PackedTiling,
    length: usize,
    free: Bitboard,
    wider: &[FitList],
    scratch: &mut [FitLists],
) {
    let rect = finisher.rect;
    let (lists, deeper) = scratch.split_first_mut().expect("there is a level for each strip");
    let (shorter, longer) = lists.split_at_mut(length - 1);
    let candidates = &mut longer[0];
    // Only the 1-strip can fill an isolated cell, so two of them are a dead end.
    candidates
        .narrow_from(&wider[length - 1], free, |cells| !rect.isolated(free ^ cells).has_several());
    if candidates.len() == 0 {
        return;
    }
    for (list, wider) in shorter.iter_mut().zip(wider).skip(ENDGAME_STRIPS) {
        list.narrow_from(wider, free, |_| true);
    }

    for index in 0..candidates.len() {
        let (cells, id) = candidates.get(index);
        if length == LAST_SEARCHED + 1 {
            // Copying `tiling` just after changing it would stall on the store.
            finisher.stems.push(*tiling);
            finisher.stems.last_mut().expect("it was just pushed")[LAST_SEARCHED] = id;
            finisher.branch(free ^ cells, &shorter[LAST_SEARCHED - 1]);
        } else {
            tiling[length - 1] = id;
            descend(finisher, tiling, length - 1, free ^ cells, shorter, deeper);
        }
    }
}

/// One thread's search. It is fastest when roots with the same longest strip come together.
pub struct Search<'a> {
    strips: &'a Strips,
    finisher: Finisher<'a>,
    everything: FitLists,
    /// The placements that avoid the longest strip `avoided`.
    avoiding: FitLists,
    avoided: Option<PlacementId>,
    scratch: Vec<FitLists>,
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a SearchTables) -> Self {
        let strips = &tables.strips;
        let below_root = strips.board().strips().saturating_sub(2);
        let list_of = |length| {
            let ids = strips.of_length(length).filter(|&id| tables.allows(id));
            FitList::new(ids.map(|id| (strips.cells(id), id)))
        };
        let everything: FitLists = (1..=below_root).map(list_of).collect();
        let longest_list = everything.iter().map(FitList::len).max().unwrap_or(0);
        Self {
            strips,
            finisher: Finisher {
                rect: strips.board().rect(),
                endgames: &tables.endgames,
                stems: Vec::new(),
                leaves: vec![Leaf::default(); LEAF_BATCH + longest_list],
                waiting: 0,
                found: Vec::new(),
            },
            avoiding: everything.clone(),
            avoided: None,
            scratch: vec![everything.clone(); below_root],
            everything,
        }
    }

    /// Every tiling that holds `root`, ordered by placement ids from the longest strip down.
    /// Stored ids follow this order, so it is part of the format.
    pub fn tilings(&mut self, root: Root) -> &[PackedTiling] {
        let strips = self.strips;
        let finisher = &mut self.finisher;
        let count = strips.board().strips();
        let beside_longest = strips.board().cells() - strips.cells(root.longest);
        if self.avoided != Some(root.longest) {
            self.avoided = Some(root.longest);
            let lists = self.avoiding.iter_mut().zip(&self.everything);
            for (list, wider) in lists.skip(ENDGAME_STRIPS) {
                list.narrow_from(wider, beside_longest, |_| true);
            }
        }

        let free = beside_longest - strips.cells(root.second);
        let length = count.saturating_sub(2);
        let mut tiling = [0; MAX_STRIPS];
        tiling[length] = root.second;
        tiling[count - 1] = root.longest;

        finisher.found.clear();
        if length < LAST_SEARCHED {
            let (may_fill, slot) = finisher.endgames.slot(free);
            let entries = if may_fill { finisher.endgames.entries(slot) } else { 0..0 };
            for endgame in finisher.endgames.filling(free, entries) {
                tiling[..length].copy_from_slice(&endgame[..length]);
                finisher.found.push(tiling);
            }
        } else if length == LAST_SEARCHED {
            finisher.stems.push(tiling);
            finisher.branch(free, &self.avoiding[length - 1]);
        } else if !finisher.rect.isolated(free).has_several() {
            descend(finisher, &mut tiling, length, free, &self.avoiding, &mut self.scratch);
        }
        finish_leaves(finisher);
        &finisher.found
    }
}
