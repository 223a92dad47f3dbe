//! Finds the edges of one or two composites, for puzzles that have many pieces alike.
//!
//! There any two configurations share many links, so every pair is tried. And a piece can go to any of many places, so every
//! motion of the source is worked out once, and all of them are held against a target at once.

mod candidates;
mod finder;
mod motions;
mod split;

pub use finder::TwinFinder;
