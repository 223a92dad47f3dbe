//! Exact cover: choose options so that each item is covered once.
//!
//! A [`Problem`] has items, and options that each cover some of them. A solution is a set of options
//! that covers every primary item exactly once, and every secondary item at most once, unless
//! multiplicities or colours say otherwise. [`count`] counts the solutions without listing them,
//! [`solve`] visits them, and [`sample`] draws some at random.
//!
//! ```
//! use polycensus::{Stop, cover};
//!
//! // The dominoes that fit the board  a b c
//! //                                  d e f
//! let problem: cover::Problem = "
//!     a b c d e f
//!     a b
//!     b c
//!     d e
//!     e f
//!     a d
//!     b e
//!     c f"
//! .parse()?;
//! assert_eq!(cover::count(&problem, &Stop::new())?, 3);
//! # Ok::<(), polycensus::Error>(())
//! ```

mod answer;
mod census;
mod command;
mod page;
mod questions;

pub use self::questions::{count, sample, solve};
use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
pub use crate::exact_cover::Problem;
use crate::pipeline::BuiltIn;

pub(crate) const DESCRIPTOR: Descriptor = Descriptor {
    censuses: &[
        CensusKind { family: census::LISTING_FAMILY, page: page::listing_account, facts: None },
        CensusKind { family: census::COUNT_FAMILY, page: page::count_account, facts: None },
    ],
    definitions: include_str!("definitions.md"),
    pipelines: &[
        BuiltIn { name: "cover", file: include_str!("../../../pipelines/cover.toml") },
        BuiltIn { name: "cover-count", file: include_str!("../../../pipelines/cover-count.toml") },
    ],
    commands: &[Subcommand::of::<command::CoverCommand>()],
    game: None,
    listing: None,
};
