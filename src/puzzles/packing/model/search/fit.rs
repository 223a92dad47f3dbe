//! Placements in the bits of a search, which are in the order in which it scans the cells.

use crate::grid::Cells;
use crate::puzzles::packing::model::{Board, CellSet, Placement, PlacementId, Puzzle};

#[derive(Clone, Copy)]
pub struct Fit<const WORDS: usize> {
    pub cells: Cells<WORDS>,
    /// The other cells that touch it.
    pub around: Cells<WORDS>,
    pub pieces_of_kind: u64,
    pub kind: u8,
    pub id: PlacementId,
}

pub struct ScanOrder<const WORDS: usize> {
    bit_of_cell: Vec<usize>,
    /// For each bit, the cells that touch it.
    pub neighbours: Vec<Cells<WORDS>>,
}

impl<const WORDS: usize> ScanOrder<WORDS> {
    pub fn new(board: &Board) -> Self {
        let mut cells: Vec<usize> = (0..board.area()).collect();
        cells.sort_by_key(|&cell| board.scan_key(cell));
        let mut order = Self { bit_of_cell: vec![0; board.area()], neighbours: Vec::new() };
        for (bit, &cell) in cells.iter().enumerate() {
            order.bit_of_cell[cell] = bit;
        }
        for cell in cells {
            order.neighbours.push(order.bits_of(board.neighbours(CellSet::cell(cell))));
        }
        order
    }

    pub fn bits_of(&self, cells: CellSet) -> Cells<WORDS> {
        cells.cells().map(|cell| self.bit_of_cell[cell]).collect()
    }

    pub fn fits(&self, puzzle: &Puzzle, placements: &[Placement]) -> Vec<Fit<WORDS>> {
        let mut fits = Vec::new();
        for (id, &Placement { kind, cells }) in (0..).zip(placements) {
            let cells = self.bits_of(cells);
            let touched = cells.cells().fold(Cells::EMPTY, |all, bit| all | self.neighbours[bit]);
            let pieces_of_kind = puzzle.pieces_of_kind(kind);
            fits.push(Fit { cells, around: touched - cells, pieces_of_kind, kind: kind as u8, id });
        }
        fits
    }
}
