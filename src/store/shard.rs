//! A committed shard, which is read only while it matches its receipt.

use std::fs::{File, Metadata};
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

use super::disk::if_present;
use super::{ShardRecord, pruned};
use crate::error::{Error, IoContext, Result};

/// The last bytes of every whole Parquet file.
const PARQUET_END: &[u8; 4] = b"PAR1";

/// What changes when a file is written to or replaced.
#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok();
        Self { bytes: metadata.len(), modified, created: metadata.created().ok() }
    }
}

pub struct Shard {
    pub path: PathBuf,
    pub record: ShardRecord,
    /// The file's stamp when its hash last matched.
    matched: Mutex<Option<Stamp>>,
}

impl Shard {
    pub fn new(path: PathBuf, record: ShardRecord) -> Self {
        Self { path, record, matched: Mutex::new(None) }
    }

    pub fn damage(&self, fault: impl std::fmt::Display) -> Error {
        Error::damage(&self.path, fault)
    }

    /// The damage that a Parquet reader's error shows.
    pub fn unreadable(&self, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
        self.damage(&cause).with_source(cause)
    }

    /// The error for a missing file. It names the table if all of that is gone, as when only some
    /// tables were downloaded.
    fn absence(&self) -> Error {
        let table = &self.record.table;
        let run = self.path.ancestors().nth(2).expect("a shard is in a table of a run");
        if pruned::read(run).is_ok_and(|tables| tables.contains_key(table)) {
            return Error::input(format!(
                "{}: the table {table} was pruned; polycensus run on this folder rebuilds it",
                run.display()
            ));
        }
        match self.path.parent() {
            Some(folder) if !folder.exists() => {
                Error::damage(folder, format_args!("the table {table} is missing"))
            }
            _ => self.damage("the shard is missing"),
        }
    }

    /// Opens the file, having checked only its size.
    pub fn open(&self) -> Result<File> {
        // Opening a pipe would wait for ever.
        if self.path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(self.damage("the shard is not a file"));
        }
        let file = if_present(File::open(&self.path)).cannot("read", &self.path)?;
        let mut file = file.ok_or_else(|| self.absence())?;
        let size = file.metadata().cannot("read", &self.path)?.len();
        let expected = self.record.bytes;
        if size == expected {
            return Ok(file);
        }
        let mut end = [0; 4];
        let _ = file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut end));
        let fault = if &end == PARQUET_END {
            "foreign, from another run, task or program"
        } else if size < expected {
            "truncated"
        } else {
            "altered"
        };
        Err(self.damage(format_args!(
            "the shard is {fault}: it has {size} bytes, and its receipt says {expected}"
        )))
    }

    /// Gives `read` the file. Its hash is checked first, and again if it changed meanwhile.
    pub fn read<T>(&self, read: impl FnOnce(&File) -> Result<T>) -> Result<T> {
        let file = self.open()?;
        self.check_hash(&file)?;
        let outcome = read(&file);
        self.check_hash(&file).and(outcome)
    }

    fn check_hash(&self, mut file: &File) -> Result<()> {
        let current = Some(Stamp::of(&file.metadata().cannot("read", &self.path)?));
        let mut matched = self.matched.lock().expect("hashing does not panic");
        if *matched != current {
            let mut hasher = blake3::Hasher::new();
            file.rewind().cannot("read", &self.path)?;
            hasher.update_reader(file).cannot("read", &self.path)?;
            if hasher.finalize().to_string() != self.record.blake3 {
                return Err(self.damage("the shard is altered: its hash is not its receipt's"));
            }
            *matched = current;
        }
        Ok(())
    }
}
