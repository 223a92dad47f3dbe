//! Does small jobs side by side, each with one thread and a share of the memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::engine::Resources;
use crate::error::Result;

/// Calls `work` with each of `jobs`, from the first, and with the resources that it may use.
pub fn side_by_side<Job: Sync>(
    jobs: &[Job],
    resources: Resources,
    work: impl Fn(&Job, Resources) -> Result<()> + Sync,
) -> Result<()> {
    let (lanes, share) = resources.lanes();
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            work(job, share)?;
        }
        Ok(())
    };
    // A stage takes every thread of its pool, so each lane has a pool of its own.
    thread::scope(|scope| {
        let threads = Vec::from_iter(
            (0..lanes.min(jobs.len())).map(|_| scope.spawn(|| share.install(take_jobs))),
        );
        threads.into_iter().try_for_each(|lane| {
            lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
