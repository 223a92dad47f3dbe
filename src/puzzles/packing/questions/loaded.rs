//! A puzzle in the form that suits it, from text, a name, a file or a run.

use std::path::Path;
use std::sync::Arc;

use super::solver::Solver;
use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::pipeline::existing_run_among;
use crate::puzzles::packing::census::{DESIGN_FAMILY, load_any_puzzle, open_run, read_puzzle_text};
use crate::puzzles::packing::model::{AnyPuzzle, Packings, Sides};

#[derive(Clone)]
pub enum Loaded {
    /// A puzzle of so few cells and pieces that each has its own bit, and which has moves.
    Fixed(Arc<Solver>),
    /// Any other, and why it is not fixed.
    Any(Arc<Packings>, Arc<str>),
}

impl Loaded {
    pub fn new(puzzle: AnyPuzzle) -> Self {
        match puzzle.fixed() {
            Ok(fixed) => Self::Fixed(Arc::new(Solver::new(fixed))),
            Err(reason) => Self::Any(Arc::new(Packings::new(puzzle)), reason.into()),
        }
    }

    /// `name` is a built-in name, a file, a run folder, or `-` for stdin. A `new_board` replaces its own.
    pub fn load(name: &str, new_board: Option<Sides>) -> Result<Self> {
        let path = Path::new(name);
        if name == "-" {
            let text = read_puzzle_text(path)?;
            let puzzle = AnyPuzzle::parse(&text, new_board)
                .map_err(|fault| Error::input(format!("stdin: {fault}")))?;
            return Ok(Self::new(puzzle));
        }
        match load_any_puzzle(&Setting::new(name), new_board) {
            Ok(puzzle) => Ok(Self::new(puzzle)),
            Err(_) if path.is_dir() => Self::of_run(path, new_board),
            Err(fault) => Err(Error::input(fault)),
        }
    }

    /// The puzzle of a `packing` run, or the pool of a `design` run.
    pub fn of_run(path: &Path, new_board: Option<Sides>) -> Result<Self> {
        let design = existing_run_among(&[&DESIGN_FAMILY], path)?;
        let has_configurations = design.is_none() && new_board.is_none();
        let run = design.map_or_else(|| open_run(path), Ok)?;
        let puzzle =
            AnyPuzzle::parse(&run.job.settings["puzzle"], new_board).map_err(Error::input)?;
        match Self::new(puzzle) {
            Self::Fixed(_) if has_configurations => {
                Ok(Self::Fixed(Arc::new(Solver::of_run(&run)?)))
            }
            loaded => Ok(loaded),
        }
    }

    /// Fails unless the puzzle is a fixed one.
    pub fn solver(&self) -> Result<&Arc<Solver>> {
        match self {
            Self::Fixed(solver) => Ok(solver),
            Self::Any(_, reason) => Err(Error::input(reason.to_string())),
        }
    }

    /// Its placements have the same ids as those of a fixed puzzle.
    pub fn packings(&self) -> Arc<Packings> {
        match self {
            Self::Fixed(solver) => Arc::new(Packings::new(AnyPuzzle::from(&solver.puzzle))),
            Self::Any(packings, _) => Arc::clone(packings),
        }
    }

    pub fn cautions(&self) -> Vec<String> {
        match self {
            Self::Fixed(solver) => solver.puzzle.cautions(&solver.placements),
            Self::Any(packings, _) => packings.cautions(),
        }
    }
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fixed(first), Self::Fixed(second)) => first.has_same_puzzle(second),
            (Self::Any(first, _), Self::Any(second, _)) => {
                Arc::ptr_eq(first, second) || first.puzzle == second.puzzle
            }
            _ => false,
        }
    }
}
