//! What a search tree must offer, and the depth-first walk over any of them.

use super::stock::{Start, Stock};
use super::walk::Walk;
use crate::puzzles::packing::model::{CellSet, PlacementId, Puzzle};
use crate::simd::multiversion;

pub trait Tree {
    type Node: Copy;

    fn root(&self, free: CellSet, stock: Stock) -> Self::Node;

    /// Visits each way to cover one free cell, which the tree picks, with a piece. It may skip those that lead nowhere.
    fn for_each_fit(&self, node: Self::Node, visit: impl FnMut(Self::Node, PlacementId));

    /// Leaves that same cell open, if a window may be there.
    fn with_window(&self, node: Self::Node) -> Option<Self::Node>;

    /// If the tree has a quicker way to emit all that lies below `node`, in the usual order, it does
    /// so and returns true.
    fn finish(&self, _node: Self::Node, _down: usize, _walk: &mut Walk) -> bool {
        false
    }
}

/// Emits every configuration of the walk's share that lies below `start`.
pub fn walk_from<'a>(tree: &impl Tree, start: &'a Start, walk: &mut Walk<'a>) {
    walk.placed = start.placed;
    walk.images = &start.images;
    descend(tree, walk, tree.root(start.free, start.stock), start.down, 0);
}

/// At `node`, `down` pieces are on the board. `depth` is counted as the walk's cut counts it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend<T: Tree>(
    tree: &T,
    walk: &mut Walk<'_>,
    mut node: T::Node,
    down: usize,
    mut depth: usize,
) {
    if down == walk.pieces {
        // A configuration that is finished before the cut is dealt as a node would be.
        if depth > walk.cut_depth || walk.deal() {
            walk.emit();
        }
        return;
    }
    walk.count_nodes(1);
    // Each further turn of the loop leaves one more cell as a window.
    while !walk.is_stopped {
        if depth == walk.cut_depth {
            let is_ours = walk.deal();
            if !is_ours || tree.finish(node, down, walk) {
                return;
            }
        }
        tree.for_each_fit(
            node,
            #[inline(always)]
            |child, id| {
                // The remainder changes nothing, and spares a bounds check.
                walk.placed[down % Puzzle::MOST_PIECES] = id;
                descend(tree, walk, child, down + 1, depth + 1);
            },
        );
        let Some(next) = tree.with_window(node) else { return };
        node = next;
        // A node that has been dealt must leave the cut, or it would be dealt again.
        depth += usize::from(walk.windows_add_depth || depth == walk.cut_depth);
    }
}
