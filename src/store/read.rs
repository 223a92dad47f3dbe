//! Reads a finished table back from its shards.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type, UInt64Type};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::DataType;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};
use parquet::file::reader::ChunkReader;
use rayon::prelude::*;

use super::layout::MANIFEST_KEY;
use super::shard::Shard;
use super::{Manifest, Receipt, RunFolder, Table};
use crate::error::{IoContext, Result};

const BATCH_ROWS: usize = 1 << 12;

/// A batch of wide rows has fewer, so as to take about this much.
const BATCH_BYTES: usize = 1 << 20;

/// A column as a shard's footer has it.
pub struct StoredColumn {
    pub name: String,
    pub is_text: bool,
}

/// One value of any column.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Integer(i128),
    Flag(bool),
    Text(&'a str),
}

/// Some consecutive rows. Asking for a column by the wrong name or type is a bug.
pub struct Batch {
    pub(super) columns: RecordBatch,
}

impl Batch {
    pub fn rows(&self) -> usize {
        self.columns.num_rows()
    }

    fn column(&self, name: &str) -> &ArrayRef {
        self.columns.column(self.position(name))
    }

    /// The position of the column of this name.
    pub fn position(&self, name: &str) -> usize {
        match self.columns.schema_ref().column_with_name(name) {
            Some((position, _)) => position,
            None => panic!("no column {name}"),
        }
    }

    /// The value in this `row` of the column at `position`, whatever its type.
    pub fn field(&self, position: usize, row: usize) -> Field<'_> {
        let column = self.columns.column(position);
        match column.data_type() {
            DataType::Int32 => Field::Integer(column.as_primitive::<Int32Type>().value(row).into()),
            DataType::Int64 => Field::Integer(column.as_primitive::<Int64Type>().value(row).into()),
            DataType::UInt64 => {
                Field::Integer(column.as_primitive::<UInt64Type>().value(row).into())
            }
            DataType::Boolean => Field::Flag(column.as_boolean().value(row)),
            _ => Field::Text(column.as_string::<i32>().value(row)),
        }
    }

    pub fn int32(&self, name: &str) -> &[i32] {
        self.column(name).as_primitive::<Int32Type>().values()
    }

    pub fn int64(&self, name: &str) -> &[i64] {
        self.column(name).as_primitive::<Int64Type>().values()
    }

    pub fn mask(&self, name: &str) -> &[u64] {
        self.column(name).as_primitive::<UInt64Type>().values()
    }

    pub fn flag(&self, name: &str) -> impl Iterator<Item = bool> {
        self.column(name).as_boolean().values().iter()
    }

    pub fn text(&self, name: &str) -> impl Iterator<Item = &str> {
        self.column(name).as_string::<i32>().iter().flatten()
    }
}

/// Reads a finished table. Each shard is held against its receipt as it is read.
pub struct TableReader {
    pub(super) table: Table,
    manifest: Manifest,
    pub(super) shards: Vec<Arc<Shard>>,
}

impl TableReader {
    /// `receipts` has those of all the tasks that wrote `table`, in order, and perhaps others.
    pub fn new<'a>(
        folder: &RunFolder,
        table: Table,
        receipts: impl Iterator<Item = &'a Receipt>,
    ) -> Self {
        let shard = |receipt: &Receipt| {
            let record = receipt.shards.iter().find(|record| record.table == table.name)?;
            Some(folder.shard(receipt.task.index, record))
        };
        let shards = receipts.filter_map(shard).collect();
        Self { table, manifest: folder.manifest().clone(), shards }
    }

    pub fn shards(&self) -> usize {
        self.shards.len()
    }

    pub fn shard_path(&self, shard: usize) -> &Path {
        &self.shards[shard].path
    }

    pub fn shard_rows(&self, shard: usize) -> u64 {
        self.shards[shard].record.rows
    }

    pub fn rows(&self) -> u64 {
        self.shards.iter().map(|shard| shard.record.rows).sum()
    }

    /// The size of all its shards.
    pub fn bytes(&self) -> u64 {
        self.shards.iter().map(|shard| shard.record.bytes).sum()
    }

    /// Fails unless the shards with the first so many `rows` are there, and have their sizes.
    pub fn require_rows(&self, rows: u64) -> Result<()> {
        let mut found = 0;
        for shard in &self.shards {
            shard.open()?;
            found += shard.record.rows;
            if found >= rows {
                break;
            }
        }
        Ok(())
    }

    /// Fails unless every shard is there, and has its size.
    pub fn require_all(&self) -> Result<()> {
        self.require_rows(u64::MAX)
    }

    /// The columns that a shard was written with, whatever the table declares.
    pub fn stored_columns(&self, shard: usize) -> Result<Vec<StoredColumn>> {
        let shard = &self.shards[shard];
        let footer = shard.read(|file| load_footer(shard, file))?;
        let columns = footer.schema().fields().iter().map(|field| StoredColumn {
            name: field.name().clone(),
            is_text: *field.data_type() == DataType::Utf8,
        });
        Ok(columns.collect())
    }

    /// Visits every row, in shard order.
    pub fn read(&self, mut visit: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
        for shard in 0..self.shards() {
            self.read_shard(shard, &mut visit)?;
        }
        Ok(())
    }

    /// Reads the shards in parallel, each into a state of its own.
    pub fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Batch) + Sync,
    ) -> Result<Vec<T>> {
        let fold_shard = |shard| {
            let mut state = start();
            self.read_shard(shard, |batch| {
                add(&mut state, batch);
                Ok(())
            })?;
            Ok(state)
        };
        (0..self.shards()).into_par_iter().map(fold_shard).collect()
    }

    /// Visits every row of one shard, in order.
    pub fn read_shard(&self, shard: usize, visit: impl FnMut(&Batch) -> Result<()>) -> Result<()> {
        let shard = &self.shards[shard];
        shard.read(|file| {
            let footer = self.footer(shard, file)?;
            decode(shard, file.try_clone().cannot("read", &shard.path)?, footer, visit)
        })
    }

    /// Reads a shard's footer, and checks that it is of this run and table.
    pub(super) fn footer(&self, shard: &Shard, file: &File) -> Result<ArrowReaderMetadata> {
        let footer = load_footer(shard, file)?;
        let text = footer.schema().metadata().get(MANIFEST_KEY);
        let manifest: Option<Manifest> = text.and_then(|text| serde_json::from_str(text).ok());
        if manifest.as_ref() != Some(&self.manifest) {
            return Err(shard.damage("the shard is foreign: it records another format or settings"));
        }
        if footer.schema().fields() != self.table.schema().fields() {
            return Err(
                shard.damage(format_args!("these are not the columns of {}", self.table.name))
            );
        }
        if footer.metadata().file_metadata().num_rows() as u64 != shard.record.rows {
            return Err(shard.damage("the shard has not as many rows as its receipt says"));
        }
        Ok(footer)
    }
}

fn load_footer(shard: &Shard, file: &File) -> Result<ArrowReaderMetadata> {
    ArrowReaderMetadata::load(file, Default::default()).map_err(|cause| shard.unreadable(cause))
}

/// How many rows to decode at a time.
fn batch_rows(footer: &ArrowReaderMetadata) -> usize {
    // Numbers are packed in a file and take a word each in memory. Text takes the same in both.
    let mut row_bytes = size_of::<u64>() * footer.schema().fields().len();
    for group in footer.metadata().row_groups() {
        row_bytes = row_bytes.max((group.total_byte_size() / group.num_rows().max(1)) as usize);
    }
    (BATCH_BYTES / row_bytes).clamp(1, BATCH_ROWS)
}

/// Visits the rows of every row group that `footer` lists.
pub(super) fn decode(
    shard: &Shard,
    bytes: impl ChunkReader + 'static,
    footer: ArrowReaderMetadata,
    mut visit: impl FnMut(&Batch) -> Result<()>,
) -> Result<()> {
    let rows = batch_rows(&footer);
    let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(bytes, footer);
    let batches = builder.with_batch_size(rows).build().map_err(|cause| shard.unreadable(cause))?;
    for batch in batches {
        let columns = batch.map_err(|cause| shard.unreadable(cause))?;
        visit(&Batch { columns })?;
    }
    Ok(())
}
