//! Calls Slurm's commands.

use std::io::Write;
use std::process::{Command, Stdio};

use super::Batch;
use crate::error::{Error, Result};

/// Looked for rather than called, so that nothing is submitted or written in vain.
pub fn check_installed() -> Result<()> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    if std::env::split_paths(&folders).any(|folder| folder.join("sbatch").is_file()) {
        return Ok(());
    }
    Err(Error::system(
        "cannot find sbatch: submit needs a Slurm cluster; --dry-run prints the scripts without one",
    ))
}

/// Returns the job's id.
pub fn sbatch(batch: &Batch, waits_for: &[String]) -> Result<String> {
    let mut command = Command::new("sbatch");
    command
        .args(&batch.options)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if !waits_for.is_empty() {
        command.arg(format!("--dependency=afterok:{}", waits_for.join(":")));
    }
    let output = command.spawn().and_then(|mut child| {
        // If sbatch refuses an option it reads no script, and says why.
        let _ = child.stdin.take().expect("it is piped").write_all(batch.script.as_bytes());
        child.wait_with_output()
    });
    let output = output.map_err(|cause| Error::system(format!("cannot run sbatch: {cause}")))?;
    let [said, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // A site's wrapper may print a greeting first, and a cluster's name may follow the id.
    let line = said.trim().lines().last().unwrap_or_default();
    match line.split(|symbol: char| !symbol.is_ascii_digit()).find(|digits| !digits.is_empty()) {
        Some(id) if output.status.success() => Ok(id.to_owned()),
        None if output.status.success() => Err(Error::system(format!(
            "sbatch gave no job id for \"{}\"; if it is in the queue, cancel it",
            batch.title
        ))),
        _ => Err(Error::system(format!(
            "sbatch did not accept \"{}\": {}{}",
            batch.title,
            said.trim(),
            complaint.trim()
        ))),
    }
}

/// Those of `ids` that are pending or running. If Slurm does not say, none: doubled work is harmless.
pub fn still_queued(mut ids: Vec<String>) -> Vec<String> {
    if !ids.is_empty() {
        let output = Command::new("squeue").args(["--me", "--noheader", "--format=%F"]).output();
        let listed = output
            .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
            .unwrap_or_default();
        ids.retain(|id| listed.split_whitespace().any(|queued| queued == id));
    }
    ids
}
