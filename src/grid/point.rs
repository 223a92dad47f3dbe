//! Cells of an unbounded grid.

use std::ops::{Add, Sub};

/// A place in a drawing, or the step from one place to another. Points sort in reading order, layer by layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// It is 0 on a flat grid.
    pub layer: i32,
    pub row: i32,
    pub column: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(row: i32, column: i32) -> Self {
        Self { layer: 0, row, column }
    }

    pub const fn in_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Whether it has the colour of the origin on a chessboard.
    pub fn is_even(self) -> bool {
        (self.row + self.column) % 2 == 0
    }

    /// Returns the least corner of the bounding box of `points`.
    pub fn corner_of(points: &[Self]) -> Self {
        let least = |part: fn(&Self) -> i32| points.iter().map(part).min().unwrap_or(0);
        Self {
            layer: least(|point| point.layer),
            row: least(|point| point.row),
            column: least(|point| point.column),
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.row + step.row, self.column + step.column).in_layer(self.layer + step.layer)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.row - step.row, self.column - step.column).in_layer(self.layer - step.layer)
    }
}
