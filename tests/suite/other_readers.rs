//! What other Parquet readers need of every shard: encodings that Spark takes, and true statistics.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use parquet::basic::{ColumnOrder, Encoding, SortOrder};
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::statistics::Statistics;
use polycensus::{Census, Column, Error, Pipeline, RunOptions};

use crate::support::{RING, Rows, Sandbox, files_under, repository_file};

/// A census with each kind of column, and the ends of their ranges.
struct Extremes;

impl Census for Extremes {
    const NAME: &str = "extremes";
    const SETTINGS: &[(&str, &str)] = &[];
    const COLUMNS: &[Column] =
        &[Column::Integer("integer"), Column::Histogram("counted"), Column::Text("text")];

    fn new(_: &BTreeMap<String, String>) -> Result<Self, String> {
        Ok(Self)
    }

    fn tasks(&self) -> usize {
        1
    }

    fn enumerate(&self, _: usize, rows: &mut polycensus::Rows) -> Result<(), Error> {
        rows.push(&[i64::MIN, 0], &["é"])?;
        rows.push(&[i64::MAX, 7], &["z"])
    }
}

/// Writes every table of every pipeline. The run on 8x8 has masks with bit 63 set.
fn every_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("pell pell-9x5 pell-count sliding latin dynasty --set board=3x2");
    sandbox.run("pell-puzzles cover cover-count packing-count");
    sandbox.run("design");
    sandbox.run("packing --set puzzle=trominoes --set max_swap=0 --out data/runs/ranges");
    sandbox.write("ring.txt", RING);
    sandbox.run("packing --set puzzle=ring.txt");
    sandbox.write("corner.txt", "########\n".repeat(8) + "\npieces L");
    sandbox.run("packing --set puzzle=corner.txt --set max_swap=0 --out data/runs/8x8");
    let options = RunOptions::new(sandbox.output(""));
    polycensus::run(&[Pipeline::of::<Extremes>()], &options, |_| {}).unwrap();
    sandbox
}

fn shards(sandbox: &Sandbox) -> Vec<PathBuf> {
    let mut paths = files_under(&sandbox.output(""));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "parquet"));
    paths
}

fn footer(shard: &Path) -> ParquetMetaData {
    SerializedFileReader::new(File::open(shard).unwrap()).unwrap().metadata().clone()
}

#[test]
fn no_shard_has_an_encoding_that_spark_refuses() {
    const ACCEPTED: [Encoding; 4] =
        [Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY, Encoding::DELTA_BINARY_PACKED];
    let mut tables_with_rows = BTreeSet::new();
    for shard in shards(&every_table()) {
        for chunk in footer(&shard).row_groups().iter().flat_map(|group| group.columns()) {
            for encoding in chunk.encodings() {
                assert!(ACCEPTED.contains(&encoding), "{shard:?} has {encoding}");
            }
            let table = shard.parent().unwrap().file_name().unwrap();
            tables_with_rows.insert(table.to_str().unwrap().to_owned());
        }
    }
    for line in repository_file("docs/datasets.md").lines() {
        if let Some(heading) = line.strip_prefix("### `") {
            let (_, table) = heading.trim_end_matches('`').split_once('/').unwrap();
            assert!(tables_with_rows.contains(table), "no rows of {table} were looked at");
        }
    }
}

/// The least and the greatest, widened as [`Rows`] widens a value.
fn stated_range(statistics: &Statistics) -> Option<[u64; 2]> {
    match statistics {
        Statistics::Int32(range) => Some([*range.min_opt()? as u64, *range.max_opt()? as u64]),
        Statistics::Int64(range) => Some([*range.min_opt()? as u64, *range.max_opt()? as u64]),
        Statistics::Boolean(range) => Some([*range.min_opt()?, *range.max_opt()?].map(u64::from)),
        _ => None,
    }
}

fn true_range(values: &[u64], order: SortOrder) -> [u64; 2] {
    let mut sorted = values.to_vec();
    if order == SortOrder::SIGNED {
        sorted.sort_by_key(|value| value.cast_signed());
    } else {
        sorted.sort();
    }
    [sorted[0], sorted[sorted.len() - 1]]
}

#[test]
fn every_column_of_numbers_states_its_true_range() {
    let mut across_bit_63 = BTreeSet::new();
    for shard in shards(&every_table()) {
        let footer = footer(&shard);
        let rows = Rows::read(std::slice::from_ref(&shard));
        let mut start = 0;
        for group in footer.row_groups() {
            let end = start + group.num_rows() as usize;
            for (index, chunk) in group.columns().iter().enumerate() {
                let name = chunk.column_descr().name();
                let statistics = chunk.statistics().unwrap_or_else(|| panic!("{shard:?} {name}"));
                if matches!(statistics, Statistics::ByteArray(_)) {
                    continue;
                }
                let declared = footer.file_metadata().column_order(index);
                let ColumnOrder::TYPE_DEFINED_ORDER(order) = declared else {
                    panic!("{shard:?} does not say how {name} is ordered");
                };
                let range = true_range(&rows[name][start..end], order);
                assert_eq!(stated_range(statistics), Some(range), "{shard:?} {name}");
                if order == SortOrder::UNSIGNED && range[0] >> 63 != range[1] >> 63 {
                    across_bit_63.insert(name.to_owned());
                }
            }
            start = end;
        }
    }
    assert!(across_bit_63.contains("cells"));
    assert!(across_bit_63.contains("windows"));
}
