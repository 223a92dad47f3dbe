//! Typed answers about one packing puzzle, from a search or from its run.
//!
//! `public` is the library's API. The other modules do the work, on lists of placement ids.

pub mod calendar;
pub mod components;
pub mod count;
pub mod export;
pub mod finding;
pub mod lifted_route;
pub mod loaded;
pub mod move_graph;
pub mod public;
pub mod routes;
pub mod shares;
pub mod solver;
pub mod totals;
