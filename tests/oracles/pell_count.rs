//! Counts Pell tilings by covering the first free cell with a whole strip, in every way.

use std::collections::{BTreeSet, HashMap};

/// For up to 128 cells, numbered down each column.
pub fn tilings(columns: usize, rows: usize) -> u128 {
    let area = columns * rows;
    let longest = (1..).find(|n| n * (n + 1) / 2 == area).unwrap();
    let touches =
        |a: usize, b: usize| (a / rows).abs_diff(b / rows) + (a % rows).abs_diff(b % rows) == 1;
    let mut by_first_cell = vec![BTreeSet::<u128>::new(); area];
    let mut paths = Vec::from_iter((0..area).map(|cell| vec![cell]));
    while let Some(path) = paths.pop() {
        by_first_cell[*path.iter().min().unwrap()].insert(path.iter().map(|cell| 1 << cell).sum());
        let (&tip, body) = path.split_last().unwrap();
        for next in (0..area).filter(|&next| path.len() < longest && touches(tip, next)) {
            if body.iter().all(|&cell| cell != next && !touches(cell, next)) {
                paths.push([&path[..], &[next]].concat());
            }
        }
    }

    // By the first free cell: the covered cells, then the lengths used, and the number of ways.
    let mut ways = vec![HashMap::<u128, HashMap<u32, u128>>::new(); area + 1];
    ways[0].insert(0, [(0, 1)].into());
    for (cell, strips) in by_first_cell.iter().enumerate() {
        for (covered, by_used) in std::mem::take(&mut ways[cell]) {
            for strip in strips.iter().filter(|&strip| strip & covered == 0) {
                let (covered, length) = (covered | strip, 1 << strip.count_ones());
                for (used, count) in by_used.iter().filter(|own| own.0 & length == 0) {
                    let next = ways[covered.trailing_ones() as usize].entry(covered).or_default();
                    *next.entry(used | length).or_default() += count;
                }
            }
        }
    }
    ways[area].values().flat_map(HashMap::values).sum()
}
