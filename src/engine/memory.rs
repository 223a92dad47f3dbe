//! Shares a memory budget among a stage's tasks.

use bytesize::ByteSize;

use super::output::QUEUE_BYTES;
use crate::error::{Error, Result};
use crate::machine;
use crate::text::units::{MIB, memory_size};

const MAX_THREADS: usize = 1024;

/// A task has at most seven files open, so this many stay under the usual limit of 1,024.
const MAX_WORKERS: usize = 128;

/// The memory that the program itself takes.
const BASE_BYTES: usize = 14 * MIB;
const LEAST_BUDGET: u64 = 48 * MIB as u64;
const UNKNOWN_MACHINE_BUDGET: u64 = 2 << 30;

/// With less than this for its spillable data, a task would spend its time on small writes.
const LEAST_SPILL_BYTES: usize = 2 * MIB;

/// The memory that a stage asks for, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// What all its tasks share.
    pub shared: usize,
    /// What each task takes, whatever the budget.
    pub fixed: usize,
    /// What each task would take to keep in memory all that it otherwise spills to disk.
    pub spillable: usize,
    /// What each task needs so as to spill in pieces of a sensible size.
    pub least_spillable: usize,
}

impl Needs {
    fn least_per_task(self) -> usize {
        self.fixed + QUEUE_BYTES + self.least_spillable.max(LEAST_SPILL_BYTES)
    }

    /// A budget in which one task fits, with a little to spare since `shared` may grow with it.
    pub(super) fn least_budget(self) -> usize {
        let least = (self.shared + self.least_per_task()).div_ceil(4) * 5 + BASE_BYTES;
        least + least / 8
    }
}

/// How a stage runs within a budget.
#[derive(Clone, Copy, Debug)]
pub struct Allotment {
    /// How many tasks run at once.
    pub workers: usize,
    /// What each task may use for spillable data.
    pub spillable: usize,
    /// The process's likely peak.
    pub peak: usize,
}

/// The threads and memory that a command may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: usize,
    budget: usize,
}

impl Resources {
    /// The defaults are every core, and half of the memory that the process is allowed.
    pub fn new(threads: Option<usize>, memory: Option<u64>) -> Result<Self> {
        if let Some(threads) = threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
            return Err(Error::input(format!(
                "threads must be from 1 to {MAX_THREADS}, not {threads}"
            )));
        }
        if let Some(bytes) = memory.filter(|&bytes| bytes < LEAST_BUDGET) {
            let hint = if bytes < 1_000_000 { "; write a unit, as in 512MiB or 4GB" } else { "" };
            let least = memory_size(LEAST_BUDGET);
            let given = ByteSize(bytes);
            return Err(Error::input(format!(
                "memory must be at least {least}, not {given}{hint}"
            )));
        }
        let default = || machine::memory_limit().map_or(UNKNOWN_MACHINE_BUDGET, |limit| limit / 2);
        let budget = memory.unwrap_or_else(default).clamp(LEAST_BUDGET, usize::MAX as u64 / 16);
        let mut resources = Self { threads: MAX_WORKERS, budget: budget as usize };
        let most_that_fit = resources.usable() / (QUEUE_BYTES + LEAST_SPILL_BYTES);
        let wanted = threads.unwrap_or_else(machine::cores);
        resources.threads = wanted.min(most_that_fit).min(MAX_WORKERS);
        Ok(resources)
    }

    /// The bytes that the whole process may use.
    pub fn budget(&self) -> u64 {
        self.budget as u64
    }

    /// What stages may plan with. A fifth is left for the allocator's waste.
    pub fn usable(&self) -> usize {
        (self.budget - BASE_BYTES) / 5 * 4
    }

    /// How many jobs of one thread fit side by side, and what each may use.
    pub fn lanes(&self) -> (usize, Self) {
        let lanes = self.threads.min(self.budget / LEAST_BUDGET as usize);
        (lanes, Self { threads: 1, budget: self.budget / lanes })
    }

    /// Runs `work` on a rayon pool of this many threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let threads = self.threads;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| {
            Error::system(format!("cannot start {threads} threads: {cause}")).with_source(cause)
        })?;
        pool.install(work)
    }

    /// Decides how many of `tasks` run at once, and with what memory. It uses fewer threads if they
    /// would not fit. If not even one does, the error names `what` needed more.
    pub fn allot(&self, what: &str, needs: Needs, tasks: usize) -> Result<Allotment> {
        let room = self.usable().saturating_sub(needs.shared);
        let workers = (room / needs.least_per_task()).min(self.threads).min(tasks.max(1));
        if workers == 0 {
            return Err(Error::input(format!(
                "{what} needs more than --memory {}, even when it spills to disk; give it {} or more",
                memory_size(self.budget()),
                memory_size(needs.least_budget() as u64)
            )));
        }
        let spillable = room / workers - (needs.fixed + QUEUE_BYTES);
        let peak =
            BASE_BYTES + needs.shared + workers * (needs.fixed + needs.spillable.min(spillable));
        Ok(Allotment { workers, spillable, peak })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allotment_never_exceeds_the_budget() {
        let needs =
            Needs { shared: 30 * MIB, fixed: 10 * MIB, spillable: 500 * MIB, least_spillable: 0 };
        let allot = |mebibytes: u64| {
            Resources::new(Some(1024), Some(mebibytes << 20)).unwrap().allot("it", needs, 5_000)
        };
        for mebibytes in [72, 100, 256, 1 << 20] {
            let Allotment { workers, spillable, .. } = allot(mebibytes).unwrap();
            let most =
                BASE_BYTES + needs.shared + workers * (needs.fixed + QUEUE_BYTES + spillable);
            assert!(most <= mebibytes as usize * MIB, "{most} bytes in {mebibytes} MiB");
            assert!(workers <= MAX_WORKERS, "{workers} workers");
        }
        assert_eq!(allot(72).unwrap().workers, 1);
        assert!(allot(71).unwrap_err().to_string().contains("needs more than --memory 71MiB"));
    }
}
