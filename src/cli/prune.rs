//! `polycensus prune`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::command::answer::Answer;
use crate::engine::{Resources, Run};
use crate::error::Result;
use crate::pipeline::{Runs, Standing};
use crate::registry::registry;
use crate::stop::Stop;
use crate::text::units::{counted, disk_size};

#[derive(Args)]
pub struct PruneArguments {
    /// A complete run, such as data/runs/pell, or a study, for each of its complete runs
    run: PathBuf,

    /// The tables to remove, such as variants
    #[arg(required = true, value_name = "TABLE", value_delimiter = ',', value_hint = ValueHint::Other)]
    tables: Vec<String>,
}

#[derive(Serialize)]
pub struct PrunedTables {
    folder: String,
    tables: Vec<String>,
    runs: usize,
    freed_bytes: u64,
}

pub fn prune(arguments: &PruneArguments) -> Result<PrunedTables> {
    let mut folders = vec![arguments.run.clone()];
    if !Runs::is_one_run(&folders) {
        let rows = Runs::open(registry(), &folders)?.results.rows.into_iter();
        folders =
            rows.filter(|row| row.standing == Standing::Complete).map(|row| row.folder).collect();
    }
    let runs: Vec<Run> =
        folders.iter().map(|path| registry().existing_run(path)).collect::<Result<_>>()?;
    // Every name is checked before anything is removed. The runs of a study may differ in their tables.
    let mut chosen = Vec::new();
    for run in &runs {
        let mut names = arguments.tables.clone();
        names.retain(|name| run.has_table(name) || !runs.iter().any(|other| other.has_table(name)));
        if !names.is_empty() {
            chosen.push((run.tables_named(&names)?, run));
        }
    }
    let resources = Resources::new(None, None)?;
    let mut freed_bytes = 0;
    for (tables, run) in &chosen {
        freed_bytes += run.prune(tables, resources, &Stop::new())?;
    }
    let folder = arguments.run.display().to_string();
    Ok(PrunedTables { folder, tables: arguments.tables.clone(), runs: chosen.len(), freed_bytes })
}

impl Answer for PrunedTables {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "{}: pruned {} in {}, which frees {}. polycensus run on the folder rebuilds them.",
            self.folder,
            self.tables.join(", "),
            counted(self.runs as u64, "run"),
            disk_size(self.freed_bytes)
        )
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
