//! The links of a configuration: what a swap leaves intact.
//!
//! A configuration has a link for each piece's placement, and one for the form of each pair of
//! pieces that touch. A swap of k composites keeps the placement of every piece that stays, and a
//! spanning tree of touching pairs in each composite. So two configurations of n pieces that are a
//! k-swap apart share at least n - k links.

use rustc_hash::FxHashMap;

use crate::puzzles::packing::model::poses::Poses;
use crate::puzzles::packing::model::{Configurations, Placement, PlacementId, Puzzle};
use crate::simd::prefetch;

/// The number of a link. Links are numbered from the rarest to the commonest.
pub type Link = u32;

/// What a link stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Feature {
    Placement(PlacementId),
    /// With repeated pieces a form can occur again in one configuration; each time is a new link.
    Pair {
        form: u64,
        repeat: u8,
    },
}

impl Feature {
    /// Returns the first occurrence of the same placement or form.
    fn first_repeat(self) -> Self {
        match self {
            Self::Placement(_) => self,
            Self::Pair { form, .. } => Self::Pair { form, repeat: 0 },
        }
    }
}

/// A link as one configuration has it: between two of its bodies.
#[derive(Clone, Copy)]
pub struct Tie {
    pub link: Link,
    /// The lower body comes first. Each is [`BOARD`], or a piece's index plus one.
    pub ends: [u8; 2],
}

/// The body to which a piece's placement ties it.
const BOARD: u8 = 0;

/// Visits each feature of `configuration`, with the two bodies that it ties. `forms` is scratch space.
#[inline(always)]
fn for_each_feature(
    poses: &Poses,
    configuration: &[PlacementId],
    forms: &mut Vec<u64>,
    mut visit: impl FnMut(Feature, [u8; 2]),
) {
    forms.clear();
    for (body, &id) in (1..).zip(configuration) {
        visit(Feature::Placement(id), [BOARD, body]);
        for (earlier_body, &earlier_id) in (1..body).zip(configuration) {
            if !poses.touch(id, earlier_id) {
                continue;
            }
            let form = poses.pair_form(id, earlier_id);
            let repeat = forms.iter().filter(|&&seen| seen == form).count() as u8;
            visit(Feature::Pair { form, repeat }, [earlier_body, body]);
            forms.push(form);
        }
    }
}

/// Counts how often each link occurs. It must see every configuration, in any number of batches.
pub struct LinkCounts {
    poses: Poses,
    uses: FxHashMap<Feature, usize>,
    pub(super) configurations: usize,
}

impl LinkCounts {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        Self {
            poses: Poses::new(puzzle, placements),
            uses: FxHashMap::default(),
            configurations: 0,
        }
    }

    pub fn add(&mut self, configurations: &Configurations) {
        self.configurations += configurations.len();
        let mut forms = Vec::new();
        for configuration in configurations.iter() {
            for_each_feature(&self.poses, configuration, &mut forms, |feature, _| {
                *self.uses.entry(feature).or_default() += 1;
            });
        }
    }

    pub(super) fn into_numbering(self) -> Numbering {
        let ties = self.uses.values().sum();
        let most_uses = self.uses.values().copied().max().unwrap_or(0);
        let share = |&uses: &usize| uses as f64 / self.configurations as f64;
        let mut shares = Vec::from_iter(self.uses.values().map(share));
        // The order of a sum changes its last digits.
        shares.sort_unstable_by(f64::total_cmp);
        let mean_common = shares.iter().map(|share| share * share).sum();
        let mut by_rarity: Vec<(Feature, usize)> = self.uses.into_iter().collect();
        by_rarity.sort_unstable_by_key(|&(feature, uses)| (uses, feature));

        let features = || by_rarity.iter().map(|&(feature, _)| feature);
        let links: FxHashMap<Feature, Link> = features().zip(0..).collect();
        let first_repeats = features().map(|feature| links[&feature.first_repeat()]).collect();
        Numbering { poses: self.poses, links, first_repeats, ties, most_uses, mean_common }
    }
}

/// The number of each link of a puzzle.
pub struct Numbering {
    pub poses: Poses,
    links: FxHashMap<Feature, Link>,
    /// For each link, the one that every configuration with its placement or form has.
    first_repeats: Vec<Link>,
    /// The number of ties in all the configurations together.
    pub ties: usize,
    /// The number of configurations that have the commonest link.
    pub most_uses: usize,
    /// The mean number of links that two configurations have in common.
    pub mean_common: f64,
}

impl Numbering {
    pub fn link_count(&self) -> usize {
        self.first_repeats.len()
    }

    #[inline(always)]
    pub fn first_repeat(&self, link: Link) -> Link {
        self.first_repeats[link as usize]
    }
}

/// Some configurations, each with its ties in the order of their links.
#[derive(Clone)]
pub struct Linked {
    pub(super) configurations: Configurations,
    /// Where each stands in the list of all configurations. They rise.
    pub(super) positions: Vec<u32>,
    /// Where each configuration's ties start in `ties`, and then where the last ones end.
    starts: Vec<usize>,
    ties: Vec<Tie>,
}

impl Linked {
    pub(super) fn new(
        numbering: &Numbering,
        configurations: Configurations,
        positions: Vec<u32>,
    ) -> Self {
        let mut starts = vec![0];
        let mut ties: Vec<Tie> = Vec::new();
        let mut forms = Vec::new();
        for configuration in configurations.iter() {
            let start = ties.len();
            for_each_feature(&numbering.poses, configuration, &mut forms, |feature, ends| {
                ties.push(Tie { link: numbering.links[&feature], ends });
            });
            ties[start..].sort_unstable_by_key(|tie| tie.link);
            starts.push(ties.len());
        }
        Self { configurations, positions, starts, ties }
    }

    /// Returns the index of each of these configurations.
    pub(super) fn indices(&self) -> std::ops::Range<u32> {
        0..self.positions.len() as u32
    }

    pub(super) fn rarest_common_link(&self, [first, second]: [u32; 2]) -> Option<Link> {
        let (mut first, mut second) = (self.ties(first), self.ties(second));
        loop {
            let (link, other_link) = (first.first()?.link, second.first()?.link);
            if link == other_link {
                return Some(link);
            }
            first = &first[usize::from(link < other_link)..];
            second = &second[usize::from(other_link < link)..];
        }
    }

    /// Starts loading the beginning, middle and end of a configuration's ties.
    #[inline(always)]
    pub(super) fn prefetch(&self, configuration: u32) {
        let ties = self.ties(configuration);
        prefetch(ties, 0);
        prefetch(ties, ties.len() / 2);
        prefetch(ties, ties.len());
    }

    #[inline(always)]
    pub(super) fn ties(&self, configuration: u32) -> &[Tie] {
        let index = configuration as usize;
        &self.ties[self.starts[index]..self.starts[index + 1]]
    }
}
