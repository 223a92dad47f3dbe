//! A run folder: where each of its files is, and how the small ones are read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::disk::{PendingFile, list, read_if_present};
use super::identify::{Contents, identify};
use super::layout::{CHECKPOINTS, FAILURE, GOAL, LOGS, MANIFEST, RECEIPTS, REPORT, STUDY, SUMMARY};
use super::shard::Shard;
use super::{Disk, Manifest, Pruned, ShardRecord, pruned, seal};
use crate::error::{Error, Result};

/// A report has these words if it was made before the run was whole.
pub const PARTIAL_REPORT_MARK: &str = "This run is not complete.";

/// The pipeline that last wrote a folder, which decides when the run is complete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub name: String,
    /// How many of the family's stages it lists.
    pub stages: usize,
    /// The title in the user's own puzzle file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Goal {
    pub(super) fn seal(&self) -> Vec<u8> {
        seal::seal("pipeline", self)
    }
}

/// Reads a run folder. Writing to one takes a [`super::Claim`].
pub struct RunFolder {
    path: PathBuf,
    manifest: Manifest,
    pub(super) disk: Disk,
    /// The shards that have been asked for, kept so that a file that has not changed is hashed
    /// once.
    shards: Mutex<HashMap<PathBuf, Arc<Shard>>>,
}

impl RunFolder {
    /// Checks that `path` is unused or holds a run with this `manifest`.
    pub fn open(path: PathBuf, manifest: Manifest, disk: Disk) -> Result<Self> {
        let folder = Self { path, manifest, disk, shards: Mutex::default() };
        folder.manifest_damage()?;
        Ok(folder)
    }

    /// The run at `path`, whatever its settings.
    pub fn existing(path: &Path) -> Result<Self> {
        if !path.is_dir() {
            return Err(Error::input(format!("there is no folder {}", path.display())));
        }
        match identify(path)? {
            Contents::Run { manifest, .. } => {
                Self::open(path.to_owned(), manifest, Disk::default())
            }
            Contents::Nothing | Contents::Other => {
                let inside = list(path)?;
                let run = inside.iter().find(|entry| Self::is_run(entry));
                let hint = run.map(|run| format!("; did you mean {}?", run.display()));
                let fault = if Self::is_study(path) {
                    "is a study, and not one run".to_owned()
                } else {
                    format!("is not a run folder: it has no {CHECKPOINTS}/{MANIFEST}")
                };
                Err(Error::input(format!("{} {fault}{}", path.display(), hint.unwrap_or_default())))
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub(super) fn checkpoint_path(&self, name: &str) -> PathBuf {
        self.path.join(CHECKPOINTS).join(name)
    }

    pub(super) fn receipts_path(&self, stage: &str) -> PathBuf {
        self.checkpoint_path(RECEIPTS).join(stage)
    }

    pub fn receipt_path(&self, stage: &str, task: usize) -> PathBuf {
        self.receipts_path(stage).join(format!("{task:05}.json"))
    }

    pub fn shard_path(&self, table: &str, task: usize) -> PathBuf {
        self.path.join(table).join(format!("part-{task:05}.parquet"))
    }

    pub fn summary_path(&self) -> PathBuf {
        self.path.join(SUMMARY)
    }

    pub fn logs_path(&self) -> PathBuf {
        self.path.join(LOGS)
    }

    /// The shard of `task` that `record` describes.
    pub(super) fn shard(&self, task: usize, record: &ShardRecord) -> Arc<Shard> {
        let path = self.shard_path(&record.table, task);
        let mut shards = self.shards.lock().expect("no holder of this lock panics");
        if let Some(known) = shards.get(&path).filter(|known| known.record == *record) {
            return Arc::clone(known);
        }
        let shard = Arc::new(Shard::new(path.clone(), record.clone()));
        shards.insert(path, Arc::clone(&shard));
        shard
    }

    /// What is wrong with `manifest.json`. It is an error if the folder holds anything but this run.
    pub fn manifest_damage(&self) -> Result<Option<Error>> {
        let fault = match identify(&self.path)? {
            Contents::Nothing => return Ok(None),
            Contents::Other if Self::is_study(&self.path) => {
                "holds a study, and not one run".to_owned()
            }
            Contents::Other => format!("is not empty, and has no {CHECKPOINTS}/{MANIFEST}"),
            Contents::Run { manifest, damage } if manifest == self.manifest => return Ok(damage),
            Contents::Run { manifest, .. } => {
                let differences = self.manifest.differences(&manifest).join(", and ");
                format!("was made with other settings: {differences}")
            }
        };
        Err(Error::input(format!(
            "{} {fault}; choose another --out, or remove that folder",
            self.path.display()
        )))
    }

    /// The pipeline that last wrote the folder, if one is recorded. A record that is altered is an
    /// error of kind `Damage`.
    pub fn goal(&self) -> Result<Option<Goal>> {
        let path = self.checkpoint_path(GOAL);
        let Some(bytes) = read_if_present(&path)? else { return Ok(None) };
        match seal::unseal("pipeline", &bytes) {
            Some(goal) => Ok(Some(goal)),
            None => Err(Error::damage(&path, "the record of the pipeline is damaged")),
        }
    }

    /// The bytes of `summary.json`, if it is there.
    pub fn summary(&self) -> Result<Option<Vec<u8>>> {
        read_if_present(&self.summary_path())
    }

    /// What `summary.json` says, or null if it is missing or is not JSON.
    pub fn stored_summary(&self) -> Result<serde_json::Value> {
        let bytes = self.summary()?.unwrap_or_default();
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    /// Removes `summary.json`. That needs no claim, since a run that lacks it only looks
    /// unfinished.
    pub fn remove_summary(&self) -> Result<()> {
        self.disk.remove(&self.summary_path())
    }

    /// Whether its file of this `name` has just this `text`.
    pub fn holds(&self, name: &str, text: &str) -> bool {
        read_if_present(&self.path.join(name))
            .is_ok_and(|stored| stored.as_deref() == Some(text.as_bytes()))
    }

    fn report_path(&self) -> PathBuf {
        self.path.join(REPORT).join("index.html")
    }

    /// Removes a report that says the run is not complete, if it can.
    pub fn discard_partial_report(&self) {
        let path = self.report_path();
        let is_partial = path.is_file()
            && std::fs::read_to_string(&path).is_ok_and(|page| page.contains(PARTIAL_REPORT_MARK));
        if is_partial {
            self.disk.discard(&path);
        }
    }

    /// Writes the report, and any of the `guides` that a finished run lacks, and returns the
    /// report's path. That needs no claim, since nothing reads these files back.
    pub fn write_report(&self, page: &str, guides: &[(&str, String)]) -> Result<PathBuf> {
        let path = self.report_path();
        self.disk.create_folder(&self.path.join(REPORT))?;
        let write = |destination: PathBuf, text: &str| {
            let temporary = path.with_extension(format!("{}.tmp", std::process::id()));
            let mut file = PendingFile::create(&self.disk, temporary, destination)?;
            file.append(text.as_bytes())?;
            file.commit()
        };
        for (name, text) in guides {
            let destination = self.path.join(name);
            if !destination.exists() && self.summary_path().exists() {
                write(destination, text)?;
            }
        }
        write(path.clone(), page)?;
        Ok(path)
    }

    pub fn pruned(&self) -> Result<Pruned> {
        pruned::read(&self.path)
    }

    /// Why the last attempt to run it failed, if it did.
    pub fn failure(&self) -> Result<Option<String>> {
        let bytes = read_if_present(&self.logs_path().join(FAILURE))?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).trim_end().to_owned()))
    }

    /// Whether the folder at `path` has a manifest.
    pub fn is_run(path: &Path) -> bool {
        path.join(CHECKPOINTS).join(MANIFEST).is_file()
    }

    /// Whether the folder at `path` has the record of a study.
    pub fn is_study(path: &Path) -> bool {
        path.join(CHECKPOINTS).join(STUDY).is_file()
    }
}
