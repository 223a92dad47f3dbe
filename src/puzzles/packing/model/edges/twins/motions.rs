//! Every rigid motion that carries some placement onto another.

use rustc_hash::FxHashMap;

use crate::grid::Cells;
use crate::puzzles::packing::model::PlacementId;
use crate::puzzles::packing::model::poses::{Poses, orientation};

/// A set of placements.
pub type Set = Cells<2>;

/// Stands for a motion that takes a placement off the board. No set has it.
const NOWHERE: u8 = Set::CAPACITY as u8 - 1;

pub struct Motions {
    /// For each motion, where it puts each placement.
    landed: Vec<[u8; Set::CAPACITY]>,
    /// For each motion, the placement that it puts on each placement.
    origins: Vec<[u8; Set::CAPACITY]>,
    /// For each placement, each motion that keeps it on the board, and where that puts it.
    pub(super) landings: Vec<Vec<(usize, usize)>>,
    /// For each placement, those that touch it.
    touching: [Set; Set::CAPACITY],
}

#[inline(always)]
fn mapped(table: &[u8; Set::CAPACITY], set: Set) -> Set {
    let mut image = Set::EMPTY;
    set.visit(
        #[inline(always)]
        |placement| image = image | Set::cell(table[placement].into()),
    );
    image
}

impl Motions {
    /// Gives `None` if the placements are too many. The identity is left out.
    pub fn new(poses: &Poses) -> Option<Self> {
        let placements = poses.placements();
        if placements >= Set::CAPACITY {
            return None;
        }
        let mut motions = Self {
            landed: Vec::new(),
            origins: Vec::new(),
            landings: vec![Vec::new(); placements],
            touching: [Set::EMPTY; Set::CAPACITY],
        };
        let mut numbers = FxHashMap::default();
        for (from, to) in (0..placements).flat_map(|from| (0..placements).map(move |to| (from, to)))
        {
            let (from_id, to_id) = (from as PlacementId, to as PlacementId);
            if poses.touch(from_id, to_id) {
                motions.touching[from].insert(to);
            }
            let target = poses.lying(to_id);
            for (turn, &pose) in
                poses.turned(from_id).as_flattened()[..poses.turns].iter().enumerate()
            {
                if orientation(pose) != orientation(target) || (turn == 0 && from == to) {
                    continue;
                }
                let motion = *numbers.entry((turn, target - pose)).or_insert_with(|| {
                    motions.landed.push([NOWHERE; Set::CAPACITY]);
                    motions.origins.push([NOWHERE; Set::CAPACITY]);
                    motions.landed.len() - 1
                });
                motions.landed[motion][from] = to as u8;
                motions.origins[motion][to] = from as u8;
                motions.landings[from].push((motion, to));
            }
        }
        Some(motions)
    }

    /// The motions that keep every placement on the board.
    pub(super) fn of_the_board(&self) -> impl Iterator<Item = usize> {
        let placements = self.landings.len();
        (0..self.count())
            .filter(move |&motion| !self.landed[motion][..placements].contains(&NOWHERE))
    }

    pub(super) fn count(&self) -> usize {
        self.landed.len()
    }

    #[inline(always)]
    pub(super) fn image(&self, motion: usize, set: Set) -> Set {
        mapped(&self.landed[motion], set)
    }

    #[inline(always)]
    pub(super) fn preimage(&self, motion: usize, set: Set) -> Set {
        mapped(&self.origins[motion], set)
    }

    /// The connected part of `set` that holds its placement `start`.
    #[inline(always)]
    pub(super) fn component(&self, set: Set, start: usize) -> Set {
        let mut left = set - Set::cell(start);
        let mut waiting = Set::cell(start);
        while !waiting.is_empty() {
            let next = waiting.first() % Set::CAPACITY;
            let found = self.touching[next] & left;
            left = left ^ found;
            waiting = (waiting ^ Set::cell(next)) | found;
        }
        set ^ left
    }
}
