//! Results laid out for people.

mod cover;
mod inspection;
mod text;

pub use cover::cover_text;
pub use inspection::{estimate_text, status_text, verification_text};
pub use text::summary_text;
