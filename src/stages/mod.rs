//! Each family's tables and stages.

mod packing;
mod pell;

use crate::engine::Family;

pub const FAMILIES: &[Family] = &[pell::FAMILY, packing::FAMILY];

/// The most rows in a row group of a table that is written as a stream.
const ROW_GROUP_ROWS: usize = 1 << 17;

/// `(index, count)` for a histogram that is kept as a list.
fn indexed(counts: &[u64]) -> impl Iterator<Item = (u64, u64)> + Clone {
    (0..).zip(counts.iter().copied()).filter(|&(_, count)| count > 0)
}
