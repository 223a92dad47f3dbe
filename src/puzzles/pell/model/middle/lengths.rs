//! Sets of lengths of strips, numbered among those that have the same total.

use std::ops::Range;

use crate::puzzles::pell::model::MAX_STRIPS;
use crate::puzzles::pell::model::outline::triangular;

/// Bit `L - 1` stands for the strip of length `L`.
pub type Lengths = u16;

/// A bit for the rank of each of some sets that have one total. No total has more than 40.
pub type Ranks = u64;

/// A set's *rank* is its position among the sets with its total.
pub struct LengthSets {
    ranks: Vec<u8>,
    by_total: Vec<Vec<Lengths>>,
    /// For each set and total, the subsets that have that total.
    subsets: Vec<Ranks>,
}

fn total(lengths: Lengths) -> usize {
    (1..=MAX_STRIPS).filter(|length| lengths >> (length - 1) & 1 == 1).sum()
}

impl LengthSets {
    pub fn new(strips: usize) -> Self {
        let totals = triangular(strips) + 1;
        let mut ranks = Vec::new();
        let mut by_total = vec![Vec::new(); totals];
        let mut subsets = vec![0; totals << strips];
        let sets: Range<Lengths> = 0..1 << strips;
        for set in sets.clone() {
            let total = total(set);
            let rank = by_total[total].len();
            ranks.push(rank as u8);
            by_total[total].push(set);
            for superset in sets.clone().filter(|superset| set & !superset == 0) {
                subsets[usize::from(superset) * totals + total] |= 1 << rank;
            }
        }
        Self { ranks, by_total, subsets }
    }

    #[inline(always)]
    pub fn rank(&self, set: Lengths) -> usize {
        self.ranks[usize::from(set)].into()
    }

    #[inline(always)]
    pub fn with_rank(&self, total: usize, rank: usize) -> Lengths {
        self.by_total[total][rank]
    }

    #[inline(always)]
    pub fn subsets(&self, set: Lengths, total: usize) -> Ranks {
        self.subsets[usize::from(set) * self.by_total.len() + total]
    }
}
