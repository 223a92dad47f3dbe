//! A run's figures, each beside its reference.

use serde_json::Value;

use crate::engine::{Figure, Reference, Run, Summary, flattened};
use crate::present::summary::{brief, is_long};
use crate::text::units::grouped;

pub struct FigureRow {
    pub key: String,
    pub label: String,
    pub value: String,
    pub known: Option<Known>,
}

/// What `data/figures.toml` says of a figure.
pub struct Known {
    pub value: String,
    pub agrees: bool,
    pub source: String,
}

impl FigureRow {
    pub fn differs_from_reference(&self) -> bool {
        self.known.as_ref().is_some_and(|known| !known.agrees)
    }
}

/// A short histogram says what its two numbers are. Its `label` has the form "Components by size".
fn in_words(value: &Value, label: &str) -> String {
    let Value::Object(histogram) = value else { return brief(value) };
    if is_long(histogram) {
        return brief(value);
    }
    let measure = label.rsplit_once(" by ").map_or("value", |(_, measure)| measure);
    let entry = |(key, count): (&String, &Value)| match key.parse::<u64>() {
        Ok(number) => format!("{} with {measure} {}", brief(count), grouped(number)),
        Err(_) => format!("{} {key}", brief(count)),
    };
    Vec::from_iter(histogram.iter().map(entry)).join("; ")
}

/// A row for each figure. A list of records has a row for each field of each record.
pub fn rows(run: &Run, summary: &Summary) -> Vec<FigureRow> {
    let reference = Reference::find(&run.job.audit.reference_keys());
    let mut rows = Vec::new();
    for figure in &summary.figures {
        for (key, value) in flattened(figure.key, &figure.value) {
            if value.is_null() {
                continue;
            }
            let Some(label) = label(figure, &key) else { continue };
            let known =
                reference.as_ref().and_then(|known| compare(known, figure, &key, value, &label));
            rows.push(FigureRow { key, value: in_words(value, &label), label, known });
        }
    }
    rows
}

/// The label of the part of `figure` with this key, or `None` if that part is not to be shown.
fn label(figure: &Figure, key: &str) -> Option<String> {
    // The key of a field is FIGURE.NUMBER.FIELD.
    let parts: Vec<&str> = key.splitn(3, '.').collect();
    match (figure.field_labels, parts.as_slice()) {
        (Some(labels), [_, number, field]) => (labels.alone)(number, field),
        _ => Some(figure.label.to_owned()),
    }
}

/// Compares the part of `figure` that has this key and value with its reference, if it has one.
fn compare(
    reference: &Reference,
    figure: &Figure,
    key: &str,
    value: &Value,
    label: &str,
) -> Option<Known> {
    let known_parts = flattened(figure.key, reference.0["figures"].get(figure.key)?);
    let (_, known) = known_parts.into_iter().find(|(known_key, _)| known_key == key)?;
    let source = reference.source(key).to_owned();
    Some(Known { value: in_words(known, label), agrees: known == value, source })
}
