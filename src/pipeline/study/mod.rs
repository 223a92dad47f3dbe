//! Studies: one pipeline over many settings, as a folder of ordinary runs and a table of their results.

mod definition;
mod foresight;
mod lanes;
mod queue;
mod results;
mod runs;
mod verify;

pub use definition::Study;
pub use foresight::StudyPlan;
pub use queue::Queue;
pub use results::{Results, Row, Standing};
pub use runs::Runs;
pub use verify::RunsVerification;
