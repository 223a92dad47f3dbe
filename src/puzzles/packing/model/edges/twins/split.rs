//! Given the motions of two composites, decides which pieces each has.
//!
//! Each piece of the source stays, or goes with one of the motions, and so fills one place of the target. That is a perfect
//! matching, in which the pieces of each motion must be connected.

use super::motions::{Motions, Set};

/// One composite, as far as it is decided. Both sets are places in the target.
#[derive(Clone, Copy)]
pub struct Composite {
    pub motion: usize,
    /// The places that it may still fill.
    pub possible: Set,
}

#[derive(Clone, Copy)]
pub struct Split<'a> {
    pub motions: &'a Motions,
    pub source: Set,
    pub target: Set,
    /// The pieces that may still stay where they are.
    pub staying: Set,
    pub composites: [Composite; 2],
}

/// The members of just one of three sets.
#[inline(always)]
fn in_just_one(a: Set, b: Set, c: Set) -> Set {
    (a ^ b ^ c) - (a & b & c)
}

impl Split<'_> {
    /// Whether there is a way.
    pub fn is_possible(mut self) -> bool {
        if !self.narrow() {
            return false;
        }
        let [first, second] = self.composites.map(|composite| composite.possible);
        let undecided = self.target - in_just_one(first, second, self.staying);
        if undecided.is_empty() {
            return true;
        }
        // One composite that could fill that place either does, or does not.
        let place = Set::cell(undecided.first());
        let filler = usize::from(first.is_disjoint(place));
        let mut filling = self;
        filling.staying = self.staying - place;
        filling.composites[1 - filler].possible = self.composites[1 - filler].possible - place;
        self.composites[filler].possible = self.composites[filler].possible - place;
        filling.is_possible() || self.is_possible()
    }

    /// Drops what cannot be, until nothing changes. Returns `false` if that leaves a piece or a place with no partner.
    #[inline(always)]
    fn narrow(&mut self) -> bool {
        let motions = self.motions;
        loop {
            let staying = self.staying;
            let places = self.composites.map(|composite| composite.possible);
            if places[0] | places[1] | staying != self.target {
                return false;
            }
            let pieces = self
                .composites
                .map(|Composite { motion, possible }| motions.preimage(motion, possible));
            if pieces[0] | pieces[1] | staying != self.source {
                return false;
            }
            // A place that only one piece can fill takes that piece, and a piece that can go only one way takes its place.
            let sure_places = in_just_one(places[0], places[1], staying);
            let sure_pieces = in_just_one(pieces[0], pieces[1], staying);
            let sure_to_stay = staying & (sure_places | sure_pieces);
            let filled = [0, 1].map(|index| {
                places[index] & sure_places
                    | motions.image(self.composites[index].motion, pieces[index] & sure_pieces)
            });
            let lifted =
                [0, 1].map(|index| motions.preimage(self.composites[index].motion, filled[index]));

            self.staying = staying - filled[0] - filled[1] - lifted[0] - lifted[1];
            for (index, composite) in self.composites.iter_mut().enumerate() {
                let taken_pieces = pieces[index] & (lifted[1 - index] | sure_to_stay);
                let taken_places = filled[1 - index]
                    | sure_to_stay
                    | motions.image(composite.motion, taken_pieces);
                composite.possible = composite.possible - taken_places;
                if !filled[index].is_within(composite.possible) {
                    return false;
                }
                if !filled[index].is_empty() {
                    composite.possible =
                        motions.component(composite.possible, filled[index].first());
                }
            }
            if self.staying == staying
                && self.composites.map(|composite| composite.possible) == places
            {
                return true;
            }
        }
    }
}
