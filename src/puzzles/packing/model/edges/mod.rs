//! Finds the edges of a move graph without comparing all pairs of configurations.
//!
//! A swap leaves most of a configuration intact. So configurations are grouped by something that it
//! keeps, and compared only within the groups. [`LinkFinder`] and [`TripleFinder`] group in two ways
//! and find the same edges, and [`EdgeMethod`] chooses between them. Where pieces are
//! so alike that groups would not help, the first tries all pairs. `docs/methods/move-edges.md`
//! works through an example of each.

mod edge;
mod link_finder;
mod link_join;
mod links;
mod method;
mod relation_table;
mod relations;
mod screen;
mod sieve;
mod swap;
mod triple;
mod triple_finder;
mod triple_groups;
mod triple_join;
mod twins;

pub use edge::{Edge, Progress};
pub use link_finder::{GroupStore, LinkFinder};
pub use links::{Link, LinkCounts, Linked};
pub use method::EdgeMethod;
pub use triple_finder::TripleFinder;
