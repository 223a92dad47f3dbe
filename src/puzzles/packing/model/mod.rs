//! Packing puzzles: pieces on a board of any grid, their configurations, and the swaps between them.

mod any;
mod board;
mod calendar;
mod cautions;
mod design;
mod drawn;
mod edges;
mod file;
mod label;
mod plain;
mod poses;
mod puzzle;
mod reading;
mod search;
mod sides;
mod spacing;

pub use any::{AnyPuzzle, Packings, item_name};
pub use board::{Board, CellSet};
pub use calendar::Calendar;
pub use design::{Counter, Diagram, Pool, Prefix, Set, Sets, Showing};
pub use drawn::Drawn;
pub use edges::{
    Edge, EdgeMethod, GroupStore, Link, LinkCounts, LinkFinder, Linked, Progress, TripleFinder,
};
pub use label::Label;
pub use plain::{Lift, PlainRules};
pub use puzzle::{Configurations, Freedom, Placement, PlacementId, Puzzle};
pub use reading::{Marked, SYMBOLS};
pub use search::{Cut, NodeCosts, Search, Share, Symmetries};
pub use sides::Sides;
