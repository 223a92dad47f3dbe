//! All that a puzzle file can say.

use std::fmt;

use crate::grid::Shape;
use crate::puzzles::packing::model::puzzle::{Freedom, KindsByShape, Piece, PlacementId, Puzzle};
use crate::puzzles::packing::model::{Board, Calendar, Label, Sides, sides};

/// The greatest id is kept back to stand for no placement.
const MOST_FIXED_PLACEMENTS: usize = PlacementId::MAX as usize - 1;

/// How many of something a configuration has. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Copies {
    pub least: usize,
    /// `None` sets no limit.
    pub most: Option<usize>,
}

impl Copies {
    pub const ANY: Self = Self { least: 0, most: None };

    pub const fn exactly(count: usize) -> Self {
        Self { least: count, most: Some(count) }
    }

    pub fn allows(self, count: usize) -> bool {
        self.least <= count && self.most.is_none_or(|most| count <= most)
    }

    /// Those of two supplies together.
    pub fn plus(self, other: Self) -> Self {
        let most = self.most.zip(other.most).map(|(first, second)| first + second);
        Self { least: self.least + other.least, most }
    }

    /// The most, if there is room for no more than `room`.
    pub fn most_within(self, room: usize) -> usize {
        self.most.map_or(room, |most| most.min(room))
    }
}

/// Writes a range, even if both its ends are the same.
impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ANY => f.write_str("any"),
            Self { least, most: None } => write!(f, "{least}..any"),
            Self { least, most: Some(most) } => write!(f, "{least}..{most}"),
        }
    }
}

/// Some copies of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supply {
    pub name: String,
    pub shape: Shape,
    pub freedom: Freedom,
    pub copies: Copies,
    /// Whether the file gives the copies as a range, rather than as a number.
    pub is_range: bool,
}

impl Supply {
    /// The name of each copy. Those of a range have one between them.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let count = if self.is_range { 1 } else { self.copies.least };
        (1..=count).map(move |copy| {
            if count == 1 { self.name.clone() } else { format!("{}_{copy}", self.name) }
        })
    }
}

/// A board of up to [`Self::MOST_CELLS`] cells, and pieces in any numbers. It parses and prints the text of a
/// puzzle file.
#[derive(Clone, Debug)]
pub struct AnyPuzzle {
    pub board: Shape,
    /// The cells that are drawn as `+`, rising. If there are any, no other cell may be a window.
    pub variable: Vec<usize>,
    /// A label for each cell of the board in order, or none at all.
    pub labels: Vec<Label>,
    pub supplies: Vec<Supply>,
    /// What its `windows` block says, if it has one.
    pub stated_windows: Option<Copies>,
    /// Where the layout of its text suggests that something else was meant.
    pub layout_cautions: Vec<String>,
    /// The first thing in its text that a [`Puzzle`] cannot have, and where that stands.
    pub beyond_fixed: Option<String>,
    /// What the comment at the top of a user's file calls it.
    pub title: Option<String>,
}

/// How the text was laid out is no part of a puzzle.
impl PartialEq for AnyPuzzle {
    fn eq(&self, other: &Self) -> bool {
        let has_same_board = self.board == other.board && self.variable == other.variable;
        has_same_board && self.labels == other.labels && self.has_pieces_of(other)
    }
}

impl AnyPuzzle {
    pub const MOST_CELLS: usize = sides::MOST_CELLS;

    pub fn has_pieces_of(&self, other: &Self) -> bool {
        self.supplies == other.supplies && self.stated_windows == other.stated_windows
    }

    pub fn has_ranges(&self) -> bool {
        self.supplies.iter().any(|supply| supply.is_range)
    }

    /// The board's sides, if they say all about it.
    pub fn box_sides(&self) -> Option<Sides> {
        Sides::of(&self.board).filter(|_| self.variable.is_empty())
    }

    /// The cells that may be windows, rising.
    pub fn window_cells(&self) -> Vec<usize> {
        if self.variable.is_empty() {
            (0..self.board.area()).collect()
        } else {
            self.variable.clone()
        }
    }

    /// The cells that the fewest pieces take.
    pub fn least_area(&self) -> usize {
        self.supplies.iter().map(|supply| supply.copies.least * supply.shape.area()).sum()
    }

    /// How many cells a configuration leaves open.
    pub fn windows(&self) -> Copies {
        if !self.has_ranges() {
            let left_over = self.board.area().saturating_sub(self.least_area());
            return self
                .stated_windows
                .filter(|stated| !stated.allows(left_over))
                .unwrap_or(Copies::exactly(left_over));
        }
        self.stated_windows.unwrap_or(match Calendar::from_labels(&self.labels) {
            Ok(Some(calendar)) => Copies::exactly(calendar.windows_needed()),
            _ if self.variable.is_empty() => Copies::exactly(0),
            _ => Copies::ANY,
        })
    }

    /// The same puzzle with a name for each piece, or why it cannot have that form.
    pub fn fixed(&self) -> Result<Puzzle, String> {
        if let Some(reason) = &self.beyond_fixed {
            return Err(reason.clone());
        }
        let mut puzzle = Puzzle {
            board: Board::new(self.board.clone(), &self.variable),
            labels: self.labels.clone(),
            pieces: Vec::new(),
            layout_cautions: self.layout_cautions.clone(),
            states_windows: self.stated_windows.is_some(),
        };
        let mut kinds = KindsByShape::default();
        for supply in &self.supplies {
            let kind = kinds.add(puzzle.pieces.len(), &supply.shape, supply.freedom);
            for name in supply.names() {
                puzzle.pieces.push(Piece {
                    name,
                    shape: supply.shape.clone(),
                    freedom: supply.freedom,
                    kind,
                });
            }
        }
        // The bound spares most puzzles the listing.
        let upper_bound =
            self.board.grid().rigid_turns().len() * puzzle.pieces.len() * puzzle.board.area();
        if upper_bound > MOST_FIXED_PLACEMENTS && puzzle.placements().len() > MOST_FIXED_PLACEMENTS
        {
            return Err(format!(
                "the pieces have over {MOST_FIXED_PLACEMENTS} placements on this board, which is the limit"
            ));
        }
        Ok(puzzle)
    }
}

impl From<&Puzzle> for AnyPuzzle {
    fn from(puzzle: &Puzzle) -> Self {
        let supply = |piece: &Piece| Supply {
            name: piece.name.clone(),
            shape: piece.shape.clone(),
            freedom: piece.freedom,
            copies: Copies::exactly(1),
            is_range: false,
        };
        Self {
            board: puzzle.board.shape().clone(),
            variable: puzzle.board.variable().cells().collect(),
            labels: puzzle.labels.clone(),
            supplies: puzzle.pieces.iter().map(supply).collect(),
            stated_windows: None,
            layout_cautions: Vec::new(),
            beyond_fixed: None,
            title: None,
        }
    }
}
