//! The search trees, and the choice among them.

use super::boxed::Boxed;
use super::listed::Listed;
use super::sample::Sample;
use super::stock::{Kinds, Start};
use super::tightest::Tightest;
use super::tree::walk_from;
use super::walk::Walk;
use crate::puzzles::packing::model::{Placement, Puzzle};

/// What a node costs, as a multiple of one that fills the first empty cell. It is part of the format.
#[derive(Clone, Copy)]
pub struct NodeCosts {
    pub below_cut: f64,
    pub above_cut: f64,
}

/// A board of up to 64 cells is one word in each.
pub enum Kernel {
    Boxed(Box<Boxed>),
    ListedOneWord(Listed<1>),
    ListedFourWords(Listed<4>),
    TightestOneWord(Tightest<1>),
    TightestTwoWords(Tightest<2>),
    TightestFourWords(Tightest<4>),
}

macro_rules! with_tree {
    ($kernel:expr, |$tree:ident| $body:expr) => {
        match $kernel {
            Kernel::Boxed(boxed) => {
                let $tree = boxed.as_ref();
                $body
            }
            Kernel::ListedOneWord($tree) => $body,
            Kernel::ListedFourWords($tree) => $body,
            Kernel::TightestOneWord($tree) => $body,
            Kernel::TightestTwoWords($tree) => $body,
            Kernel::TightestFourWords($tree) => $body,
        }
    };
}

impl Kernel {
    /// The quickest tree that fills the first empty cell. The board must have no variable cells.
    pub fn first_empty(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        match Boxed::new(puzzle, placements) {
            Some(boxed) => Self::Boxed(Box::new(boxed)),
            None if puzzle.board.area() <= 64 => {
                Self::ListedOneWord(Listed::new(puzzle, placements))
            }
            None => Self::ListedFourWords(Listed::new(puzzle, placements)),
        }
    }

    pub fn tightest(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        match puzzle.board.area() {
            ..=64 => Self::TightestOneWord(Tightest::new(puzzle, placements)),
            65..=128 => Self::TightestTwoWords(Tightest::new(puzzle, placements)),
            _ => Self::TightestFourWords(Tightest::new(puzzle, placements)),
        }
    }

    /// Whether it makes its nodes in batches, which no other tree beats.
    pub fn has_batches(&self) -> bool {
        matches!(self, Self::Boxed(boxed) if boxed.has_batches())
    }

    pub fn picks_any_cell(&self) -> bool {
        !matches!(self, Self::Boxed(_) | Self::ListedOneWord(_) | Self::ListedFourWords(_))
    }

    pub fn node_costs(&self) -> NodeCosts {
        if self.picks_any_cell() {
            return NodeCosts { below_cut: 6.0, above_cut: 48.0 };
        }
        NodeCosts { below_cut: 1.0, above_cut: 1.0 }
    }

    /// How many times as long its nodes take as on a board of one word, as measured on 90 cells.
    pub fn slowdown(&self) -> f64 {
        match self {
            Self::ListedFourWords(_) => 10.0,
            Self::TightestTwoWords(_) | Self::TightestFourWords(_) => 2.0,
            Self::Boxed(_) | Self::ListedOneWord(_) | Self::TightestOneWord(_) => 1.0,
        }
    }

    pub fn walk<'a>(&self, start: &'a Start, walk: &mut Walk<'a>) {
        with_tree!(self, |tree| walk_from(tree, start, walk));
    }

    pub fn sample(&self, kinds: &Kinds, starts: &[Start], width: usize) -> Sample {
        with_tree!(self, |tree| Sample::take(tree, kinds, starts, width))
    }
}
