//! Additive pattern databases (Korf and Felner, 2002). The tiles are split into groups, and a table gives the
//! fewest moves of a group's own tiles that bring it home. A tile is named by its home cell.

use rayon::prelude::*;

use super::Frame;
use crate::grid::set_bits;

const LARGEST_GROUP: usize = 6;

pub struct Patterns {
    pub(super) frame: Frame,
    pub(super) groups: Vec<Vec<usize>>,
    /// The groups' tables, end to end. In an index, each tile of the group has four bits for its cell.
    distances: Vec<u8>,
}

fn groups(frame: Frame, blank: usize) -> Vec<Vec<usize>> {
    let mut tiles = Vec::from_iter((0..frame.area()).filter(|&cell| cell != blank));
    if frame.area() == 16 {
        // Compact groups hold more of the tiles that get in each other's way.
        let group = |cell: usize| if cell < 4 { 0 } else { 1 + cell % 4 / 2 };
        return (0..3)
            .map(|own| tiles.iter().copied().filter(|&cell| group(cell) == own).collect())
            .collect();
    }
    if frame.width > frame.height {
        tiles.sort_by_key(|cell| cell % frame.width);
    }
    tiles.rchunks(tiles.len().div_ceil(2).clamp(1, LARGEST_GROUP)).map(<[usize]>::to_vec).collect()
}

/// Breadth first from the goal. The blank moves free of charge, so a state holds all the cells that it can reach.
fn distances(frame: Frame, group: &[usize], blank: usize) -> Vec<u8> {
    let (width, all) = (frame.width, (1_u32 << frame.area()) - 1);
    let first_column: u32 = (0..frame.height).map(|row| 1 << (row * width)).sum();
    let beside = |cells: u32| {
        cells << width
            | cells >> width
            | (cells << 1) & !first_column
            | (cells & !first_column) >> 1
    };
    let flood = |mut region: u32, taken: u32| loop {
        let wider = (region | beside(region)) & all & !taken;
        if wider == region {
            break region as u16;
        }
        region = wider;
    };
    let shifts = || (0..4 * group.len()).step_by(4);
    let taken = |index: u32| shifts().fold(0, |cells, shift| cells | 1 << (index >> shift & 15));
    let (mut distances, mut seen) =
        (vec![0; 1 << (4 * group.len())], vec![0_u16; 1 << (4 * group.len())]);
    let goal = shifts().zip(group).map(|(shift, &cell)| (cell as u32) << shift).sum();
    let mut layer = vec![(goal, flood(1 << blank, taken(goal)))];
    seen[goal as usize] = layer[0].1;
    let mut distance = 0;
    while !layer.is_empty() {
        distance += 1;
        // In order, the states' neighbours are near each other in memory.
        layer.sort_unstable_by_key(|state| state.0);
        for (index, region) in std::mem::take(&mut layer) {
            let taken = taken(index);
            for (shift, from) in shifts().map(|shift| (shift, index >> shift & 15)) {
                for to in set_bits((beside(1 << from) & u32::from(region)).into()) {
                    let next = (index ^ (from ^ to as u32) << shift) as usize;
                    if seen[next] >> from & 1 == 0 {
                        if seen[next] == 0 {
                            distances[next] = distance;
                        }
                        let region = flood(1 << from, taken ^ 1 << from ^ 1 << to);
                        seen[next] |= region;
                        layer.push((next as u32, region));
                    }
                }
            }
        }
    }
    distances
}

impl Patterns {
    /// For a goal with its blank on this cell, of at most 16.
    pub fn build(frame: Frame, blank: usize) -> Self {
        let groups = groups(frame, blank);
        let tables: Vec<_> =
            groups.par_iter().with_max_len(1).map(|group| distances(frame, group, blank)).collect();
        Self { frame, groups, distances: tables.concat() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.distances
    }

    pub fn from_bytes(frame: Frame, blank: usize, distances: Vec<u8>) -> Option<Self> {
        let groups = groups(frame, blank);
        let size: usize = groups.iter().map(|group| 1 << (4 * group.len())).sum();
        (distances.len() == size).then_some(Self { frame, groups, distances })
    }
}
