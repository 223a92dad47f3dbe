//! Sets of cells as columns: a mask if the bounding box fits in a word, and else a list as text.

use crate::grid::{Bitboard, set_bits};
use crate::puzzles::packing::model::{Board, CellSet};
use crate::store::{Batch, Column, Encoding, Values};

fn fits_in_a_word(board: &Board) -> bool {
    board.frame().area() <= Bitboard::CAPACITY
}

/// Declares a column of sets, for a bounding box of this area. The `encoding` is for masks only.
pub fn column(
    box_area: usize,
    name: &str,
    encoding: Encoding,
    description: &'static str,
) -> Column {
    if box_area <= Bitboard::CAPACITY {
        Column::mask(name, encoding, description)
    } else {
        Column::text(name, description)
    }
}

/// Returns the memory for encoding a set of so many cells, in units of one number.
pub fn words(board: &Board, cells: usize) -> usize {
    if fits_in_a_word(board) { 1 } else { 2 + cells }
}

pub fn values(board: &Board, sets: impl Iterator<Item = CellSet>) -> Values {
    index_values(board.frame().area(), sets.map(|set| set.cells().map(|cell| board.index(cell))))
}

/// As [`values`], from the rising indices of each set's cells.
pub fn index_values(
    box_area: usize,
    sets: impl Iterator<Item = impl Iterator<Item = usize>>,
) -> Values {
    if box_area <= Bitboard::CAPACITY {
        return Values::mask(sets.map(|indices| {
            let Bitboard(mask) = indices.collect();
            mask
        }));
    }
    let mut lists = Vec::new();
    for indices in sets {
        lists.push(serde_json::to_string(&Vec::from_iter(indices)).expect("they are numbers"));
    }
    Values::text(lists.iter().map(String::as_str))
}

/// Reads the column `name`. A set is `None` unless it is some of the board's cells.
pub fn read(board: &Board, batch: &Batch, name: &str) -> Vec<Option<CellSet>> {
    let cell = |index| board.cell_with_index(index);
    if fits_in_a_word(board) {
        return batch.mask(name).iter().map(|&mask| set_bits(mask).map(cell).collect()).collect();
    }
    let parse = |list| {
        let indices: Vec<usize> = serde_json::from_str(list).ok()?;
        indices.into_iter().map(cell).collect()
    };
    batch.text(name).map(parse).collect()
}
