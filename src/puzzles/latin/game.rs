//! Corner Place puzzles of each grade, with the explainer's steps as hints.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::model::{Grid, Puzzle, Setter};
use super::questions::{construct, explain};
use super::text::{CORNERS, square_picture};
use crate::error::Result;
use crate::grade::Grade;
use crate::present::site::{Content, Game, Request};
use crate::present::walkthrough::Hint;
use crate::stop::Stop;

pub const GAME: Game = Game {
    name: "corner-place",
    rank: 30,
    title: "Corner Place",
    short_title: "Corners",
    blurb: "Four Latin squares in one grid, where no pair of digits meets twice.",
    credit: None,
    is_daily: false,
    body: include_str!("web/game.html"),
    style: include_str!("web/game.css"),
    modules: &[include_str!("web/rules.js"), include_str!("web/game.js")],
    content,
};

const ORDER: usize = 5;
const OF_EACH_GRADE: usize = 10;

/// A puzzle as `web/game.js` reads it.
#[derive(Serialize)]
struct PuzzleJson {
    label: String,
    clues: String,
    solution: String,
    hints: Vec<Hint>,
}

/// A character for each corner of each cell.
fn corners(grid: &Grid) -> String {
    grid.to_string().split_whitespace().collect()
}

/// The puzzles are numbered from the easiest, and a puzzle's number is its seed.
fn puzzle_json(setter: &Setter, index: usize) -> Result<PuzzleJson> {
    let grade = Grade::ALL[index / OF_EACH_GRADE];
    let seed = index as u64 + 1;
    let stop = Stop::new();
    let Puzzle { clues, solution, .. } = setter.puzzle(Some(grade), seed, &stop)?;
    let hints = explain(&clues, &stop)?.walkthrough.hints;
    Ok(PuzzleJson {
        label: format!("No. {seed} · {grade}"),
        clues: corners(&clues),
        solution: corners(&solution),
        hints,
    })
}

fn content(_: &Request) -> Result<Content> {
    let setter = Setter::new(ORDER)?;
    let indices = (0..Grade::ALL.len() * OF_EACH_GRADE).into_par_iter();
    let puzzles = indices
        .with_max_len(1)
        .map(|index| puzzle_json(&setter, index))
        .collect::<Result<Vec<_>>>()?;
    let cover = square_picture(&construct(ORDER)?, 1, String::new());
    Ok(Content::new(json!({ "corners": CORNERS, "puzzles": puzzles }), cover))
}
