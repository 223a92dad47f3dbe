//! What differs between two runs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::{Resources, Run, flattened};
use crate::error::Result;
use crate::stop::Stop;

/// Something that is not the same in both runs. It is null in one that lacks it.
#[derive(Serialize)]
pub struct Difference {
    pub name: String,
    pub a: Value,
    pub b: Value,
}

#[derive(Serialize)]
pub struct Comparison {
    pub settings: Vec<Difference>,
    pub figures: Vec<Difference>,
    /// Each has the numbers of rows, which may be equal though the rows are not.
    pub tables: Vec<Difference>,
    pub equal_tables: Vec<String>,
    /// The folder of each run that is not complete.
    pub unfinished: Vec<String>,
}

/// All of one run that is compared.
struct Contents {
    settings: BTreeMap<String, Value>,
    figures: BTreeMap<String, Value>,
    rows: BTreeMap<String, Value>,
    digest_lines: BTreeMap<String, String>,
    is_complete: bool,
}

impl Contents {
    fn of(run: &Run, resources: Resources, stop: &Stop) -> Result<Self> {
        let state = run.recorded()?;
        let summary = run.summarise(&state)?;
        let mut settings =
            BTreeMap::from([("family".to_owned(), summary.manifest.family.as_str().into())]);
        for (key, value) in &summary.manifest.settings {
            settings.insert(key.clone(), value.as_str().into());
        }
        let mut figures = BTreeMap::new();
        for figure in &summary.figures {
            for (key, value) in flattened(figure.key, &figure.value) {
                figures.insert(key, value.clone());
            }
        }
        Ok(Self {
            settings,
            figures,
            rows: summary
                .tables
                .iter()
                .map(|(name, size)| (name.clone(), size.rows.into()))
                .collect(),
            digest_lines: run.digest_lines(&run.inputs(&state, resources, stop))?,
            is_complete: summary.is_complete(),
        })
    }
}

/// Each name of either run, with its two values.
fn side_by_side(a: &BTreeMap<String, Value>, b: &BTreeMap<String, Value>) -> Vec<Difference> {
    let mut pairs = Vec::new();
    for name in BTreeSet::from_iter(a.keys().chain(b.keys())) {
        let [a, b] = [a, b].map(|values| values.get(name).cloned().unwrap_or_default());
        pairs.push(Difference { name: name.clone(), a, b });
    }
    pairs
}

impl Comparison {
    /// It reads every row of the finished stages of both.
    pub fn new(runs: [&Run; 2], resources: Resources, stop: &Stop) -> Result<Self> {
        let a = Contents::of(runs[0], resources, stop)?;
        let b = Contents::of(runs[1], resources, stop)?;
        let differences =
            |a, b| side_by_side(a, b).into_iter().filter(|pair| pair.a != pair.b).collect();
        let mut comparison = Self {
            settings: differences(&a.settings, &b.settings),
            figures: differences(&a.figures, &b.figures),
            tables: Vec::new(),
            equal_tables: Vec::new(),
            unfinished: Vec::new(),
        };
        for table in side_by_side(&a.rows, &b.rows) {
            if a.digest_lines.get(&table.name) == b.digest_lines.get(&table.name) {
                comparison.equal_tables.push(table.name);
            } else {
                comparison.tables.push(table);
            }
        }
        for (run, contents) in runs.into_iter().zip([a, b]) {
            if !contents.is_complete {
                comparison.unfinished.push(run.folder.path().display().to_string());
            }
        }
        Ok(comparison)
    }

    pub fn is_same(&self) -> bool {
        self.settings.is_empty() && self.figures.is_empty() && self.tables.is_empty()
    }
}
