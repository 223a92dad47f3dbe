//! The answer of `dynasty solve`.

use std::io::{self, Write};

use serde::Serialize;

use super::explain::{Explanation, ExplanationJson};
use crate::command::answer::Answer;
use crate::command::flags::write_pictures;
use crate::present::Picture;
use crate::puzzles::dynasty::model::{Outcome, Puzzle, Shading};
use crate::puzzles::dynasty::text::shading_picture;

pub struct Solved<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: &'a Outcome,
    pub explanation: Option<Explanation<'a>>,
}

/// No list here has more items than the board has cells, so none is streamed.
#[derive(Serialize)]
struct SolvedJson {
    verdict: &'static str,
    shadings: Vec<String>,
    url: Option<String>,
    puzzle: String,
    #[serde(flatten)]
    explanation: Option<ExplanationJson>,
}

impl Solved<'_> {
    /// Those of the explanation, and then the solutions.
    pub fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        self.explanation.iter().flat_map(Explanation::pictures).chain(self.solutions())
    }

    fn solutions(&self) -> impl Iterator<Item = Picture> + Clone {
        (1..).zip(&self.outcome.shadings).map(|(number, shading)| {
            shading_picture(shading, Some(self.puzzle), format!("Solution {number}"))
        })
    }

    fn verdict_name(&self) -> &'static str {
        match self.outcome.shadings.len() {
            _ if !self.outcome.is_finished => "unknown",
            0 => "none",
            1 => "unique",
            _ => "multiple",
        }
    }

    fn verdict_sentence(&self) -> &'static str {
        let is_cut_short = !self.outcome.is_finished;
        match self.outcome.shadings.len() {
            0 if is_cut_short => "Unknown: time ran out.",
            _ if is_cut_short => "Unknown: time ran out before this solution was proved unique.",
            0 => "There is no solution.",
            1 => "The solution is unique.",
            _ => "There are at least these two solutions.",
        }
    }
}

impl Answer for Solved<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(explanation) = &self.explanation {
            explanation.write_text(out)?;
        }
        write_pictures(out, self.solutions())?;
        writeln!(out, "{}", self.verdict_sentence())?;
        if let Some(url) = self.puzzle.url() {
            writeln!(out, "{url}")?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        SolvedJson {
            verdict: self.verdict_name(),
            shadings: self.outcome.shadings.iter().map(Shading::drawing).collect(),
            url: self.puzzle.url(),
            puzzle: self.puzzle.to_string(),
            explanation: self.explanation.as_ref().map(Explanation::json),
        }
    }
}
