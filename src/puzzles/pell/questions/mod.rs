//! Typed answers about one Pell puzzle. This is the public API.

mod explanation;
mod finding;
mod setting;
mod solutions;
mod variants;

pub use explanation::{Explanation, Passage, Step, Verdict, explain};
pub use finding::{Found, find, looks_like_clues};
pub use setting::{daily, generate};
pub use solutions::{Solutions, count, solve};
pub use variants::{Rival, Variants, variants};
