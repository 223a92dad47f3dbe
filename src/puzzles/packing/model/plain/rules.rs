//! Placements, the rigid motions between them, and the composites of a configuration.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{Point, Shape, Turn, set_bits};
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};

/// A set of a configuration's pieces, with a bit for each.
pub type Pieces = u64;

/// Each coordinate of a point takes so many bits of a number, whatever its sign.
const COORDINATE_BITS: u32 = 14;
const POINT_BITS: u32 = 3 * COORDINATE_BITS;

/// A placement after a rigid motion, which may have taken it off the board. It is the number of its orientation,
/// followed by the coordinates of its first point. So a shift adds a number to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Figure(i64);

impl Figure {
    fn new(orientation: usize, Point { layer, row, column }: Point) -> Self {
        let middle = 1 << (COORDINATE_BITS - 1);
        let append = |number: i64, coordinate: i32| {
            number << COORDINATE_BITS | i64::from(coordinate + middle)
        };
        Self([layer, row, column].into_iter().fold(orientation as i64, append))
    }

    /// Numbers its kind and shape. A turn that the piece may not make gives one that no placement has.
    fn orientation(self) -> usize {
        (self.0 >> POINT_BITS) as usize
    }
}

/// A turn about the origin, and then a shift.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Motion {
    /// A position among the grid's rigid turns.
    pub turn: usize,
    shift: i64,
}

impl Motion {
    pub const IDENTITY: Self = Self { turn: 0, shift: 0 };
}

pub struct PlainRules {
    pub(super) puzzle: Puzzle,
    placements: Vec<Placement>,
    pub(super) turns: Vec<Turn>,
    /// For each placement in turn, its figure after each turn. The first is as it lies.
    figures: Vec<Figure>,
    /// For each piece, the pieces of its kind.
    pub(super) same_kind: Vec<Pieces>,
    /// For each orientation, the placements that have it.
    by_orientation: Vec<Vec<PlacementId>>,
    /// For each placement, the cells that touch it.
    around: Vec<CellSet>,
}

/// Tries every piece at every cell, turned every way.
fn all_placements(puzzle: &Puzzle) -> Vec<Placement> {
    let board = puzzle.board();
    let lattice = board.grid().lattice();
    let mut found = BTreeSet::new();
    for piece in puzzle.pieces() {
        for turn in board.grid().turns() {
            if !piece.freedom.allows(turn) {
                continue;
            }
            let turned: Vec<Point> =
                piece.shape.points().iter().map(|&point| turn.apply(point)).collect();
            for anchor in board.points(board.all()) {
                // A triangle that points up cannot slide onto one that points down.
                if lattice.symbol(anchor) != lattice.symbol(turned[0]) {
                    continue;
                }
                let moved = |&point: &Point| point - turned[0] + anchor;
                if let Some(cells) = board.cells_at(turned.iter().map(moved)) {
                    found.insert((piece.kind, cells));
                }
            }
        }
    }
    found.into_iter().map(|(kind, cells)| Placement { kind, cells }).collect()
}

impl PlainRules {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let placements = all_placements(puzzle);
        let turns = Vec::from_iter(board.grid().rigid_turns());
        let mut orientations = BTreeMap::new();
        let mut figures = Vec::new();
        for &Placement { kind, cells } in &placements {
            for &turn in &turns {
                let points = board.points(cells).into_iter().map(|point| turn.apply(point));
                let first_point = points.clone().min().expect("a piece has a cell");
                let is_allowed = puzzle.pieces()[kind].freedom.allows(turn);
                let unused_number = orientations.len();
                let entry =
                    orientations.entry((Shape::new(board.grid(), points), kind, is_allowed));
                figures.push(Figure::new(*entry.or_insert(unused_number), first_point));
            }
        }

        let mut by_orientation = vec![Vec::new(); orientations.len()];
        for (id, as_it_lies) in (0..).zip(figures.iter().step_by(turns.len())) {
            by_orientation[as_it_lies.orientation()].push(id);
        }
        let around = placements.iter().map(|placement| board.neighbours(placement.cells)).collect();
        Self {
            puzzle: puzzle.clone(),
            placements,
            turns,
            figures,
            same_kind: puzzle
                .pieces()
                .iter()
                .map(|piece| puzzle.pieces_of_kind(piece.kind))
                .collect(),
            by_orientation,
            around,
        }
    }

    /// Every placement, in the order of their ids.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The windows, if `ids` put every piece on the board without overlap, rising within a kind,
    /// and leave open only cells that may be.
    pub fn windows(&self, ids: &[PlacementId]) -> Option<CellSet> {
        let pieces = self.puzzle.pieces();
        let mut open = self.puzzle.board().all();
        for (index, (piece, &id)) in pieces.iter().zip(ids).enumerate() {
            let placement = self.placements.get(usize::from(id))?;
            let mut earlier_twins = set_bits(self.same_kind[index] % (1 << index));
            let is_ordered = earlier_twins.all(|twin| ids[twin] < id);
            let fits = placement.kind == piece.kind && placement.cells.is_within(open);
            if !fits || !is_ordered {
                return None;
            }
            open = open - placement.cells;
        }
        open.is_within(self.puzzle.board().may_stay_open()).then_some(open)
    }

    pub(super) fn all_pieces(&self) -> Pieces {
        Pieces::MAX >> (Pieces::BITS as usize - self.same_kind.len())
    }

    pub(super) fn cells(&self, id: PlacementId) -> CellSet {
        self.placements[usize::from(id)].cells
    }

    /// Those of `among` that touch `piece` in the configuration `ids`.
    pub(super) fn touching(&self, ids: &[PlacementId], piece: usize, among: Pieces) -> Pieces {
        let around = self.around[usize::from(ids[piece])];
        let mut touching = 0;
        for other in set_bits(among) {
            touching |= Pieces::from(!self.cells(ids[other]).is_disjoint(around)) << other;
        }
        touching
    }

    /// The figure of a placement after each turn.
    fn turned(&self, id: PlacementId) -> &[Figure] {
        &self.figures[usize::from(id) * self.turns.len()..][..self.turns.len()]
    }

    pub(super) fn moved(&self, id: PlacementId, motion: Motion) -> Figure {
        Figure(self.figures[usize::from(id) * self.turns.len() + motion.turn].0 + motion.shift)
    }

    pub(super) fn as_it_lies(&self, id: PlacementId) -> Figure {
        self.moved(id, Motion::IDENTITY)
    }

    /// Every rigid motion that carries placement `from` onto `to`.
    pub(super) fn motions(
        &self,
        from: PlacementId,
        to: PlacementId,
    ) -> impl Iterator<Item = Motion> {
        let target = self.as_it_lies(to);
        let turned = self.turned(from);
        let mut matching = 0;
        for (turn, figure) in turned.iter().enumerate() {
            matching |= u64::from(figure.orientation() == target.orientation()) << turn;
        }
        set_bits(matching).map(move |turn| Motion { turn, shift: target.0 - turned[turn].0 })
    }

    /// Every rigid motion that carries this placement onto some placement, with that placement.
    pub(super) fn landings(
        &self,
        from: PlacementId,
    ) -> impl Iterator<Item = (Motion, PlacementId)> {
        self.turned(from).iter().enumerate().flat_map(move |(turn, turned)| {
            let alike = self.by_orientation[turned.orientation()].iter();
            alike.map(move |&to| (Motion { turn, shift: self.as_it_lies(to).0 - turned.0 }, to))
        })
    }

    /// Offers `accept` each composite that holds `core` and otherwise only `allowed` pieces, larger
    /// ones first, until it takes one. Returns whether it did. `beside` has the allowed pieces that touch the core.
    pub(super) fn any_composite(
        &self,
        ids: &[PlacementId],
        core: Pieces,
        beside: Pieces,
        allowed: Pieces,
        accept: &mut impl FnMut(Pieces) -> bool,
    ) -> bool {
        let Some(piece) = set_bits(beside).next() else { return accept(core) };
        let others = beside ^ 1 << piece;
        let farther = self.touching(ids, piece, allowed & !core & !beside);
        // That piece is either in the composite, or is not.
        self.any_composite(ids, core | 1 << piece, others | farther, allowed, accept)
            || self.any_composite(ids, core, others, allowed ^ 1 << piece, accept)
    }
}
