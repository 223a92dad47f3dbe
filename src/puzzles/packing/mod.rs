//! Packing puzzles: put the pieces on a board, and move between the ways to do so.
//!
//! Each way is a [`Configuration`] of a [`Puzzle`], and a cell that it leaves open is a *window*.
//! [`count`], [`solve`] and [`sample`] take a whole puzzle, or a [`Partial`] one such as a calendar's date.
//! [`moves`] and [`route`] lead from one configuration to others.
//!
//! ```
//! use polycensus::{Stop, packing};
//!
//! let puzzle: packing::Puzzle = concat!(
//!     "###\n",
//!     "###\n",
//!     "\n",
//!     "pieces L3 I2\n",
//! )
//! .parse()?;
//! assert_eq!(packing::count(&puzzle, &Stop::new())?, 12);
//!
//! let new_year = packing::Puzzle::built_in("apad")?.for_date("Jan 1")?;
//! assert_eq!(packing::count(&new_year, &Stop::new())?, 64);
//! # Ok::<(), polycensus::Error>(())
//! ```

mod census;
mod command;
mod facts;
mod game;
mod listing;
pub(crate) mod model;
mod page;
pub(crate) mod questions;
mod text;

pub use questions::public::{
    Classes, Completeness, Configuration, Lift, Move, Partial, Puzzle, Route, RouteOptions,
    classes, complete, count, find, moves, route, sample, solve, stored,
};

use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[
        CensusKind { family: census::FAMILY, page: page::account, facts: Some(facts::find) },
        CensusKind { family: census::COUNT_FAMILY, page: page::count_account, facts: None },
        CensusKind { family: census::DESIGN_FAMILY, page: page::design_account, facts: None },
    ],
    definitions: include_str!("definitions.md"),
    pipelines: &[
        BuiltIn { name: "apad", file: include_str!("../../../pipelines/apad.toml") },
        BuiltIn { name: "packing", file: include_str!("../../../pipelines/packing.toml") },
        BuiltIn {
            name: "packing-count",
            file: include_str!("../../../pipelines/packing-count.toml"),
        },
        BuiltIn { name: "design", file: include_str!("../../../pipelines/design.toml") },
    ],
    commands: &[
        Subcommand::of::<command::CalendarArguments>(),
        Subcommand::of::<command::PackArguments>(),
    ],
    game: Some(game::GAME),
    listing: Some(listing::built_in_puzzles),
};
