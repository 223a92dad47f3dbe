//! The reason for one step of a Pell explanation, in words.

use super::faults::{cell_set, fault_remark, offence, refused_link};
use super::names::Names;
use super::pictures::mark_of;
use crate::present::walkthrough::{Hint, Remark};
use crate::puzzles::pell::model::play::{
    Cell, CellSet, Clues, Deduction, Detail, Fault, Rule, Sketch, Stroke,
};
use crate::text::prose::{a_few, sentence};
use crate::text::units::counted;

/// A deduction, between the sketch that it starts from and the one that it leaves.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub before: Names<'a>,
    pub after: Names<'a>,
    pub deduction: &'a Deduction,
}

/// A reason, with no capital or full stop.
pub struct Clause {
    /// The strip that it is about, by one of its cells. The text then follows that strip's name.
    pub subject: Option<Cell>,
    pub text: String,
    cited: CellSet,
}

impl Change<'_> {
    pub fn first_cell(self) -> Cell {
        self.deduction.strokes[0].cell
    }

    /// The cell to which its last stroke leads.
    pub fn destination(self) -> String {
        let last = self.deduction.strokes[self.deduction.strokes.len() - 1];
        self.before.cell(self.before.sketch.beyond(last.cell, last.side))
    }

    /// Whether its two links go round a corner.
    pub fn turns_corner(self) -> bool {
        let sketch = self.before.sketch;
        let cell = self.first_cell();
        let mut sides = (0..4).filter(|&side| sketch.drawn(cell, side) != Some(false));
        // The numbers of opposite sides add up to 3.
        self.deduction.rule == Rule::Corner
            && sides.next().zip(sides.next()).is_some_and(|(a, b)| a + b != 3)
    }

    /// A sentence for each strip that it finishes, each after a space.
    pub fn finishes(self) -> String {
        let earlier = self.before.finished();
        let mut text = String::new();
        for strip in self.after.finished() {
            let span = self.after.span(&strip);
            match strip.length() {
                _ if earlier.contains(&strip) => {}
                1 if matches!(self.deduction.detail, Detail::PlaceOf { length: 1 }) => {}
                1 => text += &format!(" That leaves the X {span} alone, as the 1-strip."),
                length => text += &format!(" That finishes the {length}-strip, {span}."),
            }
        }
        text
    }

    /// Of the two strips that a wall parts, the clause is about one that has a cell of `preferred`, or else the longer.
    pub fn clause(self, preferred: CellSet) -> Clause {
        let Deduction { rule, strokes, detail } = self.deduction;
        let names = self.before;
        let cell = self.first_cell();
        let beside = cell_set(names.sketch.cells_beside(strokes));
        let plain = |text: String, cited: CellSet| Clause { subject: None, text, cited };
        match detail {
            Detail::None if *rule == Rule::Corner => {
                let claimant = self.after.anchor(cell).map(|anchor| names.cell(anchor));
                let outcome = match claimant {
                    _ if !self.turns_corner() => "a strip runs straight through it".to_owned(),
                    Some(anchor) => format!("the strip from {anchor} claims that corner"),
                    None => "a strip turns that corner".to_owned(),
                };
                plain(
                    format!("{} has just two open sides, so {outcome}", names.place(cell)),
                    cell_set([cell]),
                )
            }
            Detail::None => self.way_on(),
            Detail::Barred(fault) => self.barred(*fault, preferred),
            Detail::ReachedOnlyBy(x) => {
                let claimed = beside - names.sketch.piece(*x);
                let cells = a_few(claimed.cells().map(|cell| names.place(cell as Cell)), "cells");
                let them = if claimed.len() == 1 { "that cell" } else { "them" };
                let text = format!(
                    "no X but that at {} can reach {cells}, so its strip claims {them}",
                    names.place(*x)
                );
                plain(text, claimed | cell_set([*x]))
            }
            Detail::PlaceOf { length: 1 } => plain(
                format!("only {} can still stand alone, so it is the 1-strip", names.cell(cell)),
                cell_set([cell]),
            ),
            Detail::PlaceOf { length } => plain(
                format!("only {} can still make a strip of length {length}", names.strip(cell)),
                beside,
            ),
            Detail::Cases(count) => {
                let cases = counted(*count as u64, "case");
                plain(self.refuted(&format!("fails in every way, by a search of {cases}")), beside)
            }
            Detail::Chain(_, fault) => {
                let place = fault.cell().map(|cell| format!(" at {}", names.place(cell)));
                plain(
                    self.refuted(&format!("leads to a failure{}", place.unwrap_or_default())),
                    beside,
                )
            }
        }
    }

    fn way_on(self) -> Clause {
        let names = self.before;
        let cell = self.first_cell();
        let mut cited = cell_set([cell]);
        let mut text = format!("has only one way on, to {}", self.destination());
        if names.letter(cell) == Some('X')
            && let Some(lone) = names.finished().into_iter().find(|strip| strip.length() == 1)
        {
            text += &format!(", since the lone X is {}", names.span(&lone));
            cited = cited | lone.cells;
        }
        Clause { subject: Some(cell), text, cited }
    }

    fn barred(self, fault: Fault, preferred: CellSet) -> Clause {
        let names = self.before;
        let sketch = names.sketch;
        let parted = |&wall: &Stroke| sketch.joined(wall).map(|cell| sketch.piece(cell));
        let [near, far] = parted(&self.deduction.strokes[0]);
        let cited = cell_set(sketch.cells_beside(&self.deduction.strokes));
        if self.deduction.strokes.iter().map(parted).any(|[one, other]| one | other != near | far) {
            let text = "no strip has two X's or two O's, so walls go wherever that could happen"
                .to_owned();
            return Clause { subject: None, text, cited };
        }
        let mut tips = sketch.joined(self.deduction.strokes[0]);
        tips.sort_by_key(|&tip| {
            let piece = sketch.piece(tip);
            ((piece & preferred).is_empty(), std::cmp::Reverse(piece.len()))
        });
        let (offence, others) = offence(names, near | far, fault);
        let text = if near == far {
            "cannot close into a loop".to_owned()
        } else {
            format!("cannot join {}, or it would {offence}", names.strip(tips[1]))
        };
        Clause { subject: Some(tips[0]), text, cited: near | far | others }
    }

    /// The conclusion of a what-if, whose supposition has this `fate`.
    fn refuted(self, fate: &str) -> String {
        let stroke = self.deduction.strokes[0];
        let [one, other] = self.before.sketch.joined(stroke).map(|cell| self.before.place(cell));
        if stroke.is_link {
            format!("a wall between {one} and {other} {fate}, so one strip runs through both")
        } else {
            format!("a link from {one} to {other} {fate}, so a wall parts them")
        }
    }

    fn remark(self) -> Remark {
        let Clause { subject, text, cited } = self.clause(CellSet::EMPTY);
        let reason = match subject {
            Some(cell) => format!("{} {text}", self.before.strip(cell)),
            None => text,
        };
        Remark { cited: cited.cells().collect(), ..self.remark_saying(&reason) }
    }

    /// The strokes that it decides come first, so that they give the rest if they are drawn in order.
    fn remark_saying(self, clause: &str) -> Remark {
        let sketch = self.before.sketch;
        let mut marks = Vec::new();
        for &stroke in self.deduction.strokes.iter().chain(&self.after.sketch.drawn_since(sketch)) {
            let mark = mark_of(sketch, stroke);
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        Remark { text: sentence(clause) + &self.finishes(), marks, ..Remark::default() }
    }

    pub fn hint(self) -> Hint {
        let trial = match &self.deduction.detail {
            Detail::Chain(chain, _) => trial(
                self.before.clues,
                self.before.sketch,
                self.deduction.strokes[0].opposite(),
                chain,
            ),
            _ => Vec::new(),
        };
        Hint { rule: self.deduction.rule.name(), trial, conclusion: self.remark() }
    }
}

/// A remark for the guess, one for each link of its chain, and one for the fault.
fn trial(clues: &Clues, sketch: &Sketch, guess: Stroke, chain: &[Deduction]) -> Vec<Remark> {
    let supposition = Deduction { rule: Rule::WhatIf, strokes: vec![guess], detail: Detail::None };
    let mut remarks = Vec::new();
    let mut sketch = sketch.clone();
    for deduction in [&supposition].into_iter().chain(chain) {
        let earlier = sketch.clone();
        let outcome = sketch.draw(deduction.strokes[0]);
        let before = Names { clues, sketch: &earlier };
        let after = Names { clues, sketch: &sketch };
        let change = Change { before, after, deduction };
        if remarks.is_empty() {
            let [one, other] = sketch.joined(guess).map(|cell| before.cell(cell));
            let verb = if guess.is_link { "a strip links" } else { "a wall parts" };
            remarks.push(change.remark_saying(&format!("suppose that {verb} {one} and {other}")));
        } else {
            remarks.push(change.remark());
        }
        if let Err(fault) = outcome {
            let remark =
                fault_remark(after, fault, refused_link(&sketch, &deduction.strokes, fault));
            remarks.push(Remark { text: format!("But then {}.", remark.text), ..remark });
        }
    }
    remarks
}
