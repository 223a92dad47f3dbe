//! Squares as pictures, and deductions in words. Rows, columns and squares count from 1.

mod pictures;
mod steps;

pub use pictures::{CORNERS, grid_picture, has_corners, is_drawn, scene_picture, square_picture};
pub use steps::walkthrough;
