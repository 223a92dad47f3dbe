//! A solution in steps, in the one form that the terminal, the SVG and the games' hints all show.

mod scenes;
mod steps;
mod trial;

pub use scenes::Scene;
pub use steps::{Hint, Mark, Passage, Remark, Walkthrough};
pub use trial::{Narrator, narrate};
