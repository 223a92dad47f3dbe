//! What the commands that set puzzles share: many at once, a sheet of drawings, and a booklet.

use std::collections::HashMap;
use std::io;

use clap::{Args, value_parser};
use rayon::prelude::*;
use serde::Serialize;

use super::answer::Streamed;
use super::flags::Drawing;
use super::log::warn;
use super::output::OutputFile;
use crate::error::Result;
use crate::grade::Grade;
use crate::present::Picture;
use crate::present::booklet::Booklet;
use crate::stop::Stop;

/// One puzzle that has been set.
pub trait Entry: Send {
    /// What gives it again, such as `Seed 7`.
    fn title(&self) -> String;

    fn grade(&self) -> Grade;

    /// Equal puzzles have equal texts.
    fn puzzle_text(&self) -> String;

    fn draw_puzzle(&self, caption: String) -> Picture;

    fn draw_solution(&self, caption: String) -> Picture;

    /// The title and the rules of a booklet that starts with it.
    fn booklet(&self) -> Booklet;

    fn json(&self) -> impl Serialize;

    fn puzzle_picture(&self) -> Picture {
        self.draw_puzzle(format!("{}: {}", self.title(), self.grade()))
    }

    fn solution_picture(&self) -> Picture {
        self.draw_solution(format!("{}: solution", self.title()))
    }
}

#[derive(Args)]
pub struct Edition {
    /// How many puzzles, for this seed or date and the next ones
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=10_000))]
    pub count: u64,

    /// Print the solutions too
    #[arg(long, visible_alias = "solution")]
    pub solutions: bool,

    /// Also write a booklet to print, with the solutions at the back
    #[arg(long, value_name = "FILE")]
    html: Option<OutputFile>,

    #[command(flatten)]
    drawing: Drawing,
}

impl Edition {
    /// Sets the puzzles, and writes the files. `entry` sets the one at an index.
    pub fn set<E: Entry>(
        &self,
        stop: &Stop,
        entry: impl Fn(u64) -> Result<E> + Sync,
    ) -> Result<Vec<E>> {
        // The first comes alone, so that a grade is found to be lacking only once.
        let mut entries = vec![entry(0)?];
        let rest = (1..self.count).into_par_iter().map(&entry);
        entries.extend(rest.collect::<Result<Vec<_>>>()?);
        stop.check()?;
        warn_of_repeats(&entries);

        let drawn = |draw: fn(&E) -> Picture| entries.iter().map(draw);
        let write_svg = || {
            self.drawing.write_svg_sections(&[drawn(E::puzzle_picture), drawn(E::solution_picture)])
        };
        match &self.html {
            None => write_svg()?,
            // The SVG is written before the booklet is put in place, so if either fails, both earlier files stay.
            Some(file) => file.write(|out| {
                entries[0].booklet().write(
                    entries.len(),
                    &|index| entries[index].puzzle_picture(),
                    &|index| entries[index].draw_solution(entries[index].title()),
                    out,
                )?;
                out.flush()?;
                write_svg().map_err(io::Error::other)
            })?,
        }
        Ok(entries)
    }
}

/// A small board has few puzzles, and a setter would not want to print one twice.
fn warn_of_repeats<E: Entry>(entries: &[E]) {
    let mut firsts: HashMap<String, &E> = HashMap::new();
    for entry in entries {
        if let Some(first) = firsts.insert(entry.puzzle_text(), entry) {
            warn(format!("{} and {} are the same puzzle", first.title(), entry.title()));
            return;
        }
    }
}

/// The keys of the first puzzle, and all of them under `puzzles`.
pub fn entries_json(entries: &[impl Entry]) -> impl Serialize {
    #[derive(Serialize)]
    struct Json<First, All> {
        #[serde(flatten)]
        first: First,
        puzzles: All,
    }
    Json { first: entries[0].json(), puzzles: Streamed::new(entries.iter().map(Entry::json)) }
}
