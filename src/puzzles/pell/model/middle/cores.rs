//! The search for cores: the strips that cross the cut, and any more that it takes to leave regions small enough to look up.

use super::cut::Cut;
use super::fillings::{Fillings, Part};
use super::half::Half;
use super::lengths::Lengths;
use crate::error::Result;
use crate::grid::{Bitboard, set_bits};
use crate::puzzles::pell::model::fit_list::FitList;
use crate::puzzles::pell::model::pockets::may_be_filled;
use crate::simd::multiversion;
use crate::stop::Stop;

pub struct CoreSearch<'a, 'c, Keep> {
    pub cut: &'c Cut,
    pub fillings: &'a mut Fillings<'c>,
    /// A side with more free cells than this is searched further.
    pub largest_region: usize,
    /// The search is given up once the fillings take more memory than this.
    pub most_bytes: usize,
    pub keep: Keep,
    pub stop: &'a Stop,
}

impl<Keep: FnMut(Half) -> Result<()>> CoreSearch<'_, '_, Keep> {
    /// `crossing` has the placements that cross the cut.
    pub fn run(&mut self, crossing: &FitList) -> Result<()> {
        let board = self.cut.strips.board();
        let mut scratch = vec![FitList::with_room(crossing.len()); board.strips() + 1];
        let unused = self.cut.all_lengths();
        self.finish(&Part::default(), board.cells(), unused)?;
        cross(
            self,
            &Part::default(),
            board.cells(),
            unused,
            (crossing, crossing.len()),
            &mut scratch,
        )
    }

    /// Shares out the `unused` lengths between the two sides of a core, in every way.
    #[inline(always)]
    fn finish(&mut self, core: &Part, free: Bitboard, unused: Lengths) -> Result<()> {
        let (near_region, far_region) = (free & self.cut.near, free & self.cut.far);
        if near_region.len() > self.largest_region {
            return self.shrink(core, free, unused, near_region);
        }
        let sets = &self.cut.length_sets;
        let near = self.fillings.of(near_region);
        let near_ranks = near.ranks & sets.subsets(unused, near_region.len());
        if near_ranks == 0 {
            return Ok(());
        }
        if far_region.len() > self.largest_region {
            return self.shrink(core, free, unused, far_region);
        }
        let far = self.fillings.of(far_region);
        for near_rank in set_bits(near_ranks) {
            let far_rank = sets.rank(unused ^ sets.with_rank(near_region.len(), near_rank));
            if far.ranks >> far_rank & 1 == 0 {
                continue;
            }
            let far_positions = self.fillings.positions(far, far_rank);
            for filling in self.fillings.parts(self.fillings.positions(near, near_rank)) {
                (self.keep)(Half::new(core.with(filling), far_positions.clone()))?;
            }
        }
        Ok(())
    }

    /// Adds to a core each strip that covers the pivot of a `region` that is too large to look up.
    #[inline(never)]
    fn shrink(
        &mut self,
        core: &Part,
        free: Bitboard,
        unused: Lengths,
        region: Bitboard,
    ) -> Result<()> {
        for (cells, id) in self.fillings.on_pivot(region) {
            let length = 1 << (cells.len() - 1);
            if unused & length != 0 {
                let larger = core.with(&self.fillings.single[usize::from(id)]);
                self.finish(&larger, free ^ cells, unused ^ length)?;
            }
        }
        Ok(())
    }
}

/// Adds to `core` every set of strips that cross the cut, longest first. They are among the first so many of a list.
#[multiversion(targets(
    "x86_64+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn cross<Keep: FnMut(Half) -> Result<()>>(
    search: &mut CoreSearch<'_, '_, Keep>,
    core: &Part,
    free: Bitboard,
    unused: Lengths,
    wider: (&FitList, usize),
    scratch: &mut [FitList],
) -> Result<()> {
    let rect = search.cut.strips.board().rect();
    let passed_through = search.fillings.passed_through;
    let is_near_the_top = (search.cut.all_lengths() ^ unused).count_ones() <= 1;
    if is_near_the_top {
        search.stop.check()?;
        if search.fillings.bytes() > search.most_bytes {
            return Ok(());
        }
    }
    let (fitting, deeper) = scratch.split_first_mut().expect("there is a level for each strip");
    fitting.sift_from(
        wider,
        free,
        &mut deeper[0],
        #[inline(always)]
        |cells| may_be_filled(&rect, free ^ cells, passed_through),
    );

    // The list rises by length, and so many of it are shorter than the strip in hand.
    let mut shorter = 0;
    let mut length = 0;
    for (index, (cells, id)) in fitting.iter().enumerate() {
        shorter = if cells.len() == length { shorter } else { index };
        length = cells.len();
        let larger = core.with(&search.fillings.single[usize::from(id)]);
        let (still_free, still_unused) = (free ^ cells, unused ^ 1 << (length - 1));
        search.finish(&larger, still_free, still_unused)?;
        let beside_near = rect.neighbours(still_free & search.cut.near);
        if shorter > 0 && !beside_near.is_disjoint(still_free & search.cut.far) {
            cross(search, &larger, still_free, still_unused, (fitting, shorter), deeper)?;
        }
    }
    Ok(())
}
