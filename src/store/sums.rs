//! The partial sums that a count saves on its way. They are scratch, like a journal, and go with it.
//!
//! A count numbers its tasks from 0 across all its rounds, and a round goes by its first task. Each round
//! has a folder, with a file for each task that is done. The file has a place and a checksum for each
//! parcel, and then the parcels, so that a later task reads only its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::disk::list;
use super::journal::{FOREIGN_BUILD, build_prefix, file_name, task_prefix};
use super::layout::JOURNALS;
use super::{Claim, Operation, RunFolder, Scrutiny};
use crate::error::{Error, IoContext, Result};
use crate::rounds::Parcel;

/// Where a parcel starts in its file, its bytes, and its checksum.
type IndexEntry = [u64; 3];

/// The numbers that name the files or folders in `folder`, rising.
fn numbers_in(folder: &Path) -> Result<Vec<usize>> {
    let mut numbers =
        Vec::from_iter(list(folder)?.iter().filter_map(|path| file_name(path).parse().ok()));
    numbers.sort_unstable();
    Ok(numbers)
}

pub struct SavedSums<'a> {
    claim: &'a Claim<'a>,
    stage: &'a str,
    path: PathBuf,
    /// Ties each checksum to this run, build and plan.
    seed: u64,
}

impl<'a> SavedSums<'a> {
    /// `round_sizes` has the number of tasks in each round of the count.
    pub fn new(claim: &'a Claim<'a>, stage: &'a str, round_sizes: &[usize]) -> Self {
        let manifest = claim.folder.manifest();
        let prefix = build_prefix(&manifest.family, stage, 0);
        let seed =
            xxh3_64(serde_json::json!([manifest, prefix, round_sizes]).to_string().as_bytes());
        let name = format!("{prefix}sums-{seed:016x}-{}", round_sizes.iter().sum::<usize>());
        Self { claim, stage, path: claim.folder.checkpoint_path(JOURNALS).join(name), seed }
    }

    fn round_path(&self, round: usize) -> PathBuf {
        self.path.join(round.to_string())
    }

    fn task_path(&self, round: usize, task: usize) -> PathBuf {
        self.round_path(round).join(task.to_string())
    }

    fn checksum(&self, bytes: &[u8], sender: usize, receiver: usize) -> u64 {
        xxh3_64_with_seed(bytes, self.seed ^ ((sender as u64) << 32) ^ receiver as u64)
    }

    /// A warning, if the stage has saved progress and none of it is for this build and plan.
    pub fn foreign_progress(&self) -> Result<Option<Error>> {
        let prefix = task_prefix(self.stage, 0);
        let paths = list(&self.claim.folder.checkpoint_path(JOURNALS))?;
        let foreign = paths.iter().find(|path| file_name(path).starts_with(&prefix));
        Ok(foreign
            .filter(|_| !paths.contains(&self.path))
            .map(|path| Error::damage(path, FOREIGN_BUILD)))
    }

    /// The rounds of which some task is saved or taken on, rising.
    pub fn rounds(&self) -> Result<Vec<usize>> {
        numbers_in(&self.path)
    }

    /// The saved tasks of a round, counted from its first.
    pub fn tasks(&self, round: usize) -> Result<Vec<usize>> {
        numbers_in(&self.round_path(round))
    }

    pub fn has(&self, round: usize, task: usize) -> bool {
        self.task_path(round, task).is_file()
    }

    /// Tells other processes that this one does the task. Returns false if another has said so first.
    /// No result rests on it, so any failure counts as success.
    pub fn take_on(&self, round: usize, task: usize) -> bool {
        let disk = &self.claim.folder.disk;
        let path = self.task_path(round, task).with_extension("taken");
        let _ = disk.create_folder(&self.round_path(round));
        let created = disk.perform(Operation::Create(&path), || File::create_new(&path));
        !created.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    }

    pub fn save(&self, round: usize, task: usize, parcels: &[Parcel]) -> Result<()> {
        let mut index: Vec<IndexEntry> = Vec::new();
        let mut start = (parcels.len() * size_of::<IndexEntry>()) as u64;
        for (receiver, parcel) in parcels.iter().enumerate() {
            let bytes: &[u8] = bytemuck::cast_slice(parcel);
            index.push([start, bytes.len() as u64, self.checksum(bytes, round + task, receiver)]);
            start += bytes.len() as u64;
        }
        self.claim.folder.disk.create_folder(&self.round_path(round))?;
        let mut file = self.claim.pending_file(self.task_path(round, task))?;
        file.append(bytemuck::cast_slice(&index))?;
        for parcel in parcels.iter().filter(|parcel| !parcel.is_empty()) {
            file.append(bytemuck::cast_slice(parcel))?;
        }
        file.commit()
    }

    /// The parcel that a task made for `receiver`. If that is missing or altered, the error is `Damage`.
    pub fn read(&self, round: usize, task: usize, receiver: usize) -> Result<Parcel> {
        let path = self.task_path(round, task);
        let is_lost = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof)
        };
        let damage = || Error::damage(&path, "this saved progress is damaged, or from another run");
        let (parcel, checksum) = match read_parcel(&path, receiver) {
            Err(error) if is_lost(&error) => return Err(damage()),
            outcome => outcome.cannot("read", &path)?,
        };
        if self.checksum(bytemuck::cast_slice(&parcel), round + task, receiver) != checksum {
            return Err(damage());
        }
        Ok(parcel)
    }

    /// Removes the tasks of a round that have a damaged parcel, so that they are done again.
    pub fn discard_damaged(&self, round: usize, receivers: usize) -> Result<()> {
        for task in self.tasks(round)? {
            if (0..receivers).any(|receiver| self.read(round, task, receiver).is_err()) {
                self.claim.folder.disk.remove(&self.task_path(round, task))?;
            }
        }
        Ok(())
    }

    /// Removes a round, if it can.
    pub fn discard_round(&self, round: usize) {
        self.claim.folder.disk.discard(&self.round_path(round));
    }

    /// Whether some other process has committed the count. If so, what this one saved since is removed.
    pub fn is_obsolete(&self) -> Result<bool> {
        let folder = self.claim.folder;
        let is_committed = folder.receipt_path(self.stage, 0).exists()
            && folder
                .survey(self.stage, &Default::default(), |_| Ok(Scrutiny::Hash))?
                .is_finished();
        if is_committed {
            folder.disk.discard(&self.path);
        }
        Ok(is_committed)
    }
}

/// A parcel, and the checksum that its file gives for it.
fn read_parcel(path: &Path, receiver: usize) -> io::Result<(Parcel, u64)> {
    let mut file = File::open(path)?;
    let mut entry = IndexEntry::default();
    file.seek(SeekFrom::Start((receiver * size_of::<IndexEntry>()) as u64))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut entry))?;
    let [start, bytes, checksum] = entry;
    // A damaged index must not ask for any amount of memory.
    if start.saturating_add(bytes) > file.metadata()?.len() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut parcel = vec![0; bytes as usize / size_of::<u64>()];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut parcel))?;
    Ok((parcel, checksum))
}

/// How far the saved sums of a count have come.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountProgress {
    pub done: usize,
    pub tasks: usize,
    pub bytes: u64,
}

impl RunFolder {
    /// `None` unless this build has saved sums for the stage. Files may go as it looks, and are skipped.
    pub fn count_progress(&self, stage: &str) -> Option<CountProgress> {
        let prefix = build_prefix(&self.manifest().family, stage, 0) + "sums-";
        let paths = list(&self.checkpoint_path(JOURNALS)).ok()?;
        let path = paths.iter().find(|path| file_name(path).starts_with(&prefix))?;
        let tasks = file_name(path).rsplit('-').next()?.parse().ok()?;
        let mut progress = CountProgress { tasks, ..CountProgress::default() };
        for round in numbers_in(path).ok()? {
            let folder = path.join(round.to_string());
            let saved = numbers_in(&folder).unwrap_or_default();
            progress.done = (round + saved.len()).min(tasks);
            for task in saved {
                progress.bytes +=
                    folder.join(task.to_string()).metadata().map_or(0, |file| file.len());
            }
        }
        Some(progress)
    }
}
