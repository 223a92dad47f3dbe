//! A shape as a puzzle file draws it, with a character for each cell.

use std::fmt;

use super::blocks::is_heading;
use super::layers::{Stretch, split_layers};
use crate::grid::{Grid, Point, Shape};
use crate::puzzles::packing::model::Sides;
use crate::puzzles::packing::model::sides::MOST_CELLS;
use crate::text::rows::{Row, TITLE_HINT};
use crate::text::units::grouped;

/// Draws a cell of the board that may stay open, as BurrTools does.
const VARIABLE: char = '+';

pub struct Drawing {
    pub shape: Shape,
    /// The positions of its variable cells among the shape's points, rising.
    pub variable: Vec<usize>,
    /// For each point of the shape, where it stands in the file. Or one place for them all.
    places: Vec<String>,
}

/// A cell, and where it stands in the file, such as `line 3, cell 2`.
pub struct DrawnCell {
    pub point: Point,
    pub is_variable: bool,
    pub place: String,
}

impl Drawing {
    /// There must be some `cells`, each at a point of its own.
    pub fn new(grid: Grid, mut cells: Vec<DrawnCell>) -> Self {
        cells.sort_by_key(|cell| cell.point);
        Self {
            shape: Shape::new(grid, cells.iter().map(|cell| cell.point)),
            variable: (0..cells.len()).filter(|&cell| cells[cell].is_variable).collect(),
            places: cells.into_iter().map(|cell| cell.place).collect(),
        }
    }

    /// Every cell of a box, all of which stand at one `place`.
    pub fn of_box(sides: Sides, grid: Grid, place: String) -> Result<Self, String> {
        let board = sides.grid(grid).and_then(|grid| sides.board(grid));
        let shape = board.map_err(|fault| format!("{place}: {fault}"))?;
        Ok(Self { shape, variable: Vec::new(), places: vec![place] })
    }

    pub fn place(&self, cell: usize) -> &str {
        &self.places[cell.min(self.places.len() - 1)]
    }
}

pub fn too_many_cells(place: &str) -> String {
    format!("{place}: the drawing is over the limit of {} cells", grouped(MOST_CELLS))
}

/// Refuses a character that draws no cell on this grid.
fn check_symbol(symbol: char, grid: Grid) -> Result<(), String> {
    match (symbol, grid) {
        (VARIABLE, _) | ('^' | 'v', Grid::Triangle) => Ok(()),
        ('\t', _) => Err("a tab has no set width; use . or spaces".to_owned()),
        (_, Grid::Triangle) => {
            Err(format!("{symbol:?} is not ^ or v (a triangle), . or a space; {TITLE_HINT}"))
        }
        ('#', _) => Ok(()),
        ('|', _) => {
            Err("'|' stands between layers, which need grid cube at the start of the file"
                .to_owned())
        }
        ('^', _) => {
            Err("'^' is a triangle, which needs grid triangle at the start of the file".to_owned())
        }
        _ => Err(format!("{symbol:?} is not # (a cell), . or a space; {TITLE_HINT}")),
    }
}

/// Each cell with its character, in the order of the text.
fn drawn_cells(rows: &[Row], grid: Grid) -> Result<Vec<(DrawnCell, char)>, String> {
    if let Some(heading) = rows.iter().find(|line| is_heading(line)) {
        return Err(format!("{}: put a blank line before this heading", heading.place()));
    }
    let split = if grid == Grid::Cube && rows.iter().any(|row| row.text.contains('|')) {
        split_layers(rows)?
    } else {
        rows.iter().map(|row| vec![Stretch { start: 0, text: &row.text }]).collect()
    };
    let mut cells = Vec::new();
    for (row, (line, layers)) in (0..).zip(rows.iter().zip(split)) {
        for (layer, Stretch { start, text }) in (0..).zip(layers) {
            for (column, written) in (0..).zip(text.chars()) {
                if matches!(written, '.' | ' ' | '\u{a0}') {
                    continue;
                }
                let place = format!("{}, cell {}", line.place(), start + column as usize + 1);
                let symbol = if written == 'V' && grid == Grid::Triangle { 'v' } else { written };
                check_symbol(symbol, grid).map_err(|fault| format!("{place}: {fault}"))?;
                if cells.len() == MOST_CELLS {
                    return Err(too_many_cells(&place));
                }
                let point = Point { layer, row, column };
                cells.push((DrawnCell { point, is_variable: symbol == VARIABLE, place }, symbol));
            }
        }
    }
    Ok(cells)
}

/// Whether the grid has a cell at `point` that this character can draw.
fn is_in_place(symbol: char, point: Point, grid: Grid) -> bool {
    grid.lattice().symbol(point).is_some_and(|expected| symbol == expected || symbol == VARIABLE)
}

/// `first_line` is where the block starts, which is before `rows` if it has a heading.
pub fn parse_drawing(first_line: &Row, rows: &[Row], grid: Grid) -> Result<Drawing, String> {
    if rows.is_empty() {
        return Err(format!(
            "{}: put the drawing right under its heading, with no blank line",
            first_line.place()
        ));
    }
    let drawn = drawn_cells(rows, grid)?;
    // On a staggered grid the first cell says which columns are which. A + has no direction, so it cannot say that.
    let can_tell = |(cell, _): &&(DrawnCell, char)| grid != Grid::Triangle || !cell.is_variable;
    let Some((first, first_symbol)) = drawn.iter().find(can_tell) else {
        let symbols = if grid == Grid::Triangle { "^ or v" } else { "#" };
        return Err(format!("{}: the drawing has no {symbols} cell", first_line.place()));
    };
    let shift = Point::new(0, (!is_in_place(*first_symbol, first.point, grid)).into());
    let first_place = first.place.clone();

    let mut cells = Vec::new();
    for (mut cell, symbol) in drawn {
        cell.point = cell.point + shift;
        if !is_in_place(symbol, cell.point, grid) {
            let fault = match grid {
                Grid::Hex => {
                    "this hexagon is off its column; hexagons are two columns apart, and each row is shifted by one"
                }
                _ => {
                    "this triangle points the wrong way; ^ and v alternate along a row and down a column, with no spaces between"
                }
            };
            return Err(format!("{}: {fault}, counting from {first_place}", cell.place));
        }
        cells.push(cell);
    }
    Ok(Drawing::new(grid, cells))
}

/// `variable` are positions among the points of the shape.
pub fn write_drawing(f: &mut fmt::Formatter<'_>, shape: &Shape, variable: &[usize]) -> fmt::Result {
    let frame = shape.frame();
    let lattice = shape.grid().lattice();
    let gap = |point| if lattice.symbol(point).is_some() || frame.width == 1 { '.' } else { ' ' };
    let mut symbols = Vec::from_iter(frame.points().map(gap));
    for &point in shape.points() {
        symbols[frame.index(point)] = lattice.symbol(point).expect("it is a cell");
    }
    for &cell in variable {
        symbols[frame.index(shape.points()[cell])] = VARIABLE;
    }
    for row in frame.rows(&symbols, '|') {
        writeln!(f, "{}", String::from_iter(row).trim_end())?;
    }
    Ok(())
}
