//! The ways to fill small regions on one side of the cut, which are worked out when first asked for.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cut::Cut;
use super::lengths::Ranks;
use crate::grid::{Bitboard, set_bits};
use crate::puzzles::pell::model::fit_list::FitList;
use crate::puzzles::pell::model::pockets::may_be_filled;
use crate::puzzles::pell::model::{PackedTiling, PlacementId, Strips};

/// Some strips of a tiling.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub ends: Bitboard,
    /// Those that it lacks are zeros.
    pub strips: PackedTiling,
}

impl Part {
    /// The two must have no length in common.
    #[inline(always)]
    pub fn with(&self, other: &Self) -> Self {
        let strips = std::array::from_fn(|index| self.strips[index] | other.strips[index]);
        Self { ends: self.ends | other.ends, strips }
    }

    /// The part that has only one placement, for each of them.
    pub fn of_each(strips: &Strips) -> Vec<Self> {
        let mut parts = Vec::new();
        for (id, placement) in (0..).zip(strips.placements()) {
            let mut part = Self { ends: placement.end_cells(), ..Self::default() };
            part.strips[placement.cells.len() - 1] = id;
            parts.push(part);
        }
        parts
    }
}

/// The fillings of one region.
#[derive(Clone, Copy)]
pub struct Filled {
    /// The sets of lengths that can fill it.
    pub ranks: Ranks,
    /// Where the first of those sets is in `Fillings::starts`.
    first_start: u32,
}

pub struct Fillings<'a> {
    cut: &'a Cut,
    by_pivot: Vec<FitList>,
    /// It has room for any of those lists.
    fitting: FitList,
    pub passed_through: Bitboard,
    pub single: Vec<Part>,
    /// For the far side, and for the near. The second is asked far more often, and stays in the cache by itself.
    known: [FxHashMap<Bitboard, Filled>; 2],
    /// Where the parts of each region and set of lengths start, and then where the last end.
    starts: Vec<u32>,
    parts: Vec<Part>,
}

impl<'a> Fillings<'a> {
    /// It uses only the placements in `by_pivot`, of which none ends on a cell that is `passed_through`.
    pub fn new(cut: &'a Cut, by_pivot: Vec<FitList>, passed_through: Bitboard) -> Self {
        let mut fillings = Self {
            cut,
            fitting: FitList::with_room(by_pivot.iter().map(FitList::len).max().unwrap_or(0)),
            by_pivot,
            passed_through,
            single: Part::of_each(&cut.strips),
            known: Default::default(),
            starts: Vec::new(),
            parts: Vec::new(),
        };
        fillings.forget();
        fillings
    }

    /// Frees all but the one way to fill nothing.
    pub fn forget(&mut self) {
        let with_nothing = Filled { ranks: 1, first_start: 0 };
        self.known = [(); 2].map(|()| FxHashMap::from_iter([(Bitboard::EMPTY, with_nothing)]));
        self.starts = vec![0, 1];
        self.parts = vec![Part::default()];
    }

    pub fn bytes(&self) -> usize {
        32 * self.known.iter().map(FxHashMap::capacity).sum::<usize>()
            + size_of_val(&*self.starts)
            + size_of_val(&*self.parts)
    }

    #[inline(always)]
    fn side_of(&self, region: Bitboard) -> usize {
        region.is_within(self.cut.near).into()
    }

    #[inline(always)]
    pub fn of(&mut self, region: Bitboard) -> Filled {
        match self.known[self.side_of(region)].get(&region) {
            Some(&filled) => filled,
            None => self.work_out(region),
        }
    }

    /// The positions of the parts that fill a region with the set of lengths of this rank.
    #[inline(always)]
    pub fn positions(&self, filled: Filled, rank: usize) -> Range<u32> {
        let earlier_sets = (filled.ranks & ((1 << rank) - 1)).count_ones();
        let index = (filled.first_start + earlier_sets) as usize;
        self.starts[index]..self.starts[index + 1]
    }

    #[inline(always)]
    pub fn parts(&self, positions: Range<u32>) -> &[Part] {
        &self.parts[positions.start as usize..positions.end as usize]
    }

    /// The placements within `region` that cover its pivot, but for some that lead nowhere.
    pub fn on_pivot(&mut self, region: Bitboard) -> Vec<(Bitboard, PlacementId)> {
        let rect = self.cut.strips.board().rect();
        let wider = &self.by_pivot[self.cut.pivot(region)];
        self.fitting.narrow_from(wider, region);
        let leaves_hope =
            |&(cells, _): &_| may_be_filled(&rect, region ^ cells, self.passed_through);
        self.fitting.iter().filter(leaves_hope).collect()
    }

    /// Covers the pivot of `region` in each way, and adds the fillings of what is left.
    #[inline(never)]
    fn work_out(&mut self, region: Bitboard) -> Filled {
        let cut = self.cut;
        let mut ways: Vec<(usize, PlacementId, Range<u32>)> = Vec::new();
        for (cells, id) in self.on_pivot(region) {
            let length = 1 << (cells.len() - 1);
            let area = (region ^ cells).len();
            let rest = self.of(region ^ cells);
            let usable = cut.length_sets.subsets(cut.all_lengths() ^ length, area);
            for rank in set_bits(rest.ranks & usable) {
                let lengths = cut.length_sets.with_rank(area, rank) | length;
                ways.push((cut.length_sets.rank(lengths), id, self.positions(rest, rank)));
            }
        }
        ways.sort_unstable_by_key(|&(rank, ..)| rank);

        let mut filled = Filled { ranks: 0, first_start: self.starts.len() as u32 - 1 };
        for alike in ways.chunk_by(|(rank, ..), (next_rank, ..)| rank == next_rank) {
            for (rank, id, positions) in alike {
                filled.ranks |= 1 << rank;
                for position in positions.clone() {
                    let part = self.parts[position as usize].with(&self.single[usize::from(*id)]);
                    self.parts.push(part);
                }
            }
            self.starts.push(self.parts.len() as u32);
        }
        self.known[self.side_of(region)].insert(region, filled);
        filled
    }
}
