//! A board of squares in SVG.

use super::marks::{centred_text, fill};
use crate::present::picture::{Cell, Line, Picture};

/// The side of a cell, in pixels.
pub const SIDE: i32 = 36;

/// How one kind of line is drawn.
struct Pen {
    line: Line,
    colour: &'static str,
    width: i32,
}

/// Each pen paints over those before it.
const PENS: [Pen; 5] = [
    Pen { line: Line::Open, colour: "#bbb", width: 1 },
    Pen { line: Line::Link { is_new: false }, colour: "#9ab", width: 8 },
    Pen { line: Line::Link { is_new: true }, colour: "#f96", width: 8 },
    Pen { line: Line::Wall { is_new: false }, colour: "black", width: 2 },
    Pen { line: Line::Wall { is_new: true }, colour: "#c30", width: 4 },
];

pub fn size(picture: &Picture) -> (i32, i32) {
    let (width, height) = picture.size();
    (width * SIDE, height * SIDE)
}

pub fn draw(picture: &Picture) -> String {
    let mut squares = String::new();
    let mut texts = String::new();
    for (point, cell) in picture.placed_cells() {
        let x = point.column * SIDE;
        let y = point.row * SIDE;
        squares += &square(cell, x, y);
        let mut text = cell.text.clone();
        // The rest of a sketch's text stands for its links, which are drawn here.
        if picture.is_sketch() {
            text.retain(char::is_alphabetic);
        }
        texts += &centred_text(&text, (x + SIDE / 2, y + SIDE / 2));
    }
    squares + &lines(picture) + &texts
}

fn square(cell: &Cell, x: i32, y: i32) -> String {
    let fill = fill(cell, 100);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\" \
         fill=\"{fill}\" shape-rendering=\"crispEdges\"/>\n"
    )
}

/// One path for each pen that has something to draw.
fn lines(picture: &Picture) -> String {
    let (width, height) = picture.size();
    let mut paths = [const { String::new() }; PENS.len()];
    // One more row and column, which have no cells, close the frame.
    for row in 0..=height {
        for column in 0..=width {
            let left = column * SIDE;
            let top = row * SIDE;
            let shows_grid = picture.is_sketch() && picture.at(row, column).is_some();
            // A wall runs along its side of the cell, and a link runs across that side.
            let above = (picture.line_above(row, column), 'h', 'v');
            let beside = (picture.line_left_of(row, column), 'v', 'h');
            for (line, along, across) in [above, beside] {
                let stroke = match line {
                    Line::Open if !shows_grid => continue,
                    Line::Open | Line::Wall { .. } => format!("M{left} {top}{along}{SIDE}"),
                    Line::Link { .. } => {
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
