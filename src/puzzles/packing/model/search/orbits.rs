//! The placements of one piece, in the sets that a puzzle's symmetries map onto each other.
//! `docs/methods/packing.md` has a worked example.

use std::collections::BTreeSet;

use super::stock::Image;
use crate::puzzles::packing::model::{Placement, PlacementId, Puzzle};

/// Some placements, and the others that symmetries make of them together.
#[derive(Clone)]
pub struct Orbit {
    pub placed: Vec<PlacementId>,
    /// For each other member of the orbit, one symmetry that takes `placed` there.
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

    /// The orbits of `placed` with one more of the `choices`, each by its first member.
    fn orbits_with(&self, placed: &[PlacementId], choices: Vec<usize>) -> Vec<Orbit> {
        let mut seen = BTreeSet::new();
        let mut orbits = Vec::new();
        for choice in choices {
            let placed = [placed, &[choice as PlacementId]].concat();
            if seen.insert(placed.clone()) {
                let moved =
                    |image: &Image| Vec::from_iter(placed.iter().map(|&id| image[usize::from(id)]));
                let images =
                    self.images.iter().filter(|image| seen.insert(moved(image))).cloned().collect();
                orbits.push(Orbit { placed, images });
            }
        }
        orbits
    }

    /// The orbits of a leader. Each goes by the placement that the scan meets soonest.
    pub(super) fn orbits(&self, leader: usize) -> Vec<Orbit> {
        let board = self.puzzle.board();
        let mut ids = Vec::from_iter(self.placements_of(leader));
        ids.sort_by_cached_key(|&id| {
            BTreeSet::from_iter(self.placements[id].cells.cells().map(|cell| board.scan_key(cell)))
        });
        self.orbits_with(&[], ids)
    }

    /// Some symmetries may leave the leader of `orbit` in place. If they all leave a free cell in place too,
    /// this splits the orbit by the piece on that cell, which saves as many times again. The puzzle must have no window.
    pub(super) fn split(&self, orbit: &Orbit) -> Vec<Orbit> {
        let id = usize::from(orbit.placed[0]);
        let leader = self.placements[id];
        let keeping =
            Vec::from_iter(self.images.iter().filter(|image| usize::from(image[id]) == id));
        if keeping.iter().all(|image| **image == self.images[0]) {
            return vec![orbit.clone()];
        }
        let mut ways = vec![Vec::new(); self.puzzle.board().area()];
        let mut moved = leader.cells;
        for (id, placement) in self.placements.iter().enumerate() {
            if placement.kind == leader.kind || !placement.cells.is_disjoint(leader.cells) {
                continue;
            }
            for cell in placement.cells.cells() {
                ways[cell].push(id);
            }
            for image in &keeping {
                moved = moved | (placement.cells - self.placements[usize::from(image[id])].cells);
            }
        }
        let kept_cells = (self.puzzle.board().all() - moved).cells();
        match kept_cells.min_by_key(|&cell| ways[cell].len()) {
            Some(cell) => self.orbits_with(&orbit.placed, ways.swap_remove(cell)),
            None => vec![orbit.clone()],
        }
    }
}
