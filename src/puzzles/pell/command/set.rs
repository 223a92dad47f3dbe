//! `pell generate` and `pell daily`.

use std::io::{self, Write};

use clap::{Args, ValueHint, value_parser};
use rayon::prelude::*;
use serde::Serialize;

use crate::command::answer::{Answer, Streamed};
use crate::command::flags::{Drawing, Seed, write_pictures};
use crate::command::output::OutputFile;
use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::input::parse_board;
use crate::present::Picture;
use crate::puzzles::pell::board_source::read_board;
use crate::puzzles::pell::model::play::{Board, Puzzle};
use crate::puzzles::pell::questions;
use crate::puzzles::pell::text::{board_picture, solution_picture, write_booklet};
use crate::stop::Stop;
use crate::text::dates::Day;

#[derive(Args)]
struct Booklet {
    /// WIDTHxHEIGHT, a drawing such as #../##./###, or its file; 1 + 2 + ... + N cells, at most 210
    #[arg(long, value_name = "BOARD", default_value = "6x6")]
    board: String,

    /// How many puzzles, for this seed or date and the next ones
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=10_000))]
    count: u64,

    /// Draw the solutions in the terminal too
    #[arg(long)]
    solutions: bool,

    /// Also write a booklet to print, with the solutions at the back
    #[arg(long, value_name = "FILE")]
    html: Option<OutputFile>,

    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Args)]
pub struct GenerateArguments {
    #[command(flatten)]
    seed: Seed,

    /// easy, medium, hard or expert [default: each in turn, by the seed]
    #[arg(long, value_name = "GRADE")]
    grade: Option<Grade>,

    #[command(flatten)]
    booklet: Booklet,
}

#[derive(Args)]
pub struct DailyArguments {
    /// Such as 2027-01-04, Jan 4 or tomorrow [default: today]
    #[arg(value_hint = ValueHint::Other)]
    date: Vec<String>,

    #[command(flatten)]
    booklet: Booklet,
}

/// The seed or date that gives a puzzle again.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Seed(u64),
    Date(String),
}

struct Entry {
    puzzle: Puzzle,
    title: String,
    origin: Origin,
}

impl Entry {
    fn board(&self) -> Picture {
        board_picture(&self.puzzle.clues, format!("{}: {}", self.title, self.puzzle.grade.name()))
    }

    fn solution(&self) -> Picture {
        let Puzzle { clues, solution, .. } = &self.puzzle;
        solution_picture(solution, clues, None, format!("{}: solution", self.title))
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
    entries: Vec<Entry>,
    shows_solutions: bool,
}

impl Answer for Entries {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.entries.iter().map(Entry::board))?;
        if self.shows_solutions {
            return write_pictures(out, self.entries.iter().map(Entry::solution));
        }
        writeln!(out, "Add --solutions for the answer, or give the board to pell explain.")
    }

    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<First, All> {
            #[serde(flatten)]
            first: First,
            puzzles: All,
        }
        Json {
            first: self.entries[0].json(),
            puzzles: Streamed::new(self.entries.iter().map(Entry::json)),
        }
    }
}

impl Booklet {
    fn board(&self) -> Result<Board> {
        let parse = |text: &str| text.parse::<Board>().map_err(|fault| fault.to_string());
        if self.board == "-" {
            return parse_board(&self.board, parse);
        }
        read_board(&Setting::new(&self.board), parse)
            .map_err(|fault| Error::input(format!("--board: {fault}")))
    }

    /// Sets the puzzles, and writes the files. `entry` sets the one at an index.
    fn answer(&self, stop: &Stop, entry: impl Fn(u64) -> Result<Entry> + Sync) -> Result<Entries> {
        // The first comes alone, so that a grade is found to be lacking only once.
        let mut entries = vec![entry(0)?];
        let rest = (1..self.count).into_par_iter().map(&entry);
        entries.extend(rest.collect::<Result<Vec<_>>>()?);
        stop.check()?;

        let drawn = |draw: fn(&Entry) -> Picture| entries.iter().map(draw);
        let write_svg =
            || self.drawing.write_svg_sections(&[drawn(Entry::board), drawn(Entry::solution)]);
        match &self.html {
            None => write_svg()?,
            // The SVG is written before the booklet is put in place, so if either fails, both earlier files stay.
            Some(file) => file.write(|out| {
                write_booklet(
                    entries[0].puzzle.clues.board().strips(),
                    drawn(Entry::board),
                    drawn(Entry::solution),
                    out,
                )?;
                out.flush()?;
                write_svg().map_err(io::Error::other)
            })?,
        }
        Ok(Entries { entries, shows_solutions: self.solutions })
    }
}

pub fn generate(
    GenerateArguments { seed, grade, booklet }: &GenerateArguments,
    stop: &Stop,
) -> Result<Entries> {
    let board = booklet.board()?;
    let first = seed.get();
    booklet.answer(stop, |index| {
        let seed = first.wrapping_add(index);
        let puzzle = questions::generate(board, *grade, seed, stop)?;
        Ok(Entry { puzzle, title: format!("Seed {seed}"), origin: Origin::Seed(seed) })
    })
}

pub fn daily(DailyArguments { date, booklet }: &DailyArguments, stop: &Stop) -> Result<Entries> {
    let board = booklet.board()?;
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
    date_at(booklet.count - 1)?;
    booklet.answer(stop, |index| {
        let date = date_at(index)?;
        let puzzle = questions::daily(board, date.year(), date.month(), date.day(), stop)?;
        let title = format!("{:?} {date}", date.weekday());
        Ok(Entry { puzzle, title, origin: Origin::Date(date.to_string()) })
    })
}
