//! A puzzle part solved, and the ways in which it can break the rules.

use crate::puzzles::dynasty::model::bound::Bound;
use crate::puzzles::dynasty::model::counting::{BLOCK, Counter, Inference, UNSHADED};
use crate::puzzles::dynasty::model::puzzle::Puzzle;
use crate::puzzles::dynasty::model::solve::Counting;
use crate::puzzles::dynasty::model::tight::tight_regions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub cell: usize,
    /// Otherwise the cell is unshaded.
    pub is_block: bool,
}

/// What the rules need to know of one puzzle.
pub struct Rulebook<'a> {
    pub puzzle: &'a Puzzle,
    pub(super) cells: Vec<usize>,
    pub neighbours: Vec<Vec<usize>>,
    /// The cells of each room.
    pub rooms: Vec<Vec<usize>>,
    /// The straight runs that need a block.
    pub runs: Vec<Vec<usize>>,
    /// For each cell, the positions of the runs that it is in.
    pub(super) runs_of: Vec<Vec<usize>>,
    /// The regions in which cycles are counted.
    pub regions: Vec<Bound>,
    pub(super) counters: Vec<Counter>,
}

impl<'a> Rulebook<'a> {
    pub fn new(puzzle: &'a Puzzle, counting: Counting) -> Self {
        let board = &puzzle.board;
        let runs = puzzle.runs();
        let mut runs_of = vec![Vec::new(); board.area()];
        for (index, run) in runs.iter().enumerate() {
            for &cell in run {
                runs_of[cell].push(index);
            }
        }
        let regions = if counting == Counting::On { tight_regions(puzzle) } else { Vec::new() };
        Self {
            puzzle,
            cells: board.cells().collect(),
            neighbours: (0..board.area()).map(|cell| board.neighbours(cell).collect()).collect(),
            rooms: puzzle.room_cells(),
            runs,
            runs_of,
            counters: regions
                .iter()
                .enumerate()
                .map(|(region, bound)| Counter::new(puzzle, bound, region))
                .collect(),
            regions,
        }
    }
}

/// Why a sketch has no solution.
#[derive(Clone, Debug)]
pub enum Fault {
    Touching([usize; 2]),
    RoomOverfull(usize),
    /// The room has too few cells left for its number.
    RoomShort(usize),
    /// The blocks that the room lacks fit in no way.
    RoomCramped(usize),
    /// The run at this position has no block.
    Run(usize),
    /// These cells are cut off from a part that is no smaller.
    CutOff(Vec<usize>),
    /// These `cells` spend more points than the region has.
    Overspent {
        region: usize,
        cells: Vec<usize>,
    },
}

#[derive(Clone, Copy)]
pub struct RoomTally {
    pub blocks: usize,
    pub unknown: usize,
}

#[derive(Clone)]
pub struct Sketch<'a> {
    pub book: &'a Rulebook<'a>,
    pub known: Vec<Option<bool>>,
    pub tallies: Vec<RoomTally>,
}

impl<'a> Sketch<'a> {
    pub fn new(book: &'a Rulebook<'a>) -> Self {
        let tallies =
            book.rooms.iter().map(|cells| RoomTally { blocks: 0, unknown: cells.len() }).collect();
        Self { book, known: vec![None; book.puzzle.board.area()], tallies }
    }

    /// A cell that is known already keeps its value.
    pub fn mark(&mut self, Mark { cell, is_block }: Mark) {
        if self.known[cell].is_none() {
            self.known[cell] = Some(is_block);
            let tally = &mut self.tallies[self.book.puzzle.rooms[cell]];
            tally.unknown -= 1;
            tally.blocks += usize::from(is_block);
        }
    }

    pub fn unknown_cells(&self) -> impl Iterator<Item = usize> {
        self.book.cells.iter().copied().filter(|&cell| self.known[cell].is_none())
    }

    pub fn is_full(&self) -> bool {
        self.unknown_cells().next().is_none()
    }

    pub(super) fn block_beside(&self, cell: usize) -> Option<usize> {
        self.book.neighbours[cell].iter().copied().find(|&other| self.known[other] == BLOCK)
    }

    /// The cells of the smallest part that these `extra` blocks would cut off, with those that it has.
    pub fn cut_off_by(&self, extra: &[usize]) -> Option<Vec<usize>> {
        let mut is_closed = Vec::from_iter(self.known.iter().map(|&known| known == BLOCK));
        for &cell in extra {
            is_closed[cell] = true;
        }
        let mut parts = Vec::new();
        for &start in &self.book.cells {
            if std::mem::replace(&mut is_closed[start], true) {
                continue;
            }
            let mut part = Vec::with_capacity(is_closed.len());
            part.push(start);
            let mut next = 0;
            while let Some(&cell) = part.get(next) {
                next += 1;
                for &other in &self.book.neighbours[cell] {
                    if !std::mem::replace(&mut is_closed[other], true) {
                        part.push(other);
                    }
                }
            }
            parts.push(part);
        }
        if parts.len() < 2 { None } else { parts.into_iter().min_by_key(Vec::len) }
    }

    pub fn fault(&self) -> Option<Fault> {
        let book = self.book;
        for &cell in book.cells.iter().filter(|&&cell| self.known[cell] == BLOCK) {
            if let Some(other) = self.block_beside(cell) {
                return Some(Fault::Touching([cell, other]));
            }
        }
        for (room, (tally, clue)) in self.tallies.iter().zip(&book.puzzle.clues).enumerate() {
            match *clue {
                Some(number) if tally.blocks > number => return Some(Fault::RoomOverfull(room)),
                Some(number) if tally.blocks + tally.unknown < number => {
                    return Some(Fault::RoomShort(room));
                }
                _ => {}
            }
        }
        if let Some(run) =
            book.runs.iter().position(|run| run.iter().all(|&cell| self.known[cell] == UNSHADED))
        {
            return Some(Fault::Run(run));
        }
        if let Some(cells) = self.cut_off_by(&[]) {
            return Some(Fault::CutOff(cells));
        }
        let region = book.counters.iter().position(|counter| counter.slack(&self.known) < 0)?;
        let Inference::Overspent { reason } = book.counters[region].examine(&self.known) else {
            return None;
        };
        Some(Fault::Overspent { region, cells: reason })
    }

    /// The points that a region spends on cycles and half-loops, on short edges, and on extra blocks.
    pub fn costs(&self, region: usize) -> [i64; 3] {
        self.book.counters[region].costs(&self.known)
    }

    /// The cells that are no blocks, and without which the others would not be connected. This is Tarjan's method.
    pub(super) fn cut_cells(&self) -> Vec<usize> {
        let mut search =
            CutSearch { sketch: self, depths: vec![0; self.known.len()], found: Vec::new() };
        if let Some(&root) = self.book.cells.iter().find(|&&cell| self.known[cell] != BLOCK) {
            search.visit(root, 1);
        }
        search.found
    }
}

struct CutSearch<'a> {
    sketch: &'a Sketch<'a>,
    /// It is 0 until a cell is visited.
    depths: Vec<u32>,
    found: Vec<usize>,
}

impl CutSearch<'_> {
    /// Returns the least depth that `cell`, or any below it, has a side to.
    fn visit(&mut self, cell: usize, depth: u32) -> u32 {
        self.depths[cell] = depth;
        let mut highest = depth;
        let mut hanging_parts = 0;
        for &other in &self.sketch.book.neighbours[cell] {
            if self.sketch.known[other] == BLOCK {
                continue;
            }
            if self.depths[other] > 0 {
                highest = highest.min(self.depths[other]);
                continue;
            }
            let reach = self.visit(other, depth + 1);
            hanging_parts += usize::from(reach >= depth);
            highest = highest.min(reach);
        }
        // Nothing is above the root, so it takes two parts to make a cut there.
        if hanging_parts > usize::from(depth == 1) {
            self.found.push(cell);
        }
        highest
    }
}
