//! What a grid gives a puzzle: its placements, and orders in which to sweep it.

use std::cmp::Ordering;

use super::puzzle::Supply;
use crate::grid::{Point, Shape};

/// Each direction is probed before a count, so a solid does not get all six.
const MOST_DIRECTIONS: usize = 3;

/// Orders sets of rising cells as their masks would be.
pub fn compare_cells(first: &[u32], second: &[u32]) -> Ordering {
    first.iter().rev().cmp(second.iter().rev())
}

/// The cells of each way for a piece to lie on `board`, in order.
pub fn placements(board: &Shape, piece: &Supply) -> Vec<Vec<u32>> {
    let mut placements = Vec::new();
    for shape in piece.freedom.orientations(&piece.shape) {
        placements.extend(board.translates(&shape, |cell| cell as u32));
    }
    placements.sort_unstable_by(|first: &Vec<u32>, second| compare_cells(first, second));
    placements
}

/// The cells in lines of each direction, each line in the same direction, and then each the other way from the last.
pub fn sweep_orders(board: &Shape) -> Vec<Vec<u32>> {
    let mut turns = board.scan_turns();
    turns.truncate(MOST_DIRECTIONS);
    let mut orders = Vec::new();
    for is_snake in [false, true] {
        for turn in &turns {
            let mut order = Vec::from_iter(0..board.area() as u32);
            order.sort_by_cached_key(|&cell| {
                let Point { layer, row, column } = turn.apply(board.points()[cell as usize]);
                (layer, row, if is_snake && row % 2 != 0 { -column } else { column })
            });
            orders.push(order);
        }
    }
    orders
}
