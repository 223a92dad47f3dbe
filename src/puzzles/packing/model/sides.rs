//! A board that is given by its sides: a rectangle, a box or a parallelogram.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Grid, Point, Shape, Size};
use crate::text::units::grouped;

/// No board has more cells.
pub const MOST_CELLS: usize = 65_536;

/// A configuration is drawn with a character for each place in the bounding box.
const MOST_PLACES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    /// The cells along a row, and the rows. Two triangles make one unit of the width.
    pub face: Size,
    /// Only cubes have these.
    pub layers: Option<usize>,
}

pub fn check_places(shape: &Shape) -> Result<(), String> {
    if shape.frame().area() > MOST_PLACES {
        return Err(format!(
            "the bounding box is over the limit of {} cells",
            grouped(MOST_PLACES)
        ));
    }
    Ok(())
}

impl Sides {
    /// The sides of `board`, if they give just that board.
    pub fn of(board: &Shape) -> Option<Self> {
        let frame = board.frame();
        let in_unit = board.grid().lattice().box_columns(1, 0).len();
        let width = board.area() / (frame.layers * frame.height * in_unit);
        let layers = (board.grid() == Grid::Cube).then_some(frame.layers);
        let sides = Self { face: Size::new(width, frame.height), layers };
        sides.board(board.grid()).is_ok_and(|whole| whole == *board).then_some(sides)
    }

    /// The grid of a puzzle that has these sides, and otherwise would have `grid`.
    pub fn grid(self, grid: Grid) -> Result<Grid, String> {
        match (self.layers, grid) {
            (None, _) => Ok(grid),
            (Some(_), Grid::Square | Grid::Cube) => Ok(Grid::Cube),
            (Some(_), _) => {
                Err(format!("{self} has three sides, and a board on grid {grid} has two"))
            }
        }
    }

    pub fn board(self, grid: Grid) -> Result<Shape, String> {
        let mut points = Vec::new();
        for layer in 0..self.layers.unwrap_or(1) as i32 {
            for row in 0..self.face.height as i32 {
                for column in grid.lattice().box_columns(self.face.width as i32, row) {
                    points.push(Point { layer, row, column });
                }
            }
        }
        if points.len() > MOST_CELLS {
            return Err(self.excess());
        }
        let board = Shape::new(grid, points);
        check_places(&board)?;
        Ok(board)
    }

    /// Refuses more cells than any board may have.
    pub fn checked(self) -> Result<Self, String> {
        let cells =
            self.face.checked_area().and_then(|area| area.checked_mul(self.layers.unwrap_or(1)));
        if cells.is_none_or(|cells| cells > MOST_CELLS) {
            return Err(self.excess());
        }
        Ok(self)
    }

    fn excess(self) -> String {
        format!("{self} is over the limit of {} cells", grouped(MOST_CELLS))
    }
}

/// Reads `WxH` or `WxHxD`, within the limit on cells.
impl FromStr for Sides {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse::<usize>().ok().filter(|&side| side > 0);
        let sides: Option<Vec<usize>> = text.split(['x', 'X', '×']).map(side).collect();
        match sides.as_deref() {
            Some(&[width, height]) => {
                Self { face: Size::new(width, height), layers: None }.checked()
            }
            Some(&[width, height, layers]) => {
                Self { face: Size::new(width, height), layers: Some(layers) }.checked()
            }
            _ => Err(format!(
                "{text:?} is not a board: write WIDTHxHEIGHT, such as 6x6, or for cubes 3x4x5"
            )),
        }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layers {
            Some(layers) => write!(f, "{}x{layers}", self.face),
            None => self.face.fmt(f),
        }
    }
}
