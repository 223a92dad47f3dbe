//! Estimates, status and verdicts as plain text.

use std::io::{self, Write};
use std::path::Path;

use super::summary::{heading, write_table};
use crate::engine::{Estimate, Remedy, StageStatus, Status, Verification};
use crate::text::units::{disk_size, duration, grouped, memory_size, shell_word};

/// Rounds to two significant digits, which are all that a sample supports.
fn rounded(count: u64) -> String {
    if count == u64::MAX {
        return "over 10^19".to_owned();
    }
    let dropped_digits = count.checked_ilog10().unwrap_or(0).saturating_sub(1);
    let unit = 10_u64.pow(dropped_digits);
    grouped(count.saturating_add(unit / 2) / unit * unit)
}

pub fn write_estimate(estimate: &Estimate, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{}: estimates from samples, for --threads {} --memory {}",
        heading(&estimate.pipeline, &estimate.manifest),
        estimate.resources.threads,
        memory_size(estimate.resources.budget()),
    )?;
    write_table(estimate_rows(estimate).iter(), 0, out)?;
    if let Some(free) = estimate.free_disk {
        let outcome = if free < estimate.disk_bytes() { ", so this run does NOT fit" } else { "" };
        writeln!(out, "The disk has {} free{outcome}.", disk_size(free))?;
    }
    for warning in estimate.warnings() {
        writeln!(out, "Warning: {warning}.")?;
    }
    Ok(())
}

fn estimate_rows(estimate: &Estimate) -> Vec<[String; 6]> {
    let mut rows = vec![["Stage", "Tasks", "Rows", "Time", "Disk", "Memory"].map(String::from)];
    for stage in &estimate.stages {
        let (_, rows_of_main_table) = stage.rows[0];
        rows.push([
            stage.name.to_owned(),
            grouped(stage.tasks),
            rounded(rows_of_main_table),
            duration(stage.seconds),
            disk_size(stage.bytes),
            memory_size(stage.memory),
        ]);
    }
    rows.push([
        "Whole run".to_owned(),
        String::new(),
        String::new(),
        duration(estimate.seconds()),
        disk_size(estimate.disk_bytes()),
        memory_size(estimate.memory_bytes()),
    ]);
    rows
}

pub fn write_status(status: &Status, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{}: {}", heading(&status.pipeline, &status.manifest), status.state())?;
    if !status.is_complete() {
        write!(out, ", about {} left", duration(status.seconds_left()))?;
    }
    writeln!(out)?;

    let headings = ["Stage", "Tasks", "Rows", "Disk", "Rows a second", "Time left"];
    let mut rows = vec![headings.map(String::from)];
    rows.extend(status.stages.iter().map(status_row));
    write_table(rows.iter(), 0, out)?;

    for worker in &status.workers {
        writeln!(out, "  Running: {worker}")?;
    }
    if let Some(reason) = &status.failure {
        writeln!(out, "  Failed: {reason}")?;
    }
    if !status.pruned.is_empty() {
        writeln!(out, "  Pruned: {}", status.pruned.join(", "))?;
    }
    for damage in &status.damage {
        writeln!(out, "  Damage: {damage}")?;
    }
    for stage in &status.stages {
        if let Some(warning) = &stage.warning {
            writeln!(out, "  Warning: {warning}")?;
        }
    }
    if !status.queued.is_empty() {
        writeln!(out, "  In Slurm's queue: jobs {}", status.queued.join(" "))?;
    }
    write_next_step(status, out)
}

fn status_row(stage: &StageStatus) -> [String; 6] {
    let tasks = stage.tasks.map_or("?".to_owned(), |tasks| tasks.to_string());
    let rate = stage.rows_per_second.map_or("-".to_owned(), |rate| rounded(rate as u64));
    let is_done = stage.tasks == Some(stage.done);
    [
        stage.name.to_owned(),
        format!("{}/{tasks}", stage.done),
        grouped(stage.rows),
        disk_size(stage.bytes),
        rate,
        if is_done { "done".to_owned() } else { duration(stage.seconds_left) },
    ]
}

fn write_next_step(status: &Status, out: &mut dyn Write) -> io::Result<()> {
    if status.is_complete() {
        return writeln!(out, "Only sizes were checked; `polycensus verify` checks every row.");
    }
    if status.is_running() || !status.queued.is_empty() {
        return Ok(());
    }
    if !status.submitted.is_empty() {
        writeln!(
            out,
            "Its Slurm jobs are not in the queue. If they failed, logs/slurm-*.out says why; \
             submit again."
        )?;
    }
    writeln!(out, "{}", how_to_resume(&status.folder, status.has_strays))
}

pub(super) fn how_to_resume(folder: &Path, has_strays: bool) -> String {
    let start = if has_strays { "Once what does not belong is moved away, this" } else { "This" };
    // A bare name could be taken for a built-in pipeline.
    let is_bare_name = folder.is_relative() && folder.components().count() == 1;
    let prefix = if is_bare_name { "./" } else { "" };
    let argument = shell_word(&format!("{prefix}{}", folder.display()));
    format!("{start} does what is missing or damaged: polycensus run {argument}")
}

pub fn write_verification(verification: &Verification, out: &mut dyn Write) -> io::Result<()> {
    let state = if verification.is_ok() { "verified" } else { "NOT verified" };
    writeln!(out, "{}: {state}", heading(&verification.pipeline, &verification.manifest))?;
    for check in &verification.passed {
        writeln!(out, "  ok    {check}")?;
    }
    for check in &verification.unchecked {
        writeln!(out, "  note  {check}")?;
    }
    for problem in verification.problems() {
        writeln!(out, "  FAIL  {problem}")?;
    }
    match verification.digest() {
        Some(digest) => writeln!(out, "Digest: {digest}"),
        None => writeln!(out, "{}", remedy_text(verification.remedy, &verification.folder)),
    }
}

fn remedy_text(remedy: Remedy, folder: &Path) -> String {
    match remedy {
        Remedy::Wait => {
            "The run is still going; `polycensus status` shows how far it is.".to_owned()
        }
        Remedy::Run => how_to_resume(folder, false),
        Remedy::MoveStraysAndRun => how_to_resume(folder, true),
        Remedy::StartAfresh => {
            "The files are as they were written, so the computation was at fault. Do not publish this\n\
             run: repeat it in a new folder, and report a bug if that fails too."
                .to_owned()
        }
    }
}
