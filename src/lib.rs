//! Complete censuses of grid puzzles, written as Parquet.
//!
//! A [`Pipeline`] names a census and its settings. [`run`] does whatever its run folder lacks, and
//! returns a [`Summary`] of the figures. The rows are in the folder, for any Parquet reader.
//! [`plan`] estimates a run beforehand, [`status`] says where it stands, and [`verify`] checks it.
//!
//! ```
//! use polycensus::{Pipeline, RunOptions};
//!
//! # let out = tempfile::tempdir()?;
//! let mut pell = Pipeline::load("pell")?;
//! pell.set("board", "5x3")?;
//! let summaries = polycensus::run(&[pell], &RunOptions::new(out.path()), |_event| {})?;
//! assert_eq!(summaries[0].figure("tilings").unwrap(), 2_512);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Dataset`] reads a run and publishes it, and a [`Study`] reads many runs of one pipeline.
//!
//! To take a census of your own on the same engine, implement [`Census`].
//!
//! Questions about one puzzle need no run. They are functions in that puzzle's module, such as
//! [`pell::solve`], [`packing::count`] and [`sliding::shortest`].

mod api;
mod cli;
mod cluster;
mod command;
mod count;
mod descriptor;
mod engine;
mod error;
mod exact_cover;
mod grade;
mod graph;
mod grid;
mod input;
mod machine;
mod pipeline;
mod present;
mod puzzles;
mod reading;
mod refutation;
mod registry;
mod rng;
mod rounds;
mod simd;
mod stage_kit;
mod stop;
mod store;
mod text;

#[doc(hidden)]
pub mod internals;

pub use api::{run, status, verify};
pub use cli::command_line;
pub use count::Count;
pub use engine::{Boards, Estimate, Event, Part, Status, Summary, Verification};
pub use error::{Error, ErrorKind};
pub use grade::Grade;
pub use pipeline::{Census, Column, Pipeline, Rows, RunOptions, plan};
pub use present::Draw;
pub use puzzles::*;
pub use reading::{Dataset, Publication, Study, StudyVerification};
pub use stop::Stop;

/// Runs the examples of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
