//! A puzzle part solved. Each side between two cells is open, a link within a strip, or a wall between two.
//! Linked cells make a *piece*, whose two end cells are its *tips*.

use std::collections::BTreeSet;

use super::board::{Board, Cell, CellSet, DOWN, LEFT, RIGHT, Side, UP, facing, sides};
use super::clues::{Clues, Mark};
use super::tiling::{Strip, Tiling};

/// The sides to the right and below, which name each pair of neighbours once.
const FORWARD: u8 = 1 << RIGHT | 1 << DOWN;

/// The bit of the 1-strip in a set of lengths.
const ONE_STRIP: u32 = 1 << 1;

/// A link or a wall on one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub cell: Cell,
    pub side: Side,
    /// Otherwise it is a wall.
    pub is_link: bool,
}

impl Stroke {
    pub fn opposite(self) -> Self {
        Self { is_link: !self.is_link, ..self }
    }

    pub fn both_ways(self) -> [Self; 2] {
        [self, self.opposite()]
    }
}

/// Why a sketch has no solution, and the cell at which that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    DeadEnd(Cell),
    CutOff(Cell),
    LikeSymbols(Cell),
    BesideItself(Cell),
    LengthUsed(Cell, u8),
    TooLong(Cell),
    NoPlace { length: u8 },
}

impl Fault {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::DeadEnd(cell)
            | Self::CutOff(cell)
            | Self::LikeSymbols(cell)
            | Self::BesideItself(cell)
            | Self::LengthUsed(cell, _)
            | Self::TooLong(cell) => Some(cell),
            Self::NoPlace { .. } => None,
        }
    }
}

/// What is known of one cell.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Spot {
    pub mark: Mark,
    /// The mask of its sides that are open.
    pub open: u8,
    /// The mask of its sides that are links.
    pub links: u8,
    /// The mask of its sides that have a cell beyond them.
    inner: u8,
    /// A cell that stands for its piece.
    piece: Cell,
    /// The other tip of its piece. This holds only at a tip.
    pub mate: Cell,
    /// The number of cells in its piece. This holds only at a tip.
    pub size: u8,
}

#[derive(Clone)]
pub struct Sketch {
    board: Board,
    spots: [Spot; 256],
    steps: [Cell; 4],
    pub(super) has_xs: bool,
    /// A fault that it has before any stroke is drawn.
    pub(super) first_fault: Option<Fault>,
    /// Bit L is set until the strip of length L is whole.
    pub(super) free_lengths: u32,
    /// The cells that have an open side.
    pub(super) unsettled: CellSet,
    /// The cells that have lost a side since the rules last looked.
    pub(super) narrowed: CellSet,
    /// The tips whose pieces have changed since then.
    pub(super) reshaped: CellSet,
}

impl Sketch {
    pub fn new(clues: &Clues) -> Self {
        let mut sketch = Self::blank(clues.board);
        sketch.mark(clues.xs, Mark::X);
        sketch.mark(clues.os, Mark::O);
        sketch.has_xs = true;
        sketch.first_fault = sketch.check_outline().err();
        sketch
    }

    /// Its solutions are the tilings that have these ends.
    pub fn with_ends(board: Board, ends: CellSet) -> Self {
        let mut sketch = Self::blank(board);
        sketch.mark(ends, Mark::End);
        sketch.first_fault = sketch.check_outline().err();
        sketch
    }

    fn mark(&mut self, cells: CellSet, mark: Mark) {
        for cell in cells.cells() {
            self.spots[cell].mark = mark;
        }
    }

    /// Checks the cells that have too few neighbours, as [`Self::narrow`] does when walls leave a cell so.
    fn check_outline(&mut self) -> Result<(), Fault> {
        for cell in self.board.cells().cells() {
            self.check_ways(cell as Cell)?;
        }
        Ok(())
    }

    fn blank(board: Board) -> Self {
        let mut spots = [Spot::default(); 256];
        for (index, inner) in board.inner_sides().into_iter().enumerate() {
            let cell = index as Cell;
            spots[index] =
                Spot { open: inner, inner, piece: cell, mate: cell, size: 1, ..Spot::default() };
        }
        let unsettled: CellSet =
            (0..board.places()).filter(|&cell| spots[cell].open != 0).collect();
        Self {
            board,
            spots,
            steps: board.steps(),
            has_xs: false,
            first_fault: None,
            free_lengths: (2 << board.strips()) - 2,
            unsettled,
            narrowed: unsettled,
            reshaped: unsettled,
        }
    }

    /// Becomes `other`, which is a sketch of the same puzzle.
    #[inline]
    pub(super) fn restore(&mut self, other: &Self) {
        let places = self.board.places();
        self.spots[..places].copy_from_slice(&other.spots[..places]);
        self.free_lengths = other.free_lengths;
        self.unsettled = other.unsettled;
        self.narrowed = other.narrowed;
        self.reshaped = other.reshaped;
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> &Spot {
        &self.spots[usize::from(cell)]
    }

    #[inline(always)]
    fn at_mut(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[usize::from(cell)]
    }

    /// The cell on the far side of `side`.
    #[inline(always)]
    pub fn beyond(&self, cell: Cell, side: Side) -> Cell {
        cell.wrapping_add(self.steps[usize::from(side & 3)])
    }

    /// The cells on either side of a stroke, the lower first.
    pub fn joined(&self, stroke: Stroke) -> [Cell; 2] {
        let other = self.beyond(stroke.cell, stroke.side);
        [stroke.cell.min(other), stroke.cell.max(other)]
    }

    /// The cells on either side of any of `strokes`.
    pub fn cells_beside(&self, strokes: &[Stroke]) -> BTreeSet<Cell> {
        strokes.iter().flat_map(|&stroke| self.joined(stroke)).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.unsettled.is_empty()
    }

    pub fn has_open_side(&self, cell: Cell) -> bool {
        self.unsettled.contains(cell.into())
    }

    /// Whether a link is drawn on this side, or a wall, or `None` if it is open.
    pub fn drawn(&self, cell: Cell, side: Side) -> Option<bool> {
        let Spot { open, links, .. } = self.at(cell);
        (open >> side & 1 == 0).then_some(links >> side & 1 == 1)
    }

    /// The strokes that it has, and `earlier` lacks. After a fault, a wall may show from only one of its cells.
    pub fn drawn_since(&self, earlier: &Self) -> Vec<Stroke> {
        let mut drawn = Vec::new();
        for Stroke { cell, side, .. } in earlier.open_links() {
            let from_beyond = || self.drawn(self.beyond(cell, side), facing(side));
            if let Some(is_link) = self.drawn(cell, side).or_else(from_beyond) {
                drawn.push(Stroke { cell, side, is_link });
            }
        }
        drawn
    }

    /// The cells that have an open side. Each is a tip of its piece.
    #[inline(always)]
    pub(super) fn unsettled_cells(&self) -> impl Iterator<Item = Cell> {
        self.unsettled.cells().map(|cell| cell as Cell)
    }

    /// A link across each open side, in the order of the cells.
    pub(super) fn open_links(&self) -> impl Iterator<Item = Stroke> {
        self.unsettled_cells().flat_map(|cell| {
            let forward = sides(self.at(cell).open & FORWARD);
            forward.map(move |side| Stroke { cell, side, is_link: true })
        })
    }

    /// The mark at the other tip.
    #[inline(always)]
    pub(super) fn carried(&self, tip: Cell) -> Mark {
        self.at(self.at(tip).mate).mark
    }

    /// The fewest links that `cell` may have. Until the 1-strip is found, any X may be that.
    #[inline(always)]
    pub(super) fn least_links(&self, cell: Cell) -> u32 {
        match self.at(cell).mark {
            Mark::Blank => 2,
            Mark::O => 1,
            Mark::X | Mark::End => u32::from(self.free_lengths & ONE_STRIP == 0),
        }
    }

    /// The number of sides of `cell` that are links, or may yet be.
    #[inline(always)]
    pub(super) fn ways(&self, cell: Cell) -> u32 {
        // Digit m is the number of bits in m. That is quicker than a bit count, on a build for
        // processors that may lack the instruction.
        const BIT_COUNTS: u64 = 0x4332_3221_3221_2110;
        let mask = (self.at(cell).open | self.at(cell).links) & 15;
        (BIT_COUNTS >> (4 * mask) & 7) as u32
    }

    /// Follows the first of `links` from `cell`. Gives the next cell, and its links but the one back.
    #[inline(always)]
    fn onward(&self, cell: Cell, links: u8) -> Option<(Cell, u8)> {
        let side = sides(links).next()?;
        let next = self.beyond(cell, side);
        let way_back = 1 << DOWN >> side;
        Some((next, self.at(next).links & !way_back))
    }

    /// The cells of a piece, from its `tip`.
    #[inline(always)]
    fn walk(&self, tip: Cell) -> impl Iterator<Item = Cell> {
        let first = (tip, self.at(tip).links);
        std::iter::successors(Some(first), |&(cell, links)| self.onward(cell, links))
            .map(|(cell, _)| cell)
    }

    /// The cells of the piece that holds `cell`.
    pub fn piece(&self, cell: Cell) -> CellSet {
        let piece = self.at(cell).piece;
        (0..self.board.places()).filter(|&other| self.spots[other].piece == piece).collect()
    }

    /// Whether the pieces of two neighbouring tips are one, or also meet elsewhere.
    #[inline(always)]
    fn meet_elsewhere(&self, a: Cell, b: Cell) -> bool {
        // Two pieces of fewer than four cells in all cannot meet twice.
        if self.at(a).size + self.at(b).size < 4 {
            return false;
        }
        let (small, large) = if self.at(a).size < self.at(b).size { (a, b) } else { (b, a) };
        let piece = self.at(large).piece;
        let contacts = |cell: Cell| {
            let inner = self.at(cell).inner;
            let meets =
                |side| inner >> side & u8::from(self.at(self.beyond(cell, side)).piece == piece);
            meets(UP) + meets(LEFT) + meets(RIGHT) + meets(DOWN)
        };
        self.walk(small).map(contacts).sum::<u8>() > 1
    }

    /// Whether some free length suits a piece of `size` cells with these marks at its tips.
    #[inline(always)]
    fn check_length(&self, cell: Cell, size: u8, tips: [Mark; 2]) -> Result<(), Fault> {
        let free = u64::from(self.free_lengths);
        // The piece must still grow at each blank tip.
        let blanks = tips.iter().filter(|&&mark| mark == Mark::Blank).count() as u8;
        if free >> (size + blanks) == 0 {
            return Err(Fault::TooLong(cell));
        }
        if blanks == 0 && free >> size & 1 == 0 {
            return Err(Fault::LengthUsed(cell, size));
        }
        Ok(())
    }

    /// Whether an open side could be a link. The faults come in the order of their rules.
    #[inline(always)]
    pub fn check_link(&self, cell: Cell, side: Side) -> Result<(), Fault> {
        let other = self.beyond(cell, side);
        let tips = [self.carried(cell), self.carried(other)];
        if matches!(tips, [Mark::X, Mark::X] | [Mark::O, Mark::O]) {
            return Err(Fault::LikeSymbols(cell));
        }
        if self.meet_elsewhere(cell, other) {
            return Err(Fault::BesideItself(cell));
        }
        self.check_length(cell, self.at(cell).size + self.at(other).size, tips)
    }

    /// Drawing a link also walls the other sides of a cell that can take no more. After a fault the sketch
    /// is of no more use.
    #[inline]
    pub fn draw(&mut self, Stroke { cell, side, is_link }: Stroke) -> Result<(), Fault> {
        match self.drawn(cell, side) {
            None if is_link => self.link(cell, side),
            None => self.wall(cell, side),
            Some(drawn) if drawn == is_link => Ok(()),
            Some(_) => Err(Fault::DeadEnd(cell)),
        }
    }

    #[inline(always)]
    fn close(&mut self, cell: Cell, side: Side) {
        self.at_mut(cell).open &= !(1 << side);
        if self.at(cell).open == 0 {
            self.unsettled.remove(cell.into());
        }
    }

    #[inline(always)]
    fn wall(&mut self, cell: Cell, side: Side) -> Result<(), Fault> {
        self.narrow(cell, side)?;
        self.narrow(self.beyond(cell, side), facing(side))
    }

    /// Takes a side from `cell`, as one half of a wall.
    #[inline(always)]
    fn narrow(&mut self, cell: Cell, side: Side) -> Result<(), Fault> {
        self.close(cell, side);
        self.narrowed.insert(cell.into());
        self.check_ways(cell)
    }

    /// Whether `cell` has sides enough for its links.
    #[inline(always)]
    fn check_ways(&mut self, cell: Cell) -> Result<(), Fault> {
        let least_links = self.least_links(cell);
        if self.ways(cell) >= least_links.max(1) {
            Ok(())
        } else if self.at(cell).mark == Mark::Blank {
            Err(Fault::DeadEnd(cell))
        } else if least_links > 0 {
            Err(Fault::CutOff(cell))
        } else {
            // An X that is walled in is the 1-strip.
            self.finish(1)
        }
    }

    /// Makes the cells of the piece that has this `tip` belong to `piece`.
    #[inline(always)]
    fn absorb(&mut self, tip: Cell, piece: Cell) {
        let mut next = Some((tip, self.at(tip).links));
        while let Some((cell, links)) = next {
            self.at_mut(cell).piece = piece;
            next = self.onward(cell, links);
        }
    }

    fn link(&mut self, cell: Cell, side: Side) -> Result<(), Fault> {
        self.check_link(cell, side)?;
        let other = self.beyond(cell, side);
        let near = *self.at(cell);
        let far = *self.at(other);
        let size = near.size + far.size;
        let (smaller, larger_piece) =
            if near.size < far.size { (cell, far.piece) } else { (other, near.piece) };
        self.absorb(smaller, larger_piece);
        for (tip, mate) in [(near.mate, far.mate), (far.mate, near.mate)] {
            self.at_mut(tip).mate = mate;
            self.at_mut(tip).size = size;
            self.reshaped.insert(tip.into());
        }
        for (cell, side) in [(cell, side), (other, facing(side))] {
            self.at_mut(cell).links |= 1 << side;
            self.close(cell, side);
        }
        for (cell, before) in [(cell, near), (other, far)] {
            let has_all_links = before.links != 0 || before.mark != Mark::Blank;
            if has_all_links {
                for side in sides(self.at(cell).open) {
                    self.wall(cell, side)?;
                }
            }
        }
        let is_whole = [near.mate, far.mate].iter().all(|&tip| self.at(tip).mark != Mark::Blank);
        if is_whole { self.finish(size) } else { Ok(()) }
    }

    /// Records a whole strip, which may matter to any piece.
    fn finish(&mut self, length: u8) -> Result<(), Fault> {
        self.free_lengths &= !(1 << length);
        if length == 1 {
            self.narrowed = self.unsettled;
        }
        let longest = self.free_lengths.checked_ilog2().unwrap_or(0) as u8;
        for cell in self.unsettled.cells() {
            let Spot { size, mark, links, .. } = self.spots[cell];
            if links != 0 {
                self.check_length(cell as Cell, size, [mark, self.carried(cell as Cell)])?;
            }
            // A bare blank is looked at from its neighbours, unless hardly any length is left.
            if links != 0 || mark != Mark::Blank || longest < 4 {
                self.reshaped.insert(cell);
            }
        }
        Ok(())
    }

    /// The strips that are whole, in the order of their lower ends.
    pub fn whole_strips(&self) -> impl Iterator<Item = Strip> {
        let is_lower_end = |&cell: &usize| {
            let Spot { mark, open, mate, .. } = self.spots[cell];
            let has_both_ends = mark != Mark::Blank && self.at(mate).mark != Mark::Blank;
            has_both_ends && open == 0 && cell <= usize::from(mate)
        };
        (0..self.board.places()).filter(is_lower_end).map(|cell| Strip {
            cells: self.walk(cell as Cell).map(usize::from).collect(),
            ends: [cell, self.spots[cell].mate.into()],
        })
    }

    /// The tiling, once it is solved.
    pub fn tiling(&self) -> Tiling {
        Tiling::new(self.board, self.whole_strips())
    }
}
