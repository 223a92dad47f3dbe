//! A board of any outline. Its cells are numbered in reading order, layer by layer, with no gaps for holes.

use crate::grid::{Cells, Frame, Grid, Point, Rect, Shape, Turn};

/// A set of a board's cells, by their numbers.
pub type CellSet = Cells<4>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    frame: Frame,
    all: CellSet,
    /// The cells that are drawn as `+`. If there are any, no other cell may be a window.
    variable: CellSet,
    scan_turn: Turn,
}

/// Each turn that maps a board onto itself, and its `variable` cells onto each other, with where it takes
/// each cell. Those cells must rise. The identity comes first.
pub fn board_symmetries(shape: &Shape, variable: &[usize]) -> Vec<(Turn, Vec<usize>)> {
    let mut symmetries = Vec::new();
    for turn in shape.grid().turns() {
        if let Some(images) = shape.permutation(turn)
            && variable.iter().all(|&cell| variable.binary_search(&images[cell]).is_ok())
        {
            symmetries.push((turn, images));
        }
    }
    symmetries
}

impl Board {
    pub const MOST_CELLS: usize = CellSet::CAPACITY;

    /// The most rows, columns or layers. With more, a pose would not fit in its word.
    pub fn longest_side(grid: Grid) -> usize {
        match grid {
            Grid::Square => 256,
            Grid::Cube => 50,
            Grid::Hex | Grid::Triangle => 128,
        }
    }

    /// `shape` must be within the limits.
    pub(super) fn new(shape: Shape, variable: &[usize]) -> Self {
        Self {
            all: (0..shape.area()).collect(),
            variable: variable.iter().copied().collect(),
            frame: shape.frame(),
            scan_turn: shape.scan_turns()[0],
            shape,
        }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn grid(&self) -> Grid {
        self.shape.grid()
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    pub fn area(&self) -> usize {
        self.shape.area()
    }

    pub fn all(&self) -> CellSet {
        self.all
    }

    pub fn variable(&self) -> CellSet {
        self.variable
    }

    /// The cells that may be windows.
    pub fn may_stay_open(&self) -> CellSet {
        if self.variable.is_empty() { self.all } else { self.variable }
    }

    /// Whether it is made of squares, any of which may be a window.
    pub fn is_plain_squares(&self) -> bool {
        self.grid() == Grid::Square && self.variable.is_empty()
    }

    /// The bounding box of a board of plain squares, if one word has a bit for each of its cells.
    pub fn rect(&self) -> Option<Rect> {
        Rect::new(self.frame.width, self.frame.height).filter(|_| self.is_plain_squares())
    }

    pub fn point(&self, cell: usize) -> Point {
        self.shape.points()[cell]
    }

    pub fn points(&self, cells: CellSet) -> Vec<Point> {
        cells.cells().map(|cell| self.point(cell)).collect()
    }

    pub fn cell_at(&self, point: Point) -> Option<usize> {
        self.shape.index_of(point)
    }

    /// The cells at `points`, if all of those are on the board.
    pub fn cells_at(&self, points: impl IntoIterator<Item = Point>) -> Option<CellSet> {
        points.into_iter().map(|point| self.cell_at(point)).collect()
    }

    /// The index that users know a cell by, which is its place in the frame.
    pub fn index(&self, cell: usize) -> usize {
        self.frame.index(self.point(cell))
    }

    /// The inverse of [`Self::index`].
    pub fn cell_with_index(&self, index: usize) -> Option<usize> {
        if index >= self.frame.area() {
            return None;
        }
        self.cell_at(self.frame.point(index))
    }

    /// A key that sorts cells along the short side, which is how a search scans them.
    pub fn scan_key(&self, cell: usize) -> Point {
        self.scan_turn.apply(self.point(cell))
    }

    /// The cells that touch one of `cells`.
    pub fn neighbours(&self, cells: CellSet) -> CellSet {
        cells.cells().flat_map(|cell| self.shape.neighbours(cell)).collect()
    }
}
