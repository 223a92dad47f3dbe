//! Finds the swap that leads from one configuration to another.

use super::lift::Lift;
use super::rules::{Motion, Pieces, PlainRules};
use crate::grid::{Bitboard, set_bits};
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
        let must_move = |&piece: &usize| set_bits(places).all(|place| to[place] != from[piece]);
        let Some(pivot) = set_bits(pieces).find(must_move) else { return Some(Vec::new()) };
        let composites_left = k.checked_sub(1)?;
        // If there are composites enough, each piece goes alone to a place that no other keeps.
        let goes_alone = set_bits(pieces).filter(must_move).count() <= k.into();
        let may_follow = if goes_alone { 0 } else { pieces };

        for place in set_bits(places) {
            if goes_alone && set_bits(pieces).any(|piece| from[piece] == to[place]) {
                continue;
            }
            for motion in rules.motions(from[pivot], to[place]) {
                let landing = |piece: usize| self.landing(piece, motion, places);
                let Bitboard(followers) =
                    set_bits(may_follow).filter(|&piece| landing(piece).is_some()).collect();
                let mut swap = None;
                rules.any_composite(from, 1 << pivot, followers, &mut |composite| {
                    let Bitboard(filled) = set_bits(composite).filter_map(landing).collect();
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

    /// Which of `places` the motion carries `piece` onto, if any.
    fn landing(&self, piece: usize, motion: Motion, places: Pieces) -> Option<usize> {
        let figure = self.rules.moved(self.from[piece], motion);
        set_bits(places).find(|&place| self.rules.as_it_lies(self.to[place]) == figure)
    }
}
