//! The dataset card and the citation file of a published run.

use serde_json::Value;

use super::report::figures;
use crate::engine::{Run, Summary, Verification, column_list};
use crate::error::{Error, Result};
use crate::store::Table;
use crate::text::units::{counted, disk_size};

const CONVENTIONS: &str = include_str!("card.md");

/// The licence and the authors that a user has given.
pub struct Credits<'a> {
    licence: Option<&'a str>,
    authors: Vec<&'a str>,
}

impl<'a> Credits<'a> {
    pub fn new(licence: Option<&'a str>, authors: &'a [String]) -> Result<Self> {
        let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || "-.+".contains(symbol);
        if let Some(licence) =
            licence.filter(|licence| licence.is_empty() || !licence.chars().all(is_allowed))
        {
            return Err(Error::input(format!(
                "{licence:?} is not the SPDX identifier of a licence, such as CC-BY-4.0 or CC0-1.0"
            )));
        }
        let authors = Vec::from_iter(authors.iter().map(|author| author.trim()));
        if authors.contains(&"") {
            return Err(Error::input("the name of an author is empty"));
        }
        Ok(Self { licence, authors })
    }
}

pub struct Card<'a> {
    /// The published copy.
    pub run: &'a Run,
    pub summary: &'a Summary,
    /// That of the run from which it was copied.
    pub verification: &'a Verification,
    pub title: &'a str,
    pub definitions: &'a str,
    pub credits: &'a Credits<'a>,
}

/// A string of YAML, which reads JSON's.
fn quoted(text: &str) -> String {
    Value::from(text.replace(char::is_control, " ")).to_string()
}

/// Text that Markdown shows as it is, on one line.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' => {
                escaped.extend(['\\', symbol])
            }
            _ if symbol.is_control() => escaped.push(' '),
            _ => escaped.push(symbol),
        }
    }
    escaped
}

/// A block of code, which nothing in `text` can end.
fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

fn citation_of(author: &str) -> String {
    let names = author
        .split_once(',')
        .or_else(|| author.rsplit_once(' ').map(|(given, family)| (family, given)));
    match names {
        Some((family, given)) => format!(
            "  - family-names: {}\n    given-names: {}\n",
            quoted(family.trim()),
            quoted(given.trim())
        ),
        None => format!("  - name: {}\n", quoted(author)),
    }
}

impl Card<'_> {
    fn digest(&self) -> &str {
        self.verification.digest().expect("the run verified")
    }

    fn rows(&self, table: &Table) -> u64 {
        self.summary.tables[table.name].rows
    }

    /// What Hugging Face reads. Its library refuses a table with no rows, so that gets no configuration.
    fn front_matter(&self, included: &[&Table]) -> String {
        let mut yaml = format!("---\npretty_name: {}\n", quoted(self.title));
        if let Some(licence) = self.credits.licence {
            yaml += &format!("license: {}\n", quoted(&licence.to_lowercase()));
        }
        yaml += "tags:\n- mathematics\n- puzzles\n- tabular\nconfigs:\n";
        let largest = included
            .iter()
            .max_by_key(|table| self.summary.tables[table.name].bytes)
            .map(|table| table.name);
        for Table { name, .. } in included.iter().filter(|table| self.rows(table) > 0) {
            yaml += &format!(
                "- config_name: {name}\n  data_files:\n  - split: train\n    path: {name}/*.parquet\n"
            );
            if largest == Some(name) {
                yaml += "  default: true\n";
            }
        }
        yaml + "---\n"
    }

    fn settings(&self) -> String {
        let mut text = String::new();
        for (key, value) in &self.summary.manifest.settings {
            text += &format!("`{key}`:\n\n{}\n", indented(value));
        }
        text
    }

    fn figures(&self) -> String {
        let mut text = "| Key | Figure | Value | Confirmed by |\n|---|---|--:|---|\n".to_owned();
        for row in figures::rows(self.run, self.summary) {
            let source = row.known.map(|known| plain(&known.source)).unwrap_or_default();
            text += &format!(
                "| `{}` | {} | {} | {source} |\n",
                row.key,
                plain(&row.label),
                plain(&row.value)
            );
        }
        text += "\nA path is that of a separate, plain program in the sources of polycensus. A figure with no entry under \
                 \"Confirmed by\" rests on polycensus alone. In a key, the records of a list count from 1.\n";
        text += "\nHere they are in full, as `summary.json` has them. A histogram maps each value to its count.\n\n";
        for figure in &self.summary.figures {
            text += &indented(&format!("{}: {}", figure.key, figure.value));
        }
        text
    }

    fn table_section(&self, table: &Table, is_included: bool) -> String {
        let rows = counted(self.rows(table), "row");
        let size = if is_included {
            format!("It has {rows}, in {}.", disk_size(self.summary.tables[table.name].bytes))
        } else {
            format!("**It is not included.** It has {rows}, and `polycensus run .` rebuilds it.")
        };
        format!("\n### {}\n\n{} {size}\n\n{}", table.name, table.description, column_list(table))
    }

    fn checks(&self) -> String {
        let mut text = String::new();
        for check in &self.verification.passed {
            text += &format!("- Checked: {}.\n", plain(check));
        }
        for note in &self.verification.unchecked {
            text += &format!("- Not checked: {}.\n", plain(note));
        }
        text
    }

    fn credits(&self) -> String {
        let mut text = String::new();
        if !self.credits.authors.is_empty() {
            text += &format!("It is by {}. ", plain(&self.credits.authors.join("; ")));
        }
        text + &match self.credits.licence {
            Some(licence) => {
                format!("Its licence is [{licence}](https://spdx.org/licenses/{licence}.html).")
            }
            None => "No licence has been stated for it.".to_owned(),
        }
    }

    pub fn markdown(&self) -> Result<String> {
        let pruned = self.run.folder.pruned()?;
        let mut tables = self.run.job.tables();
        tables.retain(|table| self.summary.tables.contains_key(table.name));
        let is_included = |table: &Table| !pruned.contains_key(table.name);
        let included = Vec::from_iter(tables.iter().filter(|table| is_included(table)));
        let example =
            included.iter().rfind(|table| self.rows(table) > 0).map_or("TABLE", |table| table.name);

        let mut card = self.front_matter(&included);
        card += &format!(
            "\n# {}\n\nThis is a complete `{}` census, computed by polycensus {}. {}\n\nIts digest is `{}`.\n",
            plain(self.title),
            self.summary.manifest.family,
            env!("CARGO_PKG_VERSION"),
            self.credits(),
            self.digest()
        );
        card += &format!("\n{}\n{}", CONVENTIONS.replace("TABLE_NAME", example), self.definitions);
        card += &format!(
            "\n## Settings\n\n{}## Figures\n\n{}\n## Tables\n",
            self.settings(),
            self.figures()
        );
        for table in &tables {
            card += &self.table_section(table, is_included(table));
        }
        card += &format!(
            "\n## Checks\n\n`polycensus verify` passed on the run before it was published.\n\n{}",
            self.checks()
        );
        Ok(card)
    }

    /// The text of `CITATION.cff`.
    pub fn citation(&self) -> String {
        let mut authors =
            String::from_iter(self.credits.authors.iter().map(|author| citation_of(author)));
        if authors.is_empty() {
            // The format needs an author, and has this name for none.
            authors = citation_of("anonymous");
        }
        let mut yaml = format!(
            "cff-version: 1.2.0\nmessage: If you use this dataset, please cite it.\ntype: dataset\ntitle: {}\nauthors:\n{authors}",
            quoted(self.title)
        );
        if let Some(licence) = self.credits.licence {
            yaml += &format!("license: {}\n", quoted(licence));
        }
        yaml + &format!(
            "identifiers:\n  - type: other\n    value: {}\n    description: The polycensus digest of its rows\n",
            quoted(self.digest())
        )
    }
}
