//! The answer of `latin explain`.

use std::io::{self, Write};
use std::iter;

use serde::Serialize;

use super::check::{cell_json, write_clashes};
use crate::command::answer::{Answer, Streamed};
use crate::command::flags::write_pictures;
use crate::grade::Grade;
use crate::present::Picture;
use crate::present::walkthrough::{Hint, Scene};
use crate::puzzles::latin::model::{Grid, Verdict};
use crate::puzzles::latin::questions::{Explanation, Step, check};
use crate::puzzles::latin::text::{has_corners, is_drawn, scene_picture};

const LEGEND: &str = "\
New symbols are in brackets, and supposed ones between ? marks. The symbols of a reason are between
colons, and a place that fails is between ! marks.";

pub struct Explained<'a> {
    pub grid: &'a Grid,
    pub explanation: Explanation,
    pub is_each_step: bool,
}

impl Explained<'_> {
    /// A grid that is too large to draw has none.
    pub fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let puzzle =
            iter::once_with(|| Scene { caption: "The puzzle".to_owned(), ..Scene::default() });
        let scenes = puzzle.chain(self.explanation.walkthrough.scenes(self.is_each_step));
        scenes.take_while(|_| is_drawn(self.grid)).map(|scene| scene_picture(self.grid, scene))
    }
}

#[derive(Serialize)]
struct ExplainedJson<Steps> {
    verdict: &'static str,
    grade: Option<&'static str>,
    solution: Option<String>,
    steps: Steps,
}

#[derive(Serialize)]
struct StepJson {
    rule: &'static str,
    grade: &'static str,
    cell: [usize; 2],
    square: usize,
    symbol: String,
    text: String,
    /// The row, column and square of each symbol that the reason rests on.
    cited: Vec<[usize; 3]>,
    what_if: Vec<String>,
}

impl StepJson {
    fn new(grid: &Grid, step: Step, hint: &Hint) -> Self {
        let place_json = |&place: &usize| {
            let [row, column] = cell_json(grid.row_and_column(place / grid.squares()));
            [row, column, place % grid.squares() + 1]
        };
        Self {
            rule: step.rule.name(),
            grade: step.rule.grade().name(),
            cell: cell_json(step.cell),
            square: step.square + 1,
            text: step.to_string(),
            symbol: step.symbol,
            cited: hint.conclusion.cited.iter().map(place_json).collect(),
            what_if: hint.trial.iter().map(|link| link.text.clone()).collect(),
        }
    }
}

impl Answer for Explained<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let parts =
            if has_corners(self.grid) { "Each square has one corner of every cell." } else { "" };
        writeln!(
            out,
            "{}\n{}",
            self.grid,
            format!("Cells are (row,column), from 1. {parts}").trim_end()
        )?;
        if is_drawn(self.grid) {
            writeln!(out, "{LEGEND}\n")?;
            write_pictures(out, self.pictures())?;
        } else {
            for passage in &self.explanation.walkthrough.passages {
                writeln!(out, "{}", passage.text)?;
            }
        }
        writeln!(out, "{}", self.explanation.grid())?;
        match self.explanation.verdict() {
            Verdict::Unique(grade) => {
                writeln!(out, "It has one solution. Its computed grade is {grade}.")?;
            }
            Verdict::NoSolution
                if self.grid.squares() >= self.grid.order() && self.grid.order() > 1 =>
            {
                let order = self.grid.order();
                writeln!(
                    out,
                    "It has no solution, since order {order} has no {order} squares that are all orthogonal."
                )?;
            }
            Verdict::NoSolution => writeln!(out, "It has no solution.")?,
            Verdict::Multiple => writeln!(
                out,
                "It has several solutions, and so no grade. Any steps above hold in all of them."
            )?,
        }
        write_clashes(out, &check(self.grid))
    }

    fn json(&self) -> impl Serialize {
        let (verdict, grade) = match self.explanation.verdict() {
            Verdict::Unique(grade) => ("unique", Some(grade)),
            Verdict::NoSolution => ("none", None),
            Verdict::Multiple => ("multiple", None),
        };
        let steps = self.explanation.steps().zip(&self.explanation.walkthrough.hints);
        ExplainedJson {
            verdict,
            grade: grade.map(Grade::name),
            solution: grade.is_some().then(|| self.explanation.grid().to_line()),
            steps: Streamed::new(steps.map(|(step, hint)| StepJson::new(self.grid, step, hint))),
        }
    }
}
