//! Finds the neighbours of a configuration, by lifting its composites and putting them back in every way.

use std::collections::BTreeMap;

use super::composites::{Composite, Composites, folded};
use super::rules::PlainRules;
use super::steps::{OutOfSteps, Steps};
use crate::grid::set_bits;
use crate::puzzles::packing::model::{CellSet, PlacementId};
use crate::stop::Stop;

// What each part of the work costs, in steps.
const STEPS_PER_PUT_BACK: usize = 20;
const STEPS_PER_NEIGHBOUR: usize = 300;

impl PlainRules {
    /// Every other configuration that a swap of up to `max_swap` composites gives, with the fewest
    /// that do. `None` if that takes more than about `steps` steps, or if it is stopped.
    pub fn neighbours(
        &self,
        from: &[PlacementId],
        max_swap: u8,
        steps: usize,
        stop: &Stop,
    ) -> Option<BTreeMap<Vec<PlacementId>, u8>> {
        let mut steps = Steps { left: steps, stop };
        let composites = Composites::new(self, from, &mut steps).ok()?;
        let mut lifter = Lifter {
            rules: self,
            from,
            composites: &composites,
            lacking: lacking_each_piece(&composites, from.len()),
            steps,
            lifted: Vec::new(),
            ids: from.to_vec(),
            neighbours: BTreeMap::new(),
        };
        if max_swap > 0 {
            lifter.lift(self.windows(from)?, max_swap).ok()?;
        }
        lifter.neighbours.remove(from);
        // A move may have opened a cell that must be covered.
        if !self.puzzle.board().variable().is_empty() {
            lifter.neighbours.retain(|ids, _| self.windows(ids).is_some());
        }
        Some(lifter.neighbours)
    }
}

/// For every 64 composites in turn, a word for each piece, with a bit for each of them that lacks it.
fn lacking_each_piece(composites: &Composites, pieces: usize) -> Vec<u64> {
    let mut words = vec![0; composites.list.len().div_ceil(64) * pieces];
    for (index, composite) in composites.list.iter().enumerate() {
        for (piece, word) in words[index / 64 * pieces..][..pieces].iter_mut().enumerate() {
            *word |= (!composite.pieces >> piece & 1) << (index % 64);
        }
    }
    words
}

struct Lifter<'a> {
    rules: &'a PlainRules,
    from: &'a [PlacementId],
    composites: &'a Composites,
    lacking: Vec<u64>,
    steps: Steps<'a>,
    /// The composites that are off the board. Those that are hardest to put back come first.
    lifted: Vec<usize>,
    /// The configuration, with those composites that have been put back.
    ids: Vec<PlacementId>,
    neighbours: BTreeMap<Vec<PlacementId>, u8>,
}

impl Lifter<'_> {
    /// Lifts from one to `more` later composites as well, in every way.
    fn lift(&mut self, open: CellSet, more: u8) -> Result<(), OutOfSteps> {
        let list = &self.composites.list;
        let first_later = self.lifted.last().map_or(0, |last| last + 1);
        let in_hand = self.lifted.iter().fold(0, |pieces, &lifted| pieces | list[lifted].pieces);
        for word in first_later / 64..list.len().div_ceil(64) {
            self.steps.spend(STEPS_PER_PUT_BACK)?;
            let lacking = &self.lacking[word * self.ids.len()..];
            let disjoint = set_bits(in_hand).fold(u64::MAX, |bits, piece| bits & lacking[piece]);
            for composite in set_bits(disjoint).map(|bit| 64 * word + bit) {
                if !(first_later..list.len()).contains(&composite) {
                    continue;
                }
                self.lifted.push(composite);
                self.put_back(0, open | list[composite].cells)?;
                if more > 1 {
                    self.lift(open | list[composite].cells, more - 1)?;
                }
                self.lifted.pop();
            }
        }
        Ok(())
    }

    /// Puts the lifted composites after the first `done` on the `open` cells in every way.
    fn put_back(&mut self, done: usize, open: CellSet) -> Result<(), OutOfSteps> {
        let Some(&lifted) = self.lifted.get(done) else {
            let neighbour = self.in_stored_order(&self.ids);
            let fewest = self.neighbours.entry(neighbour).or_insert(done as u8);
            *fewest = (done as u8).min(*fewest);
            return self.steps.spend(STEPS_PER_NEIGHBOUR);
        };
        let composites = self.composites;
        let Composite { pieces, ref landings, .. } = composites.list[lifted];
        self.steps.spend(landings.len() + STEPS_PER_PUT_BACK)?;
        let covered = !folded(open);
        for (landing, shadow) in landings.clone().zip(&composites.shadows[landings.clone()]) {
            if shadow & covered != 0 {
                continue;
            }
            let mut cells = CellSet::EMPTY;
            for piece in set_bits(pieces) {
                self.ids[piece] = composites.landed(landing, piece);
                cells = cells | self.rules.cells(self.ids[piece]);
            }
            if cells.is_within(open) {
                self.put_back(done + 1, open - cells)?;
            }
            for piece in set_bits(pieces) {
                self.ids[piece] = self.from[piece];
            }
        }
        Ok(())
    }

    /// Puts the placements of each kind in rising order.
    fn in_stored_order(&self, ids: &[PlacementId]) -> Vec<PlacementId> {
        let mut stored = ids.to_vec();
        for (piece, &twins) in self.rules.same_kind.iter().enumerate() {
            for later in set_bits(twins >> piece << piece) {
                if stored[later] < stored[piece] {
                    stored.swap(piece, later);
                }
            }
        }
        stored
    }
}
