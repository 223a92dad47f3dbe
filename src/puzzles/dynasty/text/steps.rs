//! The reason for each step of a Heyawake solution, in words, with the cells that show it.

use crate::present::walkthrough::{self, Hint, Narrator, Remark, Walkthrough, narrate};
use crate::puzzles::dynasty::model::play::{
    Ending, Fault, Ground, Mark, Reason, Rulebook, Sketch, Step, Steps,
};
use crate::puzzles::dynasty::model::{Cause, Deduction};
use crate::text::prose::{a_few, listed, sentence};
use crate::text::units::counted;

const STEPS_IN_A_PASSAGE: usize = 6;

/// The ways of a room are spelt out if they have no more blocks than this in all.
const MOST_NAMED_IN_WAYS: usize = 8;

pub fn walkthrough(book: &Rulebook, Steps { steps, ending }: &Steps) -> Walkthrough {
    let words = Words { book };
    let mut sketch = Sketch::new(book);
    let mut hints = Vec::new();
    let mut is_accounted = vec![false; book.regions.len()];
    for step in steps {
        let mut hint = words.hint(&sketch, step);
        if let Ground::Reason(Reason::Ledger(Deduction { region, .. }, _)) = step.ground
            && !std::mem::replace(&mut is_accounted[region], true)
        {
            hint.conclusion.text = format!("{} {}", words.account(region), hint.conclusion.text);
        }
        hints.push(hint);
        for &mark in &step.marks {
            sketch.mark(mark);
        }
    }
    let fault = match ending {
        Ending::Fault(fault) => Some(words.broken_rule(
            &sketch,
            fault,
            if steps.is_empty() { "At once," } else { "But now" },
        )),
        _ => None,
    };
    Walkthrough::listing(hints, STEPS_IN_A_PASSAGE, fault)
}

struct Words<'a> {
    book: &'a Rulebook<'a>,
}

fn remark(text: String, marks: &[Mark], mut cited: Vec<usize>) -> Remark {
    let marks = marks
        .iter()
        .map(|mark| walkthrough::Mark { place: mark.cell, value: mark.is_block.into() })
        .collect();
    cited.sort_unstable();
    cited.dedup();
    Remark { text, marks, cited, ..Remark::default() }
}

impl Words<'_> {
    fn cell(&self, cell: usize) -> String {
        self.book.puzzle.board.cell_name(cell)
    }

    fn cells(&self, cells: impl IntoIterator<Item = usize>) -> String {
        a_few(cells.into_iter().map(|cell| self.cell(cell)), "cells")
    }

    fn number(&self, room: usize) -> usize {
        self.book.puzzle.clues[room].expect("only a numbered room gives a reason")
    }

    /// A room is known by its number, which stands on its first cell.
    fn room(&self, room: usize) -> String {
        format!(
            "the room with the {} at {}",
            self.number(room),
            self.cell(self.book.rooms[room][0])
        )
    }

    fn run(&self, run: usize) -> String {
        let cells = &self.book.runs[run];
        format!("the line from {} to {}", self.cell(cells[0]), self.cell(cells[cells.len() - 1]))
    }

    fn region(&self, region: usize) -> String {
        let is_inside = &self.book.regions[region].region.is_inside;
        let firsts = Vec::from_iter(
            self.book.rooms.iter().map(|cells| cells[0]).filter(|&cell| is_inside[cell]),
        );
        match firsts[..] {
            _ if firsts.len() == self.book.rooms.len() => "the board".to_owned(),
            [first] => format!("the room at {}", self.cell(first)),
            _ => format!("region {}", region + 1),
        }
    }

    /// What a region earns and must spend.
    fn account(&self, region: usize) -> String {
        let bound = &self.book.regions[region];
        let outside =
            if bound.outside_cycles > 0 { ", with the cycles of its outside," } else { "" };
        sentence(&format!(
            "{} earns {} points, and its {}{outside} cost {}",
            self.region(region),
            bound.earned,
            counted(bound.blocks as u64, "block"),
            bound.spent,
        ))
    }

    /// Says which of the marks are blocks, and which are unshaded.
    fn outcome(&self, marks: &[Mark]) -> String {
        let mut clauses = Vec::new();
        for (is_block, one, several) in
            [(true, "is a block", "are blocks"), (false, "is unshaded", "are unshaded")]
        {
            let cells = Vec::from_iter(
                marks.iter().filter(|mark| mark.is_block == is_block).map(|mark| mark.cell),
            );
            if !cells.is_empty() {
                let verb = if cells.len() == 1 { one } else { several };
                clauses.push(format!("{} {verb}", self.cells(cells)));
            }
        }
        clauses.join(", and ")
    }

    fn hint(&self, sketch: &Sketch, Step { rule, marks, ground }: &Step) -> Hint {
        let mut trial = Vec::new();
        let opposite = if marks[0].is_block { "leaving it unshaded" } else { "a block there" };
        let by_failure = |failure: String| {
            remark(
                sentence(&format!("{}, since {failure}", self.outcome(marks))),
                marks,
                Vec::new(),
            )
        };
        let conclusion = match ground {
            Ground::Reason(reason) => self.deduction(sketch, marks, reason),
            Ground::Trial(refutation) => {
                trial = narrate(self, sketch, std::slice::from_ref(refutation));
                by_failure(format!("{opposite} leads to a failure"))
            }
            Ground::Search => by_failure(format!(
                "a search finds that {opposite} fails, in too many cases to show"
            )),
        };
        Hint { rule: rule.name(), trial, conclusion }
    }

    fn deduction(&self, sketch: &Sketch, marks: &[Mark], reason: &Reason) -> Remark {
        let book = self.book;
        let (cause, cited) = match reason {
            Reason::BesideBlock => {
                let beside =
                    marks.iter().flat_map(|mark| book.neighbours[mark.cell].iter().copied());
                (
                    "blocks never share an edge".to_owned(),
                    beside.filter(|&cell| sketch.known[cell] == Some(true)).collect(),
                )
            }
            &Reason::RoomFull(room) => {
                let state =
                    if self.number(room) == 0 { "takes no block" } else { "has all its blocks" };
                (format!("{} {state}", self.room(room)), book.rooms[room].clone())
            }
            &Reason::RoomNeeds(room) => {
                (format!("{} has no other cell left", self.room(room)), book.rooms[room].clone())
            }
            &Reason::Run(run) => (
                format!(
                    "{} crosses two borders, and has no other cell for its block",
                    self.run(run)
                ),
                book.runs[run].clone(),
            ),
            &Reason::CutOff(cell) => {
                let mut part = sketch.cut_off_by(&[cell]).expect("it is a cut cell");
                part.sort_unstable();
                (
                    format!(
                        "a block at {} would cut off {}",
                        self.cell(cell),
                        self.cells(part.iter().copied())
                    ),
                    part,
                )
            }
            Reason::RoomWays(room, ways) => (self.ways(*room, ways), book.rooms[*room].clone()),
            Reason::Ledger(deduction, cells) => {
                let mut cited = cells.clone();
                match deduction.cause {
                    Cause::Cycle => {}
                    Cause::Edge => {
                        cited.extend(book.regions[deduction.region].edges_through(deduction.cell))
                    }
                    Cause::Block => cited.extend(&book.rooms[book.puzzle.rooms[deduction.cell]]),
                }
                (self.overspending(*deduction), cited)
            }
        };
        let link = if matches!(reason, Reason::RoomWays(_, ways) if ways.len() > 1) {
            ". In each,"
        } else {
            ", so"
        };
        remark(sentence(&format!("{cause}{link} {}", self.outcome(marks))), marks, cited)
    }

    fn ways(&self, room: usize, ways: &[Vec<usize>]) -> String {
        let count =
            if ways.len() == 1 { "one way".to_owned() } else { format!("{} ways", ways.len()) };
        let mut text = format!(
            "{} can keep its blocks apart, and cut nothing off, in only {count}",
            self.room(room)
        );
        if ways.len() > 1 && ways.len() * ways[0].len() <= MOST_NAMED_IN_WAYS {
            let spelt = |way: &Vec<usize>| {
                Vec::from_iter(way.iter().map(|&cell| self.cell(cell))).join("+")
            };
            text += &format!(": {}", listed(ways.iter().map(spelt), "or"));
        }
        text
    }

    fn overspending(&self, Deduction { region, cell, cause, slack }: Deduction) -> String {
        let cell = self.cell(cell);
        let loops = self.loops(region);
        let cost = match cause {
            Cause::Cycle if slack == 0 => {
                format!("Unshaded, {cell} would close a {loops}, which costs one")
            }
            Cause::Cycle => {
                format!("Unshaded, {cell} would close more than that, at a point for each {loops}")
            }
            Cause::Edge if slack == 0 => {
                format!("Unshaded, {cell} would leave its edge a block short, which costs one")
            }
            Cause::Edge => format!(
                "Unshaded, {cell} would cost more, at a point for each {loops} and each block that an edge lacks"
            ),
            Cause::Block => "A block that no number asks for would cost three".to_owned(),
        };
        let left = if slack == 0 { "no point".to_owned() } else { counted(slack as u64, "point") };
        format!("{} has {left} left. {cost}", self.region(region))
    }

    fn loops(&self, region: usize) -> &'static str {
        if self.book.regions[region].outside_components > 0 {
            "cycle or half-loop"
        } else {
            "cycle"
        }
    }

    fn overspent(&self, sketch: &Sketch, region: usize) -> String {
        let bound = &self.book.regions[region];
        if bound.spare < 0 {
            return format!(
                "{} earns only {} points, and its numbers cost {}",
                self.region(region),
                bound.earned,
                bound.spent
            );
        }
        let uses = [
            format!("at one for each {} that is closed", self.loops(region)),
            "on blocks that no longer fit along its edges".to_owned(),
            "on blocks that no number asks for".to_owned(),
        ];
        let costs = sketch.costs(region).into_iter().zip(uses).filter(|&(points, _)| points > 0);
        let costs = listed(costs.map(|(points, spent_on)| format!("{points} {spent_on}")), "and");
        format!(
            "{}, with {} to spare, spends {costs}",
            self.region(region),
            counted(bound.spare as u64, "point")
        )
    }

    fn broken_rule(&self, sketch: &Sketch, fault: &Fault, opening: &str) -> Remark {
        let rooms = &self.book.rooms;
        let (clause, failing) = match *fault {
            Fault::Touching(cells) => {
                (format!("the blocks at {} share an edge", self.cells(cells)), cells.to_vec())
            }
            Fault::RoomOverfull(room) => {
                let blocks = counted(sketch.tallies[room].blocks as u64, "block");
                (format!("{} has {blocks}", self.room(room)), rooms[room].clone())
            }
            Fault::RoomShort(room) => (
                format!("{} has too few cells left for its blocks", self.room(room)),
                rooms[room].clone(),
            ),
            Fault::RoomCramped(room) => (
                format!("{} cannot keep its blocks apart and cut nothing off", self.room(room)),
                rooms[room].clone(),
            ),
            Fault::Run(run) => (
                format!("{} crosses two borders with no block", self.run(run)),
                self.book.runs[run].clone(),
            ),
            Fault::CutOff(ref cells) => {
                (format!("the blocks cut off {}", self.cells(cells.iter().copied())), cells.clone())
            }
            Fault::Overspent { region, ref cells } => {
                let bound = &self.book.regions[region];
                let clause = self.overspent(sketch, region);
                let inside = (0..sketch.known.len()).filter(|&cell| bound.region.is_inside[cell]);
                (clause, if cells.is_empty() { inside.collect() } else { cells.clone() })
            }
        };
        Remark { text: format!("{opening} {clause}."), failing, ..Remark::default() }
    }
}

impl<'a> Narrator<Sketch<'a>> for Words<'_> {
    fn supposition(&self, mark: Mark) -> Remark {
        remark(self.outcome(&[mark]), &[mark], Vec::new())
    }

    fn reason(&self, sketch: &Sketch<'a>, mark: Mark) -> Remark {
        self.deduction(
            sketch,
            &[mark],
            &sketch.reason_for(mark).expect("each link of a chain is forced"),
        )
    }

    fn choice(&self, _: &Sketch<'a>, alternatives: &[Mark]) -> Remark {
        let cell = alternatives[0].cell;
        remark(format!("Now try both ways for {}.", self.cell(cell)), &[], vec![cell])
    }

    fn fault(&self, sketch: &Sketch<'a>) -> Remark {
        self.broken_rule(sketch, &sketch.fault().expect("a chain ends in a fault"), "But then")
    }
}
