//! Reads clue boards and tilings as people write them.

use std::str::FromStr;

use super::board::{Board, CellSet, NO_CELL};
use super::clues::{Clues, Mark};
use super::sketch::Sketch;
use super::solver::Cases;
use super::tiling::{Strip, Tiling};
use crate::error::{Error, Result};
use crate::grid::Point;
use crate::puzzles::pell::model::outline::Outline;
use crate::text::rows::{board_rows, is_comment};

const ROW_BREAKS: &str = "put / between the rows of a board, or after its only one";

/// From 5x3 on, a line of cells is likelier to be a board that has lost its row breaks than one row.
const LEAST_FLATTENED_AREA: usize = 15;

impl Mark {
    /// The mark that a character stands for on a clue board.
    pub fn read(symbol: char) -> Option<Self> {
        match symbol {
            'X' | 'x' => Some(Self::X),
            'O' | 'o' | '0' => Some(Self::O),
            '.' | '_' | '-' => Some(Self::Blank),
            _ => None,
        }
    }
}

/// A board, and what its text says of each cell.
struct Written<T> {
    board: Board,
    /// Each cell with its meaning, in order.
    cells: Vec<(usize, T)>,
    /// Where the board's bounding box starts in the text, which may have a margin with no cells.
    corner: Point,
}

impl<T: PartialEq> Written<T> {
    fn cells_with(&self, wanted: T) -> CellSet {
        self.cells.iter().filter(|(_, meaning)| *meaning == wanted).map(|&(cell, _)| cell).collect()
    }

    fn fault_at(&self, cell: usize, fault: &str) -> Error {
        let point = self.corner + self.board.size().point(cell);
        Error::input(format!("{}: {fault}", name_point(point)))
    }
}

impl FromStr for Clues {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let marks = read_cells(text, "X, O or . (blank), as a clue board has", Mark::read)?;
        let board = marks.board;
        let xs = marks.cells_with(Mark::X);
        let os = marks.cells_with(Mark::O);
        require_count(&marks, xs, 'X', board.strips())?;
        require_count(&marks, os, 'O', board.strips() - 1)?;
        let clues = Self { board, xs, os };

        let area = board.area();
        if area >= LEAST_FLATTENED_AREA && may_lack_row_breaks(text) && !has_solution(&clues) {
            return Err(Error::input(format!(
                "this is one row of {area} cells, and as such has no solution; {ROW_BREAKS}"
            )));
        }
        Ok(clues)
    }
}

impl FromStr for Tiling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let expected = "a length (1 to 9, then a to k), as a tiling has";
        let lengths = read_cells(text, expected, read_length)?;
        let board = lengths.board;
        let longest = board.strips();
        if let Some(&(cell, length)) = lengths.cells.iter().find(|&&(_, length)| length > longest) {
            let fault = format!(
                "this is length {length}, and the longest strip of this board has {longest}"
            );
            return Err(lengths.fault_at(cell, &fault));
        }
        let mut strips = Vec::new();
        for length in 1..=longest {
            match read_strip(&lengths, length) {
                Ok(strip) => strips.push(strip),
                Err(fault) if may_lack_row_breaks(text) => {
                    return Err(Error::input(format!("{fault}; {ROW_BREAKS}")));
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(Self { board, strips })
    }
}

/// Reads the board and the meaning of each cell. `expected` says which characters have a meaning.
fn read_cells<T>(
    text: &str,
    expected: &str,
    meaning_of: impl Fn(char) -> Option<T>,
) -> Result<Written<T>> {
    let mut points = Vec::new();
    let mut meanings = Vec::new();
    let mut width = 0;
    let mut height = 0;
    for row in board_rows(text) {
        height += 1;
        let mut length = 0;
        for symbol in row.chars().filter(|symbol| !symbol.is_whitespace()) {
            length += 1;
            if symbol == NO_CELL {
                continue;
            }
            let Some(meaning) = meaning_of(symbol) else {
                let cause = likely_cause(symbol);
                return Err(Error::input(format!(
                    "row {height}, cell {length}: {symbol:?} is not {expected}; {cause}"
                )));
            };
            points.push(Point::new(height as i32 - 1, length as i32 - 1));
            meanings.push(meaning);
        }
        if height > 1 && length != width {
            let first_odd = length.min(width) + 1;
            return Err(Error::input(format!(
                "row {height}, cell {first_odd}: this row has {length} cells, and the first has \
                 {width}; a space or tab is no cell, and {NO_CELL} stands for a missing one"
            )));
        }
        width = length;
    }
    if points.is_empty() {
        return Err(Error::input("the board is empty"));
    }
    if may_lack_row_breaks(text) && has_spaces_between_rows(text) {
        return Err(Error::input(format!("a space does not end a row; {ROW_BREAKS}")));
    }
    let board = if points.len() == width * height {
        Board::new(width, height)?
    } else {
        let outline =
            Outline::around(&points, CellSet::CAPACITY, |index| name_point(points[index]));
        Board { outline: outline.map_err(Error::input)? }
    };
    let cells = board.cells().cells().zip(meanings).collect();
    Ok(Written { board, cells, corner: Point::corner_of(&points) })
}

/// Says why `symbol`, which is no cell, may stand in a board.
fn likely_cause(symbol: char) -> &'static str {
    if ",;|\\\"'[]".contains(symbol) {
        "cells have only spaces between them, and rows are lines or have / between them"
    } else {
        "a title or comment is a line that starts with //"
    }
}

/// Whether `text` is one row, and does not say so by a `/`.
fn may_lack_row_breaks(text: &str) -> bool {
    let has_slash = text.lines().any(|line| !is_comment(line) && line.contains('/'));
    !has_slash && board_rows(text).count() == 1
}

/// Whether spaces cut `text` into equal runs of several cells.
fn has_spaces_between_rows(text: &str) -> bool {
    let runs = board_rows(text).flat_map(str::split_whitespace);
    let lengths: Vec<usize> = runs.map(str::len).collect();
    let are_equal = lengths.iter().all(|&length| length == lengths[0]);
    lengths.len() > 1 && lengths[0] > 1 && are_equal
}

fn name_point(point: Point) -> String {
    format!("row {}, cell {}", point.row + 1, point.column + 1)
}

fn require_count(marks: &Written<Mark>, cells: CellSet, letter: char, wanted: usize) -> Result<()> {
    let found = cells.len();
    if found == wanted {
        return Ok(());
    }
    let board = marks.board;
    let name = if board.is_rectangle() {
        format!("a {board} board")
    } else {
        format!("a board of {} cells", board.area())
    };
    let counts = format!("{name} has {wanted} of {letter}, and this has {found}");
    Err(match cells.cells().nth(wanted) {
        Some(extra) => marks.fault_at(extra, &format!("one too many; {counts}")),
        None => {
            let last = board.cells().cells().last().expect("a board has a cell");
            marks.fault_at(last, &format!("the board ends with too few; {counts}"))
        }
    })
}

fn has_solution(clues: &Clues) -> bool {
    Cases::new(Sketch::new(clues)).any(|case| case.is_some())
}

fn read_length(symbol: char) -> Option<usize> {
    let length = symbol.to_digit(36)? as usize;
    (length > 0).then_some(length)
}

/// Checks that the cells that show this length make a strip.
fn read_strip(lengths: &Written<usize>, length: usize) -> Result<Strip> {
    let board = lengths.board;
    let cells = lengths.cells_with(length);
    let fault = |cell: usize, fault: &str| {
        lengths.fault_at(cell, &format!("the strip of length {length} {fault}"))
    };
    let beside = |cell: usize| board.neighbours(cell) & cells;

    let Some(last) = cells.cells().last() else {
        return Err(Error::input(format!("there is no strip of length {length}")));
    };
    if cells.len() != length {
        return Err(fault(last, &format!("must have as many cells, and has {}", cells.len())));
    }
    if let Some(fork) = cells.cells().find(|&cell| beside(cell).len() > 2) {
        return Err(fault(fork, "branches, or lies beside itself"));
    }
    let Some(start) = cells.cells().find(|&cell| beside(cell).len() < 2) else {
        return Err(fault(cells.first(), "closes into a ring, and so lies beside itself"));
    };
    let mut walked = CellSet::cell(start);
    let mut tip = start;
    while let Some(next) = (beside(tip) - walked).cells().next() {
        walked.insert(next);
        tip = next;
    }
    if let Some(stray) = (cells - walked).cells().next() {
        return Err(fault(stray, "is not connected"));
    }
    Ok(Strip { cells, ends: [start, tip] })
}
