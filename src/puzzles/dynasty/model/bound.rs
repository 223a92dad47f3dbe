//! The points of an unsolved puzzle or region, with the least loan that its rooms and runs prove.

use rustc_hash::FxHashMap;

use super::board::Direction;
use super::ledger::{Outline, POINTS_PER_BLOCK};
use super::puzzle::Puzzle;
use super::region::{Edge, Region};
use crate::grid::Size;

/// The points that an unsolved puzzle earns and must spend, as [`bound`](crate::dynasty::bound)
/// finds them. It prints as a table. [`Ledger`](crate::dynasty::Ledger) explains the terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bound {
    /// The cells that are accounted for.
    pub region: Region,
    /// The cycles of the inside and outside together before shading, I.
    pub initial_cycles: i64,
    /// The least bound on the closed sides of blocks that the rooms and runs prove, B.
    pub loan: i64,
    /// The loan that the lengths of the edges alone would give.
    pub plain_loan: i64,
    /// The blocks that the rooms' numbers put in the region, n.
    pub blocks: i64,
    /// The components of the outside.
    pub outside_components: i64,
    /// The cycles of the outside alone.
    pub outside_cycles: i64,
    /// The points that are earned: I + B, and one for each component of the outside past the first.
    pub earned: i64,
    /// The points that any solution spends: 3n, and one for each cycle of the outside.
    pub spent: i64,
    /// The points that are left for cycles, half-loops, shortfalls on edges, and other blocks.
    /// There is no solution if this is below 0.
    pub spare: i64,
    /// The most blocks that the points allow in the region.
    pub most_blocks: i64,
    pub(super) edge_loans: Vec<EdgeLoan>,
}

/// One edge's part of the loan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct EdgeLoan {
    pub cells: Vec<usize>,
    pub most_blocks: i64,
}

impl Bound {
    pub(crate) fn new(puzzle: &Puzzle, region: Region) -> Self {
        let may_trap = puzzle.may_trap_a_cell();
        let mut edge_loans = Vec::new();
        for edge in region.edges() {
            let most_blocks = most_blocks_on_edge(puzzle, &edge, may_trap);
            edge_loans.push(EdgeLoan { cells: edge.cells, most_blocks });
        }
        let loan = edge_loans.iter().map(|edge| edge.most_blocks).sum();
        let blocks = blocks_asked_for(puzzle, &region);
        let outline = Outline::new(&region);
        let earned = outline.earned(loan);
        let spent = POINTS_PER_BLOCK * blocks + outline.outside_cycles;
        Self {
            region,
            initial_cycles: outline.initial_cycles,
            loan,
            plain_loan: outline.plain_loan,
            blocks,
            outside_components: outline.outside_components,
            outside_cycles: outline.outside_cycles,
            earned,
            spent,
            spare: earned - spent,
            most_blocks: (earned - outline.outside_cycles).div_euclid(POINTS_PER_BLOCK),
            edge_loans,
        }
    }

    /// The cells of each edge that `cell` is on.
    pub(crate) fn edges_through(&self, cell: usize) -> impl Iterator<Item = usize> {
        let edges = self.edge_loans.iter().filter(move |edge| edge.cells.contains(&cell));
        edges.flat_map(|edge| edge.cells.iter().copied())
    }
}

/// The most blocks that the ledger allows on a rectangle with no rooms.
pub fn rectangle_bound(Size { width, height }: Size) -> usize {
    let initial_cycles = (width - 1) * (height - 1);
    let loan = 2 * width.div_ceil(2) + 2 * height.div_ceil(2);
    (initial_cycles + loan) / POINTS_PER_BLOCK as usize
}

fn blocks_asked_for(puzzle: &Puzzle, region: &Region) -> i64 {
    let mut blocks = 0;
    for (cells, clue) in puzzle.room_cells().iter().zip(&puzzle.clues) {
        // A room that lies partly outside may keep some of its blocks there.
        let outside = cells.iter().filter(|&&cell| !region.is_inside[cell]).count();
        blocks += clue.unwrap_or(0).saturating_sub(outside);
    }
    blocks as i64
}

/// The two lines of cells that are shaded together: an edge, and the next line inside it.
const EDGE: usize = 0;
const INNER: usize = 1;

/// A cell of each of the two lines. There may be no inner one.
type Rung = [Option<usize>; 2];

/// All that matters of a shading of the two lines so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Band {
    /// The borders that each line's unshaded run has crossed, or `None` if it has just ended.
    crossed: [Option<u8>; 2],
    /// Whether each line ends with a block.
    is_block: [bool; 2],
    /// Whether the edge's last cell is unshaded, and its only way out is onward.
    is_trapped: bool,
    /// The blocks in the room of the edge's last cell, since the edge entered it.
    blocks_in_room: usize,
}

/// An edge's step from one rung to the next.
struct RungStep<'a> {
    puzzle: &'a Puzzle,
    before: Rung,
    rung: Rung,
    onward: Direction,
    may_trap: bool,
}

impl RungStep<'_> {
    /// The band after the rung is shaded so, unless that breaks a rule.
    fn take(&self, band: Band, is_block: [bool; 2]) -> Option<Band> {
        let Self { puzzle, before, rung, onward, may_trap } = *self;
        let cell = rung[EDGE]?;
        let clue = puzzle.clue_at(cell);
        let is_in_room = |other: usize| puzzle.rooms[other] == puzzle.rooms[cell];
        let stays_in_room = before[EDGE].is_some_and(is_in_room);
        let mut blocks_in_room = if stays_in_room { band.blocks_in_room } else { 0 };
        let mut crossed = [None; 2];
        for line in [EDGE, INNER] {
            if is_block[line] {
                let block = rung[line]?;
                if band.is_block[line] || puzzle.clue_at(block) == Some(0) {
                    return None;
                }
                if clue.is_some() && is_in_room(block) {
                    blocks_in_room += 1;
                }
            } else if let Some(unshaded) = rung[line] {
                let borders = match band.crossed[line].zip(before[line]) {
                    Some((so_far, last)) => so_far + u8::from(puzzle.has_border(last, unshaded)),
                    None => 0,
                };
                if borders == 2 {
                    return None;
                }
                crossed[line] = Some(borders);
            }
        }
        if clue.is_some_and(|clue| blocks_in_room > clue) {
            return None;
        }
        if band.is_trapped && is_block[EDGE] {
            return None;
        }
        let is_first = puzzle.board.beyond(cell, onward.opposite()).is_none();
        let is_last = puzzle.board.beyond(cell, onward).is_none();
        let is_shut_behind = band.is_block[EDGE] || is_first;
        let is_shut_inside = is_block[INNER] || rung[INNER].is_none();
        let is_trapped = !may_trap && !is_block[EDGE] && is_shut_behind && is_shut_inside;
        if is_trapped && is_last {
            return None;
        }
        Some(Band { crossed, is_block, is_trapped, blocks_in_room })
    }
}

/// A block on an edge unshades its neighbours, and those may make a run across two borders. So this
/// shades the edge and the next line in every way that breaks no rule within them.
fn most_blocks_on_edge(puzzle: &Puzzle, edge: &Edge, may_trap: bool) -> i64 {
    let onward = edge.closed_side.crosswise();
    let mut most_by_band = FxHashMap::from_iter([(Band::default(), 0)]);
    let mut before = [None; 2];
    for &cell in &edge.cells {
        let rung = [Some(cell), puzzle.board.beyond(cell, edge.closed_side.opposite())];
        let step = RungStep { puzzle, before, rung, onward, may_trap };
        for (band, blocks) in std::mem::take(&mut most_by_band) {
            for is_block in [[false, false], [true, false], [false, true]] {
                let Some(next) = step.take(band, is_block) else { continue };
                let most = most_by_band.entry(next).or_insert(0);
                *most = i64::max(*most, blocks + i64::from(is_block[EDGE]));
            }
        }
        before = rung;
    }
    most_by_band.into_values().max().unwrap_or(0)
}
