//! Roots: the placements of the two longest strips, where every search starts.

use super::{PlacementId, Strips};

/// Disjoint placements of the two longest strips. On 1x1, the only strip twice.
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
}

/// The least root of each orbit, in order. Searching these alone is what breaks the symmetry.
pub fn leading_roots(strips: &Strips) -> Vec<Root> {
    let length = strips.board().strips();
    if length == 1 {
        return vec![Root { longest: 0, second: 0 }];
    }
    strips
        .of_length(length)
        .filter(|&id| (0..strips.symmetries()).all(|symmetry| strips.image(symmetry, id) >= id))
        .flat_map(|longest| {
            strips.of_length(length - 1).map(move |second| Root { longest, second })
        })
        .filter(|root| strips.cells(root.longest).is_disjoint(strips.cells(root.second)))
        .filter(|root| root.images(strips).all(|image| image >= *root))
        .collect()
}
