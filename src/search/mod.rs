//! Graph algorithms and vector tests that know no puzzle.

mod components;
mod diameter;
mod graph;
pub mod lanes;

pub use components::Components;
pub use diameter::diameter;
pub use graph::Graph;
