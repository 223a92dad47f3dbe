//! Plain, slow programs that follow the definitions word for word and share no code with the crate.

pub mod any_board;
pub mod cover;
pub mod dynasty;
pub mod latin;
pub mod packing;
pub mod pell;
pub mod pell_count;
pub mod pell_sat;
pub mod sliding;

/// `(row, column)`.
pub type Cell = (i32, i32);

pub fn adjacent(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

pub fn around((row, column): Cell) -> [Cell; 4] {
    [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
}

/// Some quarter turns, after a flip for `symmetry` 4 to 7.
pub fn turn(symmetry: usize, (row, column): Cell) -> Cell {
    let flipped = if symmetry < 4 { (row, column) } else { (row, -column) };
    (0..symmetry % 4).fold(flipped, |(row, column), _| (column, -row))
}

pub fn mask_of(width: i32, cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().map(|(row, column)| 1 << (row * width + column)).sum()
}

pub fn cells_of(width: i32, mask: u64) -> Vec<Cell> {
    (0..64).filter(|bit| mask >> bit & 1 == 1).map(|bit| (bit / width, bit % width)).collect()
}
