//! Several runs at once, as plain text and as JSON: their results, their plan and their verdict.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::inspection::how_to_resume;
use super::summary::{brief, write_table};
use crate::pipeline::{Results, Row, RunsVerification, Standing, StudyPlan};
use crate::text::units::{counted, disk_size, duration, grouped, memory_size};

const STANDINGS: [&str; 5] = ["complete", "running", "waiting", "failed", "skipped"];

/// A longer table shows only so many of its complete runs, and so many of its waiting ones.
const MOST_SHOWN: usize = 40;
const MOST_FIGURES_SHOWN: usize = 4;

/// How many runs have each standing, such as "3 complete, 1 failed".
pub fn standings(results: &Results) -> String {
    let mut counts = Vec::new();
    for name in STANDINGS {
        let count = results.count(name);
        if count > 0 {
            counts.push(format!("{} {name}", grouped(count)));
        }
    }
    counts.join(", ")
}

/// The values of the settings that vary. A drawing is put on one line.
pub fn setting_cells(results: &Results, row: &Row) -> Vec<String> {
    let value = |key: &String| {
        row.settings.get(key).map_or("-".to_owned(), |value| value.trim().replace('\n', "/"))
    };
    results.keys.iter().map(value).collect()
}

fn results_table(results: &Results) -> (Vec<Vec<String>>, usize) {
    let mut figures = results.figures();
    figures.truncate(MOST_FIGURES_SHOWN);
    let mut headings = results.keys.clone();
    headings.push("state".to_owned());
    headings.extend(figures.iter().map(|figure| figure.key.to_owned()));

    let mut table = vec![headings];
    let mut shown = [0; STANDINGS.len()];
    let mut left_out = 0;
    for row in &results.rows {
        let name = row.standing.name();
        let shown_alike =
            &mut shown[STANDINGS.iter().position(|&known| known == name).expect("all are listed")];
        if *shown_alike == MOST_SHOWN {
            left_out += 1;
            continue;
        }
        *shown_alike += 1;
        let mut cells = setting_cells(results, row);
        cells.push(name.to_owned());
        cells.extend(
            figures.iter().map(|figure| row.figure(figure.key).map(brief).unwrap_or_default()),
        );
        table.push(cells);
    }
    (table, left_out)
}

pub fn write_results(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{}: {}; {}",
        results.title,
        counted(results.rows.len() as u64, "run"),
        standings(results)
    )?;
    let (table, left_out) = results_table(results);
    write_table(table.iter(), 0, out)?;
    if left_out > 0 {
        writeln!(out, "  ... and {} more, which polycensus export lists", grouped(left_out))?;
    }
    let more_figures = results.figures().len().saturating_sub(MOST_FIGURES_SHOWN);
    if more_figures > 0 {
        let more = counted(more_figures as u64, "more figure");
        writeln!(out, "  The table results has {more}, which polycensus export lists.")?;
    }
    let mut skipped = 0;
    for Row { name, standing, .. } in &results.rows {
        if let Some(reason) = standing.failure() {
            writeln!(out, "  Failed: {name}: {reason}")?;
        } else if let Standing::Skipped(reason) = standing
            && skipped < MOST_SHOWN
        {
            writeln!(out, "  Skipped: {name}: {reason}")?;
            skipped += 1;
        }
    }
    let Some(folder) = &results.folder else { return Ok(()) };
    writeln!(out, "  Data: {}", folder.display())?;
    writeln!(out, "    the table results, and a folder for each run")?;
    if !results.is_complete() && results.count("running") == 0 {
        writeln!(out, "{}", how_to_resume(folder, false))?;
    }
    Ok(())
}

fn row_json(row: &Row) -> Value {
    let figures = Map::from_iter(
        row.figures.iter().map(|figure| (figure.key.to_owned(), figure.value.clone())),
    );
    json!({
        "name": row.name,
        "folder": row.folder.to_string_lossy(),
        "settings": row.settings,
        "state": row.standing.name(),
        "reason": row.standing.reason(),
        "figures": figures,
    })
}

pub fn results_json(results: &Results) -> Value {
    let counts =
        Map::from_iter(STANDINGS.map(|name| (name.to_owned(), results.count(name).into())));
    json!({
        "pipeline": results.title,
        "folder": results.folder.as_ref().map(|folder| folder.to_string_lossy()),
        "complete": results.is_complete(),
        "counts": counts,
        "runs": Vec::from_iter(results.rows.iter().map(row_json)),
    })
}

pub fn write_plan(plan: &StudyPlan, out: &mut dyn Write) -> io::Result<()> {
    let results = &plan.results;
    let whole = plan.in_all();
    writeln!(
        out,
        "{}: {} of {} to do, cheapest first; estimates from samples, for --threads {} --memory {}",
        results.title,
        grouped(plan.runs.len()),
        counted(results.rows.len() as u64, "run"),
        whole.resources.threads,
        memory_size(whole.resources.budget()),
    )?;
    let mut table = vec![["Run", "Time", "Disk", "Memory"].map(String::from)];
    let estimates = plan.runs.iter().filter_map(|run| {
        Some((results.rows[run.index].name.as_str(), run.estimate.as_ref().ok()?))
    });
    let mut estimates = Vec::from_iter(estimates);
    let cheaper = estimates.len().saturating_sub(MOST_SHOWN);
    if cheaper > 0 {
        estimates.drain(..cheaper);
        table.push([
            format!("{} cheaper", grouped(cheaper)),
            String::new(),
            String::new(),
            String::new(),
        ]);
    }
    estimates.push(("All", &whole));
    for (name, estimate) in estimates {
        table.push([
            name.to_owned(),
            duration(estimate.seconds()),
            disk_size(estimate.disk_bytes()),
            memory_size(estimate.memory_bytes()),
        ]);
    }
    write_table(table.iter(), 0, out)?;
    if let Some(free) = whole.free_disk {
        writeln!(out, "The disk has {} free.", disk_size(free))?;
    }
    for (name, remark) in plan.remarks() {
        writeln!(out, "Warning: {name}: {remark}.")?;
    }
    Ok(())
}

pub fn plan_json(plan: &StudyPlan) -> Value {
    let mut runs = Vec::from_iter(plan.results.rows.iter().map(row_json));
    for run in &plan.runs {
        match &run.estimate {
            Ok(estimate) => runs[run.index]["plan"] = estimate.to_json(),
            Err(refusal) => runs[run.index]["reason"] = refusal.to_string().into(),
        }
    }
    let mut whole = plan.in_all().to_json();
    whole["stages"] = json!([]);
    whole["warnings"] =
        plan.remarks().iter().map(|(name, remark)| format!("{name}: {remark}")).collect();
    whole["runs"] = runs.into();
    whole
}

pub fn write_verdict(verdict: &RunsVerification, out: &mut dyn Write) -> io::Result<()> {
    let state = if verdict.problems.is_empty() { "verified" } else { "NOT verified" };
    writeln!(out, "{}: {state}", verdict.title)?;
    for run in &verdict.runs {
        let Some(digest) = run.digest() else { continue };
        writeln!(out, "  ok    {}  {digest}", run.folder.display())?;
    }
    let mut notes = Vec::from_iter(verdict.runs.iter().flat_map(|run| &run.unchecked));
    notes.sort_unstable();
    for alike in notes.chunk_by(|first, second| first == second) {
        writeln!(out, "  note  in {}, {}", counted(alike.len() as u64, "run"), alike[0])?;
    }
    if verdict.skipped > 0 {
        writeln!(
            out,
            "  note  {} skipped, as making no sense",
            counted(verdict.skipped as u64, "run")
        )?;
    }
    for problem in &verdict.problems {
        writeln!(out, "  FAIL  {problem}")?;
    }
    match &verdict.digest {
        Some(digest) => writeln!(out, "Digest: {digest}"),
        None => Ok(()),
    }
}

pub fn verdict_json(verdict: &RunsVerification) -> Value {
    json!({
        "pipeline": verdict.title,
        "ok": verdict.problems.is_empty(),
        "digest": verdict.digest,
        "problems": verdict.problems,
        "skipped": verdict.skipped,
        "runs": Vec::from_iter(verdict.runs.iter().map(|run| run.to_json())),
    })
}
