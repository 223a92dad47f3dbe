//! Polyominoes of up to five cells, by their usual names.

use crate::grid::{Grid, Point, Shape};
use crate::text::rows::board_rows;

/// A bare letter is a pentomino, in Solomon Golomb's naming. Smaller pieces add their size.
const STANDARD: [(&str, &str); 21] = [
    ("F", ".##/##/.#"),
    ("I", "#####"),
    ("L", "####/#"),
    ("N", "###/..##"),
    ("P", "###/##"),
    ("T", "###/.#/.#"),
    ("U", "#.#/###"),
    ("V", "###/#/#"),
    ("W", "#/##/.##"),
    ("X", ".#/###/.#"),
    ("Y", "####/.#"),
    ("Z", "##/.#/.##"),
    ("I4", "####"),
    ("L4", "###/#"),
    ("O4", "##/##"),
    ("S4", ".##/##"),
    ("T4", "###/.#"),
    ("I3", "###"),
    ("L3", "##/#"),
    ("I2", "##"),
    ("I1", "#"),
];

fn shape_of(drawing: &str) -> Shape {
    let mut points = Vec::new();
    for (row, line) in (0..).zip(board_rows(drawing)) {
        for (column, _) in line.match_indices('#') {
            points.push(Point::new(row, column as i32));
        }
    }
    Shape::new(Grid::Square, points)
}

pub fn standard_pieces() -> impl Iterator<Item = (&'static str, Shape)> {
    STANDARD.into_iter().map(|(name, drawing)| (name, shape_of(drawing)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn they_are_all_the_free_polyominoes_of_up_to_five_cells() {
        let shapes = STANDARD.map(|(_, drawing)| shape_of(drawing));
        assert!(shapes.iter().all(|shape| shape.first_detached().is_none()));
        let free: BTreeSet<_> =
            shapes.iter().map(|shape| (shape.area(), shape.orientations())).collect();
        // OEIS A000105.
        assert_eq!(
            [1, 2, 3, 4, 5].map(|area| free.iter().filter(|(cells, _)| *cells == area).count()),
            [1, 1, 2, 5, 12]
        );
    }
}
