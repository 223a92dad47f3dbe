//! What each picture of a walkthrough shows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::steps::{Mark, Passage, Remark, Walkthrough};
use crate::present::picture::{Highlight, Ink};

#[derive(Default)]
pub struct Scene {
    pub caption: String,
    /// In the order in which they were made.
    pub marks: Vec<(Mark, Ink)>,
    pub cited: Vec<usize>,
    pub failing: Vec<usize>,
}

impl Scene {
    /// The highlight of each cell that is cited or fails.
    pub fn highlights(&self) -> BTreeMap<usize, Highlight> {
        let cited = self.cited.iter().map(|&cell| (cell, Highlight::Cited));
        cited.chain(self.failing.iter().map(|&cell| (cell, Highlight::Failing))).collect()
    }

    /// The same with those of the marks, for a puzzle whose places are its cells.
    pub fn highlights_with_marks(&self) -> BTreeMap<usize, Highlight> {
        let mut highlights = self.highlights();
        for &(Mark { place, .. }, ink) in &self.marks {
            let highlight = match ink {
                Ink::Old => continue,
                Ink::New => Highlight::New,
                Ink::Supposed => Highlight::Supposed,
            };
            if !self.failing.contains(&place) {
                highlights.insert(place, highlight);
            }
        }
        highlights
    }

    fn add(&mut self, remark: &Remark, ink: Ink) {
        self.marks.extend(remark.marks.iter().map(|&mark| (mark, ink)));
    }

    fn say(&mut self, text: &str) {
        if !self.caption.is_empty() && !text.is_empty() {
            self.caption.push('\n');
        }
        self.caption += text;
    }
}

/// What one picture is of.
#[derive(Clone)]
enum Subject<'a> {
    Passage(&'a Passage),
    Step(usize),
    /// Some links of the what-if of one step, and perhaps the words that conclude it.
    Links {
        step: usize,
        links: Range<usize>,
        conclusion: &'a str,
    },
    Fault(&'a Remark),
}

impl Walkthrough {
    /// A scene for each passage, or for each case of one that has several. With `is_each_step`, there is one for
    /// each step and for each link of a what-if.
    pub fn scenes(&self, is_each_step: bool) -> impl Iterator<Item = Scene> + Clone {
        let mut subjects = Vec::new();
        for passage in &self.passages {
            if !is_each_step {
                subjects.extend(self.subjects_of(passage));
                continue;
            }
            for step in passage.steps.clone() {
                for link in 0..self.hints[step].trial.len() {
                    subjects.push(Subject::Links { step, links: link..link + 1, conclusion: "" });
                }
                subjects.push(Subject::Step(step));
            }
        }
        // What a what-if proves is drawn in the next picture, so the last needs one of its own.
        if let Some(last) = self.hints.last()
            && matches!(subjects.last(), Some(Subject::Links { .. }))
            && !last.conclusion.marks.is_empty()
            && self.fault.is_none()
        {
            subjects.push(Subject::Step(self.hints.len() - 1));
        }
        subjects.extend(self.fault.as_ref().map(Subject::Fault));
        subjects.into_iter().map(|subject| self.scene(subject))
    }

    /// The scene of a passage, or of its first case.
    pub fn scene_of_passage(&self, passage: &Passage) -> Scene {
        self.scene(self.subjects_of(passage).swap_remove(0))
    }

    pub fn scene_of_step(&self, step: usize) -> Scene {
        self.scene(Subject::Step(step))
    }

    fn subjects_of<'a>(&self, passage: &'a Passage) -> Vec<Subject<'a>> {
        let step = passage.steps.start;
        let trial = &self.hints[step].trial;
        if trial.is_empty() {
            return vec![Subject::Passage(passage)];
        }
        let mut subjects = Vec::new();
        let mut start = 0;
        for case in trial.split_inclusive(|link| !link.failing.is_empty()) {
            let links = start..start + case.len();
            start = links.end;
            let conclusion = if start == trial.len() { &passage.text } else { "" };
            subjects.push(Subject::Links { step, links, conclusion });
        }
        subjects
    }

    /// The board before a step.
    fn settled(&self, step: usize) -> Scene {
        let mut scene = Scene::default();
        for hint in &self.hints[..step] {
            scene.add(&hint.conclusion, Ink::Old);
        }
        scene
    }

    fn scene(&self, subject: Subject) -> Scene {
        let mut scene;
        match subject {
            Subject::Passage(Passage { text, steps }) => {
                scene = self.settled(steps.start);
                for hint in &self.hints[steps.clone()] {
                    scene.add(&hint.conclusion, Ink::New);
                }
                if let [hint] = &self.hints[steps.clone()] {
                    scene.cited.clone_from(&hint.conclusion.cited);
                }
                scene.say(text);
            }
            Subject::Step(step) => {
                let hint = &self.hints[step];
                scene = self.settled(step);
                scene.add(&hint.conclusion, Ink::New);
                scene.cited.clone_from(&hint.conclusion.cited);
                scene.say(&hint.line(step));
            }
            Subject::Links { step, links, conclusion } => {
                let trial = &self.hints[step].trial;
                scene = self.settled(step);
                let settled = scene.marks.len();
                for link in &trial[..links.end] {
                    if let Some(kept) = link.kept {
                        scene.marks.truncate(settled + kept);
                    }
                    scene.add(link, Ink::Supposed);
                }
                for link in &trial[links] {
                    scene.say(&link.text);
                    scene.cited.clone_from(&link.cited);
                    scene.failing.clone_from(&link.failing);
                }
                scene.say(conclusion);
            }
            Subject::Fault(fault) => {
                scene = self.settled(self.hints.len());
                scene.cited.clone_from(&fault.cited);
                scene.failing.clone_from(&fault.failing);
                scene.say(&fault.text);
            }
        }
        scene
    }
}
