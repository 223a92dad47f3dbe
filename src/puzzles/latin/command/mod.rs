//! `polycensus latin`.

mod check;
mod complete;
mod explain;
mod generate;

use clap::{Args, Parser, Subcommand, value_parser};

use super::model::{Grid, Reading, Setter, doubt};
use super::questions;
use crate::command::answer::{Printed, Printer};
use crate::command::flags::{Drawing, Effort, Pace, Seed};
use crate::command::log::log;
use crate::command::setting::Edition;
use crate::command::subcommand::PuzzleCommand;
use crate::error::Result;
use crate::grade::Grade;
use crate::input::parse_lettered_board;
use check::Checked;
use explain::Explained;
use generate::{Constructed, Generated, Seeded};

/// Check, complete, explain and set orthogonal Latin squares
#[derive(Parser)]
#[command(name = "latin")]
pub struct LatinArguments {
    #[command(subcommand)]
    command: LatinCommand,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
struct Source {
    /// A row to a line, with spaces between cells, a character for each square, and . for unknown; or - for stdin;
    /// or inline, with / between rows
    file: String,
}

#[derive(Subcommand)]
enum LatinCommand {
    /// Say whether squares are Latin and orthogonal, or where they clash. A file with a square on each line is a batch
    Check(Source),

    /// Count and show the ways to fill in the unknown symbols
    Complete {
        #[command(flatten)]
        source: Source,

        /// The most completions to show
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(0..=10_000))]
        limit: u64,
    },

    /// Fill in the unknown symbols step by step, and grade the puzzle
    Explain {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        pace: Pace,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Set a Corner Place puzzle that has one solution and no spare clue
    Generate {
        #[command(flatten)]
        seed: Seed,

        /// 5 for four squares, or 4 for three
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(4..=5))]
        order: u8,

        /// easy, medium, hard or expert [default: each in turn, by the seed]
        #[arg(long, value_name = "GRADE")]
        grade: Option<Grade>,

        #[command(flatten)]
        edition: Edition,
    },

    /// Make a full set of mutually orthogonal squares
    Construct {
        /// A prime power, up to 32
        order: usize,
    },
}

impl Source {
    fn read(&self) -> Result<Grid> {
        let grid = parse_lettered_board(&self.file, Grid::parse)?;
        warn_of_doubt(&grid);
        Ok(grid)
    }
}

fn warn_of_doubt(grid: &Grid) {
    if let Some(doubt) = doubt(grid) {
        log(&format!("warning: {doubt}"));
    }
}

impl PuzzleCommand for LatinArguments {
    const RANK: u8 = 60;
    const EXAMPLES: &str = "\
polycensus latin check \"A1 B2 C3/B3 C1 A2/C2 A3 B1\"
polycensus latin complete \"A1 B2 C3/.. .. ../.. .. ..\"
polycensus latin generate --seed 7 > puzzle.txt
polycensus latin explain puzzle.txt
polycensus latin generate --count 12 --html booklet.html
polycensus latin construct 9";
    const STRAY_WORD_HINT: Option<&str> = Some("A board with spaces goes in quotes, or in a file.");

    fn execute(&self, printer: Printer) -> Result<Printed> {
        match &self.command {
            LatinCommand::Check(source) => {
                match parse_lettered_board(&source.file, Reading::parse)? {
                    Reading::Grid(grid) => {
                        warn_of_doubt(&grid);
                        printer.print(&Checked::new(&grid, None))
                    }
                    Reading::Batch(batch) => printer.print(&batch),
                }
            }
            LatinCommand::Complete { source, limit } => {
                let grid = source.read()?;
                self.effort
                    .ask(printer, |stop, printer| complete::print(&grid, *limit, stop, printer))
            }
            LatinCommand::Explain { source, pace, drawing } => {
                let grid = source.read()?;
                self.effort.ask(printer, |stop, printer| {
                    let explanation = questions::explain(&grid, stop)?;
                    let explained =
                        Explained { grid: &grid, explanation, is_each_step: pace.each_step };
                    drawing.write_svg(explained.pictures())?;
                    printer.print(&explained)
                })
            }
            LatinCommand::Generate { seed, order, grade, edition } => {
                self.effort.ask(printer, |stop, printer| {
                    let first = seed.get();
                    let setter = Setter::new(usize::from(*order))?;
                    let entries = edition.set(stop, |index| {
                        let seed = first.wrapping_add(index);
                        Ok(Seeded { puzzle: setter.puzzle(*grade, seed, stop)?, seed })
                    })?;
                    printer.print(&Generated { entries, shows_solutions: edition.solutions })
                })
            }
            LatinCommand::Construct { order } => {
                printer.print(&Constructed { set: questions::construct(*order)? })
            }
        }
    }
}
