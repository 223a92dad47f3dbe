//! How each two bodies of a configuration lie to each other, as one byte a pair.
//!
//! The bodies are the board and the pieces that have no twin. A k-swap splits them into k + 1 rigid
//! sets, one of which holds the board, and every pair within a set keeps its relation.

use super::relation_table::{Offsets, RelationTable};
use crate::puzzles::packing::model::poses::Poses;
use crate::puzzles::packing::model::{Configurations, Placement, PlacementId, Puzzle};

/// The pairs of this many bodies fit in a [`Row`].
pub const MOST_BODIES: usize = 11;

/// The table may have a byte for each two placements, so their number is limited.
const MOST_PLACEMENTS: usize = 4_000;

/// With more pieces than this left out, too many pairs would pass for neighbours.
const MOST_LEFT_OUT: usize = 3;

const ROW_SLOTS: usize = 64;

/// The hashes of a configuration's relations, by [`slot`]. The board stands in for missing bodies.
pub type Row = [u8; ROW_SLOTS];

/// Returns where a [`Row`] has the relation of two bodies. A body's relation to itself is in the last
/// slot, which is never written, and so is always equal.
pub const fn slot(a: usize, b: usize) -> usize {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if low == high { ROW_SLOTS - 1 } else { high * (high - 1) / 2 + low }
}

/// Returns a lower bound on the rigid sets of a swap between two configurations, given the slots in
/// which their rows are `equal`. It counts the bodies that keep their relation to no earlier body.
#[inline(always)]
pub fn least_rigid_sets(equal: u64) -> u32 {
    // The slots of each body's pairs with earlier ones are a field, and these are the fields' top bits.
    const TOP_BITS: u64 = {
        let mut bits = 0;
        let mut body = 1;
        while body < MOST_BODIES {
            bits |= 1 << slot(body - 1, body);
            body += 1;
        }
        bits
    };
    const LOWER_BITS: u64 = !TOP_BITS & ((1 << TOP_BITS.ilog2()) - 1);
    // The sum carries into a field's top bit just when one of its lower bits is set.
    let joined_bodies = (((equal & LOWER_BITS) + LOWER_BITS) | equal) & TOP_BITS;
    MOST_BODIES as u32 - joined_bodies.count_ones()
}

/// The bodies of a [`Row`], in its order.
pub type Lineup = [Body; MOST_BODIES];

#[derive(Clone, Copy)]
pub enum Body {
    Board,
    /// This has the piece's index.
    Piece(usize),
}

fn all_bodies(puzzle: &Puzzle) -> Vec<Body> {
    let mut bodies = Vec::new();
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        if puzzle.pieces_of_kind(piece.kind) == 1 << index {
            bodies.push(Body::Piece(index));
        }
    }
    bodies.push(Body::Board);
    bodies
}

/// Looks up the relations of a configuration's bodies.
pub struct Relations {
    /// Those whose relations vary most come first.
    bodies: Vec<Body>,
    table: RelationTable,
}

impl Relations {
    /// Returns the number of bodies, or `None` if they would say too little about a configuration.
    pub fn usable_bodies(puzzle: &Puzzle, placements: usize) -> Option<usize> {
        let bodies = all_bodies(puzzle).len().min(MOST_BODIES);
        let left_out = puzzle.pieces().len() + 1 - bodies;
        (placements <= MOST_PLACEMENTS && left_out <= MOST_LEFT_OUT).then_some(bodies)
    }

    /// The `sample` of configurations only orders the bodies.
    pub fn new(
        puzzle: &Puzzle,
        placements: &[Placement],
        poses: &Poses,
        sample: &Configurations,
    ) -> Self {
        let table = RelationTable::new(puzzle, placements, poses);
        let mut relations = Self { bodies: all_bodies(puzzle), table };
        relations.bodies = relations.ranked_bodies(sample);
        relations
    }

    /// Counts the ordered pairs of configurations in `sample` in which two bodies have one relation.
    fn collisions(&self, sample: &Configurations, a: usize, b: usize) -> u64 {
        let mut counts = [0_u64; 256];
        for ids in sample.iter() {
            counts[usize::from(self.between(ids, self.bodies[a], self.bodies[b]))] += 1;
        }
        counts.iter().map(|count| count * count).sum()
    }

    /// Returns the bodies that tell most about a configuration, the best first. It sets aside, again
    /// and again, the body whose relations to the others are most often equal.
    fn ranked_bodies(&self, sample: &Configurations) -> Vec<Body> {
        let mut left: Vec<usize> = (0..self.bodies.len()).collect();
        let mut collisions: Vec<Vec<u64>> = Vec::new();
        for &high in &left {
            collisions.push((0..high).map(|low| self.collisions(sample, high, low)).collect());
        }
        let collisions_with = |body: usize, left: &[usize]| -> u64 {
            let others = left.iter().filter(|&&other| other != body);
            others.map(|&other| collisions[body.max(other)][body.min(other)]).sum()
        };

        let mut worst_first = Vec::new();
        while let Some(&worst) = left.iter().max_by_key(|&&body| collisions_with(body, &left)) {
            left.retain(|&body| body != worst);
            worst_first.push(self.bodies[worst]);
        }
        worst_first.into_iter().rev().take(MOST_BODIES).collect()
    }

    /// The bodies of these ranks, in this order. The board stands in for the ranks that no body has.
    pub fn lineup(&self, ranks: [usize; MOST_BODIES]) -> Lineup {
        ranks.map(|rank| self.bodies.get(rank).copied().unwrap_or(Body::Board))
    }

    #[inline(always)]
    fn offsets(&self, ids: &[PlacementId], body: Body) -> Offsets {
        let (piece, is_board) = match body {
            Body::Board => (0, true),
            Body::Piece(piece) => (piece, false),
        };
        self.table.of(std::hint::select_unpredictable(
            is_board,
            self.table.board_id(),
            ids[piece].into(),
        ))
    }

    /// Returns the relation of the bodies `a` and `b` in the configuration `ids`.
    fn between(&self, ids: &[PlacementId], a: Body, b: Body) -> u8 {
        self.table.between(self.offsets(ids, a), self.offsets(ids, b))
    }

    /// Returns the three relations among three bodies.
    #[inline(always)]
    pub fn among(&self, ids: &[PlacementId], [a, b, c]: [Body; 3]) -> [u8; 3] {
        let (a, b, c) = (self.offsets(ids, a), self.offsets(ids, b), self.offsets(ids, c));
        [self.table.between(a, b), self.table.between(a, c), self.table.between(b, c)]
    }

    /// Writes all the relations in the configuration `ids`.
    #[inline(always)]
    pub fn fill_row(&self, ids: &[PlacementId], lineup: &Lineup, row: &mut Row) {
        let mut offsets = [Offsets::default(); MOST_BODIES];
        for (offsets, &body) in offsets.iter_mut().zip(lineup) {
            *offsets = self.offsets(ids, body);
        }
        // The outer loop is written out, so that the compiler unrolls the inner ones.
        macro_rules! fill {
            ($($high:literal)*) => {$(
                for low in 0..$high {
                    row[slot(low, $high)] = self.table.between(offsets[$high], offsets[low]);
                }
            )*};
        }
        fill!(1 2 3 4 5 6 7 8 9 10);
    }
}
