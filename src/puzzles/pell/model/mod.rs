//! The mathematics of Pell puzzles.
//!
//! The files here list the tilings of a board that fits in 64 squares, and judge their clue variants.
//! [`count`] counts tilings without listing them, and [`play`] deals with one puzzle at a time.

mod board;
pub mod count;
mod drawing;
mod endgames;
mod endpoints;
mod fit_list;
mod groups;
mod outline;
mod packed_stream;
mod plain;
pub mod play;
mod probes;
mod rivals;
mod roots;
mod search;
mod strips;
mod variants;

pub use board::{CensusBoard, MAX_STRIPS};
pub use endpoints::{EndpointHasher, EndpointTables};
pub use outline::Outline;
pub use packed_stream::{Block, Unpacker};
pub use plain::{PlainRules, SolvedVariants};
pub use probes::{OrbitTable, Probes};
pub use roots::{Root, leading_roots};
pub use search::{Search, SearchTables};
pub use strips::{PackedTiling, Placement, PlacementId, Strips, placements, strip_shapes};
pub use variants::{Bucket, Outcome, VariantCensus, variant_words};
