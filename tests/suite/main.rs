//! The integration tests, as one program so that they link once .

#[path = "../oracles/mod.rs"]
mod oracles;

mod bad_input;
mod docs;
mod format;
mod graphs;
mod main_job;
mod packing;
mod pell;
mod pipelines;
mod resume;
mod support;
