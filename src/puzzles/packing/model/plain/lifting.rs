//! Finds the neighbours of a configuration, by lifting its composites and putting them back in every way.

use std::collections::BTreeMap;

use super::rules::{Motion, Pieces, PlainRules};
use crate::grid::set_bits;
use crate::puzzles::packing::model::{CellSet, PlacementId};
use crate::stop::Stop;

// What each part of the work costs, in steps. A step is about one test of whether a composite fits.
const STEPS_PER_MOTION: usize = 50;
const STEPS_PER_PUT_BACK: usize = 20;
const STEPS_PER_NEIGHBOUR: usize = 1_000;

/// How often the search looks whether it is to stop.
const STEPS_BETWEEN_LOOKS: usize = 1 << 16;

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
        let mut lifter = Lifter {
            rules: self,
            from,
            composites: Vec::new(),
            steps_left: steps,
            stop,
            neighbours: BTreeMap::new(),
        };
        // Each composite is listed once, under its first piece.
        for first in 0..from.len() {
            let later_pieces = self.all_pieces() >> first << first;
            let ran_out = self.any_composite(from, 1 << first, later_pieces, &mut |pieces| {
                lifter.add_composite(pieces).is_err()
            });
            if ran_out {
                return None;
            }
        }
        lifter.lift(&mut Vec::new(), self.windows(from)?, max_swap).ok()?;
        lifter.neighbours.remove(from);
        // A move may have opened a cell that must be covered.
        if !self.puzzle.board().variable().is_empty() {
            lifter.neighbours.retain(|ids, _| self.windows(ids).is_some());
        }
        Some(lifter.neighbours)
    }
}

struct Composite {
    pieces: Pieces,
    cells: CellSet,
    /// Every other way to put it on the empty board.
    landings: Vec<(CellSet, Motion)>,
}

struct OutOfSteps;

struct Lifter<'a> {
    rules: &'a PlainRules,
    from: &'a [PlacementId],
    composites: Vec<Composite>,
    steps_left: usize,
    stop: &'a Stop,
    neighbours: BTreeMap<Vec<PlacementId>, u8>,
}

impl Lifter<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), OutOfSteps> {
        let steps_left = self.steps_left.checked_sub(steps).ok_or(OutOfSteps)?;
        let is_time_to_look =
            steps_left / STEPS_BETWEEN_LOOKS != self.steps_left / STEPS_BETWEEN_LOOKS;
        self.steps_left = steps_left;
        if is_time_to_look && self.stop.check().is_err() {
            return Err(OutOfSteps);
        }
        Ok(())
    }

    /// The cells that `pieces` cover after `motion`, if they all land on the board.
    fn cells_after(&self, pieces: Pieces, motion: Motion) -> Option<CellSet> {
        let mut cells = CellSet::EMPTY;
        for piece in set_bits(pieces) {
            cells = cells | self.rules.cells(self.rules.landed(self.from[piece], motion)?);
        }
        Some(cells)
    }

    fn add_composite(&mut self, pieces: Pieces) -> Result<(), OutOfSteps> {
        let first_piece = pieces.trailing_zeros() as usize;
        let motions = self.rules.all_motions(self.from[first_piece]);
        let mut landings = Vec::new();
        for &motion in &motions {
            if motion != Motion::IDENTITY
                && let Some(cells) = self.cells_after(pieces, motion)
            {
                landings.push((cells, motion));
            }
        }
        let cells = self.cells_after(pieces, Motion::IDENTITY).expect("they are on the board");
        self.composites.push(Composite { pieces, cells, landings });
        self.spend(STEPS_PER_MOTION * motions.len())
    }

    /// Tries the `lifted` composites, alone and with up to `more` later ones.
    fn lift(&mut self, lifted: &mut Vec<usize>, open: CellSet, more: u8) -> Result<(), OutOfSteps> {
        let mut hardest_first = lifted.clone();
        hardest_first.sort_by_key(|&composite| self.composites[composite].landings.len());
        self.put_back(&hardest_first, open, &mut self.from.to_vec(), lifted.len() as u8)?;
        if more == 0 {
            return Ok(());
        }
        let first_later = lifted.last().map_or(0, |last| last + 1);
        for composite in first_later..self.composites.len() {
            self.spend(1)?;
            let cells = self.composites[composite].cells;
            if cells.is_disjoint(open) {
                lifted.push(composite);
                self.lift(lifted, open | cells, more - 1)?;
                lifted.pop();
            }
        }
        Ok(())
    }

    /// Puts the composites `in_hand` on the `open` cells in every way. The swap lifted `k` in all.
    fn put_back(
        &mut self,
        in_hand: &[usize],
        open: CellSet,
        ids: &mut [PlacementId],
        k: u8,
    ) -> Result<(), OutOfSteps> {
        let Some((&composite, still_in_hand)) = in_hand.split_first() else {
            let neighbour = self.in_stored_order(ids);
            let fewest = self.neighbours.entry(neighbour).or_insert(k);
            *fewest = k.min(*fewest);
            return self.spend(STEPS_PER_NEIGHBOUR);
        };
        let landings = self.composites[composite].landings.len();
        self.spend(landings + STEPS_PER_PUT_BACK)?;
        for landing in 0..landings {
            let (cells, motion) = self.composites[composite].landings[landing];
            if cells.is_within(open) {
                for piece in set_bits(self.composites[composite].pieces) {
                    let landed = self.rules.landed(self.from[piece], motion);
                    ids[piece] = landed.expect("it lands on the board");
                }
                self.put_back(still_in_hand, open - cells, ids, k)?;
            }
        }
        Ok(())
    }

    /// Puts the placements of each kind in rising order.
    fn in_stored_order(&self, ids: &[PlacementId]) -> Vec<PlacementId> {
        // Placement ids rise with the kind, so sorting groups them by kind.
        let mut sorted_ids = ids.to_vec();
        sorted_ids.sort_unstable();
        let mut pieces_by_kind = Vec::from_iter(0..ids.len());
        pieces_by_kind.sort_by_key(|&piece| self.rules.puzzle.pieces()[piece].kind);
        let mut stored = ids.to_vec();
        for (piece, id) in pieces_by_kind.into_iter().zip(sorted_ids) {
            stored[piece] = id;
        }
        stored
    }
}
