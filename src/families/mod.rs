//! The mathematics of each kind of puzzle. No I/O, and no family imports another.

pub mod cover;
pub mod packing;
pub mod pell;
