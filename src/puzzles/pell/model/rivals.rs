//! The number of solutions of every clue variant, for all of a tiling's variants at once.
//!
//! For a tiling, each endpoint has the set of variants that mark it X. A rival on the same endpoints
//! solves exactly the variants in which each of its judged strips has unlike ends and its 1-strip is an
//! X. Adding those sets in bit-sliced counters gives every variant's solution count.

use super::endpoints::{EndpointTables, Member};
use super::groups::Groups;
use super::outcome::Outcome;
use super::{MAX_STRIPS, Strips};
use crate::grid::{Cells, Symmetry, set_bits};
use crate::simd::{Counts, multiversion, prefetch};

/// Histograms of the whole space. Both count tilings, so a clue board or an endpoint set stands once
/// for each tiling that it has.
#[derive(Default)]
pub struct Histograms {
    by_solutions: Vec<u64>,
    by_same_endpoints: Vec<u64>,
}

impl Histograms {
    fn make_room(&mut self, largest_value: usize) {
        for histogram in [&mut self.by_solutions, &mut self.by_same_endpoints] {
            histogram.resize(histogram.len().max(largest_value + 1), 0);
        }
    }

    /// At index `n`, the clue boards that have `n` solutions.
    pub fn boards_by_solutions(&self) -> Vec<u64> {
        divide_by_index(&self.by_solutions)
    }

    /// At index `n`, the endpoint sets that have `n` tilings.
    pub fn endpoint_sets_by_tilings(&self) -> Vec<u64> {
        divide_by_index(&self.by_same_endpoints)
    }
}

/// Turns counts of tilings into counts of groups, where a group at index `n` has `n` tilings.
fn divide_by_index(counts: &[u64]) -> Vec<u64> {
    let mut groups = counts.to_vec();
    for (index, count) in (0..).zip(&mut groups).skip(1) {
        assert!(*count % index == 0, "a group of tilings is incomplete");
        *count /= index;
    }
    groups
}

/// The [`Rivals`] whose sets are just wide enough for a board.
pub enum AnyRivals<'a> {
    Two(Box<Rivals<'a, 2>>),
    Four(Box<Rivals<'a, 4>>),
    Eight(Box<Rivals<'a, 8>>),
}

impl<'a> AnyRivals<'a> {
    pub fn new(strips: &'a Strips, tables: &'a EndpointTables) -> Self {
        match strips.board().variants() {
            ..=128 => Self::Two(Box::new(Rivals::new(strips, tables))),
            256 => Self::Four(Box::new(Rivals::new(strips, tables))),
            _ => Self::Eight(Box::new(Rivals::new(strips, tables))),
        }
    }

    /// The words of an [`Outcome`] for each of `members`, in order.
    pub fn outcomes(&mut self, members: &[Member]) -> Vec<u64> {
        match self {
            Self::Two(rivals) => rivals.outcomes(members),
            Self::Four(rivals) => rivals.outcomes(members),
            Self::Eight(rivals) => rivals.outcomes(members),
        }
    }

    /// Gives the histograms of all that it has judged, and starts them afresh.
    pub fn take_histograms(&mut self) -> Histograms {
        std::mem::take(match self {
            Self::Two(rivals) => &mut rivals.histograms,
            Self::Four(rivals) => &mut rivals.histograms,
            Self::Eight(rivals) => &mut rivals.histograms,
        })
    }
}

/// Where each strip of a turned tiling ends: first the image of the stored strip's lower end, so
/// that variants keep the numbers they have in the stored tiling. Cells are scaled, which saves a
/// shift in the innermost loop.
type Ends = [[u8; 2]; MAX_STRIPS];

/// With up to this many planes, trying every count is quicker than finding those that occur.
const FEW_PLANES: usize = 4;

/// Room for the widest set at any byte, so that no index needs a check.
const SLOT_WORDS: usize = 256 * 2 + 8;

/// No set lies across two lines of the cache.
#[repr(align(64))]
struct Aligned<T>(T);

/// Judges the variants of tilings, one endpoint set at a time. A set of variants has `WORDS` words,
/// which is 2 for up to 8 strips, 4 for 9 and 8 for 10.
pub struct Rivals<'a, const WORDS: usize> {
    strips: &'a Strips,
    tables: &'a EndpointTables,
    every_variant: Cells<WORDS>,
    /// For each strip, the variants with X on its lower end, and on its higher end.
    x_on_end: Aligned<[[Cells<WORDS>; 2]; MAX_STRIPS]>,
    /// For each endpoint of the tiling in hand, the variants with X on it.
    x_on_cell: Aligned<[u64; SLOT_WORDS]>,
    /// The tilings on the endpoint set in hand: an image of each member, then any further images.
    tilings: Vec<Ends>,
    histograms: Histograms,
}

impl<'a, const WORDS: usize> Rivals<'a, WORDS> {
    /// The most strips that `WORDS` allows. Smaller boards are padded, so that loops unroll.
    const STRIPS: usize = 7 + WORDS.ilog2() as usize;

    /// What a cell is scaled by. Only the narrowest sets are padded, and so need bytes beyond the cells.
    const SCALE: usize = if WORDS == 2 { 2 } else { 4 };

    fn new(strips: &'a Strips, tables: &'a EndpointTables) -> Self {
        let exists = |variant: usize| variant < strips.board().variants();
        let x_on_end = std::array::from_fn(|strip| {
            [0, 1].map(|end| {
                // The 1-strip is an X in every variant.
                let has_x = |variant: usize| strip == 0 || variant >> (strip - 1) & 1 == end;
                Cells::matching(|variant| exists(variant) && has_x(variant))
            })
        });
        Self {
            strips,
            tables,
            every_variant: Cells::matching(exists),
            x_on_end: Aligned(x_on_end),
            x_on_cell: Aligned([0; SLOT_WORDS]),
            tilings: Vec::new(),
            histograms: Histograms::default(),
        }
    }

    fn outcomes(&mut self, members: &[Member]) -> Vec<u64> {
        let groups = Groups::new(members);
        let mut outcomes = vec![0; members.len() * (WORDS + 1)];
        for (size, run) in groups.runs() {
            let most_tilings = (size * self.strips.symmetries()).next_power_of_two();
            // The narrowest counter has two values, even for a lone tiling on a board with no symmetry.
            self.histograms.make_room(most_tilings.max(2));
            count_run(self, members, run, size, &mut outcomes);
        }
        outcomes
    }

    /// Adds the image of `member` under `symmetry` to the tilings in hand.
    #[inline(always)]
    fn push_image(&mut self, member: &Member, symmetry: usize) {
        // A strip that the board lacks ends on two cells that it lacks, which every tiling pairs.
        let mut ends: Ends =
            std::array::from_fn(|strip| [128 + 4 * strip as u8, 130 + 4 * strip as u8]);
        let count = self.strips.board().strips();
        for (strip, ends) in ends[..Self::STRIPS].iter_mut().enumerate() {
            if WORDS > 2 || strip < count {
                let turned =
                    self.tables.turned_ends(member.tiling[strip])[symmetry % Symmetry::COUNT];
                // One product scales both cells.
                *ends = (u16::from_ne_bytes(turned) * Self::SCALE as u16).to_ne_bytes();
            }
        }
        self.tilings.push(ends);
    }

    /// On a symmetric endpoint set a class can have several tilings. Returns the size of the class.
    #[cold]
    fn push_further_images(&mut self, member: &Member) -> u64 {
        let mut seen = Vec::new();
        for symmetry in set_bits(member.symmetries.into()) {
            let image = self.strips.tiling_image(symmetry, &member.tiling);
            if seen.contains(&image) {
                continue;
            }
            // The first image is in hand already.
            if !seen.is_empty() {
                self.push_image(member, symmetry);
            }
            seen.push(image);
        }
        let endpoint_sets = self.strips.symmetries() / member.symmetries.count_ones() as usize;
        (endpoint_sets * seen.len()) as u64
    }

    /// Where the set of a cell is in `x_on_cell`.
    #[inline(always)]
    fn slot(scaled_cell: u8) -> std::ops::Range<usize> {
        let start = usize::from(scaled_cell) * (WORDS / Self::SCALE);
        start..start + WORDS
    }

    /// Counts, for each variant of the tiling at `judged`, the other tilings that solve it.
    #[inline(always)]
    fn count_rivals<const PLANES: usize>(&mut self, judged: usize) -> Counts<WORDS, PLANES> {
        for (ends, marks) in self.tilings[judged][..Self::STRIPS].iter().zip(&self.x_on_end.0) {
            self.x_on_cell.0[Self::slot(ends[0])].copy_from_slice(&marks[0].0);
            self.x_on_cell.0[Self::slot(ends[1])].copy_from_slice(&marks[1].0);
        }
        let x_on = |cell| {
            Cells(self.x_on_cell.0[Self::slot(cell)].try_into().expect("a slot is WORDS long"))
        };
        let mut counts = Counts::all(0);
        for (index, pair) in self.tilings.windows(2).enumerate() {
            // Steps over `judged` without a branch.
            let rival = &pair[usize::from(index >= judged)];
            let mut solved = x_on(rival[0][0]);
            for &[a, b] in &rival[1..Self::STRIPS] {
                solved = solved & (x_on(a) ^ x_on(b));
            }
            counts.increment(solved);
        }
        counts
    }

    /// As [`Self::judge`], for a class of full size that has no rival.
    #[inline(always)]
    fn judge_alone(&mut self, outcome: &mut [u64]) {
        let variants = self.every_variant.len();
        let class_size = self.strips.symmetries() as u64;
        self.histograms.by_solutions[1] += variants as u64 * class_size;
        self.histograms.by_same_endpoints[1] += class_size;
        outcome[..WORDS].copy_from_slice(&self.every_variant.0);
        outcome[WORDS] = Outcome::pack_counts(variants, 1, 1);
    }

    /// Adds the tiling at `judged`, which stands for `class_size` tilings, to the histograms and to `outcome`.
    #[inline(always)]
    fn judge<const PLANES: usize>(&mut self, judged: usize, class_size: u64, outcome: &mut [u64]) {
        let rivals = self.count_rivals::<PLANES>(judged);
        let by_rivals = &mut self.histograms.by_solutions[1..];
        let mut most = 0;
        if PLANES <= FEW_PLANES {
            for (count, total) in by_rivals[..1 << PLANES].iter_mut().enumerate() {
                let variants = rivals.equal_to(count, self.every_variant).len() as u64;
                *total += variants * class_size;
                most = std::hint::select_unpredictable(variants > 0, count, most);
            }
        } else {
            let mut left = self.every_variant;
            while !left.is_empty() {
                let (variants, count) = rivals.greatest(left);
                by_rivals[count] += variants.len() as u64 * class_size;
                most = most.max(count);
                left = left ^ variants;
            }
        }
        self.histograms.by_same_endpoints[self.tilings.len()] += class_size;
        let unique = rivals.equal_to(0, self.every_variant);
        outcome[..WORDS].copy_from_slice(&unique.0);
        outcome[WORDS] = Outcome::pack_counts(unique.len(), most + 1, self.tilings.len());
    }
}

/// Judges `run`: positions in `members`, which make up groups of `size` each.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_run<const WORDS: usize>(
    rivals: &mut Rivals<'_, WORDS>,
    members: &[Member],
    run: &[u32],
    size: usize,
    outcomes: &mut [u64],
) {
    let mut class_sizes = vec![0; size];
    // Members lie far apart, so each is fetched a little over one group ahead.
    let mut upcoming = run.iter().skip(size + 2);
    for group in run.chunks_exact(size) {
        let first = &members[group[0] as usize];
        if size == 1 && first.symmetries.count_ones() == 1 {
            prefetch(members, upcoming.next().map_or(0, |&position| position as usize));
            rivals.judge_alone(&mut outcomes[group[0] as usize * (WORDS + 1)..][..WORDS + 1]);
            continue;
        }
        rivals.tilings.clear();
        for &position in group {
            let member = &members[position as usize];
            prefetch(members, upcoming.next().map_or(0, |&position| position as usize));
            rivals.push_image(member, member.symmetries.trailing_zeros() as usize);
        }
        let is_symmetric = first.symmetries.count_ones() > 1;
        for (class_size, &position) in class_sizes.iter_mut().zip(group) {
            *class_size = if is_symmetric {
                rivals.push_further_images(&members[position as usize])
            } else {
                rivals.strips.symmetries() as u64
            };
        }
        for (judged, (&position, &class_size)) in group.iter().zip(&class_sizes).enumerate() {
            let outcome = &mut outcomes[position as usize * (WORDS + 1)..][..WORDS + 1];
            // A counter needs just enough planes for the number of rivals.
            match rivals.tilings.len() {
                ..=2 => rivals.judge::<1>(judged, class_size, outcome),
                3..=4 => rivals.judge::<2>(judged, class_size, outcome),
                5..=8 => rivals.judge::<3>(judged, class_size, outcome),
                9..=16 => rivals.judge::<4>(judged, class_size, outcome),
                17..=64 => rivals.judge::<6>(judged, class_size, outcome),
                _ => rivals.judge::<32>(judged, class_size, outcome),
            }
        }
    }
}
