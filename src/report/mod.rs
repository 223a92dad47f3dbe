//! Results laid out for people.

mod booklet;
mod calendar;
mod cover;
mod graphml;
mod inspection;
mod packing;
mod pell;
mod pell_steps;
mod picture;
mod pieces;
mod svg;
mod text;

pub use booklet::booklet_html;
pub use calendar::{extremes, lift_words, unreachable_text, year_text};
pub use cover::cover_text;
pub use graphml::write_graphml;
pub use inspection::{estimate_text, status_text, verification_text};
pub use packing::{catalogue_text, window_counts_text};
pub use pell::{board_picture, histogram_text, sketch_picture, solution_picture, tiling_picture};
pub use pell_steps::Narrator;
pub use picture::Picture;
pub use svg::svg;
pub use text::summary_text;
