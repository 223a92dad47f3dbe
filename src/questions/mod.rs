//! Questions about one puzzle, answered at once. They join families, which do not know each other.

pub mod calendar;
pub mod cover;
pub mod export;
pub mod packing;
pub mod routes;
