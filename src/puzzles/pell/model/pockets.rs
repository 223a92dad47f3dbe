//! A quick test that rules out most regions that strips of different lengths cannot fill.

use crate::grid::{Bitboard, Rect};

/// Only the 1-strip can fill an isolated cell, and only the 2-strip an isolated pair. No strip may end on
/// the cells `passed_through`, so each of those needs two neighbours.
#[inline(always)]
pub fn may_be_filled(rect: &Rect, free: Bitboard, passed_through: Bitboard) -> bool {
    let loose = rect.loose(free);
    let isolated = rect.isolated(free);
    let Bitboard(paired) = loose & rect.neighbours(loose);
    let has_two_pairs = Bitboard(paired & paired.wrapping_sub(1)).has_several();
    !isolated.has_several() & !has_two_pairs & loose.is_disjoint(passed_through)
}
