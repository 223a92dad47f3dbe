//! Squares as lines of box-drawing characters.

use super::brush::{Brush, centred};
use crate::grid::Point;
use crate::present::picture::{Highlight, Ink, Line, Picture};

/// Indexed by which of the four walls from a corner are drawn: up 1, down 2, left 4, right 8.
const CORNERS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The middle of a blank cell, by the mask of its links: up 1, left 2, right 4, down 8.
const JOINTS: [&str; 16] =
    [" ", "•", "•", "╝", "•", "╚", "═", "╩", "•", "║", "╗", "╣", "╔", "╠", "╦", "╬"];

/// How each kind of [`Line`] is drawn in one direction, by its [`Ink`].
struct Glyphs {
    walls: [&'static str; 3],
    links: [&'static str; 3],
}

const ABOVE_CELL: Glyphs = Glyphs { walls: ["─", "━", "╌"], links: ["║", "#", "?"] };
const BESIDE_CELL: Glyphs = Glyphs { walls: ["│", "┃", "╎"], links: ["═", "#", "?"] };

impl Glyphs {
    /// A line that takes so many columns. A wall belongs to neither of its cells, so it has no colour of theirs.
    fn draw(&self, line: Line, columns: usize, of_cell: Brush, has_colour: bool) -> String {
        let glyphs = match line {
            Line::Wall(ink) => self.walls[ink as usize].repeat(columns),
            Line::Link(ink) => centred(self.links[ink as usize], columns),
            Line::Open => centred("", columns),
        };
        match line {
            Line::Wall(Ink::Supposed) | Line::Link(Ink::Supposed) => {
                Brush::of_highlight(Highlight::Supposed, has_colour).paint(&glyphs)
            }
            Line::Wall(_) => glyphs,
            Line::Link(_) | Line::Open => of_cell.paint(&glyphs),
        }
    }
}

/// A cell's text or joint, between the arms of its links or the brackets of its highlight.
fn inside_of(picture: &Picture, row: i32, column: i32) -> String {
    let Some(cell) = picture.at(row, column) else { return String::new() };
    let [up, left, right, down] = [
        picture.line_above(row, column),
        picture.line_left_of(row, column),
        picture.line_left_of(row, column + 1),
        picture.line_above(row + 1, column),
    ]
    .map(|line| usize::from(matches!(line, Line::Link(_))));
    let joint = JOINTS[up | left << 1 | right << 2 | down << 3];
    let middle = if cell.text.is_empty() { joint } else { &cell.text };
    let [before, after] = match picture.highlight(Point::new(row, column)) {
        Some(Highlight::Cited) => [':', ':'],
        Some(Highlight::New) => ['[', ']'],
        Some(Highlight::Supposed) => ['?', '?'],
        Some(Highlight::Failing) => ['!', '!'],
        None if left + right == 0 => return middle.to_owned(),
        None => [left, right].map(|is_link| [' ', '═'][is_link]),
    };
    format!("{before}{middle}{after}")
}

/// Each cell has so many `columns` within its walls.
pub fn draw(picture: &Picture, columns: usize, has_colour: bool) -> String {
    let (width, height) = picture.size();
    let mut lines = Vec::new();
    // One more row and column, which have no cells, close the frame.
    for row in 0..=height {
        let mut border = String::new();
        let mut inside = String::new();
        for column in 0..=width {
            let brush = Brush::new(picture.at(row, column), has_colour);
            let has_dot = picture.is_sketch() && picture.at(row, column).is_some();
            match corner(picture, row, column) {
                Some(corner) => border.push(corner),
                None => border += &brush.paint(if has_dot { "·" } else { " " }),
            }
            border += &ABOVE_CELL.draw(picture.line_above(row, column), columns, brush, has_colour);
            inside += &BESIDE_CELL.draw(picture.line_left_of(row, column), 1, brush, has_colour);
            let highlight = picture.highlight(Point::new(row, column));
            let brush =
                highlight.map_or(brush, |highlight| Brush::of_highlight(highlight, has_colour));
            inside += &brush.paint(&centred(&inside_of(picture, row, column), columns));
        }
        lines.push(border);
        if row < height {
            lines.push(inside);
        }
    }
    add_numbers(picture, columns, &mut lines);
    String::from_iter(lines.iter().map(|line| format!("{}\n", line.trim_end())))
}

fn add_numbers(picture: &Picture, columns: usize, lines: &mut Vec<String>) {
    let Some(unit) = picture.numbered else { return };
    let margin = (picture.frame.height / unit.height).to_string().len();
    for (index, line) in lines.iter_mut().enumerate() {
        let is_middle = index % (2 * unit.height) == unit.height;
        let number =
            if is_middle { (index / (2 * unit.height) + 1).to_string() } else { String::new() };
        *line = format!("{number:>margin$} {line}");
    }
    let mut heading = " ".repeat(margin + 2);
    for number in 1..=picture.frame.width / unit.width {
        heading += &centred(&number.to_string(), unit.width * (columns + 1) - 1);
        heading.push(' ');
    }
    lines.insert(0, heading);
}

/// The character at the top left corner of a cell, if any wall meets that corner.
fn corner(picture: &Picture, row: i32, column: i32) -> Option<char> {
    let up = picture.line_left_of(row - 1, column);
    let down = picture.line_left_of(row, column);
    let left = picture.line_above(row, column - 1);
    let right = picture.line_above(row, column);
    let mut walls = 0;
    for (bit, line) in [up, down, left, right].into_iter().enumerate() {
        if matches!(line, Line::Wall(_)) {
            walls |= 1 << bit;
        }
    }
    (walls > 0).then_some(CORNERS[walls])
}
