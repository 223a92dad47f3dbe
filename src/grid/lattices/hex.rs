//! The grid of hexagons. They are two columns apart, and each row is shifted by one.

use super::lattice::Lattice;
use super::sixfold;
use crate::grid::point::Point;

const STEPS: [Point; 6] = [
    Point::new(-1, 1),
    Point::new(0, 2),
    Point::new(1, 1),
    Point::new(1, -1),
    Point::new(0, -2),
    Point::new(-1, -1),
];

pub struct Hexagons;

impl Lattice for Hexagons {
    fn name(&self) -> &'static str {
        "hex"
    }

    fn symbol(&self, point: Point) -> Option<char> {
        point.is_even().then_some('#')
    }

    fn is_staggered(&self) -> bool {
        true
    }

    fn steps(&self, _: Point) -> &'static [Point] {
        &STEPS
    }

    fn outline(&self, _: Point) -> &'static [(i32, i32)] {
        &[(0, 0), (1, 1), (1, 3), (0, 4), (-1, 3), (-1, 1)]
    }

    fn box_columns(&self, width: i32, row: i32) -> Vec<i32> {
        (0..width).map(|cell| row + 2 * cell).collect()
    }

    fn turns(&self) -> usize {
        sixfold::TURNS
    }

    /// It turns about the centre of the hexagon at the origin.
    fn apply(&self, turn: usize, point: Point) -> Point {
        let (right, down) = sixfold::apply(turn, (point.column, 3 * point.row));
        Point::new(down / 3, right)
    }

    fn turn_name(&self, turn: usize) -> String {
        sixfold::turn_name(turn)
    }
}
