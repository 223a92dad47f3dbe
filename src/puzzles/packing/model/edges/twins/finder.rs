//! Tries one pair of configurations from each orbit under the board's symmetries, and gives each share its images.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::candidates::{TwinSearch, set_of};
use super::motions::Motions;
use crate::error::Result;
use crate::puzzles::packing::model::Share;
use crate::puzzles::packing::model::edges::edge::{Edge, Progress};
use crate::puzzles::packing::model::edges::links::Linked;
use crate::puzzles::packing::model::poses::Poses;

/// Each with the least swap that leads to it.
type Neighbours = Vec<(u32, u8)>;

/// The configurations up to symmetry. They are known by their indices in the list.
struct Orbits {
    /// For each symmetry, the image of each configuration. The identity is among them.
    images: Vec<Vec<u32>>,
    /// For each configuration, the least of its images.
    leader_of: Vec<u32>,
    /// Each leader, and its edges to the orbits that are no earlier, once some share has needed them.
    leaders: Vec<(u32, OnceLock<Neighbours>)>,
}

impl Orbits {
    fn new(motions: &Motions, all: &Linked) -> Self {
        let sets = Vec::from_iter(all.configurations.iter().map(set_of));
        let index_of: FxHashMap<_, u32> = sets.iter().copied().zip(0..).collect();
        let mut images = vec![Vec::from_iter(all.indices())];
        for symmetry in motions.of_the_board() {
            let image = |&set| index_of.get(&motions.image(symmetry, set)).copied();
            // Cells that must be covered can make the configurations less symmetric than the board.
            images.extend(sets.iter().map(image).collect::<Option<Vec<u32>>>());
        }
        let least_image =
            |index: u32| images.iter().map(|image| image[index as usize]).fold(index, u32::min);
        let leader_of = Vec::from_iter(all.indices().map(least_image));
        let leaders = all.indices().filter(|&index| leader_of[index as usize] == index);
        Self {
            leaders: leaders.map(|leader| (leader, OnceLock::new())).collect(),
            images,
            leader_of,
        }
    }
}

/// It must always be given the same list.
pub struct TwinFinder {
    motions: Motions,
    max_swap: u8,
    orbits: OnceLock<Orbits>,
}

impl TwinFinder {
    /// Gives `None` if the swaps are too large for it, or the placements too many.
    pub fn new(poses: &Poses, max_swap: u8) -> Option<Self> {
        if max_swap > TwinSearch::MOST_SWAP {
            return None;
        }
        Some(Self { motions: Motions::new(poses)?, max_swap, orbits: OnceLock::new() })
    }

    /// Finds the edges whose rarest common link `share` owns, and returns those that `progress` did not take.
    pub fn search(&self, all: &Linked, share: Share, progress: Progress) -> Result<Vec<Edge>> {
        let orbits = self.orbits.get_or_init(|| Orbits::new(&self.motions, all));
        let mut search = TwinSearch::new(&self.motions);
        let mut edges = Vec::new();
        let leaders = orbits.leaders.len();
        for step in progress.resume_at as usize..leaders {
            // Shares that run together take the leaders from opposite ends, and so seldom wait for each other.
            let number = if share.index.is_multiple_of(2) { step } else { leaders - 1 - step };
            let (leader, ref known) = orbits.leaders[number];
            let neighbours =
                known.get_or_init(|| self.neighbours(&mut search, all, orbits, leader));

            let mut found = Vec::new();
            for image in &orbits.images {
                for &(neighbour, swap) in neighbours {
                    let ends = [leader, neighbour].map(|end| image[end as usize]);
                    let link = all.rarest_common_link(ends).expect("neighbours share a link");
                    if link as usize % share.of == share.index {
                        let [first, second] = ends.map(|end| all.positions[end as usize]);
                        found.push(Edge {
                            source: first.min(second),
                            target: first.max(second),
                            swap,
                        });
                    }
                }
            }
            found.sort_unstable();
            found.dedup();
            edges.extend(found);
            (progress.report)(step as u128 + 1, &mut edges)?;
        }
        Ok(edges)
    }

    fn neighbours(
        &self,
        search: &mut TwinSearch,
        all: &Linked,
        orbits: &Orbits,
        leader: u32,
    ) -> Neighbours {
        search.set_source(all.configurations.get(leader as usize));
        let mut neighbours = Vec::new();
        for target in leader + 1..all.indices().end {
            if orbits.leader_of[target as usize] >= leader
                && let Some(swap) =
                    search.least_swap(all.configurations.get(target as usize), self.max_swap)
            {
                neighbours.push((target, swap));
            }
        }
        neighbours
    }
}
