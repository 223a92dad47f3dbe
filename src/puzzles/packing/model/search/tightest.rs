//! A search tree for any grid that fills a cell with few ways on, as Knuth's Algorithm X does.
//!
//! A node costs several times as much as when the first empty cell is filled. But in a solid, or on a
//! wide board, there are far fewer. A cell or a piece with no live placement ends a
//! branch, which also rules out each pocket that is too small.

use super::fit::{Fit, ScanOrder};
use super::holders::{FitSet, Holders, MOST_NARROW, NarrowSet, WideSet};
use super::stock::Stock;
use super::tree::Tree;
use super::walk::Walk;
use crate::grid::{Bitboard, Cells, set_bits};
use crate::puzzles::packing::model::{CellSet, Placement, PlacementId, Puzzle};
use crate::simd::multiversion;

/// A cell beside the last piece that has no more ways than this is taken, without a look at the others.
/// It decides the order of the rows, and so is part of the format.
const FEW_WAYS: u32 = 2;

/// Below a node with fewer branches, too little is left to repay a table of its own.
const LEAST_WAYS_TO_NARROW: usize = 3;

pub struct Tightest<const WORDS: usize> {
    order: ScanOrder<WORDS>,
    holders: Holders<WideSet, WORDS>,
    all: Cells<WORDS>,
    /// They come last, since leaving one open decides little.
    variable: Cells<WORDS>,
    may_stay_open: Cells<WORDS>,
    /// A bit for the first piece of each kind.
    kinds: u64,
}

#[derive(Clone, Copy)]
pub struct Node<const WORDS: usize> {
    free: Cells<WORDS>,
    /// The cells around the last piece or window, where a dead end is likeliest.
    recent: Cells<WORDS>,
    stock: Stock,
}

/// The cell on which a node branches.
#[derive(Clone, Copy)]
struct Choice<const WORDS: usize> {
    /// The node, with a window on each cell that was seen to have no other way.
    node: Node<WORDS>,
    /// The live placements on the cell, above a byte for the cell. So the least key is the tightest.
    key: u32,
}

impl<const WORDS: usize> Choice<WORDS> {
    const NO_CELL: u32 = u32::MAX;

    fn ways(&self) -> u32 {
        self.key >> 8
    }

    fn cell(&self) -> usize {
        usize::from(self.key as u8)
    }
}

impl<const WORDS: usize> Tightest<WORDS> {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let board = puzzle.board();
        let order = ScanOrder::new(board);
        let Bitboard(kinds) = puzzle.pieces().iter().map(|piece| piece.kind).collect();
        Self {
            holders: Holders::new(order.fits(puzzle, placements)),
            all: order.bits_of(board.all()),
            variable: order.bits_of(board.variable()),
            may_stay_open: order.bits_of(board.may_stay_open()),
            kinds,
            order,
        }
    }

    #[inline(always)]
    fn live(&self, node: Node<WORDS>) -> WideSet {
        self.holders.live(self.all - node.free, self.kinds & !node.stock.pieces)
    }

    /// Looks for a tighter choice among `cells`. `None` at a dead end.
    #[inline(always)]
    fn scan<Set: FitSet>(
        &self,
        holders: &Holders<Set, WORDS>,
        live: &Set,
        cells: Cells<WORDS>,
        mut choice: Choice<WORDS>,
    ) -> Option<Choice<WORDS>> {
        for (word, bits) in cells.0.into_iter().enumerate() {
            for cell in set_bits(bits).map(|bit| 64 * word + bit) {
                let ways = holders.of_cell[cell].count_common(live);
                if ways == 0 {
                    choice.node = self.opened(choice.node, cell)?;
                } else {
                    choice.key = choice.key.min(ways << 8 | cell as u32);
                }
            }
        }
        Some(choice)
    }

    /// `None` at a dead end. Some piece must be left.
    #[inline(always)]
    fn choose<Set: FitSet>(
        &self,
        holders: &Holders<Set, WORDS>,
        live: &Set,
        node: Node<WORDS>,
    ) -> Option<Choice<WORDS>> {
        let urgent = node.free - self.variable;
        let mut choice = Choice { node, key: Choice::<WORDS>::NO_CELL };
        choice = self.scan(holders, live, urgent & node.recent, choice)?;
        for kind in set_bits(node.stock.pieces & self.kinds) {
            if !holders.of_kind[kind].meets(live) {
                return None;
            }
        }
        if choice.ways() > FEW_WAYS {
            choice = self.scan(holders, live, urgent - node.recent, choice)?;
        }
        if choice.key == Choice::<WORDS>::NO_CELL {
            choice = self.scan(holders, live, node.free & self.variable, choice)?;
        }
        Some(choice)
    }

    /// The node with a window on `cell`, if one may be there.
    #[inline(always)]
    fn opened(&self, node: Node<WORDS>, cell: usize) -> Option<Node<WORDS>> {
        let stock = node.stock.without_window()?;
        let free = node.free - Cells::cell(cell);
        self.may_stay_open.contains(cell).then_some(Node { free, stock, ..node })
    }

    #[inline(always)]
    fn after_window(&self, choice: Choice<WORDS>) -> Option<Node<WORDS>> {
        let node = self.opened(choice.node, choice.cell())?;
        Some(Node { recent: self.order.neighbours[choice.cell()], ..node })
    }

    /// `None` if `fit` is the last piece, and leaves a cell that must be covered.
    #[inline(always)]
    fn after_fit(&self, node: Node<WORDS>, fit: &Fit<WORDS>) -> Option<Node<WORDS>> {
        let free = node.free - fit.cells;
        let stock = node.stock.without(fit.pieces_of_kind);
        let leaves_a_gap = stock.pieces == 0 && !free.is_within(self.may_stay_open);
        (!leaves_a_gap).then_some(Node { free, recent: fit.around, stock })
    }
}

/// The choice at a node that comes with no set of live placements.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn choose_afresh<const WORDS: usize>(
    tree: &Tightest<WORDS>,
    node: Node<WORDS>,
) -> Option<(Choice<WORDS>, WideSet)> {
    let live = tree.live(node);
    Some((tree.choose(&tree.holders, &live, node)?, live))
}

impl<const WORDS: usize> Tree for Tightest<WORDS> {
    type Node = Node<WORDS>;

    fn root(&self, free: CellSet, stock: Stock) -> Self::Node {
        Node { free: self.order.bits_of(free), recent: Cells::EMPTY, stock }
    }

    fn for_each_fit(&self, node: Self::Node, mut visit: impl FnMut(Self::Node, PlacementId)) {
        let Some((choice, live)) = choose_afresh(self, node) else { return };
        self.holders.of_cell[choice.cell()].visit_common(&live, |place| {
            let fit = &self.holders.fits[place];
            if let Some(child) = self.after_fit(choice.node, fit) {
                visit(child, fit.id);
            }
        });
    }

    fn with_window(&self, node: Self::Node) -> Option<Self::Node> {
        node.stock.without_window()?;
        let (choice, _) = choose_afresh(self, node)?;
        self.after_window(choice)
    }

    fn finish(&self, node: Self::Node, down: usize, walk: &mut Walk) -> bool {
        let mut narrow = Holders::new(Vec::new());
        let mut descent =
            Descent { tree: self, holders: &self.holders, narrow: Some(&mut narrow), walk };
        descend(&mut descent, &self.live(node), node, down);
        true
    }
}

/// The walk below one node, with one table.
struct Descent<'a, 'w, Set, const WORDS: usize> {
    tree: &'a Tightest<WORDS>,
    holders: &'a Holders<Set, WORDS>,
    /// Room for a narrow table, unless `holders` is one.
    narrow: Option<&'a mut Holders<NarrowSet, WORDS>>,
    walk: &'a mut Walk<'w>,
}

/// Emits every configuration below `node`, at which `down` pieces are on the board and some are not.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend<Set: FitSet, const WORDS: usize>(
    descent: &mut Descent<'_, '_, Set, WORDS>,
    live: &Set,
    node: Node<WORDS>,
    down: usize,
) {
    let Descent { tree, holders, .. } = *descent;
    let Some(choice) = tree.choose(holders, live, node) else { return };
    descent.walk.count_nodes(live.as_ref().len());
    if descent.walk.is_stopped {
        return;
    }
    if let Some(narrow) = &mut descent.narrow
        && choice.ways() as usize + 2 * node.stock.windows >= LEAST_WAYS_TO_NARROW
        && live.count_common(live) as usize <= MOST_NARROW
    {
        narrow.refill(holders, live, node.free, node.stock);
        let mut below = Descent { tree, holders: &**narrow, narrow: None, walk: descent.walk };
        return descend(&mut below, &narrow.all, node, down);
    }

    let on_cell = &holders.of_cell[choice.cell()];
    on_cell.visit_common(
        live,
        #[inline(always)]
        |place| {
            let fit = &holders.fits[place];
            let Some(child) = tree.after_fit(choice.node, fit) else { return };
            // The remainder changes nothing, and spares a bounds check.
            descent.walk.placed[down % Puzzle::MOST_PIECES] = fit.id;
            if child.stock.pieces == 0 {
                descent.walk.emit();
            } else {
                descend(descent, &holders.live_after(live, fit, child.stock), child, down + 1);
            }
        },
    );
    if let Some(child) = tree.after_window(choice) {
        let mut left = live.clone();
        left.remove_all(on_cell);
        descend(descent, &left, child, down);
    }
}
