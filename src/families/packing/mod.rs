//! Packing puzzles: polyominoes on a board, their configurations, and the swaps between them.

mod calendar;
mod links;
mod neighbours;
mod poses;
mod puzzle;
mod search;
mod sieve;
mod swap;
mod text;

pub use calendar::{Calendar, Date};
pub use neighbours::{Edge, EdgeFinder};
pub use puzzle::{Configurations, Placement, PlacementId, Puzzle};
pub use search::{Search, Share};
