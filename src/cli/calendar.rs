//! `polycensus calendar`.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use serde_json::{Value, json};

use super::Answer;
use super::args::Timeout;
use crate::error::{Error, IoContext, Result};
use crate::families::packing::Day;
use crate::questions::calendar::CalendarPuzzle;
use crate::questions::routes::{Component, Route, Step, route};
use crate::report::{self, Picture};
use crate::units::counted;

#[derive(Args)]
pub struct CalendarArguments {
    #[command(subcommand)]
    command: CalendarCommand,

    /// A built-in name (apad, apad-t, apad-tetromino, weekday), a puzzle file, or - for stdin
    #[arg(long, global = true, value_name = "NAME", default_value = "apad")]
    puzzle: String,
}

#[derive(Subcommand)]
enum CalendarCommand {
    /// Count and draw a date's solutions, or give a hint
    Solve {
        /// Such as Jan 4, 4 January, 2027-01-04 or Fri Jul 25
        #[arg(default_value = "today")]
        date: Vec<String>,

        /// The most solutions to draw
        #[arg(long, value_name = "N", default_value_t = 1)]
        limit: u16,

        /// Reveal only the first N pieces of one solution
        #[arg(long, value_name = "N", conflicts_with = "limit")]
        hint: Option<u8>,

        #[command(flatten)]
        drawing: Drawing,

        #[command(flatten)]
        timeout: Timeout,
    },

    /// Count the solutions of every date, and name the hardest and the easiest
    Year(Timeout),

    /// Find the fewest moves from one date to another, over all their solutions
    Route {
        /// Put a date of several words in quotes
        from: String,
        to: String,

        #[command(flatten)]
        moves: Moves,
    },

    /// Find the fewest moves that show all 366 dates in order
    Tour(Moves),
}

#[derive(Args)]
struct Drawing {
    /// Also write the drawings to this file, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Args)]
struct Moves {
    /// The most composites that one move lifts
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = value_parser!(u8).range(1..=64))]
    max_swap: u8,

    #[command(flatten)]
    drawing: Drawing,
}

impl Drawing {
    /// Returns the pictures for the terminal.
    fn draw(&self, pictures: &[Picture]) -> Result<String> {
        if let Some(path) = self.svg.as_ref().filter(|_| !pictures.is_empty()) {
            std::fs::write(path, report::svg(pictures)).cannot("write", path)?;
        }
        let has_colour = std::io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(pictures.iter().map(|picture| picture.for_terminal(has_colour) + "\n").collect())
    }
}

pub fn execute(CalendarArguments { command, puzzle }: &CalendarArguments) -> Result<Answer> {
    let puzzle = CalendarPuzzle::load(puzzle)?;
    match command {
        CalendarCommand::Solve { date, limit, hint, drawing, timeout } => {
            let day = puzzle.parse_day(&date.join(" "))?;
            let Some(found) = puzzle.solve(day, (*limit).into(), &timeout.stop()) else { return Ok(Answer::unknown()) };
            let (pieces, solver) = (puzzle.solver.puzzle.pieces().len(), &puzzle.solver);
            let revealed = hint.map_or(pieces, |hint| pieces.min(hint.into()));
            let caption = |number| match hint {
                Some(_) if revealed < pieces => format!("Hint: {revealed} of {pieces} pieces; --hint {} shows the next", revealed + 1),
                _ => format!("Solution {number}"),
            };
            let pictures: Vec<_> = (1..).zip(&found.first).map(|(number, ids)| Picture::new(solver, ids, revealed, caption(number))).collect();
            let text = format!("{}{day} has {}.\n", drawing.draw(&pictures)?, counted(found.count, "solution"));
            let lines: Vec<String> = pictures.iter().map(Picture::line).collect();
            Ok(Answer::new(text, json!({ "date": day.to_string(), "solutions": found.count, "configurations": lines })))
        }
        CalendarCommand::Year(timeout) => Ok(puzzle.year(&timeout.stop()).map_or_else(Answer::unknown, |year| {
            let [hardest, easiest] = report::extremes(&year).map(|days| Value::from_iter(days.iter().map(Day::to_string)));
            let dates = Value::from_iter(year.iter().map(|(day, &count)| (day.to_string(), count)));
            let json = json!({ "solutions": year.values().sum::<u64>(), "hardest": hardest, "easiest": easiest, "dates": dates });
            Answer::new(report::year_text(&year), json)
        })),
        CalendarCommand::Route { from, to, moves } => travel(&puzzle, &[puzzle.parse_day(from)?, puzzle.parse_day(to)?], moves),
        CalendarCommand::Tour(_) if puzzle.calendar.has_weekdays() => {
            Err(Error::input("a tour is of the 366 dates, and this puzzle shows the weekday too"))
        }
        CalendarCommand::Tour(moves) => travel(&puzzle, &puzzle.calendar.days(), moves),
    }
}

fn travel(
    puzzle: &CalendarPuzzle,
    days: &[Day],
    Moves { max_swap, drawing }: &Moves,
) -> Result<Answer> {
    let steps = match route(puzzle, days, *max_swap)? {
        Route::Found(steps) => steps,
        Route::Unreachable { day, from, to } => {
            let [from_json, to_json] = [&from, &to].map(|components| {
                Value::from_iter(
                    components
                        .iter()
                        .map(|&(id, size): &Component| json!({ "component_id": id, "size": size })),
                )
            });
            let json = json!({ "moves": null, "steps": [], "unreachable": day.to_string(), "from": from_json, "to": to_json });
            return Ok(Answer::new(report::unreachable_text(day, &from, &to), json));
        }
    };
    let lifts = |step: &Step| -> Vec<_> {
        step.lifts.iter().map(|lift| report::lift_words(&puzzle.solver.puzzle, lift)).collect()
    };
    let picture = |(number, step): (usize, &Step)| {
        let mut caption = if number == 0 { "Start".to_owned() } else { format!("Move {number}") };
        caption.extend(step.day.map(|day| format!(": {day}")));
        caption.extend(lifts(step).iter().map(|(pieces, turn)| format!("\n  {pieces} {turn}")));
        Picture::new(&puzzle.solver, &step.configuration, usize::MAX, caption)
    };
    let pictures: Vec<Picture> = steps.iter().enumerate().map(picture).collect();
    let describe = |(step, picture): (&Step, &Picture)| {
        let lifts = Value::from_iter(
            lifts(step).iter().map(|(pieces, turn)| json!({ "pieces": pieces, "turn": turn })),
        );
        json!({ "lifts": lifts, "configuration": picture.line(), "date": step.day.map(|day| day.to_string()) })
    };
    let (moves, ends) = (steps.len() - 1, [days[0], days[days.len() - 1]]);
    let text = format!(
        "{}From {} to {} in {}, the fewest.\n",
        drawing.draw(&pictures)?,
        ends[0],
        ends[1],
        counted(moves as u64, "move")
    );
    let steps = Value::from_iter(steps.iter().zip(&pictures).skip(1).map(describe));
    Ok(Answer::new(text, json!({ "moves": moves, "start": pictures[0].line(), "steps": steps })))
}
