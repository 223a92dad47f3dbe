//! `polycensus export`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint, value_parser};
use serde::Serialize;

use crate::command::answer::{Answer, Printed, Printer};
use crate::command::flags::Seed;
use crate::command::log::{log, warn};
use crate::command::output::OutputFile;
use crate::engine::{Resources, Run};
use crate::error::{Error, Result};
use crate::pipeline::{Results, Runs, Standing};
use crate::present::sequence::Sequence;
use crate::present::table_export::{self, Format, Selection, Source};
use crate::registry::registry;
use crate::stop::Stop;
use crate::store::{RESULTS, ResultColumn};
use crate::text::units::{counted, grouped};

/// The numbers of the sampled rows are held in memory.
const MOST_SAMPLED: u64 = 50_000_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    Csv,
    #[value(alias = "json-lines", alias = "ndjson")]
    Jsonl,
    /// One figure of a study's results, as a sequence for the OEIS
    #[value(alias = "b-file")]
    Bfile,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A run folder, such as data/runs/pell, or that of a study
    run: PathBuf,

    /// One of its tables, such as tilings, or results for the figures of each run; more runs may come first
    #[arg(required = true, value_name = "TABLE", value_hint = ValueHint::Other)]
    runs_and_table: Vec<PathBuf>,

    /// Only these columns, in this order
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_hint = ValueHint::Other)]
    columns: Vec<String>,

    /// [default: by the ending of --out, and otherwise csv]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,

    /// Write this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<OutputFile>,

    /// Only the first N rows
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Only N different rows, each as likely as any other, in the table's order
    #[arg(long, value_name = "N", conflicts_with = "limit", value_parser = value_parser!(u64).range(..=MOST_SAMPLED))]
    sample: Option<u64>,

    #[command(flatten)]
    seed: Seed,
}

impl ExportArguments {
    fn limit(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }

    fn selection(&self, all: &[&str], rows: u64, printer: Printer) -> Result<Selection> {
        let selection = Selection::new(
            self.chosen_format(printer.is_json())?,
            all,
            &self.columns,
            self.limit(),
        )?;
        let Some(draws) = self.sample else { return Ok(selection) };
        let seed = self.seed.get();
        log(&format!(
            "Sampling {} of {}, with seed {seed}.",
            grouped(draws.min(rows)),
            counted(rows, "row")
        ));
        Ok(selection.sampled(draws, rows, seed))
    }

    /// Without a file, the rows themselves are the answer, and they are printed as they are read.
    fn deliver(
        &self,
        printer: Printer,
        write_rows: impl FnOnce(&mut dyn Write) -> io::Result<u64>,
    ) -> Result<Printed> {
        match self.file() {
            Some(file) => {
                let rows = file.write(write_rows)?;
                printer.print(&WrittenTable { file: file.display().to_string(), rows })
            }
            None => printer.stream(|out| write_rows(out).map(drop)),
        }
    }

    /// The file to write, or `None` for stdout.
    fn file(&self) -> Option<&OutputFile> {
        self.out.as_ref().filter(|file| file.as_os_str() != "-")
    }

    fn chosen_format(&self, is_json: bool) -> Result<Format> {
        // With --json, stdout holds one object whatever else was asked for.
        if is_json && self.file().is_none() {
            return Ok(Format::Json);
        }
        match (self.format, self.file()) {
            (Some(FormatName::Jsonl), _) => Ok(Format::JsonLines),
            (Some(FormatName::Csv | FormatName::Bfile), _) | (None, None) => Ok(Format::Csv),
            (None, Some(file)) => format_by_ending(file),
        }
    }
}

fn format_by_ending(file: &OutputFile) -> Result<Format> {
    match file.ending().as_str() {
        "jsonl" | "ndjson" => Ok(Format::JsonLines),
        "json" => Ok(Format::Json),
        other @ ("parquet" | "xlsx" | "xls" | "tsv" | "gz" | "zst" | "zip") => {
            Err(Error::input(format!("export writes .csv, .jsonl or .json, and not .{other}")))
        }
        _ => Ok(Format::Csv),
    }
}

pub fn export(arguments: &ExportArguments, printer: Printer) -> Result<Printed> {
    let (table, more_runs) = arguments.runs_and_table.split_last().expect("clap requires one");
    let table = table.to_string_lossy();
    let paths = [std::slice::from_ref(&arguments.run), more_runs].concat();
    let wants_results = table.eq_ignore_ascii_case(RESULTS);
    if arguments.format == Some(FormatName::Bfile) && !wants_results {
        return Err(Error::input("a b-file is made from the table results, which a study has"));
    }
    if arguments.format == Some(FormatName::Bfile) && arguments.sample.is_some() {
        return Err(Error::input("a b-file has every term, and takes no --sample"));
    }
    if Runs::is_one_run(&paths) && !wants_results {
        let run = registry().existing_run(&arguments.run)?;
        return export_tables(arguments, &[(run, 0)], &[], &table, printer);
    }

    let results = Runs::open(registry(), &paths)?.results;
    if wants_results {
        return export_results(arguments, &results, printer);
    }
    let mut runs = Vec::new();
    for (index, row) in results.rows.iter().enumerate() {
        match row.standing {
            Standing::Complete => runs.push((registry().existing_run(&row.folder)?, index)),
            Standing::Skipped(_) => {}
            _ => {
                warn(format_args!("{} is left out, since it is {}", row.name, row.standing.name()))
            }
        }
    }
    if runs.iter().any(|(run, _)| run.has_table(&table)) {
        for (_, index) in runs.extract_if(.., |(run, _)| !run.has_table(&table)) {
            let name = &results.rows[index].name;
            warn(format_args!("{name} is left out, since it has no table {table}"));
        }
    }
    export_tables(arguments, &runs, &results.setting_columns(), &table, printer)
}

fn export_results(
    arguments: &ExportArguments,
    results: &Results,
    printer: Printer,
) -> Result<Printed> {
    let wants_json = printer.is_json() && arguments.file().is_none();
    if arguments.format == Some(FormatName::Bfile) && !wants_json {
        let sequence = Sequence::new(results, &arguments.columns, arguments.limit())?;
        for warning in &sequence.warnings {
            warn(warning);
        }
        return arguments.deliver(printer, |out| sequence.write(out));
    }
    let columns = results.columns();
    let names = Vec::from_iter(columns.iter().map(|column| column.name.as_str()));
    let selection = arguments.selection(&names, results.rows.len() as u64, printer)?;
    arguments.deliver(printer, |out| table_export::write_results(&columns, &selection, out))
}

/// Writes one table of all the `runs`. Each has its position in the columns of `settings`, which come first.
fn export_tables(
    arguments: &ExportArguments,
    runs: &[(Run, usize)],
    settings: &[ResultColumn],
    table: &str,
    printer: Printer,
) -> Result<Printed> {
    let stop = Stop::default();
    let resources = Resources::new(None, None)?;
    let wanted = &arguments.columns;
    let is_wanted = |column: &str| {
        wanted.is_empty() || wanted.iter().any(|name| name.trim().eq_ignore_ascii_case(column))
    };
    let states: Vec<_> = runs.iter().map(|(run, _)| run.recorded()).collect::<Result<_>>()?;
    let mut sources = Vec::new();
    for ((run, index), state) in runs.iter().zip(&states) {
        sources.push(Source {
            run,
            inputs: run.inputs(state, resources, &stop),
            table: run.readable_table(state, table, arguments.limit(), is_wanted)?,
            leading: settings.iter().map(|column| column.values[*index].clone()).collect(),
        });
    }
    let own_names = sources
        .first()
        .ok_or_else(|| Error::input("none of these runs is complete"))?
        .column_names();
    if let Some(other) = sources.iter().find(|source| source.column_names() != own_names) {
        return Err(Error::input(format!(
            "the table {table} has other columns in {} than in {}; export each by itself",
            other.run.folder.path().display(),
            sources[0].run.folder.path().display()
        )));
    }
    let mut leading_names = Vec::new();
    for ResultColumn { name, .. } in settings {
        let is_taken = own_names.contains(&name.as_str());
        leading_names.push(if is_taken { format!("setting_{name}") } else { name.clone() });
    }
    let names = Vec::from_iter(leading_names.iter().map(String::as_str).chain(own_names));
    let rows = sources.iter().map(|source| source.inputs.table(source.table.clone()).rows()).sum();
    let selection = arguments.selection(&names, rows, printer)?;
    arguments.deliver(printer, |out| table_export::write_tables(&sources, &selection, out))
}

#[derive(Serialize)]
struct WrittenTable {
    file: String,
    rows: u64,
}

impl Answer for WrittenTable {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}: {}", self.file, counted(self.rows, "row"))
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
