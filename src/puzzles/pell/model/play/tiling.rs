//! One tiling, and the clue boards that it solves.

use std::fmt;

use super::board::{Board, CellSet};
use super::clues::Clues;
use crate::grid::Symmetry;
use crate::puzzles::pell::model::strips::{PackedTiling, Placement, Strips};

/// The character that stands for a strip in a text form: `1` to `9`, and then `a` on.
pub fn length_symbol(length: usize) -> char {
    char::from_digit(length as u32, 36).expect("no strip is longer than 35")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strip {
    pub cells: CellSet,
    /// The lower-indexed end comes first. Those of the 1-strip are equal.
    pub ends: [usize; 2],
}

impl Strip {
    /// The ends may come in either order.
    pub(super) fn between([one, other]: [usize; 2], cells: CellSet) -> Self {
        Self { cells, ends: [one.min(other), one.max(other)] }
    }

    pub fn length(&self) -> usize {
        self.cells.len()
    }
}

impl From<Placement> for Strip {
    fn from(Placement { cells, ends }: Placement) -> Self {
        Self { cells: cells.cells().collect(), ends: ends.map(usize::from) }
    }
}

/// A board that is filled with one strip of each length. A strip may bend, but never branches or
/// lies beside itself.
///
/// Its text has the length of each cell's strip: `1` to `9`, and then `a` to `k`. Rows, and
/// squares with no cell, are written as those of [`Clues`] are.
///
/// ```
/// use polycensus::pell::Tiling;
///
/// let tiling: Tiling = "
///     3 3 3
///     2 2 1
/// ".parse()?;
/// assert_eq!(tiling.to_string(), "333/221");
/// assert!(tiling.lengths().eq([3, 3, 3, 2, 2, 1]));
/// assert_eq!(tiling.variant_count(), 4);
/// assert_eq!(tiling.variant(3), Some("O.X/OXX".parse()?));
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tiling {
    pub(crate) board: Board,
    /// The strip of length `L` is at index `L - 1`.
    pub(crate) strips: Vec<Strip>,
}

impl Tiling {
    /// The board that it fills.
    pub fn board(&self) -> Board {
        self.board
    }

    /// For each cell in order, the length of its strip. A square of the bounding box that has no cell
    /// gives 0, so that a cell's number is its position here.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        let length = |place| if self.board.contains(place) { self.length_at(place) } else { 0 };
        (0..self.board.places()).map(length)
    }

    /// The number of its variants, which are the ways to mark the ends of its strips with X and O.
    pub fn variant_count(&self) -> usize {
        1 << (self.strips.len() - 1)
    }

    /// The clue board of a variant, or `None` unless `number` is below [`Self::variant_count`].
    ///
    /// The strip of length L has its X on the later of its ends if bit L - 2 of `number` is set.
    pub fn variant(&self, number: usize) -> Option<Clues> {
        (number < self.variant_count()).then(|| self.clues(number))
    }

    /// The `strips` must fill the board, and may be in any order.
    pub(crate) fn new(board: Board, strips: impl IntoIterator<Item = Strip>) -> Self {
        let mut strips = Vec::from_iter(strips);
        strips.sort_by_key(Strip::length);
        Self { board, strips }
    }

    pub(crate) fn unpack(strips: &Strips, packed: &PackedTiling) -> Self {
        let board = Board::of_census(strips.board());
        let ids = &packed[..board.strips()];
        Self { board, strips: ids.iter().map(|&id| strips.placement(id).into()).collect() }
    }

    /// It must be of the board of `strips`.
    pub(crate) fn pack(&self, strips: &Strips) -> PackedTiling {
        let mut packed = PackedTiling::default();
        for (id, strip) in packed.iter_mut().zip(&self.strips) {
            let is_this = |&id: &_| strips.cells(id).0 == strip.cells.word_from(0);
            *id =
                strips.of_length(strip.length()).find(is_this).expect("every strip is a placement");
        }
        packed
    }

    /// As [`Self::variant`], for a number that is known to be in range.
    pub(crate) fn clues(&self, variant: usize) -> Clues {
        // The 1-strip has no bit.
        let x_ends = variant << 1;
        let mut xs = CellSet::EMPTY;
        for (index, strip) in self.strips.iter().enumerate() {
            xs.insert(strip.ends[x_ends >> index & 1]);
        }
        Clues { board: self.board, xs, os: self.ends() - xs }
    }

    /// The number of the variant that has these clues, if there is one.
    pub(crate) fn variant_of(&self, clues: &Clues) -> Option<usize> {
        let mut variant = 0;
        for (bit, strip) in self.strips[1..].iter().enumerate() {
            variant |= usize::from(clues.xs.contains(strip.ends[1])) << bit;
        }
        (self.clues(variant) == *clues).then_some(variant)
    }

    /// The length of the strip on `cell`.
    pub(crate) fn length_at(&self, cell: usize) -> usize {
        let index = self.strips.iter().position(|strip| strip.cells.contains(cell));
        index.expect("the strips fill the board") + 1
    }

    pub(crate) fn ends(&self) -> CellSet {
        self.strips.iter().flat_map(|strip| strip.ends).collect()
    }

    pub(crate) fn image(&self, symmetry: Symmetry) -> Self {
        let board = self.board;
        let image = |strip: &Strip| {
            let ends = strip.ends.map(|end| board.size().cell_image(symmetry, end));
            Strip::between(ends, board.image(symmetry, strip.cells))
        };
        Self { board, strips: self.strips.iter().map(image).collect() }
    }

    /// The number of cells at which a strip turns.
    pub(crate) fn turns(&self) -> usize {
        let mut turns = 0;
        for strip in &self.strips {
            for cell in strip.cells.cells() {
                let beside = self.board.neighbours(cell) & strip.cells;
                let is_midway = beside.cells().sum::<usize>() == 2 * cell;
                if beside.len() == 2 && !is_midway {
                    turns += 1;
                }
            }
        }
        turns
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.board.line(|cell| length_symbol(self.length_at(cell))))
    }
}

impl fmt::Debug for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tiling({self})")
    }
}
