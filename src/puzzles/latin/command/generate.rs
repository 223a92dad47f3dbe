//! The answers of `latin generate` and `latin construct`.

use std::io::{self, Write};

use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::setting::{Entry, entries_json};
use crate::grade::Grade;
use crate::present::Picture;
use crate::present::booklet::Booklet;
use crate::puzzles::latin::model::{Grid, Puzzle};
use crate::puzzles::latin::text::grid_picture;

pub struct Seeded {
    pub puzzle: Puzzle,
    pub seed: u64,
}

#[derive(Serialize)]
struct SeededJson {
    puzzle: String,
    solution: String,
    grade: &'static str,
    clues: usize,
    seed: u64,
}

impl Entry for Seeded {
    fn title(&self) -> String {
        format!("Seed {}", self.seed)
    }

    fn grade(&self) -> Grade {
        self.puzzle.grade
    }

    fn puzzle_text(&self) -> String {
        self.puzzle.clues.to_line()
    }

    fn draw_puzzle(&self, caption: String) -> Picture {
        grid_picture(&self.puzzle.clues, caption)
    }

    fn draw_solution(&self, caption: String) -> Picture {
        grid_picture(&self.puzzle.solution, caption)
    }

    fn booklet(&self) -> Booklet {
        let rules = format!(
            "Put a digit from 1 to {} in every white corner. Along each row and column, a corner has each digit once. No two \
             cells may have the same pair of digits in the same two corners.",
            self.puzzle.clues.order()
        );
        Booklet { title: "Corner Place", rules }
    }

    fn json(&self) -> impl Serialize {
        let Puzzle { clues, solution, grade } = &self.puzzle;
        SeededJson {
            puzzle: clues.to_line(),
            solution: solution.to_line(),
            grade: grade.name(),
            clues: clues.known(),
            seed: self.seed,
        }
    }
}

pub struct Generated {
    pub entries: Vec<Seeded>,
    pub shows_solutions: bool,
}

impl Answer for Generated {
    /// The text of one puzzle is a file that the other commands read.
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, Seeded { puzzle: Puzzle { clues, solution, grade }, seed }) in
            self.entries.iter().enumerate()
        {
            if index > 0 {
                writeln!(out)?;
            }
            writeln!(out, "// Seed {seed}: {grade}, {} clues", clues.known())?;
            write!(out, "{clues}")?;
            if self.shows_solutions {
                for line in solution.to_string().lines() {
                    writeln!(out, "// {line}")?;
                }
            }
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        entries_json(&self.entries)
    }
}

pub struct Constructed {
    pub set: Grid,
}

#[derive(Serialize)]
struct ConstructedJson {
    order: usize,
    squares: usize,
    set: String,
}

impl Answer for Constructed {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", self.set)
    }

    fn json(&self) -> impl Serialize {
        let set = &self.set;
        ConstructedJson { order: set.order(), squares: set.squares(), set: set.to_line() }
    }
}
