//! For this crate's own binary, tests and benchmarks. Not public API: it changes without notice.

pub mod cover;
pub mod dynasty;
pub mod latin;
pub mod packing;
pub mod pell;
pub mod sliding;

pub use crate::cli::{command, examples, main};
pub use crate::command::output::{OutputFile, OutputFolder};
pub use crate::graph::{
    Blocks, DiameterBounds, DiameterSearch, Graph, Path, Relaxation, SweptGraph, Traversable,
    UnionFind, cheapest_path, diameter, shortest_walk, swept_path,
};
pub use crate::grid::Size;
pub use crate::rng::Rng;
pub use crate::store::{Disk, Operation};

/// The same options, with every change to the run folder made through `disk`.
pub fn on_disk(options: crate::RunOptions, disk: Disk) -> crate::RunOptions {
    crate::RunOptions { disk, ..options }
}
