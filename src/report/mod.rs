//! Results laid out for people.

mod text;

pub use text::summary_text;
