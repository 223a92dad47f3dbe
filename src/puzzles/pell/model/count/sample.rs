//! Estimates the number of tilings from a random share of the partial ones, to check a sweep.
//!
//! Strips go down longest first. Whenever a level has too many partial tilings, half are dropped at random and the
//! rest count double, which leaves the expected total the same.

use crate::grid::Size;
use crate::puzzles::pell::model::outline::Outline;
use crate::rng::Rng;

pub struct Sampler {
    width: usize,
    cells: u128,
    /// The places that are not in the last column.
    inner: u128,
    /// The placements of each length, from the longest down.
    placements: Vec<Vec<u128>>,
}

fn single_cells(mut cells: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl Sampler {
    /// Gives `None` if the bounding box has 128 places or more.
    pub fn new(board: &Outline) -> Option<Self> {
        let Size { width, height } = board.size();
        if width * height >= u128::BITS as usize {
            return None;
        }
        let inner =
            (0..width * height).filter(|cell| cell % width + 1 < width).map(|cell| 1 << cell).sum();
        let cells = board.cells().cells().map(|cell| 1 << cell).sum();
        let placements = vec![Vec::new(); board.strips()];
        let mut sampler = Self { width, cells, inner, placements };
        for start in single_cells(cells) {
            sampler.grow(start, start, start);
        }
        Some(sampler)
    }

    pub fn placements(&self) -> usize {
        self.placements.iter().map(Vec::len).sum()
    }

    fn around(&self, cells: u128) -> u128 {
        let across = (cells & self.inner) << 1 | cells >> 1 & self.inner;
        let up_and_down = cells << self.width | cells >> self.width;
        (across | up_and_down) & self.cells
    }

    /// Adds the path that starts at `start` and has reached `tip`, and all that grow from it.
    fn grow(&mut self, cells: u128, start: u128, tip: u128) {
        let spare = self.placements.len() - cells.count_ones() as usize;
        // Each path is met from both of its ends, and is kept once.
        if start <= tip {
            self.placements[spare].push(cells);
        }
        if spare > 0 {
            let clear = self.around(tip) & !cells & !self.around(cells ^ tip);
            for next in single_cells(clear) {
                self.grow(cells | next, start, next);
            }
        }
    }

    /// Regions of at most L cells can hold only the strips up to L.
    fn may_fill(&self, mut free: u128) -> bool {
        // At index L, the number of cells in regions of at most L.
        let mut in_small_regions = [0; 8];
        while let Some(mut region) = single_cells(free).next() {
            while let more @ 1.. = self.around(region) & free & !region {
                region |= more;
            }
            free ^= region;
            let size = region.count_ones();
            for cells in in_small_regions.iter_mut().skip(size as usize) {
                *cells += size;
            }
        }
        (0..).zip(in_small_regions).all(|(size, cells)| cells <= size * (size + 1) / 2)
    }

    /// An unbiased estimate, which is exact if no level has more than `most` partial tilings.
    pub fn estimate(&self, most: usize, rng: &mut Rng) -> f64 {
        let mut level = vec![self.cells];
        let mut weight = 1.0;
        for placements in &self.placements {
            let mut next = Vec::new();
            let mut halvings = 0;
            for free in level {
                for &strip in placements.iter().filter(|&&strip| strip & !free == 0) {
                    if rng.halves(halvings) && self.may_fill(free ^ strip) {
                        next.push(free ^ strip);
                    }
                    if next.len() > most {
                        next.retain(|_| rng.halves(1));
                        halvings += 1;
                        weight *= 2.0;
                    }
                }
            }
            level = next;
        }
        level.len() as f64 * weight
    }
}
