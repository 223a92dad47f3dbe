//! Strips, classes and solutions, straight from their definitions. They check the fast code, and use
//! none of it.

use std::collections::HashMap;

use super::{CensusBoard, Placement, PlacementId};
use crate::grid::Bitboard;

pub struct PlainRules {
    board: CensusBoard,
    placements: Vec<Placement>,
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

/// The ways to fill `free` with one from each list. The last list has the longest strips.
fn covers(free: Bitboard, lists: &[Vec<Bitboard>]) -> u64 {
    let Some((longest, shorter)) = lists.split_last() else { return free.is_empty().into() };
    let fitting = |list: &Vec<Bitboard>| -> Vec<Bitboard> {
        list.iter().copied().filter(|strip| strip.is_within(free)).collect()
    };
    let shorter: Vec<Vec<Bitboard>> = shorter.iter().map(fitting).collect();
    fitting(longest).into_iter().map(|strip| covers(free - strip, &shorter)).sum()
}

/// A list of `placements` for each length from 1 to `longest`.
fn by_length<'a>(
    longest: usize,
    placements: impl IntoIterator<Item = &'a Placement>,
) -> Vec<Vec<Bitboard>> {
    let mut lists = vec![Vec::new(); longest];
    for &Placement { cells, .. } in placements {
        if cells.len() <= longest {
            lists[cells.len() - 1].push(cells);
        }
    }
    lists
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
        Self { board, placements, images }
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
        for (&id, length) in strips.iter().zip((1..=self.board.strips()).rev()) {
            let cells = self.placements.get(usize::from(id))?.cells;
            if cells.len() != length || !cells.is_within(free) {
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
        let mut fixing = 0;
        for image in &self.images {
            let order = strips.iter().map(|&id| image[usize::from(id)]).cmp(strips.iter().copied());
            if order.is_lt() {
                return None;
            }
            fixing += usize::from(order.is_eq());
        }
        Some(self.images.len() / fixing)
    }

    /// The number of disjoint pairs of the two longest strips.
    pub fn roots(&self) -> u64 {
        let lists = by_length(self.board.strips(), &self.placements);
        let [.., seconds, longests] = lists.as_slice() else { return 0 };
        let mut roots = 0;
        for &longest in longests {
            roots += seconds.iter().filter(|second| second.is_disjoint(longest)).count() as u64;
        }
        roots
    }

    /// The number of tilings that hold `strips`, which run from the longest down.
    pub fn completions(&self, strips: &[PlacementId]) -> u64 {
        let lists = by_length(self.board.strips() - strips.len(), &self.placements);
        self.left_free(strips).map_or(0, |free| covers(free, &lists))
    }

    fn tilings_among<'a>(&self, placements: impl IntoIterator<Item = &'a Placement>) -> u64 {
        covers(self.board.cells(), &by_length(self.board.strips(), placements))
    }

    /// Solves each variant of a tiling, which runs from its longest strip down.
    pub fn solve_variants(&self, strips: &[PlacementId]) -> SolvedVariants {
        let tiling: Vec<Placement> =
            strips.iter().rev().map(|&id| self.placements[usize::from(id)]).collect();
        let ends = tiling.iter().fold(Bitboard::EMPTY, |ends, strip| ends | strip.end_cells());
        // These end on clues, and pass through none.
        let usable = self.placements.iter().filter(|strip| strip.cells & ends == strip.end_cells());
        let usable: Vec<Placement> = usable.copied().collect();

        let mut solutions = Vec::new();
        for variant in 0..self.board.variants() {
            let mut xs = Bitboard::EMPTY;
            for (index, strip) in tiling.iter().enumerate() {
                xs |= Bitboard::cell(strip.ends[variant << 1 >> index & 1].into());
            }
            let with_one_x = usable.iter().filter(|strip| (strip.end_cells() & xs).len() == 1);
            solutions.push(self.tilings_among(with_one_x));
        }
        SolvedVariants { same_endpoints: self.tilings_among(&usable), solutions }
    }
}
