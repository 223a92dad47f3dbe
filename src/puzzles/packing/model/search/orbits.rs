//! The placements of one piece, in the sets that a puzzle's symmetries map onto each other.
//! `docs/methods/packing.md` has a worked example.

use std::collections::BTreeSet;

use super::stock::Image;
use crate::puzzles::packing::model::{Placement, PlacementId, Puzzle};

/// Every configuration with its piece on this orbit is, just once, one with the `placement` or an image of one.
pub struct Orbit {
    pub placement: PlacementId,
    /// For each other placement of the orbit, one symmetry that takes `placement` there.
    pub images: Vec<Image>,
}

pub struct Symmetries<'a> {
    puzzle: &'a Puzzle,
    placements: &'a [Placement],
    /// The identity comes first.
    pub images: Vec<Image>,
}

impl<'a> Symmetries<'a> {
    pub fn new(puzzle: &'a Puzzle, placements: &'a [Placement]) -> Self {
        let images = puzzle.symmetries(placements).into_iter().map(Image::from).collect();
        Self { puzzle, placements, images }
    }

    fn placements_of(&self, kind: usize) -> impl Iterator<Item = usize> {
        (0..self.placements.len()).filter(move |&id| self.placements[id].kind == kind)
    }

    /// The pieces that can be put down first. Each has no twin, and no symmetry makes another piece of
    /// it. Those with the fewest placements come first, since they do the most to narrow the search.
    pub(super) fn leaders(&self) -> Vec<usize> {
        if self.images.len() == 1 {
            return Vec::new();
        }
        let can_lead = |&piece: &usize| {
            let has_no_twin = self.puzzle.pieces_of_kind(piece) == 1 << piece;
            let keeps_kind = |id: usize| {
                self.images
                    .iter()
                    .all(|image| self.placements[usize::from(image[id])].kind == piece)
            };
            has_no_twin && self.placements_of(piece).take(1).all(keeps_kind)
        };
        let mut leaders = Vec::from_iter((0..self.puzzle.pieces().len()).filter(can_lead));
        leaders.sort_by_cached_key(|&piece| self.placements_of(piece).count());
        leaders
    }

    /// The orbits of a leader. Each goes by the placement that the scan meets soonest.
    pub(super) fn orbits(&self, leader: usize) -> Vec<Orbit> {
        let board = self.puzzle.board();
        let mut ids = Vec::from_iter(self.placements_of(leader));
        ids.sort_by_cached_key(|&id| {
            BTreeSet::from_iter(self.placements[id].cells.cells().map(|cell| board.scan_key(cell)))
        });
        let mut seen = BTreeSet::new();
        let mut orbits = Vec::new();
        for id in ids {
            let placement = id as PlacementId;
            if seen.insert(placement) {
                let images = self.images.iter().filter(|image| seen.insert(image[id]));
                orbits.push(Orbit { placement, images: images.cloned().collect() });
            }
        }
        orbits
    }
}
