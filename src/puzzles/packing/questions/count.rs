//! Counts configurations and their classes, and skips those that are images of others.
//! `docs/methods/packing.md` has a worked example.

use rayon::prelude::*;

use super::shares::visit_share;
use super::solver::Solver;
use crate::error::Result;
use crate::puzzles::packing::model::{Cut, PlacementId, Search, Share, Symmetries};
use crate::stop::Stop;

const SHARES_PER_THREAD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    pub configurations: u64,
    /// Configurations are in one class if a symmetry of the puzzle maps one onto the other.
    pub classes: u64,
    pub symmetries: usize,
}

/// What one share of the configurations adds to the totals.
#[derive(Default)]
struct Subtotal {
    configurations: u64,
    /// The pairs of a configuration and a symmetry that leaves it unchanged.
    fixed: u64,
}

/// A count that is ready to be made.
pub struct ClassCount<'a> {
    solver: &'a Solver,
    symmetries: Symmetries<'a>,
    /// There is none if the configurations are read from a run.
    search: Option<Search>,
}

impl<'a> ClassCount<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        let symmetries = Symmetries::new(&solver.puzzle, &solver.placements);
        let search = match solver.run {
            Some(_) => None,
            None => Some(Search::quickest(&solver.puzzle, &solver.placements).folded(&symmetries)),
        };
        Self { solver, symmetries, search }
    }

    /// Roughly how long its search takes on one thread.
    pub fn seconds(&self) -> f64 {
        self.search.as_ref().map_or(0.0, Search::seconds)
    }

    /// `ids` stands for `weight` configurations like it.
    fn add(&self, subtotal: &mut Subtotal, ids: &[PlacementId], weight: u64) {
        // The identity fixes every configuration.
        let mut fixed_by = 1;
        for image in &self.symmetries.images[1..] {
            if ids.iter().all(|&id| ids.contains(&image[usize::from(id)])) {
                fixed_by += 1;
            }
        }
        subtotal.configurations += weight;
        subtotal.fixed += weight * fixed_by;
    }

    fn search_subtotals(&self, whole: &Search, stop: &Stop) -> Result<Vec<Subtotal>> {
        let searches = whole.without_images();
        let (shares, cut) = match rayon::current_num_threads() {
            1 => (1, Cut::Steps(0)),
            threads => (SHARES_PER_THREAD * threads + 1, Cut::Pieces(2)),
        };
        let count_share = |job: usize| {
            let (search, weight) = &searches[job / shares];
            let share = Share { index: job % shares, of: shares };
            let mut subtotal = Subtotal::default();
            visit_share(search, cut, share, stop, |ids| self.add(&mut subtotal, ids, *weight))?;
            Ok(subtotal)
        };
        let jobs = 0..searches.len() * shares;
        jobs.into_par_iter().with_max_len(1).map(count_share).collect()
    }

    /// By Burnside's lemma, the number of classes is the mean number of configurations that a symmetry fixes.
    pub fn totals(&self, stop: &Stop) -> Result<Totals> {
        let subtotals = match &self.search {
            Some(search) => self.search_subtotals(search, stop)?,
            None => self.solver.fold_all(
                stop,
                |_| Subtotal::default(),
                |subtotal, ids| self.add(subtotal, ids, 1),
            )?,
        };
        let configurations = subtotals.iter().map(|subtotal| subtotal.configurations).sum();
        let fixed: u64 = subtotals.iter().map(|subtotal| subtotal.fixed).sum();
        let symmetries = self.symmetries.images.len();
        Ok(Totals { configurations, classes: fixed / symmetries as u64, symmetries })
    }
}
