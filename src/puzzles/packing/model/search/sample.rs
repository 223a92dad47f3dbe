//! Estimates the size of the search from a random sample of each of its levels.
//!
//! This is Knuth's estimate of a backtrack tree, with many paths kept at once as in Rubinstein's
//! stochastic enumeration. It uses a fixed seed, since task counts depend on it.

use std::iter::successors;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::stock::{Kinds, Start};
use super::tree::Tree;
use crate::puzzles::packing::model::Configurations;

pub struct Sample {
    /// At index `n`, roughly the partial configurations that the search visits `n` pieces after the least start.
    pub nodes: Vec<f64>,
    /// The estimated number of configurations.
    pub configurations: f64,
    /// Some configurations, each as likely as any other.
    pub found: Configurations,
    /// Whether no node was left out, so that `found` has every configuration.
    pub is_complete: bool,
    /// The nodes that the sample itself visited.
    pub visited: u64,
}

/// Keeps up to `width` of the items that it is offered, each with the same chance.
struct Reservoir<T> {
    width: usize,
    kept: Vec<T>,
    offered: u64,
}

impl<T> Reservoir<T> {
    #[inline]
    fn offer(&mut self, item: T, rng: &mut ChaCha8Rng) {
        self.offered += 1;
        if self.kept.len() < self.width {
            self.kept.push(item);
        } else if let Some(slot) = self.kept.get_mut((rng.next_u64() % self.offered) as usize) {
            *slot = item;
        }
    }
}

impl Sample {
    /// Some `starts` may have one more piece down than the others.
    pub(super) fn take(tree: &impl Tree, kinds: &Kinds, starts: &[Start], width: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let roots = |down: usize| {
            let at_depth = starts.iter().filter(move |start| start.down == down);
            at_depth.map(|start| (tree.root(start.free, start.stock), start.placed, start))
        };
        let least_down = starts.iter().map(|start| start.down).min().unwrap_or(0);
        let mut level = Vec::from_iter(roots(least_down));
        let mut nodes = vec![level.len() as f64];
        let mut visited = 0;
        // Each node of `level` stands for this many of the whole search.
        let mut weight = 1.0;
        for down in least_down..kinds.pieces() {
            let mut children = Reservoir { width, kept: Vec::new(), offered: 0 };
            for root in roots(down + 1) {
                children.offer(root, &mut rng);
            }
            for &(parent, mut placed, start) in &level {
                for node in successors(Some(parent), |&node| tree.with_window(node)) {
                    tree.for_each_fit(node, |child, id| {
                        placed[down] = id;
                        children.offer((child, placed, start), &mut rng);
                    });
                }
            }
            nodes.push(children.offered as f64 * weight);
            weight *= children.offered.max(1) as f64 / children.kept.len().max(1) as f64;
            visited += children.offered;
            level = children.kept;
        }

        let mut with_images = Reservoir { width, kept: Vec::new(), offered: 0 };
        for (_, placed, start) in &level {
            with_images.offer(*placed, &mut rng);
            for image in &start.images {
                with_images.offer(kinds.image(placed, image), &mut rng);
            }
        }
        let per_leaf = with_images.offered as f64 / level.len().max(1) as f64;
        let configurations = nodes[nodes.len() - 1] * per_leaf;
        let is_complete = weight == 1.0 && with_images.offered <= width as u64;

        let mut stored: Vec<_> =
            with_images.kept.iter().map(|placed| kinds.in_stored_order(placed)).collect();
        // Sorted, they compress about as the search's own order does.
        stored.sort_unstable();
        let mut found = Configurations::new(kinds.pieces());
        for ids in &stored {
            found.push(ids[..kinds.pieces()].iter().copied());
        }
        Self { nodes, configurations, found, is_complete, visited }
    }
}
