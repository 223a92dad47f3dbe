//! A clue board: the X's and O's that mark the ends of the strips.

use std::fmt;

use super::board::{Board, CellSet};
use crate::grid::Symmetry;

/// What a cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    Blank,
    X,
    O,
    /// An end that may be an X or an O. No clue board has one.
    End,
}

impl Mark {
    /// Its letter, unless it is blank.
    pub fn letter(self) -> Option<char> {
        match self {
            Self::X => Some('X'),
            Self::O => Some('O'),
            Self::Blank | Self::End => None,
        }
    }
}

/// A clue board. Each strip has an X at one end and an O at the other, and the strip of length 1
/// is a lone X.
///
/// Its text has `X`, `O` or `.` for each cell, and `*` where the board has no cell. Rows are lines, or
/// have `/` between them, and cells may have spaces between them. A line that starts with `//` is a
/// comment.
///
/// ```
/// use polycensus::pell::Clues;
///
/// let clues: Clues = "
///     O . X
///     O X X
/// ".parse()?;
/// assert_eq!(clues.to_string(), "O.X/OXX");
/// assert_eq!(clues.board().strips(), 3);
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Clues {
    pub(crate) board: Board,
    pub(crate) xs: CellSet,
    pub(crate) os: CellSet,
}

impl Clues {
    /// The board that the clues are on.
    pub fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn mark(&self, cell: usize) -> Mark {
        if self.xs.contains(cell) {
            Mark::X
        } else if self.os.contains(cell) {
            Mark::O
        } else {
            Mark::Blank
        }
    }

    pub(crate) fn image(&self, symmetry: Symmetry) -> Self {
        Self {
            board: self.board,
            xs: self.board.image(symmetry, self.xs),
            os: self.board.image(symmetry, self.os),
        }
    }
}

impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.board.line(|cell| self.mark(cell).letter().unwrap_or('.')))
    }
}

impl fmt::Debug for Clues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clues({self})")
    }
}
