//! The layout of a run folder, and the checks on what it holds.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::durable::{self, PendingFile, if_present};
use super::{FORMAT, Manifest, Receipt, ShardRecord, Table};
use crate::error::{Error, IoContext, Result};

/// Holds all that is not data, since a stray file in a table's folder breaks readers.
const CHECKPOINTS: &str = "checkpoints";

pub struct RunFolder {
    path: PathBuf,
    manifest: Manifest,
}

/// What the disk holds of one stage.
#[derive(Default)]
pub struct Survey {
    /// Receipts whose shards are intact, by task index.
    pub intact: Vec<Receipt>,
    pub damage: Vec<Error>,
}

impl RunFolder {
    /// Checks that `path` is unused or holds a run with this `manifest`. Writes nothing.
    pub fn open(path: PathBuf, manifest: Manifest) -> Result<Self> {
        let folder = Self { path, manifest };
        folder.is_started()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn checkpoint_path(&self, name: &str) -> PathBuf {
        self.path.join(CHECKPOINTS).join(name)
    }

    fn receipts_path(&self, stage: &str) -> PathBuf {
        self.checkpoint_path("receipts").join(stage)
    }

    pub(super) fn receipt_path(&self, stage: &str, task: usize) -> PathBuf {
        self.receipts_path(stage).join(format!("{task:05}.json"))
    }

    pub fn shard_path(&self, table: &str, task: usize) -> PathBuf {
        self.path.join(table).join(format!("part-{task:05}.parquet"))
    }

    /// Whether the folder holds this run. It is an error if it holds anything else.
    fn is_started(&self) -> Result<bool> {
        let refuse = |fault: String| {
            let path = self.path.display();
            Err(Error::input(format!(
                "{path} {fault}; choose another --out, or remove that folder"
            )))
        };
        let path = self.checkpoint_path("manifest.json");
        let entries = durable::list(&self.path)?;
        let Some(bytes) = if_present(fs::read(&path)).cannot("read", &path)? else {
            if entries.iter().all(|entry| entry.ends_with(CHECKPOINTS)) {
                return Ok(false);
            }
            return refuse(format!("is not empty, and has no {CHECKPOINTS}/manifest.json"));
        };
        let unreadable = |cause| {
            Error::damage(
                &path,
                format_args!(
                    "not a run's manifest ({cause}); restore it from the \"manifest\" in any of the run's receipts"
                ),
            )
        };
        let stored: serde_json::Value = serde_json::from_slice(&bytes).map_err(unreadable)?;
        if let Some(format) =
            stored["format"].as_u64().filter(|&format| format != u64::from(FORMAT))
        {
            return refuse(format!(
                "has format {format}, and this polycensus reads format {FORMAT}"
            ));
        }
        match self.manifest.differences(&serde_json::from_value(stored).map_err(unreadable)?) {
            differences if differences.is_empty() => Ok(true),
            differences => {
                refuse(format!("was made with other settings: {}", differences.join(", and ")))
            }
        }
    }

    /// Makes the folder ready for writing. Other runs are kept out until the result is dropped.
    pub fn claim(&self) -> Result<File> {
        durable::create_folder(&self.path)?;
        let scratch = self.checkpoint_path("tmp");
        durable::create_folder(&scratch)?;
        let lock_path = self.checkpoint_path("lock");
        let lock = File::options()
            .create(true)
            .append(true)
            .open(&lock_path)
            .cannot("write", &lock_path)?;
        match lock.try_lock() {
            Ok(()) => durable::list(&scratch)?
                .iter()
                .try_for_each(|path| durable::remove_if_present(path))?,
            Err(TryLockError::WouldBlock) => {
                return Err(Error::system(format!(
                    "another run is writing {}",
                    self.path.display()
                )));
            }
            // Some network file systems have no locks. Doubled work writes the same shards.
            Err(TryLockError::Error(_)) => {}
        }
        if !self.is_started()? {
            self.write_file(
                self.checkpoint_path("manifest.json"),
                self.manifest.to_json().as_bytes(),
            )?;
        }
        Ok(lock)
    }

    pub fn create_stage(&self, stage: &str, tables: &[Table]) -> Result<()> {
        durable::create_folder(&self.receipts_path(stage))?;
        tables.iter().try_for_each(|table| durable::create_folder(&self.path.join(table.name)))
    }

    pub(super) fn pending_file(&self, destination: PathBuf) -> Result<PendingFile> {
        PendingFile::create(&self.checkpoint_path("tmp"), destination)
    }

    pub(super) fn write_file(&self, destination: PathBuf, bytes: &[u8]) -> Result<()> {
        let mut file = self.pending_file(destination)?;
        file.append(bytes)?;
        file.commit()
    }

    /// Reads the receipts of `stage`, and hashes the shards that they name.
    pub fn survey(&self, stage: &str) -> Result<Survey> {
        let mut paths = durable::list(&self.receipts_path(stage))?;
        paths.retain(|path| task_in_name(path, "", ".json").is_some());
        let checked: Vec<Result<Receipt>> =
            paths.par_iter().map(|path| self.check_task(stage, path)).collect();
        let mut survey = Survey::default();
        for result in checked {
            match result {
                Ok(receipt) => survey.intact.push(receipt),
                Err(error) if error.kind() == crate::ErrorKind::Damage => survey.damage.push(error),
                Err(error) => return Err(error),
            }
        }
        survey.intact.sort_by_key(|receipt| receipt.task.index);
        Ok(survey)
    }

    fn check_task(&self, stage: &str, path: &Path) -> Result<Receipt> {
        let receipt = Receipt::unseal(&fs::read(path).cannot("read", path)?)
            .ok_or_else(|| Error::damage(path, "the receipt is damaged"))?;
        let task = &receipt.task;
        if receipt.manifest != self.manifest
            || task.stage != stage
            || self.receipt_path(stage, task.index) != path
        {
            return Err(Error::damage(path, "the receipt belongs to another run or task"));
        }
        for shard in &receipt.shards {
            check_shard(&self.shard_path(&shard.table, task.index), shard)?;
        }
        Ok(receipt)
    }

    /// Fails if the folder of `table` holds more than the shards of `tasks` tasks, since a reader of
    /// the folder would count a copy's rows twice. The hidden files that systems leave are let be.
    pub fn refuse_strays(&self, table: &str, tasks: usize) -> Result<()> {
        let is_shard = |path: &Path| {
            task_in_name(path, "part-", ".parquet")
                .is_some_and(|task| task < tasks && self.shard_path(table, task) == path)
        };
        let is_litter = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with('.') && !name.ends_with(".parquet")
        };
        match durable::list(&self.path.join(table))?
            .iter()
            .find(|path| !is_litter(path) && !is_shard(path))
        {
            Some(stray) => Err(Error::damage(
                stray,
                "not a shard of this run; move it out of the table's folder",
            )),
            None => Ok(()),
        }
    }

    fn summary_path(&self) -> PathBuf {
        self.path.join("summary.json")
    }

    pub fn summary(&self) -> Result<Option<Vec<u8>>> {
        if_present(fs::read(self.summary_path())).cannot("read", &self.summary_path())
    }

    pub fn write_summary(&self, bytes: &[u8]) -> Result<()> {
        self.write_file(self.summary_path(), bytes)
    }

    pub fn remove_summary(&self) -> Result<()> {
        durable::remove_if_present(&self.summary_path())
    }
}

fn task_in_name(path: &Path, prefix: &str, suffix: &str) -> Option<usize> {
    path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok()
}

fn check_shard(path: &Path, record: &ShardRecord) -> Result<()> {
    let file = if_present(File::open(path))
        .cannot("read", path)?
        .ok_or_else(|| Error::damage(path, "the shard is missing"))?;
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(file).cannot("read", path)?;
    if hasher.finalize().to_string() == record.blake3 {
        Ok(())
    } else {
        Err(Error::damage(path, "the shard does not match its receipt"))
    }
}
