//! `pack moves` and `pack route`.

use std::io::{self, Write};
use std::iter;

use serde::Serialize;

use crate::command::answer::{Answer, Printed, Printer, Streamed};
use crate::command::flags::{Drawing, write_pictures};
use crate::error::{Error, Result};
use crate::input;
use crate::present::Picture;
use crate::puzzles::packing::command::travel::{MoveJson, Travel, Waypoints};
use crate::puzzles::packing::model::Calendar;
use crate::puzzles::packing::questions::public::{self, Configuration, Move, Partial, Puzzle};
use crate::puzzles::packing::text::{move_picture, start_picture};
use crate::stop::Stop;
use crate::text::dates::Day;
use crate::text::units::counted;

/// `source` is inline text with `/` between rows, a file, or `-` for stdin.
fn read_configuration(puzzle: &Puzzle, source: &str) -> Result<Configuration> {
    let solver = puzzle.loaded.solver()?;
    let parse = |text: &str| solver.puzzle.parse_configuration(&solver.placements, text);
    let ids = input::parse_board(source, parse)?;
    Ok(Configuration::of_fixed(solver, &ids))
}

pub struct Moves {
    start: Configuration,
    max_swap: u8,
    moves: Vec<Move>,
    calendar: Option<Calendar>,
}

#[derive(Serialize)]
struct MovesJson<Steps> {
    moves: usize,
    start: String,
    steps: Steps,
}

pub fn list(
    puzzle: &Puzzle,
    board: &str,
    max_swap: u8,
    drawing: &Drawing,
    stop: &Stop,
) -> Result<Moves> {
    let start = read_configuration(puzzle, board)?;
    let moves = public::moves(&start, max_swap.into(), stop)?.collect();
    let answer =
        Moves { start, max_swap, moves, calendar: Calendar::of(&puzzle.loaded.solver()?.puzzle) };
    drawing.write_svg(answer.pictures())?;
    Ok(answer)
}

impl Moves {
    /// The day that the board shows after a move, if any.
    fn day_after(&self, step: &Move) -> Option<Day> {
        self.calendar.as_ref()?.day(step.configuration().windows().collect())
    }

    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let numbered = (1..).zip(&self.moves);
        let moves = numbered.map(|(number, step)| move_picture(step, number, self.day_after(step)));
        iter::once(start_picture(&self.start, None)).chain(moves)
    }
}

impl Answer for Moves {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())?;
        let total = counted(self.moves.len() as u64, "move");
        let limit = counted(self.max_swap.into(), "composite");
        writeln!(out, "{total} from the start, each of up to {limit}.")
    }

    fn json(&self) -> impl Serialize {
        let steps = self.moves.iter().map(|step| MoveJson::new(step, self.day_after(step)));
        MovesJson {
            moves: self.moves.len(),
            start: self.start.to_string(),
            steps: Streamed::new(steps),
        }
    }
}

pub fn route(
    puzzle: &Puzzle,
    from: &str,
    to: &str,
    travel: &Travel,
    stop: &Stop,
    printer: Printer,
) -> Result<Printed> {
    puzzle.loaded.solver()?;
    let read_end = |name: &str, source: &str| match read_configuration(puzzle, source) {
        Ok(configuration) => Ok(Partial::from(&configuration)),
        Err(error) => Err(Error::input(format!("{name}: {error}"))),
    };
    let from = read_end("FROM", from)?;
    let to = read_end("TO", to)?;
    let outcome = public::route_or_obstacle(&from, &to, &travel.options(), stop)?;
    travel.answer(outcome, Waypoints::TwoConfigurations, printer)
}
