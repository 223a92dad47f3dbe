//! Drawings of puzzles, of shadings, and of puzzles that are part solved.

use std::collections::HashMap;

use crate::grid::Size;
use crate::present::picture::{Cell, Ink, Line, Picture};
use crate::present::walkthrough::Scene;
use crate::present::{Draw, svg_of};
use crate::puzzles::dynasty::model::{Puzzle, Shading};

/// Draws a shading, with the rooms and numbers of its puzzle if it has one.
pub fn shading_picture(shading: &Shading, puzzle: Option<&Puzzle>, caption: String) -> Picture {
    let board = &shading.board;
    let numbers = puzzle.map(|puzzle| shown_numbers(shading, puzzle)).unwrap_or_default();
    let mut cells = vec![None; board.area()];
    for cell in board.cells() {
        let (colour, text) = match (shading.is_block[cell], numbers.get(&cell)) {
            (true, Some(number)) => (Some(Picture::GREY), format!("#{number}#")),
            (true, None) => (Some(Picture::GREY), "###".to_owned()),
            (false, Some(number)) => (None, number.to_string()),
            (false, None) => (None, ".".to_owned()),
        };
        let region = puzzle.map_or(0, |puzzle| puzzle.rooms[cell]);
        cells[cell] = Some(Cell { region, colour, text });
    }
    let lines = puzzle.map(wall_lines).unwrap_or_default();
    Picture { lines, ..Picture::of_squares(shading.width(), cells, shading.drawing(), caption) }
}

/// The number to show in a cell. A room's is on its first unshaded cell, or else on its first.
fn shown_numbers(shading: &Shading, puzzle: &Puzzle) -> HashMap<usize, usize> {
    let mut numbers = HashMap::new();
    for (cells, clue) in puzzle.room_cells().into_iter().zip(&puzzle.clues) {
        let Some(number) = *clue else { continue };
        let unshaded = cells.iter().find(|&&cell| !shading.is_block[cell]);
        numbers.insert(*unshaded.unwrap_or(&cells[0]), number);
    }
    numbers
}

/// The lines above and left of each cell. There are none unless a room has a wall inside it, since
/// the rooms give every other border.
fn wall_lines(puzzle: &Puzzle) -> Vec<[Line; 2]> {
    if puzzle.walls.is_empty() {
        return Vec::new();
    }
    let line = |cell: usize, step_back: usize| {
        let is_wall = cell >= step_back && puzzle.walls.contains(&[cell - step_back, cell]);
        if is_wall { Line::Wall(Ink::Old) } else { Line::Open }
    };
    (0..puzzle.board.area()).map(|cell| [line(cell, puzzle.width()), line(cell, 1)]).collect()
}

/// Each room's number is on its first cell. Its text form is its URL, if it has one.
pub fn puzzle_picture(puzzle: &Puzzle, caption: String) -> Picture {
    let line = puzzle.url().unwrap_or_else(|| puzzle.to_string());
    Picture { numbered: None, line, ..scene_picture(puzzle, Scene { caption, ..Scene::default() }) }
}

/// The value of a mark is 1 for a block.
pub fn scene_picture(puzzle: &Puzzle, scene: Scene) -> Picture {
    let mut cells = vec![None; puzzle.board.area()];
    for (region, room) in puzzle.room_cells().into_iter().enumerate() {
        for (index, cell) in room.into_iter().enumerate() {
            let number = puzzle.clues[region].filter(|_| index == 0);
            let text = number.map(|number| number.to_string()).unwrap_or_default();
            cells[cell] = Some(Cell { region, colour: None, text });
        }
    }
    for (mark, _) in &scene.marks {
        let cell = cells[mark.place].as_mut().expect("no hole is marked");
        cell.text.push(['•', '#'][mark.value]);
        cell.colour = (mark.value == 1).then_some(Picture::GREY);
    }
    Picture {
        lines: wall_lines(puzzle),
        highlights: scene.highlights_with_marks(),
        numbered: Some(Size::new(1, 1)),
        ..Picture::of_squares(puzzle.width(), cells, String::new(), scene.caption)
    }
    .ruled()
}

impl Draw for Shading {
    fn to_svg(&self) -> String {
        svg_of([shading_picture(self, None, String::new())])
    }
}

impl Draw for Puzzle {
    fn to_svg(&self) -> String {
        svg_of([puzzle_picture(self, String::new())])
    }
}
