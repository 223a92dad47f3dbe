//! A digest of a dataset's rows. It does not depend on their order, shards or encoding, nor on the
//! machine. `docs/verify.md` defines it.

use std::collections::BTreeMap;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type, UInt64Type};
use arrow_schema::DataType;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Batch, TableReader};
use crate::error::Result;

/// The hash of the lines of some tables, which are given by the tables' names.
pub fn digest(lines: &BTreeMap<String, String>) -> String {
    let text = String::from_iter(lines.values().map(|line| format!("{line}\n")));
    blake3::hash(text.as_bytes()).to_string()
}

impl TableReader {
    /// The table's name, columns, rows and sum of row hashes.
    pub fn digest_line(&self) -> Result<String> {
        let columns = Vec::from_iter(self.table.column_names()).join(",");
        let add_batch = |sum: &mut u128, batch: &Batch| {
            *sum = sum.wrapping_add(sum_of_row_hashes(batch));
        };
        let sum = self.fold(|| 0, add_batch)?.into_iter().fold(0, u128::wrapping_add);
        Ok(format!("{} {columns} {} {sum:032x}", self.table.name, self.rows()))
    }
}

fn sum_of_row_hashes(batch: &Batch) -> u128 {
    let width = batch.columns.num_columns();
    // Each value becomes a word, and the words lie row by row.
    let mut words = vec![[0; 8]; batch.rows() * width];
    for (index, column) in batch.columns.columns().iter().enumerate() {
        let slots = words.iter_mut().skip(index).step_by(width);
        match column.data_type() {
            DataType::Int32 => {
                let values = column.as_primitive::<Int32Type>().values();
                fill(slots, values.iter().map(|&value| value as u64));
            }
            DataType::Int64 => {
                let values = column.as_primitive::<Int64Type>().values();
                fill(slots, values.iter().map(|&value| value as u64));
            }
            DataType::UInt64 => {
                fill(slots, column.as_primitive::<UInt64Type>().values().iter().copied());
            }
            DataType::Boolean => fill(slots, column.as_boolean().values().iter().map(u64::from)),
            _ => {
                let texts = column.as_string::<i32>().iter().flatten();
                fill(slots, texts.map(|text| xxh3_64(text.as_bytes())));
            }
        }
    }
    words.chunks(width).map(|row| xxh3_128(row.as_flattened())).fold(0, u128::wrapping_add)
}

fn fill<'a>(slots: impl Iterator<Item = &'a mut [u8; 8]>, values: impl Iterator<Item = u64>) {
    for (slot, value) in slots.zip(values) {
        *slot = value.to_le_bytes();
    }
}
