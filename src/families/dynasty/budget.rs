//! The points of an unsolved puzzle or region, with the least loan that its rooms and runs prove.

use rustc_hash::FxHashMap;

use super::board::{Edge, Region};
use super::ledger::Shape;
use super::puzzle::Puzzle;

/// On a larger board, an unshaded cell must have an unshaded neighbour.
pub(super) const MOST_CELLS_ROUND_ONE: usize = 5;

pub struct Budget {
    pub region: Region,
    pub shape: Shape,
    /// Each edge, with the most blocks that it can have.
    pub(super) edges: Vec<(Edge, i64)>,
    /// The blocks that the rooms' numbers put in the region.
    pub blocks: i64,
}

/// The end of a shading of an edge and of the line inside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Band {
    /// For each of the two lines: the borders that its unshaded run has crossed, or `None` if it has just ended.
    crossed: [Option<u8>; 2],
    is_block: [bool; 2],
    /// The edge's cell is unshaded, and its only way out is onward.
    is_trapped: bool,
    /// In the room of the edge's cell, since the edge entered it.
    in_room: usize,
}

impl Puzzle {
    /// A block on an edge unshades its neighbours, and those may make a run across two borders. So this shades the
    /// edge and the next line in every way that breaks no rule within them.
    fn most_on_edge(&self, Edge { cells, side }: &Edge, may_trap: bool) -> i64 {
        let (board, along) = (&self.board, Edge::along(*side));
        let start =
            Band { crossed: [None; 2], is_block: [false; 2], is_trapped: false, in_room: 0 };
        let (mut bands, mut before) = (FxHashMap::from_iter([(start, 0)]), [None::<usize>; 2]);
        for &cell in cells {
            let (pair, room) =
                ([Some(cell), board.beyond(cell, 3 - side)], |own: Option<usize>| {
                    own.map(|own| self.rooms[own])
                });
            let step = |band: Band, is_block: [bool; 2]| {
                let mut next = Band { is_block, crossed: [None; 2], ..band };
                next.in_room *= usize::from(room(before[0]) == room(pair[0]));
                for line in 0..2 {
                    if is_block[line] {
                        (!band.is_block[line] && self.clue_at(pair[line]?) != Some(0))
                            .then_some(())?;
                        next.in_room += usize::from(
                            room(pair[line]) == room(pair[0]) && self.clue_at(cell).is_some(),
                        );
                    } else if pair[line].is_some() {
                        let crossed = band.crossed[line].map_or(0, |own| {
                            own + u8::from(room(before[line]) != room(pair[line]))
                        });
                        next.crossed[line] = Some(Some(crossed).filter(|&crossed| crossed < 2)?);
                    }
                }
                let is_shut_behind = band.is_block[0] || board.beyond(cell, 3 - along).is_none();
                next.is_trapped = !may_trap
                    && !is_block[0]
                    && is_shut_behind
                    && (is_block[1] || pair[1].is_none());
                let is_cut_off = band.is_trapped && is_block[0]
                    || next.is_trapped && board.beyond(cell, along).is_none();
                (!is_cut_off && self.clue_at(cell).is_none_or(|clue| next.in_room <= clue))
                    .then_some(next)
            };
            for (band, blocks) in std::mem::take(&mut bands) {
                for next in [[false, false], [true, false], [false, true]]
                    .into_iter()
                    .filter_map(|is_block| step(band, is_block))
                {
                    let most = bands.entry(next).or_insert(0);
                    *most = (blocks + i64::from(next.is_block[0])).max(*most);
                }
            }
            before = pair;
        }
        bands.into_values().max().unwrap_or(0)
    }
}

impl Budget {
    pub fn new(puzzle: &Puzzle, region: Region) -> Self {
        let may_trap = puzzle.board.cells().count() <= MOST_CELLS_ROUND_ONE;
        let with_most = |edge: Edge| (puzzle.most_on_edge(&edge, may_trap), edge);
        let edges = puzzle
            .board
            .edges(&region)
            .into_iter()
            .map(with_most)
            .map(|(most, edge)| (edge, most))
            .collect();
        // A room that lies partly outside may keep some of its blocks there.
        let inside = |(cells, clue): (&Vec<usize>, &Option<usize>)| {
            clue.unwrap_or(0).saturating_sub(cells.iter().filter(|&&cell| !region.0[cell]).count())
        };
        let blocks =
            puzzle.room_cells().iter().zip(&puzzle.clues).map(inside).sum::<usize>() as i64;
        Self { shape: Shape::new(&puzzle.board, &region), region, edges, blocks }
    }

    /// B.
    pub fn loan(&self) -> i64 {
        self.edges.iter().map(|edge| edge.1).sum()
    }

    pub fn earned(&self) -> i64 {
        self.shape.earned(self.loan())
    }

    pub fn spent(&self) -> i64 {
        3 * self.blocks + self.shape.outside_cycles
    }

    /// What is left for cycles, half-loops, shortfalls on edges, and other blocks at three points each.
    pub fn spare(&self) -> i64 {
        self.earned() - self.spent()
    }

    pub fn most_blocks(&self) -> i64 {
        (self.earned() - self.shape.outside_cycles).div_euclid(3)
    }
}
