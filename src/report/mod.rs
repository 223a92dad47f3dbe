//! Results laid out for people.

mod booklet;
mod calendar;
mod cover;
mod dynasty;
mod graphml;
mod inspection;
mod latin;
mod packing;
mod pell;
mod pell_steps;
mod picture;
mod pieces;
mod sliding;
mod svg;
mod text;

pub use booklet::booklet_html;
pub use calendar::{extremes, lift_words, unreachable_text, year_text};
pub use cover::cover_text;
pub use dynasty::{budget_answer, deduction_json, ledger_answer, shading_picture};
pub use graphml::write_graphml;
pub use inspection::{estimate_text, status_text, verification_text};
pub use latin::{clash_json, step_json};
pub use packing::{catalogue_text, window_counts_text};
pub use pell::{board_picture, histogram_text, sketch_picture, solution_picture, tiling_picture};
pub use pell_steps::Narrator;
pub use picture::Picture;
pub use sliding::{blank_directions, position_text, verdict_reason};
pub use svg::svg;
pub use text::summary_text;
