//! `polycensus run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use serde_json::Value;

use super::job::JobArguments;
use super::progress::ProgressDisplay;
use crate::command::answer::Answer;
use crate::command::interrupt;
use crate::command::log::log;
use crate::engine::Part;
use crate::error::Result;
use crate::machine;
use crate::pipeline::{self, Outcome, RunOptions};
use crate::present::several::{results_json, write_results};
use crate::present::summary::write_summary;
use crate::registry::registry;
use crate::stop::Stop;
use crate::text::units::{parse_duration, shell_word};

#[derive(Args)]
pub struct RunArguments {
    /// A built-in name, a TOML file, or the folder of a run or a study
    #[arg(required = true, value_name = "PIPELINE")]
    pipelines: Vec<PathBuf>,

    #[command(flatten)]
    job: JobArguments,

    /// Run only this stage, from the shards of the stages before it
    #[arg(long, value_name = "NAME")]
    stage: Option<String>,

    /// Run only share I of N of that stage, or of a study's runs, counting from 0; parts may run at once, anywhere
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,

    /// Take over the finished stages of this run or study, as far as the settings agree
    #[arg(long, value_name = "RUN")]
    from: Option<String>,

    /// Stop after this long, such as 8h or 90m, as Ctrl-C would
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Start even if the run is not expected to fit on the disk
    #[arg(long)]
    skip_disk_check: bool,
}

pub struct FinishedRuns {
    outcomes: Vec<Outcome>,
}

pub fn run(arguments: &RunArguments, is_json: bool) -> Result<FinishedRuns> {
    let stop = Stop::default().after(arguments.time_limit);
    interrupt::watch_signals(Some(stop.clone()), is_json);
    if let Some(limit) = arguments.time_limit {
        interrupt::watch_time(limit, &stop, is_json);
    }
    let pipelines = arguments.job.load(&arguments.pipelines)?;
    let options = RunOptions {
        stage: arguments.stage.clone(),
        part: arguments.part,
        from: arguments.from.as_ref().map(PathBuf::from),
        skip_disk_check: arguments.skip_disk_check,
        stop,
        ..arguments.job.options()
    };
    if options.memory.is_none() {
        machine::reuse_freed_memory();
    }
    let display = ProgressDisplay::default();
    let finished = FinishedRuns {
        outcomes: pipeline::run(registry(), &pipelines, &options, &|event| display.show(event))?,
    };
    // The JSON has no place for this advice.
    if is_json {
        for folder in finished.folders() {
            log(&how_to_report(folder));
        }
    }
    Ok(finished)
}

fn how_to_report(folder: &Path) -> String {
    format!("To see it as a page: polycensus report {}", shell_word(&folder.to_string_lossy()))
}

impl FinishedRuns {
    fn folders(&self) -> impl Iterator<Item = &Path> {
        self.outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Run(summary) => Some(summary.folder()),
            Outcome::Study(study, ..) => Some(study.folder.path()),
            Outcome::Failed(..) => None,
        })
    }

    /// Each names its run, and says why that failed.
    fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        for outcome in &self.outcomes {
            match outcome {
                Outcome::Run(_) => {}
                Outcome::Study(_, _, errors) => {
                    failures.extend(errors.iter().map(ToString::to_string))
                }
                Outcome::Failed(name, error) => failures.push(format!("{name}: {error}")),
            }
        }
        failures
    }
}

#[derive(Default, Serialize)]
struct RunsJson {
    runs: Vec<RunJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    studies: Vec<Value>,
    /// It has a line for each run that failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    error: String,
}

#[derive(Serialize)]
struct RunJson {
    /// All that `summary.json` holds.
    #[serde(flatten)]
    summary: Value,
    folder: String,
}

impl Answer for FinishedRuns {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for outcome in &self.outcomes {
            match outcome {
                Outcome::Run(summary) => write_summary(summary, out)?,
                Outcome::Study(_, results, _) => write_results(results, out)?,
                Outcome::Failed(name, error) => writeln!(out, "{name}: FAILED: {error}")?,
            }
            writeln!(out)?;
        }
        for folder in self.folders() {
            writeln!(out, "{}", how_to_report(folder))?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let mut json = RunsJson { error: self.failures().join("\n"), ..RunsJson::default() };
        for outcome in &self.outcomes {
            match outcome {
                Outcome::Run(summary) => {
                    let folder = summary.folder().display().to_string();
                    json.runs.push(RunJson { summary: summary.to_json(), folder });
                }
                Outcome::Study(_, results, _) => json.studies.push(results_json(results)),
                Outcome::Failed(..) => {}
            }
        }
        json
    }

    fn is_failure(&self) -> bool {
        !self.failures().is_empty()
    }
}
