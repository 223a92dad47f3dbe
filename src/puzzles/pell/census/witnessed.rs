//! What a task of a census of witnesses has found so far, and its records in a journal.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::engine::Tally;
use crate::puzzles::pell::model::{Kind, Kinds, PackedTiling, Witnessed};
use crate::stage_kit::indexed;

const HISTOGRAMS: [&str; 2] = ["boards_by_solutions", "endpoint_sets_by_tilings"];

/// A kind and its classes, as a journal has them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SavedKind {
    tilings: u64,
    classes: u64,
    kind: [u32; 3],
    least: PackedTiling,
}

/// A record is the two histograms, each after its length, and then the kinds.
pub fn record(kinds: &Kinds) -> Vec<u64> {
    let mut words = Vec::new();
    let histograms = &kinds.histograms;
    for histogram in [histograms.boards_by_solutions(), histograms.endpoint_sets_by_tilings()] {
        words.push(histogram.len() as u64);
        words.extend(histogram);
    }
    for &(kind, Witnessed { tilings, classes, least }) in &kinds.witnessed {
        let kind = [kind.unique_variants, kind.max_solutions, kind.same_endpoints];
        words.extend(bytemuck::cast_slice::<_, u64>(&[SavedKind {
            tilings,
            classes,
            kind,
            least,
        }]));
    }
    words
}

#[derive(Default)]
pub struct Found {
    kinds: FxHashMap<Kind, Witnessed>,
    tally: Tally,
}

impl Found {
    /// Adds what a [`record`] holds.
    pub fn add(&mut self, mut words: &[u64]) {
        for name in HISTOGRAMS {
            let (histogram, rest) = words[1..].split_at(words[0] as usize);
            self.tally.count(name, indexed(histogram));
            words = rest;
        }
        for &SavedKind { tilings, classes, kind, least } in bytemuck::cast_slice(words) {
            let [unique_variants, max_solutions, same_endpoints] = kind;
            let kind = Kind { unique_variants, max_solutions, same_endpoints };
            let known = self.kinds.entry(kind).or_insert(Witnessed::NONE);
            known.tilings += tilings;
            known.classes += classes;
            known.offer(least);
        }
    }

    /// The kinds in order, and the task's tally.
    pub fn into_rows(mut self) -> (Vec<(Kind, Witnessed)>, Tally) {
        let mut rows = Vec::from_iter(self.kinds);
        rows.sort_unstable_by_key(|&(kind, _)| kind);
        let by_unique_variants =
            rows.iter().map(|(kind, witnessed)| (kind.unique_variants.into(), witnessed.tilings));
        self.tally.count("tilings_by_unique_variants", by_unique_variants);
        (rows, self.tally)
    }
}
