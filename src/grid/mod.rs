//! Cells, bitboards, shapes and symmetries of the square grid.

mod bitboard;
mod cells;
mod rect;
mod shape;
mod symmetry;

pub use bitboard::{Bitboard, set_bits};
pub use cells::Cells;
pub use rect::{Rect, parse_sides};
pub use shape::{Point, Shape};
pub use symmetry::Symmetry;
