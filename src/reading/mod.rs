//! The public ways to read what has been run: one run as a dataset, and a study.

mod dataset;
mod publication;
mod study;

pub use dataset::Dataset;
pub use publication::Publication;
pub use study::{Study, StudyVerification};
