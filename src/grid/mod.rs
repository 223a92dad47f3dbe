//! Grids of squares, cubes, hexagons and triangles with their shapes and turns; and sets of cells as bits.

mod bitboard;
mod cells;
mod frame;
mod kind;
mod lattices;
mod outline;
mod point;
mod rect;
mod shape;
mod size;
mod symmetry;

pub use bitboard::{Bitboard, set_bits};
pub use cells::Cells;
pub use frame::Frame;
pub use kind::{Grid, Turn};
pub use outline::{Position, cell_polygon, outlines, widened};
pub use point::Point;
pub use rect::Rect;
pub use shape::Shape;
pub use size::Size;
pub use symmetry::Symmetry;
