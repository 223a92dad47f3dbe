//! The three Pell families.
//!
//! The census itself has the stages `placements`, `tilings` and `variants`. [`puzzles`] samples a
//! finished census, and [`count`] counts tilings without one.

mod check;
pub mod count;
mod estimate;
mod family;
mod finished;
mod highlights;
mod judge;
mod keep;
mod lookup;
mod placements;
pub mod puzzles;
mod references;
mod tables;
mod tilings;
mod variants;
mod views;
mod witnessed;
mod witnesses;

pub use family::FAMILY;
pub use highlights::{Example, Highlights, Roots};
pub use lookup::{Located, Row, StoredTilings, find_row};
