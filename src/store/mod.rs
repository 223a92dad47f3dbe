//! Parquet shards, receipts and the atomic commit. No other code writes a run folder.

mod durable;
mod encode;
mod folder;
mod manifest;
mod read;
mod receipt;
mod table;
mod write;

pub use encode::ShardEncoder;
pub use folder::RunFolder;
pub use manifest::Manifest;
pub use read::{Batch, TableReader};
pub use receipt::{Receipt, ShardRecord, TaskId};
pub use table::{Column, Encoding, Table, Values};
pub use write::TaskWriter;

/// The version of the run folder's layout, its tables, and the way rows are dealt into shards.
const FORMAT: u32 = 1;

/// The footer key that lists the bucket of each row group.
const BUCKETS_KEY: &str = "polycensus.buckets";
