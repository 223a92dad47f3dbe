//! All that the rest of the program knows of a grid.

use crate::grid::point::Point;

/// A cell is the place of its character in a drawing. A *turn* is a symmetry about the origin, by its number.
pub trait Lattice {
    /// The word for it in a puzzle file.
    fn name(&self) -> &'static str;

    /// The character that draws the cell at `point`. `None` if no cell can be there.
    fn symbol(&self, _point: Point) -> Option<char> {
        Some('#')
    }

    /// Whether a translation must move by an even number of rows and columns together.
    fn is_staggered(&self) -> bool {
        false
    }

    /// The steps from `point` to the cells that touch it.
    fn steps(&self, point: Point) -> &'static [Point];

    /// The corners of a cell that is no square, clockwise. The side after each faces the step of its number.
    /// A corner is so many columns right of the cell, and so many thirds of a row below the top of its row.
    fn outline(&self, _point: Point) -> &'static [(i32, i32)] {
        &[]
    }

    /// The columns of the cells in one row of a box, or of a parallelogram, whose top has this `width`.
    fn box_columns(&self, width: i32, _row: i32) -> Vec<i32> {
        (0..width).collect()
    }

    /// The number of turns, mirrors included. The identity is 0.
    fn turns(&self) -> usize;

    /// A piece in the hand can make only the first so many turns.
    fn rigid_turns(&self) -> usize {
        self.turns()
    }

    fn is_mirror(&self, turn: usize) -> bool {
        turn >= self.turns() / 2
    }

    fn apply(&self, turn: usize, point: Point) -> Point;

    /// Says what a rigid turn does to a piece, such as `turned clockwise`.
    fn turn_name(&self, turn: usize) -> String;
}
