//! Fills in a grid a symbol at a time, each by the easiest rule that applies.

use std::fmt;

use super::complete::count_up_to;
use super::solver::{Entry, LINES, Look, Pair, Solver, bits};
use crate::error::Result;
use crate::grade::Grade;
use crate::stop::Stop;

/// A way to tell one symbol. A rule prints its name, such as `only-cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Every other symbol is in this cell's row or column.
    RowColumn,
    /// A row or column has no other cell for this symbol.
    OnlyCell,
    /// Each other symbol that fits would repeat a pair.
    UsedPairs,
    /// A row or column has no other cell for this symbol, given the pairs that are used.
    OnlyCellByPairs,
    /// No other cell can hold this pair.
    PairPlace,
    /// Each other symbol leads by the rules above to a dead end.
    WhatIf,
    /// With each other symbol, every way to go on fails.
    Cases,
}

impl Rule {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::RowColumn => "row-column",
            Self::OnlyCell => "only-cell",
            Self::UsedPairs => "used-pairs",
            Self::OnlyCellByPairs => "only-cell-by-pairs",
            Self::PairPlace => "pair-place",
            Self::WhatIf => "what-if",
            Self::Cases => "cases",
        }
    }

    /// The grade of a puzzle whose hardest rule is this one.
    pub fn grade(self) -> Grade {
        match self {
            Self::RowColumn | Self::OnlyCell | Self::UsedPairs | Self::OnlyCellByPairs => {
                Grade::Easy
            }
            Self::PairPlace => Grade::Medium,
            Self::WhatIf => Grade::Hard,
            Self::Cases => Grade::Expert,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether a grid has exactly one completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It has one, and this is the grade of the hardest rule that it needs.
    Unique(Grade),
    /// It has none.
    NoSolution,
    /// It has several, and so no grade.
    Multiple,
}

/// An entry, and why it must be so.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub rule: Rule,
    pub entry: Entry,
    /// The pair that has no other cell, if that is the reason.
    pub pair: Option<Pair>,
}

/// What comes of trying some rules.
enum Attempt {
    Deduced(Deduction),
    /// These rules tell no symbol.
    Undecided,
    Contradiction,
    Full,
}

/// A deduction that rules out each other symbol of the entry's cell.
fn by_elimination(rule: Rule, entry: Entry) -> Attempt {
    Attempt::Deduced(Deduction { rule, entry, pair: None })
}

fn by_only_cell(rule: Rule, entry: Entry, pair: Pair) -> Attempt {
    Attempt::Deduced(Deduction { rule, entry, pair: Some(pair) })
}

/// Tries the rules that need no trial, up to `grade`.
fn without_trial(solver: &mut Solver, grade: Grade) -> Attempt {
    let all = solver.coordinates;
    let by_lines = solver.look(LINES, LINES);
    // In a grid with no completion, rows and columns alone may force a symbol that repeats a pair.
    let repeats_pair =
        |Entry { cell, square, value }| solver.allowed(cell, square, all) >> value & 1 == 0;
    match by_lines {
        Look::OnlySymbol(entry) | Look::OnlyCell(entry, _) if repeats_pair(entry) => {
            return Attempt::Contradiction;
        }
        Look::OnlySymbol(entry) => return by_elimination(Rule::RowColumn, entry),
        Look::OnlyCell(entry, pair) => return by_only_cell(Rule::OnlyCell, entry, pair),
        _ => {}
    }
    let pair_depth = if grade >= Rule::PairPlace.grade() { all } else { LINES };
    match solver.look(all, pair_depth) {
        Look::OnlySymbol(entry) => by_elimination(Rule::UsedPairs, entry),
        Look::OnlyCell(entry, pair) if pair.coordinates[0] < LINES => {
            by_only_cell(Rule::OnlyCellByPairs, entry, pair)
        }
        Look::OnlyCell(entry, pair) => by_only_cell(Rule::PairPlace, entry, pair),
        Look::Choice { .. } => Attempt::Undecided,
        Look::Stuck => Attempt::Contradiction,
        Look::Full => Attempt::Full,
    }
}

/// Looks for an unknown entry of which only one value `survives` being placed. Those with the
/// fewest values are tried first.
fn by_trial(
    solver: &mut Solver,
    rule: Rule,
    survives: impl Fn(&mut Solver) -> Result<bool>,
) -> Result<Attempt> {
    let mut unknown = Vec::new();
    for cell in 0..solver.area() {
        for square in 0..solver.squares() {
            if solver.value(cell, square).is_none() {
                unknown.push((cell, square, solver.allowed(cell, square, solver.coordinates)));
            }
        }
    }
    unknown.sort_by_key(|(_, _, values)| values.count_ones());

    let placed = solver.placed();
    for (cell, square, values) in unknown {
        let mut survivors = Vec::new();
        for value in bits(values) {
            let entry = Entry { cell, square, value };
            solver.place(entry);
            if survives(solver)? {
                survivors.push(entry);
            }
            solver.undo_to(placed);
            if survivors.len() > 1 {
                break;
            }
        }
        match survivors[..] {
            [] => return Ok(Attempt::Contradiction),
            [entry] => return Ok(by_elimination(rule, entry)),
            _ => {}
        }
    }
    Ok(Attempt::Undecided)
}

/// Tries the rules up to `grade`, the easiest first.
fn next_attempt(solver: &mut Solver, grade: Grade, stop: &Stop) -> Result<Attempt> {
    let attempt = without_trial(solver, grade);
    if !matches!(attempt, Attempt::Undecided) || grade < Rule::WhatIf.grade() {
        return Ok(attempt);
    }
    let attempt = by_trial(solver, Rule::WhatIf, |solver| {
        stop.check()?;
        Ok(!matches!(solver.settle(), Look::Stuck))
    })?;
    if !matches!(attempt, Attempt::Undecided) || grade < Rule::Cases.grade() {
        return Ok(attempt);
    }
    if count_up_to(solver, 2, stop)? == 2 {
        return Ok(Attempt::Undecided);
    }
    by_trial(solver, Rule::Cases, |solver| Ok(count_up_to(solver, 1, stop)? > 0))
}

/// Fills in as much as the rules up to `grade` can. Below the last grade, the verdict `Multiple`
/// says only that those rules did not finish.
pub fn deduce(solver: &mut Solver, grade: Grade, stop: &Stop) -> Result<(Vec<Deduction>, Verdict)> {
    let mut deductions = Vec::new();
    let mut hardest = Grade::Easy;
    let verdict = loop {
        stop.check()?;
        match next_attempt(solver, grade, stop)? {
            Attempt::Deduced(deduction) => {
                solver.place(deduction.entry);
                hardest = hardest.max(deduction.rule.grade());
                deductions.push(deduction);
            }
            Attempt::Full => break Verdict::Unique(hardest),
            Attempt::Undecided => break Verdict::Multiple,
            Attempt::Contradiction => break Verdict::NoSolution,
        }
    };
    Ok((deductions, verdict))
}
