//! The `edges` stage: the pairs of configurations that one swap joins.

pub mod by_links;
pub mod by_triples;
mod dealt;
mod division;
mod search;
mod stage;
mod table;

pub use dealt::DealtEdges;
pub use division::Division;
pub use stage::EdgesStage;
pub use table::{EDGES, read_shard, table};
