//! `dynasty generate`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::flags::{Seed, write_pictures};
use crate::command::setting::{Edition, Entry, entries_json};
use crate::error::Result;
use crate::grade::Grade;
use crate::grid::Size;
use crate::present::Picture;
use crate::present::booklet::Booklet;
use crate::puzzles::dynasty::model::play::Generated;
use crate::puzzles::dynasty::questions::{generate, generate_counting};
use crate::puzzles::dynasty::text::{puzzle_picture, shading_picture};
use crate::stop::Stop;

const RULES: &str = "\
    Shade some cells, the blocks, so that each room with a number has that many. Blocks never share an edge, the other \
    cells stay connected, and no straight line of unshaded cells crosses two borders of rooms.";

#[derive(Args)]
pub struct GenerateArguments {
    /// Sides from 5 to 30, and at most 400 cells
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    board: Size,

    #[command(flatten)]
    seed: Seed,

    /// easy, medium, hard or expert [default: each in turn, by the seed]
    #[arg(long, value_name = "GRADE")]
    grade: Option<Grade>,

    /// Set a puzzle that needs cycle counting; it is hard or expert
    #[arg(long)]
    counting: bool,

    #[command(flatten)]
    edition: Edition,
}

struct Seeded {
    generated: Generated,
    seed: u64,
}

#[derive(Serialize)]
struct SeededJson {
    url: Option<String>,
    puzzle: String,
    shading: String,
    grade: &'static str,
    seed: u64,
}

impl Entry for Seeded {
    fn title(&self) -> String {
        format!("Seed {}", self.seed)
    }

    fn grade(&self) -> Grade {
        self.generated.grade
    }

    fn puzzle_text(&self) -> String {
        self.generated.puzzle.to_string()
    }

    fn draw_puzzle(&self, caption: String) -> Picture {
        puzzle_picture(&self.generated.puzzle, caption)
    }

    fn draw_solution(&self, caption: String) -> Picture {
        shading_picture(&self.generated.solution, Some(&self.generated.puzzle), caption)
            .with_digits_only()
            .ruled()
    }

    fn booklet(&self) -> Booklet {
        Booklet { title: "Heyawake", rules: RULES.to_owned() }
    }

    fn json(&self) -> impl Serialize {
        let Generated { puzzle, solution, grade } = &self.generated;
        SeededJson {
            url: puzzle.url(),
            puzzle: puzzle.to_string(),
            shading: solution.drawing(),
            grade: grade.name(),
            seed: self.seed,
        }
    }
}

pub struct Entries {
    entries: Vec<Seeded>,
    shows_solutions: bool,
}

impl GenerateArguments {
    pub fn answer(&self, stop: &Stop) -> Result<Entries> {
        let first = self.seed.get();
        let set = if self.counting { generate_counting } else { generate };
        let entries = self.edition.set(stop, |index| {
            let seed = first.wrapping_add(index);
            Ok(Seeded {
                generated: set(self.board.width, self.board.height, self.grade, seed, stop)?,
                seed,
            })
        })?;
        Ok(Entries { entries, shows_solutions: self.edition.solutions })
    }
}

impl Answer for Entries {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.entries.iter().map(Entry::puzzle_picture))?;
        if !self.shows_solutions {
            return writeln!(
                out,
                "Add --solutions for the answer, or give the URL to dynasty solve --explain."
            );
        }
        // A terminal may have no colour, so here the blocks keep their marks.
        let solution = |entry: &Seeded| {
            let Generated { puzzle, solution, .. } = &entry.generated;
            shading_picture(solution, Some(puzzle), format!("{}: solution", entry.title()))
        };
        write_pictures(out, self.entries.iter().map(solution))
    }

    fn json(&self) -> impl Serialize {
        entries_json(&self.entries)
    }
}
