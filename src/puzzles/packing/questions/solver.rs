//! The configurations of a packing puzzle: searched for on every core, or read from its run.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::shares::{Solutions, count_and_keep, fold};
use crate::engine::Run;
use crate::error::Result;
use crate::puzzles::packing::census::Finished;
use crate::puzzles::packing::model::{
    CellSet, Cut, Drawn, Placement, PlacementId, Puzzle, Search, Share,
};
use crate::stop::Stop;

/// A search that takes no longer than this counts its configurations unasked.
const QUICK_SECONDS: f64 = 1.5;

/// A puzzle with its placements, and its finished run if it came from one.
pub struct Solver {
    pub puzzle: Puzzle,
    pub placements: Vec<Placement>,
    pub run: Option<Finished>,
    /// The search from the empty board that is not folded, once it has been needed.
    unfolded: OnceLock<Search>,
}

impl Solver {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { placements: puzzle.placements(), puzzle, run: None, unfolded: OnceLock::new() }
    }

    pub fn of_run(run: &Run) -> Result<Self> {
        let run = Finished::open(run)?;
        let solver = Self::new(run.puzzle.clone());
        Ok(Self { run: Some(run), ..solver })
    }

    pub fn has_same_puzzle(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.puzzle == other.puzzle
    }

    /// The search from the empty board, in the order of a run.
    pub fn search(&self) -> Search {
        Search::new(&self.puzzle, &self.placements)
    }

    /// The search for the configurations that have what is `drawn`. `None` if there can be none.
    pub fn search_from(&self, drawn: &Drawn) -> Option<Search> {
        let unfolded =
            self.unfolded.get_or_init(|| Search::unfolded(&self.puzzle, &self.placements));
        let mut search = unfolded.clone().leaving_open(drawn.windows)?;
        for &id in &drawn.placed {
            search = search.with_placed(id)?;
        }
        Some(search)
    }

    pub fn cells(&self, id: PlacementId) -> CellSet {
        self.placements[usize::from(id)].cells
    }

    /// The placement of each piece, from the rising ids of a whole configuration.
    pub fn by_piece(&self, rising: &[u32]) -> Vec<PlacementId> {
        let placed = Vec::from_iter(rising.iter().map(|&id| id as PlacementId));
        self.puzzle.assign(&self.placements, &placed).into_iter().flatten().collect()
    }

    pub fn windows(&self, ids: &[PlacementId]) -> CellSet {
        self.puzzle.open_cells(&self.placements, ids)
    }

    /// A configuration in the form that commands read, with `/` between rows.
    pub fn line(&self, ids: &[PlacementId]) -> String {
        let pieces = ids.iter().map(|&id| self.cells(id)).enumerate();
        self.puzzle.draw(pieces, self.windows(ids))
    }

    /// Gives every configuration to `add`, with the state that `start` made for its shard.
    /// A search has the shards that its run would have.
    pub fn fold_all<T: Send>(
        &self,
        stop: &Stop,
        start: impl Fn(usize) -> T + Sync,
        add: impl Fn(&mut T, &[PlacementId]) + Sync,
    ) -> Result<Vec<T>> {
        let Some(run) = &self.run else { return fold(&self.search(), stop, start, add) };
        let fold_shard = |shard| {
            let mut state = start(shard);
            run.read_shard(shard, |list| {
                stop.check()?;
                for ids in list.iter() {
                    add(&mut state, ids);
                }
                Ok(())
            })?;
            Ok(state)
        };
        (0..run.shards()).into_par_iter().map(fold_shard).collect()
    }

    /// Finds the first `limit` configurations that have what is `drawn`. It counts them all if that
    /// is quick, or if it `must_count`.
    pub fn solve(
        &self,
        drawn: &Drawn,
        limit: usize,
        must_count: bool,
        stop: &Stop,
    ) -> Result<Solutions> {
        let Some(search) = self.search_from(drawn) else { return Ok(Solutions::NONE) };
        if must_count || search.seconds() < QUICK_SECONDS {
            count_and_keep(&search, limit, stop, |_| true)
        } else {
            find_first(&search, limit, stop)
        }
    }

    /// For each cell, the number of configurations that leave it open.
    pub fn window_counts(&self, stop: &Stop) -> Result<Vec<u64>> {
        let area = self.puzzle.board().area();
        let add = |counts: &mut Vec<u64>, ids: &[PlacementId]| {
            for cell in self.windows(ids).cells() {
                counts[cell] += 1;
            }
        };
        let shards = self.fold_all(stop, |_| vec![0; area], add)?;
        let total_of = |cell: usize| shards.iter().map(|counts| counts[cell]).sum();
        Ok((0..area).map(total_of).collect())
    }
}

/// Searches on this thread until it has `limit` configurations. If it is stopped after it has found
/// some, those are the answer.
fn find_first(search: &Search, limit: usize, stop: &Stop) -> Result<Solutions> {
    let mut first = Vec::new();
    let go_on = || stop.check().is_ok();
    let is_counted = search.run_while(Cut::Steps(0), Share::WHOLE, &go_on, &mut |ids| {
        first.push(ids.to_vec());
        first.len() < limit
    });
    if !is_counted && first.is_empty() {
        stop.check()?;
    }
    let count = first.len() as u64;
    // Even with a limit of 0, one has been found.
    first.truncate(limit);
    Ok(Solutions { count, is_counted, first })
}
