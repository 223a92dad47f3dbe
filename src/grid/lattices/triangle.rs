//! The grid of triangles. The one at the origin points up, and they alternate along a row and down a column.

use super::lattice::Lattice;
use super::sixfold;
use crate::grid::point::Point;

const STEPS_FROM_UP: [Point; 3] = [Point::new(0, 1), Point::new(1, 0), Point::new(0, -1)];
const STEPS_FROM_DOWN: [Point; 3] = [Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];

pub struct Triangles;

impl Lattice for Triangles {
    fn name(&self) -> &'static str {
        "triangle"
    }

    fn symbol(&self, point: Point) -> Option<char> {
        Some(if point.is_even() { '^' } else { 'v' })
    }

    fn is_staggered(&self) -> bool {
        true
    }

    fn steps(&self, point: Point) -> &'static [Point] {
        if point.is_even() { &STEPS_FROM_UP } else { &STEPS_FROM_DOWN }
    }

    fn outline(&self, point: Point) -> &'static [(i32, i32)] {
        if point.is_even() { &[(0, 0), (1, 3), (-1, 3)] } else { &[(-1, 0), (1, 0), (0, 3)] }
    }

    /// Each unit of the width has a triangle that points down, and one that points up.
    fn box_columns(&self, width: i32, row: i32) -> Vec<i32> {
        (row + 1..=row + 2 * width).collect()
    }

    fn turns(&self) -> usize {
        sixfold::TURNS
    }

    /// It turns about the tip of the triangle at the origin.
    fn apply(&self, turn: usize, point: Point) -> Point {
        let centre_down = 3 * point.row + if point.is_even() { 2 } else { 1 };
        let (right, down) = sixfold::apply(turn, (point.column, centre_down));
        Point::new(down.div_euclid(3), right)
    }

    fn turn_name(&self, turn: usize) -> String {
        sixfold::turn_name(turn)
    }
}
