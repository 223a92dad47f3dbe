//! Graph algorithms and processor tricks that know no puzzle.

mod bit_slices;
mod components;
mod diameter;
mod graph;
pub mod lanes;
mod prefetch;
mod traversable;
mod walks;

pub use bit_slices::{Bits, Counts};
pub use components::{Components, UnionFind};
pub use diameter::{DiameterSearch, diameter};
pub use graph::Graph;
pub use prefetch::prefetch;
pub use traversable::{Sweep, SweptGraph, Traversable};
pub use walks::shortest_walk;
