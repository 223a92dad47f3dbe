//! A packing puzzle's board with pieces on it, as a picture.

use unicode_width::UnicodeWidthChar;

use crate::present::picture::{Cell, Picture};
use crate::puzzles::packing::model::{Packings, PlacementId, Puzzle};
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::public::Configuration;
use crate::puzzles::packing::questions::solver::Solver;

/// A label with a meaning is shown at more length, since `juin` and `juil` would look alike.
const SHOWN_CHARACTERS: usize = 3;
const SHOWN_CHARACTERS_WITH_MEANING: usize = 5;

/// The start of a cell's label, with no character that a terminal would act on.
pub fn window_text(puzzle: &Puzzle, cell: usize) -> String {
    let Some(label) = puzzle.label(cell) else { return "*".to_owned() };
    let mut room =
        if label.meaning.is_some() { SHOWN_CHARACTERS_WITH_MEANING } else { SHOWN_CHARACTERS };
    let mut text = String::new();
    for symbol in label.printed.chars().filter(|symbol| !symbol.is_control()) {
        // An accent that follows its letter takes no room.
        if symbol.width() != Some(0) {
            let Some(room_left) = room.checked_sub(1) else { break };
            room = room_left;
        }
        if text.is_empty() {
            text.extend(symbol.to_uppercase());
        } else {
            text.push(symbol);
        }
    }
    text
}

/// The `revealed` pieces of `ids` that come first in reading order, by their places in `ids`.
fn revealed_pieces(solver: &Solver, ids: &[PlacementId], revealed: usize) -> Vec<usize> {
    let mut pieces: Vec<usize> = (0..ids.len()).collect();
    pieces.sort_by_key(|&piece| solver.cells(ids[piece]).first());
    pieces.truncate(revealed);
    pieces
}

/// As [`Solver::line`], with `?` for all but the first `revealed` pieces in reading order.
pub fn hint_line(solver: &Solver, ids: &[PlacementId], revealed: usize) -> String {
    let shown = revealed_pieces(solver, ids, revealed);
    let pieces = shown.into_iter().map(|piece| (piece, solver.cells(ids[piece])));
    solver.puzzle.draw(pieces, solver.windows(ids))
}

/// Shows the first `revealed` pieces in reading order.
pub fn hint_picture(
    solver: &Solver,
    ids: &[PlacementId],
    revealed: usize,
    caption: String,
) -> Picture {
    let board = solver.puzzle.board();
    let shown = revealed_pieces(solver, ids, revealed);
    let symbols = solver.puzzle.symbols();
    let mut cells = vec![None; board.frame().area()];
    for cell in board.all().cells() {
        let hidden = Cell { region: shown.len(), colour: None, text: "?".to_owned() };
        cells[board.index(cell)] = Some(hidden);
    }
    for cell in solver.windows(ids).cells() {
        let text = window_text(&solver.puzzle, cell);
        cells[board.index(cell)] = Some(Cell { region: ids.len() + cell, colour: None, text });
    }
    for (region, &piece) in shown.iter().enumerate() {
        for cell in solver.cells(ids[piece]).cells() {
            let text = symbols[piece].to_string();
            cells[board.index(cell)] = Some(Cell { region, colour: Some(piece), text });
        }
    }
    let line = hint_line(solver, ids, revealed);
    Picture::new(board.frame(), cells, line, caption)
}

pub fn configuration_picture(solver: &Solver, ids: &[PlacementId], caption: String) -> Picture {
    hint_picture(solver, ids, usize::MAX, caption)
}

/// A configuration with any number of pieces, from its placements.
pub fn placements_picture(packings: &Packings, placed: &[u32], caption: String) -> Picture {
    let symbols = packings.symbols(placed);
    let mut cells = vec![None; packings.frame.area()];
    for (index, owner) in packings.cell_indices().into_iter().zip(packings.owners(placed)) {
        cells[index] = Some(match owner {
            Some(piece) => {
                Cell { region: piece, colour: Some(piece), text: symbols[piece].to_string() }
            }
            None => Cell { region: placed.len() + index, colour: None, text: "*".to_owned() },
        });
    }
    Picture::new(packings.frame, cells, packings.line(placed), caption)
}

pub fn picture_of(Configuration { puzzle, placed }: &Configuration, caption: String) -> Picture {
    match puzzle {
        Loaded::Fixed(solver) => configuration_picture(solver, &solver.by_piece(placed), caption),
        Loaded::Any(packings, _) => placements_picture(packings, placed, caption),
    }
}
