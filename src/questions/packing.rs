//! Searches a packing puzzle on every core, without a run folder.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::engine::{Setting, Stop};
use crate::error::{Error, Result};
use crate::families::packing::{Placement, PlacementId, Puzzle, Search, Share};
use crate::grid::Bitboard;
use crate::input;
use crate::stages::{load_puzzle, search_layout};

/// The clock is read once in this many configurations.
const FOUND_PER_CHECK: u32 = 1024;

pub struct Solver {
    pub puzzle: Puzzle,
    pub placements: Vec<Placement>,
}

pub struct Count {
    pub configurations: u64,
    /// Up to the board's symmetries, of which there are this many.
    pub classes: u64,
    pub symmetries: usize,
}

impl Solver {
    /// `name` is a built-in name, a file, or `-` for stdin.
    pub fn load(name: &str) -> Result<Self> {
        let puzzle = match name {
            "-" => {
                let text = input::read_text_or_stdin(name.as_ref(), input::MAX_FILE_BYTES)?;
                text.parse().map_err(|fault| format!("stdin: {fault}"))
            }
            _ => load_puzzle(&Setting::new(name)),
        };
        let puzzle: Puzzle = puzzle.map_err(Error::input)?;
        Ok(Self { placements: puzzle.placements(), puzzle })
    }

    pub fn search(&self) -> Search {
        Search::new(&self.puzzle, &self.placements)
    }

    pub fn cells(&self, id: PlacementId) -> Bitboard {
        self.placements[usize::from(id)].cells
    }

    pub fn windows(&self, ids: &[PlacementId]) -> Bitboard {
        self.puzzle.open_cells(&self.placements, ids)
    }

    /// Gives every configuration to `add`, with the state of its share of the search. Shares come in
    /// the order of a run's shards. `None` if time ran out.
    pub fn fold<T: Send>(
        &self,
        search: &Search,
        stop: &Stop,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &[PlacementId]) + Sync,
    ) -> Option<Vec<T>> {
        let (shares, cut) = search_layout(search, None);
        let fold_share = |index| {
            let (mut state, mut found, mut is_in_time) = (start(), 0_u32, stop.check().is_ok());
            is_in_time.then_some(())?;
            search.run(cut, Share { index, of: shares }, &mut |ids| {
                add(&mut state, ids);
                found = (found + 1) % FOUND_PER_CHECK;
                is_in_time = found > 0 || stop.check().is_ok();
                is_in_time
            });
            is_in_time.then_some(state)
        };
        (0..shares).into_par_iter().map(fold_share).collect()
    }

    /// Classes are counted by Burnside's lemma: the mean number of configurations that a symmetry fixes.
    pub fn count(&self, stop: &Stop) -> Option<Count> {
        let (rect, board) = (self.puzzle.rect(), self.puzzle.board());
        let ids: HashMap<Bitboard, PlacementId> =
            self.placements.iter().map(|own| own.cells).zip(0..).collect();
        let symmetries =
            rect.symmetries().iter().filter(|&&symmetry| rect.image(symmetry, board) == board);
        let images: Vec<Vec<PlacementId>> = symmetries
            .map(|&symmetry| {
                self.placements.iter().map(|own| ids[&rect.image(symmetry, own.cells)]).collect()
            })
            .collect();
        let add = |(all, fixed): &mut (u64, u64), ids: &[PlacementId]| {
            let fixes = |image: &&Vec<PlacementId>| {
                ids.iter().all(|&id| ids.contains(&image[usize::from(id)]))
            };
            *all += 1;
            *fixed += 1 + images[1..].iter().filter(fixes).count() as u64;
        };
        let shares = self.fold(&self.search(), stop, Default::default, add)?;
        Some(Count {
            configurations: shares.iter().map(|share| share.0).sum(),
            classes: shares.iter().map(|share| share.1).sum::<u64>() / images.len() as u64,
            symmetries: images.len(),
        })
    }
}
