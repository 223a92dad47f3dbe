//! The grid of squares.

use super::lattice::Lattice;
use crate::grid::point::Point;
use crate::grid::symmetry::Symmetry;

const STEPS: [Point; 4] =
    [Point::new(-1, 0), Point::new(0, -1), Point::new(0, 1), Point::new(1, 0)];

/// They are in the order of `Symmetry::ALL`.
const TURN_NAMES: [&str; Symmetry::COUNT] = [
    "slid",
    "flipped left to right",
    "flipped top to bottom",
    "turned half way round",
    "flipped over the diagonal \\",
    "turned anticlockwise",
    "turned clockwise",
    "flipped over the diagonal /",
];

pub struct Squares;

impl Lattice for Squares {
    fn name(&self) -> &'static str {
        "square"
    }

    fn steps(&self, _: Point) -> &'static [Point] {
        &STEPS
    }

    fn turns(&self) -> usize {
        Symmetry::COUNT
    }

    fn is_mirror(&self, turn: usize) -> bool {
        Symmetry::ALL[turn].is_flip()
    }

    fn apply(&self, turn: usize, point: Point) -> Point {
        Symmetry::ALL[turn].apply(point)
    }

    fn turn_name(&self, turn: usize) -> String {
        TURN_NAMES[turn].to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_turn_has_its_right_name() {
        let [up, left, right, down] = STEPS;
        for (turn, name) in TURN_NAMES.into_iter().enumerate() {
            let expected = match name {
                "slid" => [up, right],
                "flipped left to right" => [up, left],
                "flipped top to bottom" => [down, right],
                "turned half way round" => [down, left],
                "flipped over the diagonal \\" => [left, down],
                "turned anticlockwise" => [left, up],
                "turned clockwise" => [right, down],
                _ => [right, up],
            };
            assert_eq!([Squares.apply(turn, up), Squares.apply(turn, right)], expected, "{name}");
        }
    }
}
