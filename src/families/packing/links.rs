//! The links of a configuration: what a swap leaves intact.
//!
//! A configuration has a link for each piece's placement, and one for the form of each pair of
//! pieces that touch. A swap of k composites keeps the placement of every piece that stays, and a
//! spanning tree of touching pairs in each composite. So two configurations of n pieces that are a
//! k-swap apart share at least n - k links.

use rustc_hash::FxHashMap;

use super::Configurations;
use super::poses::Poses;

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

/// Every configuration's links, in rising order.
pub struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
    distinct: usize,
}

impl Links {
    pub fn new(poses: &Poses, configurations: &Configurations) -> Self {
        let mut numbers: FxHashMap<Feature, Link> = FxHashMap::default();
        let mut uses: Vec<(usize, Feature)> = Vec::new();
        let (mut starts, mut links) = (vec![0], Vec::new());
        let mut forms = Vec::new();
        for configuration in configurations.iter() {
            let mut add = |feature| {
                let link = *numbers.entry(feature).or_insert_with(|| {
                    uses.push((0, feature));
                    uses.len() as Link - 1
                });
                uses[link as usize].0 += 1;
                links.push(link);
            };
            forms.clear();
            for (piece, &id) in configuration.iter().enumerate() {
                add(Feature::Placement(id));
                for &other in configuration[..piece].iter().filter(|&&other| poses.touch(id, other))
                {
                    let form = poses.pair_form(id, other);
                    add(Feature::Pair {
                        form,
                        repeat: forms.iter().filter(|&&seen| seen == form).count() as u8,
                    });
                    forms.push(form);
                }
            }
            starts.push(links.len());
        }

        uses.sort_unstable();
        let mut ranks = vec![0; uses.len()];
        for (rank, (_, feature)) in (0..).zip(&uses) {
            ranks[numbers[feature] as usize] = rank;
        }
        links.iter_mut().for_each(|link| *link = ranks[*link as usize]);
        starts.windows(2).for_each(|range| links[range[0]..range[1]].sort_unstable());
        Self { starts, links, distinct: uses.len() }
    }

    pub fn distinct(&self) -> usize {
        self.distinct
    }

    #[inline(always)]
    pub fn of(&self, configuration: u32) -> &[Link] {
        let index = configuration as usize;
        &self.links[self.starts[index]..self.starts[index + 1]]
    }
}
