//! A puzzle as far as its file has been read, and the limits that it has passed.

use std::collections::HashSet;

use super::drawing::Drawing;
use crate::grid::Grid;
use crate::puzzles::packing::model::Board;
use crate::puzzles::packing::model::any::{AnyPuzzle, Copies, Supply};
use crate::puzzles::packing::model::puzzle::{Freedom, Puzzle};
use crate::text::units::grouped;

/// The cells of all the placements together, at the most that the board's area allows.
const MOST_PLACED_CELLS: usize = 30_000_000;

/// Follows the reason why a command cannot take a puzzle.
const FIXED_HINT: &str = "pack count, sample, solve and export take such a puzzle";

/// Reads `3`, `any`, `0..2` or `1..any`, and says whether it is a range. `example` shows a number in use.
pub fn parse_copies(text: &str, example: &str) -> Result<(Copies, bool), String> {
    let unreadable = || format!("write a number of {example}3, a range like 0..2, or any");
    let number = |text: &str| match text.parse::<usize>() {
        Ok(number) if number <= AnyPuzzle::MOST_CELLS => Ok(number),
        Ok(_) => Err(format!("{text} is over the limit of {}", grouped(AnyPuzzle::MOST_CELLS))),
        Err(_) => Err(unreadable()),
    };
    if text.eq_ignore_ascii_case("any") {
        return Ok((Copies::ANY, true));
    }
    let Some((least, most)) = text.split_once("..") else {
        return Ok((Copies::exactly(number(text)?), false));
    };
    let most = if most.eq_ignore_ascii_case("any") { None } else { Some(number(most)?) };
    let copies = Copies { least: number(least)?, most };
    if !copies.allows(copies.least) {
        return Err(format!("the range {text} is empty; put its lower end first"));
    }
    Ok((copies, true))
}

/// Says where a board first passes a limit of a fixed puzzle, if it does.
fn excess_of_board(board: &Drawing) -> Option<String> {
    let shape = &board.shape;
    if shape.area() > Board::MOST_CELLS {
        let limit = Board::MOST_CELLS;
        return Some(format!(
            "{}: the drawing is over the limit of {limit} cells",
            board.place(limit)
        ));
    }
    let limit = Board::longest_side(shape.grid());
    let corner = shape.frame().corner;
    let mut offsets = shape.points().iter().map(|&point| point - corner);
    let cell = offsets
        .position(|offset| offset.layer.max(offset.row).max(offset.column) as usize >= limit)?;
    let lines =
        if shape.grid() == Grid::Cube { "rows, columns or layers" } else { "rows or columns" };
    Some(format!("{}: the board is over the limit of {limit} {lines}", board.place(cell)))
}

pub struct Draft {
    pub puzzle: AnyPuzzle,
    /// The name of every piece and copy.
    names: HashSet<String>,
    /// The cells that the fewest pieces leave.
    free_cells: usize,
    placed_cells: usize,
    /// Says where the pieces first need more than the board's cells.
    overfull: Option<String>,
}

impl Draft {
    pub fn new(board: Drawing) -> Self {
        let excess = excess_of_board(&board);
        let mut draft = Self {
            free_cells: board.shape.area(),
            puzzle: AnyPuzzle {
                board: board.shape,
                variable: board.variable,
                labels: Vec::new(),
                supplies: Vec::new(),
                stated_windows: None,
                layout_cautions: Vec::new(),
                beyond_fixed: None,
                title: None,
            },
            names: HashSet::new(),
            placed_cells: 0,
            overfull: None,
        };
        if let Some(excess) = excess {
            draft.pass_fixed_limit(&excess);
        }
        draft
    }

    pub fn grid(&self) -> Grid {
        self.puzzle.board.grid()
    }

    /// The pieces so far, with a range as one.
    pub fn piece_count(&self) -> usize {
        self.names.len()
    }

    /// Notes a `fault` that bars only the commands which name every piece.
    fn pass_fixed_limit(&mut self, fault: &str) {
        self.puzzle.beyond_fixed.get_or_insert_with(|| format!("{fault}; {FIXED_HINT}"));
    }

    /// `place` says where a copy stands, if so many cells are free before it.
    pub fn add(&mut self, supply: Supply, place: impl Fn(usize) -> String) -> Result<(), String> {
        let size = supply.shape.area();
        if supply.freedom == Freedom::OneSided && self.grid() == Grid::Cube {
            return Err(format!(
                "{}: piece {} cannot be one-sided, since a solid piece turns every way and is never mirrored",
                place(size),
                supply.name
            ));
        }
        let cells = self.puzzle.board.area();
        if supply.is_range {
            self.pass_fixed_limit(&format!(
                "{}: {} has a range of copies",
                place(size),
                supply.name
            ));
        }
        for name in supply.names() {
            let place = place(self.free_cells);
            if self.names.contains(&name) {
                let cure = if supply.is_range || self.puzzle.has_ranges() {
                    "to give one shape of a set its own copies, name the shapes one by one"
                        .to_owned()
                } else {
                    format!("for two alike, write {name}*2")
                };
                return Err(format!("{place}: another piece is already named {name}; {cure}"));
            }
            if !supply.is_range && size > self.free_cells {
                let is_solid = self.puzzle.board.grid() == Grid::Cube;
                let layers = if is_solid {
                    ", and layers stand side by side with | between them"
                } else {
                    ""
                };
                self.overfull.get_or_insert_with(|| {
                    format!("{place}: with piece {name} the pieces need more than the board's {cells} cells; a blank line ends a drawing{layers}")
                });
            }
            if self.names.len() == Puzzle::MOST_PIECES {
                self.pass_fixed_limit(&format!(
                    "{place}: piece {name} is over the limit of {} pieces",
                    Puzzle::MOST_PIECES
                ));
            }
            if self.names.len() == AnyPuzzle::MOST_CELLS {
                return Err(format!(
                    "{place}: piece {name} is over the limit of {} pieces",
                    grouped(AnyPuzzle::MOST_CELLS)
                ));
            }
            if !supply.is_range {
                self.free_cells = self.free_cells.saturating_sub(size);
            }
            self.names.insert(name);
        }

        self.placed_cells += supply.freedom.orientations(&supply.shape).len() * size * cells;
        if self.placed_cells > MOST_PLACED_CELLS {
            return Err(format!(
                "{}: with piece {} the placements may have over {} cells in all, which is the limit",
                place(size),
                supply.name,
                grouped(MOST_PLACED_CELLS)
            ));
        }
        self.puzzle.supplies.push(supply);
        Ok(())
    }

    pub fn finish(mut self, has_new_board: bool) -> Result<AnyPuzzle, String> {
        // In a plain puzzle too many pieces are a slip. Where there are choices, the count is just 0.
        let has_choices =
            self.puzzle.has_ranges() || self.puzzle.stated_windows.is_some() || has_new_board;
        if let Some(overfull) = self.overfull.take().filter(|_| !has_choices) {
            return Err(overfull);
        }
        let may_have_obstacle = has_choices || !self.puzzle.variable.is_empty();
        if may_have_obstacle && let Some(obstacle) = self.puzzle.area_obstacle() {
            self.pass_fixed_limit(&obstacle);
        }
        Ok(self.puzzle)
    }
}
