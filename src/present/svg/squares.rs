//! A board of squares in SVG.

use super::marks::{centred_text, fill, shade};
use crate::present::picture::{Ink, Line, Picture, Window};

/// The side of a cell, in pixels.
pub const SIDE: i32 = 36;

/// The room for the numbers of the rows and columns.
const NUMBERS_MARGIN: i32 = 22;

/// How one kind of line is drawn.
struct Pen {
    line: Line,
    colour: &'static str,
    width: i32,
}

/// Each pen paints over those before it.
const PENS: [Pen; 7] = [
    Pen { line: Line::Open, colour: "#bbb", width: 1 },
    Pen { line: Line::Link(Ink::Old), colour: "#9ab", width: 8 },
    Pen { line: Line::Link(Ink::New), colour: "#f96", width: 8 },
    Pen { line: Line::Link(Ink::Supposed), colour: "#c8f", width: 8 },
    Pen { line: Line::Wall(Ink::Old), colour: "black", width: 2 },
    Pen { line: Line::Wall(Ink::New), colour: "#c30", width: 4 },
    Pen { line: Line::Wall(Ink::Supposed), colour: "#82c", width: 4 },
];

/// What [`numbers`] takes above the board, and to its left.
pub fn margin(picture: &Picture) -> i32 {
    if picture.numbered.is_some() { NUMBERS_MARGIN } else { 0 }
}

pub fn size(picture: &Picture) -> (i32, i32) {
    let (width, height) = picture.size();
    (width * SIDE + margin(picture), height * SIDE + margin(picture))
}

pub fn draw(picture: &Picture, window: &Window) -> String {
    let mut squares = String::new();
    let mut texts = String::new();
    for (point, cell) in picture.cells_within(window) {
        let x = point.column * SIDE;
        let y = point.row * SIDE;
        let fill = match picture.highlight(point) {
            Some(highlight) => shade(highlight.colour(), 100),
            None => fill(cell, 100),
        };
        squares += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\" \
             fill=\"{fill}\" shape-rendering=\"crispEdges\"/>\n"
        );
        texts += &centred_text(&cell.text, (x + SIDE / 2, y + SIDE / 2));
    }
    squares + &lines(picture, window) + &texts + &numbers(picture)
}

fn numbers(picture: &Picture) -> String {
    let Some(unit) = picture.numbered else { return String::new() };
    let middle = |number: usize, squares: usize| ((2 * number - 1) * squares) as i32 * SIDE / 2;
    let outside = -NUMBERS_MARGIN / 2 - 2;
    let mut markup = String::new();
    for column in 1..=picture.frame.width / unit.width {
        markup += &centred_text(&column.to_string(), (middle(column, unit.width), outside));
    }
    for row in 1..=picture.frame.height / unit.height {
        markup += &centred_text(&row.to_string(), (outside, middle(row, unit.height)));
    }
    markup
}

/// One path for each pen that has something to draw.
fn lines(picture: &Picture, Window { rows, columns }: &Window) -> String {
    let mut paths = [const { String::new() }; PENS.len()];
    // One more row and column close the frame.
    for row in rows.start..=rows.end {
        for column in columns.start..=columns.end {
            let left = column * SIDE;
            let top = row * SIDE;
            let shows_grid = picture.is_sketch() && picture.at(row, column).is_some();
            // A wall runs along its side of the cell, and a link runs across that side.
            let above = (column < columns.end).then(|| (picture.line_above(row, column), 'h', 'v'));
            let beside = (row < rows.end).then(|| (picture.line_left_of(row, column), 'v', 'h'));
            for (line, along, across) in above.into_iter().chain(beside) {
                let stroke = match line {
                    Line::Open if !shows_grid => continue,
                    Line::Open | Line::Wall(_) => format!("M{left} {top}{along}{SIDE}"),
                    Line::Link(_) => {
                        format!("M{} {}{across}-{SIDE}", left + SIDE / 2, top + SIDE / 2)
                    }
                };
                let pen = PENS.iter().position(|pen| pen.line == line);
                paths[pen.expect("each kind of line has a pen")] += &stroke;
            }
        }
    }
    let mut markup = String::new();
    for (path, Pen { colour, width, .. }) in paths.iter().zip(PENS) {
        if !path.is_empty() {
            markup += &format!(
                "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{width}\" \
                     stroke-linecap=\"square\"/>\n"
            );
        }
    }
    markup
}
