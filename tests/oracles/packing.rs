//! Configurations by exact cover, and swaps by literally lifting composites and putting them back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::cover::exact_covers;
use super::{Cell, adjacent, cells_of, mask_of, turn};

/// A puzzle that is small enough for these oracles: 5x5 less its centre, and five pieces.
pub const RING: &str =
    "#####\n#####\n##.##\n#####\n#####\n\n####\n#\n\n###\n##\n\n###\n#\n\n##\n.##\n\n###\n.#\n";

/// The cells of each piece, sorted, so that pieces of one shape are interchangeable.
pub type Configuration = Vec<u64>;

/// Some of a configuration's pieces, with a bit for each.
pub type PieceSet = u32;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub width: i32,
    pub board: u64,
    pub pieces: Vec<Vec<Cell>>,
}

/// Returns the cells of a block of text that have a `#`.
fn drawn_cells(block: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(block.lines().filter(|line| !line.starts_with("piece"))) {
        for (column, _) in line.match_indices('#') {
            cells.push((row, column as i32));
        }
    }
    cells
}

/// Returns the cells of each piece of `configuration` that is in `set`.
fn pieces_in(configuration: &[u64], set: PieceSet) -> Vec<u64> {
    let indices = (0..configuration.len()).filter(|piece| set >> piece & 1 == 1);
    indices.map(|piece| configuration[piece]).collect()
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    loop {
        let is_next = |cell: &&Cell| {
            !reached.contains(cell) && reached.iter().any(|&other| adjacent(**cell, other))
        };
        match cells.iter().find(is_next) {
            Some(&next) => reached.push(next),
            None => return reached.len() == cells.len(),
        }
    }
}

/// Returns every way to add one of `composites` to one of `lifts`. The composites of a lift are
/// disjoint, and in rising order so that no lift comes twice.
pub fn with_one_more(lifts: &[Vec<PieceSet>], composites: &[PieceSet]) -> Vec<Vec<PieceSet>> {
    let mut larger = Vec::new();
    for lift in lifts {
        for &composite in composites {
            if lift.iter().all(|&lifted| lifted < composite && lifted & composite == 0) {
                larger.push([lift.as_slice(), &[composite]].concat());
            }
        }
    }
    larger
}

impl Puzzle {
    /// Reads the blocks of `text` that have a `#`. The board must touch the top and left edges.
    pub fn parse(text: &str) -> Self {
        let mut drawings = text.split("\n\n").filter(|block| block.contains('#')).map(drawn_cells);
        let board = drawings.next().unwrap();
        let width = board.iter().map(|&(_, column)| column + 1).max().unwrap();
        Self { width, board: mask_of(width, board), pieces: drawings.collect() }
    }

    /// Returns every way to put a rigid `body` of pieces down within `open`.
    fn landings(&self, body: &[Vec<Cell>], open: u64) -> BTreeSet<Vec<u64>> {
        let is_open = |(row, column): Cell| {
            let bit = row * self.width + column;
            (0..self.width).contains(&column) && (0..64).contains(&bit) && open >> bit & 1 == 1
        };
        let targets = cells_of(self.width, open);
        let mut found = BTreeSet::new();
        for symmetry in 0..8 {
            // The body is held by its first cell, which is put on each open cell in turn.
            let (handle_row, handle_column) = turn(symmetry, body[0][0]);
            for &(target_row, target_column) in &targets {
                let moved = |&cell: &Cell| {
                    let (row, column) = turn(symmetry, cell);
                    (row - handle_row + target_row, column - handle_column + target_column)
                };
                if body.iter().flatten().all(|cell| is_open(moved(cell))) {
                    let landed = |piece: &Vec<Cell>| mask_of(self.width, piece.iter().map(moved));
                    found.insert(body.iter().map(landed).collect());
                }
            }
        }
        found
    }

    pub fn placements(&self, piece: usize) -> Vec<u64> {
        self.landings(&self.pieces[piece..=piece], self.board).into_iter().flatten().collect()
    }

    /// Returns every set of as many cells as the pieces leave open.
    fn window_sets(&self) -> Vec<u64> {
        let covered: usize = self.pieces.iter().map(Vec::len).sum();
        let mut sets = vec![0_u64];
        for _ in covered..self.board.count_ones() as usize {
            let mut larger = Vec::new();
            for set in sets {
                for cell in 0..64 {
                    let is_above_the_others = set >> cell == 0;
                    if is_above_the_others && self.board >> cell & 1 == 1 {
                        larger.push(set | 1 << cell);
                    }
                }
            }
            sets = larger;
        }
        sets
    }

    /// Solves one exact cover problem for each set of windows.
    pub fn configurations(&self) -> BTreeSet<Configuration> {
        let choices: Vec<Vec<u64>> =
            (0..self.pieces.len()).map(|piece| self.placements(piece)).collect();
        let mut configurations = BTreeSet::new();
        for windows in self.window_sets() {
            for cover in exact_covers(self.board ^ windows, &choices) {
                configurations.insert(sorted(&cover));
            }
        }
        configurations
    }

    fn body(&self, configuration: &[u64], set: PieceSet) -> Vec<Vec<Cell>> {
        pieces_in(configuration, set).into_iter().map(|mask| cells_of(self.width, mask)).collect()
    }

    /// Lifts some composites from a configuration, and returns every way to put them all back.
    fn put_back(&self, from: &[u64], lift: &[PieceSet]) -> Vec<Vec<u64>> {
        let lifted: PieceSet = lift.iter().sum();
        let mut boards = vec![pieces_in(from, !lifted)];
        let mut bodies: Vec<_> = lift.iter().map(|&composite| self.body(from, composite)).collect();
        // Large composites go back first, since they fit in the fewest ways.
        bodies.sort_by_key(|body| Reverse(body.len()));
        for body in &bodies {
            let mut fuller = Vec::new();
            for placed in &boards {
                let covered: u64 = placed.iter().sum();
                for landed in self.landings(body, self.board & !covered) {
                    fuller.push([placed.as_slice(), &landed].concat());
                }
            }
            boards = fuller;
        }
        boards
    }

    /// Returns every other configuration that a swap of at most `max_swap` composites gives, each
    /// with the fewest composites that give it.
    pub fn swaps(&self, from: &[u64], max_swap: u8) -> BTreeMap<Configuration, u8> {
        let is_composite = |&set: &PieceSet| is_connected(&self.body(from, set).concat());
        let composites: Vec<PieceSet> = (1..1 << from.len()).filter(is_composite).collect();
        let mut found = BTreeMap::new();
        let mut lifts = vec![Vec::new()];
        for k in 1..=max_swap {
            lifts = with_one_more(&lifts, &composites);
            for lift in &lifts {
                for board in self.put_back(from, lift) {
                    found.entry(sorted(&board)).or_insert(k);
                }
            }
        }
        found.remove(from);
        found
    }
}

pub fn sorted(masks: &[u64]) -> Configuration {
    let mut masks = masks.to_vec();
    masks.sort_unstable();
    masks
}
