//! Colours and centres text in a terminal.

use unicode_width::UnicodeWidthStr;

use crate::present::picture::{Cell, Highlight, colour};

/// Gives text the background of one cell.
#[derive(Clone, Copy)]
pub struct Brush {
    /// A number in the terminal's palette of 256 colours.
    background: Option<u32>,
}

impl Brush {
    pub fn new(cell: Option<&Cell>, has_colour: bool) -> Self {
        let number = cell.and_then(|cell| cell.colour).filter(|_| has_colour);
        Self { background: number.map(|number| palette_number(colour(number))) }
    }

    pub fn of_highlight(highlight: Highlight, has_colour: bool) -> Self {
        Self { background: has_colour.then(|| palette_number(highlight.colour())) }
    }

    pub fn paint(self, text: &str) -> String {
        match self.background {
            Some(background) => format!("\x1b[30;48;5;{background}m{text}\x1b[0m"),
            None => text.to_owned(),
        }
    }
}

/// From 16 on, the palette is a cube with six levels each of red, green and blue.
fn palette_number(colour: [u8; 3]) -> u32 {
    let [red, green, blue] = colour.map(|part| (u32::from(part) * 5 + 64) / 255);
    16 + 36 * red + 6 * green + blue
}

/// Pads `text` to so many columns. A wide character takes two.
pub fn centred(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
