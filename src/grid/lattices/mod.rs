//! The four grids, each behind one small interface.

mod cube;
mod hex;
mod lattice;
mod sixfold;
mod square;
mod triangle;

pub use cube::Cubes;
pub use hex::Hexagons;
pub use lattice::Lattice;
pub use square::Squares;
pub use triangle::Triangles;
