//! The datasets page lists the tables and columns that runs write, no more and no fewer.

use std::collections::BTreeSet;

use crate::support::{Sandbox, repository_file};

/// Numbered and named columns are documented once for all.
fn documented_name(table: &str, column: &str) -> String {
    let families = [("strip_", "<L>"), ("unique_mask_", "<W>"), ("piece_", "<NAME>")];
    let name = families.iter().find(|(prefix, _)| column.starts_with(prefix));
    format!(
        "{table}.{}",
        name.map_or(column.to_owned(), |(prefix, variable)| format!("{prefix}{variable}"))
    )
}

#[test]
fn every_column_is_documented_with_its_type() {
    let sandbox = Sandbox::new();
    let job = "run pell pell-9x5 pell-count pell-puzzles packing sliding latin dynasty --set board=3x2 --set max_swap=0";
    let mut written = BTreeSet::new();
    for summary in sandbox.json(0, job)["runs"].as_array().unwrap() {
        let [run, family] = ["pipeline", "family"].map(|key| summary[key].as_str().unwrap());
        for table in summary["rows"].as_object().unwrap().keys() {
            let columns = sandbox.table(&format!("{run}/{table}")).schema.into_iter();
            let table = format!("{family}/{table}");
            written.extend(columns.map(|(name, kind)| {
                (documented_name(&table, &name), kind.to_string().to_lowercase())
            }));
        }
    }

    let mut documented = BTreeSet::new();
    for section in repository_file("docs/datasets.md").split("\n### `").skip(1) {
        let (table, body) = section.split("\n## ").next().unwrap().split_once('`').unwrap();
        for row in body.lines().filter(|line| line.starts_with("| `")) {
            let cells: Vec<&str> =
                row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
            documented.insert((format!("{table}.{}", cells[1]), cells[2].to_owned()));
        }
    }
    assert_eq!(written, documented);
}
