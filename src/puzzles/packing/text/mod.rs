//! Packing puzzles, their calendars and their move graphs, laid out for people.

mod calendar;
mod drawings;
mod graphml;
mod pieces;
mod tables;

pub use calendar::{days_with, extremes, unreachable_text, year_text};
pub use drawings::{move_picture, start_picture};
pub use graphml::write_graphml;
pub use pieces::{
    configuration_picture, hint_line, hint_picture, picture_of, placements_picture, window_text,
};
pub use tables::{window_counts_text, write_catalogue};
