//! Placements as numbers in which a rigid motion is a turn and a subtraction.

use std::collections::BTreeMap;

use super::{CellSet, Placement, PlacementId, Puzzle};
use crate::grid::{Grid, Point, Shape};
use crate::simd::lanes::{self, LANES};

/// A kind of piece in one orientation in the high bits, and the position of its corner in the low. The
/// difference between two poses of one orientation names the translation between them. A turn that a
/// piece may not make gives an orientation that no placement has.
pub type Pose = i32;

/// The poses after so many turns are compared at once.
pub type PoseVector = [Pose; LANES];

const ORIENTATION_SHIFT: u32 = 20;

/// The bias makes a position positive. The radix is over twice what a coordinate spans after any turn of
/// the largest board, so that the difference of two never carries into the next.
const FLAT_BIAS: i32 = 256;
const FLAT_RADIX: i32 = 1024;
const SOLID_BIAS: i32 = 50;
const SOLID_RADIX: i32 = 101;

fn position(grid: Grid, Point { layer, row, column }: Point) -> Pose {
    if grid == Grid::Cube {
        let line = (layer + SOLID_BIAS) * SOLID_RADIX + row + SOLID_BIAS;
        return line * SOLID_RADIX + column + SOLID_BIAS;
    }
    (row + FLAT_BIAS) * FLAT_RADIX + column + FLAT_BIAS
}

#[inline(always)]
pub fn orientation(pose: Pose) -> i32 {
    pose >> ORIENTATION_SHIFT
}

pub struct Poses {
    /// The number of rigid turns.
    pub turns: usize,
    /// Each placement's pose after each turn about the origin. The first fills up its last vector.
    turned: Vec<PoseVector>,
    /// Each placement's pose as it lies.
    lying: Vec<Pose>,
    cells: Vec<CellSet>,
    neighbours: Vec<CellSet>,
    is_one_word: bool,
}

impl Poses {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let grid = puzzle.board.grid();
        let mut orientations = BTreeMap::new();
        let mut turned = Vec::new();
        let mut lying = Vec::new();
        for &Placement { kind, cells } in placements {
            let points = puzzle.board.points(cells);
            let mut poses = Vec::new();
            for turn in grid.rigid_turns() {
                let image: Vec<Point> = points.iter().map(|&point| turn.apply(point)).collect();
                let position = position(grid, grid.corner_of(&image));
                let is_allowed = puzzle.pieces[kind].freedom.allows(turn);
                let unused_number = orientations.len() as i32;
                let entry = orientations.entry((Shape::new(grid, image), kind, is_allowed));
                poses.push((*entry.or_insert(unused_number) << ORIENTATION_SHIFT) + position);
            }
            poses.resize(poses.len().next_multiple_of(LANES), poses[0]);
            turned.extend_from_slice(poses.as_chunks().0);
            lying.push(poses[0]);
        }
        let cells: Vec<CellSet> = placements.iter().map(|placement| placement.cells).collect();
        Self {
            turns: grid.rigid_turns().len(),
            turned,
            lying,
            neighbours: cells.iter().map(|&cells| puzzle.board.neighbours(cells)).collect(),
            cells,
            is_one_word: puzzle.board.area() <= 64,
        }
    }

    /// The number of placements.
    pub fn placements(&self) -> usize {
        self.lying.len()
    }

    #[inline(always)]
    pub fn lying(&self, id: PlacementId) -> Pose {
        self.lying[usize::from(id)]
    }

    /// The pose after each turn; the first is the placement as it lies.
    #[inline(always)]
    pub fn turned(&self, id: PlacementId) -> &[PoseVector] {
        let vectors = self.turns.div_ceil(LANES);
        &self.turned[usize::from(id) * vectors..][..vectors]
    }

    /// Whether two disjoint placements touch.
    #[inline(always)]
    pub fn touch(&self, a: PlacementId, b: PlacementId) -> bool {
        !self.neighbours[usize::from(a)].is_disjoint(self.cells[usize::from(b)])
    }

    /// For each piece of a configuration, sets a bit for each that touches it.
    #[inline(always)]
    pub fn find_touching(&self, ids: &[PlacementId], touching: &mut [u64]) {
        if !self.is_one_word || ids.len() > 2 * LANES {
            for (&id, touching) in ids.iter().zip(touching) {
                let add =
                    |bits: u64, &other: &PlacementId| bits << 1 | u64::from(self.touch(id, other));
                *touching = ids.iter().rev().fold(0, add);
            }
            return;
        }
        let mut cells = [[0; LANES]; 2];
        for (word, &id) in cells.as_flattened_mut().iter_mut().zip(ids) {
            *word = self.cells[usize::from(id)].0[0];
        }
        for (&id, touching) in ids.iter().zip(touching) {
            let apart = !self.neighbours[usize::from(id)].0[0];
            let low = !lanes::subsets(&cells[0], apart);
            let high = !lanes::subsets(&cells[1], apart);
            *touching = u64::from(low) | u64::from(high) << LANES;
        }
    }

    /// A number that is equal for two pairs of placements just when a rigid motion carries one pair onto the other.
    pub fn pair_form(&self, a: PlacementId, b: PlacementId) -> u64 {
        let form = |(&a, &b): (&Pose, &Pose)| {
            (orientation(a.min(b)) as u64) << 32 | u64::from(a.abs_diff(b))
        };
        let mut least = u64::MAX;
        for (first, second) in self.turned(a).iter().zip(self.turned(b)) {
            least = first.iter().zip(second).map(form).fold(least, u64::min);
        }
        least
    }
}
