//! The number of solutions of every clue variant, for all of a tiling's variants at once.
//!
//! A set of variants is a bit vector. For a tiling, each endpoint has the set of variants that mark
//! it X. A rival on the same endpoints solves exactly the variants in which each of its own strips
//! has unlike ends and its 1-strip is an X. Adding those sets in bit-sliced counters gives every
//! variant's solution count.

use multiversion::multiversion;

use super::endpoints::{EndpointGroups, Member};
use super::{Board, MAX_STRIPS, Strips, Tiling};
use crate::grid::{Bitboard, Symmetry, set_bits};

/// The number of 64-bit words that hold one bit for each of a tiling's variants.
pub fn variant_words(board: Board) -> usize {
    (1_usize << (board.strips() - 1)).div_ceil(64)
}

/// What the variants of some stored tilings are like. Lists follow the order of those tilings.
#[derive(Debug, Default)]
pub struct VariantCensus {
    /// [`variant_words`] words per tiling; bit `v % 64` of word `v / 64` is set if `v` is unique.
    pub unique: Vec<u64>,
    pub max_solutions: Vec<u32>,
    /// How many tilings of the whole space have the same endpoints, itself included.
    pub same_endpoints: Vec<u32>,
    /// At index `n`, the clue boards of the whole space that have `n` solutions.
    pub boards_by_solutions: Vec<u64>,
    /// At index `n`, the endpoint sets of the whole space that have `n` tilings.
    pub endpoint_sets_by_tilings: Vec<u64>,
}

impl VariantCensus {
    /// With each stored tiling, `groups` must hold all others whose endpoint set is congruent.
    pub fn new(strips: &Strips, groups: &EndpointGroups) -> Self {
        match variant_words(strips.board()) {
            1 => count_variants::<1>(strips, groups),
            2 => count_variants::<2>(strips, groups),
            4 => count_variants::<4>(strips, groups),
            _ => count_variants::<8>(strips, groups),
        }
    }
}

#[derive(Clone, Copy)]
struct VariantSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> VariantSet<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    fn matching(include: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).filter(|bit| include(word * 64 + bit)).collect::<Bitboard>().0
        }))
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    /// Those that are in `other`, or those that are not.
    #[inline(always)]
    fn keep(self, other: Self, inside: bool) -> Self {
        let flip = u64::from(inside).wrapping_sub(1);
        self.combine(other, |a, b| a & (b ^ flip))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// Where each strip of a turned tiling ends: first the image of the stored strip's lower end, so
/// that variants keep the numbers they have in the stored tiling.
type Ends = [[u8; 2]; MAX_STRIPS];

/// Lists the tilings that lie on a group's endpoint set.
struct Gatherer<'a> {
    strips: &'a Strips,
    turned_ends: Vec<[[u8; 2]; Symmetry::COUNT]>,
    /// One image of each member, in order, and then their further images.
    tilings: Vec<Ends>,
    class_sizes: Vec<u64>,
}

impl<'a> Gatherer<'a> {
    fn new(strips: &'a Strips) -> Self {
        let rect = strips.board().rect();
        let turned_ends = strips
            .placements()
            .iter()
            .map(|placement| {
                Symmetry::ALL
                    .map(|s| placement.ends.map(|end| rect.cell_image(s, end.into()) as u8))
            })
            .collect();
        Self { strips, turned_ends, tilings: Vec::new(), class_sizes: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, tiling: &Tiling, symmetry: usize) {
        let mut turned = Ends::default();
        for (ends, &id) in turned.iter_mut().zip(tiling) {
            *ends = self.turned_ends[usize::from(id)][symmetry % Symmetry::COUNT];
        }
        self.tilings.push(turned);
    }

    #[inline(always)]
    fn gather(&mut self, group: &[Member]) {
        self.tilings.clear();
        self.class_sizes.clear();
        self.class_sizes.resize(group.len(), self.strips.symmetries() as u64);
        for member in group {
            self.push(&member.tiling, member.symmetries.trailing_zeros() as usize);
        }
        if group[0].symmetries.count_ones() > 1 {
            self.gather_further_images(group);
        }
    }

    /// On a symmetric endpoint set a class can have several tilings, or be smaller than the group.
    #[cold]
    fn gather_further_images(&mut self, group: &[Member]) {
        for (index, member) in group.iter().enumerate() {
            let mut seen = Vec::new();
            for symmetry in set_bits(member.symmetries.into()) {
                let image = self.strips.tiling_image(symmetry, &member.tiling);
                if !seen.contains(&image) {
                    if !seen.is_empty() {
                        self.push(&member.tiling, symmetry);
                    }
                    seen.push(image);
                }
            }
            let endpoint_sets = self.strips.symmetries() / member.symmetries.count_ones() as usize;
            self.class_sizes[index] = (endpoint_sets * seen.len()) as u64;
        }
    }
}

/// Counts the solutions of one tiling's variants.
struct Counter<const WORDS: usize> {
    strips: usize,
    every_variant: VariantSet<WORDS>,
    /// For each strip, the variants with X on its lower end, and on its higher end.
    x_on_end: [[VariantSet<WORDS>; 2]; MAX_STRIPS],
    /// For each endpoint of the tiling in hand, the variants with X on it.
    x_on_cell: [VariantSet<WORDS>; 256],
    /// The counters' planes above the low ones. Few variants have that many rivals.
    high_planes: Vec<VariantSet<WORDS>>,
}

/// The planes of the counters that stay in registers.
const LOW_PLANES: usize = 3;

impl<const WORDS: usize> Counter<WORDS> {
    fn new(strips: usize) -> Self {
        let exists = |variant: usize| variant < 1 << (strips - 1);
        let x_on_end = std::array::from_fn(|strip| {
            [0, 1].map(|end| {
                VariantSet::matching(|v| exists(v) && (strip == 0 || v >> (strip - 1) & 1 == end))
            })
        });
        Self {
            strips,
            every_variant: VariantSet::matching(exists),
            x_on_end,
            x_on_cell: [VariantSet::EMPTY; 256],
            high_planes: Vec::new(),
        }
    }

    /// The number of strips, as a constant where `WORDS` implies it, so that loops unroll.
    #[inline(always)]
    fn strips(&self) -> usize {
        if WORDS == 1 { self.strips } else { 7 + WORDS.ilog2() as usize }
    }

    /// Counts, for each variant of `tilings[own]`, the other `tilings` that solve it. Plane `p`
    /// holds bit `p` of every count.
    #[inline(always)]
    fn count_rivals(&mut self, tilings: &[Ends], own: usize) -> [VariantSet<WORDS>; LOW_PLANES] {
        let strips = self.strips();
        for (ends, marks) in tilings[own][..strips].iter().zip(&self.x_on_end) {
            self.x_on_cell[usize::from(ends[0])] = marks[0];
            self.x_on_cell[usize::from(ends[1])] = marks[1];
        }
        self.high_planes.clear();
        let mut planes = [VariantSet::EMPTY; LOW_PLANES];
        for other in 0..tilings.len() - 1 {
            let rival = &tilings[other + usize::from(other >= own)];
            let x_on = |cell: u8| self.x_on_cell[usize::from(cell)];
            let mut solved = x_on(rival[0][0]);
            for &[a, b] in &rival[1..strips] {
                solved = solved.and(x_on(a).xor(x_on(b)));
            }
            let carry = increment(&mut planes, solved);
            if !carry.is_empty() {
                let carry = increment(&mut self.high_planes, carry);
                self.high_planes.extend((!carry.is_empty()).then_some(carry));
            }
        }
        planes
    }

    /// Adds `weight` to `histogram[n]` for each variant of `tilings[own]` with `n` solutions.
    /// Returns the unique variants and the greatest `n`.
    #[inline(always)]
    fn tally(
        &mut self,
        tilings: &[Ends],
        own: usize,
        weight: u64,
        histogram: &mut [u64],
    ) -> (VariantSet<WORDS>, usize) {
        let planes = self.count_rivals(tilings, own);
        let with_low_bits = |mut variants: VariantSet<WORDS>, rivals: usize| {
            for (bit, &plane) in planes.iter().enumerate() {
                variants = variants.keep(plane, rivals >> bit & 1 == 1);
            }
            variants
        };
        let mut most = 0;
        let mut unique = VariantSet::EMPTY;
        for high in 0..1 << self.high_planes.len() {
            let mut variants = self.every_variant;
            for (bit, &plane) in self.high_planes.iter().enumerate() {
                variants = variants.keep(plane, high >> bit & 1 == 1);
            }
            if high == 0 {
                unique = with_low_bits(variants, 0);
            }
            let fewest = (high << LOW_PLANES) + 1;
            for (low, total) in histogram[fewest..fewest + (1 << LOW_PLANES)].iter_mut().enumerate()
            {
                let count = with_low_bits(variants, low).len();
                *total += count * weight;
                most = std::hint::select_unpredictable(count > 0, fewest + low, most);
            }
        }
        (unique, most)
    }
}

/// Adds one to the counter of each variant in `carry`, and returns those that overflow.
#[inline(always)]
fn increment<const WORDS: usize>(
    planes: &mut [VariantSet<WORDS>],
    mut carry: VariantSet<WORDS>,
) -> VariantSet<WORDS> {
    for plane in planes {
        (*plane, carry) = (plane.xor(carry), plane.and(carry));
    }
    carry
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn count_variants<const WORDS: usize>(strips: &Strips, groups: &EndpointGroups) -> VariantCensus {
    let mut gatherer = Gatherer::new(strips);
    let mut counter = Counter::<WORDS>::new(strips.board().strips());
    let mut unique = vec![[0; WORDS]; groups.tilings()];
    let mut max_solutions = vec![0; groups.tilings()];
    let mut same_endpoints = vec![0; groups.tilings()];
    // Both count tilings, so a board or a set is counted once for each tiling that it has.
    let (mut by_solutions, mut by_set_size) = (Vec::new(), Vec::new());

    for (size, run) in groups.runs() {
        by_solutions
            .resize((size * strips.symmetries()).next_power_of_two().max(1 << LOW_PLANES) + 1, 0);
        by_set_size.resize(by_solutions.len(), 0);
        for group in run.chunks_exact(size) {
            gatherer.gather(group);
            let tilings = &gatherer.tilings;
            for (own, (member, class_size)) in group.iter().zip(&gatherer.class_sizes).enumerate() {
                let (only_own, most) = counter.tally(tilings, own, *class_size, &mut by_solutions);
                by_set_size[tilings.len()] += class_size;
                let row = member.row as usize;
                unique[row] = only_own.0;
                max_solutions[row] = most as u32;
                same_endpoints[row] = tilings.len() as u32;
            }
        }
    }
    VariantCensus {
        unique: unique.into_flattened(),
        max_solutions,
        same_endpoints,
        boards_by_solutions: divide_by_index(by_solutions),
        endpoint_sets_by_tilings: divide_by_index(by_set_size),
    }
}

fn divide_by_index(mut counts: Vec<u64>) -> Vec<u64> {
    for (index, count) in (0..).zip(&mut counts).skip(1) {
        assert!(*count % index == 0, "a group of tilings is incomplete");
        *count /= index;
    }
    counts
}
