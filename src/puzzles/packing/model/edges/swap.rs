//! The fewest composites whose swap leads from one configuration to another.
//!
//! Take a piece that has to move. For each rigid motion that puts it where the target has such a
//! piece, lift it with connected pieces that the same motion also puts right, and go on with the rest.
//!
//! Throughout, `pieces` are the source's pieces that have not been lifted, and `places` are the
//! target's pieces on which nothing has been put.

use crate::grid::{Bitboard, Grid, set_bits};
use crate::puzzles::packing::model::poses::{Pose, PoseVector, Poses, orientation};
use crate::puzzles::packing::model::{PlacementId, Puzzle};
use crate::simd::lanes::LANES;
use crate::simd::{lanes, multiversion};

/// A set of pieces, with a bit for each index in the puzzle's list.
type Pieces = u64;

const MAX_PIECES: usize = Pieces::BITS as usize;

/// It is a power of two, so that a remainder can spare a bounds check.
const TURN_SLOTS: usize = Grid::MOST_RIGID_TURNS.next_power_of_two();

/// A rigid motion: a turn about the origin, and then a translation.
#[derive(Clone, Copy)]
struct Motion {
    turn: usize,
    shift: Pose,
}

impl Motion {
    const IDENTITY: Self = Self { turn: 0, shift: 0 };
}

/// The motions that put one piece on any of some places. Unlike a closure, this inlines, and so gets
/// the caller's vector instructions.
struct Motions<'a> {
    /// The piece's pose after each turn.
    poses: &'a [PoseVector],
    /// A bit for each turn that the grid has.
    all_turns: u32,
    targets: &'a [Pose; MAX_PIECES],
    /// The places that are still to come.
    places: Pieces,
    /// The pose of the place in hand.
    target: Pose,
    /// A bit for each turn that is still to come for that place.
    turns: u32,
}

impl Iterator for Motions<'_> {
    type Item = Motion;

    #[inline(always)]
    fn next(&mut self) -> Option<Motion> {
        if self.turns == 0 {
            self.target = self.targets[set_bits(self.places).next()?];
            self.places &= self.places - 1;
            // The place holds a piece of the same kind, so at least one turn fits.
            let wanted = [orientation(self.target); LANES];
            for poses in self.poses.iter().rev() {
                let fitting = lanes::equal(&poses.map(orientation), &wanted);
                self.turns = self.turns << LANES | u32::from(fitting);
            }
            self.turns &= self.all_turns;
        }
        let turn = self.turns.trailing_zeros() as usize;
        self.turns &= self.turns - 1;
        Some(Motion { turn, shift: self.target - self.poses.as_flattened()[turn] })
    }
}

/// Compares one source configuration with any number of targets.
pub struct SwapSearch<'a> {
    poses: &'a Poses,
    piece_count: usize,
    /// For each piece, the pieces of its kind.
    same_kind: Vec<Pieces>,
    /// Whether some kind has several pieces.
    has_repeats: bool,
    /// The pieces that two different motions can put right: symmetric ones, and repeated ones. Any
    /// other piece that follows a composite's motion may as well be lifted with it.
    ambiguous: Pieces,
    /// The source's poses, by piece and then by turn.
    source: [&'a [PoseVector]; MAX_PIECES],
    /// The same poses, by turn and then by piece.
    source_by_turn: [[Pose; MAX_PIECES]; TURN_SLOTS],
    /// For each piece, those that it touches in the source.
    touching: [Pieces; MAX_PIECES],
    target: [Pose; MAX_PIECES],
    /// The pieces whose placement the target does not have.
    changed: Pieces,
}

impl<'a> SwapSearch<'a> {
    pub fn new(puzzle: &Puzzle, poses: &'a Poses) -> Self {
        let mut same_kind = Vec::new();
        let mut has_repeats = false;
        let mut ambiguous = 0;
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            let kind = puzzle.pieces_of_kind(piece.kind);
            let is_repeated = Bitboard(kind).has_several();
            let is_symmetric = piece.shape.orientations().len() < poses.turns;
            if is_repeated || is_symmetric {
                ambiguous |= 1 << index;
            }
            has_repeats |= is_repeated;
            same_kind.push(kind);
        }
        Self {
            poses,
            piece_count: same_kind.len(),
            same_kind,
            has_repeats,
            ambiguous,
            source: [&[]; MAX_PIECES],
            source_by_turn: [[0; MAX_PIECES]; TURN_SLOTS],
            touching: [0; MAX_PIECES],
            target: [0; MAX_PIECES],
            changed: 0,
        }
    }

    #[inline(always)]
    pub fn set_source(&mut self, configuration: &[PlacementId]) {
        for (piece, &id) in configuration.iter().enumerate() {
            self.source[piece] = self.poses.turned(id);
            let (by_vector, _) = self.source_by_turn.as_chunks_mut::<LANES>();
            for (by_turn, poses) in by_vector.iter_mut().zip(self.source[piece]) {
                for (turned, &pose) in by_turn.iter_mut().zip(poses) {
                    turned[piece] = pose;
                }
            }
        }
        self.poses.find_touching(configuration, &mut self.touching);
    }

    /// Returns the least k, up to `limit`, for which a k-swap leads from the source to `target`.
    #[inline(always)]
    pub fn least_swap(&mut self, target: &[PlacementId], limit: u8) -> Option<u8> {
        for (pose, &id) in self.target.iter_mut().zip(target) {
            *pose = self.poses.lying(id);
        }
        let all = Pieces::MAX >> (MAX_PIECES - self.piece_count);
        if self.has_repeats {
            self.align_repeats();
        }
        self.changed = all & !self.carried_to_same_index(Motion::IDENTITY);
        let fewest = fewest_composites(self, all, all, limit);
        (fewest <= limit).then_some(fewest)
    }

    /// Renumbers the target's repeated pieces, so that a placement that both have is the same piece's.
    fn align_repeats(&mut self) {
        for piece in 0..self.piece_count {
            let pose = self.source_by_turn[0][piece];
            let mut twins = set_bits(self.same_kind[piece]);
            if let Some(twin) = twins.find(|&twin| self.target[twin] == pose) {
                self.target.swap(piece, twin);
            }
        }
    }

    /// Returns the pieces that `motion` puts on the target's piece of the same index. The bits above
    /// the last piece mean nothing.
    #[inline(always)]
    fn carried_to_same_index(&self, motion: Motion) -> Pieces {
        // The remainder changes nothing, but spares a bounds check.
        let turned = &self.source_by_turn[motion.turn % TURN_SLOTS];
        let (source_vectors, _) = turned.as_chunks::<LANES>();
        let (target_vectors, _) = self.target.as_chunks::<LANES>();
        let vectors =
            source_vectors.iter().zip(target_vectors).take(self.piece_count.div_ceil(LANES));
        let mut carried = 0;
        for (index, (sources, targets)) in vectors.enumerate() {
            let moved = sources.map(|pose| pose + motion.shift);
            carried |= u64::from(lanes::equal(&moved, targets)) << (index * LANES);
        }
        carried
    }

    /// Returns the one of `places` on which `motion` puts `piece`, as a set that may be empty.
    #[inline(always)]
    fn landing(&self, piece: usize, motion: Motion, places: Pieces) -> Pieces {
        let moved = [self.source_by_turn[motion.turn % TURN_SLOTS][piece] + motion.shift; LANES];
        let (target_vectors, _) = self.target.as_chunks::<LANES>();
        let mut matches = 0;
        for targets in target_vectors[..self.piece_count.div_ceil(LANES)].iter().rev() {
            matches = matches << LANES | u64::from(lanes::equal(&moved, targets));
        }
        matches & places
    }

    /// Returns every motion that puts `piece` on one of `places`.
    #[inline(always)]
    fn motions(&self, piece: usize, places: Pieces) -> Motions<'_> {
        Motions {
            poses: self.source[piece],
            all_turns: (1 << self.poses.turns) - 1,
            targets: &self.target,
            places: self.same_kind[piece] & places,
            target: 0,
            turns: 0,
        }
    }

    /// Returns those of `pieces` that cannot stay: the target lacks their placement, or its place is
    /// taken.
    #[inline(always)]
    fn displaced(&self, pieces: Pieces, places: Pieces) -> Pieces {
        pieces & (self.changed | !places)
    }

    /// Returns those of `pieces` that `motion` puts on one of `places`.
    #[inline(always)]
    fn followers(&self, motion: Motion, pieces: Pieces, places: Pieces) -> Pieces {
        if !self.has_repeats {
            return self.carried_to_same_index(motion) & pieces;
        }
        let mut followers = 0;
        for piece in set_bits(pieces) {
            followers |= u64::from(self.landing(piece, motion, places) != 0) << piece;
        }
        followers
    }

    /// Returns those of `places` on which `motion` puts the pieces of `composite`.
    #[inline(always)]
    fn places_filled(&self, motion: Motion, composite: Pieces, places: Pieces) -> Pieces {
        if !self.has_repeats {
            return composite;
        }
        let mut filled = 0;
        for piece in set_bits(composite) {
            filled |= self.landing(piece, motion, places);
        }
        filled
    }

    /// Floods from `start` through the `allowed` pieces.
    #[inline(always)]
    fn flood(&self, start: Pieces, allowed: Pieces) -> Flood {
        let mut reached = 0;
        let mut touched = 0;
        let mut waiting = start;
        while waiting != 0 {
            // The remainder changes nothing, but spares a bounds check.
            let piece = waiting.trailing_zeros() as usize % MAX_PIECES;
            reached |= 1 << piece;
            touched |= self.touching[piece];
            waiting = (waiting | touched & allowed) & !reached;
        }
        Flood { reached, touched }
    }
}

struct Flood {
    /// The pieces from which the flood began, and all that it reached.
    reached: Pieces,
    /// The pieces that touch one of those.
    touched: Pieces,
}

/// Returns the fewest composites that take `pieces` to `places`, or `limit + 1` if that is fewer.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fewest_composites(search: &SwapSearch<'_>, pieces: Pieces, places: Pieces, limit: u8) -> u8 {
    let displaced = search.displaced(pieces, places);
    if displaced == 0 {
        return 0;
    }
    // A piece that only one motion puts right makes the search branch least.
    let unambiguous = displaced & !search.ambiguous;
    let pivots = if unambiguous == 0 { displaced } else { unambiguous };
    let pivot = pivots.trailing_zeros() as usize;
    // Each displaced piece can be lifted alone.
    let mut best = (limit + 1).min(displaced.count_ones() as u8);
    for motion in search.motions(pivot, places) {
        if best <= 1 {
            break;
        }
        let followers = search.followers(motion, pieces, places);
        // To do better than two composites, this one must hold every displaced piece.
        if best > 2 || displaced & !followers == 0 {
            let attempt = Attempt { motion, pieces, places, displaced };
            best = best_with_composite(search, &attempt, 1 << pivot, followers, best);
        }
    }
    best
}

/// Returns whether `limit` composites of `pieces` could hold all of `needed`, if they were free to
/// overlap.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn may_hold(
    search: &SwapSearch<'_>,
    needed: Pieces,
    pieces: Pieces,
    places: Pieces,
    limit: u8,
) -> bool {
    if needed.count_ones() <= limit.into() {
        return true;
    }
    if limit == 0 {
        return false;
    }
    let pivot = needed.trailing_zeros() as usize;
    for motion in search.motions(pivot, places) {
        if limit == 1 && set_bits(needed).any(|piece| search.landing(piece, motion, places) == 0) {
            continue;
        }
        let largest = search.flood(1 << pivot, search.followers(motion, pieces, places)).reached;
        if may_hold(search, needed & !largest, pieces, places, limit - 1) {
            return true;
        }
    }
    false
}

/// The motion that is being tried for one composite, and what is left to do before it is lifted.
struct Attempt {
    motion: Motion,
    pieces: Pieces,
    places: Pieces,
    displaced: Pieces,
}

/// Tries each composite that grows from `core` through `allowed`, and returns the least number of
/// composites in all that it finds, or `best` if that is no more.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn best_with_composite(
    search: &SwapSearch<'_>,
    attempt: &Attempt,
    core: Pieces,
    mut allowed: Pieces,
    mut best: u8,
) -> u8 {
    let Flood { reached: composite, touched } = search.flood(core, allowed & !search.ambiguous);
    let pieces = attempt.pieces ^ composite;
    let places = attempt.places ^ search.places_filled(attempt.motion, composite, attempt.places);
    // Each ambiguous piece that could join is first taken in, and then left out for good.
    for piece in set_bits(touched & allowed & !composite) {
        // Repeated pieces can make up very many composites, so check first that the rest can follow.
        if search.has_repeats {
            let largest = search.flood(composite, allowed).reached;
            let left_out = search.displaced(pieces & !largest, places);
            if !may_hold(search, left_out, pieces, places, best - 2) {
                return best;
            }
        }

        best = best_with_composite(search, attempt, composite | 1 << piece, allowed, best);
        allowed ^= 1 << piece;
        // To do better than two composites, this one must hold every displaced piece.
        if best <= 1 || (best == 2 && attempt.displaced >> piece & 1 == 1) {
            return best;
        }
    }
    best.min(1 + fewest_composites(search, pieces, places, best - 2))
}
