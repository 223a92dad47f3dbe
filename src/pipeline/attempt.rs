//! Runs one job of several, so that its failure stops no other.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::{Event, Observer, Run};
use crate::error::{Error, ErrorKind, Result};

/// The outer error is an interruption, which stops every job. The inner one is this job's alone.
pub fn isolated<T>(work: impl FnOnce() -> Result<T>) -> Result<Result<T>> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Err(error)) if error.kind() == ErrorKind::Interrupted => Err(error),
        Ok(outcome) => Ok(outcome),
        Err(_) => Ok(Err(Error::system("the program met a fault of its own; please report it"))),
    }
}

/// Tells the observer, and leaves the reason in the run's folder for `status`.
pub fn report_failure(run: &Run, error: &Error, observer: Observer) {
    observer(Event::Failed { pipeline: &run.goal.name, error });
    // The folder may be the very thing that cannot be written.
    if let Ok(claim) = run.claim_briefly() {
        claim.record_failure(error);
    }
}
