//! The reason for each symbol, in words, with the places that show it.

use super::pictures::{CORNERS, has_corners, is_drawn};
use crate::error::Result;
use crate::present::walkthrough::{Hint, Mark, Narrator, Remark, Walkthrough, narrate};
use crate::puzzles::latin::model::{
    Deduction, Entry, Fault, Grid, LINES, Pair, Reason, Rule, Solver, Verdict, Witness,
};
use crate::refutation::{Deducer, Refutation, refute};
use crate::stop::Stop;
use crate::text::prose::{listed, sentence};

const STEPS_IN_A_PASSAGE: usize = 8;

const OTHERS: &str = "every other symbol";

/// The cases of a step are shown if they take no more guesses than this, on a grid of so few places.
const MOST_GUESSES: usize = 400;
const MOST_PLACES_FOR_CASES: usize = 100;

/// `solver` holds the `grid`, and the `deductions` start from there.
pub fn walkthrough(
    grid: &Grid,
    mut solver: Solver,
    deductions: &[Deduction],
    verdict: Verdict,
    stop: &Stop,
) -> Result<Walkthrough> {
    let words = Words { grid };
    let mut hints = Vec::new();
    for &Deduction { rule, entry, pair } in deductions {
        stop.check()?;
        hints.push(match rule {
            Rule::WhatIf | Rule::Cases => words.after_trials(&solver, rule, entry),
            _ => {
                let reason = pair.map_or(Reason::OnlySymbol, Reason::OnlyCell);
                Hint {
                    rule: rule.name(),
                    trial: Vec::new(),
                    conclusion: words.deduction(&solver, entry, reason),
                }
            }
        });
        Deducer::place(&mut solver, entry);
    }
    let mut fault = solver.has_fault().then(|| words.fault(&solver));
    if verdict == Verdict::NoSolution && fault.is_none() {
        match words.all_cases_fail(&solver) {
            Some(hint) => hints.push(hint),
            None => {
                fault =
                    Some(Remark::saying("From here, a search finds that every way to go on fails."))
            }
        }
    }
    Ok(Walkthrough::listing(hints, STEPS_IN_A_PASSAGE, fault))
}

#[derive(Default)]
struct Exclusions {
    /// A clause for each symbol that would repeat a pair.
    by_pairs: Vec<String>,
    is_any_in_line: bool,
    cited: Vec<usize>,
}

impl Exclusions {
    /// A sentence that starts with the clause `failures`, if there is one. `all` names the symbols that are ruled out.
    fn in_words(self, all: &str, failures: Option<String>) -> (String, Vec<usize>) {
        let mut clauses = Vec::from_iter(failures.into_iter().chain(self.by_pairs));
        if clauses.is_empty() {
            clauses.push(format!("{all} is in its row or column"));
        } else if self.is_any_in_line {
            clauses.push("the rest are in its row or column".to_owned());
        }
        (sentence(&clauses.join("; ")), self.cited)
    }
}

struct Words<'a> {
    grid: &'a Grid,
}

impl Words<'_> {
    fn place(&self, cell: usize, square: usize) -> usize {
        cell * self.grid.squares() + square
    }

    fn place_name(&self, cell: usize, square: usize) -> String {
        let cell = self.grid.cell_name(cell);
        if has_corners(self.grid) {
            format!("the {} of {cell}", CORNERS[square])
        } else {
            format!("{cell} of square {}", square + 1)
        }
    }

    fn symbol(&self, Entry { square, value, .. }: Entry) -> &str {
        &self.grid.symbols[square][value]
    }

    /// A symbol with its square, such as `top left 3` or `B of square 1`.
    fn symbol_name(&self, square: usize, value: usize) -> String {
        let symbol = &self.grid.symbols[square][value];
        if has_corners(self.grid) {
            format!("{} {symbol}", CORNERS[square])
        } else {
            format!("{symbol} of square {}", square + 1)
        }
    }

    /// Adds the places that show why a witness rules out an entry.
    fn cite(&self, entry: Entry, Witness { cell, coordinate }: Witness, cited: &mut Vec<usize>) {
        cited.push(self.place(cell, entry.square));
        if let Some(partner) = coordinate.checked_sub(LINES) {
            cited.extend([self.place(cell, partner), self.place(entry.cell, partner)]);
        }
    }

    /// What the known symbols rule out in one place.
    fn exclusions(&self, solver: &Solver, cell: usize, square: usize) -> Exclusions {
        let Exclusions { mut by_pairs, mut is_any_in_line, mut cited } = Exclusions::default();
        for value in 0..self.grid.order {
            let entry = Entry { cell, square, value };
            let Some(witness) = solver.witness(entry) else { continue };
            self.cite(entry, witness, &mut cited);
            let Some(partner) = witness.coordinate.checked_sub(LINES) else {
                is_any_in_line = true;
                continue;
            };
            let partner_value =
                solver.coordinate(cell, witness.coordinate).expect("a witness shares it");
            by_pairs.push(format!(
                "{} already pairs {} with the {}",
                self.grid.cell_name(witness.cell),
                self.symbol(entry),
                self.symbol_name(partner, partner_value)
            ));
        }
        Exclusions { by_pairs, is_any_in_line, cited }
    }

    /// The places of the cells that have half of a pair, and what keeps each from having the other half.
    fn rivals(
        &self,
        solver: &Solver,
        Pair { coordinates, values }: Pair,
    ) -> (Vec<usize>, Vec<usize>) {
        let mut blocked = Vec::new();
        let mut cited = Vec::new();
        for cell in 0..self.grid.area() {
            for (known, other) in [(0, 1), (1, 0)] {
                let Some(square) = coordinates[other].checked_sub(LINES) else { continue };
                if solver.coordinate(cell, coordinates[known]) != Some(values[known]) {
                    continue;
                }
                blocked.push(self.place(cell, square));
                cited.extend(
                    coordinates[known].checked_sub(LINES).map(|square| self.place(cell, square)),
                );
                let entry = Entry { cell, square, value: values[other] };
                if solver.coordinate(cell, coordinates[other]).is_none()
                    && let Some(witness) = solver.witness(entry)
                {
                    self.cite(entry, witness, &mut cited);
                }
            }
        }
        (blocked, cited)
    }

    /// Says that a pair has no cell. `other` is empty, or the word "other" and a space.
    fn lack_of_cell(
        &self,
        Pair { coordinates: [first, second], values }: Pair,
        other: &str,
    ) -> String {
        let symbol = self.symbol_name(second - LINES, values[1]);
        match ["row", "column"].get(first) {
            Some(line) => {
                format!("{line} {} has no {other}cell that can take a {symbol}", values[0] + 1)
            }
            None => {
                let partner = self.symbol_name(first - LINES, values[0]);
                format!(
                    "no {other}cell can pair a {partner} with a {symbol}, and each pair must occur once"
                )
            }
        }
    }

    fn mark(&self, Entry { cell, square, value }: Entry) -> Mark {
        Mark { place: self.place(cell, square), value }
    }

    fn filling(&self, entry: Entry, reason: &str, mut cited: Vec<usize>) -> Remark {
        let Remark { text, marks, .. } = self.supposition(entry);
        cited.sort_unstable();
        cited.dedup();
        Remark { text: format!("{} {reason}", sentence(&text)), marks, cited, ..Remark::default() }
    }

    fn deduction(&self, solver: &Solver, entry: Entry, reason: Reason) -> Remark {
        let (text, cited) = match reason {
            Reason::OnlySymbol => {
                self.exclusions(solver, entry.cell, entry.square).in_words(OTHERS, None)
            }
            Reason::OnlyCell(pair) => {
                let (blocked, cited) = self.rivals(solver, pair);
                (sentence(&self.lack_of_cell(pair, "other ")), [blocked, cited].concat())
            }
        };
        self.filling(entry, &text, cited)
    }

    /// There are none if one of the `guesses` stands, or if they take too many more to show.
    fn refutations(
        &self,
        solver: &Solver,
        rule: Rule,
        guesses: &[Entry],
    ) -> Option<Vec<Refutation<Entry>>> {
        let has_cases = self.grid.area() * self.grid.squares() <= MOST_PLACES_FOR_CASES;
        let mut guesses_left = match rule {
            _ if !is_drawn(self.grid) => 0,
            Rule::Cases if has_cases => MOST_GUESSES,
            _ => guesses.len(),
        };
        guesses.iter().map(|&guess| refute(solver, guess, &mut guesses_left)).collect()
    }

    /// The last step for a grid with no completion, at which each symbol of one place fails.
    fn all_cases_fail(&self, solver: &Solver) -> Option<Hint> {
        let places = solver.splits();
        let trials = places
            .iter()
            .map(|&entry| (Rule::WhatIf, entry))
            .chain([(Rule::Cases, *places.first()?)]);
        for (rule, entry) in trials {
            if let Some(cases) = self.refutations(solver, rule, &solver.alternatives(entry)) {
                let text = format!(
                    "Each symbol that fits {} leads to a failure.",
                    self.place_name(entry.cell, entry.square)
                );
                return Some(Hint {
                    rule: rule.name(),
                    trial: narrate(self, solver, &cases),
                    conclusion: Remark::saying(&text),
                });
            }
        }
        None
    }

    /// A step at which each other symbol is tried, and fails.
    fn after_trials(&self, solver: &Solver, rule: Rule, entry: Entry) -> Hint {
        let mut wrong = solver.alternatives(entry);
        wrong.retain(|&other| other != entry);
        let cases = self.refutations(solver, rule, &wrong);
        let symbols = listed(wrong.iter().map(|&guess| self.symbol(guess).to_owned()), "or");
        let failures = match cases {
            Some(_) => format!("a {symbols} there leads to a failure"),
            None => format!("with a {symbols} there, a search finds that every way to go on fails"),
        };
        let (text, cited) =
            self.exclusions(solver, entry.cell, entry.square).in_words(OTHERS, Some(failures));
        let trial = narrate(self, solver, &cases.unwrap_or_default());
        Hint { rule: rule.name(), trial, conclusion: self.filling(entry, &text, cited) }
    }
}

impl Narrator<Solver> for Words<'_> {
    fn supposition(&self, entry: Entry) -> Remark {
        let text =
            format!("{} is {}", self.place_name(entry.cell, entry.square), self.symbol(entry));
        Remark { text, marks: vec![self.mark(entry)], ..Remark::default() }
    }

    fn reason(&self, solver: &Solver, entry: Entry) -> Remark {
        self.deduction(
            solver,
            entry,
            solver.reason_for(entry).expect("each link of a chain is forced"),
        )
    }

    fn choice(&self, solver: &Solver, alternatives: &[Entry]) -> Remark {
        let Entry { cell, square, .. } = alternatives[0];
        let symbols = listed(alternatives.iter().map(|&entry| self.symbol(entry).to_owned()), "or");
        let mut cited = self.exclusions(solver, cell, square).cited;
        cited.push(self.place(cell, square));
        let text =
            format!("Now {} can only be {symbols}. Try each.", self.place_name(cell, square));
        Remark { text, cited, ..Remark::default() }
    }

    fn fault(&self, solver: &Solver) -> Remark {
        match solver.fault().expect("a chain ends in a fault") {
            Fault::NoSymbol { cell, square } => {
                let (reason, cited) =
                    self.exclusions(solver, cell, square).in_words("every symbol", None);
                let text =
                    format!("But then nothing fits {}. {reason}", self.place_name(cell, square));
                Remark { text, cited, failing: vec![self.place(cell, square)], ..Remark::default() }
            }
            Fault::NoCell(pair) => {
                let (mut failing, cited) = self.rivals(solver, pair);
                // If no cell has either symbol yet, each place for the second is at fault.
                if failing.is_empty() {
                    failing.extend(
                        (0..self.grid.area())
                            .map(|cell| self.place(cell, pair.coordinates[1] - LINES)),
                    );
                }
                let text = format!("But then {}.", self.lack_of_cell(pair, ""));
                Remark { text, cited, failing, ..Remark::default() }
            }
        }
    }
}
