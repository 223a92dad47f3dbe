//! The files that tell a reader what a run folder holds: `TABLES.md` and `views.sql`.

use super::{Run, Summary};
use crate::store::Table;
use crate::units::counted;

/// A test holds it to the schemas, so each table is described once.
const DATASETS: &str = include_str!("../../docs/datasets.md");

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

fn without_links(text: &str) -> String {
    let mut parts = text.split("](");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain.rfind('[').map(|start| plain.remove(start));
        plain += part.split_once(')').map_or(part, |parts| parts.1);
    }
    plain
}

fn documented(family: &str, table: &Table) -> Option<String> {
    let section = DATASETS.split_once(&format!("### `{family}/{}`\n", table.name))?.1;
    let end = ["\n#", "\n```"].into_iter().filter_map(|next| section.find(next)).min()?;
    Some(without_links(&section[..end]))
}

impl Run {
    /// Each file's name and text. Neither holds a path or anything that a user wrote.
    pub fn guides(&self, summary: &Summary) -> [(&'static str, String); 2] {
        let (family, views) = (&summary.manifest.family, self.job.audit.views());
        let (mut tables, mut sql) =
            (format!("# A polycensus run of `{family}`\n\n{INTRODUCTION}"), SQL_HEADING.to_owned());
        for table in self.job.stages.iter().flat_map(|stage| stage.tables()) {
            let (name, view) = (table.name, views.iter().find(|view| view.table == table.name));
            let Some(size) = summary.tables.get(name) else { continue };
            let columns = Vec::from_iter(table.column_names()).join("`, `");
            let added =
                view.map(|view| format!(" Its view adds `{}`.", view.column)).unwrap_or_default();
            tables +=
                &format!("\n## {name}\n\n{} of `{columns}`.{added}\n", counted(size.rows, "row"));
            tables.extend(documented(family, &table));

            let (column, joins) = view.map_or((String::new(), ""), |view| {
                (format!(",\n  {} AS {}", view.sql, view.column), &view.joins)
            });
            sql += &format!(
                "\nCREATE OR REPLACE TEMP VIEW \"{name}\" AS SELECT t.*{column}\n\
                 FROM read_parquet(coalesce(getvariable('run'), '.') || '/{name}/*.parquet') t{joins};\n"
            );
        }
        [("TABLES.md", tables), ("views.sql", sql)]
    }
}
