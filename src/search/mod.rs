//! Graph algorithms and processor tricks that know no puzzle.

mod bit_slices;
mod components;
mod diameter;
mod graph;
pub mod lanes;
mod prefetch;

pub use bit_slices::{Bits, Counts};
pub use components::Components;
pub use diameter::diameter;
pub use graph::Graph;
pub use prefetch::prefetch;
