//! The depth-first search for the tilings of a root.
//!
//! Strips go down longest first. Each level narrows its parent's lists of placements to those that
//! still fit, and the last three strips come from a table.

use super::endgames::{ENDGAME_STRIPS, Endgames};
use super::finisher::{Finisher, LAST_SEARCHED, finish_leaves};
use super::fit_list::FitList;
use super::pockets::may_be_filled;
use super::{MAX_STRIPS, PackedTiling, PlacementId, Root, Strips};
use crate::grid::{Bitboard, Rect};
use crate::simd::multiversion;

/// What every search on a board shares.
pub struct SearchTables {
    strips: Strips,
    endgames: Endgames,
}

impl SearchTables {
    pub fn new(strips: Strips) -> Self {
        let below_root = strips.board().strips().saturating_sub(2);
        Self { endgames: Endgames::new(&strips, below_root.min(ENDGAME_STRIPS)), strips }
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

/// Places the strip of `length` and all shorter ones in `free`. `wider` holds at least the
/// placements that fit, and `scratch` has room for the lists of each deeper level.
#[multiversion(targets(
    "x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn descend(
    finisher: &mut Finisher<'_>,
    rect: &Rect,
    tiling: &mut PackedTiling,
    length: usize,
    free: Bitboard,
    wider: &[FitList],
    scratch: &mut [FitLists],
) {
    let (lists, deeper) = scratch.split_first_mut().expect("there is a level for each strip");
    let (shorter, longer) = lists.split_at_mut(length - 1);
    let candidates = &mut longer[0];
    let widest = &wider[length - 1];
    // The lists of the endgame's lengths are not in use, so one is spare.
    candidates.sift_from(
        (widest, widest.len()),
        free,
        &mut shorter[0],
        #[inline(always)]
        |cells| may_be_filled(rect, free ^ cells, Bitboard::EMPTY),
    );
    if candidates.len() == 0 {
        return;
    }
    for (list, wider) in shorter.iter_mut().zip(wider).skip(ENDGAME_STRIPS) {
        list.narrow_from(wider, free);
    }

    for (cells, id) in candidates.iter() {
        if length == LAST_SEARCHED + 1 {
            // Copying `tiling` just after changing it would stall on the store.
            let stem = finisher.branch(tiling, free ^ cells, &shorter[LAST_SEARCHED - 1]);
            stem[LAST_SEARCHED] = id;
        } else {
            tiling[length - 1] = id;
            descend(finisher, rect, tiling, length - 1, free ^ cells, shorter, deeper);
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
        let list_of =
            |length| FitList::new(strips.of_length(length).map(|id| (strips.cells(id), id)));
        let everything: FitLists = (1..=below_root).map(list_of).collect();
        let longest_list = everything.iter().map(FitList::len).max().unwrap_or(0);
        Self {
            strips,
            finisher: Finisher::new(&tables.endgames, longest_list),
            avoiding: everything.clone(),
            avoided: None,
            scratch: vec![vec![FitList::with_room(longest_list); below_root]; below_root],
            everything,
        }
    }

    /// Every tiling that holds `root`, ordered by placement ids from the longest strip down.
    /// Stored ids follow this order, so it is part of the format.
    pub fn tilings(&mut self, root: Root) -> &[PackedTiling] {
        self.finisher.is_listing = true;
        self.search(root);
        &self.finisher.found
    }

    /// The number of tilings that hold `root`.
    pub fn count(&mut self, root: Root) -> u64 {
        self.finisher.is_listing = false;
        self.search(root);
        self.finisher.count
    }

    fn search(&mut self, root: Root) {
        let strips = self.strips;
        let rect = strips.board().rect();
        let finisher = &mut self.finisher;
        let count = strips.board().strips();
        let beside_longest = strips.board().cells() - strips.cells(root.longest);
        if self.avoided != Some(root.longest) {
            self.avoided = Some(root.longest);
            let lists = self.avoiding.iter_mut().zip(&self.everything);
            for (list, wider) in lists.skip(ENDGAME_STRIPS) {
                list.narrow_from(wider, beside_longest);
            }
        }

        let free = beside_longest - strips.cells(root.second);
        let length = count.saturating_sub(2);
        let mut tiling = [0; MAX_STRIPS];
        tiling[length] = root.second;
        tiling[count - 1] = root.longest;

        finisher.found.clear();
        finisher.count = 0;
        if length < LAST_SEARCHED {
            finisher.finish_root(tiling, length, free);
        } else if length == LAST_SEARCHED {
            finisher.branch(&tiling, free, &self.avoiding[length - 1]);
        } else if may_be_filled(&rect, free, Bitboard::EMPTY) {
            descend(finisher, &rect, &mut tiling, length, free, &self.avoiding, &mut self.scratch);
        }
        finish_leaves(finisher);
    }
}
