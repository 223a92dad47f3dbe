//! `polycensus submit`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::each::Each;
use super::job::JobArguments;
use crate::cluster;
use crate::cluster::{Batch, Commands, JobId, Submission, as_shell_script, path_text};
use crate::command::answer::Answer;
use crate::command::invocation;
use crate::command::log::warn;
use crate::error::{IoContext, Result};
use crate::pipeline::{self, Pipeline, RunOptions};
use crate::registry::registry;
use crate::text::units::shell_word;

#[derive(Args)]
pub struct SubmitArguments {
    /// A built-in name, a TOML file, or the folder of a run or a study
    #[arg(required = true, value_name = "PIPELINE")]
    pipelines: Vec<PathBuf>,

    /// The most jobs in each stage's array, or in that of a study
    #[arg(long, value_name = "N")]
    parts: usize,

    /// Print the scripts, and submit nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    job: JobArguments,

    /// Submit even if the run is not expected to fit on the disk
    #[arg(long)]
    skip_disk_check: bool,

    /// Passed to every call of sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    sbatch_options: Vec<String>,
}

pub struct Submitted {
    folder: PathBuf,
    /// The whole path of the folder for the jobs' output.
    logs: String,
    is_dry: bool,
    submission: Submission,
}

pub fn submit(arguments: &SubmitArguments) -> Result<Each<Submitted>> {
    let pipelines = arguments.job.load(&arguments.pipelines)?;
    let options =
        RunOptions { skip_disk_check: arguments.skip_disk_check, ..arguments.job.options() };
    pipeline::check_all(registry(), &pipelines, &options)?;
    let mut submitted = Vec::new();
    for (name, pipeline) in arguments.pipelines.iter().zip(&pipelines) {
        submitted.push(submit_one(arguments, name, pipeline, &options)?);
    }
    Ok(Each::new("submissions", submitted))
}

fn submit_one(
    arguments: &SubmitArguments,
    name: &Path,
    pipeline: &Pipeline,
    options: &RunOptions,
) -> Result<Submitted> {
    let job = &arguments.job;
    let commands = Commands {
        arguments: arguments_of_run(job, name, pipeline)?,
        program: invocation::program().cannot("find", Path::new("this program"))?,
        folder: std::env::current_dir().cannot("find", Path::new("the current folder"))?,
        threads_from_slurm: job.limits.threads.is_none(),
        parts: arguments.parts,
        sbatch_options: arguments.sbatch_options.clone(),
    };
    let is_dry = arguments.dry_run;
    let on_warning = |warning: &str| warn(warning);
    let submission =
        cluster::submit(registry(), pipeline, options, &commands, is_dry, &on_warning)?;
    let folder = pipeline.folder(&options.out);
    let logs = commands.folder.join(&folder).join("logs");
    Ok(Submitted { folder, logs: path_text(&logs)?.to_owned(), is_dry, submission })
}

/// The words that follow `polycensus run` in every job.
fn arguments_of_run(job: &JobArguments, name: &Path, pipeline: &Pipeline) -> Result<Vec<String>> {
    let mut words = vec![path_argument(name)?];
    words.extend(["--out".to_owned(), path_argument(&job.out)?]);
    for (flag, settings) in [("--set", &job.set), ("--each", &job.each)] {
        for (key, value) in settings.iter().filter(|(key, _)| pipeline.key_named(key).is_ok()) {
            words.extend([flag.to_owned(), format!("{key}={value}")]);
        }
    }
    if let Some(threads) = job.limits.threads {
        words.extend(["--threads".to_owned(), threads.to_string()]);
    }
    if let Some(bytes) = job.limits.memory {
        words.extend(["--memory".to_owned(), format!("{bytes}B")]);
    }
    Ok(words)
}

/// The path in a form that cannot be read as a flag.
fn path_argument(path: &Path) -> Result<String> {
    let text = path_text(path)?;
    Ok(if text.starts_with('-') { format!("./{text}") } else { text.to_owned() })
}

fn job_numbers(jobs: &[JobId]) -> Vec<&str> {
    jobs.iter().map(|job| job.number.as_str()).collect()
}

#[derive(Serialize)]
struct SubmittedJson<'a> {
    folder: String,
    dry_run: bool,
    jobs: Vec<JobJson<'a>>,
    still_queued: Vec<&'a str>,
}

#[derive(Serialize)]
struct JobJson<'a> {
    /// A dry run has no ids.
    id: Option<&'a str>,
    stage: Option<&'a str>,
    parts: &'a [usize],
    options: &'a [String],
    script: &'a str,
    cluster: Option<&'a str>,
}

impl<'a> JobJson<'a> {
    fn new(batch: &'a Batch) -> Self {
        let id = batch.id.as_ref();
        Self {
            id: id.map(|id| id.number.as_str()),
            stage: batch.stage,
            parts: &batch.parts,
            options: &batch.options,
            script: &batch.script,
            cluster: id.and_then(|id| id.cluster.as_deref()),
        }
    }
}

impl Answer for Submitted {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.submission {
            Submission::Nothing => {
                // What a dry run prints is a shell script.
                if self.is_dry {
                    write!(out, "# ")?;
                }
                return writeln!(out, "The run is complete, so there is nothing to submit.");
            }
            Submission::Steps(steps) if self.is_dry => {
                return out.write_all(as_shell_script(steps, &self.logs).as_bytes());
            }
            Submission::Steps(steps) => {
                for batch in steps.iter().flatten() {
                    let id = batch.id.as_ref().expect("it was submitted");
                    writeln!(out, "Job {}: {}", id.number, batch.title)?;
                }
            }
            Submission::StillQueued(jobs) => {
                let list = job_numbers(jobs).join(" ");
                writeln!(out, "Nothing was submitted: jobs {list} are still queued for this run.")?;
                writeln!(out, "To replace them, first: {}", cluster::cancel_command(jobs))?;
            }
        }
        let folder = shell_word(&self.folder.to_string_lossy());
        writeln!(out, "Watch it with: polycensus status {folder}")
    }

    fn json(&self) -> impl Serialize {
        let mut jobs = Vec::new();
        let mut still_queued = Vec::new();
        match &self.submission {
            Submission::Nothing => {}
            Submission::Steps(steps) => jobs.extend(steps.iter().flatten().map(JobJson::new)),
            Submission::StillQueued(ids) => still_queued = job_numbers(ids),
        }
        let folder = self.folder.display().to_string();
        SubmittedJson { folder, dry_run: self.is_dry, jobs, still_queued }
    }
}
