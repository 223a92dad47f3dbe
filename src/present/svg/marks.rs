//! The text and the colours that all boards have in SVG.

use unicode_width::UnicodeWidthStr;

use crate::present::picture::{Cell, colour};

const WHITE: [u8; 3] = [255; 3];

/// A text that takes more columns of a terminal than this would overflow its cell.
const WIDEST_AT_FULL_SIZE: usize = 4;
/// The font size of such a text, times its columns.
const TEXT_ROOM: usize = 60;

/// The text in a form that is safe in an element, or in an attribute within double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The colour of a cell, at so many percent of its brightness.
pub fn fill(cell: &Cell, brightness: u32) -> String {
    shade(cell.colour.map_or(WHITE, colour), brightness)
}

pub fn shade(colour: [u8; 3], brightness: u32) -> String {
    let [red, green, blue] = colour.map(|part| u32::from(part) * brightness / 100);
    format!("rgb({red},{green},{blue})")
}

/// The size of a text that takes so many columns, if it would overflow its cell at the usual size.
pub fn reduced_font_size(columns: usize) -> Option<usize> {
    (columns > WIDEST_AT_FULL_SIZE).then(|| TEXT_ROOM / columns)
}

/// A cell's text around this centre.
pub fn centred_text(text: &str, (x, y): (i32, i32)) -> String {
    if text.is_empty() {
        return String::new();
    }
    let size = reduced_font_size(text.width()).map(|size| format!(" font-size=\"{size}\""));
    format!(
        "<text x=\"{x}\" y=\"{y}\" dy=\".35em\" text-anchor=\"middle\"{}>{}</text>\n",
        size.unwrap_or_default(),
        escaped(text)
    )
}

/// A cell or a face with a faint outline.
pub fn polygon(corners: &[(i32, i32)], fill: &str) -> String {
    let points = Vec::from_iter(corners.iter().map(|(x, y)| format!("{x},{y}")));
    format!(
        "<polygon points=\"{}\" fill=\"{fill}\" stroke=\"black\" stroke-opacity=\"0.12\"/>\n",
        points.join(" ")
    )
}

pub fn stroke(from: (i32, i32), to: (i32, i32)) -> String {
    format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)
}

/// Draws some strokes as walls.
pub fn walls(strokes: &str) -> String {
    if strokes.is_empty() {
        return String::new();
    }
    format!(
        "<path d=\"{strokes}\" stroke=\"black\" stroke-width=\"2\" stroke-linecap=\"round\"/>\n"
    )
}

/// A sheet has crisp edges for its squares, which would make slanted lines jagged.
pub fn smoothed(markup: &str) -> String {
    format!("<g shape-rendering=\"geometricPrecision\">\n{markup}</g>\n")
}
