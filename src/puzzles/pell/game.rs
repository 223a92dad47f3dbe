//! The daily Pell puzzles, with the explainer's steps as hints.

use jiff::civil::{Date, date};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::model::play::Puzzle;
use super::questions::{daily, explain, generate};
use super::text::{board_picture, solution_picture};
use crate::error::Result;
use crate::grade::Grade;
use crate::present::css_colours;
use crate::present::site::{Content, Game, Request};
use crate::present::walkthrough::Hint;
use crate::stop::Stop;

pub const GAME: Game = Game {
    name: "pell",
    rank: 10,
    title: "Pell puzzles",
    short_title: "Pell",
    blurb: "Join each X to an O, with one strip of every length. A new one each day.",
    credit: None,
    is_daily: true,
    body: include_str!("web/game.html"),
    style: include_str!("web/game.css"),
    modules: &[
        include_str!("web/rules.js"),
        include_str!("web/archive.js"),
        include_str!("web/game.js"),
    ],
    content,
};

const SIZES: [&str; 4] = ["6x6", "9x5", "11x6", "12x10"];

/// The size of the solved example among the rules.
const EXAMPLE_SIZE: &str = "5x3";

/// The cover has a date from before any archive, so that it spoils nothing.
const COVER_DATE: Date = date(1900, 1, 1);

#[derive(Serialize)]
struct Day {
    date: String,
    label: String,
    /// There is one for each of [`SIZES`].
    puzzles: Vec<HintedPuzzle>,
}

#[derive(Serialize)]
struct HintedPuzzle {
    board: String,
    solution: String,
    hints: Vec<Hint>,
}

fn with_hints(puzzle: &Puzzle) -> Result<HintedPuzzle> {
    let hints = explain(&puzzle.clues, &Stop::new())?.walkthrough().hints.clone();
    Ok(HintedPuzzle {
        board: puzzle.clues.to_string(),
        solution: puzzle.solution.to_string(),
        hints,
    })
}

fn puzzle_of(size: &str, date: Date) -> Result<Puzzle> {
    daily(size.parse()?, date.year(), date.month(), date.day(), &Stop::new())
}

fn day(date: Date) -> Result<Day> {
    let puzzles: Vec<Puzzle> =
        SIZES.iter().map(|size| puzzle_of(size, date)).collect::<Result<_>>()?;
    let weekday = format!("{:?}", date.weekday());
    Ok(Day {
        date: date.to_string(),
        label: format!("{} {date} · {}", &weekday[..3], puzzles[0].grade),
        puzzles: puzzles.iter().map(with_hints).collect::<Result<_>>()?,
    })
}

fn content(request: &Request) -> Result<Content> {
    let days: Vec<Day> = request.dates.par_iter().map(|&date| day(date)).collect::<Result<_>>()?;
    let cover = puzzle_of(SIZES[0], COVER_DATE)?;
    let example = generate(EXAMPLE_SIZE.parse()?, Some(Grade::Easy), 0, &Stop::new())?;
    let example = [
        board_picture(&example.clues, String::new()),
        solution_picture(&example.solution, &example.clues, None, String::new()),
    ];
    let example = String::from_iter(example.map(|picture| picture.inline_svg()));
    let data =
        json!({ "colours": css_colours(), "sizes": SIZES, "days": days, "example": example });
    Ok(Content::new(data, solution_picture(&cover.solution, &cover.clues, None, String::new())))
}
