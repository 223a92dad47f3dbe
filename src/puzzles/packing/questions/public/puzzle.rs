//! A board and its pieces.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::configuration::Configuration;
use super::partial::Partial;
use crate::error::{Error, Result};
use crate::puzzles::packing::census::built_in_puzzle;
use crate::puzzles::packing::model::{AnyPuzzle, Marked};
use crate::puzzles::packing::questions::calendar::CalendarPuzzle;
use crate::puzzles::packing::questions::loaded::Loaded;

/// A board, and the pieces to put on it. It parses and prints the text of a puzzle file, which
/// draws the board and then the pieces, with blank lines between them. Clones are cheap.
///
/// Its cells may be squares, cubes, hexagons or triangles. It also parses a definition for polycube, and
/// the unpacked XML of BurrTools.
///
/// A puzzle with ranges of copies, over 64 pieces or over 256 cells can be counted, solved and sampled.
/// It has no moves and no dates.
///
/// Its cells are numbered from 0, in the order in which the text draws them, and on cubes layer by layer.
///
/// ```
/// use polycensus::packing::Puzzle;
///
/// let puzzle: Puzzle = concat!(
///     "####\n",
///     "#..#\n",
///     "####\n",
///     "\n",
///     "piece A\n",
///     "###\n",
///     "#..\n",
///     "\n",
///     "pieces L4 I2\n",
/// )
/// .parse()?;
/// assert_eq!(puzzle.cells(), 10);
/// assert_eq!(puzzle.to_string().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) loaded: Loaded,
}

impl Puzzle {
    /// One of the puzzles that `polycensus list` names, such as `apad` or `pentomino-6x10`.
    ///
    /// # Errors
    /// If no puzzle has that name.
    ///
    /// ```
    /// let puzzle = polycensus::packing::Puzzle::built_in("pentomino-3x20")?;
    /// let board = concat!(
    ///     "####################\n",
    ///     "####################\n",
    ///     "####################\n",
    /// );
    /// assert!(puzzle.to_string().starts_with(board));
    /// # Ok::<(), polycensus::Error>(())
    /// ```
    pub fn built_in(name: &str) -> Result<Self> {
        built_in_puzzle(name).map_err(Error::input)?.parse()
    }

    /// Reads a puzzle as the command does: by a built-in name, from a file of any format that it takes, or from the
    /// folder of a run. Text with a blank line is the puzzle itself. A `board` such as `8x8` replaces its own.
    ///
    /// # Errors
    /// If `source` is none of those, or `board` is not the size of a box.
    ///
    /// ```
    /// assert_eq!(polycensus::packing::Puzzle::load("dominoes", Some("3x4"))?.cells(), 12);
    /// # Ok::<(), polycensus::Error>(())
    /// ```
    pub fn load(source: &str, board: Option<&str>) -> Result<Self> {
        let sides = board.map(str::parse).transpose().map_err(Error::input)?;
        Ok(Self { loaded: Loaded::load(source, sides)? })
    }

    /// A sentence for each thing that is valid in the puzzle, but was probably not meant.
    pub fn cautions(&self) -> Vec<String> {
        self.loaded.cautions()
    }

    /// The number of cells on the board.
    pub fn cells(&self) -> usize {
        match &self.loaded {
            Loaded::Fixed(solver) => solver.puzzle.board().area(),
            Loaded::Any(packings, _) => packings.area(),
        }
    }

    /// Reads a drawing of the board with every piece on it. Rows are lines, or have `/` between
    /// them. A piece is known by its shape, so any letters will do.
    ///
    /// # Errors
    /// If a piece is missing, or the drawing fails as for [`Self::partial`].
    ///
    /// ```
    /// let puzzle: polycensus::packing::Puzzle = "###\n###\n\npieces L3 I2".parse()?;
    /// assert_eq!(puzzle.configuration("aab/a.b")?.to_string(), "LLI/L*I");
    /// assert!(puzzle.configuration("aa./a..").is_err());
    /// # Ok::<(), polycensus::Error>(())
    /// ```
    pub fn configuration(&self, drawing: &str) -> Result<Configuration> {
        match &self.loaded {
            Loaded::Fixed(solver) => {
                let ids = solver
                    .puzzle
                    .parse_configuration(&solver.placements, drawing)
                    .map_err(Error::input)?;
                Ok(Configuration::of_fixed(solver, &ids))
            }
            Loaded::Any(packings, _) => {
                let placed = packings.parse_configuration(drawing).map_err(Error::input)?;
                Ok(Configuration { puzzle: self.loaded.clone(), placed })
            }
        }
    }

    /// Reads a drawing of the board with some pieces on it. A `*` is a cell that must stay open,
    /// and a `.` or `?` is undecided.
    ///
    /// # Errors
    /// If the drawing has a shape that is no piece's, has more pieces or windows than the puzzle,
    /// goes off the board, or can be read in two ways.
    ///
    /// ```
    /// use polycensus::{Stop, packing};
    ///
    /// let puzzle: packing::Puzzle = "###\n###\n\npieces L3 I2".parse()?;
    /// let begun = puzzle.partial(
    ///     "I..\n\
    ///      I..",
    /// )?;
    /// assert_eq!(packing::count(&begun, &Stop::new())?, 4);
    /// # Ok::<(), polycensus::Error>(())
    /// ```
    pub fn partial(&self, drawing: &str) -> Result<Partial> {
        let marked = match &self.loaded {
            Loaded::Fixed(solver) => solver
                .puzzle
                .parse_drawn(&solver.placements, drawing)
                .map(|drawn| Marked::from(&drawn)),
            Loaded::Any(packings, _) => packings.parse_marked(drawing),
        };
        Ok(Partial::new(self.loaded.clone(), marked.map_err(Error::input)?))
    }

    /// The task that a calendar sets for one date, such as `Jan 4`, `Fri Jul 25`, `2027-01-04` or
    /// `today`. Its solutions show that date and no other.
    ///
    /// # Errors
    /// If the puzzle's labels are not a calendar's, or the text is not one date, or the board shows
    /// weekdays and the text has neither a weekday nor a year.
    ///
    /// ```
    /// use polycensus::{Stop, packing};
    ///
    /// let october_6 = packing::Puzzle::built_in("apad")?.for_date("Oct 6")?;
    /// assert_eq!(
    ///     october_6.to_string(),
    ///     "??????./\
    ///      ???*??./\
    ///      ?????*?/\
    ///      ???????/\
    ///      ???????/\
    ///      ???????/\
    ///      ???...."
    /// );
    /// assert_eq!(packing::count(&october_6, &Stop::new())?, 7);
    /// # Ok::<(), polycensus::Error>(())
    /// ```
    pub fn for_date(&self, date: &str) -> Result<Partial> {
        let puzzle = CalendarPuzzle::require(Arc::clone(self.loaded.solver()?), "the puzzle")?;
        let day = puzzle.parse_day(date)?;
        Ok(Partial::for_day(puzzle.solver, puzzle.calendar, day))
    }
}

impl From<&Puzzle> for Partial {
    fn from(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.loaded.clone(), Marked::default())
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.loaded == other.loaded
    }
}

impl Eq for Puzzle {}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { loaded: Loaded::new(AnyPuzzle::parse(text, None).map_err(Error::input)?) })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.loaded {
            Loaded::Fixed(solver) => fmt::Display::fmt(&solver.puzzle, f),
            Loaded::Any(packings, _) => fmt::Display::fmt(&packings.puzzle, f),
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.to_string()).finish()
    }
}

impl From<&Configuration> for Puzzle {
    /// The puzzle of which it is a configuration.
    fn from(configuration: &Configuration) -> Self {
        Self { loaded: configuration.puzzle.clone() }
    }
}
