//! Complete censuses of grid puzzles, written as Parquet.
//!
//! A [`Pipeline`] names a census and its settings. [`run`] does whatever its run folder lacks, and
//! returns a [`Summary`] of the figures. The rows are in the folder, for any Parquet reader.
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

mod cli;
mod engine;
mod error;
mod families;
mod grid;
mod input;
mod pipeline;
mod report;
mod search;
mod stages;
mod store;

pub use engine::{Event, Summary};
pub use error::{Error, ErrorKind};
pub use pipeline::{Pipeline, RunOptions, run};

/// For this crate's own binary, tests and benchmarks. Not public API: it changes without notice.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::main;
    pub use crate::families::{packing, pell};
    pub use crate::grid::Bitboard;
    pub use crate::search::{Components, Graph, diameter};
}
