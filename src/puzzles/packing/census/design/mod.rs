//! The `design` family: how well each set of pieces from a pool shows the dates.

mod check;
mod family;
mod parameters;
mod rows;
mod stage;

pub use family::DESIGN_FAMILY;
pub use parameters::Design;
pub use rows::{NEAR_MISSES, SETS, showings};
