//! Runs stages as checkpointed parallel tasks. It knows no puzzle.

mod estimate;
mod execute;
mod journal;
mod memory;
mod output;
mod part;
mod progress;
mod run;
mod schedule;
mod settings;
mod stage;
mod status;
mod stop;
mod summary;
mod tally;
mod verify;

pub use estimate::{Estimate, StageEstimate, timed};
pub use execute::Request;
pub use journal::Journal;
pub use memory::{Needs, Resources};
pub use output::Output;
pub use part::Part;
pub use progress::{Event, Observer};
pub use run::{Run, State};
pub use settings::{Setting, Settings};
pub use stage::{Audit, Family, Inputs, Job, Plan, Stage, Task, first_row_id, task_of_row};
pub use status::Status;
pub use stop::Stop;
pub use summary::{Figure, Summary, TableSize};
pub use tally::Tally;
pub(crate) use verify::Remedy;
pub use verify::{Findings, Verification};
