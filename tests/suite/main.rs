//! The integration tests, as one program so that they link once.

#[path = "../oracles/mod.rs"]
mod oracles;

mod any_board;
mod bad_input;
mod calendar;
mod cover;
mod docs;
mod faults;
mod forgery;
mod format;
mod graphs;
mod hansen;
mod integrity;
mod interrupts;
mod large_graphs;
mod main_job;
mod memory;
mod pack;
mod packing;
mod parts;
mod pell;
mod pell_puzzles;
mod pell_questions;
mod pell_rules;
mod pell_setting;
mod pipelines;
mod resume;
mod standing;
mod submit;
mod support;
mod torrence;
