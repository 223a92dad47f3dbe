//! Placements, the rigid motions between them, and the composites of a configuration.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::grid::{Bitboard, Point, Shape, Turn, set_bits};
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};

/// A set of a configuration's pieces, with a bit for each.
pub type Pieces = u64;

/// A placement after a rigid motion, which may have taken it off the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Figure {
    /// Numbers its kind and shape. A turn that the piece may not make gives one that no placement has.
    pub orientation: usize,
    first_point: Point,
}

/// A turn about the origin, and then a shift.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Motion {
    /// A position among the grid's rigid turns.
    pub turn: usize,
    shift: Point,
}

impl Motion {
    pub const IDENTITY: Self = Self { turn: 0, shift: Point::ORIGIN };
}

pub struct PlainRules {
    pub(super) puzzle: Puzzle,
    placements: Vec<Placement>,
    pub(super) turns: Vec<Turn>,
    /// For each placement, its figure after each turn. The first is as it lies.
    figures: Vec<Vec<Figure>>,
    id_of_figure: HashMap<Figure, PlacementId>,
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
            let mut turned = Vec::new();
            for &turn in &turns {
                let points = board.points(cells).into_iter().map(|point| turn.apply(point));
                let first_point = points.clone().min().expect("a piece has a cell");
                let is_allowed = puzzle.pieces()[kind].freedom.allows(turn);
                let unused_number = orientations.len();
                let entry =
                    orientations.entry((Shape::new(board.grid(), points), kind, is_allowed));
                turned.push(Figure { orientation: *entry.or_insert(unused_number), first_point });
            }
            figures.push(turned);
        }

        let mut id_of_figure = HashMap::new();
        let mut by_orientation = vec![Vec::new(); orientations.len()];
        for (id, turned) in (0..).zip(&figures) {
            let as_it_lies = turned[0];
            id_of_figure.insert(as_it_lies, id);
            by_orientation[as_it_lies.orientation].push(id);
        }
        let around = placements.iter().map(|placement| board.neighbours(placement.cells)).collect();
        Self {
            puzzle: puzzle.clone(),
            placements,
            turns,
            figures,
            id_of_figure,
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
            let mut earlier = pieces[..index].iter().zip(ids);
            let is_ordered =
                earlier.all(|(other, &other_id)| other.kind != piece.kind || other_id < id);
            let fits = placement.kind == piece.kind && placement.cells.is_within(open);
            if !fits || !is_ordered {
                return None;
            }
            open = open - placement.cells;
        }
        open.is_within(self.puzzle.board().may_stay_open()).then_some(open)
    }

    pub(super) fn all_pieces(&self) -> Pieces {
        let Bitboard(pieces) = Bitboard::first_cells(self.puzzle.pieces().len());
        pieces
    }

    pub(super) fn cells(&self, id: PlacementId) -> CellSet {
        self.placements[usize::from(id)].cells
    }

    pub(super) fn as_it_lies(&self, id: PlacementId) -> Figure {
        self.figures[usize::from(id)][0]
    }

    pub(super) fn moved(&self, id: PlacementId, motion: Motion) -> Figure {
        let turned = self.figures[usize::from(id)][motion.turn];
        Figure { first_point: turned.first_point + motion.shift, ..turned }
    }

    /// The placement that `motion` makes of this one, if that is on the board and allowed.
    pub(super) fn landed(&self, id: PlacementId, motion: Motion) -> Option<PlacementId> {
        self.id_of_figure.get(&self.moved(id, motion)).copied()
    }

    /// Every rigid motion that carries placement `from` onto `to`.
    pub(super) fn motions(
        &self,
        from: PlacementId,
        to: PlacementId,
    ) -> impl Iterator<Item = Motion> {
        let target = self.as_it_lies(to);
        let turns = self.figures[usize::from(from)].iter().enumerate();
        let matching = turns.filter(move |(_, turned)| turned.orientation == target.orientation);
        matching.map(move |(turn, turned)| Motion {
            turn,
            shift: target.first_point - turned.first_point,
        })
    }

    /// Every rigid motion that carries this placement onto some placement.
    pub(super) fn all_motions(&self, from: PlacementId) -> Vec<Motion> {
        let turns = &self.figures[usize::from(from)];
        let orientations: BTreeSet<usize> = turns.iter().map(|turned| turned.orientation).collect();
        let mut motions = Vec::new();
        for orientation in orientations {
            for &to in &self.by_orientation[orientation] {
                motions.extend(self.motions(from, to));
            }
        }
        motions
    }

    /// Offers `accept` each composite that holds `core` and otherwise only `allowed` pieces, larger
    /// ones first, until it takes one. Returns whether it did.
    pub(super) fn any_composite(
        &self,
        ids: &[PlacementId],
        core: Pieces,
        allowed: Pieces,
        accept: &mut dyn FnMut(Pieces) -> bool,
    ) -> bool {
        let mut around = CellSet::EMPTY;
        for piece in set_bits(core) {
            around = around | self.around[usize::from(ids[piece])];
        }
        let touches_core = |&piece: &usize| !self.cells(ids[piece]).is_disjoint(around);
        let Some(piece) = set_bits(allowed & !core).find(touches_core) else {
            return accept(core);
        };
        // That piece is either in the composite, or is not.
        self.any_composite(ids, core | 1 << piece, allowed, accept)
            || self.any_composite(ids, core, allowed ^ 1 << piece, accept)
    }
}
