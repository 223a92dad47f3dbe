//! `pell explain`.

use std::io::{self, Write};
use std::iter;

use serde::Serialize;

use crate::command::answer::{Answer, Streamed};
use crate::command::flags::{Drawing, Pace, write_pictures};
use crate::error::Result;
use crate::present::Picture;
use crate::present::walkthrough::{self, Remark, Scene};
use crate::puzzles::pell::model::play::{Board, Clues};
use crate::puzzles::pell::questions::{self, Explanation, Step, Verdict};
use crate::puzzles::pell::text::{cells_of_mark, scene_picture};
use crate::stop::Stop;
use crate::text::units::counted;

const LEGEND: &str = "\
Cells are (row,column). A double line links two cells of a strip, and a single line is a wall.
New links are # and new walls are heavy. In a what-if, links are ? and walls are dashed.
The cells of a reason are between colons, and one that fails is between ! marks.";

pub struct Explained {
    clues: Clues,
    explanation: Explanation,
    is_each_step: bool,
}

pub fn explain(clues: Clues, pace: &Pace, drawing: &Drawing, stop: &Stop) -> Result<Explained> {
    let explanation = questions::explain(&clues, stop)?;
    let explained = Explained { clues, explanation, is_each_step: pace.each_step };
    drawing.write_svg(explained.pictures())?;
    Ok(explained)
}

impl Explained {
    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let puzzle = Scene { caption: "The puzzle".to_owned(), ..Scene::default() };
        let puzzle = Picture { line: self.clues.to_string(), ..scene_picture(&self.clues, puzzle) };
        let scenes = self.explanation.walkthrough().scenes(self.is_each_step);
        iter::once(puzzle).chain(scenes.map(|scene| scene_picture(&self.clues, scene)))
    }

    fn passage_json(&self, passage: &walkthrough::Passage) -> PassageJson {
        let trial = &self.explanation.walkthrough().hints[passage.steps.start].trial;
        PassageJson {
            text: passage.text.clone(),
            steps: passage.steps.clone().collect(),
            what_if: trial.iter().map(|link| LinkJson::new(self.clues.board(), link)).collect(),
        }
    }

    fn conclusion(&self) -> String {
        match self.explanation.verdict() {
            Verdict::Unique { grade, .. } => {
                let steps = counted(self.explanation.steps().len() as u64, "step");
                format!("Solved in {steps}, so the board is unique. Its computed grade is {grade}.")
            }
            Verdict::NoSolution { reason } => format!("The board has no solution: {reason}."),
            Verdict::Multiple => "The board has several solutions, and so no grade. These steps \
                                   hold in all of them; pell solve draws two."
                .to_owned(),
        }
    }
}

#[derive(Serialize)]
struct ExplainedJson<Steps> {
    board: String,
    verdict: &'static str,
    grade: Option<&'static str>,
    solution: Option<String>,
    conclusion: String,
    steps: Steps,
    passages: Vec<PassageJson>,
}

/// The row and column of a cell, from 1.
type Place = [usize; 2];

fn place_of(board: Board, cell: usize) -> Place {
    [cell / board.width() + 1, cell % board.width() + 1]
}

#[derive(Serialize)]
struct PassageJson {
    text: String,
    steps: Vec<usize>,
    what_if: Vec<LinkJson>,
}

/// One link in the chain of a what-if.
#[derive(Serialize)]
struct LinkJson {
    text: String,
    links: Vec<[Place; 2]>,
    walls: Vec<[Place; 2]>,
    fails: Vec<Place>,
}

impl LinkJson {
    fn new(board: Board, remark: &Remark) -> Self {
        let place = |cell| place_of(board, cell);
        let [walls, links] = [0, 1].map(|value| {
            let marks = remark.marks.iter().filter(|mark| mark.value == value);
            marks.map(|&mark| cells_of_mark(board, mark).map(place)).collect()
        });
        Self {
            text: remark.text.clone(),
            links,
            walls,
            fails: remark.failing.iter().copied().map(place).collect(),
        }
    }
}

#[derive(Serialize)]
struct StepJson {
    rule: &'static str,
    grade: &'static str,
    text: String,
    cells: Vec<Place>,
    links: Vec<[Place; 2]>,
    walls: Vec<[Place; 2]>,
}

impl StepJson {
    fn new(board: Board, step: &Step) -> Self {
        let place = |cell| place_of(board, cell);
        Self {
            rule: step.rule(),
            grade: step.grade().name(),
            text: step.to_string(),
            cells: step.cells().map(place).collect(),
            links: step.links().map(|pair| pair.map(place)).collect(),
            walls: step.walls().map(|pair| pair.map(place)).collect(),
        }
    }
}

impl Answer for Explained {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{LEGEND}\n")?;
        write_pictures(out, self.pictures())?;
        writeln!(out, "{}", self.conclusion())
    }

    fn json(&self) -> impl Serialize {
        let (verdict, grade, solution) = match self.explanation.verdict() {
            Verdict::Unique { solution, grade } => {
                ("unique", Some(grade.name()), Some(solution.to_string()))
            }
            Verdict::NoSolution { .. } => ("none", None, None),
            Verdict::Multiple => ("multiple", None, None),
        };
        let steps = self.explanation.steps().iter();
        ExplainedJson {
            board: self.clues.to_string(),
            verdict,
            grade,
            solution,
            conclusion: self.conclusion(),
            steps: Streamed::new(steps.map(|step| StepJson::new(self.clues.board(), step))),
            passages: self
                .explanation
                .walkthrough()
                .passages
                .iter()
                .map(|passage| self.passage_json(passage))
                .collect(),
        }
    }
}
