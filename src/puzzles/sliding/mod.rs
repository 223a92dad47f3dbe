//! Sliding puzzles: numbered tiles and one blank in a rectangle.
//!
//! A move slides one tile into the blank, and is named by that tile's number. A goal is any
//! [`Position`] of the same width and height; [`Position::solved`] is the usual one.
//!
//! | Question | Function |
//! |---|---|
//! | Can this position reach the goal? | [`is_solvable`] |
//! | What are the fewest moves, on a board up to 4x4? | [`shortest`] |
//! | What is some solution, on a board up to 100x100? | [`quick_solution`] |
//! | What is a random position that can be solved? | [`scramble`] |
//!
//! ```
//! use polycensus::Stop;
//! use polycensus::sliding::{self, Position};
//!
//! let position: Position = "1 3 4
//!                           8 _ 2
//!                           7 6 5".parse()?;
//! let goal: Position = "1 2 3
//!                       8 _ 4
//!                       7 6 5".parse()?;
//! let solution = sliding::shortest(&position, &goal, &Stop::new())?.unwrap();
//! assert_eq!(solution.moves(), [2, 4, 3, 2]);
//! # Ok::<(), polycensus::Error>(())
//! ```

mod census;
mod command;
mod game;
pub(crate) mod model;
mod page;
mod questions;
mod text;

pub use self::model::Position;
pub use self::questions::{Solution, is_solvable, quick_solution, scramble, shortest};
use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[CensusKind { family: census::FAMILY, page: page::account, facts: None }],
    definitions: include_str!("definitions.md"),
    pipelines: &[BuiltIn {
        name: "sliding",
        file: include_str!("../../../pipelines/sliding.toml"),
    }],
    commands: &[Subcommand::of::<command::SlideArguments>()],
    game: Some(game::GAME),
    listing: None,
};
