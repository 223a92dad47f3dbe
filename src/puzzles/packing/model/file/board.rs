//! The first blocks of a puzzle file: its grid, and its board.

use super::blocks::{after_keyword, is_heading};
use super::draft::Draft;
use super::drawing::{Drawing, parse_drawing};
use super::layout::{caution_of_comment, caution_of_indent, caution_of_spaces};
use crate::grid::Grid;
use crate::puzzles::packing::model::Sides;
use crate::puzzles::packing::model::sides::check_places;
use crate::text::names;
use crate::text::rows::Row;

/// Takes a line such as `grid hex` from the start of the `blocks`, if they have one.
pub fn take_grid(blocks: &mut Vec<Vec<Row>>) -> Result<Option<Grid>, String> {
    let Some(first_block) = blocks.first_mut() else { return Ok(None) };
    let Some(name) = after_keyword(&first_block[0], "grid") else { return Ok(None) };
    let choices = Grid::ALL.map(|grid| grid.lattice().name());
    let choice = names::choose("grid", name, &choices)
        .map_err(|fault| format!("{}: {fault}", first_block[0].place()))?;
    first_block.remove(0);
    if first_block.is_empty() {
        blocks.remove(0);
    }
    Ok(Some(Grid::ALL[choice]))
}

/// Reads a drawing, or a line such as `board 8x8`.
fn parse_board(block: &[Row], stated_grid: Option<Grid>) -> Result<Drawing, String> {
    let first_line = &block[0];
    let place = first_line.place();
    let at_place = |fault: String| format!("{place}: {fault}");
    let grid = stated_grid.unwrap_or(Grid::Square);
    if let Some(sides) = after_keyword(first_line, "board") {
        if let Some(next_line) = block.get(1) {
            return Err(format!(
                "{}: a line such as board 8x8 stands alone; put a blank line after it",
                next_line.place()
            ));
        }
        let sides: Sides = sides.parse().map_err(at_place)?;
        if sides.layers.is_some() && stated_grid == Some(Grid::Square) {
            return Err(at_place(format!(
                "{sides} has three sides, and a board on grid square has two"
            )));
        }
        return Drawing::of_box(sides, grid, place);
    }
    if is_heading(first_line) {
        return Err(at_place(
            "the board's drawing must come first, or a line such as board 8x8".to_owned(),
        ));
    }
    let drawing = parse_drawing(first_line, block, grid)?;
    check_places(&drawing.shape).map_err(at_place)?;
    Ok(drawing)
}

/// A draft with the board `own`, unless a `new_board` replaces that.
pub fn draft_on(own: Drawing, new_board: Option<Sides>) -> Result<Draft, String> {
    Ok(Draft::new(match new_board {
        Some(sides) => Drawing::of_box(sides, own.shape.grid(), format!("board {sides}"))?,
        None => own,
    }))
}

pub fn start_draft(
    block: &[Row],
    stated_grid: Option<Grid>,
    new_board: Option<Sides>,
) -> Result<Draft, String> {
    let mut draft = draft_on(parse_board(block, stated_grid)?, new_board)?;
    if new_board.is_none() {
        let puzzle = &mut draft.puzzle;
        puzzle.layout_cautions.extend(caution_of_comment(block));
        puzzle.layout_cautions.extend(caution_of_spaces(block, &puzzle.board));
        puzzle.layout_cautions.extend(caution_of_indent(block, puzzle.board.grid()));
    }
    Ok(draft)
}
