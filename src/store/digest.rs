//! A digest of a dataset's rows. It does not depend on their order, shards or encoding, nor on the
//! machine. `docs/verify.md` defines it.

use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type, UInt64Type};
use arrow_schema::DataType;
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Batch, TableReader};
use crate::error::Result;

pub fn digest(mut tables: Vec<TableReader>) -> Result<String> {
    tables.sort_by_key(|reader| reader.table.name);
    let mut lines = String::new();
    for reader in &tables {
        let shard_sum = |shard| {
            let mut sum = 0_u128;
            reader.read_shard(shard, |batch| {
                sum = sum.wrapping_add(sum_of_row_hashes(batch));
                Ok(())
            })?;
            Ok(sum)
        };
        let sums = (0..reader.shards()).into_par_iter().map(shard_sum);
        let sum = sums.collect::<Result<Vec<_>>>()?.into_iter().fold(0, u128::wrapping_add);
        let columns: Vec<&str> = reader.table.columns.iter().map(|own| own.name.as_str()).collect();
        lines +=
            &format!("{} {} {} {sum:032x}\n", reader.table.name, columns.join(","), reader.rows());
    }
    Ok(blake3::hash(lines.as_bytes()).to_string())
}

fn sum_of_row_hashes(batch: &Batch) -> u128 {
    let width = batch.0.num_columns();
    let mut words = vec![[0; 8]; batch.rows() * width];
    for (index, column) in batch.0.columns().iter().enumerate() {
        let slots = words.iter_mut().skip(index).step_by(width);
        match column.data_type() {
            DataType::Int32 => {
                fill(slots, column.as_primitive::<Int32Type>().values().iter().map(|&v| v as u64))
            }
            DataType::Int64 => {
                fill(slots, column.as_primitive::<Int64Type>().values().iter().map(|&v| v as u64))
            }
            DataType::UInt64 => {
                fill(slots, column.as_primitive::<UInt64Type>().values().iter().copied())
            }
            DataType::Boolean => fill(slots, column.as_boolean().values().iter().map(u64::from)),
            _ => fill(
                slots,
                column.as_string::<i32>().iter().flatten().map(|v| xxh3_64(v.as_bytes())),
            ),
        }
    }
    words.chunks(width).map(|row| xxh3_128(row.as_flattened())).fold(0, u128::wrapping_add)
}

fn fill<'a>(slots: impl Iterator<Item = &'a mut [u8; 8]>, values: impl Iterator<Item = u64>) {
    slots.zip(values).for_each(|(slot, value)| *slot = value.to_le_bytes());
}
