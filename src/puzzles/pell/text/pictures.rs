//! Drawings of Pell boards, tilings and part solutions.

use crate::present::picture::{Cell, Line, Picture};
use crate::present::{Draw, svg_of};
use crate::puzzles::pell::model::play::{
    Board, Clues, DOWN, LEFT, RIGHT, Sketch, Strip, Stroke, Tiling, UP, length_symbol,
};

/// The middle of a blank cell, by the mask of its links: up 1, left 2, right 4, down 8.
const JOINTS: [char; 13] = [' ', '•', '•', '╝', '•', '╚', '═', ' ', '•', '║', '╗', ' ', '╔'];

/// What `draw` makes of each cell, in a list that has every place of the bounding box.
fn drawn_cells(board: Board, draw: impl Fn(usize) -> Cell) -> Vec<Option<Cell>> {
    (0..board.places()).map(|place| board.contains(place).then(|| draw(place))).collect()
}

/// The strips that `other` lacks are shaded with dots, so that they show without colour.
pub fn solution_picture(
    tiling: &Tiling,
    clues: &Clues,
    other: Option<&Tiling>,
    caption: String,
) -> Picture {
    let cells = drawn_cells(tiling.board, |cell| {
        let index = tiling.length_at(cell) - 1;
        let differs = other.is_some_and(|other| other.strips[index] != tiling.strips[index]);
        let letter = clues.mark(cell).letter();
        let text = if differs {
            format!(":{}:", letter.unwrap_or(':'))
        } else {
            String::from_iter(letter)
        };
        Cell { region: index, colour: Some(index), text }
    });
    Picture::of_squares(tiling.board.width(), cells, tiling.to_string(), caption)
}

fn length_at(strips: &[Strip], cell: usize) -> Option<usize> {
    strips.iter().find(|strip| strip.cells.contains(cell)).map(Strip::length)
}

/// Each cell shows the length of its strip, if one of these covers it.
pub fn strips_picture(board: Board, strips: &[Strip], caption: String) -> Picture {
    let cells = drawn_cells(board, |cell| match length_at(strips, cell) {
        Some(length) => Cell { region: length, colour: Some(length - 1), text: length.to_string() },
        None => Cell { region: 0, colour: None, text: String::new() },
    });
    let line = board.line(|cell| length_at(strips, cell).map_or('.', length_symbol));
    Picture::of_squares(board.width(), cells, line, caption)
}

pub fn tiling_picture(tiling: &Tiling, caption: String) -> Picture {
    strips_picture(tiling.board, &tiling.strips, caption)
}

pub fn board_picture(clues: &Clues, caption: String) -> Picture {
    sketch_picture(clues, &Sketch::new(clues), &[], caption)
}

/// Whole strips are coloured, and the `new` strokes stand out.
pub fn sketch_picture(clues: &Clues, sketch: &Sketch, new: &[Stroke], caption: String) -> Picture {
    let whole_strips: Vec<Strip> = sketch.whole_strips().collect();
    let cells = drawn_cells(clues.board, |cell| {
        let colour = length_at(&whole_strips, cell).map(|length| length - 1);
        Cell { region: 0, colour, text: cell_text(clues, sketch, cell) }
    });
    let mut lines = Vec::new();
    for place in 0..clues.board.places() {
        lines.push([UP, LEFT].map(|side| line_on(sketch, new, place as u8, side)));
    }
    Picture { lines, ..Picture::of_squares(clues.board.width(), cells, clues.to_string(), caption) }
}

/// The letter or joint of a cell, between the arms of its links to the left and right.
fn cell_text(clues: &Clues, sketch: &Sketch, cell: usize) -> String {
    let is_link = |side| sketch.drawn(cell as u8, side) == Some(true);
    let mut links = 0;
    for side in [UP, LEFT, RIGHT, DOWN] {
        links |= usize::from(is_link(side)) << side;
    }
    let middle = clues.mark(cell).letter().unwrap_or(JOINTS[links]);
    let arm = |side| if is_link(side) { '═' } else { ' ' };
    String::from_iter([arm(LEFT), middle, arm(RIGHT)])
}

/// What is drawn above `cell`, or to its left.
fn line_on(sketch: &Sketch, new: &[Stroke], cell: u8, side: u8) -> Line {
    let pair = [sketch.beyond(cell, side), cell];
    let is_new = new.iter().any(|&stroke| sketch.joined(stroke) == pair);
    match sketch.drawn(cell, side) {
        None => Line::Open,
        Some(true) => Line::Link { is_new },
        Some(false) => Line::Wall { is_new },
    }
}

impl Draw for Clues {
    fn to_svg(&self) -> String {
        svg_of([board_picture(self, String::new())])
    }
}

impl Draw for Tiling {
    fn to_svg(&self) -> String {
        svg_of([tiling_picture(self, String::new())])
    }
}
