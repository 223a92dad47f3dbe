//! Sliding puzzles: numbered tiles and one blank in a rectangle.

mod layers;
mod parity;
mod patterns;
mod position;
mod quick;
mod ranking;
mod shortest;

pub use layers::{Layers, MOST_CENSUS_CELLS};
pub use parity::{Verdict, scramble};
pub use patterns::Patterns;
pub use position::{Frame, Position};
pub use quick::{LONGEST_QUICK_SIDE, quick_solution};
pub use ranking::Ranking;
pub use shortest::Problem;
