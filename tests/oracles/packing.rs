//! Configurations by exact cover, and swaps by literally lifting composites and putting them back.

use std::collections::{BTreeMap, BTreeSet};

use super::cover::exact_covers;
use super::{Cell, adjacent, cells_of, mask_of, turn};

/// A puzzle that is small enough for these oracles: 5x5 less its centre, and five pieces.
pub const RING: &str =
    "#####\n#####\n##.##\n#####\n#####\n\n####\n#\n\n###\n##\n\n###\n#\n\n##\n.##\n\n###\n.#\n";

/// The cells of each piece, sorted, so that pieces of one shape are interchangeable.
pub type Configuration = Vec<u64>;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub width: i32,
    pub board: u64,
    pub pieces: Vec<Vec<Cell>>,
}

impl Puzzle {
    /// Reads the blocks of `text` that have a `#`. The board must touch the top and left edges.
    pub fn parse(text: &str) -> Self {
        let mut drawings = text.split("\n\n").filter(|block| block.contains('#')).map(|block| {
            let rows = (0..).zip(block.lines().filter(|line| !line.starts_with("piece")));
            rows.flat_map(|(row, line)| {
                line.match_indices('#').map(move |(column, _)| (row, column as i32))
            })
            .collect::<Vec<Cell>>()
        });
        let board = drawings.next().unwrap();
        let width = board.iter().map(|cell| cell.1 + 1).max().unwrap();
        Self { width, board: mask_of(width, board), pieces: drawings.collect() }
    }

    /// Every way to put a rigid `body` of pieces down within `open`.
    fn landings(&self, body: &[Vec<Cell>], open: u64) -> BTreeSet<Vec<u64>> {
        let is_open = |(row, column): Cell| {
            let bit = row * self.width + column;
            (0..self.width).contains(&column) && (0..64).contains(&bit) && open >> bit & 1 == 1
        };
        let targets = cells_of(self.width, open);
        let mut found = BTreeSet::new();
        for symmetry in 0..8 {
            let handle = turn(symmetry, body[0][0]);
            for target in &targets {
                let moved = |&cell: &Cell| {
                    let (row, column) = turn(symmetry, cell);
                    (row - handle.0 + target.0, column - handle.1 + target.1)
                };
                if body.iter().flatten().all(|cell| is_open(moved(cell))) {
                    found.insert(
                        body.iter()
                            .map(|piece| mask_of(self.width, piece.iter().map(moved)))
                            .collect(),
                    );
                }
            }
        }
        found
    }

    pub fn placements(&self, piece: usize) -> Vec<u64> {
        self.landings(&self.pieces[piece..=piece], self.board).into_iter().flatten().collect()
    }

    pub fn configurations(&self) -> BTreeSet<Configuration> {
        let choices: Vec<Vec<u64>> =
            (0..self.pieces.len()).map(|piece| self.placements(piece)).collect();
        // One exact cover problem for each set of windows.
        let mut windows = vec![0_u64];
        for _ in self.pieces.iter().map(Vec::len).sum()..self.board.count_ones() as usize {
            let with_a_higher_cell = |set: u64| {
                (0..64).filter(move |cell| set >> cell == 0).map(move |cell| set | 1 << cell)
            };
            windows = windows
                .into_iter()
                .flat_map(with_a_higher_cell)
                .filter(|set| set & !self.board == 0)
                .collect();
        }
        windows
            .into_iter()
            .flat_map(|open| exact_covers(self.board ^ open, &choices))
            .map(|cover| sorted(&cover))
            .collect()
    }

    fn is_composite(pieces: &[Vec<Cell>]) -> bool {
        let cells: Vec<Cell> = pieces.concat();
        let mut reached = vec![cells[0]];
        while let Some(&next) = cells.iter().find(|cell| {
            !reached.contains(cell) && reached.iter().any(|&other| adjacent(**cell, other))
        }) {
            reached.push(next);
        }
        reached.len() == cells.len()
    }

    /// Every other configuration that a swap of at most `max_swap` composites gives, with the fewest.
    pub fn swaps(&self, from: &[u64], max_swap: u8) -> BTreeMap<Configuration, u8> {
        let pieces = |set: u32| {
            (0..from.len()).filter(move |piece| set >> piece & 1 == 1).map(|piece| from[piece])
        };
        let body =
            |set: u32| pieces(set).map(|mask| cells_of(self.width, mask)).collect::<Vec<_>>();
        let composites: Vec<u32> =
            (1..1 << from.len()).filter(|&set| Self::is_composite(&body(set))).collect();

        let mut found = BTreeMap::new();
        let mut lifts: Vec<Vec<u32>> = vec![Vec::new()];
        for k in 1..=max_swap {
            let with_another = |lift: &Vec<u32>| {
                let is_new =
                    |set: &&u32| lift.iter().all(|lifted| *lifted < **set && *lifted & **set == 0);
                composites
                    .iter()
                    .filter(is_new)
                    .map(|&set| [lift.as_slice(), &[set]].concat())
                    .collect::<Vec<_>>()
            };
            lifts = lifts.iter().flat_map(with_another).collect();
            for lift in &lifts {
                let mut boards: Vec<Vec<u64>> = vec![pieces(!lift.iter().sum::<u32>()).collect()];
                // Large composites go back first, since they fit in the fewest ways.
                let mut bodies: Vec<_> = lift.iter().map(|&composite| body(composite)).collect();
                bodies.sort_by_key(|body| std::cmp::Reverse(body.len()));
                for body in &bodies {
                    let put_back = |placed: &Vec<u64>| {
                        let landings =
                            self.landings(body, self.board & !placed.iter().sum::<u64>());
                        landings
                            .into_iter()
                            .map(|landed| [placed.clone(), landed].concat())
                            .collect::<Vec<_>>()
                    };
                    boards = boards.iter().flat_map(put_back).collect();
                }
                for board in boards {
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
