//! The integration tests, as one program so that they link once.

#[path = "../oracles/mod.rs"]
mod oracles;

mod any_board;
mod bad_input;
mod calendar;
mod cover;
mod custom;
mod docs;
mod dynasty;
mod family_runs;
mod faults;
mod forgery;
mod format;
mod graphs;
mod hansen;
mod integrity;
mod interrupts;
mod large_graphs;
mod latin;
mod main_job;
mod memory;
mod pack;
mod packing;
mod parsers;
mod parts;
mod pell;
mod pell_count;
mod pell_puzzles;
mod pell_questions;
mod pell_rules;
mod pell_setting;
mod pipelines;
mod publishing;
mod resume;
mod sliding;
mod standing;
mod submit;
mod support;
mod torrence;
mod witnesses;
