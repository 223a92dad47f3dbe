//! Pell puzzles: join each X to an O, with one strip of every length.
//!
//! A board of 1 + 2 + ... + N cells is to be filled with one strip of each length from 1 to N. A
//! strip may bend, but never branches or lies beside itself. It has an X at one end and an O at
//! the other, and the strip of length 1 is a lone X. A [`Board`] is a rectangle, or any drawn shape.
//!
//! ```
//! use polycensus::{Stop, pell};
//!
//! let clues: pell::Clues = "
//!     . . X X . .
//!     . X X . . .
//!     . . X O . .
//!     . . X X O .
//!     O O O . X .
//!     O . . . . O
//! ".parse()?;
//! let solution: pell::Tiling = "
//!     7 7 7 8 8 8
//!     7 4 5 5 5 8
//!     7 4 2 2 5 8
//!     7 4 1 3 5 8
//!     7 4 3 3 6 8
//!     6 6 6 6 6 8
//! ".parse()?;
//! let found: Vec<pell::Tiling> = pell::solve(&clues, &Stop::new()).collect::<Result<_, _>>()?;
//! assert_eq!(found, [solution]);
//! # Ok::<(), polycensus::Error>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | List or count the solutions of a clue board | [`solve`], [`count`] |
//! | Solve it step by step, and grade it | [`explain`] |
//! | Set a puzzle | [`generate`], [`daily`] |
//! | Find which clue boards of a tiling are unique | [`variants`] |
//! | Find the row of a tiling in a census | [`find`] |

mod board_source;
mod census;
mod command;
mod facts;
mod game;
pub(crate) mod model;
mod page;
mod questions;
mod text;

pub use model::play::{Board, Clues, Puzzle, Tiling};
pub use questions::{
    Explanation, Found, Passage, Rival, Solutions, Step, Variants, Verdict, count, daily, explain,
    find, generate, solve, variants,
};

use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[
        CensusKind {
            family: census::FAMILY,
            page: page::census::account,
            facts: Some(facts::find),
        },
        CensusKind { family: census::puzzles::FAMILY, page: page::sample::account, facts: None },
        CensusKind { family: census::count::FAMILY, page: page::count::account, facts: None },
    ],
    definitions: include_str!("definitions.md"),
    pipelines: &[
        BuiltIn { name: "pell", file: include_str!("../../../pipelines/pell.toml") },
        BuiltIn { name: "pell-9x5", file: include_str!("../../../pipelines/pell-9x5.toml") },
        BuiltIn { name: "pell-count", file: include_str!("../../../pipelines/pell-count.toml") },
        BuiltIn {
            name: "pell-puzzles",
            file: include_str!("../../../pipelines/pell-puzzles.toml"),
        },
    ],
    commands: &[Subcommand::of::<command::PellArguments>()],
    game: Some(game::GAME),
    listing: None,
};
