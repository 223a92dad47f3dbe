//! Copies what a run is, without what its processes left.

use std::fs;
use std::io::{Read, Seek};
use std::path::Path;

use super::disk::PendingFile;
use super::layout::{GOAL, MANIFEST, PRUNED};
use super::{Goal, Pruned, Receipt, RunFolder, pruned};
use crate::error::{IoContext, Result};
use crate::stop::Stop;

const CHUNK_BYTES: usize = 1 << 20;

/// What a copy says of itself, beside its manifest and its receipts.
pub struct RunRecords<'a> {
    pub goal: &'a Goal,
    pub pruned: &'a Pruned,
    pub summary: &'a str,
}

impl RunFolder {
    fn write_from(&self, path: &Path, mut source: impl Read) -> Result<()> {
        self.disk.create_folder(path.parent().expect("it is within the run"))?;
        let mut file =
            PendingFile::create(&self.disk, path.with_extension("tmp"), path.to_owned())?;
        let mut chunk = vec![0; CHUNK_BYTES];
        while let length @ 1.. = source.read(&mut chunk).cannot("copy to", path)? {
            file.append(&chunk[..length])?;
        }
        file.commit()
    }

    /// Writes these tasks to the empty folder `destination`, without the shards of pruned tables.
    pub fn copy_to<'a>(
        &self,
        destination: &Path,
        records: &RunRecords,
        receipts: impl Iterator<Item = &'a Receipt>,
        stop: &Stop,
    ) -> Result<()> {
        let copy = Self::open(destination.to_owned(), self.manifest().clone(), self.disk.clone())?;
        copy.write_from(&copy.checkpoint_path(MANIFEST), self.manifest().to_json().as_bytes())?;
        copy.write_from(&copy.checkpoint_path(GOAL), records.goal.seal().as_slice())?;
        if !records.pruned.is_empty() {
            copy.write_from(
                &copy.checkpoint_path(PRUNED),
                pruned::sealed(records.pruned).as_slice(),
            )?;
        }
        for receipt in receipts {
            stop.check()?;
            let task = &receipt.task;
            for record in
                receipt.shards.iter().filter(|record| !records.pruned.contains_key(&record.table))
            {
                let shard = self.shard(task.index, record);
                shard.read(|mut file: &fs::File| {
                    file.rewind().cannot("read", &shard.path)?;
                    copy.write_from(&copy.shard_path(&record.table, task.index), file)
                })?;
            }
            copy.write_from(
                &copy.receipt_path(&task.stage, task.index),
                receipt.seal().as_slice(),
            )?;
        }
        copy.write_from(&copy.summary_path(), records.summary.as_bytes())
    }
}
