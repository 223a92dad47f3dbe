//! What the stages of several puzzles share: row groups, samples of rows, and checks.

pub mod canvas;
pub mod cover_count;
pub mod cover_listing;
pub mod painter;
pub mod rows_by_id;

use std::fmt;
use std::path::Path;

use crate::error::{Error, Result};
use crate::store::TableReader;

/// The most rows in a row group of a table that is written as a stream.
pub const ROW_GROUP_ROWS: usize = 1 << 17;

/// The memory for encoding a row group: its values, their encoded pages, and zstd's state.
pub fn encoding_bytes(rows: usize, columns: usize) -> usize {
    rows.min(ROW_GROUP_ROWS) * columns * 12 + (1 << 20)
}

/// The `(value, count)` pairs of a histogram that is kept as a list, without the zero counts.
pub fn indexed(counts: &[u64]) -> impl Iterator<Item = (u64, u64)> + Clone {
    (0..).zip(counts.iter().copied()).filter(|&(_, count)| count > 0)
}

/// Names the shard or table in which a check fails.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    path: &'a Path,
}

impl<'a> Checked<'a> {
    pub fn shard(reader: &'a TableReader, shard: usize) -> Self {
        Self { path: reader.shard_path(shard) }
    }

    pub fn table(reader: &'a TableReader) -> Self {
        Self { path: reader.shard_path(0).parent().expect("a shard is in its table's folder") }
    }

    /// The error that reports `fault` as damage here.
    pub fn fault(self, fault: impl fmt::Display) -> Error {
        Error::damage(self.path, fault)
    }

    /// Fails with `fault` unless the condition `holds`.
    #[inline]
    pub fn require(self, holds: bool, fault: fmt::Arguments) -> Result<()> {
        if holds { Ok(()) } else { Err(self.fault(fault)) }
    }
}

/// The same arbitrary bits for a row on every machine, for picking samples and comparing sets.
pub fn scramble(id: i64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&id.to_le_bytes())
}

/// About `wanted` of the table's rows have a [`scramble`] of at most this.
pub fn sample_limit(reader: &TableReader, wanted: u64) -> u64 {
    (u64::MAX / reader.rows().max(1)).saturating_mul(wanted)
}
