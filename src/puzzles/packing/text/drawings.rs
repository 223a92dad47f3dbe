//! The pictures of the public types: a puzzle, one that is begun, a configuration, a move and a route.

use super::pieces::{picture_of, window_text};
use crate::present::picture::Cell;
use crate::present::{Draw, Picture, svg_of};
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::public::{Configuration, Move, Partial, Puzzle, Route};
use crate::text::dates::Day;

fn dated(title: &str, day: Option<Day>) -> String {
    match day {
        Some(day) => format!("{title}: {day}"),
        None => title.to_owned(),
    }
}

pub fn start_picture(start: &Configuration, day: Option<Day>) -> Picture {
    picture_of(start, dated("Start", day))
}

pub fn move_picture(step: &Move, number: usize, day: Option<Day>) -> Picture {
    let mut caption = dated(&format!("Move {number}"), day);
    for lift in step.lifts() {
        caption += &format!("\n  {lift}");
    }
    picture_of(step.configuration(), caption)
}

/// Each cell that no piece covers shows its label, or `*` if it must stay open.
fn partial_picture(partial: &Partial) -> Picture {
    let packings = partial.puzzle.packings();
    let placed = &partial.marked.placed;
    let symbols = packings.symbols(placed);
    let indices = packings.cell_indices();
    let mut cells = vec![None; packings.frame.area()];
    for (cell, owner) in packings.owners(placed).into_iter().enumerate() {
        let is_window = partial.marked.windows.contains(&cell);
        let text = match (owner, &partial.puzzle) {
            (Some(piece), _) => symbols[piece].to_string(),
            (None, Loaded::Fixed(solver)) if solver.puzzle.label(cell).is_some() => {
                window_text(&solver.puzzle, cell)
            }
            _ if is_window => "*".to_owned(),
            _ => String::new(),
        };
        let region = owner.unwrap_or(placed.len() + usize::from(is_window));
        cells[indices[cell]] = Some(Cell { region, colour: owner, text });
    }
    Picture::new(packings.frame, cells, partial.to_string(), String::new())
}

impl Draw for Puzzle {
    fn to_svg(&self) -> String {
        Partial::from(self).to_svg()
    }
}

impl Draw for Partial {
    fn to_svg(&self) -> String {
        svg_of([partial_picture(self)])
    }
}

impl Draw for Configuration {
    fn to_svg(&self) -> String {
        svg_of([picture_of(self, String::new())])
    }
}

impl Draw for Move {
    fn to_svg(&self) -> String {
        svg_of([move_picture(self, 1, None)])
    }
}

impl Draw for Route {
    fn to_svg(&self) -> String {
        let moves = (1..).zip(self.moves()).map(|(number, step)| move_picture(step, number, None));
        svg_of([start_picture(self.start(), None)].into_iter().chain(moves))
    }
}
