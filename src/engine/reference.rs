//! The reference figures of `data/figures.toml`, with their sources. No stage reads them.

use serde_json::Value;

const FILE: &str = include_str!("../../data/figures.toml");

/// Of a figure whose entry names no other.
const USUAL_SOURCE: &str = "An independent plain program";

/// What is known of one job.
pub struct Reference(pub Value);

impl Reference {
    pub fn all() -> Value {
        toml::from_str(FILE).expect("the reference figures are valid TOML")
    }

    /// The first entry at one of these JSON pointers.
    pub fn find(keys: &[String]) -> Option<Self> {
        let all = Self::all();
        keys.iter().find_map(|key| all.pointer(key)).cloned().map(Self)
    }

    /// For a key that [`flattened`] gives. The source of `graphs` is that of all its parts.
    pub fn source(&self, key: &str) -> &str {
        let keys = [key, key.split('.').next().unwrap_or(key)];
        let named = keys.into_iter().find_map(|key| self.0["sources"][key].as_str());
        named.or(self.0["source"].as_str()).unwrap_or(if key == "digest" {
            "polycensus alone"
        } else {
            USUAL_SOURCE
        })
    }
}

/// The figure with this key. A list of records is taken apart, under keys such as `graphs.2.edges` that count from 1.
pub fn flattened<'a>(key: &str, figure: &'a Value) -> Vec<(String, &'a Value)> {
    let Some(records) = figure.as_array().filter(|list| list.iter().all(Value::is_object)) else {
        return vec![(key.to_owned(), figure)];
    };
    let fields = |(number, record): (usize, &'a Value)| {
        let fields = record.as_object().into_iter().flatten().filter(move |field| field.0 != "k");
        fields.map(move |(field, value)| (format!("{key}.{number}.{field}"), value))
    };
    (1..).zip(records).flat_map(fields).collect()
}
