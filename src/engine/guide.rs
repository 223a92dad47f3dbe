//! The files that tell a reader what a run folder holds: `TABLES.md` and `views.sql`.

use super::{Run, Summary, View, ViewSql};
use crate::error::Result;
use crate::store::{Column, Table};
use crate::text::units::counted;

const INTRODUCTION: &str = "\
Each table is a folder of Parquet shards. `summary.json` has the settings and the figures, and says whether the run
is complete. Cell `row * width + column` counts from 0 at the top left, and bit i of a mask is cell i.

```sh
polycensus verify .        # check it, and print its digest
polycensus report .        # a page of figures and charts
polycensus export . TABLE  # CSV, with boards as text
duckdb -init views.sql     # a view of each table, with boards as text
```
";

const SQL_HEADING: &str = "\
-- A DuckDB view of each table, with a column of drawings where its rows are ids of boards.
-- In this folder:  duckdb -init views.sql
-- From elsewhere:  SET VARIABLE run = 'path/to/this/folder';  and then  .read path/to/this/folder/views.sql
";

/// A Markdown table. Neighbours that differ only in name, as numbered columns do, share a line.
pub fn column_list(table: &Table) -> String {
    let is_alike = |first: &Column, second: &Column| {
        first.type_name() == second.type_name() && first.description == second.description
    };
    let mut list = "| Column | Type | Meaning |\n|---|---|---|\n".to_owned();
    for alike in table.columns().chunk_by(is_alike) {
        let names: Vec<String> =
            alike.iter().map(|column| format!("`{}`", column.name())).collect();
        let meaning = alike[0].description.replace('|', "\\|");
        list += &format!("| {} | {} | {meaning} |\n", names.join(", "), alike[0].type_name());
    }
    list
}

/// What `TABLES.md` says of a table that has so many `rows`.
fn section(table: &Table, rows: u64, view: Option<&View>) -> String {
    let mut size = format!("It has {}.", counted(rows, "row"));
    if let Some(view) = view {
        size += &format!(" Its view adds `{}`.", view.column);
    }
    format!("\n## {}\n\n{}\n\n{}\n{size}\n", table.name, table.description, column_list(table))
}

/// What `views.sql` says of the table of this `name`.
fn create_view(name: &str, view: Option<&View>) -> String {
    let start = format!("\nCREATE OR REPLACE TEMP VIEW \"{name}\" AS SELECT t.*");
    let stored =
        format!("read_parquet(coalesce(getvariable('run'), '.') || '/{name}/*.parquet') t");
    let Some(View { column, sql, .. }) = view else { return format!("{start}\nFROM {stored};\n") };
    let ViewSql { expression, helpers, joins, statements } = sql;
    let names = Vec::from_iter(helpers.iter().map(|(name, _)| name.as_str())).join(", ");
    let values =
        String::from_iter(helpers.iter().map(|(name, value)| format!(",\n  {value} AS {name}")));
    format!(
        "{start} EXCLUDE ({names}),\n  {expression} AS {column}\nFROM (SELECT t.*{values}\nFROM {stored}{joins}) t;\n{statements}"
    )
}

impl Run {
    /// The name and the text of each guide. Neither holds a path, so a run can be moved.
    pub fn guides(&self, summary: &Summary) -> Result<[(&'static str, String); 2]> {
        let family = &summary.manifest.family;
        let pruned = self.folder.pruned()?;
        let mut views = self.job.audit.views();
        views.retain(|view| view.sources.iter().all(|&source| !pruned.contains_key(source)));
        let mut markdown = format!("# A polycensus run of `{family}`\n\n{INTRODUCTION}");
        let mut sql = SQL_HEADING.to_owned();
        for table in self.job.tables() {
            let Some(size) = summary.tables.get(table.name) else { continue };
            let view = views.iter().find(|view| view.table == table.name);
            markdown += &section(&table, size.rows, view);
            if pruned.contains_key(table.name) {
                markdown += "It was pruned. `polycensus run .` rebuilds it.\n";
            } else {
                sql += &create_view(table.name, view);
            }
        }
        Ok([("TABLES.md", markdown), ("views.sql", sql)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Encoding::Plain;

    #[test]
    fn only_neighbours_of_one_type_and_meaning_share_a_line() {
        let columns = [
            Column::int32("side_1", Plain, "A side."),
            Column::int32("side_2", Plain, "A side."),
            Column::int64("side_3", Plain, "A side."),
            Column::flag("is_even", "Whether 2 | n."),
        ];
        let table = Table::new("shapes", "One row per shape.", columns);
        let expected = "
## shapes

One row per shape.

| Column | Type | Meaning |
|---|---|---|
| `side_1`, `side_2` | int32 | A side. |
| `side_3` | int64 | A side. |
| `is_even` | boolean | Whether 2 \\| n. |

It has 1,200 rows.
";
        assert_eq!(section(&table, 1_200, None), expected);
    }
}
