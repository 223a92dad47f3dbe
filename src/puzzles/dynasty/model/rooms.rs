//! Boards that are cut into rectangular rooms.

use std::collections::BTreeSet;
use std::ops::Range;

use super::board::Board;
use super::puzzle::Puzzle;
use crate::grid::Size;
use crate::rng::Rng;

/// A rectangle of so few cells is never cut.
const LARGEST_UNCUT: usize = 3;

/// A rectangle of more cells is always cut.
const LARGEST_ROOM: usize = 12;

#[derive(Clone, PartialEq, Eq)]
pub struct Rectangle {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

fn split_at_random(span: Range<usize>, rng: &mut Rng) -> [Range<usize>; 2] {
    let middle = span.start + 1 + rng.below(span.len() - 1);
    [span.start..middle, middle..span.end]
}

impl Rectangle {
    pub fn whole(size: Size) -> Self {
        Self { rows: 0..size.height, columns: 0..size.width }
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn contains(&self, (row, column): (usize, usize)) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// Cuts it once, between two rows or else two columns. It must have two of those.
    pub fn split(self, is_between_rows: bool, rng: &mut Rng) -> [Self; 2] {
        let Self { rows, columns } = self;
        if is_between_rows {
            split_at_random(rows, rng).map(|rows| Self { rows, columns: columns.clone() })
        } else {
            split_at_random(columns, rng).map(|columns| Self { rows: rows.clone(), columns })
        }
    }

    /// The rectangle that it makes with a neighbour, if they make one.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let span = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let both = Self {
            rows: span(&self.rows, &other.rows),
            columns: span(&self.columns, &other.columns),
        };
        (both.area() == self.area() + other.area()).then_some(both)
    }

    /// Cuts it across its longer side, again and again, and adds the parts to `rooms`.
    pub fn cut(self, rng: &mut Rng, rooms: &mut Vec<Self>) {
        let most_cells = LARGEST_UNCUT + rng.below(LARGEST_ROOM - LARGEST_UNCUT + 1);
        if self.area() <= most_cells {
            rooms.push(self);
            return;
        }
        let tie_break = rng.below(2);
        let is_tall = self.rows.len() + tie_break > self.columns.len();
        for part in self.split(is_tall, rng) {
            part.cut(rng, rooms);
        }
    }
}

/// The puzzle that has these rooms, and no numbers.
pub fn unnumbered(size: Size, rectangles: &[Rectangle]) -> Puzzle {
    let mut rectangles = rectangles.to_vec();
    rectangles.sort_by_key(|rectangle| (rectangle.rows.start, rectangle.columns.start));
    let clues = vec![None; rectangles.len()];
    let mut rooms = vec![0; size.area()];
    for (room, Rectangle { rows, columns }) in rectangles.into_iter().enumerate() {
        for row in rows {
            rooms[row * size.width..][columns.clone()].fill(room);
        }
    }
    Puzzle { board: Board::rectangle(size), rooms, clues, walls: BTreeSet::new() }
}

/// Gives every room the number of its blocks.
pub fn numbered(mut puzzle: Puzzle, is_block: &[bool]) -> Puzzle {
    let count = |cells: Vec<usize>| Some(cells.into_iter().filter(|&cell| is_block[cell]).count());
    puzzle.clues = puzzle.room_cells().into_iter().map(count).collect();
    puzzle
}
