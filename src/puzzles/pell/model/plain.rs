//! Strips, classes and solutions, straight from their definitions. They check the fast code, and use
//! none of it.

use std::collections::HashMap;

use super::{CensusBoard, Placement, PlacementId};
use crate::grid::Bitboard;

pub struct PlainRules {
    board: CensusBoard,
    placements: Vec<Placement>,
    lengths: Vec<u8>,
    /// For each of the board's symmetries, the image of each placement.
    images: Vec<Vec<PlacementId>>,
}

/// What a plain search finds for the variants of one tiling.
pub struct SolvedVariants {
    /// The number of tilings on the same endpoints, itself included.
    pub same_endpoints: u64,
    /// The number of solutions of each variant.
    pub solutions: Vec<u64>,
}

impl SolvedVariants {
    pub fn unique_variants(&self) -> u64 {
        self.solutions.iter().filter(|&&count| count == 1).count() as u64
    }

    pub fn max_solutions(&self) -> u64 {
        self.solutions.iter().copied().max().unwrap_or(0)
    }
}

/// Adds the path that starts at `start` and has reached `tip`, and all that grow from it.
fn grow(board: CensusBoard, cells: Bitboard, start: usize, tip: usize, found: &mut Vec<Placement>) {
    // Each path is met from both of its ends, and is kept once.
    if start <= tip {
        found.push(Placement { cells, ends: [start as u8, tip as u8] });
    }
    if cells.len() == board.strips() {
        return;
    }
    let rect = board.rect();
    let beside_tip = rect.neighbours(Bitboard::cell(tip)) & board.cells();
    let beside_body = rect.neighbours(cells - Bitboard::cell(tip));
    for next in (beside_tip - cells - beside_body).cells() {
        grow(board, cells | Bitboard::cell(next), start, next, found);
    }
}

/// A plain search for the ways to fill a region with one strip of each length up to some length.
struct Covers<'a> {
    /// A list for each level of the search, end to end.
    fitting: Vec<Placement>,
    placed: Vec<Placement>,
    visit: &'a mut dyn FnMut(&[Placement]),
}

impl Covers<'_> {
    /// Visits each way to fill `free` with the `usable` placements, which are in the order of their lengths.
    fn visit_all<'p>(
        free: Bitboard,
        longest: usize,
        usable: impl Iterator<Item = &'p Placement>,
        visit: &mut dyn FnMut(&[Placement]),
    ) {
        let fits = |strip: &&Placement| strip.cells.is_within(free) && strip.cells.len() <= longest;
        let fitting = usable.filter(fits).copied().collect();
        Covers { fitting, placed: Vec::new(), visit }.place(free, longest, 0);
    }

    /// The placements from `first` on are those that fit in `free`, and are no longer than `length`.
    fn place(&mut self, free: Bitboard, length: usize, first: usize) {
        if length == 0 {
            if free.is_empty() {
                (self.visit)(&self.placed);
            }
            return;
        }
        let end = self.fitting.len();
        let shorter_end =
            first + self.fitting[first..].partition_point(|strip| strip.cells.len() < length);
        for longest in shorter_end..end {
            let strip = self.fitting[longest];
            self.fitting.extend_from_within(first..shorter_end);
            let mut kept = end;
            for index in first..shorter_end {
                self.fitting[kept] = self.fitting[index];
                kept += usize::from(self.fitting[index].cells.is_disjoint(strip.cells));
            }
            self.fitting.truncate(kept);
            self.placed.push(strip);
            self.place(free - strip.cells, length - 1, end);
            self.placed.pop();
            self.fitting.truncate(end);
        }
    }
}

impl PlainRules {
    pub fn new(board: CensusBoard) -> Self {
        let rect = board.rect();
        let mut placements = Vec::new();
        for cell in board.cells().cells() {
            grow(board, Bitboard::cell(cell), cell, cell, &mut placements);
        }
        placements.sort_by_key(|placement| (placement.cells.len(), placement.cells));

        let masks = || placements.iter().map(|placement| placement.cells);
        let ids: HashMap<Bitboard, PlacementId> = masks().zip(0..).collect();
        let mut images = Vec::new();
        for &symmetry in board.symmetries() {
            images.push(masks().map(|cells| ids[&rect.image(symmetry, cells)]).collect());
        }
        let lengths = masks().map(|cells| cells.len() as u8).collect();
        Self { board, placements, lengths, images }
    }

    /// The placements, in the order of their ids.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// Whether `strips` are disjoint placements of the lengths N, N - 1, and so on.
    pub fn fit_together(&self, strips: &[PlacementId]) -> bool {
        self.left_free(strips).is_some()
    }

    /// The cells that `strips` leave free, if they fit together.
    fn left_free(&self, strips: &[PlacementId]) -> Option<Bitboard> {
        let mut free = self.board.cells();
        for (index, &id) in strips.iter().enumerate() {
            let cells = self.placements.get(usize::from(id))?.cells;
            if usize::from(self.lengths[usize::from(id)]) + index != self.board.strips()
                || !cells.is_within(free)
            {
                return None;
            }
            free = free - cells;
        }
        Some(free)
    }

    /// The least image of `strips`.
    pub fn least_image<const N: usize>(&self, strips: [PlacementId; N]) -> [PlacementId; N] {
        let images = self.images.iter().map(|image| strips.map(|id| image[usize::from(id)]));
        images.min().expect("there is the identity")
    }

    /// The number of distinct images of `strips`, if none is less than they are.
    pub fn orbit_size_if_least(&self, strips: &[PlacementId]) -> Option<usize> {
        // The first symmetry is the identity.
        let mut fixing = 1;
        for image in &self.images[1..] {
            let order = strips.iter().map(|&id| image[usize::from(id)]).cmp(strips.iter().copied());
            if order.is_lt() {
                return None;
            }
            fixing += usize::from(order.is_eq());
        }
        Some(if fixing == 1 { self.images.len() } else { self.images.len() / fixing })
    }

    /// The number of disjoint pairs of the two longest strips.
    pub fn roots(&self) -> u64 {
        let lists = Vec::from_iter(self.placements.chunk_by(|a, b| a.cells.len() == b.cells.len()));
        // A drawn board may have no room for its longest strip.
        let Some([.., seconds, longests]) = lists.get(..self.board.strips()) else { return 0 };
        let mut roots = 0;
        for longest in *longests {
            roots += seconds.iter().filter(|second| second.cells.is_disjoint(longest.cells)).count()
                as u64;
        }
        roots
    }

    /// The number of tilings that hold `strips`, which run from the longest down.
    pub fn completions(&self, strips: &[PlacementId]) -> u64 {
        let Some(free) = self.left_free(strips) else { return 0 };
        let mut count = 0;
        let longest = self.board.strips() - strips.len();
        Covers::visit_all(free, longest, self.placements.iter(), &mut |_| count += 1);
        count
    }

    /// Solves each variant of a tiling, which runs from its longest strip down.
    pub fn solve_variants(&self, strips: &[PlacementId]) -> SolvedVariants {
        let tiling: Vec<Placement> =
            strips.iter().rev().map(|&id| self.placements[usize::from(id)]).collect();
        let ends = tiling.iter().fold(Bitboard::EMPTY, |ends, strip| ends | strip.end_cells());
        // These end on clues, and pass through none.
        let usable = self.placements.iter().filter(|strip| strip.cells & ends == strip.end_cells());
        let mut rivals: Vec<Vec<Bitboard>> = Vec::new();
        Covers::visit_all(self.board.cells(), self.board.strips(), usable, &mut |rival| {
            rivals.push(rival.iter().map(Placement::end_cells).collect());
        });

        let mut solutions = Vec::new();
        for variant in 0..self.board.variants() {
            let mut xs = Bitboard::EMPTY;
            for (index, strip) in tiling.iter().enumerate() {
                xs |= Bitboard::cell(strip.ends[variant << 1 >> index & 1].into());
            }
            let has_one_x = |&ends: &Bitboard| (ends & xs).len() == 1;
            solutions
                .push(rivals.iter().filter(|rival| rival.iter().all(has_one_x)).count() as u64);
        }
        SolvedVariants { same_endpoints: rivals.len() as u64, solutions }
    }
}
