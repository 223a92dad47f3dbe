//! The mathematics of Pell puzzles.
//!
//! The files here list the tilings of a board that fits in 64 squares, and judge their clue variants.
//! [`middle`] lists them in another order, for a census of witnesses.
//! [`count`] counts tilings without listing them, and [`play`] deals with one puzzle at a time.

mod board;
pub mod count;
mod drawing;
mod endgames;
mod endpoints;
mod finisher;
mod fit_list;
mod groups;
mod kinds;
mod middle;
mod outcome;
mod outline;
mod plain;
pub mod play;
mod pockets;
mod probes;
mod rivals;
mod roots;
mod search;
mod strips;
mod variants;

pub use board::{CensusBoard, MAX_STRIPS};
pub use endpoints::{EndpointHasher, EndpointTables};
pub use kinds::{Kind, KindSorter, Kinds, Witnessed};
pub use middle::{Cut, Half, LISTS, Lister};
pub use outcome::{Outcome, outcome_words};
pub use outline::Outline;
pub use plain::{PlainRules, SolvedVariants};
pub use probes::{Pattern, Probes};
pub use rivals::Histograms;
pub use roots::{Root, leading_roots};
pub use search::{Search, SearchTables};
pub use strips::{PackedTiling, Placement, PlacementId, Strips, placements, strip_shapes};
pub use variants::{Bucket, variant_words};
