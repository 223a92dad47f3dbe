//! `polycensus pack`.

mod configurations;
mod count;
mod designs;
mod graph;
mod moves;
mod rows;
mod windows;

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, Parser, Subcommand};
use serde::Serialize;

use super::travel::{Swaps, Travel, log_cautions};
use crate::command::answer::{Answer, Displayed, Printed, Printer};
use crate::command::flags::{Counting, Drawing, Effort};
use crate::command::output::OutputFile;
use crate::command::subcommand::PuzzleCommand;
use crate::error::Result;
use crate::exact_cover::Problem;
use crate::puzzles::packing::model::{Marked, Sides};
use crate::puzzles::packing::questions::export::as_exact_cover;
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::public::Puzzle;
use crate::puzzles::packing::questions::totals::{WithClasses, totals};
use crate::stop::Stop;
use configurations::{SampleOptions, SolveOptions};
use designs::{DesignOptions, SheetOptions};

/// Count, solve or sample any packing puzzle, or explore its moves
#[derive(Parser)]
#[command(name = "pack")]
#[command(
    after_help = "A BOARD is a file, - for stdin, or rows with / between them, such as LLL/LPP/*PP: a letter for \
each piece, * for a window, and . for an empty cell or none. Layers of cubes have | between them."
)]
pub struct PackArguments {
    #[command(subcommand)]
    command: PackCommand,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
struct Source {
    /// A built-in name, a puzzle file (ours, BurrTools' or polycube's), a run folder, or - for stdin
    puzzle: String,

    /// Replace the puzzle's board by a box of this size; three sides, such as 3x4x5, make it one of cubes
    #[arg(long = "board", value_name = "WxH")]
    new_board: Option<Sides>,
}

#[derive(Subcommand)]
enum PackCommand {
    /// Count the configurations, and their classes up to the board's symmetry
    Count {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        counting: Counting,
    },

    /// Draw configurations at random, each exactly as likely as any other
    Sample {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        options: SampleOptions,
    },

    /// Draw configurations, perhaps with some pieces already placed
    Solve {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        options: SolveOptions,
    },

    /// Say whether every cell of a one-window puzzle can be the window
    Complete(Source),

    /// List every move from a configuration
    Moves {
        #[command(flatten)]
        source: Source,

        /// The configuration: a file, - for stdin, or rows with / between them
        board: String,

        #[command(flatten)]
        swaps: Swaps,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Find the fewest moves from one configuration to another
    Route {
        #[command(flatten)]
        source: Source,

        /// A configuration: a file, - for stdin, or rows with / between them
        from: String,

        /// Another
        to: String,

        #[command(flatten)]
        travel: Travel,
    },

    /// List the components of the move graph for each k, the largest first
    Components {
        #[command(flatten)]
        source: Source,

        /// The most components to list for each k
        #[arg(long, value_name = "N", default_value_t = 10)]
        limit: usize,

        #[command(flatten)]
        swaps: Swaps,
    },

    /// Write the move graph, or some of its components, as GraphML
    Graphml {
        #[command(flatten)]
        source: Source,

        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: OutputFile,

        /// Only this component, counting from 0; may be repeated
        #[arg(long, value_name = "ID")]
        component: Vec<u32>,

        #[command(flatten)]
        swaps: Swaps,
    },

    /// Print the puzzle in Knuth's DLX format, with one solution for each configuration
    Export(Source),

    /// Draw a configuration of a run
    Show {
        /// The folder of a packing run
        run: String,

        /// A configuration_id, or a drawing as for find
        #[arg(allow_hyphen_values = true)]
        id: String,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Find the configuration_id that a run has for a drawing
    Find {
        /// The folder of a packing run
        run: String,

        /// The configuration: a file, - for stdin, or rows with / between them
        board: String,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Write one set of a pool's pieces as a puzzle file
    Design {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        options: DesignOptions,
    },

    /// Draw the board and the pieces to scale, for a laser cutter or a saw
    Sheet {
        #[command(flatten)]
        source: Source,

        #[command(flatten)]
        options: SheetOptions,
    },
}

impl PuzzleCommand for PackArguments {
    const RANK: u8 = 30;
    const EXAMPLES: &str = "\
polycensus pack count pentomino-6x10
polycensus pack count tetrominoes --board 10x10
polycensus pack count soma
polycensus pack sample dominoes --count 3 --seed 1
polycensus pack solve scott --limit 2
polycensus pack complete my-puzzle.txt
polycensus pack moves apad '*PPPVN./ZZPPVN./*ZVVVNN/YZZRRRN/YUURRRL/YYULLLL/YUU....'
polycensus pack route apad from.txt to.txt
polycensus pack components apad
polycensus pack graphml apad --component 1 --out island.graphml
polycensus pack export pentomino-3x20 > problem.dlx
polycensus pack show data/runs/apad 12
polycensus pack find data/runs/apad '*PPPVN./ZZPPVN./*ZVVVNN/YZZRRRN/YUURRRL/YYULLLL/YUU....'
polycensus pack design apad-pentominoes 'R F P T U V Y Z' --out hardest.txt
polycensus pack sheet apad --svg apad.svg --cell 18 --kerf 0.15";
    const STRAY_WORD_HINT: Option<&str> = None;

    fn execute(&self, printer: Printer) -> Result<Printed> {
        let puzzle = Puzzle { loaded: self.command.load()? };
        log_cautions(&puzzle.loaded);
        self.effort.ask(printer, |stop, printer| self.command.answer(&puzzle, stop, printer))
    }
}

impl PackCommand {
    fn load(&self) -> Result<Loaded> {
        match self {
            Self::Show { run, .. } | Self::Find { run, .. } => Loaded::of_run(Path::new(run), None),
            Self::Count { source, .. }
            | Self::Sample { source, .. }
            | Self::Solve { source, .. }
            | Self::Complete(source)
            | Self::Moves { source, .. }
            | Self::Route { source, .. }
            | Self::Components { source, .. }
            | Self::Graphml { source, .. }
            | Self::Design { source, .. }
            | Self::Sheet { source, .. }
            | Self::Export(source) => Loaded::load(&source.puzzle, source.new_board),
        }
    }

    fn answer(&self, puzzle: &Puzzle, stop: &Stop, printer: Printer) -> Result<Printed> {
        let loaded = &puzzle.loaded;
        match self {
            Self::Count { counting, .. } => printer.print(&totals(
                loaded,
                counting.method,
                WithClasses::IfCheap,
                &counting.workspace(stop)?,
            )?),
            Self::Sample { options, .. } => {
                printer.print(&configurations::sample(puzzle, options, stop)?)
            }
            Self::Solve { options, .. } => {
                printer.print(&configurations::solve(puzzle, options, stop)?)
            }
            Self::Complete(_) => printer.print(&windows::complete(puzzle, stop)?),
            Self::Moves { board, swaps, drawing, .. } => {
                printer.print(&moves::list(puzzle, board, swaps.max_swap, drawing, stop)?)
            }
            Self::Route { from, to, travel, .. } => {
                moves::route(puzzle, from, to, travel, stop, printer)
            }
            Self::Components { limit, swaps, .. } => {
                printer.print(&graph::components(loaded.solver()?, *limit, swaps.max_swap, stop)?)
            }
            Self::Graphml { out, component, swaps, .. } => printer.print(&graph::graphml(
                loaded.solver()?,
                out,
                component,
                swaps.max_swap,
                stop,
            )?),
            Self::Show { run, id, drawing } => {
                printer.print(&rows::show(run, puzzle, id, drawing)?)
            }
            Self::Find { run, board, drawing } => {
                printer.print(&rows::find(run, puzzle, board, drawing)?)
            }
            Self::Design { options, .. } => {
                printer.print(&designs::design(loaded.packings().puzzle.clone(), options)?)
            }
            Self::Sheet { options, .. } => {
                printer.print(&designs::sheet(&loaded.solver()?.puzzle, options)?)
            }
            Self::Export(_) => {
                let problem = match loaded {
                    Loaded::Fixed(solver) if solver.puzzle.board().variable().is_empty() => {
                        as_exact_cover(&solver.puzzle)
                    }
                    _ => loaded.packings().pose(&Marked::default()).problem,
                };
                printer.print(&Exported { problem })
            }
        }
    }
}

struct Exported {
    problem: Problem,
}

#[derive(Serialize)]
struct ExportedJson<'a> {
    dlx: Displayed<&'a Problem>,
}

impl Answer for Exported {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", self.problem)
    }

    fn json(&self) -> impl Serialize {
        ExportedJson { dlx: Displayed(&self.problem) }
    }
}
