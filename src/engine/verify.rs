//! Checks a finished run: its hashes, then its mathematics, then its figures. It only reads.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::run::State;
use super::summary::first_difference;
use super::{Findings, Inputs, Reference, Resources, Run, Summary};
use crate::error::{Error, ErrorKind, Result};
use crate::stop::Stop;
use crate::store::{Manifest, receipts};
use crate::text::units::grouped;

/// What would deal with a run's problems, if it has any.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Remedy {
    /// Some process is writing it.
    Wait,
    /// Running it again does what is missing or damaged.
    Run,
    /// It has files that a run would not replace.
    MoveStraysAndRun,
    /// Its files are intact, and its rows wrong.
    StartAfresh,
}

/// The verdict on a run folder.
#[derive(Clone, Debug)]
pub struct Verification {
    pub(crate) pipeline: String,
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) passed: Vec<String>,
    pub(crate) unchecked: Vec<String>,
    problems: Vec<String>,
    digest: Option<String>,
    pub(crate) remedy: Remedy,
}

impl Verification {
    /// Whether the run is complete and passed every check.
    pub fn is_ok(&self) -> bool {
        self.problems.is_empty()
    }

    /// What is wrong. Each problem names a file or folder.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// A hash that is equal for equal datasets, wherever and however they were made. It is `None`
    /// unless the run is ok.
    pub fn digest(&self) -> Option<&str> {
        self.digest.as_deref()
    }

    /// What `verify --json` prints.
    pub fn to_json(&self) -> Value {
        json!({
            "pipeline": self.pipeline,
            "folder": self.folder.to_string_lossy(),
            "ok": self.is_ok(),
            "digest": self.digest,
            "passed": self.passed,
            "unchecked": self.unchecked,
            "problems": self.problems,
        })
    }
}

impl Run {
    /// Checks the files, and if they are whole and intact, the rows.
    pub fn verify(&self, resources: Resources, stop: &Stop) -> Result<Verification> {
        let state = self.inspect(|_, _| stop.check().map(|()| true))?;
        let summary = self.summarise(&state)?;
        let mut problems: Vec<Error> = state.damage().cloned().collect();
        if problems.is_empty() && !summary.is_complete() {
            let fault =
                format!("the run is not complete; still to run: {}", summary.unfinished.join(", "));
            problems.push(Error::damage(self.folder.path(), fault));
        } else if problems.is_empty() {
            problems.extend(self.summary_damage(&summary)?);
        }

        let remedy = if problems.is_empty() {
            // Any problem is still to be found, and so lies in the rows.
            Remedy::StartAfresh
        } else if !state.strays.is_empty() {
            Remedy::MoveStraysAndRun
        } else if self.folder.workers()?.is_empty() {
            Remedy::Run
        } else {
            Remedy::Wait
        };
        let mut findings = Findings::default();
        let mut digest = None;
        if problems.is_empty() {
            match self.check_rows(&state, &summary, resources, stop, &mut findings) {
                Err(error) if error.kind() == ErrorKind::Damage => problems.push(error),
                outcome => digest = Some(outcome?),
            }
        }
        Ok(Verification {
            pipeline: self.goal.name.clone(),
            folder: self.folder.path().to_owned(),
            manifest: self.folder.manifest().clone(),
            passed: findings.passed,
            unchecked: findings.unchecked,
            problems: problems.iter().map(Error::to_string).collect(),
            digest,
            remedy,
        })
    }

    /// Checks the mathematics and the figures of an intact run, and returns its digest.
    fn check_rows(
        &self,
        state: &State,
        summary: &Summary,
        resources: Resources,
        stop: &Stop,
        findings: &mut Findings,
    ) -> Result<String> {
        let finished = &state.stages[..state.finished()];
        let pruned = self.folder.pruned()?;
        let records = receipts(finished).flat_map(|receipt| &receipt.shards);
        let shards = records.filter(|record| !pruned.contains_key(&record.table)).count();
        findings.passed(format!(
            "all {} shards match their receipts, and none is stray",
            grouped(shards)
        ));

        let inputs = self.inputs(state, resources, stop);
        for table in pruned.keys() {
            findings.unchecked(format!(
                "the table {table} was pruned, so its share of the digest is the one that was recorded then"
            ));
        }
        // The check of a stage reads those before it.
        let whole_stages = state.without_pruned().finished();
        if whole_stages > 0 {
            let whole = Inputs {
                finished: &finished[..whole_stages],
                ..self.inputs(state, resources, stop)
            };
            self.job.audit.check(&whole, findings)?;
        }
        for stage in &self.job.stages[whole_stages..finished.len()] {
            findings.unchecked(format!(
                "the mathematics and the figures of stage {} cannot be checked without the pruned tables",
                stage.name()
            ));
        }

        let figures = &summary.to_json()["figures"];
        let wrong = |fault| Err(Error::damage(&self.folder.summary_path(), fault));
        if whole_stages > 0 {
            if let Some(key) = first_difference(&Value::from(findings.figures.clone()), figures) {
                return wrong(format!("the rows do not give the figure {key}"));
            }
            let their = if whole_stages == finished.len() { "the" } else { "their" };
            findings.passed(format!("the rows give {their} figures in summary.json"));
        }
        match self.reference(figures) {
            None => findings.unchecked("no reference figures are known for these settings"),
            Some(reference) => match first_difference(&reference, figures) {
                None => findings.passed("the figures match the reference figures"),
                Some(key) => return wrong(format!("{key} differs from the reference figure")),
            },
        }

        let tables = self.finished_tables(&inputs);
        for name in self.folder.tables()? {
            if tables.iter().all(|table| table.name != name) {
                findings.unchecked(format!(
                    "the folder {name} is not a table of this run, and is not in the digest"
                ));
            }
        }
        self.digest(&inputs)
    }

    /// The known figures that a run with `figures` has reached.
    fn reference(&self, figures: &Value) -> Option<Value> {
        let Reference(entry) = Reference::find(&self.job.audit.reference_keys())?;
        let mut known = entry["figures"].as_object()?.clone();
        known.retain(|key, _| figures.get(key).is_some());
        for (key, figure) in &mut known {
            if let Some(records) = figure.as_array_mut()
                && records.iter().all(Value::is_object)
            {
                keep_reached(records, figures[key].as_array().map_or(&[], Vec::as_slice));
            }
        }
        if known.is_empty() { None } else { Some(known.into()) }
    }
}

/// Cuts the `known` records down to what can be compared with those that a run `found`. The run may
/// have fewer records, and only bounds for some of their fields.
fn keep_reached(known: &mut Vec<Value>, found: &[Value]) {
    known.truncate(found.len());
    for (known, found) in known.iter_mut().filter_map(Value::as_object_mut).zip(found) {
        known.retain(|key, value| !is_within_bounds(found, key, value));
    }
}

/// Whether `record` has only bounds for `key`, and they allow `value`.
fn is_within_bounds(record: &Value, key: &str, value: &Value) -> bool {
    if !record[key].is_null() {
        return false;
    }
    let least = record[format!("{key}_at_least")].as_u64();
    let most = record[format!("{key}_at_most")].as_u64();
    match (least, value.as_u64(), most) {
        (Some(least), Some(value), Some(most)) => (least..=most).contains(&value),
        _ => false,
    }
}
