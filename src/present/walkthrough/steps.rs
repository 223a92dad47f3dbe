//! The parts of a walkthrough: marks, remarks, hints and passages.

use std::ops::Range;

use serde::Serialize;

/// What is put in one place of a puzzle. Each puzzle numbers its own places and values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "[usize; 2]")]
pub struct Mark {
    pub place: usize,
    pub value: usize,
}

impl From<Mark> for [usize; 2] {
    fn from(Mark { place, value }: Mark) -> Self {
        [place, value]
    }
}

/// A sentence or two, with what the board shows meanwhile. `web/site/hints.js` reads it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remark {
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// The cells that the reason rests on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cited: Vec<usize>,
    /// The cells at which a rule is broken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failing: Vec<usize>,
    /// If it begins a case, the number of supposed marks that stay on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<usize>,
}

/// One use of a rule.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    #[serde(skip)]
    pub rule: &'static str,
    /// The links of a what-if, from its supposition to what fails. Their marks are only supposed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trial: Vec<Remark>,
    pub conclusion: Remark,
}

/// Some steps that share a picture. A what-if is a passage by itself.
#[derive(Clone, Debug)]
pub struct Passage {
    pub text: String,
    pub steps: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Walkthrough {
    pub hints: Vec<Hint>,
    pub passages: Vec<Passage>,
    /// The contradiction, if the steps end in one.
    pub fault: Option<Remark>,
}

impl Remark {
    pub fn saying(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

impl Hint {
    /// `index` counts the steps from 0.
    pub(super) fn line(&self, index: usize) -> String {
        format!("Step {}, {}: {}", index + 1, self.rule, self.conclusion.text)
    }
}

impl Walkthrough {
    /// Its passages have a line for each of up to `most` steps.
    pub fn listing(hints: Vec<Hint>, most: usize, fault: Option<Remark>) -> Self {
        let mut passages = Vec::new();
        let mut start = 0;
        for run in hints.chunk_by(|hint, next| hint.trial.is_empty() && next.trial.is_empty()) {
            for some in run.chunks(most) {
                let steps = start..start + some.len();
                let lines = Vec::from_iter(steps.clone().map(|index| hints[index].line(index)));
                start = steps.end;
                passages.push(Passage { text: lines.join("\n"), steps });
            }
        }
        Self { hints, passages, fault }
    }
}
