//! Cancels a run or a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// Cancels a run or a search, from another thread or at a time limit. The call then fails with
/// [`ErrorKind::Interrupted`](crate::ErrorKind). A request to one clone stops them all.
///
/// ```
/// use polycensus::{ErrorKind, Pipeline, RunOptions};
///
/// # let out = tempfile::tempdir()?;
/// let options = RunOptions::new(out.path());
/// let stop = options.stop.clone();
/// let outcome = polycensus::run(&[Pipeline::load("pell")?], &options, |_event| stop.request());
/// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Interrupted);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Makes one that stops nothing until it is asked to.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clone that also stops once `limit` has passed, counted from now.
    #[must_use]
    pub fn with_time_limit(&self, limit: Duration) -> Self {
        let new_deadline = Instant::now().checked_add(limit);
        let deadline = [self.deadline, new_deadline].into_iter().flatten().min();
        Self { deadline, ..self.clone() }
    }

    /// As [`Self::with_time_limit`], if there is a limit.
    pub(crate) fn after(&self, limit: Option<Duration>) -> Self {
        match limit {
            Some(limit) => self.with_time_limit(limit),
            None => self.clone(),
        }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Asks all that watch this, or a clone of it, to stop soon. It cannot be taken back.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Says whether the work may go on. Long work calls it often.
    ///
    /// # Errors
    /// If a stop has been requested, or the time limit has passed.
    pub fn check(&self) -> Result<()> {
        if self.requested.load(Ordering::Relaxed) {
            return Err(Error::interrupted("interrupted"));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::interrupted("stopped at the time limit"));
        }
        Ok(())
    }
}
