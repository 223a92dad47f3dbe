//! The hash of how any two placements lie to each other, in a table that is small enough for the cache.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::grid::Point;
use crate::puzzles::packing::model::poses::{Poses, orientation};
use crate::puzzles::packing::model::{Placement, PlacementId, Puzzle};

/// The relation of two placements is at the sum of one's `row` and the other's `column`.
#[derive(Clone, Copy, Default)]
pub struct Offsets {
    row: u32,
    column: u32,
}

pub struct RelationTable {
    /// Those of each placement, and then those of the board.
    offsets: Vec<Offsets>,
    hashes: Vec<u8>,
}

/// Gives an entry to each two orientations and each step between their corners. The board has an orientation of its own.
fn offsets_by_step(
    puzzle: &Puzzle,
    placements: &[Placement],
    poses: &Poses,
) -> (Vec<Offsets>, usize) {
    let board = puzzle.board();
    let corner = |placement: &Placement| Point::corner_of(&board.points(placement.cells));
    let corners = Vec::from_iter(placements.iter().map(corner));
    let span =
        |part: fn(&Point) -> i32| 2 * corners.iter().map(part).max().unwrap_or(0) as usize + 1;
    let (rows, columns) = (span(|corner| corner.row), span(|corner| corner.column));
    let steps = span(|corner| corner.layer) * rows * columns;
    let position = |corner: &Point| {
        (corner.layer as usize * rows + corner.row as usize) * columns + corner.column as usize
    };

    let mut numbers = FxHashMap::default();
    let mut numbered = Vec::new();
    for (id, corner) in (0..).zip(&corners) {
        let unused_number = numbers.len();
        let number = *numbers.entry(orientation(poses.lying(id))).or_insert(unused_number);
        numbered.push((number, position(corner)));
    }
    numbered.push((numbers.len(), 0));
    let orientations = numbers.len() + 1;
    let offsets = numbered.into_iter().map(|(number, position)| Offsets {
        row: (number * orientations * steps + steps / 2 - position) as u32,
        column: (number * steps + position) as u32,
    });
    (offsets.collect(), orientations * orientations * steps)
}

impl RelationTable {
    pub fn new(puzzle: &Puzzle, placements: &[Placement], poses: &Poses) -> Self {
        let board_id = placements.len();
        let side = board_id + 1;
        let (mut offsets, mut size) = offsets_by_step(puzzle, placements, poses);
        // Solids have so many orientations that an entry for each two placements takes less.
        if size > side * side {
            offsets = (0..side)
                .map(|id| Offsets { row: (id * side) as u32, column: id as u32 })
                .collect();
            size = side * side;
        }
        let mut hashes = vec![0; size];
        let mut relate = |a: usize, b: usize, form: u64| {
            let hash = xxh3_64(&form.to_le_bytes()) as u8;
            hashes[(offsets[a].row + offsets[b].column) as usize] = hash;
            hashes[(offsets[b].row + offsets[a].column) as usize] = hash;
        };
        for a in 0..board_id {
            for b in 0..a {
                relate(a, b, poses.pair_form(a as PlacementId, b as PlacementId));
            }
            // A piece keeps its relation to the board only by keeping its placement.
            relate(a, board_id, a as u64);
        }
        Self { offsets, hashes }
    }

    /// The board counts as one more placement, after the real ones.
    #[inline(always)]
    pub fn board_id(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, id: usize) -> Offsets {
        self.offsets[id]
    }

    #[inline(always)]
    pub fn between(&self, a: Offsets, b: Offsets) -> u8 {
        self.hashes[a.row as usize + b.column as usize]
    }
}
