//! Questions about one puzzle, answered at once. They join families, which do not know each other.

pub mod cover;
pub mod export;
