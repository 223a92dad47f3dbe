//! `polycensus calendar`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use clap::{Parser, Subcommand, ValueHint, value_parser};
use serde::{Serialize, Serializer};

use super::travel::{Travel, Waypoints, log_cautions};
use crate::command::answer::{Answer, Printed, Printer, Streamed};
use crate::command::flags::{Drawing, Effort, write_pictures};
use crate::command::subcommand::PuzzleCommand;
use crate::error::Result;
use crate::present::Picture;
use crate::puzzles::packing::questions::calendar::CalendarPuzzle;
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::move_graph::MoveGraph;
use crate::puzzles::packing::questions::public::{Partial, Route, route_or_obstacle};
use crate::puzzles::packing::questions::routes::{self, Routing};
use crate::puzzles::packing::questions::shares::Solutions;
use crate::puzzles::packing::questions::solver::Solver;
use crate::puzzles::packing::text::{days_with, extremes, hint_line, hint_picture, year_text};
use crate::stop::Stop;
use crate::text::dates::Day;
use crate::text::units::counted;

/// Solve a calendar puzzle, or find routes between its dates
#[derive(Parser)]
#[command(name = "calendar")]
pub struct CalendarArguments {
    #[command(subcommand)]
    command: CalendarCommand,

    /// A built-in name (apad, apad-t, apad-tetromino, weekday, hex-calendar), a puzzle file, a run folder, or - for
    /// stdin
    #[arg(long, global = true, value_name = "NAME", default_value = "apad")]
    puzzle: String,

    #[command(flatten)]
    effort: Effort,
}

#[derive(Subcommand)]
enum CalendarCommand {
    /// Count and draw a date's solutions, or give a hint
    Solve {
        /// Such as Jan 4, 4 January, 2027-01-04 or Fri Jul 25
        #[arg(default_value = "today", value_hint = ValueHint::Other)]
        date: Vec<String>,

        /// The most solutions to draw
        #[arg(long, value_name = "N", default_value_t = 1)]
        limit: u16,

        /// Reveal only the first N pieces of one solution
        #[arg(long, value_name = "N", conflicts_with = "limit")]
        hint: Option<u8>,

        #[command(flatten)]
        drawing: Drawing,
    },

    /// Count the solutions of every date, and name the hardest and the easiest
    Year,

    /// Find the fewest moves from one date to another, over all their solutions
    Route {
        /// Put a date of several words in quotes
        #[arg(value_hint = ValueHint::Other)]
        from: String,
        #[arg(value_hint = ValueHint::Other)]
        to: String,

        #[command(flatten)]
        travel: Travel,
    },

    /// Find the fewest moves that show all 366 dates in order
    Tour {
        /// Show the days of this year. A puzzle with weekdays otherwise shows those of the next leap year
        #[arg(long, value_parser = value_parser!(i16).range(1..=9999))]
        year: Option<i16>,

        #[command(flatten)]
        travel: Travel,
    },
}

impl PuzzleCommand for CalendarArguments {
    const RANK: u8 = 20;
    const EXAMPLES: &str = "\
polycensus calendar solve Jan 4
polycensus calendar solve Fri Jul 25 --puzzle weekday --hint 2
polycensus calendar year
polycensus calendar route \"Jan 1\" \"Jan 6\"
polycensus calendar tour --sparing";
    const STRAY_WORD_HINT: Option<&str> =
        Some("A route's dates go in quotes: polycensus calendar route \"Jan 1\" \"Jan 6\"");

    fn execute(&self, printer: Printer) -> Result<Printed> {
        let puzzle = CalendarPuzzle::load(&self.puzzle)?;
        log_cautions(&Loaded::Fixed(Arc::clone(&puzzle.solver)));
        self.effort.ask(printer, |stop, printer| self.command.answer(&puzzle, stop, printer))
    }
}

impl CalendarCommand {
    fn answer(&self, puzzle: &CalendarPuzzle, stop: &Stop, printer: Printer) -> Result<Printed> {
        match self {
            Self::Solve { date, limit, hint, drawing } => {
                let solved = solve(puzzle, &date.join(" "), *limit, *hint, stop)?;
                drawing.write_svg(solved.pictures())?;
                printer.print(&solved)
            }
            Self::Year => printer.print(&Year { counts: puzzle.year(stop)? }),
            Self::Route { from, to, travel } => {
                let days = [puzzle.parse_day(from)?, puzzle.parse_day(to)?];
                let [from, to] = days.map(|day| {
                    Partial::for_day(Arc::clone(&puzzle.solver), puzzle.calendar.clone(), day)
                });
                let outcome = route_or_obstacle(&from, &to, &travel.options(), stop)?;
                travel.answer(outcome, Waypoints::Days(&days), printer)
            }
            Self::Tour { year, travel } => {
                tour(puzzle, &puzzle.days_of_year(*year), travel, stop, printer)
            }
        }
    }
}

struct SolvedDay<'a> {
    solver: &'a Solver,
    day: Day,
    solutions: Solutions,
    /// How many pieces are shown. Fewer than all make a hint.
    revealed: usize,
}

#[derive(Serialize)]
struct SolvedDayJson<Lines> {
    date: String,
    solutions: u64,
    configurations: Lines,
}

fn solve<'a>(
    puzzle: &'a CalendarPuzzle,
    date: &str,
    limit: u16,
    hint: Option<u8>,
    stop: &Stop,
) -> Result<SolvedDay<'a>> {
    let day = puzzle.parse_day(date)?;
    let solutions = puzzle.solve(day, limit.into(), stop)?;
    let pieces = puzzle.solver.puzzle.pieces().len();
    let revealed = hint.map_or(pieces, |hint| pieces.min(hint.into()));
    Ok(SolvedDay { solver: &puzzle.solver, day, solutions, revealed })
}

impl SolvedDay<'_> {
    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let revealed = self.revealed;
        (1..).zip(&self.solutions.first).map(move |(number, ids)| {
            let pieces = ids.len();
            let caption = if revealed < pieces {
                let next = revealed + 1;
                format!("Hint: {revealed} of {pieces} pieces; --hint {next} shows the next")
            } else {
                format!("Solution {number}")
            };
            hint_picture(self.solver, ids, revealed, caption)
        })
    }
}

impl Answer for SolvedDay<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())?;
        writeln!(out, "{} has {}.", self.day, counted(self.solutions.count, "solution"))
    }

    fn json(&self) -> impl Serialize {
        let lines =
            self.solutions.first.iter().map(|ids| hint_line(self.solver, ids, self.revealed));
        SolvedDayJson {
            date: self.day.to_string(),
            solutions: self.solutions.count,
            configurations: Streamed::new(lines),
        }
    }
}

/// The number of solutions of every day.
struct Year {
    counts: BTreeMap<Day, u64>,
}

#[derive(Serialize)]
struct YearJson<'a> {
    solutions: u64,
    unsolvable: Vec<String>,
    hardest: Vec<String>,
    easiest: Vec<String>,
    #[serde(serialize_with = "counts_by_name")]
    dates: &'a BTreeMap<Day, u64>,
}

fn counts_by_name<S: Serializer>(
    counts: &BTreeMap<Day, u64>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(day, count)| (day.to_string(), count)))
}

impl Answer for Year {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", year_text(&self.counts))
    }

    fn json(&self) -> impl Serialize {
        let names = |days: Vec<Day>| Vec::from_iter(days.iter().map(Day::to_string));
        let mut extremes = extremes(&self.counts).into_iter();
        let hardest = extremes.next().unwrap_or_default();
        let easiest = extremes.next().unwrap_or_default();
        YearJson {
            solutions: self.counts.values().sum(),
            unsolvable: names(days_with(&self.counts, 0)),
            hardest: names(hardest),
            easiest: names(easiest),
            dates: &self.counts,
        }
    }
}

fn tour(
    puzzle: &CalendarPuzzle,
    days: &[Day],
    travel: &Travel,
    stop: &Stop,
    printer: Printer,
) -> Result<Printed> {
    let graph = MoveGraph::new(&puzzle.solver, travel.swaps.max_swap, stop)?;
    let solutions = routes::waypoints(&graph, days, |ids| puzzle.day_of(ids))?;
    let outcome = match routes::route(&graph, &solutions, travel.sparing)? {
        Routing::Found(steps) => Ok(Route::new(&puzzle.solver, steps)),
        Routing::Unreachable(unreachable) => Err(unreachable),
    };
    travel.answer(outcome, Waypoints::Days(days), printer)
}
