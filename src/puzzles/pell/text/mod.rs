//! Pell puzzles, their solutions and their explanations, laid out for people.

mod faults;
mod names;
mod passages;
mod pictures;
mod steps;

pub use passages::walkthrough;
pub use pictures::{
    board_picture, cells_of_mark, scene_picture, solution_picture, strips_picture, tiling_picture,
};
