//! Pell tilings, and a brute-force solver of clue boards.

use std::collections::BTreeSet;

use super::cover::exact_covers;
use super::{Cell, adjacent, around, cells_of, mask_of, turn};

/// The cells of the strip of length `L` at index `L - 1`.
pub type Tiling = Vec<u64>;

/// The cells that are marked X, and those marked O.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clues {
    pub x: u64,
    pub o: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    /// The squares of the bounding box that are cells.
    cells: u64,
}

/// The cells of `WxH`, or of a drawing that has `/` between its rows.
pub fn cells_drawn(text: &str) -> Vec<Cell> {
    let rows = match text.split_once('x') {
        Some((width, height)) => vec!["#".repeat(width.parse().unwrap()); height.parse().unwrap()],
        None => text.split('/').map(str::to_owned).collect(),
    };
    let mut cells = Vec::new();
    for (row, symbols) in (0..).zip(rows) {
        for (column, symbol) in (0..).zip(symbols.chars()) {
            if symbol == '#' {
                cells.push((row, column));
            }
        }
    }
    cells
}

impl Board {
    /// Reads `WxH`, or a drawing that has `/` between its rows and no margin.
    pub fn parse(text: &str) -> Self {
        let cells = cells_drawn(text);
        let width = cells.iter().map(|&(_, column)| column + 1).max().unwrap();
        let height = cells.iter().map(|&(row, _)| row + 1).max().unwrap();
        Self { width, height, cells: mask_of(width, cells) }
    }

    pub fn strips(self) -> usize {
        (1..).find(|n| n * (n + 1) / 2 >= self.cells.count_ones()).unwrap() as usize
    }

    pub fn all_cells(self) -> u64 {
        self.cells
    }

    fn contains(self, (row, column): Cell) -> bool {
        (0..self.height).contains(&row) && (0..self.width).contains(&column)
    }

    fn mask(self, cells: &[Cell]) -> u64 {
        mask_of(self.width, cells.iter().copied())
    }

    /// Visits `path` and every strip that extends it through `open`, not going past a cell of `stops`.
    fn walk(self, path: &mut Vec<Cell>, open: u64, stops: u64, visit: &mut dyn FnMut(&[Cell])) {
        visit(path);
        let tip = *path.last().unwrap();
        let is_at_stop = path.len() > 1 && self.mask(&[tip]) & stops != 0;
        if is_at_stop || path.len() == self.strips() {
            return;
        }
        for next in around(tip) {
            let is_free =
                self.contains(next) && self.mask(&[next]) & open != 0 && !path.contains(&next);
            if is_free && path.iter().filter(|&&cell| adjacent(cell, next)).count() == 1 {
                path.push(next);
                self.walk(path, open, stops, visit);
                path.pop();
            }
        }
    }

    /// The placements of each length, sorted.
    pub fn placements(self) -> Vec<Vec<u64>> {
        let mut found = vec![BTreeSet::new(); self.strips()];
        for start in cells_of(self.width, self.all_cells()) {
            self.walk(&mut vec![start], self.all_cells(), 0, &mut |path| {
                found[path.len() - 1].insert(self.mask(path));
            });
        }
        found.into_iter().map(Vec::from_iter).collect()
    }

    pub fn tilings(self) -> BTreeSet<Tiling> {
        exact_covers(self.all_cells(), &self.placements()).into_iter().collect()
    }

    /// A strip's lower-indexed end and its higher, each as a mask.
    pub fn ends(self, strip: u64) -> [u64; 2] {
        let cells = cells_of(self.width, strip);
        let is_end =
            |&&cell: &&Cell| cells.iter().filter(|&&other| adjacent(cell, other)).count() < 2;
        let ends: Vec<&Cell> = cells.iter().filter(is_end).collect();
        [ends[0], ends[ends.len() - 1]].map(|&end| self.mask(&[end]))
    }

    /// The clue board of every variant, in the order of their numbers.
    pub fn variants(self, tiling: &[u64]) -> Vec<Clues> {
        let ends: Vec<[u64; 2]> = tiling.iter().map(|&strip| self.ends(strip)).collect();
        let variant = |number: usize| {
            let mut clues = Clues { x: tiling[0], o: 0 };
            for length in 2..=tiling.len() {
                let higher = number >> (length - 2) & 1;
                clues.x |= ends[length - 1][higher];
                clues.o |= ends[length - 1][1 - higher];
            }
            clues
        };
        (0..1 << (tiling.len() - 1)).map(variant).collect()
    }

    /// The tiling turned and flipped in every way that keeps it on the board.
    pub fn class(self, tiling: &[u64]) -> BTreeSet<Tiling> {
        let mut class = BTreeSet::new();
        for symmetry in 0..8 {
            let (far_row, far_column) = turn(symmetry, (self.height - 1, self.width - 1));
            if far_row.abs() != self.height - 1 {
                continue;
            }
            let moved = |cell| {
                let (row, column) = turn(symmetry, cell);
                (row - far_row.min(0), column - far_column.min(0))
            };
            let image = |&strip: &u64| {
                mask_of(self.width, cells_of(self.width, strip).into_iter().map(moved))
            };
            if image(&self.cells) == self.cells {
                class.insert(tiling.iter().map(image).collect());
            }
        }
        class
    }

    /// Every way to put N X's and N - 1 O's on a small board.
    pub fn clue_boards(self) -> Vec<Clues> {
        let mut subsets = vec![0];
        for cell in cells_of(self.width, self.cells) {
            let with_cell =
                Vec::from_iter(subsets.iter().map(|subset| subset | self.mask(&[cell])));
            subsets.extend(with_cell);
        }
        let masks = |cells: usize| {
            Vec::from_iter(
                subsets.iter().copied().filter(|mask| mask.count_ones() as usize == cells),
            )
        };
        let os = masks(self.strips() - 1);
        let mut boards = Vec::new();
        for x in masks(self.strips()) {
            boards.extend(os.iter().filter(|&o| x & o == 0).map(|&o| Clues { x, o }));
        }
        boards
    }

    /// Every solution: from each X in turn, try every strip to an O, and the X alone.
    pub fn solve(self, clues: Clues) -> Vec<Tiling> {
        let mut found = Vec::new();
        self.connect(clues.x, clues.o, &mut vec![0; self.strips()], &mut found);
        found
    }

    /// Every tiling whose strips end on just these cells.
    pub fn tilings_with_ends(self, ends: u64) -> Vec<Tiling> {
        let mut choices = self.placements();
        for strips in &mut choices {
            strips.retain(|&strip| {
                let [low, high] = self.ends(strip);
                strip & ends == low | high
            });
        }
        exact_covers(self.all_cells(), &choices)
    }

    /// Finishes `tiling`, in which a strip that is not yet placed is 0, in every way.
    fn connect(self, starts: u64, finishes: u64, tiling: &mut Tiling, found: &mut Vec<Tiling>) {
        let open = self.all_cells() & !tiling.iter().sum::<u64>();
        let Some(&start) = cells_of(self.width, starts & open).first() else {
            if open == 0 {
                found.push(tiling.clone());
            }
            return;
        };
        self.walk(&mut vec![start], open, starts | finishes, &mut |path| {
            let length = path.len();
            let is_whole = length == 1 || self.mask(&path[length - 1..]) & finishes != 0;
            if is_whole && tiling[length - 1] == 0 {
                tiling[length - 1] = self.mask(path);
                self.connect(starts, finishes, tiling, found);
                tiling[length - 1] = 0;
            }
        });
    }
}
