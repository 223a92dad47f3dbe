//! Deals halves into lists by their ends on the near side, and spells out their tilings a few endpoint sets at a time.

use super::cores::CoreSearch;
use super::cut::{Allowed, Cut};
use super::fillings::{Fillings, Part};
use super::half::Half;
use crate::error::Result;
use crate::grid::Bitboard;
use crate::puzzles::pell::model::fit_list::FitList;
use crate::puzzles::pell::model::{PackedTiling, Pattern};
use crate::simd::prefetch;
use crate::stop::Stop;

/// Tilings that have the same endpoints are in the same one of so many lists.
pub const LISTS: usize = 1 << 10;

/// A batch has about so many tilings, which stay in the cache while they are judged.
const BATCH: usize = 1024;

/// The far sides of a half are asked for so many halves before they are needed.
const PREFETCH_DISTANCE: usize = 6;

/// The fillings of regions this small are few on any board.
const ALWAYS_KEPT_CELLS: usize = 6;

/// Lists the tilings that have one pattern of ends on the probes.
pub struct Lister<'a> {
    cut: &'a Cut,
    fillings: Fillings<'a>,
    crossing: FitList,
    /// It keeps the fillings of regions of up to so many cells. That changes only its speed and memory.
    largest_region: usize,
}

impl<'a> Lister<'a> {
    pub fn new(cut: &'a Cut, pattern: Pattern) -> Self {
        let Allowed { crossing, by_pivot } = cut.allowed(pattern);
        let fillings = Fillings::new(cut, by_pivot, pattern.passed_through);
        Self { cut, fillings, crossing, largest_region: cut.far.len() }
    }

    /// Gives `keep` every half, with the number of its list, and returns `true`.
    ///
    /// If its fillings outgrow `memory`, it returns `false`. Those halves are then void, and the next call needs less.
    pub fn deal(
        &mut self,
        memory: usize,
        stop: &Stop,
        mut keep: impl FnMut(usize, Half) -> Result<()>,
    ) -> Result<bool> {
        let near = self.cut.near;
        let most_bytes = if self.largest_region > ALWAYS_KEPT_CELLS { memory } else { usize::MAX };
        let mut search = CoreSearch {
            cut: self.cut,
            fillings: &mut self.fillings,
            largest_region: self.largest_region,
            most_bytes,
            keep: |half: Half| keep((half.key(near) >> (64 - LISTS.ilog2())) as usize, half),
            stop,
        };
        search.run(&self.crossing)?;
        if self.fillings.bytes() <= most_bytes {
            return Ok(true);
        }
        self.fillings.forget();
        self.largest_region -= self.largest_region.div_ceil(5);
        Ok(false)
    }

    /// Visits the tilings of the `halves` of one list, each with its endpoints. A batch has whole endpoint sets.
    pub fn spell_out<T>(
        &self,
        halves: &[Half],
        item: impl Fn(Bitboard, PackedTiling) -> T,
        mut visit: impl FnMut(&mut Vec<T>),
    ) {
        // Halves whose ends differ may share these bits of a key. That only makes a batch longer.
        let entry = |(index, half): (u64, &Half)| half.key(self.cut.near) >> 16 << 32 | index;
        let mut order = Vec::from_iter((0..).zip(halves).map(entry));
        order.sort_unstable();
        let index_of = |entry: u64| entry as u32 as usize;

        let mut batch = Vec::new();
        for (position, &entry) in order.iter().enumerate() {
            if let Some(&[ahead, .., farther]) =
                order.get(position + PREFETCH_DISTANCE..position + 2 * PREFETCH_DISTANCE)
            {
                prefetch(halves, index_of(farther));
                let far = self.fillings.parts(halves[index_of(ahead)].far());
                prefetch(far, 0);
                prefetch(far, 2);
            }
            let half = &halves[index_of(entry)];
            let near = half.part();
            batch.extend(self.fillings.parts(half.far()).iter().map(|filling| {
                let Part { ends, strips } = near.with(filling);
                item(ends, strips)
            }));
            let next = order.get(position + 1);
            if next.is_none_or(|next| batch.len() >= BATCH && next >> 32 != entry >> 32) {
                visit(&mut batch);
                batch.clear();
            }
        }
    }
}
