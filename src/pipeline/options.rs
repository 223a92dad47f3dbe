//! Where and how to run.

use std::path::PathBuf;
use std::time::Duration;

use crate::engine::{Part, Resources};
use crate::error::Result;
use crate::stop::Stop;
use crate::store::Disk;

/// Where and how to run. Nothing here changes a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Each pipeline writes the run folder of its name in this folder.
    pub out: PathBuf,
    /// The most threads that compute, from 1 to 1,024. The default is one per core.
    pub threads: Option<usize>,
    /// The bytes of memory to stay within, 48 MiB or more. The default is half of what the machine
    /// or the process's cgroup allows.
    pub memory: Option<u64>,
    /// The only stage to run. Those that it reads must be finished.
    pub stage: Option<String>,
    /// The only share of that stage to run. Parts take no lock, and may run at once. Of a study, a part is
    /// a share of the runs.
    pub part: Option<Part>,
    /// A run or a study whose finished stages are copied, as far as their settings agree.
    pub from: Option<PathBuf>,
    /// After this long the run stops, with [`ErrorKind::Interrupted`](crate::ErrorKind).
    pub time_limit: Option<Duration>,
    /// Starts even if the run is not expected to fit on the disk.
    pub skip_disk_check: bool,
    /// Cancels the run, which then fails with [`ErrorKind::Interrupted`](crate::ErrorKind).
    pub stop: Stop,
    /// Tests put a disk that fails here.
    pub(crate) disk: Disk,
}

impl RunOptions {
    /// Every stage, on every core, into `out`.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        Self {
            out: out.into(),
            threads: None,
            memory: None,
            stage: None,
            part: None,
            from: None,
            time_limit: None,
            skip_disk_check: false,
            stop: Stop::default(),
            disk: Disk::default(),
        }
    }

    pub(crate) fn resources(&self) -> Result<Resources> {
        Resources::new(self.threads, self.memory)
    }
}
