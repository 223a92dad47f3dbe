//! A grid as it is searched.
//!
//! A cell's *coordinates* are its row, its column, and then its symbol in each square. The rules
//! then become one rule: any two coordinates take each pair of values exactly once.

use super::grid::Grid;
use crate::grid::set_bits;

/// A set of values is the bits of a `u32`.
pub const MOST_SEARCHED_ORDER: usize = 32;

/// The number of coordinates before those of the squares: the row and the column.
pub const LINES: usize = 2;

/// A symbol in a cell of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub cell: usize,
    pub square: usize,
    pub value: usize,
}

/// Values of two coordinates, the second of which is a square's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub coordinates: [usize; 2],
    pub values: [usize; 2],
}

/// What one look over the grid finds.
pub(super) enum Look {
    /// No symbol is unknown.
    Full,
    /// A cell has no symbol left, or a pair has no cell.
    Stuck,
    /// This is the only symbol left for its cell.
    OnlySymbol(Entry),
    /// This entry follows, since the pair has only that cell left.
    OnlyCell(Entry, Pair),
    /// Nothing is forced. This is the unknown entry with the fewest values.
    Choice { cell: usize, square: usize, values: u32 },
}

#[derive(Clone)]
pub struct Solver {
    pub(super) order: usize,
    /// The number of coordinates of a cell.
    pub(super) coordinates: usize,
    /// For each cell and coordinate, the bit of its value, or 0 if it is unknown.
    known: Vec<u32>,
    /// For each coordinate, value and second coordinate, the values that it has been paired with.
    paired: Vec<u32>,
    /// For each cell and coordinate, the values that were possible at the last look.
    possible: Vec<u32>,
    /// Every entry that has been placed, in order.
    trail: Vec<Entry>,
}

/// The values in a set.
pub(super) fn bits(set: u32) -> impl Iterator<Item = usize> {
    set_bits(set.into())
}

impl Solver {
    /// The grid must have no clash. Above order 1, it must have fewer squares than its order.
    pub(super) fn new(grid: &Grid) -> Self {
        let order = grid.order;
        let coordinates = LINES + grid.squares();
        let mut known = vec![0; grid.area() * coordinates];
        for (cell, of_cell) in known.chunks_mut(coordinates).enumerate() {
            let (row, column) = grid.row_and_column(cell);
            of_cell[..LINES].copy_from_slice(&[1 << row, 1 << column]);
        }
        let mut solver = Self {
            order,
            coordinates,
            possible: known.clone(),
            known,
            paired: vec![0; coordinates * order * coordinates],
            trail: Vec::new(),
        };
        for (square, values) in grid.values.iter().enumerate() {
            for (cell, &value) in values.iter().enumerate() {
                if let Some(value) = value {
                    solver.place(Entry { cell, square, value });
                }
            }
        }
        solver
    }

    pub(super) fn squares(&self) -> usize {
        self.coordinates - LINES
    }

    pub(super) fn area(&self) -> usize {
        self.order * self.order
    }

    /// The number of entries that are known.
    pub(super) fn placed(&self) -> usize {
        self.trail.len()
    }

    /// The entries that came after so many.
    pub(super) fn placed_since(&self, placed: usize) -> &[Entry] {
        &self.trail[placed..]
    }

    fn all_values(&self) -> u32 {
        u32::MAX >> (32 - self.order)
    }

    /// Where `paired` has the values of `other` that have met this `value` of `coordinate`.
    #[inline]
    fn pair_index(&self, coordinate: usize, value: usize, other: usize) -> usize {
        (coordinate * self.order + value) * self.coordinates + other
    }

    pub(super) fn value(&self, cell: usize, square: usize) -> Option<usize> {
        bits(self.known[cell * self.coordinates + LINES + square]).next()
    }

    /// The symbols that a square has in any row.
    pub(super) fn shown(&self, square: usize) -> u32 {
        let mut shown = 0;
        for row in 0..self.order {
            shown |= self.paired[self.pair_index(0, row, LINES + square)];
        }
        shown
    }

    /// What is known so far, in the symbols of `original`.
    pub fn to_grid(&self, original: &Grid) -> Grid {
        let values_of = |square| (0..self.area()).map(|cell| self.value(cell, square)).collect();
        let values = (0..self.squares()).map(values_of).collect();
        Grid { order: self.order, symbols: original.symbols.clone(), values }
    }

    /// Places an entry that is unknown, or takes back one that is known.
    #[inline]
    fn toggle(&mut self, Entry { cell, square, value }: Entry) {
        let coordinate = LINES + square;
        let start = cell * self.coordinates;
        for (other, &other_bit) in self.known[start..][..self.coordinates].iter().enumerate() {
            if other_bit != 0 && other != coordinate {
                let other_value = other_bit.trailing_zeros() as usize;
                let from_other = self.pair_index(other, other_value, coordinate);
                let to_other = self.pair_index(coordinate, value, other);
                self.paired[from_other] ^= 1 << value;
                self.paired[to_other] ^= other_bit;
            }
        }
        self.known[start + coordinate] ^= 1 << value;
    }

    pub(super) fn place(&mut self, entry: Entry) {
        self.toggle(entry);
        self.trail.push(entry);
    }

    /// Takes back the latest entries, until only so many are [`placed`](Self::placed).
    pub(super) fn undo_to(&mut self, placed: usize) {
        while self.trail.len() > placed {
            let entry = self.trail.pop().expect("the trail is not empty");
            self.toggle(entry);
        }
    }

    /// The values of an unknown entry that repeat no pair with the first `depth` coordinates of
    /// its cell.
    #[inline]
    pub(super) fn allowed(&self, cell: usize, square: usize, depth: usize) -> u32 {
        let mut allowed = self.all_values();
        for (other, &bit) in self.known[cell * self.coordinates..][..depth].iter().enumerate() {
            if bit != 0 {
                let value = bit.trailing_zeros() as usize;
                allowed &= !self.paired[self.pair_index(other, value, LINES + square)];
            }
        }
        allowed
    }

    /// Looks for an entry that is forced. Only the first `depth` coordinates rule out values, and
    /// only pairs that have one of the first `pair_depth` coordinates are tried for an only cell.
    pub(super) fn look(&mut self, depth: usize, pair_depth: usize) -> Look {
        let mut fewest = u32::MAX;
        let mut choice = Look::Full;
        for cell in 0..self.area() {
            for square in 0..self.squares() {
                let index = cell * self.coordinates + LINES + square;
                self.possible[index] = self.known[index];
                if self.known[index] != 0 {
                    continue;
                }
                let values = self.allowed(cell, square, depth);
                self.possible[index] = values;
                match values.count_ones() {
                    0 => return Look::Stuck,
                    1 => {
                        let value = values.trailing_zeros() as usize;
                        return Look::OnlySymbol(Entry { cell, square, value });
                    }
                    count if count < fewest => {
                        fewest = count;
                        choice = Look::Choice { cell, square, values };
                    }
                    _ => {}
                }
            }
        }
        if matches!(choice, Look::Full) {
            return choice;
        }
        for first in 0..pair_depth {
            for second in LINES.max(first + 1)..self.coordinates {
                if let Some(look) = self.only_cell(first, second) {
                    return look;
                }
            }
        }
        choice
    }

    /// Looks for a pair of values of two coordinates that no cell can hold, or only one can.
    fn only_cell(&self, first: usize, second: usize) -> Option<Look> {
        let cells = || self.possible.chunks(self.coordinates);
        // For each value of `first`, the values of `second` that one cell or more could pair it
        // with, and those that two or more could.
        let mut once = [0; MOST_SEARCHED_ORDER];
        let mut twice = [0; MOST_SEARCHED_ORDER];
        for possible in cells() {
            for value in bits(possible[first]) {
                twice[value] |= once[value] & possible[second];
                once[value] |= possible[second];
            }
        }
        for first_value in 0..self.order {
            if once[first_value] != self.all_values() {
                return Some(Look::Stuck);
            }
            let used = self.paired[self.pair_index(first, first_value, second)];
            let with_one_cell = self.all_values() & !twice[first_value] & !used;
            let Some(second_value) = bits(with_one_cell).next() else { continue };
            let can_hold_pair = |possible: &[u32]| {
                (possible[first] >> first_value) & (possible[second] >> second_value) & 1 == 1
            };
            let Some(cell) = cells().position(can_hold_pair) else { continue };
            let entry = if self.known[cell * self.coordinates + second] == 0 {
                Entry { cell, square: second - LINES, value: second_value }
            } else {
                Entry { cell, square: first - LINES, value: first_value }
            };
            let pair = Pair { coordinates: [first, second], values: [first_value, second_value] };
            return Some(Look::OnlyCell(entry, pair));
        }
        None
    }

    /// Places all that is forced, and returns the look that finds no more.
    pub(super) fn settle(&mut self) -> Look {
        loop {
            match self.look(self.coordinates, self.coordinates) {
                Look::OnlySymbol(entry) | Look::OnlyCell(entry, _) => self.place(entry),
                look => return look,
            }
        }
    }
}
