//! The mathematics of dynasty puzzles, and the parsing and printing of their boards.

mod board;
mod bound;
mod clauses;
mod counting;
mod doubts;
mod drawing;
mod forms;
mod frontier;
mod generate;
mod layout;
mod ledger;
mod moduli;
pub mod play;
mod puzzle;
mod pzpr;
mod reading;
mod region;
mod rooms;
mod shading;
mod solve;
mod sweep;
mod tight;
mod url;

pub use board::Board;
pub use bound::{Bound, rectangle_bound};
pub use counting::{Cause, Deduction};
pub use frontier::{Frontiers, check_swept_size, parse_swept_size};
pub use generate::generate;
pub use ledger::Ledger;
pub use moduli::{combine, moduli};
pub use puzzle::Puzzle;
pub use reading::Reading;
pub use region::Region;
pub use shading::Shading;
pub use solve::{Counting, Outcome, search};
