//! Latin squares, and mutually orthogonal sets of them.
//!
//! A *Latin square* has each symbol once in every row and column. Two are *orthogonal* if each
//! pair of their symbols meets in exactly one cell. A [`Grid`] holds one or more squares, laid over
//! each other and perhaps part filled.
//!
//! | Question | Function |
//! |---|---|
//! | Are these squares Latin and orthogonal? | [`check`] |
//! | In which ways can they be filled in, and in how many? | [`complete`], [`count`] |
//! | How would a person fill them in? | [`explain`] |
//! | What is the Corner Place puzzle of this seed? | [`generate`] |
//! | What is a complete set of this order? | [`construct`] |
//!
//! Rows, columns and squares count from 0 in this API, and from 1 in the sentences that it prints.
//!
//! ```
//! use polycensus::Stop;
//! use polycensus::latin::{self, Grid};
//!
//! let puzzle: Grid = "A1 B2 C3
//!                     B3 .. ..
//!                     .. .. ..".parse()?;
//! let explanation = latin::explain(&puzzle, &Stop::new())?;
//! assert_eq!(explanation.grid().to_string(), "A1 B2 C3\nB3 C1 A2\nC2 A3 B1\n");
//! assert!(latin::check(explanation.grid()).is_orthogonal);
//! # Ok::<(), polycensus::Error>(())
//! ```

mod census;
mod command;
mod game;
pub(crate) mod model;
mod page;
mod questions;
mod text;

pub use model::{Check, Clash, ClashKind, Grid, Puzzle, Rule, Verdict};
pub use questions::{Explanation, Step, check, complete, construct, count, explain, generate};

use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[CensusKind { family: census::FAMILY, page: page::account, facts: None }],
    definitions: include_str!("definitions.md"),
    pipelines: &[BuiltIn { name: "latin", file: include_str!("../../../pipelines/latin.toml") }],
    commands: &[Subcommand::of::<command::LatinArguments>()],
    game: Some(game::GAME),
    listing: None,
};
