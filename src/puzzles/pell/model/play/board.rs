//! The board of one puzzle, which may be larger than any census.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::{Size, Symmetry, set_bits};
use crate::puzzles::pell::model::board::CensusBoard;
use crate::puzzles::pell::model::drawing::{is_drawing, read_drawing, read_size};
pub use crate::puzzles::pell::model::outline::{CellSet, MOST_STRIPS};
use crate::puzzles::pell::model::outline::{NOT_TRIANGULAR, Outline, triangular};

/// What a clue board or a tiling shows where its board has no cell.
pub const NO_CELL: char = '*';

/// The number of a cell. As a byte, it indexes an array of 256 with no bounds check.
pub type Cell = u8;

/// One of the four sides of a cell.
pub type Side = u8;

pub const UP: Side = 0;
pub const LEFT: Side = 1;
pub const RIGHT: Side = 2;
pub const DOWN: Side = 3;

/// The same side, as the cell beyond it names it.
#[inline(always)]
pub fn facing(side: Side) -> Side {
    3 - side
}

/// The sides whose bits are set in `mask`.
pub fn sides(mask: u8) -> impl Iterator<Item = Side> {
    set_bits(mask.into()).map(|side| side as Side)
}

/// An empty board of 1 + 2 + ... + N cells, and at most 210.
///
/// The text of a rectangle is `WIDTHxHEIGHT`. That of any other board is a drawing, with `#` for a
/// cell and `.` for none, whose rows are lines or have `/` between them. Its bounding box may have
/// up to 256 squares, and its cells need not be connected.
///
/// The squares of the bounding box are numbered row by row, from 0 at the top left, and a cell has
/// the number of its square.
///
/// ```
/// use polycensus::pell::Board;
///
/// let board: Board = "7x4".parse()?;
/// assert_eq!(board.strips(), 7);
/// assert_eq!(board, Board::new(7, 4)?);
/// assert!("5x5".parse::<Board>().is_err());
///
/// let staircase: Board = "#/##/###".parse()?;
/// assert_eq!(staircase.to_string(), "#../##./###");
/// assert!(staircase.contains(3) && !staircase.contains(2));
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) outline: Outline,
}

impl Board {
    /// The rectangle with these sides.
    ///
    /// # Errors
    /// If its area is over 210, or is not 1 + 2 + ... + N.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let size = Size::new(width, height);
        if let Some(outline) = Outline::rectangle(size) {
            return Ok(Self { outline });
        }
        let area = width as u128 * height as u128;
        let limit = triangular(MOST_STRIPS);
        let fault = if area > limit as u128 {
            format!("over the limit of {limit}")
        } else {
            NOT_TRIANGULAR.to_owned()
        };
        Err(Error::input(format!("{size} has {area} cells, {fault}")))
    }

    /// The number of columns of its bounding box.
    pub fn width(&self) -> usize {
        self.size().width
    }

    /// The number of rows of its bounding box.
    pub fn height(&self) -> usize {
        self.size().height
    }

    /// The number of strips, N. It is also the length of the longest.
    pub fn strips(&self) -> usize {
        self.outline.strips()
    }

    /// Whether it has a cell with this number.
    pub fn contains(&self, cell: usize) -> bool {
        cell < self.places() && self.cells().contains(cell)
    }

    /// Reads a size or a drawing. The error for a size that does not work ends with `advice`.
    pub(crate) fn read(text: &str, advice: &str) -> std::result::Result<Self, String> {
        if is_drawing(text) {
            return Ok(Self { outline: read_drawing(text, CellSet::CAPACITY)? });
        }
        let size = read_size(text)?;
        Self::new(size.width, size.height).map_err(|fault| format!("{fault}; {advice}"))
    }

    pub(crate) fn of_census(board: CensusBoard) -> Self {
        Self { outline: board.outline() }
    }

    pub(crate) fn outline(&self) -> Outline {
        self.outline
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.outline.is_rectangle()
    }

    /// The size of its bounding box.
    pub(crate) fn size(&self) -> Size {
        self.outline.size()
    }

    /// The number of its cells.
    pub(crate) fn area(&self) -> usize {
        self.outline.area()
    }

    /// The number of squares in its bounding box, which is above that of every cell.
    pub(crate) fn places(&self) -> usize {
        self.size().area()
    }

    pub(super) fn cells(&self) -> CellSet {
        self.outline.cells()
    }

    pub(super) fn neighbours(&self, cell: usize) -> CellSet {
        self.outline.neighbours(cell)
    }

    pub(super) fn image(&self, symmetry: Symmetry, cells: CellSet) -> CellSet {
        cells.cells().map(|cell| self.size().cell_image(symmetry, cell)).collect()
    }

    /// For each side, what to add to a cell's number, modulo 256, to cross it.
    pub(super) fn steps(&self) -> [u8; 4] {
        let width = self.width() as u8;
        [width.wrapping_neg(), u8::MAX, 1, width]
    }

    /// For each place, a mask of the sides that lie between two cells.
    pub(super) fn inner_sides(&self) -> Vec<u8> {
        let Size { width, height } = self.size();
        let mut masks = Vec::with_capacity(self.places());
        for row in 0..height {
            for column in 0..width {
                masks.push(
                    u8::from(row > 0) << UP
                        | u8::from(column > 0) << LEFT
                        | u8::from(column + 1 < width) << RIGHT
                        | u8::from(row + 1 < height) << DOWN,
                );
            }
        }
        let steps = self.steps();
        for gap in (CellSet::of(0..self.places()) - self.cells()).cells() {
            for side in sides(std::mem::take(&mut masks[gap])) {
                let beyond = (gap as Cell).wrapping_add(steps[usize::from(side)]);
                masks[usize::from(beyond)] &= !(1 << facing(side));
            }
        }
        masks
    }

    /// A text form: a `symbol` for each cell and [`NO_CELL`] elsewhere, with `/` between rows.
    pub(crate) fn line(&self, symbol: impl Fn(usize) -> char) -> String {
        self.outline.line(NO_CELL, symbol)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXAMPLES: &str = "some that work are 5x3, 7x4, 6x6, 9x5, 11x6, 12x10 and 14x15";
        Self::read(text, EXAMPLES).map_err(Error::input)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outline.fmt(f)
    }
}
