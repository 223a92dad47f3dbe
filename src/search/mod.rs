//! Graph algorithms that know no puzzle.

mod components;
mod diameter;
mod graph;

pub use components::Components;
pub use diameter::diameter;
pub use graph::Graph;
