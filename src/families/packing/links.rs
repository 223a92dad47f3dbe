//! The links of a configuration: what a swap leaves intact.
//!
//! A configuration has a link for each piece's placement, and one for the form of each pair of
//! pieces that touch. A swap of k composites keeps the placement of every piece that stays, and a
//! spanning tree of touching pairs in each composite. So two configurations of n pieces that are a
//! k-swap apart share at least n - k links.

use rustc_hash::FxHashMap;

use super::Configurations;
use super::poses::Poses;
use crate::search::prefetch;

/// Links are numbered from the rarest to the commonest.
pub type Link = u32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Feature {
    Placement(u16),
    /// With repeated pieces a form can occur again in one configuration; each time is a new link.
    Pair {
        form: u64,
        repeat: u8,
    },
}

/// A link as one configuration has it.
#[derive(Clone, Copy)]
pub struct Tie {
    pub link: Link,
    /// The two things tied, the lower first: [`BOARD`], or a piece's position plus one.
    pub ends: [u8; 2],
}

/// What a piece's placement ties it to.
pub const BOARD: u8 = 0;

/// Every configuration's ties, in the order of their links.
pub struct Links {
    starts: Vec<usize>,
    ties: Vec<Tie>,
    /// For each link, the one that every configuration with its placement or form has.
    first_repeats: Vec<Link>,
}

impl Links {
    pub fn new(poses: &Poses, configurations: &Configurations) -> Self {
        let mut numbers: FxHashMap<Feature, Link> = FxHashMap::default();
        let mut uses: Vec<(usize, Feature)> = Vec::new();
        let (mut starts, mut ties) = (vec![0], Vec::new());
        let mut forms = Vec::new();
        for configuration in configurations.iter() {
            let mut add = |feature, ends| {
                let link = *numbers.entry(feature).or_insert_with(|| {
                    uses.push((0, feature));
                    uses.len() as Link - 1
                });
                uses[link as usize].0 += 1;
                ties.push(Tie { link, ends });
            };
            forms.clear();
            for (end, &id) in (1..).zip(configuration) {
                add(Feature::Placement(id), [BOARD, end]);
                for (other_end, &other) in
                    (1..end).zip(configuration).filter(|&(_, &other)| poses.touch(id, other))
                {
                    let form = poses.pair_form(id, other);
                    let repeat = forms.iter().filter(|&&seen| seen == form).count() as u8;
                    add(Feature::Pair { form, repeat }, [other_end, end]);
                    forms.push(form);
                }
            }
            starts.push(ties.len());
        }

        uses.sort_unstable();
        let mut ranks = vec![0; uses.len()];
        for (rank, (_, feature)) in (0..).zip(&uses) {
            ranks[numbers[feature] as usize] = rank;
        }
        ties.iter_mut().for_each(|tie| tie.link = ranks[tie.link as usize]);
        starts
            .windows(2)
            .for_each(|range| ties[range[0]..range[1]].sort_unstable_by_key(|tie| tie.link));
        let first_repeat = |&(_, feature): &(usize, Feature)| match feature {
            Feature::Pair { form, .. } => Feature::Pair { form, repeat: 0 },
            placement => placement,
        };
        let first_repeats =
            uses.iter().map(|entry| ranks[numbers[&first_repeat(entry)] as usize]).collect();
        Self { starts, ties, first_repeats }
    }

    pub fn distinct(&self) -> usize {
        self.first_repeats.len()
    }

    #[inline(always)]
    pub fn first_repeat(&self, link: Link) -> Link {
        self.first_repeats[link as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, configuration: u32) {
        let ties = self.of(configuration);
        (0..3).for_each(|part| prefetch(ties, part * ties.len() / 2));
    }

    #[inline(always)]
    pub fn of(&self, configuration: u32) -> &[Tie] {
        let index = configuration as usize;
        &self.ties[self.starts[index]..self.starts[index + 1]]
    }
}
