//! The bounding box of a drawing, and the indices by which users know its cells.

use super::kind::Grid;
use super::point::Point;

/// The place in `layer`, `row` and `column`, all from 0, has the index `(layer * height + row) * width + column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub grid: Grid,
    pub width: usize,
    pub height: usize,
    pub layers: usize,
    /// The point with the index 0.
    pub corner: Point,
}

impl Frame {
    pub fn of_squares(width: usize, height: usize) -> Self {
        Self { grid: Grid::Square, width, height, layers: 1, corner: Point::ORIGIN }
    }

    pub fn around(grid: Grid, points: &[Point]) -> Self {
        let corner = Point::corner_of(points);
        let side = |part: fn(Point) -> i32| {
            points.iter().map(|&point| part(point - corner) as usize + 1).max().unwrap_or(0)
        };
        Self {
            grid,
            width: side(|offset| offset.column),
            height: side(|offset| offset.row),
            layers: side(|offset| offset.layer),
            corner,
        }
    }

    /// The number of its places.
    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height).saturating_mul(self.layers)
    }

    pub fn contains(self, point: Point) -> bool {
        let Point { layer, row, column } = point - self.corner;
        let is_within = |part: i32, side: usize| (0..side as i32).contains(&part);
        is_within(layer, self.layers)
            && is_within(row, self.height)
            && is_within(column, self.width)
    }

    /// The frame must contain `point`.
    #[inline]
    pub fn index(self, point: Point) -> usize {
        let Point { layer, row, column } = point - self.corner;
        (layer as usize * self.height + row as usize) * self.width + column as usize
    }

    /// `index` must be below the area.
    pub fn point(self, index: usize) -> Point {
        let line = index / self.width;
        let offset = Point::new((line % self.height) as i32, (index % self.width) as i32);
        self.corner + offset.in_layer((line / self.height) as i32)
    }

    /// Its places, in the order of their indices.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.area()).map(move |index| self.point(index))
    }

    /// A short name for a place, such as `r1c2` or `l3r1c2`. It counts from 1.
    pub fn name(self, point: Point) -> String {
        let Point { layer, row, column } = point - self.corner;
        match self.grid {
            Grid::Cube => format!("l{}r{}c{}", layer + 1, row + 1, column + 1),
            _ => format!("r{}c{}", row + 1, column + 1),
        }
    }

    /// Lays out something for each place, with the layers of a row side by side and `between` them.
    pub fn rows<T: Clone>(self, places: &[T], between: T) -> Vec<Vec<T>> {
        let mut rows = vec![Vec::new(); self.height];
        for (line, in_layer) in places.chunks(self.width).enumerate() {
            let row = &mut rows[line % self.height];
            if line >= self.height {
                row.push(between.clone());
            }
            row.extend_from_slice(in_layer);
        }
        rows
    }

    /// A symbol for each place as one line of text, with `|` between layers and `/` between rows.
    pub fn line(self, symbols: &[char]) -> String {
        let mut line = String::with_capacity(symbols.len() + self.height * self.layers);
        for row in 0..self.height {
            for layer in 0..self.layers {
                line.extend(&symbols[(layer * self.height + row) * self.width..][..self.width]);
                line.push(if layer + 1 < self.layers { '|' } else { '/' });
            }
        }
        line.pop();
        line
    }
}
