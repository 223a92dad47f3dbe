//! Computes the reference figures afresh.

use serde_json::Value;

use crate::api;
use crate::descriptor::Facts;
use crate::engine::{Observer, Reference, Run, flattened};
use crate::error::{Error, Result};
use crate::pipeline::{Pipeline, RunOptions};
use crate::registry::{census_of, registry};

/// The tables of an entry that hold figures: those of the summary, and those found from the rows.
const TABLES_OF_FIGURES: [&str; 2] = ["figures", "rows"];

/// The figures that stand in an entry itself.
const SINGLE_FIGURES: [&str; 2] = ["classes", "digest"];

/// One job of `data/figures.toml`, with what is known of it.
pub struct Entry {
    /// Its heading in the file, such as `pell.6x6` or `apad`.
    pub name: String,
    pipeline: Pipeline,
    known: Value,
}

pub struct Comparison {
    pub figure: String,
    pub expected: Value,
    /// This is null if the figure was not computed.
    pub found: Value,
    pub source: String,
}

/// An entry stands at the top of the file, or under a pipeline's name and the value of its first setting.
pub fn entries() -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (name, group) in fields(&Reference::all()) {
        if group.get("figures").is_some() {
            entries.push(Entry::new(name.clone(), group)?);
            continue;
        }
        for (first_setting, known) in fields(group) {
            entries.push(Entry::new(format!("{name}.{first_setting}"), known)?);
        }
    }
    Ok(entries)
}

/// The keys and values of a table. Anything else has none.
fn fields(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// The figures of a table, with each list of records taken apart.
fn flattened_figures(table: &Value) -> impl Iterator<Item = (String, &Value)> {
    fields(table).flat_map(|(key, figure)| flattened(key, figure))
}

impl Entry {
    fn new(name: String, known: &Value) -> Result<Self> {
        let (group, first_setting) = name.split_once('.').unwrap_or((&name, ""));
        let mut pipeline = Pipeline::load(known["pipeline"].as_str().unwrap_or(group))?;
        if !first_setting.is_empty() {
            pipeline.set(pipeline.keys()[0], first_setting)?;
        }
        for (key, value) in fields(&known["settings"]) {
            pipeline.set(key, value.as_str().expect("a reference's settings are text"))?;
        }
        Ok(Self { name, pipeline, known: known.clone() })
    }

    /// Whether this is its whole name, or the part before the dot.
    pub fn answers_to(&self, name: &str) -> bool {
        let group = self.name.split('.').next().unwrap_or_default();
        self.name.eq_ignore_ascii_case(name) || group.eq_ignore_ascii_case(name)
    }

    /// Whether it takes over half a minute.
    pub fn is_slow(&self) -> bool {
        self.known["slow"] == true
    }

    /// Sets each of its figures beside the one in `found`.
    pub fn compared(&self, found: &Facts) -> Vec<Comparison> {
        let mut figures = Vec::new();
        for table in TABLES_OF_FIGURES {
            figures.extend(flattened_figures(&self.known[table]));
        }
        for key in SINGLE_FIGURES {
            if let Some(expected) = self.known.get(key) {
                figures.push((key.to_owned(), expected));
            }
        }
        let reference = Reference(self.known.clone());
        let mut comparisons = Vec::new();
        for (figure, expected) in figures {
            comparisons.push(Comparison {
                expected: expected.clone(),
                found: found.get(&figure).cloned().unwrap_or_default(),
                source: reference.source(&figure).to_owned(),
                figure,
            });
        }
        comparisons
    }

    /// Runs its job in a folder of its name within `options.out`.
    pub fn recompute(&self, options: &RunOptions, observer: Observer) -> Result<Vec<Comparison>> {
        let options = RunOptions { out: options.out.join(&self.name), ..options.clone() };
        let summary = api::run(std::slice::from_ref(&self.pipeline), &options, observer)?.remove(0);
        let mut found = options.resources()?.install(|| {
            let run = registry().existing_run(summary.folder())?;
            self.facts(&run, &options).map_err(Error::resumable)
        })?;
        for (key, value) in flattened_figures(&summary.to_json()["figures"]) {
            found.insert(key, value.clone());
        }
        Ok(self.compared(&found))
    }

    /// Computes from the run's rows the figures that are not in its summary.
    fn facts(&self, run: &Run, options: &RunOptions) -> Result<Facts> {
        let state = run.glance()?;
        let inputs = run.inputs(&state, options.resources()?, &options.stop);
        let is_wanted = |key: &str| self.known.get(key).is_some();
        let mut facts = match census_of(run).facts {
            Some(find) => find(run, &inputs, &is_wanted)?,
            None => Facts::new(),
        };
        if is_wanted("digest") {
            facts.insert("digest".to_owned(), run.digest(&inputs)?.into());
        }
        Ok(facts)
    }
}
