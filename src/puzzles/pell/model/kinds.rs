//! Sorts the tilings of one part of a census into kinds, and keeps a count and an example of each.

use rustc_hash::FxHashMap;

use super::endpoints::{EndpointTables, Member};
use super::middle::{Half, Lister};
use super::outcome::{Outcome, outcome_words};
use super::rivals::{AnyRivals, Histograms};
use super::{PackedTiling, PlacementId, Strips};
use crate::grid::{Bitboard, set_bits};

/// What the tilings of one row of `witnesses` have in common. Rows are sorted by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub unique_variants: u32,
    pub max_solutions: u32,
    pub same_endpoints: u32,
}

/// The classes of one kind.
#[derive(Clone, Copy)]
pub struct Witnessed {
    pub tilings: u64,
    pub classes: u64,
    /// Taking the least makes it independent of the order in which they come.
    pub least: PackedTiling,
}

impl Witnessed {
    pub const NONE: Self = Self { tilings: 0, classes: 0, least: [PlacementId::MAX; _] };

    pub fn offer(&mut self, tiling: PackedTiling) {
        if tiling.iter().rev().lt(self.least.iter().rev()) {
            self.least = tiling;
        }
    }
}

/// What some whole endpoint sets hold.
pub struct Kinds {
    pub witnessed: Vec<(Kind, Witnessed)>,
    pub histograms: Histograms,
}

/// Judges tilings that all end on the same probes.
pub struct KindSorter<'a> {
    strips: &'a Strips,
    tables: &'a EndpointTables,
    rivals: AnyRivals<'a>,
    /// A bit for each symmetry that leaves those probes as they are.
    keeping_probes: u8,
    /// For each placement, the least of its images.
    least_images: Vec<PlacementId>,
    /// A kind is known by its outcomes' word of counts.
    witnessed: FxHashMap<u64, Witnessed>,
}

impl<'a> KindSorter<'a> {
    /// The tilings must end on the probes `ends`, and on no others.
    pub fn new(strips: &'a Strips, tables: &'a EndpointTables, ends: Bitboard) -> Self {
        let board = strips.board();
        let mut keeping_probes = 0;
        for (number, &symmetry) in board.symmetries().iter().enumerate() {
            keeping_probes |= u8::from(board.rect().image(symmetry, ends) == ends) << number;
        }
        let least_image = |id| {
            (0..strips.symmetries()).map(|symmetry| strips.image(symmetry, id)).fold(id, Ord::min)
        };
        Self {
            strips,
            tables,
            rivals: AnyRivals::new(strips, tables),
            keeping_probes,
            least_images: (0..strips.placements().len() as PlacementId).map(least_image).collect(),
            witnessed: FxHashMap::default(),
        }
    }

    /// Judges one of the lists that `lister` has dealt.
    pub fn sort_list(&mut self, lister: &Lister, halves: &[Half]) {
        let member = |ends: Bitboard, tiling| Member { endpoints: ends.0, tiling, symmetries: 1 };
        lister.spell_out(halves, member, |members| {
            if self.keeping_probes > 1 {
                self.keep_one_of_each_class(members);
            }
            self.sort_members(members);
        });
    }

    /// Gives what it has found, and starts afresh.
    pub fn take(&mut self) -> Kinds {
        let mut witnessed = Vec::new();
        for (counts, classes) in self.witnessed.drain() {
            let Outcome { unique_variants, max_solutions, same_endpoints, .. } =
                Outcome::from_words(&[counts]);
            witnessed.push((Kind { unique_variants, max_solutions, same_endpoints }, classes));
        }
        Kinds { witnessed, histograms: self.rivals.take_histograms() }
    }

    /// If the probes are symmetric, several tilings of a class end on them.
    fn keep_one_of_each_class(&self, members: &mut Vec<Member>) {
        self.tables.keep_least(members, self.keeping_probes);
        members.retain(|member| {
            let is_no_less =
                |symmetry| self.strips.tiling_image(symmetry, &member.tiling) >= member.tiling;
            set_bits(u64::from(member.symmetries & !1)).all(is_no_less)
        });
    }

    fn sort_members(&mut self, members: &[Member]) {
        let strips = self.strips;
        let longest = strips.board().strips() - 1;
        let outcomes = self.rivals.outcomes(members);
        for (member, words) in
            members.iter().zip(outcomes.chunks_exact(outcome_words(strips.board())))
        {
            let witnessed = self.witnessed.entry(words[words.len() - 1]).or_insert(Witnessed::NONE);
            witnessed.classes += 1;
            witnessed.tilings += match member.symmetries {
                1 => strips.symmetries() as u64,
                _ => strips.class_size(&member.tiling).into(),
            };
            // The longest strip alone rules out nearly every class as the example.
            if self.least_images[usize::from(member.tiling[longest])] <= witnessed.least[longest] {
                for symmetry in 0..strips.symmetries() {
                    witnessed.offer(strips.tiling_image(symmetry, &member.tiling));
                }
            }
        }
    }
}
