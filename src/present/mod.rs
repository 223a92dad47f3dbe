//! Results laid out for people, whatever the puzzle: pictures, SVG, summaries, reports and the site.

pub mod booklet;
pub mod card;
mod draw;
pub mod inspection;
pub mod picture;
pub mod report;
pub mod sequence;
pub mod several;
pub mod site;
pub mod summary;
mod svg;
pub mod table_export;
mod terminal;
pub mod walkthrough;

pub use draw::{Draw, svg_of};
pub use picture::{Picture, css_colours};
pub use svg::{CutSheet, CutSizes, write_svg};
