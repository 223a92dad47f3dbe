//! For each cell and each kind of piece, the set of the placements that have it.
//!
//! A placement is *live* while its cells are free and its kind has a piece left. A set of them is a row
//! of words, so counting the live ways to cover a cell takes an AND and a count of bits for each word.

use super::fit::Fit;
use super::stock::Stock;
use crate::grid::{Cells, set_bits};
use crate::puzzles::packing::model::Puzzle;

/// A bit for each placement of a table, by its place there.
pub trait FitSet: Clone + AsRef<[u64]> + AsMut<[u64]> {
    /// The empty set, with room for so many.
    fn empty(fits: usize) -> Self;

    #[inline(always)]
    fn insert(&mut self, place: usize) {
        self.as_mut()[place / 64] |= 1 << (place % 64);
    }

    #[inline(always)]
    fn remove_all(&mut self, other: &Self) {
        for (word, removed) in self.as_mut().iter_mut().zip(other.as_ref()) {
            *word &= !removed;
        }
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        let words = self.as_ref().iter().zip(other.as_ref());
        words.fold(0, |any, (word, other_word)| any | word & other_word) != 0
    }

    #[inline(always)]
    fn count_common(&self, other: &Self) -> u32 {
        let words = self.as_ref().iter().zip(other.as_ref());
        words.map(|(word, other_word)| (word & other_word).count_ones()).sum()
    }

    #[inline(always)]
    fn visit_common(&self, other: &Self, mut visit: impl FnMut(usize)) {
        for (index, (word, other_word)) in self.as_ref().iter().zip(other.as_ref()).enumerate() {
            for bit in set_bits(word & other_word) {
                visit(64 * index + bit);
            }
        }
    }
}

/// It has room for all the placements of a puzzle.
pub type WideSet = Vec<u64>;

impl FitSet for WideSet {
    fn empty(fits: usize) -> Self {
        vec![0; fits.div_ceil(64)]
    }
}

/// It has room for [`MOST_NARROW`]. Its loops have a known length, and it needs no allocation.
pub type NarrowSet = [u64; MOST_NARROW / 64];

pub const MOST_NARROW: usize = 1024;

impl FitSet for NarrowSet {
    fn empty(_: usize) -> Self {
        [0; _]
    }
}

pub struct Holders<Set, const WORDS: usize> {
    pub fits: Vec<Fit<WORDS>>,
    pub all: Set,
    pub of_cell: Vec<Set>,
    /// It has an entry for each piece, which is empty unless that is the first of its kind.
    pub of_kind: Vec<Set>,
}

impl<Set: FitSet, const WORDS: usize> Holders<Set, WORDS> {
    pub fn new(fits: Vec<Fit<WORDS>>) -> Self {
        let empty = Set::empty(fits.len());
        let of_cell = vec![empty.clone(); Cells::<WORDS>::CAPACITY];
        let of_kind = vec![empty.clone(); Puzzle::MOST_PIECES];
        let mut holders = Self { fits, all: empty, of_cell, of_kind };
        holders.enter_fits();
        holders
    }

    #[inline(always)]
    fn enter_fits(&mut self) {
        for (place, fit) in self.fits.iter().enumerate() {
            self.all.insert(place);
            self.of_kind[usize::from(fit.kind)].insert(place);
            fit.cells.visit(
                #[inline(always)]
                |cell| self.of_cell[cell].insert(place),
            );
        }
    }

    /// The placements that have none of the cells that are `taken`, and none of the `spent_kinds`.
    #[inline(always)]
    pub fn live(&self, taken: Cells<WORDS>, spent_kinds: u64) -> Set {
        let mut live = self.all.clone();
        for cell in taken.cells() {
            live.remove_all(&self.of_cell[cell]);
        }
        for kind in set_bits(spent_kinds) {
            live.remove_all(&self.of_kind[kind]);
        }
        live
    }

    /// What is left of `live` once `fit` is down, and `stock` is left.
    #[inline(always)]
    pub fn live_after(&self, live: &Set, fit: &Fit<WORDS>, stock: Stock) -> Set {
        let mut left = live.clone();
        fit.cells.visit(
            #[inline(always)]
            |cell| left.remove_all(&self.of_cell[cell]),
        );
        if !stock.has_kind(fit.kind.into()) {
            left.remove_all(&self.of_kind[usize::from(fit.kind)]);
        }
        left
    }
}

impl<const WORDS: usize> Holders<NarrowSet, WORDS> {
    /// Takes the `live` placements of another table, in their order. Only the entries for the `free`
    /// cells and for the kinds in `stock` are then of use.
    #[inline(always)]
    pub fn refill<Set: FitSet>(
        &mut self,
        from: &Holders<Set, WORDS>,
        live: &Set,
        free: Cells<WORDS>,
        stock: Stock,
    ) {
        self.fits.clear();
        live.visit_common(live, |place| self.fits.push(from.fits[place]));
        self.all.fill(0);
        free.visit(|cell| self.of_cell[cell].fill(0));
        for kind in set_bits(stock.pieces) {
            self.of_kind[kind].fill(0);
        }
        self.enter_fits();
    }
}
