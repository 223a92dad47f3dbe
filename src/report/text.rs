//! A run's summary as plain text.

use serde_json::{Map, Value};

use crate::engine::Summary;
use crate::store::Manifest;
use crate::units::{disk_size, grouped};

/// The entries shown of a histogram; `summary.json` has them all.
const HISTOGRAM_ENTRIES: usize = 3;
const MOST_LISTED: usize = 10;

/// The pipeline's name, with the settings that fit on a line.
pub(super) fn heading(pipeline: &str, manifest: &Manifest) -> String {
    let settings = manifest.settings.iter().filter(|(_, value)| !value.contains('\n'));
    let settings: Vec<String> = settings.map(|(key, value)| format!("{key} {value}")).collect();
    format!("{pipeline} ({})", settings.join(", "))
}

/// The column `left` is set to the left, and the others to the right.
pub(super) fn table(rows: &[impl AsRef<[String]>], left: usize) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row.as_ref()[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].as_ref().len()).map(width).collect();
    let padded = |(column, cell): (usize, &String)| match widths[column] {
        width if column == left => format!("  {cell:width$}"),
        width => format!("  {cell:>width$}"),
    };
    let line = |row: &[String]| String::from_iter(row.iter().enumerate().map(padded));
    rows.iter().map(|row| format!("{}\n", line(row.as_ref()).trim_end())).collect()
}

pub fn summary_text(summary: &Summary) -> String {
    let state = if summary.is_complete() {
        "complete".to_owned()
    } else {
        format!("NOT complete; still to run: {}", summary.unfinished.join(", "))
    };
    let mut lines = vec![format!("{}: {state}", heading(&summary.pipeline, &summary.manifest))];

    let is_table =
        |value: &Value| value.as_array().is_some_and(|rows| rows.iter().all(Value::is_object));
    let (tables, single): (Vec<_>, Vec<_>) =
        summary.figures.iter().partition(|figure| is_table(&figure.value));
    let width = single.iter().map(|figure| figure.label.len()).max().unwrap_or(0);
    lines.extend(
        single.iter().map(|figure| format!("  {:width$}  {}", figure.label, inline(&figure.value))),
    );
    for figure in tables {
        let rows: Vec<_> =
            figure.value.as_array().into_iter().flatten().filter_map(Value::as_object).collect();
        if !rows.is_empty() {
            lines.push(format!("  {}", figure.label));
            lines.extend(side_by_side(&rows));
        }
    }

    let bytes: u64 = summary.tables.values().map(|size| size.bytes).sum();
    let names: Vec<&str> = summary.tables.keys().map(String::as_str).collect();
    lines.push(format!("  Data ({}): {}", disk_size(bytes), summary.folder.display()));
    lines.push(format!("    summary.json, and the tables {}", names.join(", ")));
    lines.join("\n") + "\n"
}

/// A column for each record, and a line for each of its numbers.
fn side_by_side(records: &[&Map<String, Value>]) -> Vec<String> {
    let fullest = records.iter().max_by_key(|record| record.len()).expect("there are records");
    let is_shown = |value: &Value| value.is_number() || value.is_null();
    let keys: Vec<&String> =
        fullest.iter().filter(|(_, value)| is_shown(value)).map(|(key, _)| key).collect();
    let label = |key: &str| {
        key.replace("largest_", "its ").replace("diameter", "its diameter").replace('_', " ")
    };
    let width = keys.iter().map(|key| label(key).len()).max().unwrap_or(0);
    keys.into_iter()
        .map(|key| {
            let cells: String = records
                .iter()
                .map(|record| format!(" {:>11}", inline(record.get(key).unwrap_or(&Value::Null))))
                .collect();
            format!("    {:width$}{cells}", label(key))
        })
        .collect()
}

/// A long list or histogram only by its length.
pub fn brief(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > MOST_LISTED => format!("{} entries", items.len()),
        Value::Object(entries) if entries.len() > HISTOGRAM_ENTRIES + 1 => {
            format!("{} entries", entries.len())
        }
        Value::String(text) => text.clone(),
        _ => inline(value),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(inline).collect::<Vec<_>>().join("; "),
        Value::Object(histogram) => {
            let is_cut = histogram.len() > HISTOGRAM_ENTRIES + 1;
            let shown = histogram.iter().take(HISTOGRAM_ENTRIES + usize::from(!is_cut));
            let mut entries: Vec<String> =
                shown.map(|(key, count)| format!("{key}: {}", inline(count))).collect();
            if is_cut {
                entries
                    .push(format!("{} more in summary.json", histogram.len() - HISTOGRAM_ENTRIES));
            }
            entries.join("; ")
        }
        Value::Null => "-".to_owned(),
        Value::Number(number) if number.as_str().bytes().all(|byte| byte.is_ascii_digit()) => {
            grouped(number)
        }
        other => other.to_string(),
    }
}
