//! `polycensus status`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use crate::command::answer::{Answer, Printed, Printer};
use crate::engine::Status;
use crate::error::Result;
use crate::pipeline::{Results, Runs, Standing};
use crate::present::inspection::write_status;
use crate::present::several::{results_json, write_results};
use crate::registry::registry;
use crate::store::submitted_jobs;
use crate::{api, cluster};

/// Unlike the library's call, this also asks Slurm which of the jobs are still queued.
pub fn status(folders: &[PathBuf], printer: Printer) -> Result<Printed> {
    if Runs::is_one_run(folders) {
        let mut status = api::status(&folders[0])?;
        if !status.is_complete() {
            status.queued = still_queued(&status.submitted);
        }
        return printer.print(&status);
    }
    let results = Runs::open(registry(), folders)?.results;
    let mut queued = Vec::new();
    for folder in folders.iter().filter(|_| !results.is_complete()) {
        queued.extend(still_queued(&submitted_jobs(folder)?));
    }
    printer.print(&SeveralStatus { results, queued })
}

fn still_queued(submitted: &[String]) -> Vec<String> {
    cluster::still_queued(submitted).into_iter().map(|job| job.number).collect()
}

struct SeveralStatus {
    results: Results,
    queued: Vec<String>,
}

impl Answer for SeveralStatus {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_results(&self.results, out)?;
        if !self.queued.is_empty() {
            writeln!(out, "In Slurm's queue: jobs {}", self.queued.join(" "))?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let mut json = results_json(&self.results);
        json["queued"] = self.queued.clone().into();
        json
    }

    /// As for one run, only damage counts.
    fn is_failure(&self) -> bool {
        self.results.rows.iter().any(|row| matches!(row.standing, Standing::Damaged(_)))
    }
}

impl Answer for Status {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_status(self, out)
    }

    fn json(&self) -> impl Serialize {
        self.to_json()
    }

    fn is_failure(&self) -> bool {
        !self.damage.is_empty()
    }
}
