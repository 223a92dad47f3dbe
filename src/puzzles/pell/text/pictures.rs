//! Drawings of Pell boards, tilings and part solutions.

use crate::grid::Size;
use crate::present::picture::{Cell, Line, Picture};
use crate::present::walkthrough::{Mark, Scene};
use crate::present::{Draw, svg_of};
use crate::puzzles::pell::model::play::{
    Board, Clues, DOWN, RIGHT, Sketch, Strip, Stroke, Tiling, length_symbol,
};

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
    let scene = Scene { caption, ..Scene::default() };
    Picture { numbered: None, line: clues.to_string(), ..scene_picture(clues, scene) }
}

/// A side is numbered twice its earlier cell, plus one if it is below that cell. A link has the value 1.
pub fn mark_of(sketch: &Sketch, stroke: Stroke) -> Mark {
    let [earlier, later] = sketch.joined(stroke);
    let is_below = sketch.beyond(earlier, DOWN) == later;
    Mark { place: 2 * usize::from(earlier) + usize::from(is_below), value: stroke.is_link.into() }
}

/// The cells on either side of a mark, the earlier first.
pub fn cells_of_mark(board: Board, Mark { place, .. }: Mark) -> [usize; 2] {
    [place / 2, place / 2 + if place % 2 == 1 { board.width() } else { 1 }]
}

/// The strips that are whole. After a fault, an O may be walled in too, and that is no strip.
pub fn finished_strips(clues: &Clues, sketch: &Sketch) -> Vec<Strip> {
    sketch
        .whole_strips()
        .filter(|strip| strip.ends.iter().any(|&end| clues.xs.contains(end)))
        .collect()
}

/// Whole strips are coloured.
pub fn scene_picture(clues: &Clues, scene: Scene) -> Picture {
    let mut lines = vec![[Line::Open; 2]; clues.board.places()];
    let mut sketch = Sketch::new(clues);
    let mut is_sound = true;
    for &(mark, ink) in &scene.marks {
        let is_below = mark.place % 2 == 1;
        let is_link = mark.value == 1;
        let [earlier, later] = cells_of_mark(clues.board, mark);
        lines[later][usize::from(!is_below)] =
            if is_link { Line::Link(ink) } else { Line::Wall(ink) };
        let side = if is_below { DOWN } else { RIGHT };
        is_sound = is_sound && sketch.draw(Stroke { cell: earlier as u8, side, is_link }).is_ok();
    }
    let strips = finished_strips(clues, &sketch);
    let cells = drawn_cells(clues.board, |cell| {
        let colour = length_at(&strips, cell).map(|length| length - 1);
        Cell { region: 0, colour, text: String::from_iter(clues.mark(cell).letter()) }
    });
    let mut highlights = scene.highlights();
    // The colour of a whole strip says more than a highlight would.
    highlights
        .retain(|&cell, _| scene.failing.contains(&cell) || length_at(&strips, cell).is_none());
    let picture = Picture::of_squares(clues.board.width(), cells, String::new(), scene.caption);
    Picture { lines, highlights, numbered: Some(Size::new(1, 1)), ..picture }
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
