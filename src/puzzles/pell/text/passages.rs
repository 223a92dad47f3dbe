//! Groups the steps of a Pell explanation into passages, which follow a strip as far as it goes.

use super::faults::{cell_set, fault_remark, refused_link};
use super::names::Names;
use super::steps::Change;
use crate::present::walkthrough::{Passage, Walkthrough};
use crate::puzzles::pell::model::play::{CellSet, Clues, Detail, Ending, Rule, Sketch, Step};
use crate::text::prose::{listed, sentence};

// A passage ends at a finished strip once it has the first number of characters, and anywhere at the second.
const SHORT_PASSAGE: usize = 170;
const LONG_PASSAGE: usize = 260;

const MOST_CORNERS_AT_ONCE: usize = 4;

pub fn walkthrough(clues: &Clues, steps: &[Step], ending: &Ending) -> Walkthrough {
    let blank = Sketch::new(clues);
    let mut names = Names { clues, sketch: &blank };
    let mut changes = Vec::new();
    for Step { deduction, after, .. } in steps {
        let after = Names { clues, sketch: after };
        changes.push(Change { before: names, after, deduction });
        names = after;
    }
    let mut passages = Vec::new();
    let mut start = 0;
    while start < changes.len() {
        let passage = passage_from(&changes, start);
        start = passage.steps.end;
        passages.push(passage);
    }
    let fault = match *ending {
        Ending::Fault(fault) => {
            let refused = steps
                .last()
                .and_then(|last| refused_link(names.sketch, &last.deduction.strokes, fault));
            Some(fault_remark(names, fault, refused))
        }
        Ending::Solved(_) | Ending::Ambiguous => None,
    };
    Walkthrough { hints: changes.into_iter().map(Change::hint).collect(), passages, fault }
}

fn is_guess(change: &Change) -> bool {
    change.deduction.rule >= Rule::WhatIf
}

fn passage_from(changes: &[Change], start: usize) -> Passage {
    // As in the article, the first walls come by themselves.
    let stands_alone =
        is_guess(&changes[start]) || (start == 0 && changes[0].deduction.rule == Rule::LikeSymbols);
    let mut sentences = Vec::new();
    let mut topic = CellSet::EMPTY;
    let mut end = start;
    loop {
        let reach = if stands_alone { &changes[end..=end] } else { &changes[end..] };
        let (clause, steps) = next_clause(reach, &mut topic);
        end += steps;
        // The picture of a what-if is of its supposition, and lacks any strip that its conclusion finishes.
        let is_what_if = matches!(changes[start].deduction.detail, Detail::Chain(..));
        let finishes = if is_what_if { String::new() } else { changes[end - 1].finishes() };
        let enough = if finishes.is_empty() { LONG_PASSAGE } else { SHORT_PASSAGE };
        if !finishes.is_empty() {
            topic = CellSet::EMPTY;
        }
        sentences.push(sentence(&clause) + &finishes);
        let text = sentences.join(" ");
        if stands_alone || text.len() >= enough || changes.get(end).is_none_or(is_guess) {
            return Passage { text, steps: start..end };
        }
    }
}

/// One clause, and the number of `changes` that it tells. `topic` is the strip that "it" stands for.
fn next_clause(changes: &[Change], topic: &mut CellSet) -> (String, usize) {
    let is_plain_corner = |change: &&Change| change.turns_corner() && change.finishes().is_empty();
    let corners =
        Vec::from_iter(changes.iter().take(MOST_CORNERS_AT_ONCE).take_while(is_plain_corner));
    if corners.len() > 1 {
        *topic = CellSet::EMPTY;
        let cells =
            listed(corners.iter().map(|corner| corner.before.place(corner.first_cell())), "and");
        return (
            format!(
                "strips must claim the corners {cells}, as each in turn has just two open sides"
            ),
            corners.len(),
        );
    }

    let change = changes[0];
    let is_wall = !change.deduction.strokes[0].is_link && change.finishes().is_empty();
    let runs_on = changes.get(1).filter(|next| is_wall && next.deduction.rule == Rule::DeadEnd);
    let clause = change.clause(runs_on.map_or(*topic, |next| cell_set([next.first_cell()])));
    let Some(subject) = clause.subject else {
        *topic = CellSet::EMPTY;
        return (clause.text, 1);
    };
    let name =
        if topic.contains(subject.into()) { "it".to_owned() } else { change.before.strip(subject) };
    *topic = change.after.sketch.piece(subject);
    match runs_on.filter(|next| topic.contains(next.first_cell().into())) {
        Some(next) => {
            *topic = next.after.sketch.piece(subject);
            (format!("{name} {}, so it runs on to {}", clause.text, next.destination()), 2)
        }
        None => (format!("{name} {}", clause.text), 1),
    }
}
