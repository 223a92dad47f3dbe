//! Writes and commits the shards of one task.

use super::durable::PendingFile;
use super::{Receipt, RunFolder, ShardRecord, Table, TaskId};
use crate::error::Result;

struct PendingShard {
    table: &'static str,
    file: PendingFile,
    hasher: blake3::Hasher,
}

/// One shard for each of a stage's tables. Dropping it before the commit leaves nothing behind.
pub struct TaskWriter<'a> {
    folder: &'a RunFolder,
    task: TaskId,
    shards: Vec<PendingShard>,
}

impl<'a> TaskWriter<'a> {
    pub fn create(folder: &'a RunFolder, task: TaskId, tables: &[Table]) -> Result<Self> {
        let shard = |table: &Table| {
            let file = folder.pending_file(folder.shard_path(table.name, task.index))?;
            Ok(PendingShard { table: table.name, file, hasher: blake3::Hasher::new() })
        };
        Ok(Self { shards: tables.iter().map(shard).collect::<Result<_>>()?, folder, task })
    }

    /// `table` is a position in the list given to [`Self::create`].
    pub fn append(&mut self, table: usize, bytes: &[u8]) -> Result<()> {
        let shard = &mut self.shards[table];
        shard.hasher.update(bytes);
        shard.file.append(bytes)
    }

    /// The receipt goes last: once it exists, the shards do.
    pub fn commit(self, rows: &[u64], tally: serde_json::Value) -> Result<Receipt> {
        let mut shards = Vec::new();
        for (shard, &rows) in self.shards.into_iter().zip(rows) {
            shard.file.commit()?;
            shards.push(ShardRecord {
                table: shard.table.to_owned(),
                rows,
                bytes: shard.hasher.count(),
                blake3: shard.hasher.finalize().to_string(),
            });
        }
        let path = self.folder.receipt_path(&self.task.stage, self.task.index);
        let receipt =
            Receipt { manifest: self.folder.manifest().clone(), task: self.task, shards, tally };
        self.folder.write_file(path, &receipt.seal())?;
        Ok(receipt)
    }
}
