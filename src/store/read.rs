//! Reads a finished table back from its shards.

use std::fs::File;
use std::path::{Path, PathBuf};

use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type, UInt64Type};
use arrow_array::{ArrayRef, RecordBatch};
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};

use super::{BUCKETS_KEY, Table};
use crate::error::{Error, IoContext, Result};

const BATCH_ROWS: usize = 1 << 12;

/// Parsed footers are kept up to this many bytes; the rest are parsed again for each read.
const FOOTER_CACHE_BYTES: usize = 128 << 20;

/// Some consecutive rows. Asking for a column by the wrong name or type, is a bug.
pub struct Batch(RecordBatch);

impl Batch {
    pub fn rows(&self) -> usize {
        self.0.num_rows()
    }

    fn column(&self, name: &str) -> &ArrayRef {
        self.0.column_by_name(name).unwrap_or_else(|| panic!("no column {name}"))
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

    pub fn text(&self, name: &str) -> impl Iterator<Item = &str> {
        self.column(name).as_string::<i32>().iter().flatten()
    }
}

#[derive(Clone)]
struct Footer {
    metadata: ArrowReaderMetadata,
    /// The bucket of each row group.
    buckets: Vec<usize>,
}

/// A table whose shards have been checked against their receipts.
pub struct TableReader {
    table: Table,
    shards: Vec<(PathBuf, Option<Footer>)>,
    rows: u64,
}

impl TableReader {
    pub fn open(table: Table, paths: Vec<PathBuf>) -> Result<Self> {
        let (mut shards, mut rows, mut cached) = (Vec::new(), 0, 0);
        for path in paths {
            let footer = read_footer(&table, &path)?;
            rows += footer.metadata.metadata().file_metadata().num_rows() as u64;
            cached += footer.metadata.metadata().memory_size();
            shards.push((path, (cached <= FOOTER_CACHE_BYTES).then_some(footer)));
        }
        Ok(Self { table, shards, rows })
    }

    pub fn shards(&self) -> usize {
        self.shards.len()
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Visits every row, in shard order.
    pub fn read(&self, visit: impl FnMut(&Batch)) -> Result<()> {
        self.read_buckets(|_| true, visit)
    }

    /// Visits the rows that were written to `bucket`, and decodes no others.
    pub fn read_bucket(&self, bucket: usize, visit: impl FnMut(&Batch)) -> Result<()> {
        self.read_buckets(|other| other == bucket, visit)
    }

    fn read_buckets(
        &self,
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(&Batch),
    ) -> Result<()> {
        for (path, footer) in &self.shards {
            let Footer { metadata, buckets } = match footer {
                Some(footer) => footer.clone(),
                None => read_footer(&self.table, path)?,
            };
            let row_groups = (0..buckets.len()).filter(|&group| wanted(buckets[group])).collect();
            let file = File::open(path).cannot("read", path)?;
            let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata)
                .with_row_groups(row_groups)
                .with_batch_size(BATCH_ROWS)
                .build()
                .map_err(|cause| Error::damage(path, cause))?;
            for batch in batches {
                visit(&Batch(batch.map_err(|cause| Error::damage(path, cause))?));
            }
        }
        Ok(())
    }
}

fn read_footer(table: &Table, path: &Path) -> Result<Footer> {
    let file = File::open(path).cannot("read", path)?;
    let metadata = ArrowReaderMetadata::load(&file, Default::default())
        .map_err(|cause| Error::damage(path, cause))?;
    if metadata.schema().fields() != table.schema().fields() {
        return Err(Error::damage(
            path,
            format_args!("these are not the columns of {}", table.name),
        ));
    }
    let buckets = metadata
        .schema()
        .metadata()
        .get(BUCKETS_KEY)
        .and_then(|list| serde_json::from_str::<Vec<usize>>(list).ok())
        .filter(|buckets| buckets.len() == metadata.metadata().num_row_groups())
        .ok_or_else(|| Error::damage(path, "the footer does not list the row groups' buckets"))?;
    Ok(Footer { metadata, buckets })
}
