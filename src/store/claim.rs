//! The right to write a run folder. A whole run keeps other whole runs out; a part keeps out nobody.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use super::disk::{PendingFile, list, read_if_present};
use super::layout::{FAILURE, GOAL, JOURNALS, LOCK, MANIFEST, PRUNED};
use super::workers::Desk;
use super::{Disk, Goal, Operation, Pruned, RunFolder, Scratch, Table, Worker, pruned, submitted};
use crate::error::{Error, IoContext, Result};

/// A process that was just killed may keep its lock for a moment.
const LOCK_PATIENCE: Duration = Duration::from_millis(100);

/// Lets this process write a run folder until it is dropped.
pub struct Claim<'a> {
    pub(super) folder: &'a RunFolder,
    desk: Desk,
    /// How many have been made, which numbers the next.
    temporary_files: AtomicU64,
    log_path: PathBuf,
    _lock: Option<File>,
}

impl<'a> Claim<'a> {
    /// Makes the folder ready for writing, and mends its manifest if need be.
    pub fn new(folder: &'a RunFolder, goal: &Goal, worker: &Worker) -> Result<Self> {
        folder.disk.create_folder(&folder.checkpoint_path(JOURNALS))?;
        let mut held_lock = None;
        if worker.part.is_none() {
            held_lock = Some(lock(folder)?);
            // Sweeping before the first write makes room on a full disk.
            folder.sweep();
        }
        // Appends from two machines can garble one file, so each part has a log of its own.
        let log_name =
            worker.part.as_deref().unwrap_or("run").replace(' ', "-").replace('/', "-of-");
        let claim = Self {
            folder,
            desk: Desk::create(folder, worker)?,
            temporary_files: AtomicU64::new(0),
            log_path: folder.logs_path().join(log_name + ".log"),
            _lock: held_lock,
        };
        // Another run may have taken the folder since it was opened.
        folder.manifest_damage()?;
        claim.ensure(folder.checkpoint_path(MANIFEST), folder.manifest().to_json().as_bytes())?;
        claim.ensure(folder.checkpoint_path(GOAL), &goal.seal())?;
        folder.disk.create_folder(&folder.logs_path())?;
        folder.disk.remove(&folder.logs_path().join(FAILURE))?;
        Ok(claim)
    }

    /// Writes a file, unless it already holds these bytes.
    fn ensure(&self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        if read_if_present(&path)?.is_some_and(|stored| stored == bytes) {
            return Ok(());
        }
        self.write_file(path, bytes)
    }

    pub fn folder(&self) -> &'a RunFolder {
        self.folder
    }

    /// Makes the folders for a stage's receipts and tables.
    pub fn create_stage(&self, stage: &str, tables: &[Table]) -> Result<()> {
        let folder = self.folder;
        folder.disk.create_folder(&folder.receipts_path(stage))?;
        for table in tables {
            folder.disk.create_folder(&folder.path().join(table.name))?;
        }
        Ok(())
    }

    /// A place for spills, on the same disk as the run.
    pub fn scratch(&self) -> Scratch {
        Scratch::new(self.folder.disk.clone(), self.desk.path.clone())
    }

    pub(super) fn pending_file(&self, destination: PathBuf) -> Result<PendingFile<'a>> {
        let number = self.temporary_files.fetch_add(1, Ordering::Relaxed);
        PendingFile::create(
            &self.folder.disk,
            self.desk.path.join(format!("{number}.tmp")),
            destination,
        )
    }

    pub(super) fn write_file(&self, destination: PathBuf, bytes: &[u8]) -> Result<()> {
        let mut file = self.pending_file(destination)?;
        file.append(bytes)?;
        file.commit()
    }

    /// Writes the `guides`, each of which has its name and text, and then the summary.
    pub fn write_summary(&self, bytes: &[u8], guides: &[(&str, String)]) -> Result<()> {
        for (name, text) in guides {
            self.ensure(self.folder.path().join(name), text.as_bytes())?;
        }
        self.write_file(self.folder.summary_path(), bytes)
    }

    /// Records the ids of the cluster jobs that were submitted for this very folder.
    pub fn record_submitted_jobs(&self, ids: &[String]) -> Result<()> {
        let path = self.folder.path();
        self.write_file(submitted::record_path(path), submitted::record_text(path, ids).as_bytes())
    }

    pub fn record_pruned(&self, tables: &Pruned) -> Result<()> {
        let path = self.folder.checkpoint_path(PRUNED);
        if tables.is_empty() {
            return self.folder.disk.remove(&path);
        }
        self.write_file(path, &pruned::sealed(tables))
    }

    /// Removes the shards of a table that has so many `tasks`, and then its folder if that is empty.
    pub fn remove_table(&self, table: &str, tasks: usize) -> Result<()> {
        let disk = &self.folder.disk;
        for task in 0..tasks {
            disk.remove(&self.folder.shard_path(table, task))?;
        }
        let path = self.folder.path().join(table);
        if list(&path)?.is_empty() {
            disk.discard(&path);
        }
        Ok(())
    }

    /// Leaves the reason for `status`, if it can be written.
    pub fn record_failure(&self, error: &Error) {
        let _ =
            self.write_file(self.folder.logs_path().join(FAILURE), format!("{error}\n").as_bytes());
    }

    /// Adds a line to the run's log. A log that cannot be written does not stop the run.
    pub fn log(&self, line: impl std::fmt::Display) {
        let line = format!("{} {line}\n", humantime::format_rfc3339_millis(SystemTime::now()));
        let append = || append_to(&self.log_path)?.write_all(line.as_bytes());
        let _ = self.folder.disk.perform(Operation::Write(&self.log_path), append);
    }
}

fn append_to(path: &Path) -> std::io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// A lock's file holds nothing, since on Windows nobody else could read it.
pub(super) fn open_lock(disk: &Disk, path: &Path) -> Result<File> {
    // Windows cannot lock a handle that only appends, nor NFS one that only reads.
    let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
    disk.perform(Operation::Create(path), open).cannot("write", path)
}

pub(super) fn wait_for_lock(file: &File) -> std::result::Result<(), TryLockError> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_PATIENCE => {
                std::thread::sleep(LOCK_PATIENCE / 20);
            }
            outcome => return outcome,
        }
    }
}

/// Keeps other whole runs out. The lock dies with its process.
fn lock(folder: &RunFolder) -> Result<File> {
    let file = open_lock(&folder.disk, &folder.checkpoint_path(LOCK))?;
    match wait_for_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(refusal(folder, holder(folder)?)),
        // Some network file systems have no locks, so heartbeats must do.
        Err(TryLockError::Error(_)) => match holder(folder)? {
            Some(holder) => Err(refusal(folder, Some(holder))),
            None => Ok(file),
        },
    }
}

/// The whole run that started last, of those that give signs of life.
fn holder(folder: &RunFolder) -> Result<Option<Worker>> {
    Ok(folder.workers()?.into_iter().rfind(|worker| worker.part.is_none()))
}

fn refusal(folder: &RunFolder, holder: Option<Worker>) -> Error {
    let holder = match holder {
        Some(worker) => worker.to_string(),
        None => "a process that gave no name".to_owned(),
    };
    let path = folder.path().display();
    Error::system(format!("another run is writing {path}: {holder}; wait for it, or stop it"))
}
