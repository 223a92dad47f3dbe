//! The flags, and their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// Complete censuses of grid puzzles, written as Parquet.
#[derive(Parser)]
#[command(version, after_help = "The main job: polycensus run pell apad")]
pub struct Arguments {
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run pipelines, or resume them
    ///
    /// Each pipeline writes the run folder DIR/NAME. After an interruption the same command does
    /// only what is missing. On a finished run it checks the shards and prints the figures again.
    #[command(after_help = RUN_HELP)]
    Run(RunArguments),
}

const RUN_HELP: &str = "\
Built-in pipelines, with their settings and stages:
  pell     board=6x6               placements, tilings, variants
  apad     puzzle=apad max_swap=3  placements, configurations, edges, components
  packing  puzzle=apad max_swap=2  the same; puzzle may be a file

Examples:
  polycensus run pell apad
  polycensus run pell --set board=7x3 --out small
  polycensus run packing --set puzzle=my-puzzle.txt

Exit status: 0 done, 1 failed or found damage, 2 bad input or usage, 130 interrupted.";

#[derive(Args)]
pub struct RunArguments {
    /// A built-in name, or a TOML file
    #[arg(required = true, value_name = "PIPELINE")]
    pub pipelines: Vec<PathBuf>,

    /// The folder that holds the run folders
    #[arg(long, value_name = "DIR", default_value = "data/runs")]
    pub out: PathBuf,

    /// Change a setting, in each of the pipelines that has it; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,

    /// Threads that compute; the rows do not depend on it [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,

    /// Run only this stage, from the shards of the stages before it
    #[arg(long, value_name = "NAME")]
    pub stage: Option<String>,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as board=7x3")?;
    Ok((key.to_owned(), value.to_owned()))
}
