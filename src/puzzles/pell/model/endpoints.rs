//! Endpoint sets. Two tilings can share a clue board only if their strips end on the same cells.

use super::{PackedTiling, Placement, PlacementId, Strips};
use crate::grid::{Bitboard, Symmetry, set_bits};
use crate::simd::lanes::LANES;
use crate::simd::{lanes, multiversion};

/// Deals tilings into buckets so that congruent endpoint sets share one. The hash only spreads the
/// work; within a bucket, sets are compared in full. Stored ids depend on it.
pub struct EndpointHasher {
    strips: usize,
    /// For each placement, a hash of the ends of each of its images.
    keys: Vec<[u32; Symmetry::COUNT]>,
}

impl EndpointHasher {
    pub fn new(strips: &Strips) -> Self {
        let cell_keys: Vec<u32> = (0..Bitboard::CAPACITY).map(cell_key).collect();
        // Fewer symmetries stand several times each, so that every board fills eight lanes.
        let key = |id, lane: usize| {
            let image = strips.placement(strips.image(lane % strips.symmetries(), id));
            image.end_cells().cells().fold(0, |key, cell| key ^ cell_keys[cell])
        };
        let ids = 0..strips.placements().len() as PlacementId;
        let keys = ids.map(|id| std::array::from_fn(|lane| key(id, lane))).collect();
        Self { strips: strips.board().strips(), keys }
    }

    #[inline]
    pub fn bucket(&self, tiling: &PackedTiling, buckets: usize) -> usize {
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

/// A stored tiling, and the least image of its endpoint set.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub endpoints: u64,
    pub tiling: PackedTiling,
    /// Bit `s` is set when symmetry `s` carries its endpoints to that image.
    pub symmetries: u8,
}

/// A cell set's image under each symmetry.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Images([u64; LANES]);

/// Tables that turn and flip the ends of strips.
pub struct EndpointTables {
    strips: usize,
    /// A bit for each of the board's symmetries.
    all_symmetries: u8,
    turned_ends: Vec<[[u8; 2]; Symmetry::COUNT]>,
    /// The end cells of each placement.
    ends: Vec<u64>,
    /// For each byte of a cell set and each value of it, the images of those cells.
    byte_images: Vec<[Images; 256]>,
}

impl EndpointTables {
    pub fn new(strips: &Strips) -> Self {
        let board = strips.board();
        let rect = board.rect();
        let symmetry = |lane: usize| board.symmetries()[lane % strips.symmetries()];
        let turned = |placement: &Placement| {
            std::array::from_fn(|lane| {
                placement.ends.map(|end| rect.cell_image(symmetry(lane), end.into()) as u8)
            })
        };
        let images = |cells: u64| {
            Images(std::array::from_fn(|lane| {
                rect.image(symmetry(lane), Bitboard(cells) & board.cells()).0
            }))
        };
        Self {
            strips: strips.board().strips(),
            all_symmetries: u8::MAX >> (Symmetry::COUNT - strips.symmetries()),
            turned_ends: strips.placements().iter().map(turned).collect(),
            ends: strips.placements().iter().map(|placement| placement.end_cells().0).collect(),
            byte_images: (0..rect.area().div_ceil(8))
                .map(|byte| std::array::from_fn(|value| images((value as u64) << (8 * byte))))
                .collect(),
        }
    }

    /// For each of the board's symmetries, the image of the placement's lower end, then of its higher end.
    #[inline(always)]
    pub(super) fn turned_ends(&self, id: PlacementId) -> &[[u8; 2]; Symmetry::COUNT] {
        &self.turned_ends[usize::from(id)]
    }

    /// The image of a set of cells under each symmetry.
    #[inline(always)]
    fn images(&self, cells: u64) -> [u64; LANES] {
        let mut images = [0; LANES];
        for (table, byte) in self.byte_images.iter().zip(cells.to_le_bytes()) {
            for (image, part) in images.iter_mut().zip(&table[usize::from(byte)].0) {
                *image |= part;
            }
        }
        images
    }

    pub(super) fn members(&self, tilings: &[PackedTiling]) -> Vec<Member> {
        members(self, tilings)
    }

    /// Keeps the members whose endpoints none of these `symmetries` makes less, and notes those that leave them
    /// as they are.
    pub(super) fn keep_least(&self, members: &mut Vec<Member>, symmetries: u8) {
        keep_least(self, members, symmetries);
    }
}

#[multiversion(targets("x86_64+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn members(tables: &EndpointTables, tilings: &[PackedTiling]) -> Vec<Member> {
    let mut members = Vec::with_capacity(tilings.len());
    for tiling in tilings {
        let mut ends = 0_u64;
        for &id in &tiling[..tables.strips] {
            ends |= tables.ends[usize::from(id)];
        }
        let images = tables.images(ends);
        let least = lanes::least(&images);
        // All the images have as many cells, so one within the least is equal to it.
        let symmetries = lanes::subsets(&images, least) & tables.all_symmetries;
        members.push(Member { endpoints: least, tiling: *tiling, symmetries });
    }
    members
}

#[multiversion(targets("x86_64+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn keep_least(tables: &EndpointTables, members: &mut Vec<Member>, symmetries: u8) {
    let others = Vec::from_iter(set_bits(u64::from(symmetries & !1)));
    let mut kept = 0;
    for index in 0..members.len() {
        let member = members[index];
        let images = tables.images(member.endpoints);
        let mut is_least = true;
        for &symmetry in &others {
            is_least &= images[symmetry % LANES] >= member.endpoints;
        }
        members[kept] = member;
        members[kept].symmetries = lanes::subsets(&images, member.endpoints) & symmetries;
        kept += usize::from(is_least);
    }
    members.truncate(kept);
}
