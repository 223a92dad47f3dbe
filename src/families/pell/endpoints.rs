//! Endpoint sets. Two tilings can share a clue board only if their strips end on the same cells.

use multiversion::multiversion;

use super::{Strips, Tiling};
use crate::grid::{Bitboard, Symmetry, set_bits};

/// For each placement and each symmetry, `value` folded over the ends of its image. A rectangle's
/// four symmetries stand twice, so that every board is handled eight lanes at a time.
fn by_image_ends<T>(strips: &Strips, value: impl Fn(Bitboard) -> T) -> Vec<[T; Symmetry::COUNT]> {
    let ends = |id: u16| strips.placements()[usize::from(id)].ends.map(usize::from);
    (0..strips.placements().len() as u16)
        .map(|id| {
            std::array::from_fn(|lane| {
                value(ends(strips.image(lane % strips.symmetries(), id)).into_iter().collect())
            })
        })
        .collect()
}

/// Deals tilings into buckets so that congruent endpoint sets share one. The hash only spreads the
/// work; within a bucket, sets are compared in full. Stored ids depend on it.
pub struct EndpointHasher {
    strips: usize,
    keys: Vec<[u32; Symmetry::COUNT]>,
}

impl EndpointHasher {
    pub fn new(strips: &Strips) -> Self {
        let keys =
            by_image_ends(strips, |ends| ends.cells().fold(0, |key, cell| key ^ cell_key(cell)));
        Self { strips: strips.board().strips(), keys }
    }

    #[inline]
    pub fn bucket(&self, tiling: &Tiling, buckets: usize) -> usize {
        let mut lanes = [0; Symmetry::COUNT];
        for &id in &tiling[..self.strips] {
            for (lane, key) in lanes.iter_mut().zip(&self.keys[usize::from(id)]) {
                *lane ^= key;
            }
        }
        // Turning the tiling only permutes the lanes, so their sum stays the same.
        let hash = lanes.into_iter().fold(0, u32::wrapping_add).wrapping_mul(0x9e37_79b1);
        ((u64::from(hash) * buckets as u64) >> 32) as usize
    }
}

/// Arbitrary fixed bits for a cell.
fn cell_key(cell: usize) -> u32 {
    let [a, b, c, d, ..] = *blake3::hash(&[cell as u8]).as_bytes();
    u32::from_le_bytes([a, b, c, d])
}

/// A stored tiling's place in its group.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub tiling: Tiling,
    /// Bit `s` is set when symmetry `s` carries its endpoints to the group's endpoint set.
    pub symmetries: u8,
    /// Its position among the tilings that were grouped.
    pub row: u32,
}

/// Tilings grouped by the least image of their endpoint set.
pub struct EndpointGroups {
    members: Vec<Member>,
    /// `(size, groups of that size)`, in the order in which `members` holds them.
    sizes: Vec<(usize, usize)>,
}

impl EndpointGroups {
    pub fn new(strips: &Strips, tilings: &[Tiling]) -> Self {
        let images = by_image_ends(strips, |ends| ends.0 as i64);
        let (sets, symmetries) = least_endpoint_sets(&images, strips.board().strips(), tilings);

        let group_of = representatives(&sets);
        let mut group_sizes = vec![0; tilings.len()];
        for &group in &group_of {
            group_sizes[group as usize] += 1;
        }

        let (mut cursors, sizes) = lay_out_by_size(group_sizes);
        let all_symmetries = u8::MAX >> (Symmetry::COUNT - strips.symmetries());
        let mut members = vec![Member::default(); tilings.len()];
        for (row, ((&tiling, group), symmetries)) in
            (0..).zip(tilings.iter().zip(group_of).zip(symmetries))
        {
            let cursor = &mut cursors[group as usize];
            members[*cursor as usize] =
                Member { tiling, symmetries: symmetries & all_symmetries, row };
            *cursor += 1;
        }
        Self { members, sizes }
    }

    pub(super) fn tilings(&self) -> usize {
        self.members.len()
    }

    /// Runs of groups of equal size, as `(size, members)`. Loops over a run predict well.
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, &[Member])> {
        let mut rest = self.members.as_slice();
        self.sizes.iter().map(move |&(size, groups)| {
            let run;
            (run, rest) = rest.split_at(size * groups);
            (size, run)
        })
    }
}

/// For each of `sets`, the position of an equal one, the same for all that are equal.
///
/// Every set writes its position to its hash slot. Those that then find an equal set there are
/// done, and the rest try again with another hash. Unlike probing, no step waits for the one before.
fn representatives(sets: &[i64]) -> Vec<u32> {
    let mut found = vec![0; sets.len()];
    let mut pending: Vec<u32> =
        (0..u32::try_from(sets.len()).expect("a bucket fits in memory")).collect();
    let mut slots = vec![0; sets.len().next_power_of_two().max(2)];
    let mut multiplier = 0x9e37_79b9_7f4a_7c15_u64;
    while !pending.is_empty() {
        let shift = 64 - slots.len().ilog2();
        let slot =
            |row: u32| ((sets[row as usize] as u64).wrapping_mul(multiplier) >> shift) as usize;
        for &row in &pending {
            slots[slot(row)] = row;
        }
        let mut unsettled = Vec::new();
        for rows in pending.chunks(64) {
            let mut differing = 0;
            for (index, &row) in rows.iter().enumerate() {
                let holder = slots[slot(row)];
                found[row as usize] = holder;
                differing |= u64::from(sets[holder as usize] != sets[row as usize]) << index;
            }
            unsettled.extend(set_bits(differing).map(|index| rows[index]));
        }
        pending = unsettled;
        multiplier = multiplier.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    }
    found
}

/// Where each group starts when smaller groups come first, and how many have each size.
fn lay_out_by_size(mut groups: Vec<u32>) -> (Vec<u32>, Vec<(usize, usize)>) {
    let mut counts = vec![0; groups.iter().max().map_or(0, |&largest| largest as usize + 1)];
    for &size in &groups {
        counts[size as usize] += 1;
    }
    let mut next = Vec::with_capacity(counts.len());
    let mut total = 0;
    for (size, count) in counts.iter().enumerate() {
        next.push(total as u32);
        total += size * count;
    }
    for group in &mut groups {
        let size = *group;
        *group = next[size as usize];
        next[size as usize] += size;
    }
    (groups, counts.into_iter().enumerate().filter(|&(size, count)| size * count > 0).collect())
}

/// Each tiling's least endpoint image, and the lanes that give it. Masks are signed because AVX2
/// compares only signed words; a board has at most 55 cells.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn least_endpoint_sets(
    images: &[[i64; Symmetry::COUNT]],
    strips: usize,
    tilings: &[Tiling],
) -> (Vec<i64>, Vec<u8>) {
    let (mut sets, mut symmetries) = (vec![0; tilings.len()], vec![0; tilings.len()]);
    for ((tiling, least), giving) in tilings.iter().zip(&mut sets).zip(&mut symmetries) {
        let mut lanes = [0; Symmetry::COUNT];
        for &id in &tiling[..strips] {
            for (lane, ends) in lanes.iter_mut().zip(&images[usize::from(id)]) {
                *lane |= ends;
            }
        }
        *least = lanes.into_iter().fold(i64::MAX, i64::min);
        for (lane, set) in lanes.into_iter().enumerate() {
            *giving |= u8::from(set == *least) << lane;
        }
    }
    (sets, symmetries)
}
