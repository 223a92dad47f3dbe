//! Pictures as SVG. All lengths are in pixels.

mod cut_sheet;
mod inline;
mod isometric;
mod marks;
mod slanted;
mod solid;
mod squares;

use std::io::{self, Write};

pub use cut_sheet::{CutSheet, CutSizes};
pub use inline::even_parts;
pub use marks::escaped;

use super::picture::Picture;
use crate::grid::Grid;
use crate::text::prose::wrapped;
use squares::SIDE;

const PICTURES_IN_A_ROW: usize = 4;

/// A narrower board gets the room of this many columns, for its caption.
const LEAST_COLUMNS: i32 = 8;
const CAPTION_LINE_HEIGHT: i32 = 15;
/// A generous width for a character of a caption.
const CAPTION_CHARACTER_WIDTH: i32 = 6;

impl Picture {
    /// The width and height of the board alone.
    pub fn svg_size(&self) -> (i32, i32) {
        match self.frame.grid {
            Grid::Square => squares::size(self),
            Grid::Cube => solid::size(self),
            Grid::Hex | Grid::Triangle => slanted::size(self),
        }
    }

    /// The board and its caption, with the top left corner at this point.
    fn svg_group(&self, x: i32, y: i32) -> String {
        let mut markup = match self.frame.grid {
            Grid::Square => squares::draw(self, &self.whole()),
            Grid::Cube => solid::draw(self),
            Grid::Hex | Grid::Triangle => slanted::draw(self, &self.whole()),
        };
        let margin = squares::margin(self);
        let (_, board_height) = self.svg_size();
        let mut baseline = board_height - margin + 2;
        for line in self.caption_lines() {
            baseline += CAPTION_LINE_HEIGHT;
            markup +=
                &format!("<text y=\"{baseline}\" font-size=\"11\">{}</text>\n", escaped(&line));
        }
        format!("<g transform=\"translate({} {})\">\n{markup}</g>\n", x + margin, y + margin)
    }

    fn caption_width(&self) -> i32 {
        let (board_width, _) = self.svg_size();
        board_width.max(LEAST_COLUMNS * SIDE)
    }

    fn caption_lines(&self) -> Vec<String> {
        let most = (self.caption_width() / CAPTION_CHARACTER_WIDTH) as usize;
        self.caption.lines().flat_map(|paragraph| wrapped(paragraph, most)).collect()
    }

    /// The width and height that it takes on a sheet, with its caption and its margins.
    fn size_on_sheet(&self) -> (i32, i32) {
        let (_, board_height) = self.svg_size();
        let caption_height = CAPTION_LINE_HEIGHT * self.caption_lines().len() as i32;
        (self.caption_width() + SIDE, board_height + caption_height + SIDE)
    }
}

/// Gives each picture its place in a row, and returns the width and height of the whole sheet.
fn lay_out(
    sections: &[impl Iterator<Item = Picture> + Clone],
    mut place: impl FnMut(&Picture, i32, i32) -> io::Result<()>,
) -> io::Result<(i32, i32)> {
    let mut width = 0;
    let mut height = 0;
    for pictures in sections {
        let mut left = 0;
        let mut top = height;
        for (index, picture) in pictures.clone().enumerate() {
            if index % PICTURES_IN_A_ROW == 0 {
                left = 0;
                top = height;
            }
            place(&picture, left + SIDE / 2, top + SIDE / 2)?;
            let (picture_width, picture_height) = picture.size_on_sheet();
            left += picture_width;
            width = width.max(left);
            height = height.max(top + picture_height);
        }
    }
    Ok((width, height))
}

/// Writes pictures of one puzzle side by side in rows. Each section starts a new row.
///
/// The size of the sheet comes first in the file, so each picture is made twice, and none is held.
pub fn write_svg(
    sections: &[impl Iterator<Item = Picture> + Clone],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = lay_out(sections, |_, _, _| Ok(()))?;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"14\" shape-rendering=\"crispEdges\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    )?;
    lay_out(sections, |picture, x, y| out.write_all(picture.svg_group(x, y).as_bytes()))?;
    writeln!(out, "</svg>")
}
