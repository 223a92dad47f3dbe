//! `polycensus pell`.

mod explain;
mod set;
mod show;
mod solve;
mod variants;

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Parser, Subcommand, value_parser};

use crate::command::answer::{Printed, Printer};
use crate::command::flags::{Drawing, Effort, Pace};
use crate::command::subcommand::PuzzleCommand;
use crate::error::{Error, Result};
use crate::input::parse_board;

/// Solve, explain, draw and set Pell puzzles
#[derive(Parser)]
#[command(name = "pell")]
pub struct PellArguments {
    #[command(subcommand)]
    command: PellCommand,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Subcommand)]
enum PellCommand {
    /// Count and draw the solutions of a clue board
    Solve {
        /// X, O and . with / between rows, such as X.O/XOX; or a file, or - for stdin
        #[arg(allow_hyphen_values = true)]
        board: String,

        /// The most solutions that --json lists, from 2; two are drawn
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(2..=100_000))]
        limit: u64,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Solve a clue board in a few passages, as a person would, and grade it
    Explain {
        /// X, O and . with / between rows; or a file, or - for stdin
        #[arg(allow_hyphen_values = true)]
        board: String,

        #[command(flatten)]
        pace: Pace,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Draw a clue board, a tiling, or a row of a run
    Show(show::ShowArguments),

    /// Find the row that a census has for a tiling, or for a clue board with one solution
    Find {
        /// The folder of a pell run
        run: PathBuf,

        /// Any turned or flipped image, with / between rows; or a file, or - for stdin
        #[arg(allow_hyphen_values = true)]
        tiling: String,
    },

    /// Set a puzzle that has exactly one solution
    Generate(set::GenerateArguments),

    /// The puzzle of a date: easy on Monday, and expert by Sunday
    Daily(set::DailyArguments),

    /// Count the solutions of each variant of a tiling, and list its rivals
    Variants {
        /// Each cell's strip by its length, such as 333/221; or a file, or - for stdin
        tiling: String,
    },
}

impl PuzzleCommand for PellArguments {
    const RANK: u8 = 40;
    const EXAMPLES: &str = "\
polycensus pell daily
polycensus pell daily 2027-01-04 --count 7 --html week.html
polycensus pell solve ..XX../.XX.../..XO../..XXO./OOO.X./O....O
polycensus pell explain ..XX../.XX.../..XO../..XXO./OOO.X./O....O
polycensus pell show X.O/XOX
polycensus pell show data/runs/pell 12 --variant 5
polycensus pell find data/runs/pell 777888/745558/742258/741358/743368/666668
polycensus pell generate --board 14x15 --grade hard --seed 1
polycensus pell variants 777888/745558/742258/741358/743368/666668";
    const STRAY_WORD_HINT: Option<&str> =
        Some("A board with spaces goes in quotes. For the census: polycensus run pell");

    fn execute(&self, printer: Printer) -> Result<Printed> {
        execute(self, printer)
    }
}

/// Reads a clue board or a tiling, from the argument itself or from the file that it names.
fn read<T: FromStr<Err = Error>>(argument: &str) -> Result<T> {
    parse_board(argument, |text| T::from_str(text).map_err(|fault| fault.to_string()))
}

fn execute(PellArguments { command, effort }: &PellArguments, printer: Printer) -> Result<Printed> {
    match command {
        PellCommand::Solve { board, limit, drawing } => {
            let clues = read(board)?;
            effort.ask(printer, |stop, printer| {
                printer.print(&solve::solve(clues, *limit, drawing, stop)?)
            })
        }
        PellCommand::Explain { board, pace, drawing } => {
            let clues = read(board)?;
            effort.ask(printer, |stop, printer| {
                printer.print(&explain::explain(clues, pace, drawing, stop)?)
            })
        }
        PellCommand::Show(arguments) => printer.print(&show::show(arguments)?),
        PellCommand::Find { run, tiling } => {
            effort.ask(printer, |stop, printer| printer.print(&show::find(run, tiling, stop)?))
        }
        PellCommand::Generate(arguments) => {
            effort.ask(printer, |stop, printer| printer.print(&set::generate(arguments, stop)?))
        }
        PellCommand::Daily(arguments) => {
            effort.ask(printer, |stop, printer| printer.print(&set::daily(arguments, stop)?))
        }
        PellCommand::Variants { tiling } => {
            let tiling = read(tiling)?;
            effort.ask(printer, |stop, printer| printer.print(&variants::variants(&tiling, stop)?))
        }
    }
}
