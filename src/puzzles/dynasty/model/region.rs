//! A set of a board's cells, which is read from a drawing or from a list of rectangles.

use std::fmt;

use super::board::{Board, Direction};
use super::layout::{self, Marks};
use crate::text::rows::is_comment;

/// Some of the cells of one board. It prints as a drawing, with `#` for inside.
///
/// [`Puzzle::region`](crate::dynasty::Puzzle::region) and
/// [`Shading::region`](crate::dynasty::Shading::region) read one, from such a drawing or from
/// rectangles with commas between them. Their rows and columns count from 1.
///
/// ```
/// let puzzle: polycensus::dynasty::Puzzle = "4x3".parse()?;
/// let drawn = "..##
///              ..##
///              #...";
/// assert_eq!(puzzle.region("R1C3-R2C4,R3C1")?, puzzle.region(drawn)?);
/// # Ok::<(), polycensus::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub(crate) board: Board,
    /// Some cell is inside, and no hole is.
    pub(crate) is_inside: Vec<bool>,
}

/// A straight run of cells that are all closed on one side.
pub(super) struct Edge {
    pub cells: Vec<usize>,
    pub closed_side: Direction,
}

impl Region {
    pub(crate) fn whole(board: &Board) -> Self {
        let is_inside = board.is_hole.iter().map(|is_hole| !is_hole).collect();
        Self { board: board.clone(), is_inside }
    }

    pub(crate) fn parse(text: &str, board: &Board) -> Result<Self, String> {
        let lines = text.lines().filter(|line| !is_comment(line));
        let parts = lines.flat_map(|line| line.split([',', ';'])).map(str::trim);
        let mut parts = parts.filter(|part| !part.is_empty()).peekable();
        let mut is_inside = if parts.peek().is_some_and(|part| part.starts_with(['R', 'r'])) {
            read_rectangles(parts, board)?
        } else {
            read_drawing(text, board)?
        };
        for (is_inside, is_hole) in is_inside.iter_mut().zip(board.is_hole.iter()) {
            *is_inside &= !is_hole;
        }
        if !is_inside.contains(&true) {
            return Err("it has no cell".to_owned());
        }
        Ok(Self { board: board.clone(), is_inside })
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.is_inside.len()).filter(|&cell| self.is_inside[cell])
    }

    /// Between them, the edges hold each closed side of the region once.
    pub(super) fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for closed_side in Direction::ALL {
            let mut lacks_edge = vec![false; self.board.area()];
            for cell in self.cells() {
                lacks_edge[cell] = self.board.beyond(cell, closed_side).is_none();
            }
            for start in self.cells() {
                let mut cells = Vec::new();
                let mut next = Some(start);
                while let Some(cell) = next
                    && lacks_edge[cell]
                {
                    lacks_edge[cell] = false;
                    cells.push(cell);
                    next = self.board.beyond(cell, closed_side.crosswise());
                }
                if !cells.is_empty() {
                    edges.push(Edge { cells, closed_side });
                }
            }
        }
        edges
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.board.draw(&self.is_inside))
    }
}

fn read_rectangles<'a>(
    rectangles: impl Iterator<Item = &'a str>,
    board: &Board,
) -> Result<Vec<bool>, String> {
    let size = board.size;
    let corner = |name: &str| board.named_cell(name).map(|cell| board.row_and_column(cell));
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let mut is_inside = vec![false; board.area()];
    for rectangle in rectangles {
        let (from, to) = rectangle.split_once(['-', ':']).unwrap_or((rectangle, rectangle));
        let Some(((top, left), (bottom, right))) = corner(from).zip(corner(to)) else {
            return Err(format!(
                "{rectangle:?} is not a rectangle within {size}, such as R1C1-R2C3"
            ));
        };
        for row in span(top, bottom) {
            is_inside[row * size.width..][span(left, right)].fill(true);
        }
    }
    Ok(is_inside)
}

fn read_drawing(text: &str, board: &Board) -> Result<Vec<bool>, String> {
    let marks = Marks::read(layout::rows(text)?)?;
    if marks.size != board.size {
        return Err(format!("it is {}, and the board is {}", marks.size, board.size));
    }
    Ok(marks.cells_with('#'))
}
