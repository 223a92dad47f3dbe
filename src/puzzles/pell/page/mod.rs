//! The reports of the Pell families.

pub mod census;
pub mod count;
pub mod sample;
mod title;
