//! Roots: the placements of the two longest strips, where every search starts.

use super::{PackedTiling, PlacementId, Strips};

/// Disjoint placements of the two longest strips. On 1x1 it has the only strip twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root {
    pub longest: PlacementId,
    pub second: PlacementId,
}

impl Root {
    fn images(self, strips: &Strips) -> impl Iterator<Item = Self> {
        (0..strips.symmetries()).map(move |symmetry| Self {
            longest: strips.image(symmetry, self.longest),
            second: strips.image(symmetry, self.second),
        })
    }

    /// The distinct images of this root, least first.
    pub fn orbit(self, strips: &Strips) -> Vec<Self> {
        let mut orbit: Vec<Self> = self.images(strips).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// Only a symmetric root has tilings that are images of one another.
    pub fn is_symmetric(self, strips: &Strips) -> bool {
        self.images(strips).skip(1).any(|image| image == self)
    }

    /// Of the `tilings` of a leading root, those that are stored, each with the size of its class.
    #[inline]
    pub fn stored<'a>(
        self,
        strips: &'a Strips,
        tilings: &'a [PackedTiling],
    ) -> impl Iterator<Item = (&'a PackedTiling, u8)> {
        let is_symmetric = self.is_symmetric(strips);
        let full_size = strips.symmetries() as u8;
        let stored = tilings.iter().filter(move |tiling| !is_symmetric || strips.is_stored(tiling));
        stored.map(move |tiling| {
            (tiling, if is_symmetric { strips.class_size(tiling) } else { full_size })
        })
    }
}

/// The least root of each orbit, in order. Searching these alone is what breaks the symmetry.
pub fn leading_roots(strips: &Strips) -> Vec<Root> {
    let length = strips.board().strips();
    if length == 1 {
        return vec![Root { longest: 0, second: 0 }];
    }
    let mut roots = Vec::new();
    for longest in strips.of_length(length) {
        if (0..strips.symmetries()).any(|symmetry| strips.image(symmetry, longest) < longest) {
            continue;
        }
        for second in strips.of_length(length - 1) {
            let root = Root { longest, second };
            let is_disjoint = strips.cells(longest).is_disjoint(strips.cells(second));
            if is_disjoint && root.images(strips).all(|image| image >= root) {
                roots.push(root);
            }
        }
    }
    roots
}
