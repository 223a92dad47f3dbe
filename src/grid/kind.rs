//! The kinds of grid, and their turns.

use std::fmt;

use super::lattices::{Cubes, Hexagons, Lattice, Squares, Triangles};
use super::point::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grid {
    Square,
    Cube,
    Hex,
    Triangle,
}

impl Grid {
    pub const ALL: [Self; 4] = [Self::Square, Self::Cube, Self::Hex, Self::Triangle];

    /// No grid has more [`Self::rigid_turns`].
    pub const MOST_RIGID_TURNS: usize = 24;

    pub fn lattice(self) -> &'static dyn Lattice {
        match self {
            Self::Square => &Squares,
            Self::Cube => &Cubes,
            Self::Hex => &Hexagons,
            Self::Triangle => &Triangles,
        }
    }

    /// The cells that share an edge with this one, or on cubes a face.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        self.lattice().steps(point).iter().map(move |&step| point + step)
    }

    pub fn identity(self) -> Turn {
        Turn { grid: self, number: 0 }
    }

    /// Every symmetry about the origin, mirrors included. The identity comes first.
    pub fn turns(self) -> impl ExactSizeIterator<Item = Turn> {
        (0..self.lattice().turns()).map(move |number| Turn { grid: self, number })
    }

    /// Those of [`Self::turns`] that a piece in the hand can make. They are the first.
    pub fn rigid_turns(self) -> impl ExactSizeIterator<Item = Turn> {
        self.turns().take(self.lattice().rigid_turns())
    }

    /// The translation that takes the origin to the corner of the bounding box of `points`, or on a
    /// staggered grid perhaps to the column before that.
    pub fn corner_of(self, points: &[Point]) -> Point {
        let corner = Point::corner_of(points);
        if self.lattice().is_staggered() && !corner.is_even() {
            return corner - Point::new(0, 1);
        }
        corner
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.lattice().name())
    }
}

/// A rotation or a mirror of a grid, about its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    grid: Grid,
    number: usize,
}

impl Turn {
    /// Its position among [`Grid::turns`].
    pub fn number(self) -> usize {
        self.number
    }

    pub fn apply(self, point: Point) -> Point {
        self.grid.lattice().apply(self.number, point)
    }

    pub fn is_rigid(self) -> bool {
        self.number < self.grid.lattice().rigid_turns()
    }

    pub fn is_mirror(self) -> bool {
        self.grid.lattice().is_mirror(self.number)
    }

    /// Says what it does to a piece, such as `turned clockwise`. It must be rigid.
    pub fn name(self) -> String {
        self.grid.lattice().turn_name(self.number)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn cells(grid: Grid) -> Vec<Point> {
        let layers = if grid == Grid::Cube { -1..2 } else { 0..1 };
        let mut cells = Vec::new();
        for layer in layers {
            for place in 0..49 {
                cells.push(Point::new(place / 7 - 3, place % 7 - 3).in_layer(layer));
            }
        }
        cells.retain(|&cell| grid.lattice().symbol(cell).is_some());
        cells
    }

    #[test]
    fn turns_differ_and_keep_neighbours_together() {
        for (grid, count) in Grid::ALL.into_iter().zip([8, 48, 12, 12]) {
            let image =
                |turn: Turn| Vec::from_iter(cells(grid).into_iter().map(|cell| turn.apply(cell)));
            assert_eq!(BTreeSet::from_iter(grid.turns().map(image)).len(), count);
            assert_eq!(image(grid.identity()), cells(grid));
            for turn in grid.turns() {
                for cell in cells(grid) {
                    let turned =
                        BTreeSet::from_iter(grid.neighbours(cell).map(|next| turn.apply(next)));
                    assert_eq!(turned, grid.neighbours(turn.apply(cell)).collect());
                }
            }
        }
    }

    #[test]
    fn rigid_turns_have_different_names() {
        for grid in Grid::ALL {
            let names = BTreeSet::from_iter(grid.rigid_turns().map(Turn::name));
            assert_eq!(names.len(), grid.rigid_turns().len());
            assert!(names.len() <= Grid::MOST_RIGID_TURNS);
        }
        let sixth = Grid::Hex.turns().nth(1).unwrap();
        assert_eq!(sixth.name(), "turned 60 degrees clockwise");
        assert_eq!(sixth.apply(Point::new(0, 2)), Point::new(1, 1));
        let upside_down = Grid::Hex.turns().find(|turn| turn.name() == "flipped top to bottom");
        assert_eq!(upside_down.unwrap().apply(Point::new(1, 3)), Point::new(-1, 3));
    }
}
