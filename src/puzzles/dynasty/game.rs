//! Heyawake puzzles, each with its hints and the least loan that its rooms prove.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::model::play::{Generated, Rule, Rulebook, Wanted, explain, set_puzzle};
use super::model::{Bound, Counting, Puzzle, Region, Shading, generate};
use super::text::{shading_picture, walkthrough};
use crate::error::Result;
use crate::grade::Grade;
use crate::grid::Size;
use crate::present::site::{Content, Game, Request};
use crate::present::walkthrough::Hint;
use crate::rng::Rng;
use crate::stop::Stop;

pub const GAME: Game = Game {
    name: "heyawake",
    rank: 50,
    title: "Heyawake",
    short_title: "Heyawake",
    blurb: "Shade the rooms, and watch a ledger account for every cycle.",
    credit: None,
    is_daily: false,
    body: include_str!("web/game.html"),
    style: include_str!("web/game.css"),
    modules: &[include_str!("web/rules.js"), include_str!("web/game.js")],
    content,
};

const SIDES: [usize; 3] = [6, 8, 10];

/// So many puzzles of each size are set with no grade in view.
const UNGRADED_OF_EACH_SIZE: usize = 8;

/// Each size has these too.
const GRADED: [(Grade, Counting); 4] = [
    (Grade::Easy, Counting::Off),
    (Grade::Easy, Counting::Off),
    (Grade::Medium, Counting::Off),
    (Grade::Hard, Counting::On),
];

/// A puzzle as `web/game.js` reads it.
#[derive(Serialize)]
struct PuzzleJson {
    label: String,
    /// Whether its hints count cycles, and its grade. The menu is in this order.
    #[serde(skip)]
    rank: (bool, Grade),
    width: usize,
    height: usize,
    rooms: Vec<usize>,
    clues: Vec<Option<usize>>,
    url: Option<String>,
    solution: String,
    loan: i64,
    hints: Vec<Hint>,
}

fn ungraded_puzzle(seed: usize, side: usize) -> (Puzzle, Shading) {
    generate(Size::new(side, side), &mut Rng::new([seed as u64, 0, 0, 0]))
}

fn seeded_puzzle(seed: usize) -> Result<(Puzzle, Shading)> {
    let Some(index) = (seed - 1).checked_sub(SIDES.len() * UNGRADED_OF_EACH_SIZE) else {
        return Ok(ungraded_puzzle(seed, SIDES[(seed - 1) / UNGRADED_OF_EACH_SIZE]));
    };
    let side = SIDES[index / GRADED.len()];
    let (grade, counting) = GRADED[index % GRADED.len()];
    let wanted = Wanted { size: Size::new(side, side), grade: Some(grade), counting };
    let Generated { puzzle, solution, .. } = set_puzzle(wanted, seed as u64, &Stop::new())?;
    Ok((puzzle, solution))
}

fn puzzle_json(seed: usize) -> Result<PuzzleJson> {
    let (puzzle, solution) = seeded_puzzle(seed)?;
    let side = puzzle.width();
    let book = Rulebook::new(&puzzle, Counting::On);
    let steps = explain(&book, std::slice::from_ref(&solution), &Stop::new());
    let hints = walkthrough(&book, &steps).hints;
    let counts_cycles = steps.steps.iter().any(|step| step.rule == Rule::Ledger);
    let grade = steps.grade().expect("it has one solution");
    let kind = if counts_cycles { "ledger" } else { grade.name() };
    Ok(PuzzleJson {
        label: format!("{side}x{side} · {kind}"),
        rank: (counts_cycles, grade),
        hints,
        width: side,
        height: side,
        url: puzzle.url(),
        solution: solution.to_string(),
        loan: Bound::new(&puzzle, Region::whole(&puzzle.board)).loan,
        rooms: puzzle.rooms,
        clues: puzzle.clues,
    })
}

fn content(_: &Request) -> Result<Content> {
    // The largest puzzles take far the longest, so each is a job of its own.
    let seeds = 1..SIDES.len() * (UNGRADED_OF_EACH_SIZE + GRADED.len()) + 1;
    let mut puzzles: Vec<PuzzleJson> =
        seeds.into_par_iter().with_max_len(1).map(puzzle_json).collect::<Result<_>>()?;
    puzzles.sort_by_key(|puzzle| (puzzle.rank, puzzle.width));
    for (number, puzzle) in (1..).zip(&mut puzzles) {
        puzzle.label = format!("No. {number} · {}", puzzle.label);
    }
    let (puzzle, solution) = ungraded_puzzle(0, SIDES[0]);
    let cover = shading_picture(&solution, Some(&puzzle), String::new()).with_digits_only();
    Ok(Content::new(json!({ "puzzles": puzzles }), cover))
}
