//! Counts Pell tilings by covering the first free cell with a whole strip, in every way.

use std::collections::{BTreeSet, HashMap};

use super::pell::cells_drawn;
use super::{Cell, adjacent};

/// For each set of lengths that are used, the number of partial tilings.
type WaysByLengths = HashMap<u32, u128>;

pub fn tilings(columns: usize, rows: usize) -> u128 {
    tilings_of(&format!("{columns}x{rows}"))
}

/// The board is `WxH` or a drawing. It has at most 128 cells, which are numbered down each column.
pub fn tilings_of(board: &str) -> u128 {
    let mut cells = cells_drawn(board);
    cells.sort_by_key(|&(row, column)| (column, row));
    let area = cells.len();
    // Partial tilings are filed by their first free cell, and then by the cells that they cover.
    let mut ways = vec![HashMap::<u128, WaysByLengths>::new(); area + 1];
    ways[0].insert(0, [(0, 1)].into());
    for (cell, strips) in strips_by_first_cell(&cells).iter().enumerate() {
        for (covered, by_lengths) in std::mem::take(&mut ways[cell]) {
            for strip in strips.iter().filter(|&strip| strip & covered == 0) {
                let covered = covered | strip;
                let length = 1 << strip.count_ones();
                for (lengths, count) in &by_lengths {
                    if lengths & length == 0 {
                        let next =
                            ways[covered.trailing_ones() as usize].entry(covered).or_default();
                        *next.entry(lengths | length).or_default() += count;
                    }
                }
            }
        }
    }
    ways[area].values().flat_map(HashMap::values).sum()
}

fn strips_by_first_cell(cells: &[Cell]) -> Vec<BTreeSet<u128>> {
    let area = cells.len();
    let longest = (1..).find(|n| n * (n + 1) / 2 == area).unwrap();
    let touches = |a: usize, b: usize| adjacent(cells[a], cells[b]);
    let mut strips = vec![BTreeSet::new(); area];
    let mut paths = Vec::from_iter((0..area).map(|cell| vec![cell]));
    while let Some(path) = paths.pop() {
        let first_cell = *path.iter().min().unwrap();
        strips[first_cell].insert(path.iter().map(|cell| 1_u128 << cell).sum());
        if path.len() == longest {
            continue;
        }
        let (&tip, body) = path.split_last().unwrap();
        for next in (0..area).filter(|&next| touches(tip, next)) {
            if body.iter().all(|&cell| cell != next && !touches(cell, next)) {
                paths.push([&path[..], &[next]].concat());
            }
        }
    }
    strips
}
