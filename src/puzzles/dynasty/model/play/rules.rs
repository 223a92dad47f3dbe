//! The rules that need no guess. Whatever one finds in a sketch still follows in any fuller sketch.

use super::sketch::{Mark, Sketch};
use crate::grade::Grade;
use crate::puzzles::dynasty::model::counting::{Cause, Deduction, Forced, Inference, UNSHADED};
use crate::refutation::Deducer;

/// The cases of so many cells are compared before one is chosen.
const MOST_SPLITS: usize = 32;

/// The rules, from the easiest. `docs/dynasty.md` states each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    BesideBlock,
    RoomFull,
    RoomNeeds,
    Run,
    CutOff,
    RoomWays,
    Ledger,
    WhatIf,
    LongWhatIf,
    Cases,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::BesideBlock => "beside-block",
            Self::RoomFull => "room-full",
            Self::RoomNeeds => "room-needs",
            Self::Run => "two-borders",
            Self::CutOff => "cut-off",
            Self::RoomWays => "room-ways",
            Self::Ledger => "ledger",
            Self::WhatIf => "what-if",
            Self::LongWhatIf => "long-what-if",
            Self::Cases => "cases",
        }
    }

    pub fn grade(self) -> Grade {
        match self {
            Self::RoomWays => Grade::Medium,
            Self::Ledger | Self::WhatIf => Grade::Hard,
            Self::LongWhatIf | Self::Cases => Grade::Expert,
            _ => Grade::Easy,
        }
    }
}

/// What forces a cell. A room or a run is given by its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    BesideBlock,
    RoomFull(usize),
    RoomNeeds(usize),
    Run(usize),
    CutOff(usize),
    /// The blocks that the room lacks can lie in only these ways.
    RoomWays(usize, Vec<Vec<usize>>),
    /// With the cells that spend the points.
    Ledger(Deduction, Vec<usize>),
}

impl Reason {
    pub fn rule(&self) -> Rule {
        match self {
            Self::BesideBlock => Rule::BesideBlock,
            Self::RoomFull(_) => Rule::RoomFull,
            Self::RoomNeeds(_) => Rule::RoomNeeds,
            Self::Run(_) => Rule::Run,
            Self::CutOff(_) => Rule::CutOff,
            Self::RoomWays(..) => Rule::RoomWays,
            Self::Ledger(..) => Rule::Ledger,
        }
    }
}

pub struct Finding {
    pub mark: Mark,
    pub reason: Reason,
}

impl Sketch<'_> {
    /// A reason that looks no further than the cell's neighbours, its room and its runs.
    fn local_reason(&self, Mark { cell, is_block }: Mark) -> Option<Reason> {
        let book = self.book;
        let room = book.puzzle.rooms[cell];
        let (tally, clue) = (self.tallies[room], book.puzzle.clues[room]);
        if !is_block {
            let beside_block = self.block_beside(cell).map(|_| Reason::BesideBlock);
            return beside_block.or((clue == Some(tally.blocks)).then_some(Reason::RoomFull(room)));
        }
        if clue == Some(tally.blocks + tally.unknown) {
            return Some(Reason::RoomNeeds(room));
        }
        let needs_cell = |&run: &usize| {
            book.runs[run].iter().all(|&other| other == cell || self.known[other] == UNSHADED)
        };
        book.runs_of[cell].iter().copied().find(needs_cell).map(Reason::Run)
    }

    /// All that the easy rules force.
    pub(super) fn easy_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for cell in self.unknown_cells() {
            for is_block in [false, true] {
                let mark = Mark { cell, is_block };
                findings.extend(self.local_reason(mark).map(|reason| Finding { mark, reason }));
            }
        }
        for cell in self.cut_cells() {
            if self.known[cell].is_none() {
                findings.push(Finding {
                    mark: Mark { cell, is_block: false },
                    reason: Reason::CutOff(cell),
                });
            }
        }
        findings
    }

    pub(super) fn ledger_findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for counter in &self.book.counters {
            let Inference::Forces(forced) = counter.examine(&self.known) else { continue };
            for Forced { deduction, reason } in forced {
                let mark = Mark { cell: deduction.cell, is_block: deduction.cause != Cause::Block };
                findings.push(Finding { mark, reason: Reason::Ledger(deduction, reason) });
            }
        }
        findings
    }

    /// The easiest reason for a mark that a what-if may use.
    pub fn reason_for(&self, mark: Mark) -> Option<Reason> {
        if self.known[mark.cell].is_some() {
            return None;
        }
        if let Some(reason) = self.local_reason(mark) {
            return Some(reason);
        }
        if !mark.is_block && self.cut_cells().contains(&mark.cell) {
            return Some(Reason::CutOff(mark.cell));
        }
        self.ledger_findings()
            .into_iter()
            .find(|finding| finding.mark == mark)
            .map(|finding| finding.reason)
    }

    /// Marks up to so many `rounds`, each of all that the easy rules and the ledger force at once. Returns `false` at a fault.
    pub(super) fn follow_rounds(&mut self, rounds: usize, placed: &mut Vec<Mark>) -> bool {
        for _ in 0..rounds {
            if self.has_fault() {
                return false;
            }
            let before = placed.len();
            for Finding { mark, .. } in
                self.easy_findings().into_iter().chain(self.ledger_findings())
            {
                if self.known[mark.cell].is_none() {
                    self.mark(mark);
                    placed.push(mark);
                }
            }
            if placed.len() == before {
                return true;
            }
        }
        !self.has_fault()
    }
}

impl Deducer for Sketch<'_> {
    type Mark = Mark;

    fn place(&mut self, mark: Mark) {
        self.mark(mark);
    }

    fn follow(&mut self, placed: &mut Vec<Mark>) -> bool {
        self.follow_rounds(usize::MAX, placed)
    }

    fn forces(&self, mark: Mark) -> bool {
        self.reason_for(mark).is_some()
    }

    fn has_fault(&self) -> bool {
        self.fault().is_some()
    }

    fn alternatives(&self, Mark { cell, .. }: Mark) -> Vec<Mark> {
        [true, false].map(|is_block| Mark { cell, is_block }).into()
    }

    /// The cells with the fewest unknown neighbours are the likeliest to settle something.
    fn splits(&self) -> Vec<Mark> {
        let mut cells = Vec::from_iter(self.unknown_cells());
        cells.sort_by_key(|&cell| {
            self.book.neighbours[cell].iter().filter(|&&other| self.known[other].is_none()).count()
        });
        cells.into_iter().take(MOST_SPLITS).map(|cell| Mark { cell, is_block: true }).collect()
    }
}
