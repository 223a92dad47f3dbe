//! Why one entry is forced, or why a grid is stuck, in enough detail to check by eye.

use super::solver::{Entry, LINES, Look, Pair, Solver, bits};
use crate::refutation::Deducer;

/// The cases of so many entries are compared before one is chosen.
const MOST_SPLITS: usize = 24;

/// A grid that cannot be filled in.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NoSymbol { cell: usize, square: usize },
    NoCell(Pair),
}

/// What forces an entry.
#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// Every other symbol is ruled out.
    OnlySymbol,
    /// No other cell can hold this pair.
    OnlyCell(Pair),
}

/// A cell that rules out an entry: it has the same symbol, and agrees with the entry's cell in this coordinate.
#[derive(Clone, Copy)]
pub struct Witness {
    pub cell: usize,
    pub coordinate: usize,
}

impl Solver {
    /// The row, the column or a symbol of a cell, if it is known.
    pub fn coordinate(&self, cell: usize, coordinate: usize) -> Option<usize> {
        match coordinate {
            0 => Some(cell / self.order),
            1 => Some(cell % self.order),
            _ => self.value(cell, coordinate - LINES),
        }
    }

    fn possible_values(&self, cell: usize, coordinate: usize) -> u32 {
        match self.coordinate(cell, coordinate) {
            Some(value) => 1 << value,
            None => self.allowed(cell, coordinate - LINES, self.coordinates),
        }
    }

    fn can_hold(&self, cell: usize, Pair { coordinates, values }: Pair) -> bool {
        (0..2).all(|side| self.possible_values(cell, coordinates[side]) >> values[side] & 1 == 1)
    }

    /// A row or column comes before a pair of symbols.
    pub fn witness(&self, Entry { cell, square, value }: Entry) -> Option<Witness> {
        for coordinate in 0..self.coordinates {
            let Some(known) = self.coordinate(cell, coordinate) else { continue };
            let rules_out = |&other: &usize| {
                self.value(other, square) == Some(value)
                    && self.coordinate(other, coordinate) == Some(known)
            };
            if let Some(other) = (0..self.area()).find(rules_out) {
                return Some(Witness { cell: other, coordinate });
            }
        }
        None
    }

    /// The simplest reason for an entry that is still unknown.
    pub fn reason_for(&self, Entry { cell, square, value }: Entry) -> Option<Reason> {
        let own = LINES + square;
        let allowed = self.possible_values(cell, own);
        if self.value(cell, square).is_some() || allowed >> value & 1 == 0 {
            return None;
        }
        if allowed.is_power_of_two() {
            return Some(Reason::OnlySymbol);
        }
        for other in (0..self.coordinates).filter(|&other| other != own) {
            for other_value in bits(self.possible_values(cell, other)) {
                let pair = if other < own {
                    Pair { coordinates: [other, own], values: [other_value, value] }
                } else {
                    Pair { coordinates: [own, other], values: [value, other_value] }
                };
                if (0..self.area()).all(|rival| rival == cell || !self.can_hold(rival, pair)) {
                    return Some(Reason::OnlyCell(pair));
                }
            }
        }
        None
    }

    pub fn fault(&self) -> Option<Fault> {
        let mut possible = Vec::with_capacity(self.area() * self.coordinates);
        for cell in 0..self.area() {
            for coordinate in 0..self.coordinates {
                let values = self.possible_values(cell, coordinate);
                if values == 0 {
                    return Some(Fault::NoSymbol { cell, square: coordinate - LINES });
                }
                possible.push(values);
            }
        }
        for first in 0..self.coordinates {
            for second in LINES.max(first + 1)..self.coordinates {
                for value in 0..self.order {
                    let cells = possible
                        .chunks(self.coordinates)
                        .filter(|cell| cell[first] >> value & 1 == 1);
                    let lacking = cells
                        .fold(0, |partners, cell| partners | cell[second])
                        .trailing_ones() as usize;
                    if lacking < self.order {
                        return Some(Fault::NoCell(Pair {
                            coordinates: [first, second],
                            values: [value, lacking],
                        }));
                    }
                }
            }
        }
        None
    }
}

impl Deducer for Solver {
    type Mark = Entry;

    fn place(&mut self, entry: Entry) {
        Solver::place(self, entry);
    }

    fn follow(&mut self, placed: &mut Vec<Entry>) -> bool {
        let before = self.placed();
        let look = self.settle();
        placed.extend(self.placed_since(before));
        !matches!(look, Look::Stuck)
    }

    fn forces(&self, entry: Entry) -> bool {
        self.reason_for(entry).is_some()
    }

    fn has_fault(&self) -> bool {
        self.fault().is_some()
    }

    fn alternatives(&self, Entry { cell, square, .. }: Entry) -> Vec<Entry> {
        bits(self.possible_values(cell, LINES + square))
            .map(|value| Entry { cell, square, value })
            .collect()
    }

    fn splits(&self) -> Vec<Entry> {
        let mut unknown = Vec::new();
        for cell in 0..self.area() {
            let squares = (0..self.squares()).filter(|&square| self.value(cell, square).is_none());
            unknown.extend(squares.map(|square| Entry { cell, square, value: 0 }));
        }
        unknown.sort_by_cached_key(|entry| {
            self.possible_values(entry.cell, LINES + entry.square).count_ones()
        });
        unknown.truncate(MOST_SPLITS);
        unknown
    }
}
