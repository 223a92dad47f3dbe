//! The census of a packing puzzle. Its stages are `placements`, `configurations`, `edges` and
//! `components`, which also writes the `catalogue`.

mod any;
mod check;
mod class_macro;
mod components;
mod configurations;
mod count;
mod design;
mod edges;
mod estimate;
mod family;
mod finished;
mod graph;
mod lookup;
mod masks;
mod parameters;
mod placements;
mod views;

pub use any::PLACEMENT_LIST;
pub use configurations::layout as search_layout;
pub use count::COUNT_FAMILY;
pub use design::{DESIGN_FAMILY, Design, NEAR_MISSES, SETS, showings};
pub use family::FAMILY;
pub use finished::{Catalogued, Finished, FinishedGraph, open_run};
pub use graph::Vertices;
pub use lookup::{find_id, read_placed};
pub use parameters::{
    BUILT_IN_POOLS, BUILT_IN_PUZZLES, BUILT_IN_TILINGS, built_in_puzzle, load_any_puzzle,
    read_puzzle_text,
};
