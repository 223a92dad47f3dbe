//! Pictures as lines of characters.

mod brush;
mod slanted;
mod squares;

use super::picture::Picture;
use crate::grid::Grid;
use crate::text::prose::wrapped;

const CAPTION_COLUMNS: usize = 98;

const LEAST_CELL_COLUMNS: usize = 3;

/// Layers stand side by side as far as they fit in so many columns.
const SCREEN_COLUMNS: usize = 80;

/// Each cell has so many `columns` within its walls.
fn draw_layers(picture: &Picture, columns: usize, has_colour: bool) -> String {
    let layers = picture.frame.layers;
    let layer_columns = (picture.frame.width + 1) * (columns + 1);
    let in_a_band = (SCREEN_COLUMNS / layer_columns).max(1);
    let mut text = String::new();
    for first in (0..layers).step_by(in_a_band) {
        let band = first..layers.min(first + in_a_band);
        let mut titles = String::new();
        for layer in band.clone() {
            let title = format!("Layer {} ", layer + 1);
            titles += &title;
            titles += &" ".repeat(layer_columns.saturating_sub(title.len()));
        }
        text += titles.trim_end();
        text.push('\n');
        text += &squares::draw(&picture.plan(band), columns, has_colour);
    }
    text
}

impl Picture {
    /// Its caption and its drawing, and then its text form.
    pub fn for_terminal(&self, has_colour: bool) -> String {
        let brackets = if self.numbered.is_some() { 2 } else { 0 };
        let columns = (self.widest_text() + brackets).max(LEAST_CELL_COLUMNS);
        let mut text = String::new();
        for line in self.caption.split('\n') {
            let is_long_prose = self.numbered.is_some() && line.len() > CAPTION_COLUMNS;
            text += &if is_long_prose {
                wrapped(line, CAPTION_COLUMNS).join("\n  ")
            } else {
                line.to_owned()
            };
            text.push('\n');
        }
        text += &match self.frame.grid {
            Grid::Square => squares::draw(self, columns, has_colour),
            Grid::Cube => draw_layers(self, columns, has_colour),
            Grid::Hex | Grid::Triangle => slanted::draw(self, columns, has_colour),
        };
        if !self.line.is_empty() {
            text += &self.line;
            text.push('\n');
        }
        text
    }
}
