//! What every command shares: flags, answers, and the one way to write a user's file.

pub mod answer;
pub mod flags;
pub mod interrupt;
pub mod invocation;
pub mod log;
pub mod output;
pub mod setting;
pub mod subcommand;
