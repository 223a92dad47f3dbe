//! Lists tilings from the middle of the board outwards, so that those with the same endpoints come together.
//!
//! The strips that cross a cut at the middle are a *core*. It leaves a region on each side, and the ways to
//! fill those come from a table. A *half* is a core with its near side filled, and stands for every way to fill the far one.
//! `docs/methods/pell-variants.md` has an example.

mod cores;
mod cut;
mod fillings;
mod half;
mod lengths;
mod lister;

pub use cut::Cut;
pub use half::Half;
pub use lister::{LISTS, Lister};
