//! Where each of many runs stands, and what it found: those of a study, or any that a user names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::definition::Study;
use crate::engine::{Figure, Run, Summary, digits_of};
use crate::error::{ErrorKind, Result};
use crate::pipeline::options::RunOptions;
use crate::pipeline::study_record::{Member, Verdict};
use crate::store::{ResultColumn, RunFolder, Scrutiny};

/// Names the run, where they are not those of one study.
const RUN_COLUMN: &str = "run";
const STATE_COLUMN: &str = "state";

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Complete,
    Running,
    Waiting,
    /// Each of these has the reason.
    Skipped(String),
    Failed(String),
    Damaged(String),
}

impl Standing {
    /// The word that `status` has for it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Running => "running",
            Self::Waiting => "waiting",
            Self::Skipped(_) => "skipped",
            Self::Failed(_) | Self::Damaged(_) => "failed",
        }
    }

    /// The word that the table has for it. A stored table cannot know what is running.
    fn state(&self) -> &'static str {
        if *self == Self::Running { Self::Waiting.name() } else { self.name() }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Skipped(reason) | Self::Failed(reason) | Self::Damaged(reason) => Some(reason),
            _ => None,
        }
    }

    /// The reason, if the run has failed.
    pub fn failure(&self) -> Option<&str> {
        self.reason().filter(|_| !matches!(self, Self::Skipped(_)))
    }
}

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub folder: PathBuf,
    pub settings: BTreeMap<String, String>,
    pub standing: Standing,
    /// Those that are single numbers, once the run is complete.
    pub figures: Vec<Figure>,
    /// Whether the run is a count, whose figure may have any size.
    is_count: bool,
    pub(super) is_pruned: bool,
}

impl Row {
    fn waiting(name: &str, folder: &Path, settings: BTreeMap<String, String>) -> Self {
        let standing = Standing::Waiting;
        Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            settings,
            standing,
            figures: Vec::new(),
            is_count: false,
            is_pruned: false,
        }
    }

    /// The row of a run that belongs to no study.
    pub fn of_run(run: &Run) -> Result<Self> {
        let mut settings = run.folder.manifest().settings.clone();
        settings.retain(|_, value| !value.contains('\n'));
        let mut row =
            Self::waiting(&run.folder.path().display().to_string(), run.folder.path(), settings);
        row.look_at(run, Scrutiny::Size)?;
        Ok(row)
    }

    pub(super) fn record_summary(&mut self, run: &Run, summary: &Summary) {
        if !summary.is_complete() {
            self.standing = Standing::Waiting;
            return;
        }
        let is_number =
            |figure: &&Figure| figure.value.is_number() || digits_of(&figure.value).is_some();
        self.figures = summary.figures.iter().filter(is_number).cloned().collect();
        self.is_count = run.job.stages.iter().any(|stage| stage.is_shared());
        self.standing = Standing::Complete;
    }

    fn look_at(&mut self, run: &Run, scrutiny: Scrutiny) -> Result<()> {
        let is_running = !run.folder.workers()?.is_empty();
        let state = run.scrutinise(|_, _| Ok(scrutiny))?;
        if run.is_complete(&state)? {
            self.record_summary(run, &run.summarise(&state)?);
            self.is_pruned = !run.folder.pruned()?.is_empty();
        } else if is_running {
            self.standing = Standing::Running;
        } else if let Some(reason) = run.folder.failure()? {
            self.standing = Standing::Failed(reason);
        } else if let Some(damage) = state.damage().next() {
            self.standing = Standing::Damaged(damage.to_string());
        }
        Ok(())
    }

    pub fn figure(&self, key: &str) -> Option<&Value> {
        self.figures.iter().find(|figure| figure.key == key).map(|figure| &figure.value)
    }
}

pub struct Results {
    pub title: String,
    /// That of the study, if the runs are those of one.
    pub folder: Option<PathBuf>,
    /// The settings that vary.
    pub keys: Vec<String>,
    pub rows: Vec<Row>,
}

impl Study {
    fn row(&self, member: &Member, scrutiny: Scrutiny) -> Result<Row> {
        let values = member.values.iter().map(|given| given.value.clone());
        let settings = self.record.keys.iter().cloned().zip(values).collect();
        let mut row = Row::waiting(&member.name, &self.path_of(member), settings);
        match &member.verdict {
            Verdict::Skipped(reason) => row.standing = Standing::Skipped(reason.clone()),
            Verdict::Failed(reason) => row.standing = Standing::Failed(reason.clone()),
            Verdict::Settings(_) if !row.folder.exists() => {}
            Verdict::Settings(_) => {
                let opened = self.open_member(member, &RunOptions::new(""));
                match opened.and_then(|opened| row.look_at(&opened.run, scrutiny)) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                    Err(error) if RunFolder::is_run(&row.folder) => {
                        row.standing = Standing::Damaged(error.to_string())
                    }
                    Err(error) => row.standing = Standing::Failed(error.to_string()),
                    Ok(()) => {}
                }
            }
        }
        Ok(row)
    }

    /// The summary of each run that is asked for, and is complete in `results`.
    pub fn summaries(&self, results: &Results) -> Result<Vec<Summary>> {
        let mut summaries = Vec::new();
        for &index in &self.wanted {
            if results.rows[index].standing == Standing::Complete {
                let run = self.open_member(&self.record.members[index], &RunOptions::new(""))?.run;
                summaries.push(run.summarise(&run.recorded()?)?);
            }
        }
        Ok(summaries)
    }

    /// Looks at every run, as closely as `scrutiny` says.
    pub fn results(&self, scrutiny: Scrutiny) -> Result<Results> {
        let rows = self
            .record
            .members
            .par_iter()
            .map(|member| self.row(member, scrutiny))
            .collect::<Result<_>>()?;
        let folder = Some(self.folder.path().to_owned());
        Ok(Results {
            title: self.record.name.clone(),
            folder,
            keys: self.record.keys.clone(),
            rows,
        })
    }
}

impl Results {
    /// Rows from anywhere, which are told apart by their folders and by the settings that differ.
    pub fn gathered(mut rows: Vec<Row>) -> Self {
        let mut keys = vec![RUN_COLUMN.to_owned()];
        for key in BTreeSet::from_iter(rows.iter().flat_map(|row| row.settings.keys())) {
            if rows.iter().any(|row| row.settings.get(key) != rows[0].settings.get(key)) {
                keys.push(key.clone());
            }
        }
        for row in &mut rows {
            row.name = row.folder.display().to_string();
            row.settings.insert(RUN_COLUMN.to_owned(), row.name.clone());
        }
        Self { title: "several runs".to_owned(), folder: None, keys, rows }
    }

    /// The keys that are settings.
    pub fn varied_keys(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).filter(|&key| key != RUN_COLUMN).collect()
    }

    /// Each figure that some run has, in the order of a summary.
    pub fn figures(&self) -> Vec<&Figure> {
        let mut figures: Vec<&Figure> = Vec::new();
        for figure in self.rows.iter().flat_map(|row| &row.figures) {
            if figures.iter().all(|known| known.key != figure.key) {
                figures.push(figure);
            }
        }
        figures
    }

    /// How many runs have the standing of this `name`.
    pub fn count(&self, name: &str) -> usize {
        self.rows.iter().filter(|row| row.standing.name() == name).count()
    }

    /// Whether every run that makes sense is complete.
    pub fn is_complete(&self) -> bool {
        self.rows
            .iter()
            .all(|row| matches!(row.standing, Standing::Complete | Standing::Skipped(_)))
    }

    /// A column for each setting that varies. It has numbers if all its values are such.
    pub fn setting_columns(&self) -> Vec<ResultColumn> {
        let mut columns = Vec::new();
        for key in &self.keys {
            let texts = self.rows.iter().map(|row| row.settings.get(key).map(String::as_str));
            let is_numeric = texts.clone().flatten().all(|text| text.parse::<i64>().is_ok());
            let value = |text: Option<&str>| match text {
                Some(digits) if is_numeric => Value::from(digits.parse::<i64>().ok()),
                text => Value::from(text),
            };
            columns.push(ResultColumn {
                name: key.clone(),
                values: texts.map(value).collect(),
                may_be_large: false,
            });
        }
        columns
    }

    /// The table `results`.
    pub fn columns(&self) -> Vec<ResultColumn> {
        let mut columns = self.setting_columns();
        for Figure { key, .. } in self.figures() {
            let is_taken = self.keys.iter().any(|setting| setting == key);
            columns.push(ResultColumn {
                name: if is_taken { format!("figure_{key}") } else { (*key).to_owned() },
                values: self
                    .rows
                    .iter()
                    .map(|row| row.figure(key).cloned().unwrap_or_default())
                    .collect(),
                may_be_large: self.rows.iter().any(|row| row.is_count && row.figure(key).is_some()),
            });
        }
        let states = self.rows.iter().map(|row| row.standing.state().into()).collect();
        columns.push(ResultColumn {
            name: STATE_COLUMN.to_owned(),
            values: states,
            may_be_large: false,
        });
        columns
    }
}
