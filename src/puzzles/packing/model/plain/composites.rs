//! The composites of one configuration, each with every other way to put it on the empty board.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rules::{Motion, Pieces, PlainRules};
use super::steps::{OutOfSteps, Steps};
use crate::grid::set_bits;
use crate::puzzles::packing::model::{CellSet, PlacementId};

const STEPS_PER_LANDING: usize = 20;

/// Where a motion puts one piece.
#[derive(Clone, Copy)]
struct Landed {
    id: PlacementId,
    /// Its cells, [`folded`].
    shadow: u64,
}

const OFF_THE_BOARD: Landed = Landed { id: 0, shadow: 0 };

pub struct Composite {
    pub pieces: Pieces,
    pub cells: CellSet,
    /// Its positions in the lists of landings.
    pub landings: Range<usize>,
}

pub struct Composites {
    /// Those that have the fewest landings come first. None has no landing.
    pub list: Vec<Composite>,
    /// The number of the motion of each landing.
    motions: Vec<u32>,
    /// The cells of each landing, [`folded`].
    pub shadows: Vec<u64>,
    /// For each motion in turn, where it puts each piece.
    landed: Vec<Landed>,
    piece_count: usize,
}

/// A word that lies within that of any set that holds these cells. On most boards it is the set itself.
pub fn folded(cells: CellSet) -> u64 {
    cells.0.iter().fold(0, |word, more| word | more)
}

impl Composites {
    pub fn new(
        rules: &PlainRules,
        from: &[PlacementId],
        steps: &mut Steps,
    ) -> Result<Self, OutOfSteps> {
        let piece_count = from.len();
        let mut numbers = FxHashMap::with_capacity_and_hasher(1 << 10, Default::default());
        let mut landed = Vec::new();
        for (piece, &id) in from.iter().enumerate() {
            for (motion, to) in rules.landings(id).filter(|&(motion, _)| motion != Motion::IDENTITY)
            {
                let number = *numbers.entry(motion).or_insert_with(|| {
                    landed.resize(landed.len() + piece_count, OFF_THE_BOARD);
                    landed.len() / piece_count - 1
                });
                landed[number * piece_count + piece] =
                    Landed { id: to, shadow: folded(rules.cells(to)) };
            }
        }

        // Every motion is a landing of nothing, from which the composites grow.
        let mut all = Self {
            list: Vec::new(),
            motions: (0..numbers.len() as u32).collect(),
            shadows: vec![0; numbers.len()],
            landed,
            piece_count,
        };
        let nothing = Composite { pieces: 0, cells: CellSet::EMPTY, landings: 0..numbers.len() };
        // Each composite is listed once, under its first piece.
        for first in 0..piece_count {
            let later_pieces = rules.all_pieces() >> first << first;
            all.grow(rules, from, &nothing, 1 << first, later_pieces, steps)?;
        }
        all.list.sort_by_key(|composite| composite.landings.len());
        Ok(all)
    }

    /// Adds each composite that is `core` with some `allowed` pieces, of which those `beside` it touch it.
    fn grow(
        &mut self,
        rules: &PlainRules,
        from: &[PlacementId],
        core: &Composite,
        beside: Pieces,
        mut allowed: Pieces,
        steps: &mut Steps,
    ) -> Result<(), OutOfSteps> {
        for piece in set_bits(beside) {
            // The composites that come later lack this piece.
            allowed ^= 1 << piece;
            steps.spend(STEPS_PER_LANDING * core.landings.len())?;
            let start = self.motions.len();
            self.motions.extend_from_within(core.landings.clone());
            self.shadows.extend_from_within(core.landings.clone());
            let mut kept = start;
            for landing in core.landings.clone() {
                // Each is written, and one that leaves the board is written over. That saves a branch.
                let motion = self.motions[landing];
                let shadow = self.landed[motion as usize * self.piece_count + piece].shadow;
                self.motions[kept] = motion;
                self.shadows[kept] = self.shadows[landing] | shadow;
                kept += usize::from(shadow != OFF_THE_BOARD.shadow);
            }
            self.motions.truncate(kept);
            self.shadows.truncate(kept);
            let larger = Composite {
                pieces: core.pieces | 1 << piece,
                cells: core.cells | rules.cells(from[piece]),
                landings: start..self.motions.len(),
            };
            if !larger.landings.is_empty() {
                let beside_larger = beside & allowed | rules.touching(from, piece, allowed);
                self.grow(rules, from, &larger, beside_larger, allowed, steps)?;
                self.list.push(larger);
            }
        }
        Ok(())
    }

    /// The placement on which the motion of a landing puts `piece`.
    pub fn landed(&self, landing: usize, piece: usize) -> PlacementId {
        self.landed[self.motions[landing] as usize * self.piece_count + piece].id
    }
}
