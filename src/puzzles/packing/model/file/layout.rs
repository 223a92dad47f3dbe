//! Where the layout of a drawing suggests that something else was meant.

use super::blocks::is_heading;
use crate::grid::{Grid, Shape};
use crate::text::rows::Row;

/// Advice for squares that are in separate parts, if as hexagons they would be joined.
pub fn hexagon_hint(shape: &Shape) -> &'static str {
    let points = shape.points();
    let is_staggered = points.iter().all(|&point| (point - points[0]).is_even());
    let hexagons = || Shape::new(Grid::Hex, points.iter().map(|&point| point - points[0]));
    let looks_hexagonal =
        shape.grid() == Grid::Square && is_staggered && hexagons().first_detached().is_none();
    if looks_hexagonal && shape.frame().height > 1 {
        "; for hexagons, start the file with grid hex"
    } else {
        ""
    }
}

/// A comment does not end a drawing, though it may have been meant as the title of the next.
pub fn caution_of_comment(rows: &[Row]) -> Option<String> {
    let around_comment = rows.windows(2).find(|pair| pair[1].line > pair[0].line + 1)?;
    Some(format!(
        "line {}: the rows above and below this comment are one drawing; only a blank line starts another",
        around_comment[0].line + 1
    ))
}

/// Spaces that were meant to stand between cells, or between drawings, cut a board into parts.
pub fn caution_of_spaces(rows: &[Row], board: &Shape) -> Option<String> {
    if board.grid() == Grid::Hex {
        return None;
    }
    let spaced = rows.iter().find(|row| row.text.trim().contains(char::is_whitespace))?;
    let is_connected = board.first_detached().is_none();
    if is_connected {
        return None;
    }
    Some(format!(
        "{}: a space is a missing cell, so the board is in separate parts; write . if that is meant{}",
        spaced.place(),
        hexagon_hint(board)
    ))
}

/// Where dots show the missing cells, a row that starts further in than the others is likely a slip.
pub fn caution_of_indent(block: &[Row], grid: Grid) -> Option<String> {
    if grid.lattice().is_staggered() {
        return None;
    }
    let rows = Vec::from_iter(block.iter().filter(|row| !is_heading(row)));
    if !rows.iter().any(|row| row.text.contains('.')) {
        return None;
    }
    let indent = |row: &Row| row.text.chars().take_while(|symbol| symbol.is_whitespace()).count();
    let margin = rows.iter().map(|row| indent(row)).min()?;
    let shifted = rows.iter().find(|row| indent(row) > margin)?;
    Some(format!(
        "{}: a space is a missing cell, so this row is shifted to the right; write . if that is meant",
        shifted.place()
    ))
}
