//! Heyawake as a person solves it: named rules, grades, and the setting of graded puzzles.

mod draft;
mod explain;
mod grading;
mod room_ways;
mod rules;
mod setter;
mod sketch;

pub use explain::{Ending, Ground, Step, Steps, explain};
pub use rules::{Reason, Rule};
pub use setter::{Generated, Wanted, set_puzzle};
pub use sketch::{Fault, Mark, Rulebook, Sketch};
