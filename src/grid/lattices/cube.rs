//! The grid of cubes. Layers are seen from above, the first at the bottom, and the first row is at the back.

use super::lattice::Lattice;
use crate::grid::point::Point;

const TOP: Point = Point::ORIGIN.in_layer(1);
const RIGHT: Point = Point::new(0, 1);

const STEPS: [Point; 6] = [
    Point::ORIGIN.in_layer(-1),
    Point::new(-1, 0),
    Point::new(0, -1),
    RIGHT,
    Point::new(1, 0),
    TOP,
];

/// They are in the order of [`STEPS`].
const SIDE_NAMES: [&str; 6] = ["bottom", "back", "left", "right", "front", "top"];

/// The orders of the three axes. The last three exchange two axes, which is a mirror.
const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// The ways to reverse no axis or two, which are no mirrors.
const SIGNS: [[i32; 3]; 4] = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]];

const ROTATIONS: usize = AXIS_ORDERS.len() * SIGNS.len();

pub struct Cubes;

impl Lattice for Cubes {
    fn name(&self) -> &'static str {
        "cube"
    }

    fn steps(&self, _: Point) -> &'static [Point] {
        &STEPS
    }

    fn turns(&self) -> usize {
        2 * ROTATIONS
    }

    /// Nobody can mirror a piece of wood.
    fn rigid_turns(&self) -> usize {
        ROTATIONS
    }

    fn apply(&self, turn: usize, point: Point) -> Point {
        let order = turn % ROTATIONS / SIGNS.len();
        let exchanges_axes = order >= AXIS_ORDERS.len() / 2;
        // Reversing all three axes is a mirror too, so it makes one or undoes one.
        let reversal = if exchanges_axes == self.is_mirror(turn) { 1 } else { -1 };
        let parts = [point.layer, point.row, point.column];
        let [layer, row, column] = std::array::from_fn(|axis| {
            reversal * SIGNS[turn % SIGNS.len()][axis] * parts[AXIS_ORDERS[order][axis]]
        });
        Point { layer, row, column }
    }

    fn turn_name(&self, turn: usize) -> String {
        let lands_on = |side: Point| {
            let image = self.apply(turn, side);
            SIDE_NAMES[STEPS.iter().position(|&step| step == image).expect("a side goes to a side")]
        };
        match (lands_on(TOP), lands_on(RIGHT)) {
            ("top", "right") => "slid".to_owned(),
            ("top", right) => format!("turned right to {right}, top still up"),
            (top, "right") => format!("turned top to {top}, right still right"),
            (top, right) => format!("turned top to {top} and right to {right}"),
        }
    }
}
