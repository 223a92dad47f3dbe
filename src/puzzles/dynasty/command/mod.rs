//! `polycensus dynasty`.

mod explain;
mod generate;
mod ledger;
mod maximum;
mod solve;

use std::path::Path;

use clap::{Args, Parser, Subcommand, value_parser};

use super::model::{Board, Counting, Puzzle, Reading, Region, Shading, parse_swept_size, search};
use super::questions;
use crate::command::answer::{Printed, Printer};
use crate::command::flags::{Drawing, Effort, Pace};
use crate::command::log::log;
use crate::command::subcommand::PuzzleCommand;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::input::{parse_board, parse_lettered_board};
use explain::Explanation;
use solve::Solved;

/// Solve, explain and set Heyawake puzzles, and count the cycles of dynasty shadings
#[derive(Parser)]
#[command(name = "dynasty")]
pub struct DynastyArguments {
    #[command(subcommand)]
    command: DynastyCommand,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
struct Source {
    /// A puzz.link or pzv.jp URL, rooms and numbers such as AAB/AAB/A=1, or a size such as 9x9; or a file, which may be
    /// in the pzprv3 format; or - for stdin
    puzzle: String,

    /// Join the opposite sides of the board
    #[arg(long)]
    torus: bool,
}

#[derive(Args)]
struct Within {
    /// Only these cells: rectangles such as R1C1-R3C4,R5C1, or a drawing with # for inside
    #[arg(long, value_name = "REGION")]
    region: Option<String>,
}

#[derive(Subcommand)]
enum DynastyCommand {
    /// Account for the cycles of a shading
    Ledger {
        /// # for a block, . for unshaded and * for a hole, with / between rows; or a file, or - for stdin
        shading: String,

        /// Join the opposite sides of the board
        #[arg(long)]
        torus: bool,

        /// B, a bound that you have proved on the closed sides of blocks [default: from the lengths of the edges]
        #[arg(long, value_name = "B", value_parser = value_parser!(u32).range(0..=1_000_000_000))]
        loan: Option<u32>,

        #[command(flatten)]
        within: Within,
    },

    /// The points that an unsolved puzzle earns, spends and has to spare
    Bound {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        within: Within,
    },

    /// Solve a Heyawake puzzle, and say whether its solution is unique
    Solve {
        #[command(flatten)]
        source: Source,

        /// Solve it step by step too, as a person would, and grade it
        #[arg(long)]
        explain: bool,

        #[command(flatten)]
        pace: Pace,

        /// Search without cycle counting, to compare
        #[arg(long, conflicts_with_all = ["explain", "each_step"])]
        no_counting: bool,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Set a Heyawake puzzle that has exactly one solution
    Generate(generate::GenerateArguments),

    /// The most blocks that a rectangle holds, beside the ledger's bound
    Max {
        /// Such as 9x9; the shorter side is at most 17, and the cells at most 400
        #[arg(value_name = "WxH", value_parser = parse_swept_size)]
        size: Size,

        #[command(flatten)]
        drawing: Drawing,
    },
}

impl Source {
    fn read(&self) -> Result<Puzzle> {
        let parse = |text: &str| Reading::parse(text, self.torus);
        // A size is no misspelt file name, so its fault needs no word of files.
        let is_size = self.puzzle.parse::<Size>().is_ok() && !Path::new(&self.puzzle).is_file();
        let Reading { puzzle, doubts } = if is_size {
            parse(&self.puzzle).map_err(Error::input)?
        } else {
            parse_lettered_board(&self.puzzle, parse)?
        };
        for doubt in doubts {
            log(&format!("warning: {doubt}"));
        }
        Ok(puzzle)
    }
}

impl Within {
    fn read(&self, board: &Board) -> Result<Option<Region>> {
        let Some(source) = &self.region else { return Ok(None) };
        let region = parse_board(source, |text| Region::parse(text, board));
        region.map(Some).map_err(|error| Error::input(format!("the region: {error}")))
    }
}

impl PuzzleCommand for DynastyArguments {
    const RANK: u8 = 70;
    const EXAMPLES: &str = "\
polycensus dynasty solve 'https://puzz.link/p?heyawake/6/6/lll155007rs12222j' --explain
polycensus dynasty generate --board 10x10 --grade medium --count 12 --html booklet.html
polycensus dynasty generate --counting --seed 1
polycensus dynasty ledger '...../.#.#./..#../.#.#./.....' --region R2C2-R4C4
polycensus dynasty bound 8x10
polycensus dynasty max 9x9";
    const STRAY_WORD_HINT: Option<&str> = Some("A board with spaces goes in quotes, or in a file.");

    fn execute(&self, printer: Printer) -> Result<Printed> {
        match &self.command {
            DynastyCommand::Ledger { shading, torus, loan, within } => {
                let shading = parse_board(shading, |text| Shading::parse(text, *torus))?;
                let region = within.read(&shading.board)?;
                printer.print(&questions::ledger(&shading, region.as_ref(), *loan)?)
            }
            DynastyCommand::Bound { source, within } => {
                let puzzle = source.read()?;
                let region = within.read(&puzzle.board)?;
                printer.print(&questions::bound(&puzzle, region.as_ref())?)
            }
            DynastyCommand::Solve { source, explain, pace, no_counting, drawing } => {
                let puzzle = source.read()?;
                let counting = if *no_counting { Counting::Off } else { Counting::On };
                self.effort.ask(printer, |stop, printer| {
                    // `questions::solve` keeps only the verdict of this search. The command also
                    // shows its workings, and a solution that is found before time runs out.
                    let outcome = search(&puzzle, counting, stop);
                    let is_explained = *explain || pace.each_step;
                    let explanation = is_explained
                        .then(|| Explanation::new(&puzzle, &outcome, pace.each_step, stop));
                    let solved = Solved { puzzle: &puzzle, outcome: &outcome, explanation };
                    drawing.write_svg(solved.pictures())?;
                    printer.print(&solved)
                })
            }
            DynastyCommand::Generate(arguments) => {
                self.effort.ask(printer, |stop, printer| printer.print(&arguments.answer(stop)?))
            }
            DynastyCommand::Max { size, drawing } => self.effort.ask(printer, |stop, printer| {
                let maximum = questions::maximum(size.width, size.height, stop)?;
                drawing.write_svg(maximum::pictures(&maximum))?;
                printer.print(&maximum)
            }),
        }
    }
}
