//! Counting tilings without listing them. Nothing here uses the search, or its placements.

mod cover;
mod frontier;
mod sample;
mod sweep;

pub use cover::{Cover, MOST_PLACEMENTS};
pub use frontier::{MOST_ROWS, Place};
pub use sample::Sampler;
pub use sweep::{MOST_STRIPS, START, advance, bucket, merge, total};
