//! The cells of a board within their bounding box, and the symmetries that they have.

use std::fmt;

use crate::grid::{Cells, Frame, Grid, Point, Size, Symmetry};

/// This is enough for 14x15.
pub const MOST_STRIPS: usize = 20;

pub type CellSet = Cells<4>;

pub const NOT_TRIANGULAR: &str = "which is not a triangular number (1 + 2 + ... + N)";

pub fn triangular(n: usize) -> usize {
    n * (n + 1) / 2
}

/// A set of 1 + 2 + ... + N cells. A *place* is a square of their bounding box, which may have no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    size: Size,
    cells: CellSet,
    strips: usize,
}

/// The number of strips that fill so many cells.
fn strips_for(area: usize) -> Option<usize> {
    (1..=MOST_STRIPS).find(|&strips| triangular(strips) == area)
}

/// Says why no strips fill so many cells.
fn area_fault(area: usize) -> String {
    match (2..=MOST_STRIPS).find(|&strips| triangular(strips) > area) {
        Some(strips) => {
            let fewer = triangular(strips - 1);
            let more = triangular(strips);
            format!("{NOT_TRIANGULAR}; the nearest are {fewer} and {more}")
        }
        None => format!("over the limit of {}", triangular(MOST_STRIPS)),
    }
}

impl Outline {
    /// Gives `None` unless the area suits some number of strips.
    pub fn rectangle(size: Size) -> Option<Self> {
        let area = size.checked_area()?;
        let strips = strips_for(area)?;
        Some(Self { size, cells: CellSet::of(0..area), strips })
    }

    /// The board that has these distinct `points`, without any margin. An error says where the fault
    /// is by `name_point`, which is given an index into `points`.
    pub fn around(
        points: &[Point],
        most_places: usize,
        name_point: impl Fn(usize) -> String,
    ) -> Result<Self, String> {
        let mut size = Size::new(0, 0);
        for index in 0..points.len() {
            let frame = Frame::around(Grid::Square, &points[..=index]);
            size = Size::new(frame.width, frame.height);
            if frame.area() > most_places {
                return Err(format!(
                    "{}: this cell makes the bounding box {size}, which is over the limit of \
                     {most_places} squares",
                    name_point(index)
                ));
            }
        }
        let area = points.len();
        if area == 0 {
            return Err("the board has no cell".to_owned());
        }
        let Some(strips) = strips_for(area) else {
            let last = name_point(area - 1);
            return Err(format!(
                "{last}: the board ends here and has {area} cells, {}",
                area_fault(area)
            ));
        };
        let corner = Point::corner_of(points);
        let cells = points.iter().map(|&point| size.index(point - corner)).collect();
        Ok(Self { size, cells, strips })
    }

    /// The size of the bounding box.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// The number of strips, N. It is also the length of the longest.
    #[inline]
    pub fn strips(&self) -> usize {
        self.strips
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        triangular(self.strips)
    }

    pub fn is_rectangle(&self) -> bool {
        self.area() == self.size.area()
    }

    /// Whether there is a cell here. The place may be beyond the bounding box.
    #[inline]
    pub fn has_cell(&self, row: usize, column: usize) -> bool {
        row < self.size.height
            && column < self.size.width
            && self.cells.contains(row * self.size.width + column)
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: usize) -> CellSet {
        self.size.neighbours(cell).collect::<CellSet>() & self.cells
    }

    /// The board, turned or flipped.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let keeps_sides = self.size.symmetries().contains(&symmetry);
        let size = if keeps_sides { self.size } else { self.size.transposed() };
        let cells = self.cells.cells().map(|cell| self.size.cell_image(symmetry, cell)).collect();
        Self { size, cells, strips: self.strips }
    }

    /// The symmetries that map the board onto itself, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = self.size.symmetries().to_vec();
        if !self.is_rectangle() {
            symmetries.retain(|&symmetry| self.image(symmetry) == *self);
        }
        symmetries
    }

    /// A text form: a `symbol` for each cell and `gap` for each other place, with `/` between rows.
    pub fn line(&self, gap: char, symbol: impl Fn(usize) -> char) -> String {
        let mut line = String::with_capacity(self.size.area() + self.size.height);
        for row in 0..self.size.height {
            if row > 0 {
                line.push('/');
            }
            let first = row * self.size.width;
            for place in first..first + self.size.width {
                line.push(if self.cells.contains(place) { symbol(place) } else { gap });
            }
        }
        line
    }
}

/// Each board has one text, however it was written. That text identifies a run.
impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rectangle() { self.size.fmt(f) } else { f.write_str(&self.line('.', |_| '#')) }
    }
}
