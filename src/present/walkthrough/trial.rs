//! A refutation in words, one link at a time.

use super::steps::Remark;
use crate::refutation::{Deducer, Refutation};

/// Puts a puzzle's reasoning in words.
pub trait Narrator<State: Deducer> {
    /// Its text is a clause that can follow "Suppose that".
    fn supposition(&self, mark: State::Mark) -> Remark;

    /// Why `state` forces `mark`.
    fn reason(&self, state: &State, mark: State::Mark) -> Remark;

    /// Why these are all the cases.
    fn choice(&self, state: &State, alternatives: &[State::Mark]) -> Remark;

    fn fault(&self, state: &State) -> Remark;
}

/// Goes through the `cases` in turn.
pub fn narrate<State: Deducer>(
    narrator: &impl Narrator<State>,
    state: &State,
    cases: &[Refutation<State::Mark>],
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    add_cases(narrator, state, cases, 0, &mut remarks);
    remarks
}

/// So many supposed marks, `kept`, are in `state` already.
fn add_cases<State: Deducer>(
    narrator: &impl Narrator<State>,
    state: &State,
    cases: &[Refutation<State::Mark>],
    kept: usize,
    remarks: &mut Vec<Remark>,
) {
    for (index, case) in cases.iter().enumerate() {
        let opening = match (index, kept) {
            (0, 0) => "Suppose",
            (0, _) => "Suppose also",
            _ => "Go back, and suppose instead",
        };
        let supposition = narrator.supposition(case.supposition);
        let text = format!("{opening} that {}.", supposition.text);
        remarks.push(Remark { text, kept: Some(kept), ..supposition });

        let mut state = state.clone();
        state.place(case.supposition);
        for &mark in &case.chain {
            remarks.push(narrator.reason(&state, mark));
            state.place(mark);
        }
        if case.cases.is_empty() {
            remarks.push(narrator.fault(&state));
            continue;
        }
        let alternatives = Vec::from_iter(case.cases.iter().map(|inner| inner.supposition));
        remarks.push(narrator.choice(&state, &alternatives));
        add_cases(narrator, &state, &case.cases, kept + 1 + case.chain.len(), remarks);
    }
}
