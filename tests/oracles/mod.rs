//! Plain, slow programs that follow the definitions word for word and share no code with the crate.

pub mod any_board;
pub mod choices;
pub mod cover;
pub mod dynasty;
pub mod grids;
pub mod latin;
pub mod packing;
pub mod pell;
pub mod pell_count;
pub mod pell_sat;
pub mod sliding;

/// A cell is its row and its column.
pub type Cell = (i32, i32);

pub fn adjacent((row, column): Cell, (other_row, other_column): Cell) -> bool {
    (row - other_row).abs() + (column - other_column).abs() == 1
}

/// The four cells that share a side with this one, whether or not they are on the board.
pub fn around((row, column): Cell) -> [Cell; 4] {
    [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
}

/// Makes `symmetry % 4` quarter turns about the origin, after a flip for `symmetry` 4 to 7.
pub fn turn(symmetry: usize, (mut row, mut column): Cell) -> Cell {
    if symmetry >= 4 {
        column = -column;
    }
    for _ in 0..symmetry % 4 {
        (row, column) = (column, -row);
    }
    (row, column)
}

/// A mask has one bit for each cell, row by row from the lowest bit.
pub fn mask_of(width: i32, cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().map(|(row, column)| 1 << (row * width + column)).sum()
}

pub fn cells_of(width: i32, mask: u64) -> Vec<Cell> {
    (0..64).filter(|bit| mask >> bit & 1 == 1).map(|bit| (bit / width, bit % width)).collect()
}
