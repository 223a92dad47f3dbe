//! The commands that know no puzzle, and their help. Each one's flags are in its own file.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use super::compare::CompareArguments;
use super::export::ExportArguments;
use super::plan::PlanArguments;
use super::prune::PruneArguments;
use super::publish::PublishArguments;
use super::report::ReportArguments;
use super::reproduce::ReproduceArguments;
use super::run::RunArguments;
use super::site::SiteArguments;
use super::submit::SubmitArguments;
use super::verify::VerifyArguments;
use crate::command::output::OutputFolder;

/// Complete censuses of grid puzzles, written as Parquet.
#[derive(Parser)]
#[command(
    version,
    after_help = "The main job is the first example. Each command has more in its own --help."
)]
pub struct Arguments {
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum CensusCommand {
    /// Run pipelines, or resume them
    ///
    /// Each pipeline writes the run folder DIR/NAME. After an interruption the same command does
    /// only what is missing. On a finished run it checks the shards and prints the figures again.
    /// With --each, DIR/NAME is a study: a folder of runs, and a table of their results. A run that
    /// fails stops no other.
    #[command(after_help = RUN_HELP)]
    Run(RunArguments),

    /// Estimate a run's rows, time, disk and memory
    ///
    /// It samples the search for a few seconds, and writes nothing. Expect the estimates to be within
    /// a factor of two on this machine.
    Plan(PlanArguments),

    /// Spread a run over a Slurm cluster
    ///
    /// Each stage becomes a job array that waits for the one before. DIR, this program and the
    /// current folder must be on a file system that the nodes share. The same command again submits
    /// only what is missing.
    Submit(SubmitArguments),

    /// Show a run's stages, tasks, rate and time left, even while it is going
    Status {
        /// A run folder, such as data/runs/pell; a study or several runs get a line for each run
        #[arg(required = true, value_name = "RUN")]
        runs: Vec<PathBuf>,
    },

    /// Check a run's hashes and mathematics, and print a digest of its rows
    ///
    /// Exit status 0 means that the run is complete and passed every check. Equal datasets have equal
    /// digests, wherever they were made. Nothing in the folder is changed.
    Verify(VerifyArguments),

    /// Write one page of a run's figures, charts and extreme cases
    ///
    /// The page needs no other file and no network. A run that is not complete gets one that says so.
    Report(ReportArguments),

    /// Write a table of a run as CSV or JSON Lines, with its boards as text
    ///
    /// A study, or several runs, also has the table results, with the figures of each run.
    Export(ExportArguments),

    /// Show the settings, figures and tables in which two runs differ
    Compare(CompareArguments),

    /// Remove tables from a complete run, and keep its figures and its digest
    ///
    /// The run still reports and verifies, and polycensus run on its folder rebuilds the tables.
    Prune(PruneArguments),

    /// Write a folder that others can use: tables, a dataset card, a citation file, checksums and the report
    ///
    /// The run is verified first. The folder has no logs, host names or local paths, and nothing is uploaded.
    Publish(PublishArguments),

    /// Show the built-in pipelines and puzzles
    List,

    /// Compute the reference figures afresh, and show each with its source
    ///
    /// Exit status 1 means that a figure differs.
    Reproduce(ReproduceArguments),

    /// Write static pages on which to play the puzzles
    Site(SiteArguments),
}

// The help lists these last, after the puzzles' commands.
#[derive(Subcommand)]
pub enum ShellCommand {
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell to write it for
        shell: Shell,
    },

    /// Print the man page
    Man {
        /// Instead write it in this folder, with a page for each command
        #[arg(long, value_name = "DIR")]
        out: Option<OutputFolder>,
    },
}

const RUN_HELP: &str = "\
polycensus list shows the built-in pipelines, with their settings and stages.

Exit status: 0 done, 1 failed or found damage, 2 bad input or usage, 130 interrupted.";
