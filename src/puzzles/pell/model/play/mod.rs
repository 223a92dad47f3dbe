//! Single puzzles of up to 210 cells: solving, explaining, grading and setting them.

mod annealer;
mod board;
mod clues;
mod daily;
mod deduction;
mod explain;
mod generate;
mod grading;
mod reading;
mod rules;
mod sketch;
mod solver;
mod spoiled;
mod tiling;
mod what_if;

pub use board::{Board, Cell, CellSet, DOWN, NO_CELL, RIGHT};
pub use clues::{Clues, Mark};
pub use daily::daily;
pub use deduction::{Deduction, Detail};
pub use explain::{Ending, Step, explain};
pub use generate::{Puzzle, generate, is_search_complete};
pub use grading::Difficulty;
pub use rules::Rule;
pub use sketch::{Fault, Sketch, Stroke};
pub use solver::Cases;
pub use spoiled::Spoiled;
pub use tiling::{Strip, Tiling, length_symbol};
