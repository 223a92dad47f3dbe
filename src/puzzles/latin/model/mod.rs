//! Latin squares and mutually orthogonal sets of them, among which are Corner Place puzzles.

mod clashes;
mod complete;
mod doubts;
mod explain;
mod field;
mod generate;
mod grid;
mod layout;
mod reading;
mod reasons;
mod reduced;
mod solver;
mod symbols;

pub use clashes::{Check, Clash, ClashKind, check};
pub use complete::{count_completions, for_each_completion, solver_for};
pub use doubts::doubt;
pub use explain::{Deduction, Rule, Verdict, deduce};
pub use field::complete_set;
pub use generate::{Puzzle, Setter};
pub use grid::{Grid, Square};
pub use reading::{Batch, Reading};
pub use reasons::{Fault, Reason, Witness};
pub use reduced::{
    MOST_CENSUS_ORDER, Reduced, RowSymbols, for_each_reduced, second_rows, symbol_of_mate,
};
pub use solver::{Entry, LINES, Pair, Solver};
