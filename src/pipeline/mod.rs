//! Pipelines: a family, some of its stages, and settings.

mod attempt;
mod custom;
mod definition;
mod disk_check;
mod donors;
mod each;
mod file;
mod open;
mod options;
mod plan;
mod protected;
mod registry;
mod run;
mod stored;
mod study;
mod study_record;

pub use custom::{Census, Column, Rows};
pub use definition::Pipeline;
pub use disk_check::check_disk;
pub use each::numbers_of;
pub use options::RunOptions;
pub use plan::plan;
pub use protected::{real_path, refuse_within_runs};
pub use registry::{BuiltIn, Registry, existing_run_among};
pub use run::{Outcome, check_all, open_study, open_to_write, run};
pub use study::{Results, Row, Runs, RunsVerification, Standing, Study, StudyPlan};
