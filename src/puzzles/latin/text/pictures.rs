//! Drawings of one square, and of several in one grid. A *place* is one square's part of one cell.

use crate::grid::Size;
use crate::present::picture::Cell;
use crate::present::walkthrough::Scene;
use crate::present::{Draw, Picture, svg_of};
use crate::puzzles::latin::model::Grid;

pub const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];

const MOST_DRAWN_PLACES: usize = 400;

/// Whether each of its squares has a corner of the cell, as in Corner Place.
pub fn has_corners(grid: &Grid) -> bool {
    (3..=CORNERS.len()).contains(&grid.squares())
}

/// Whether it is small enough for an explanation to draw.
pub fn is_drawn(grid: &Grid) -> bool {
    grid.area() * grid.squares() <= MOST_DRAWN_PLACES
}

/// One of a grid's squares, with a colour for each symbol.
pub fn square_picture(grid: &Grid, square: usize, caption: String) -> Picture {
    let alone = Grid {
        order: grid.order,
        symbols: vec![grid.symbols[square].clone()],
        values: vec![grid.values[square].clone()],
    };
    let tile = |cell: usize| {
        let text = grid.symbol_at(cell, square).unwrap_or_default().to_owned();
        (text, grid.values[square][cell])
    };
    let line = alone.to_line().replace(' ', "");
    Picture::of_tiles(grid.order, (0..grid.area()).map(tile), line, caption)
}

/// How the places of one cell stand.
fn cell_size(grid: &Grid) -> Size {
    if has_corners(grid) { Size::new(2, 2) } else { Size::new(grid.squares(), 1) }
}

/// The position of a cell's `part` in the picture of the whole grid.
fn position(grid: &Grid, cell: usize, part: usize) -> usize {
    let Size { width, height } = cell_size(grid);
    let (row, column) = grid.row_and_column(cell);
    (row * height + part / width) * grid.order * width + column * width + part % width
}

/// All the squares at once. The corner that three squares leave unused is grey.
pub fn grid_picture(grid: &Grid, caption: String) -> Picture {
    let size = cell_size(grid);
    let mut cells = vec![None; grid.area() * size.area()];
    for cell in 0..grid.area() {
        for part in 0..size.area() {
            let symbol =
                (part < grid.squares()).then(|| grid.symbol_at(cell, part).unwrap_or_default());
            let colour = symbol.is_none().then_some(Picture::GREY);
            let text = String::from_iter(
                symbol.unwrap_or_default().chars().filter(|symbol| !symbol.is_control()),
            );
            cells[position(grid, cell, part)] = Some(Cell { region: cell, colour, text });
        }
    }
    Picture::of_squares(grid.order * size.width, cells, grid.to_line(), caption).ruled()
}

pub fn scene_picture(clues: &Grid, scene: Scene) -> Picture {
    let squares = clues.squares();
    let mut grid = clues.clone();
    for (mark, _) in &scene.marks {
        grid.values[mark.place % squares][mark.place / squares] = Some(mark.value);
    }
    let highlights = scene.highlights_with_marks().into_iter();
    Picture {
        highlights: highlights
            .map(|(place, kind)| (position(clues, place / squares, place % squares), kind))
            .collect(),
        numbered: Some(cell_size(clues)),
        line: String::new(),
        ..grid_picture(&grid, scene.caption)
    }
}

impl Draw for Grid {
    fn to_svg(&self) -> String {
        svg_of(
            (0..self.squares())
                .map(|square| square_picture(self, square, format!("Square {}", square + 1))),
        )
    }
}
