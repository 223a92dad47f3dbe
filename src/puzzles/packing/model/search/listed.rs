//! A search tree for any grid that fills the first empty cell, from a list of placements for each.

use super::fit::{Fit, ScanOrder};
use super::stock::Stock;
use super::tree::Tree;
use crate::grid::{Cells, set_bits};
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};
use crate::simd::lanes;
use crate::simd::lanes::LANES;

/// Up to eight placements that start on one cell, with what a first test of them all at once needs.
struct Bundle<const WORDS: usize> {
    /// For each placement, its cells among the 64 from the first.
    near: [u64; LANES],
    /// For each placement, the bit of the first piece of its kind.
    kinds: [u64; LANES],
    fits: Vec<Fit<WORDS>>,
}

impl<const WORDS: usize> Bundle<WORDS> {
    const EMPTY: Self = Self { near: [0; LANES], kinds: [0; LANES], fits: Vec::new() };

    fn push(&mut self, fit: Fit<WORDS>) {
        let lane = self.fits.len();
        self.near[lane] = fit.cells.word_from(fit.cells.first());
        self.kinds[lane] = 1 << fit.kind;
        self.fits.push(fit);
    }
}

/// Any cell of its board may be a window.
pub struct Listed<const WORDS: usize> {
    order: ScanOrder<WORDS>,
    starting_at: Vec<Vec<Bundle<WORDS>>>,
    monominoes: usize,
}

#[derive(Clone, Copy)]
pub struct Node<const WORDS: usize> {
    free: Cells<WORDS>,
    /// The free cells that have no free neighbour.
    isolated: Cells<WORDS>,
    stock: Stock,
}

impl<const WORDS: usize> Listed<WORDS> {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let order = ScanOrder::new(puzzle.board());
        let mut starting_at: Vec<Vec<Bundle<WORDS>>> = Vec::new();
        starting_at.resize_with(puzzle.board().area(), Vec::new);
        for fit in order.fits(puzzle, placements) {
            let bundles = &mut starting_at[fit.cells.first()];
            if bundles.last().is_none_or(|bundle| bundle.fits.len() == LANES) {
                bundles.push(Bundle::EMPTY);
            }
            bundles.last_mut().expect("there is one with room").push(fit);
        }
        Self { order, starting_at, monominoes: puzzle.monominoes() }
    }

    /// Takes `cells` out of the free ones. Only those `around` them can become isolated.
    #[inline(always)]
    fn cover(&self, node: Node<WORDS>, cells: Cells<WORDS>, around: Cells<WORDS>) -> Node<WORDS> {
        let free = node.free - cells;
        let mut isolated = node.isolated - cells;
        (around & free).visit(
            #[inline(always)]
            |cell| {
                if self.order.neighbours[cell].is_disjoint(free) {
                    isolated = isolated | Cells::cell(cell);
                }
            },
        );
        Node { free, isolated, ..node }
    }
}

impl<const WORDS: usize> Tree for Listed<WORDS> {
    type Node = Node<WORDS>;

    fn root(&self, free: CellSet, stock: Stock) -> Self::Node {
        let free = self.order.bits_of(free);
        // Covering nothing, with every free cell around it, finds those that are isolated already.
        self.cover(Node { free, isolated: Cells::EMPTY, stock }, Cells::EMPTY, free)
    }

    #[inline(always)]
    fn for_each_fit(&self, node: Self::Node, mut visit: impl FnMut(Self::Node, PlacementId)) {
        let cell = node.free.first();
        let near = node.free.word_from(cell);
        // The first test of eight bundles fills one word, with a bit for each placement that passes.
        for bundles in self.starting_at[cell].chunks(LANES) {
            let mut likely = 0;
            for (index, bundle) in bundles.iter().enumerate() {
                let has_room = lanes::subsets(&bundle.near, near);
                let has_piece = lanes::subsets(&bundle.kinds, node.stock.pieces);
                let used_lanes = (1 << bundle.fits.len()) - 1;
                likely |= (u64::from(has_room & has_piece) & used_lanes) << (LANES * index);
            }
            for index in set_bits(likely) {
                let fit = &bundles[index / LANES].fits[index % LANES];
                if fit.cells.is_within(node.free) {
                    let child = self.cover(node, fit.cells, fit.around);
                    // Only a window or a monomino can take an isolated cell.
                    if child.isolated.len() <= node.stock.windows + self.monominoes {
                        let stock = node.stock.without(fit.pieces_of_kind);
                        visit(Node { stock, ..child }, fit.id);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn with_window(&self, node: Self::Node) -> Option<Self::Node> {
        let stock = node.stock.without_window()?;
        let cell = node.free.first();
        Some(Node { stock, ..self.cover(node, Cells::cell(cell), self.order.neighbours[cell]) })
    }
}
