//! One way to put the pieces on the board.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::error::Result;
use crate::puzzles::packing::model::PlacementId;
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::solver::Solver;

/// One way to put a puzzle's pieces on its board. Pieces that are alike are not told apart.
///
/// It prints a character for each cell, with `/` between rows and `|` between layers: a letter for each piece, and `*` for
/// a window. [`Puzzle::configuration`](super::Puzzle::configuration) reads that form.
///
/// ```
/// use polycensus::packing::Puzzle;
///
/// let puzzle: Puzzle = "###\n###\n\npieces L3 I2".parse()?;
/// let configuration = puzzle.configuration(
///     "LLI\n\
///      L*I",
/// )?;
/// assert_eq!(configuration.to_string(), "LLI/L*I");
/// assert_eq!(configuration.piece_at(0), Some("L3"));
/// assert!(configuration.windows().eq([4]));
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone)]
pub struct Configuration {
    pub(crate) puzzle: Loaded,
    /// The ids of its placements, rising.
    pub(crate) placed: Vec<u32>,
}

impl Configuration {
    /// `ids` has the placement of each piece.
    pub(crate) fn of_fixed(solver: &Arc<Solver>, ids: &[PlacementId]) -> Self {
        let mut placed = Vec::from_iter(ids.iter().map(|&id| u32::from(id)));
        placed.sort_unstable();
        Self { puzzle: Loaded::Fixed(Arc::clone(solver)), placed }
    }

    /// Its solver and the placement of each piece, if its puzzle is a fixed one.
    pub(crate) fn fixed(&self) -> Result<(&Arc<Solver>, Vec<PlacementId>)> {
        let solver = self.puzzle.solver()?;
        Ok((solver, solver.by_piece(&self.placed)))
    }

    /// The name of the piece on `cell`. `None` for a window, and for a cell that the board lacks. The
    /// copies of a range, or of a puzzle with over 64 pieces or 256 cells, share a name.
    pub fn piece_at(&self, cell: usize) -> Option<&str> {
        match &self.puzzle {
            Loaded::Fixed(solver) => {
                let covers =
                    |&id: &PlacementId| solver.cells(id).cells().any(|other| other == cell);
                let piece = solver.by_piece(&self.placed).iter().position(covers)?;
                Some(&solver.puzzle.pieces()[piece].name)
            }
            Loaded::Any(packings, _) => {
                let mut placements =
                    self.placed.iter().map(|&id| &packings.placements[id as usize]);
                let placed = placements
                    .find(|placed| placed.cells.iter().any(|&other| other as usize == cell))?;
                Some(&packings.kinds[placed.kind].supply.name)
            }
        }
    }

    /// The cells that no piece covers, in rising order.
    pub fn windows(&self) -> impl Iterator<Item = usize> {
        let open = match &self.puzzle {
            Loaded::Fixed(solver) => {
                solver.windows(&solver.by_piece(&self.placed)).cells().collect()
            }
            Loaded::Any(packings, _) => packings.open_cells(&self.placed),
        };
        open.into_iter()
    }
}

impl PartialEq for Configuration {
    fn eq(&self, other: &Self) -> bool {
        self.placed == other.placed && self.puzzle == other.puzzle
    }
}

impl Eq for Configuration {}

impl Hash for Configuration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.placed.hash(state);
    }
}

impl fmt::Display for Configuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.puzzle {
            Loaded::Fixed(solver) => solver.line(&solver.by_piece(&self.placed)),
            Loaded::Any(packings, _) => packings.line(&self.placed),
        })
    }
}

impl fmt::Debug for Configuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Configuration").field(&self.to_string()).finish()
    }
}
