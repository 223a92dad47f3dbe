//! The packing kernels that the tests and benchmarks call.

pub use crate::puzzles::packing::model::{
    CellSet, Configurations, Cut, Edge, GroupStore, Link, LinkCounts, LinkFinder, Linked,
    PlacementId, PlainRules, Progress, Puzzle, Search, Share, Symmetries, TripleFinder,
};
pub use crate::puzzles::packing::questions::export::as_exact_cover;
