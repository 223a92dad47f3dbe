//! The search tree of a board whose bounding box fits in a word.

use super::batches::Batches;
use super::patterns::{Node, PatternTables};
use super::stock::Stock;
use super::tree::Tree;
use super::walk::Walk;
use crate::grid::Bitboard;
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};

pub struct Boxed {
    tables: PatternTables,
    /// The quicker way to walk below the cut, if the puzzle suits it.
    batches: Option<Batches>,
}

impl Boxed {
    /// `None` if the box is too large, or there are too many patterns.
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Option<Self> {
        let tables = PatternTables::new(puzzle, placements)?;
        let batches = Batches::new(&tables, puzzle.windows());
        Some(Self { tables, batches })
    }

    pub fn has_batches(&self) -> bool {
        self.batches.is_some()
    }
}

impl Tree for Boxed {
    type Node = Node;

    fn root(&self, free: CellSet, stock: Stock) -> Node {
        self.tables.node(free, stock)
    }

    #[inline(always)]
    fn for_each_fit(&self, node: Node, mut visit: impl FnMut(Node, PlacementId)) {
        let tables = &self.tables;
        // The remainder changes nothing, and spares the bounds checks.
        let cell = node.free.first() % 64;
        let Bitboard(free_bits) = node.free;
        let ahead = (free_bits >> cell).to_le_bytes();
        let mut fits = tables.starting_at[cell] & node.usable;
        for (fitting, byte) in tables.fitting.iter().zip(ahead) {
            fits &= fitting[usize::from(byte)];
        }
        while fits != 0 {
            let pattern = &tables.patterns[fits.trailing_zeros() as usize];
            fits &= fits - 1;
            let free = node.free ^ Bitboard(pattern.cells << cell);
            // Only a window or a monomino can take a cell that has no free neighbour.
            if tables.rect.isolated(free).len() <= node.stock.windows + tables.monominoes {
                let stock = node.stock.without(pattern.pieces_of_kind);
                let is_last_of_kind = stock.pieces & pattern.pieces_of_kind == 0;
                let spent = if is_last_of_kind { pattern.patterns_of_kind } else { 0 };
                visit(Node { free, usable: node.usable & !spent, stock }, pattern.placements[cell]);
            }
        }
    }

    #[inline(always)]
    fn with_window(&self, node: Node) -> Option<Node> {
        let stock = node.stock.without_window()?;
        Some(Node { free: node.free ^ Bitboard::cell(node.free.first()), stock, ..node })
    }

    fn finish(&self, node: Node, down: usize, walk: &mut Walk) -> bool {
        let Some(batches) = &self.batches else { return false };
        batches.finish(&self.tables.patterns, node, down, walk);
        true
    }
}
