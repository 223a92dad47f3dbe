//! Squares as lines of box-drawing characters.

use super::brush::{Brush, centred};
use crate::present::picture::{Line, Picture};

/// Indexed by which of the four walls from a corner are drawn: up 1, down 2, left 4, right 8.
const CORNERS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// How each kind of [`Line`] is drawn in one direction.
struct Glyphs {
    wall: &'static str,
    new_wall: &'static str,
    link: &'static str,
    new_link: &'static str,
}

const ABOVE_CELL: Glyphs = Glyphs { wall: "─", new_wall: "━", link: "║", new_link: "#" };
const BESIDE_CELL: Glyphs = Glyphs { wall: "│", new_wall: "┃", link: "═", new_link: "#" };

impl Glyphs {
    /// A line that takes so many columns. A wall belongs to neither of its cells, so it has no colour.
    fn draw(&self, line: Line, columns: usize, brush: Brush) -> String {
        match line {
            Line::Wall { is_new: false } => self.wall.repeat(columns),
            Line::Wall { is_new: true } => self.new_wall.repeat(columns),
            Line::Link { is_new: false } => brush.paint(&centred(self.link, columns)),
            Line::Link { is_new: true } => brush.paint(&centred(self.new_link, columns)),
            Line::Open => brush.paint(&centred("", columns)),
        }
    }
}

/// Each cell has so many `columns` within its walls.
pub fn draw(picture: &Picture, columns: usize, has_colour: bool) -> String {
    let (width, height) = picture.size();
    let mut text = String::new();
    // One more row and column, which have no cells, close the frame.
    for row in 0..=height {
        let mut border = String::new();
        let mut inside = String::new();
        for column in 0..=width {
            let cell = picture.at(row, column);
            let brush = Brush::new(cell, has_colour);
            match corner(picture, row, column) {
                Some(corner) => border.push(corner),
                None => border += &brush.paint(if picture.is_sketch() { "·" } else { " " }),
            }
            border += &ABOVE_CELL.draw(picture.line_above(row, column), columns, brush);
            inside += &BESIDE_CELL.draw(picture.line_left_of(row, column), 1, brush);
            inside += &brush.paint(&centred(cell.map_or("", |cell| &cell.text), columns));
        }
        text += border.trim_end();
        text.push('\n');
        if row < height {
            text += inside.trim_end();
            text.push('\n');
        }
    }
    text
}

/// The character at the top left corner of a cell, if any wall meets that corner.
fn corner(picture: &Picture, row: i32, column: i32) -> Option<char> {
    let up = picture.line_left_of(row - 1, column);
    let down = picture.line_left_of(row, column);
    let left = picture.line_above(row, column - 1);
    let right = picture.line_above(row, column);
    let mut walls = 0;
    for (bit, line) in [up, down, left, right].into_iter().enumerate() {
        if matches!(line, Line::Wall { .. }) {
            walls |= 1 << bit;
        }
    }
    (walls > 0).then_some(CORNERS[walls])
}
