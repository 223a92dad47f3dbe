//! The bounded queue from a searcher to its writer.
//!
//! The searcher encodes each batch while it is in cache, so `--threads` bounds the computing. The
//! writer hashes, writes and syncs, so the searcher never waits for the disk unless it is far ahead.

use crossbeam_channel::{Receiver, Sender};

use super::Tally;
use crate::error::{Error, Result};
use crate::store::{Receipt, RunFolder, ShardEncoder, Table, TaskId, TaskWriter, Values};

/// The most encoded batches that wait for one writer.
const QUEUE_LENGTH: usize = 32;

pub(super) enum Message {
    Begin(TaskId),
    Bytes { table: usize, bytes: Vec<u8> },
    Commit { rows: Vec<u64>, tally: Tally },
}

pub(super) fn queue() -> (Sender<Message>, Receiver<Message>) {
    crossbeam_channel::bounded(QUEUE_LENGTH)
}

/// Where a task puts its rows.
pub struct Output<'a> {
    tables: &'a [Table],
    encoders: Vec<ShardEncoder>,
    queue: &'a Sender<Message>,
}

impl<'a> Output<'a> {
    pub(super) fn begin(
        folder: &RunFolder,
        task: TaskId,
        tables: &'a [Table],
        queue: &'a Sender<Message>,
    ) -> Result<Self> {
        let encoders = tables
            .iter()
            .map(|table| ShardEncoder::new(table, folder.manifest()))
            .collect::<Result<_>>()?;
        send(queue, Message::Begin(task))?;
        Ok(Self { tables, encoders, queue })
    }

    /// Appends one row group to this task's shard of `table`.
    pub fn write(&mut self, table: &str, columns: Vec<Values>) -> Result<()> {
        self.write_bucket(table, 0, columns)
    }

    /// As [`Self::write`], for a later stage that reads one `bucket` of every shard at a time.
    pub fn write_bucket(&mut self, table: &str, bucket: usize, columns: Vec<Values>) -> Result<()> {
        let table = self
            .tables
            .iter()
            .position(|own| own.name == table)
            .expect("the stage declares its tables");
        let bytes = self.encoders[table].encode(bucket, columns)?;
        send(self.queue, Message::Bytes { table, bytes })
    }

    pub(super) fn commit(self, tally: Tally) -> Result<()> {
        let mut rows = Vec::new();
        for (table, encoder) in self.encoders.into_iter().enumerate() {
            let (bytes, count) = encoder.finish()?;
            send(self.queue, Message::Bytes { table, bytes })?;
            rows.push(count);
        }
        send(self.queue, Message::Commit { rows, tally })
    }
}

/// A closed queue means that the writer failed, and its error is the one reported.
fn send(queue: &Sender<Message>, message: Message) -> Result<()> {
    queue.send(message).map_err(|_| Error::system("the writer stopped"))
}

/// The writer's loop. It ends when the searcher hangs up, dropping any task that was not committed.
pub(super) fn write_tasks(
    queue: Receiver<Message>,
    folder: &RunFolder,
    tables: &[Table],
    committed: impl Fn(Receipt),
) -> Result<()> {
    const BEGUN: &str = "a task begins before it writes";
    let mut writer = None;
    for message in queue {
        match message {
            Message::Begin(task) => writer = Some(TaskWriter::create(folder, task, tables)?),
            Message::Bytes { table, bytes } => {
                writer.as_mut().expect(BEGUN).append(table, &bytes)?
            }
            Message::Commit { rows, tally } => {
                let tally = serde_json::to_value(tally).expect("a tally is plain data");
                committed(writer.take().expect(BEGUN).commit(&rows, tally)?);
            }
        }
    }
    Ok(())
}
