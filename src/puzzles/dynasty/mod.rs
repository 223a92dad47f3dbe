//! Dynasty puzzles, such as Heyawake, and the counting of their cycles.
//!
//! In a [`Shading`], the shaded cells, or *blocks*, never share an edge, and the other cells are
//! connected. A Heyawake [`Puzzle`] adds rooms: a room's number counts its blocks, and no straight
//! unshaded run crosses two borders.
//!
//! | Question | Function |
//! |---|---|
//! | What is this puzzle's solution, and is it the only one? | [`solve`] |
//! | What is the puzzle of this seed? | [`generate`], [`generate_counting`] |
//! | Where have the cycles of this shading gone? | [`ledger`] |
//! | How many points has this unsolved puzzle to spare? | [`bound`] |
//! | How many blocks can a rectangle hold? | [`maximum`] |
//!
//! Rows and columns count from 0 in this API, and from 1 in text.
//!
//! ```
//! use polycensus::Stop;
//! use polycensus::dynasty::{self, Puzzle, Verdict};
//!
//! let puzzle: Puzzle = "https://puzz.link/p?heyawake/5/5/16cge00e05".parse()?;
//! let solution = ".....
//!                 .#.#.
//!                 ..#..
//!                 .#.#.
//!                 .....".parse()?;
//! assert_eq!(dynasty::solve(&puzzle, &Stop::new())?, Verdict::Unique(solution));
//! # Ok::<(), polycensus::Error>(())
//! ```

mod census;
mod command;
mod game;
pub(crate) mod model;
mod page;
mod questions;
mod text;

pub use model::play::Generated;
pub use model::{Bound, Ledger, Puzzle, Region, Shading};
pub use questions::{Maximum, Verdict, bound, generate, generate_counting, ledger, maximum, solve};

use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[CensusKind { family: census::FAMILY, page: page::account, facts: None }],
    definitions: include_str!("definitions.md"),
    pipelines: &[BuiltIn {
        name: "dynasty",
        file: include_str!("../../../pipelines/dynasty.toml"),
    }],
    commands: &[Subcommand::of::<command::DynastyArguments>()],
    game: Some(game::GAME),
    listing: None,
};
