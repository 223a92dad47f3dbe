//! Calls Slurm's commands.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::{Command, Output, Stdio};

use super::{Batch, JobId};
use crate::error::{Error, Result};
use crate::text::units::shell_words;

fn cluster_option(cluster: Option<&str>) -> Option<String> {
    cluster.map(|name| format!("--clusters={name}"))
}

fn numbers_by_cluster(jobs: &[JobId]) -> BTreeMap<Option<&str>, Vec<&str>> {
    let mut numbers = BTreeMap::<_, Vec<&str>>::new();
    for job in jobs {
        numbers.entry(job.cluster.as_deref()).or_default().push(&job.number);
    }
    numbers
}

/// What a person types to end these jobs.
pub fn cancel_command(jobs: &[JobId]) -> String {
    let mut commands = Vec::new();
    for (cluster, numbers) in numbers_by_cluster(jobs) {
        let option = cluster_option(cluster);
        commands.push(shell_words(["scancel"].into_iter().chain(option.as_deref()).chain(numbers)));
    }
    commands.join("; ")
}

/// Fails if there is no `sbatch`. It is only looked for, so that nothing is submitted in vain.
pub fn check_installed() -> Result<()> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    if std::env::split_paths(&folders).any(|folder| folder.join("sbatch").is_file()) {
        return Ok(());
    }
    Err(Error::system(
        "cannot find sbatch: submit needs a Slurm cluster; --dry-run prints the scripts without one",
    ))
}

/// Runs `command` with `script` as its input.
fn output_given(mut command: Command, script: &str) -> std::io::Result<Output> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    // If sbatch refuses an option it reads no script, and says why.
    let _ = child.stdin.take().expect("it is piped").write_all(script.as_bytes());
    child.wait_with_output()
}

/// Submits `batch`. `cluster` overrides any choice of clusters among the batch's options.
pub fn sbatch(batch: &Batch, cluster: Option<&str>, waits_for: &[JobId]) -> Result<JobId> {
    let mut command = Command::new("sbatch");
    command.args(&batch.options).args(cluster_option(cluster));
    if !waits_for.is_empty() {
        let numbers = Vec::from_iter(waits_for.iter().map(|job| job.number.as_str()));
        command.arg(format!("--dependency={}:{}", batch.dependency, numbers.join(":")));
    }
    let output = output_given(command, &batch.script)
        .map_err(|cause| Error::system(format!("cannot run sbatch: {cause}")).with_source(cause))?;
    let said = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let everything = format!("{said}{}", String::from_utf8_lossy(&output.stderr));
        return Err(Error::system(format!(
            "sbatch did not accept \"{}\": {}",
            batch.title,
            everything.trim()
        )));
    }
    // A site's wrapper may print lines of its own, with numbers in them, before or after the id.
    let mut ids = BTreeSet::from_iter(said.lines().filter_map(|line| JobId::in_line(line.trim())));
    let fault = match ids.pop_first() {
        Some(id) if ids.is_empty() => return Ok(id),
        Some(_) => "more than one job id",
        None => "no job id",
    };
    Err(Error::system(format!(
        "sbatch gave {fault} for \"{}\"; if it is in the queue, cancel it. It said: {}",
        batch.title,
        said.trim()
    )))
}

/// Those of the `recorded` jobs that are pending or running. If Slurm does not say, none: doubled
/// work is harmless.
pub fn still_queued(recorded: &[String]) -> Vec<JobId> {
    let jobs = Vec::from_iter(recorded.iter().filter_map(|text| JobId::parse(text)));
    let mut queued = Vec::new();
    for (cluster, numbers) in numbers_by_cluster(&jobs) {
        let listed = squeue(cluster);
        for number in numbers {
            if listed.lines().any(|line| line.trim() == number) {
                let cluster = cluster.map(str::to_owned);
                queued.push(JobId { number: number.to_owned(), cluster });
            }
        }
    }
    queued
}

/// The numbers of this user's jobs, one to a line.
fn squeue(cluster: Option<&str>) -> String {
    let mut command = Command::new("squeue");
    // Without --all it leaves out the jobs in hidden partitions.
    command.args(["--me", "--all", "--noheader", "--format=%F"]).args(cluster_option(cluster));
    match command.output() {
        Ok(output) => String::from_utf8_lossy(&output.stdout).into_owned(),
        Err(_) => String::new(),
    }
}
