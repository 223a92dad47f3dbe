//! `pell generate` and `pell daily`.

use std::io::{self, Write};

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::flags::{Seed, write_pictures};
use crate::command::setting::{Edition, Entry, entries_json};
use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::input::parse_board;
use crate::present::Picture;
use crate::present::booklet::Booklet;
use crate::puzzles::pell::board_source::read_board;
use crate::puzzles::pell::model::play::{Board, Puzzle};
use crate::puzzles::pell::questions;
use crate::puzzles::pell::text::{board_picture, solution_picture};
use crate::stop::Stop;
use crate::text::dates::Day;

#[derive(Args)]
struct Order {
    /// WIDTHxHEIGHT, a drawing such as #../##./###, or its file; 1 + 2 + ... + N cells, at most 210
    #[arg(long, value_name = "BOARD", default_value = "6x6")]
    board: String,

    #[command(flatten)]
    edition: Edition,
}

#[derive(Args)]
pub struct GenerateArguments {
    #[command(flatten)]
    seed: Seed,

    /// easy, medium, hard or expert [default: each in turn, by the seed]
    #[arg(long, value_name = "GRADE")]
    grade: Option<Grade>,

    #[command(flatten)]
    order: Order,
}

#[derive(Args)]
pub struct DailyArguments {
    /// Such as 2027-01-04, Jan 4 or tomorrow [default: today]
    #[arg(value_hint = ValueHint::Other)]
    date: Vec<String>,

    #[command(flatten)]
    order: Order,
}

/// The seed or date that gives a puzzle again.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Seed(u64),
    Date(String),
}

struct SetPuzzle {
    puzzle: Puzzle,
    title: String,
    origin: Origin,
}

impl Entry for SetPuzzle {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn grade(&self) -> Grade {
        self.puzzle.grade
    }

    fn puzzle_text(&self) -> String {
        self.puzzle.clues.to_string()
    }

    fn draw_puzzle(&self, caption: String) -> Picture {
        board_picture(&self.puzzle.clues, caption)
    }

    fn draw_solution(&self, caption: String) -> Picture {
        solution_picture(&self.puzzle.solution, &self.puzzle.clues, None, caption)
    }

    fn booklet(&self) -> Booklet {
        let rules = format!(
            "Divide each board into strips, one of each length from 1 to {}. A strip has an X at one end and an O at \
             the other, and the strip of length 1 is a lone X. A strip may bend, but never branches or lies beside itself.",
            self.puzzle.clues.board().strips()
        );
        Booklet { title: "Pell puzzles", rules }
    }

    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            board: String,
            solution: String,
            grade: &'static str,
            #[serde(flatten)]
            origin: &'a Origin,
        }
        let Puzzle { clues, solution, grade } = &self.puzzle;
        Json {
            board: clues.to_string(),
            solution: solution.to_string(),
            grade: grade.name(),
            origin: &self.origin,
        }
    }
}

pub struct Entries {
    entries: Vec<SetPuzzle>,
    shows_solutions: bool,
}

impl Answer for Entries {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.entries.iter().map(Entry::puzzle_picture))?;
        if self.shows_solutions {
            return write_pictures(out, self.entries.iter().map(Entry::solution_picture));
        }
        writeln!(out, "Add --solutions for the answer, or give the board to pell explain.")
    }

    fn json(&self) -> impl Serialize {
        entries_json(&self.entries)
    }
}

impl Order {
    fn board(&self) -> Result<Board> {
        let parse = |text: &str| text.parse::<Board>().map_err(|fault| fault.to_string());
        if self.board == "-" {
            return parse_board(&self.board, parse);
        }
        read_board(&Setting::new(&self.board), parse)
            .map_err(|fault| Error::input(format!("--board: {fault}")))
    }

    fn answer(
        &self,
        stop: &Stop,
        entry: impl Fn(u64) -> Result<SetPuzzle> + Sync,
    ) -> Result<Entries> {
        Ok(Entries {
            entries: self.edition.set(stop, entry)?,
            shows_solutions: self.edition.solutions,
        })
    }
}

pub fn generate(
    GenerateArguments { seed, grade, order }: &GenerateArguments,
    stop: &Stop,
) -> Result<Entries> {
    let board = order.board()?;
    let first = seed.get();
    order.answer(stop, |index| {
        let seed = first.wrapping_add(index);
        let puzzle = questions::generate(board, *grade, seed, stop)?;
        Ok(SetPuzzle { puzzle, title: format!("Seed {seed}"), origin: Origin::Seed(seed) })
    })
}

pub fn daily(DailyArguments { date, order }: &DailyArguments, stop: &Stop) -> Result<Entries> {
    let board = order.board()?;
    let today = jiff::ZonedDateTime::now().date();
    let first = if date.is_empty() {
        today
    } else {
        Day::parse_with_year(&date.join(" "), today).map_err(Error::input)?
    };
    let date_at = |index: u64| {
        let date = first.checked_add(jiff::Span::new().days(index as i64));
        date.map_err(|_| Error::input("the last daily puzzle is that of 9999-12-31"))
    };
    // A run of dates that passes the last is refused before any work.
    date_at(order.edition.count - 1)?;
    order.answer(stop, |index| {
        let date = date_at(index)?;
        let puzzle = questions::daily(board, date.year(), date.month(), date.day(), stop)?;
        let title = format!("{:?} {date}", date.weekday());
        Ok(SetPuzzle { puzzle, title, origin: Origin::Date(date.to_string()) })
    })
}
