//! Sets of cells on the unbounded grid, up to translation.

use std::collections::BTreeSet;

use super::Symmetry;

/// A cell of the unbounded grid. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i32,
    pub column: i32,
}

impl Point {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// The four cells that share an edge with this one.
    pub fn neighbours(self) -> [Self; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .map(|(down, right)| Self::new(self.row + down, self.column + right))
    }

    /// The top left corner of the bounding box of `points`.
    pub fn corner_of(points: &[Self]) -> Self {
        Self::new(
            points.iter().map(|point| point.row).min().unwrap_or(0),
            points.iter().map(|point| point.column).min().unwrap_or(0),
        )
    }
}

/// Points in reading order, with the corner of their bounding box at the origin.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Point>);

impl Shape {
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let corner = Point::corner_of(&points);
        for point in &mut points {
            *point = Point::new(point.row - corner.row, point.column - corner.column);
        }
        points.sort_unstable();
        Self(points)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn area(&self) -> usize {
        self.0.len()
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|point| point.column as usize + 1).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.0.last().map_or(0, |point| point.row as usize + 1)
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        Self::new(self.0.iter().map(|&point| symmetry.apply(point)))
    }

    /// The distinct shapes that turning and flipping give. Congruent shapes give equal sets.
    pub fn orientations(&self) -> BTreeSet<Self> {
        Symmetry::ALL.iter().map(|&symmetry| self.image(symmetry)).collect()
    }

    /// The position in [`Self::points`] of a point that edges do not connect to the first.
    pub fn first_detached(&self) -> Option<usize> {
        let mut reached = BTreeSet::new();
        let mut waiting: Vec<Point> = self.0.first().copied().into_iter().collect();
        while let Some(point) = waiting.pop() {
            if self.0.binary_search(&point).is_ok() && reached.insert(point) {
                waiting.extend(point.neighbours());
            }
        }
        self.0.iter().position(|point| !reached.contains(point))
    }
}
