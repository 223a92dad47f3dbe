//! A study's folder: its record, its table of results and its report. Its runs are folders within it.

use std::fs::{File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::errors::ParquetError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::claim::{open_lock, wait_for_lock};
use super::disk::{PendingFile, list, read_if_present};
use super::layout::{CHECKPOINTS, LOCK, LOGS, REPORT, RESULTS, STUDY, WORKERS};
use super::{Disk, RunFolder, seal, submitted};
use crate::error::{Error, Result};

/// A column of the results. Unlike those of a run, it may have nulls.
pub struct ResultColumn {
    pub name: String,
    pub values: Vec<Value>,
    /// Whether it is text even while all its numbers fit in 63 bits.
    pub may_be_large: bool,
}

impl ResultColumn {
    fn array(&self) -> ArrayRef {
        let mut present = self.values.iter().filter(|value| !value.is_null());
        if !self.may_be_large && present.clone().all(Value::is_i64) {
            return Arc::new(Int64Array::from_iter(self.values.iter().map(Value::as_i64)));
        }
        if present.any(|value| value.is_number() && value.to_string().contains('.')) {
            return Arc::new(Float64Array::from_iter(self.values.iter().map(Value::as_f64)));
        }
        let text = |value: &Value| match value {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            number => Some(number.to_string()),
        };
        Arc::new(StringArray::from_iter(self.values.iter().map(text)))
    }
}

fn batch_of(columns: &[ResultColumn]) -> RecordBatch {
    let arrays = columns.iter().map(|column| (&column.name, column.array(), true));
    RecordBatch::try_from_iter_with_nullable(arrays).expect("each column has a value for each run")
}

#[derive(Clone)]
pub struct StudyFolder {
    path: PathBuf,
    disk: Disk,
}

impl StudyFolder {
    pub fn new(path: PathBuf, disk: Disk) -> Self {
        Self { path, disk }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn checkpoint_path(&self, name: &str) -> PathBuf {
        self.path.join(CHECKPOINTS).join(name)
    }

    pub fn results_path(&self) -> PathBuf {
        self.path.join(RESULTS).join("part-00000.parquet")
    }

    pub fn logs_path(&self) -> PathBuf {
        self.path.join(LOGS)
    }

    /// `None` if the folder is unused. It is an error if it holds anything but a study.
    pub fn record<Record: DeserializeOwned>(&self) -> Result<Option<Record>> {
        let path = self.checkpoint_path(STUDY);
        if let Some(bytes) = read_if_present(&path)? {
            let fault = "the record of the study is damaged, or from a newer release; remove it, and \
                         repeat the commands that made the study: they keep its runs";
            return seal::unseal("study", &bytes)
                .map(Some)
                .ok_or_else(|| Error::damage(&path, fault));
        }
        let is_its_own = |entry: &PathBuf| {
            [CHECKPOINTS, LOGS, REPORT, RESULTS].iter().any(|name| entry.ends_with(name))
                || RunFolder::is_run(entry)
        };
        let entries = list(&self.path)?;
        let was_begun =
            entries.is_empty() || self.path.join(CHECKPOINTS).is_dir() || self.logs_path().is_dir();
        let fault = if RunFolder::is_run(&self.path) {
            "holds one run, and not a study"
        } else if was_begun && entries.iter().all(is_its_own) {
            return Ok(None);
        } else {
            "is not empty, and holds no study"
        };
        Err(Error::input(format!(
            "{} {fault}; choose another --out, or remove that folder",
            self.path.display()
        )))
    }

    /// Keeps other processes from running the whole study, until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        self.disk.create_folder(&self.path.join(CHECKPOINTS))?;
        let file = open_lock(&self.disk, &self.checkpoint_path(LOCK))?;
        // Where there are no locks, each run still keeps a second process out.
        if let Err(TryLockError::WouldBlock) = wait_for_lock(&file) {
            let path = self.path.display();
            return Err(Error::system(format!(
                "another process is running the study {path}; wait for it, or stop it"
            )));
        }
        Ok(file)
    }

    /// Writes a file whole, unless it already holds these bytes.
    fn write(&self, destination: PathBuf, bytes: &[u8]) -> Result<()> {
        if read_if_present(&destination)?.is_some_and(|stored| stored == bytes) {
            return Ok(());
        }
        let scratch = self.checkpoint_path(WORKERS);
        self.disk.create_folder(&scratch)?;
        self.disk.create_folder(destination.parent().expect("it is within the study"))?;
        let temporary = scratch.join(format!("{:016x}.tmp", RandomState::new().hash_one(())));
        let mut file = PendingFile::create(&self.disk, temporary, destination)?;
        file.append(bytes)?;
        file.commit()
    }

    pub fn write_record(&self, record: &impl Serialize) -> Result<()> {
        self.write(self.checkpoint_path(STUDY), &seal::seal("study", record))
    }

    pub fn write_results(&self, columns: &[ResultColumn]) -> Result<()> {
        let batch = batch_of(columns);
        let encode = || {
            let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None)?;
            writer.write(&batch)?;
            writer.into_inner()
        };
        let failed = |cause: ParquetError| {
            Error::system(format!("cannot encode the results: {cause}")).with_source(cause)
        };
        self.write(self.results_path(), &encode().map_err(failed)?)
    }

    /// What is wrong with the stored results, given the true ones.
    pub fn results_damage(&self, columns: &[ResultColumn]) -> Result<Option<Error>> {
        let path = self.results_path();
        let is_stray = |file: &PathBuf| {
            *file != path && file.extension().is_some_and(|ending| ending == "parquet")
        };
        if let Some(stray) = list(&self.path.join(RESULTS))?.into_iter().find(is_stray) {
            return Ok(Some(Error::damage(
                &stray,
                "a stray file; move it out of the table's folder",
            )));
        }
        let expected = batch_of(columns);
        let stored = read_if_present(&path)?.and_then(|bytes| {
            let builder =
                ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes)).ok()?;
            builder.with_batch_size(expected.num_rows() + 1).build().ok()?.next()?.ok()
        });
        let is_same = |stored: RecordBatch| {
            stored.schema().fields() == expected.schema().fields()
                && stored.columns() == expected.columns()
        };
        let fault = "the results are missing, or are not those of the runs; polycensus run on the study writes them";
        Ok((!stored.is_some_and(is_same)).then(|| Error::damage(&path, fault)))
    }

    /// Returns the page's path.
    pub fn write_report(&self, page: &str) -> Result<PathBuf> {
        let path = self.path.join(REPORT).join("index.html");
        self.write(path.clone(), page.as_bytes())?;
        Ok(path)
    }

    /// Also makes the folder for their logs.
    pub fn record_submitted_jobs(&self, ids: &[String]) -> Result<()> {
        self.disk.create_folder(&self.logs_path())?;
        self.write(
            submitted::record_path(&self.path),
            submitted::record_text(&self.path, ids).as_bytes(),
        )
    }
}
