//! `polycensus compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use crate::command::answer::Answer;
use crate::engine::{Comparison, Difference, Resources};
use crate::error::Result;
use crate::present::summary::{brief, write_table};
use crate::registry::registry;
use crate::stop::Stop;

#[derive(Args)]
pub struct CompareArguments {
    /// A run folder, such as data/runs/pell
    a: PathBuf,

    /// Another
    b: PathBuf,
}

pub fn compare(arguments: &CompareArguments) -> Result<Comparison> {
    let a = registry().existing_run(&arguments.a)?;
    let b = registry().existing_run(&arguments.b)?;
    Comparison::new([&a, &b], Resources::new(None, None)?, &Stop::new())
}

/// A drawing would bury the table.
fn cell(value: &Value) -> String {
    match value.as_str() {
        Some(text) if text.contains('\n') => {
            format!("a file, {}", &blake3::hash(text.as_bytes()).to_hex()[..6])
        }
        _ => brief(value),
    }
}

impl Answer for Comparison {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_same() {
            writeln!(out, "The runs have the same settings, figures and rows.")?;
        }
        for (heading, differences) in [
            ("Settings", &self.settings),
            ("Figures", &self.figures),
            ("Tables, by their rows", &self.tables),
        ] {
            if differences.is_empty() {
                continue;
            }
            writeln!(out, "{heading}")?;
            let mut rows = vec![["", "A", "B"].map(String::from)];
            rows.extend(
                differences
                    .iter()
                    .map(|Difference { name, a, b }| [name.clone(), cell(a), cell(b)]),
            );
            write_table(rows.iter(), 0, out)?;
        }
        if !self.equal_tables.is_empty() {
            writeln!(out, "Tables with the same rows: {}", self.equal_tables.join(", "))?;
        }
        for folder in &self.unfinished {
            writeln!(out, "{folder} is not complete, and only its finished stages count.")?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let mut json = json!(self);
        json["same"] = self.is_same().into();
        json
    }
}
