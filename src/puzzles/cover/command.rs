//! `polycensus cover`.

use std::path::{Path, PathBuf};

use clap::{Args, Parser};

use super::answer::{Found, Listed, Sampled, Total};
use super::questions::cautions;
use crate::command::answer::{Printed, Printer};
use crate::command::flags::{Counting, Draws, Threads, Timeout};
use crate::command::log::warn;
use crate::command::subcommand::PuzzleCommand;
use crate::error::{Error, ErrorKind, Result};
use crate::exact_cover::{Hints, Problem};
use crate::input;
use crate::rounds::Runner;
use crate::stop::Stop;
use crate::text::units::{MIB, duration};

const MOST_FILE_BYTES: usize = 256 * MIB;

/// A count that is expected to take longer than this gets a warning.
const LONG_SECONDS: f64 = 3_600.0;

/// Count, solve or sample an exact cover problem, in Knuth's DLX format
#[derive(Parser)]
#[command(name = "cover")]
pub enum CoverCommand {
    /// Count the solutions, without listing them if that is quicker
    Count {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        counting: Counting,
    },

    /// List some solutions
    Solve {
        #[command(flatten)]
        source: Source,

        /// The most solutions to list
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        limit: u64,
    },

    /// Draw solutions at random, each exactly as likely as any other
    Sample {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        draws: Draws,

        #[command(flatten)]
        counting: Counting,
    },
}

#[derive(Args)]
pub struct Source {
    /// A file in Knuth's DLX format, or - for stdin
    file: PathBuf,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,
}

impl PuzzleCommand for CoverCommand {
    const RANK: u8 = 10;
    const EXAMPLES: &str = "\
polycensus cover count problem.dlx
polycensus cover solve problem.dlx --limit 3
polycensus cover sample problem.dlx --count 3 --seed 1";
    const STRAY_WORD_HINT: Option<&str> = None;

    fn execute(&self, printer: Printer) -> Result<Printed> {
        let (Self::Count { source, .. } | Self::Solve { source, .. } | Self::Sample { source, .. }) =
            self;
        let problem = &read_problem(&source.file)?;
        for caution in cautions(problem) {
            warn(caution);
        }
        let stop = &source.timeout.stop();
        source.threads.install(|| match self {
            Self::Count { counting, .. } => {
                printer.print(&Total { problem, found: count(problem, counting, stop)? })
            }
            Self::Solve { limit, .. } => printer.print(&Listed { problem, limit: *limit, stop }),
            Self::Sample { draws, counting, .. } => {
                printer.print(&sample(problem, draws, counting, stop)?)
            }
        })
    }
}

/// Turns the time limit into `None`.
fn in_time<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn count(problem: &Problem, counting: &Counting, stop: &Stop) -> Result<Found> {
    let workspace = counting.workspace(stop)?;
    let Some(counter) = in_time(workspace.plan(problem, &Hints::of(counting.method), true))? else {
        return Ok(Found::unknown(0_u8));
    };
    let seconds = counter.forecast().seconds;
    if seconds > LONG_SECONDS && workspace.stop().time_left().is_none() {
        warn(format_args!(
            "this count, by {}, may take {} of one thread; the pipeline cover-count can stop and resume",
            counter.description(),
            duration(seconds)
        ));
    }
    Ok(in_time(counter.count(&workspace))?
        .map_or_else(|| Found::unknown(counter.seen()), Found::all))
}

fn sample<'a>(
    problem: &'a Problem,
    draws: &Draws,
    counting: &Counting,
    stop: &Stop,
) -> Result<Sampled<'a>> {
    let workspace = counting.workspace(stop)?;
    let seed = draws.seed.get();
    let counter = workspace.plan_sample(problem, &Hints::of(counting.method));
    Ok(
        match in_time(counter.and_then(|counter| counter.sample(draws.count(), seed, &workspace)))?
        {
            Some((total, drawn)) => Sampled { problem, seed, found: Found::all(total), drawn },
            None => Sampled { problem, seed, found: Found::unknown(0_u8), drawn: Vec::new() },
        },
    )
}

/// `path` may be `-`, for stdin.
fn read_problem(path: &Path) -> Result<Problem> {
    let text = input::read_text_or_stdin(path, MOST_FILE_BYTES)?;
    text.parse().map_err(|cause: Error| {
        Error::input(format!("{}: {cause}", input::source_name(path))).with_source(cause)
    })
}
