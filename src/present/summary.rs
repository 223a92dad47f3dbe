//! Tables, figures and a run's summary as plain text.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::engine::{Figure, Summary, digits_of};
use crate::store::Manifest;
use crate::text::units::{disk_size, grouped};

/// The entries that are shown of a long histogram. `summary.json` has them all.
const HISTOGRAM_ENTRIES: usize = 3;

/// The longest list that [`brief`] shows in full.
const MOST_LISTED: usize = 10;

type Record = Map<String, Value>;

/// The pipeline's name, with the settings that fit on a line.
pub fn heading(pipeline: &str, manifest: &Manifest) -> String {
    let mut settings = Vec::new();
    for (key, value) in &manifest.settings {
        if !value.contains('\n') {
            settings.push(format!("{key} {value}"));
        }
    }
    if settings.is_empty() {
        pipeline.to_owned()
    } else {
        format!("{pipeline} ({})", settings.join(", "))
    }
}

/// Lines the cells up in columns: `left_column` to the left, and the others to the right.
pub fn table(rows: &[impl AsRef<[String]>], left_column: usize) -> String {
    let mut text = Vec::new();
    write_table(rows.iter(), left_column, &mut text).expect("memory takes any write");
    String::from_utf8(text).expect("it was written as text")
}

/// As [`table`]. The rows are made twice, to measure and to write, so that none is held.
pub fn write_table(
    rows: impl Iterator<Item = impl AsRef<[String]>> + Clone,
    left_column: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        let cells = row.as_ref();
        widths.resize(widths.len().max(cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.len().max(*width);
        }
    }
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.as_ref().iter().enumerate() {
            let width = widths[column];
            if column == left_column {
                line += &format!("  {cell:width$}");
            } else {
                line += &format!("  {cell:>width$}");
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn write_summary(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{}: ", heading(&summary.pipeline, &summary.manifest))?;
    if summary.is_complete() {
        writeln!(out, "complete")?;
    } else {
        writeln!(out, "NOT complete; still to run: {}", summary.unfinished.join(", "))?;
    }

    let one_line_figures = summary.figures.iter().filter(|figure| records(figure).is_none());
    let width = one_line_figures.clone().map(|figure| figure.label.len()).max().unwrap_or(0);
    for figure in one_line_figures {
        writeln!(out, "  {:width$}  {}", figure.label, on_one_line(&figure.value))?;
    }
    for figure in &summary.figures {
        if let Some(records) = records(figure) {
            write_side_by_side(figure, &records, out)?;
        }
    }

    let bytes: u64 = summary.tables.values().map(|size| size.bytes).sum();
    let names: Vec<&str> = summary.tables.keys().map(String::as_str).collect();
    writeln!(out, "  Data ({}): {}", disk_size(bytes), summary.folder.display())?;
    writeln!(out, "    summary.json, and the tables {}", names.join(", "))
}

/// The records of a figure, if it is a list of them.
fn records(figure: &Figure) -> Option<Vec<&Record>> {
    figure.value.as_array()?.iter().map(Value::as_object).collect()
}

/// Writes a column for each record, and a line for each field that is a number.
fn write_side_by_side(figure: &Figure, records: &[&Record], out: &mut dyn Write) -> io::Result<()> {
    let Some(fullest) = records.iter().max_by_key(|record| record.len()) else { return Ok(()) };
    let label_of = |field: &str| match figure.field_labels {
        Some(labels) => (labels.in_table)(field),
        None => field.replace('_', " "),
    };
    let mut fields = Vec::new();
    for (field, value) in *fullest {
        if value.is_number() || value.is_null() {
            fields.push(field);
        }
    }
    let width = fields.iter().map(|field| label_of(field).len()).max().unwrap_or(0);

    writeln!(out, "  {}", figure.label)?;
    for field in fields {
        write!(out, "    {:width$}", label_of(field))?;
        for record in records {
            write!(out, " {:>11}", on_one_line(record.get(field).unwrap_or(&Value::Null)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A figure in a few words. A long list or histogram is given only by its length.
pub fn brief(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > MOST_LISTED => format!("{} entries", items.len()),
        Value::Object(histogram) if is_long(histogram) => format!("{} entries", histogram.len()),
        Value::String(text) if digits_of(value).is_none() => text.clone(),
        _ => on_one_line(value),
    }
}

/// One entry more than is usually shown takes less room than saying that there is one more.
pub(super) fn is_long(histogram: &Map<String, Value>) -> bool {
    histogram.len() > HISTOGRAM_ENTRIES + 1
}

fn on_one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(on_one_line).collect::<Vec<_>>().join("; "),
        Value::Object(histogram) => histogram_on_one_line(histogram),
        Value::Null => "-".to_owned(),
        other => match digits_of(other) {
            Some(digits) => grouped(digits),
            None => other.to_string(),
        },
    }
}

fn histogram_on_one_line(histogram: &Map<String, Value>) -> String {
    let shown = if is_long(histogram) { HISTOGRAM_ENTRIES } else { histogram.len() };
    let mut entries = Vec::new();
    for (key, count) in histogram.iter().take(shown) {
        entries.push(format!("{key}: {}", on_one_line(count)));
    }
    if shown < histogram.len() {
        entries.push(format!("{} more in summary.json", histogram.len() - shown));
    }
    entries.join("; ")
}
