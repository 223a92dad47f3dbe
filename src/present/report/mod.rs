//! A run's report: one page that needs no other file.

pub mod account;
mod breaks;
pub mod charts;
pub(super) mod figures;
mod heat_map;
mod several;
mod shell;

use crate::engine::{Resources, Run, StageStatus, State, Summary};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::store::{PARTIAL_REPORT_MARK, Scrutiny};
use crate::text::units::{disk_size, duration, grouped};
use account::{Account, DataTable, Subject};
use figures::FigureRow;
pub use several::results_page;
pub use shell::{BASE_STYLE, Page};
use shell::{Report, RunFacts};

fn stage_table(stages: &[StageStatus]) -> DataTable {
    let headings = ["Stage", "Time", "All threads", "Tasks", "Rows", "Disk"];
    DataTable::new(headings, stages.iter().map(stage_row))
}

fn stage_row(stage: &StageStatus) -> [String; 6] {
    let elapsed = match stage.tasks_per_second {
        Some(rate) => duration(stage.done as f64 / rate),
        None => "–".to_owned(),
    };
    let done = grouped(stage.done);
    let tasks = match stage.tasks {
        Some(tasks) if tasks == stage.done => done,
        Some(tasks) => format!("{done} of {}", grouped(tasks)),
        None => format!("{done} of ?"),
    };
    [
        stage.name.to_owned(),
        elapsed,
        duration(stage.thread_seconds),
        tasks,
        grouped(stage.rows),
        disk_size(stage.bytes),
    ]
}

/// What the page lacks, if anything: the stages still to run, and the `missing` tables.
fn shortfall(summary: &Summary, missing: &[&str]) -> Option<String> {
    if summary.is_complete() && missing.is_empty() {
        return None;
    }
    let mut warning = PARTIAL_REPORT_MARK.to_owned();
    if !summary.is_complete() {
        warning += &format!(
            " Still to run: {}. The page has the figures of its finished stages alone.",
            summary.unfinished.join(", ")
        );
    }
    if !missing.is_empty() {
        warning += &format!(
            " Its folder lacks some or all of these tables: {}. The figures come from the receipts, \
             and what is drawn from those tables is left out.",
            missing.join(", ")
        );
    }
    Some(warning)
}

/// A damaged run has no report, since its figures could mislead. One that only lacks tables has.
fn refuse_damage(run: &Run, state: &State) -> Result<()> {
    let mut damage: Vec<Error> = state.damage().cloned().collect();
    if damage.is_empty() {
        return Ok(());
    }
    let cure = "a damaged run has no report; polycensus run on this folder mends it";
    damage.push(Error::damage(run.folder.path(), cure));
    Err(Error::all(&damage).expect("there is damage"))
}

fn headlines(keys: &[&str], figures: &[FigureRow]) -> Vec<(String, String)> {
    let mut headlines = Vec::new();
    for &key in keys {
        if let Some(row) = figures.iter().find(|row| row.key == key) {
            headlines.push((row.label.clone(), row.value.clone()));
        }
    }
    headlines
}

/// Checks the hashes of a run, and writes its report around the puzzle's own account of it.
pub fn report_page(
    run: &Run,
    resources: Resources,
    give_account: fn(&Subject) -> Result<Account>,
) -> Result<Page> {
    let state = run.scrutinise(|_, _| Ok(Scrutiny::HashIfPresent))?;
    refuse_damage(run, &state)?;
    let stop = Stop::default();
    let summary = run.summarise(&state)?;
    let inputs = run.inputs(&state, resources, &stop);
    let mut tables = Vec::new();
    let mut missing = Vec::new();
    let pruned = run.folder.pruned()?;
    for table in run.finished_tables(&inputs) {
        if pruned.contains_key(table.name) {
            continue;
        }
        if inputs.table(table.clone()).require_all().is_ok() {
            tables.push(table);
        } else {
            missing.push(table.name);
        }
    }
    let subject = Subject { run, inputs: &inputs, summary: &summary, tables: &tables };
    let mut account = give_account(&subject)?;
    if let Some(title) = &run.goal.title {
        account.title.clone_from(title);
    }
    if !pruned.is_empty() {
        let names = Vec::from_iter(pruned.into_keys()).join(", ");
        account.subject += &format!(
            " These tables were pruned, and what is drawn from them is left out: {names}."
        );
    }
    let figures = figures::rows(run, &summary);
    let shortfall = shortfall(&summary, &missing);
    let is_complete = shortfall.is_none();
    let mut warnings = Vec::from_iter(shortfall);
    if figures.iter().any(FigureRow::differs_from_reference) {
        warnings.push("A figure differs from its reference. Do not publish this run.".to_owned());
    }
    let digest = if is_complete { Some(run.digest(&inputs)?) } else { None };
    let headlines = headlines(account.headlines, &figures);
    let mut report = Report::new(format!("the run {}", summary.pipeline), account);
    report.warnings = warnings;
    report.headlines = headlines;
    report.figures = figures;
    report.run = Some(RunFacts {
        settings: summary.manifest.settings.clone().into_iter().collect(),
        digest,
        stages: stage_table(&run.stage_statuses(&state, resources.threads, None)),
    });
    Ok(report.into_page(is_complete))
}
