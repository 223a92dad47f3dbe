//! A bounding box of at most 64 cells, which gives a bitboard its geometry.

use super::{Bitboard, Point, Shape, Size, Symmetry};

/// A rectangle whose cell `row * width + column` is that bit of a [`Bitboard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    size: Size,
    /// The cells that have a neighbour on their left.
    has_left: u64,
    /// The cells that have a neighbour on their right.
    has_right: u64,
}

impl Rect {
    /// Returns `None` unless the area is 1 to 64.
    pub fn new(width: usize, height: usize) -> Option<Self> {
        let size = Size::new(width, height);
        let area = size.checked_area()?;
        if !(1..=Bitboard::CAPACITY).contains(&area) {
            return None;
        }
        let outside_column = |column: usize| {
            let Bitboard(cells) = (0..area).filter(|cell| cell % width != column).collect();
            cells
        };
        Some(Self { size, has_left: outside_column(0), has_right: outside_column(width - 1) })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn width(&self) -> usize {
        self.size.width
    }

    pub fn height(&self) -> usize {
        self.size.height
    }

    pub fn area(&self) -> usize {
        self.size.area()
    }

    pub fn cells(&self) -> Bitboard {
        Bitboard::first_cells(self.area())
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.size.height, self.size.width).expect("the area is unchanged")
    }

    pub fn point(&self, cell: usize) -> Point {
        self.size.point(cell)
    }

    /// Returns the cell at a point inside the rectangle.
    pub fn index(&self, point: Point) -> usize {
        self.size.index(point)
    }

    pub fn points(&self, cells: Bitboard) -> Vec<Point> {
        cells.cells().map(|cell| self.point(cell)).collect()
    }

    /// Returns the cells that share an edge with one of `cells`, and perhaps bits beyond the last row.
    #[inline(always)]
    pub fn neighbours(&self, cells: Bitboard) -> Bitboard {
        let Bitboard(cells) = cells;
        // Each shift is made in two steps, because a row may be 64 cells wide.
        let vertical = cells << (self.size.width - 1) << 1 | cells >> (self.size.width - 1) >> 1;
        Bitboard(vertical | (cells & self.has_left) >> 1 | (cells & self.has_right) << 1)
    }

    /// Returns those of `cells` that share an edge with no other.
    #[inline(always)]
    pub fn isolated(&self, cells: Bitboard) -> Bitboard {
        cells - self.neighbours(cells)
    }

    /// Returns those of `cells` that share an edge with at most one other.
    #[inline(always)]
    pub fn loose(&self, cells: Bitboard) -> Bitboard {
        let Bitboard(cells) = cells;
        let above = cells << (self.size.width - 1) << 1;
        let below = cells >> (self.size.width - 1) >> 1;
        let right = (cells & self.has_left) >> 1;
        let left = (cells & self.has_right) << 1;
        Bitboard(cells & !(above & below | left & right | (above | below) & (left | right)))
    }

    /// Returns the symmetries that map the rectangle onto itself, the identity first.
    pub fn symmetries(&self) -> &'static [Symmetry] {
        self.size.symmetries()
    }

    /// Returns where `cell` lands, as [`Size::cell_image`] does.
    pub fn cell_image(&self, symmetry: Symmetry, cell: usize) -> usize {
        self.size.cell_image(symmetry, cell)
    }

    pub fn image(&self, symmetry: Symmetry, cells: Bitboard) -> Bitboard {
        cells.cells().map(|cell| self.cell_image(symmetry, cell)).collect()
    }

    /// Returns every translate of `shape` that lies inside the rectangle.
    pub fn translates(&self, shape: &Shape) -> Vec<Bitboard> {
        let frame = shape.frame();
        if frame.width > self.size.width || frame.height > self.size.height {
            return Vec::new();
        }
        let Bitboard(at_origin) = shape.points().iter().map(|&point| self.index(point)).collect();
        let mut translates = Vec::new();
        for row in 0..=self.size.height - frame.height {
            for column in 0..=self.size.width - frame.width {
                translates.push(Bitboard(at_origin << (row * self.size.width + column)));
            }
        }
        translates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    fn check_neighbours(rect: Rect) {
        for cell in 0..rect.area() {
            let around = Vec::from_iter(Grid::Square.neighbours(rect.point(cell)));
            let expected: Bitboard =
                (0..rect.area()).filter(|&other| around.contains(&rect.point(other))).collect();
            assert_eq!(rect.neighbours(Bitboard::cell(cell)) & rect.cells(), expected);
            let with_neighbours = expected | Bitboard::cell(cell);
            assert_eq!(rect.loose(with_neighbours).contains(cell), expected.len() < 2);
            assert!(rect.size().neighbours(cell).eq(expected.cells()));
        }
    }

    #[test]
    fn neighbours_match_the_grid_on_every_rectangle() {
        for width in 1..=64 {
            for height in 1..=64 / width {
                check_neighbours(Rect::new(width, height).unwrap());
            }
        }
    }

    #[test]
    fn symmetries_move_a_cell_to_its_mirror_images() {
        let rect = Rect::new(4, 3).unwrap();
        let images: Vec<_> =
            rect.symmetries().iter().map(|&symmetry| rect.cell_image(symmetry, 1)).collect();
        assert_eq!(images, [1, 2, 9, 10]);
        assert_eq!(rect.cell_image(Symmetry::TRANSPOSE, 1), 3);
    }

    #[test]
    fn areas_outside_a_word_are_refused() {
        assert!(Rect::new(8, 8).is_some());
        assert!(Rect::new(13, 5).is_none());
        assert!(Rect::new(0, 5).is_none());
        assert!(Rect::new(usize::MAX, 2).is_none());
    }
}
