//! Placements and swaps, straight from their definitions. They check the fast code, and use none of it.
//!
//! A *composite* is a connected group of pieces. A *swap* lifts some composites, and puts each back whole.

mod composites;
mod lift;
mod lifting;
mod rules;
mod steps;
mod swaps;

pub use lift::Lift;
pub use rules::PlainRules;
