//! A run's report: one page that needs no other file.

mod account;
mod charts;
mod dynasty;
mod figures;
mod latin;
mod packing;
mod pell;
mod pell_count;
mod sliding;

use askama::Template;

use crate::engine::{Resources, Run, Status, Stop};
use crate::error::{Error, Result};
use crate::units::{disk_size, duration, grouped};
use account::{Account, DataTable, Subject};
use figures::FigureRow;

pub const BASE_STYLE: &str = include_str!("../../../web/base.css");

#[derive(Template)]
#[template(path = "report.html")]
struct Report {
    title: String,
    style: String,
    pipeline: String,
    version: &'static str,
    warnings: Vec<String>,
    account: Account,
    headlines: Vec<(String, String)>,
    figures: Vec<FigureRow>,
    settings: Vec<(String, String)>,
    digest: Option<String>,
    stages: DataTable,
}

pub struct Page {
    pub html: String,
    pub is_complete: bool,
    pub digest: Option<String>,
}

fn stage_table(status: &Status) -> DataTable {
    let rows = status.stages.iter().map(|stage| {
        let elapsed = stage
            .tasks_per_second
            .map_or("–".to_owned(), |rate| duration(stage.done as f64 / rate));
        let tasks = match stage.tasks {
            Some(tasks) if tasks == stage.done => grouped(tasks),
            tasks => {
                format!("{} of {}", grouped(stage.done), tasks.map_or("?".to_owned(), grouped))
            }
        };
        [
            stage.name.to_owned(),
            elapsed,
            duration(stage.thread_seconds),
            tasks,
            grouped(stage.rows),
            disk_size(stage.bytes),
        ]
    });
    DataTable::new(["Stage", "Time", "All threads", "Tasks", "Rows", "Disk"], rows)
}

/// A damaged run has no report, since its figures could mislead.
pub fn report_page(run: &Run, resources: Resources) -> Result<Page> {
    let (state, stop) = (run.inspect(|_, _| Ok(true))?, Stop::default());
    let mut damage = Vec::from_iter(state.damage().cloned());
    if !damage.is_empty() {
        damage.push(Error::damage(
            run.folder.path(),
            "a damaged run has no report; polycensus run on this folder mends it",
        ));
        return Err(Error::all(&damage).expect("there is damage"));
    }
    let (summary, inputs) = (run.summarise(&state)?, run.inputs(&state, resources, &stop));
    let subject = Subject { run, inputs: &inputs, summary: &summary };
    let account = match summary.manifest.family.as_str() {
        "pell" => pell::account(&subject),
        "pell-count" => Ok(pell_count::account(&subject)),
        "pell-puzzles" => pell::sample_account(&subject),
        "packing" => packing::account(&subject),
        "sliding" => sliding::account(&subject),
        "latin" => latin::account(&subject),
        "dynasty" => dynasty::account(&subject),
        family => Err(Error::input(format!("a run of {family} has no report"))),
    }?;
    let (figures, is_complete) = (figures::rows(run, &summary), summary.is_complete());
    let mut warnings = Vec::from_iter((!is_complete).then(|| {
        format!(
            "This run is not complete. Still to run: {}. The page has the figures of its finished stages alone.",
            summary.unfinished.join(", ")
        )
    }));
    if figures.iter().any(|row| row.known.as_ref().is_some_and(|known| !known.agrees)) {
        warnings.push("A figure differs from its reference. Do not publish this run.".to_owned());
    }
    let headline = |key: &&str| {
        figures.iter().find(|row| row.key == *key).map(|row| (row.label.clone(), row.value.clone()))
    };
    let digest = is_complete.then(|| run.digest(&inputs)).transpose()?;
    let report = Report {
        title: account.title.clone(),
        style: [BASE_STYLE, include_str!("../../../web/report.css")].concat(),
        pipeline: summary.pipeline.clone(),
        version: env!("CARGO_PKG_VERSION"),
        warnings,
        headlines: account.headlines.iter().filter_map(headline).collect(),
        account,
        figures,
        settings: summary.manifest.settings.clone().into_iter().collect(),
        digest: digest.clone(),
        stages: stage_table(&run.status(resources)?),
    };
    Ok(Page { html: report.render().expect("text takes any write"), is_complete, digest })
}
