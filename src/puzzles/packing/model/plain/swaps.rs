//! Finds the swap that leads from one configuration to another.

use super::lift::Lift;
use super::rules::{Motion, Pieces, PlainRules};
use crate::grid::set_bits;
use crate::puzzles::packing::model::PlacementId;

impl PlainRules {
    /// A swap of `k` or fewer composites that leads from one configuration to the other, if any does.
    pub fn swap(&self, from: &[PlacementId], to: &[PlacementId], k: u8) -> Option<Vec<Lift>> {
        let all = self.all_pieces();
        Matcher { rules: self, from, to }.fill(all, all, k)
    }

    pub fn is_swap(&self, from: &[PlacementId], to: &[PlacementId], k: u8) -> bool {
        self.swap(from, to, k).is_some()
    }

    /// The swap of the fewest composites, if `max_swap` are enough.
    pub fn smallest_swap(
        &self,
        from: &[PlacementId],
        to: &[PlacementId],
        max_swap: u8,
    ) -> Option<Vec<Lift>> {
        (1..=max_swap).find_map(|k| self.swap(from, to, k))
    }
}

/// Matches the *pieces* of `from` with the *places* of `to`, a composite at a time.
struct Matcher<'a> {
    rules: &'a PlainRules,
    from: &'a [PlacementId],
    to: &'a [PlacementId],
}

impl Matcher<'_> {
    /// How `k` or fewer composites of `pieces` can move so that they all fill `places`.
    fn fill(&self, pieces: Pieces, places: Pieces, k: u8) -> Option<Vec<Lift>> {
        let Self { rules, from, to } = *self;
        let must_move = pieces & !self.followers(pieces, Motion::IDENTITY, places);
        let Some(pivot) = set_bits(must_move).next() else { return Some(Vec::new()) };
        let composites_left = k.checked_sub(1)?;
        // If there are composites enough, each piece goes alone to a place that no other keeps.
        let goes_alone = must_move.count_ones() <= k.into();
        let may_follow = if goes_alone { 0 } else { pieces ^ 1 << pivot };

        for place in set_bits(places & rules.same_kind[pivot]) {
            if goes_alone && set_bits(pieces).any(|piece| from[piece] == to[place]) {
                continue;
            }
            for motion in rules.motions(from[pivot], to[place]) {
                let followers = self.followers(may_follow, motion, places);
                // The last composite must hold all that is still to move.
                if composites_left == 0 && must_move & !followers != 1 << pivot {
                    continue;
                }
                let beside = rules.touching(from, pivot, followers);
                let mut swap = None;
                rules.any_composite(from, 1 << pivot, beside, followers, &mut |composite| {
                    let landings =
                        set_bits(composite).map(|piece| self.landing(piece, motion, places));
                    let filled = landings.fold(0, |filled, place| filled | place);
                    swap = self.fill(pieces ^ composite, places ^ filled, composites_left);
                    if let Some(lifts) = &mut swap {
                        lifts.push(Lift { pieces: composite, turn: rules.turns[motion.turn] });
                    }
                    swap.is_some()
                });
                if swap.is_some() {
                    return swap;
                }
            }
        }
        None
    }

    /// Those of `pieces` that the motion carries onto one of `places`.
    fn followers(&self, pieces: Pieces, motion: Motion, places: Pieces) -> Pieces {
        let mut followers = 0;
        for piece in set_bits(pieces) {
            followers |= Pieces::from(self.landing(piece, motion, places) != 0) << piece;
        }
        followers
    }

    /// The one of `places` onto which the motion carries `piece`, as a set that may be empty.
    fn landing(&self, piece: usize, motion: Motion, places: Pieces) -> Pieces {
        let figure = self.rules.moved(self.from[piece], motion);
        let mut landing = 0;
        for place in set_bits(self.rules.same_kind[piece]) {
            landing |= Pieces::from(self.rules.as_it_lies(self.to[place]) == figure) << place;
        }
        landing & places
    }
}
