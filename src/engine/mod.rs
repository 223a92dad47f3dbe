//! Runs stages as checkpointed parallel tasks. It knows no puzzle.

mod output;
mod progress;
mod run;
mod schedule;
mod settings;
mod stage;
mod summary;
mod tally;

pub use output::Output;
pub use progress::{Event, Observer};
pub use run::Run;
pub use settings::{Setting, Settings};
pub use stage::{Family, Inputs, Job, Plan, Stage, first_row_id, task_of_row};
pub use summary::{Figure, Summary};
pub use tally::Tally;
