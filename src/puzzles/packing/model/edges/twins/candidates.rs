//! Picks the few motions that could belong to a swap between a source and a target.

use super::motions::{Motions, Set};
use super::split::{Composite, Split};
use crate::grid::{Cells, set_bits};
use crate::puzzles::packing::model::PlacementId;
use crate::simd::{Counts, multiversion};

const WORDS: usize = 4;

/// Some of a block of consecutive motions.
type Block = Cells<WORDS>;

/// The bits of a counter. A threshold beyond them is lowered, which only lets more motions through.
const PLANES: usize = 3;

/// Compares one source with any number of targets.
pub struct TwinSearch<'a> {
    motions: &'a Motions,
    source: Set,
    /// For each motion, where it puts the source's pieces.
    images: Vec<Set>,
    /// For each block of motions and each placement, the motions that put some piece of the source there.
    carriers: Vec<[Block; Set::CAPACITY]>,
}

pub fn set_of(ids: &[PlacementId]) -> Set {
    ids.iter().fold(Set::EMPTY, |set, &id| set | Set::cell(id.into()))
}

impl<'a> TwinSearch<'a> {
    /// It finds no swap of more composites than this.
    pub const MOST_SWAP: u8 = 2;

    pub fn new(motions: &'a Motions) -> Self {
        Self {
            motions,
            source: Set::EMPTY,
            images: vec![Set::EMPTY; motions.count()],
            carriers: vec![
                [Block::EMPTY; Set::CAPACITY];
                motions.count().div_ceil(Block::CAPACITY)
            ],
        }
    }

    pub fn set_source(&mut self, ids: &[PlacementId]) {
        self.source = set_of(ids);
        self.images.fill(Set::EMPTY);
        self.carriers.as_flattened_mut().fill(Block::EMPTY);
        for &id in ids {
            for &(motion, to) in &self.motions.landings[usize::from(id)] {
                self.images[motion].insert(to);
                self.carriers[motion / Block::CAPACITY][to].insert(motion % Block::CAPACITY);
            }
        }
    }

    /// Returns the least k, up to `limit`, for which a k-swap leads from the source to another configuration.
    pub fn least_swap(&self, target: &[PlacementId], limit: u8) -> Option<u8> {
        let target = set_of(target);
        (1..=limit).find(|&swap| is_swap(self, target, swap))
    }

    /// Offers `accept` each motion that fills all of `places`, until it takes one.
    #[inline(always)]
    fn any_filling(&self, places: Set, mut accept: impl FnMut(usize) -> bool) -> bool {
        for (block, carriers) in self.carriers.iter().enumerate() {
            let mut filling = Block::FULL;
            places.visit(
                #[inline(always)]
                |place| filling = filling & carriers[place],
            );
            if any_of(block, filling, &mut accept) {
                return true;
            }
        }
        false
    }

    /// The same, for each motion that fills at least `least` of `places`.
    #[inline(always)]
    fn any_filling_some(
        &self,
        places: Set,
        least: usize,
        mut accept: impl FnMut(usize) -> bool,
    ) -> bool {
        for (block, carriers) in self.carriers.iter().enumerate() {
            let mut counts =
                Counts::<WORDS, PLANES>::all((1_usize << PLANES).saturating_sub(least));
            let mut enough = Block::EMPTY;
            places.visit(
                #[inline(always)]
                |place| enough = enough | counts.increment(carriers[place]),
            );
            if any_of(block, enough, &mut accept) {
                return true;
            }
        }
        false
    }

    /// The largest composite of a motion that fills `place`.
    #[inline(always)]
    fn composite(&self, motion: usize, target: Set, place: usize) -> Composite {
        Composite { motion, possible: self.motions.component(self.images[motion] & target, place) }
    }

    #[inline(always)]
    fn can_split(&self, target: Set, composites: [Composite; 2]) -> bool {
        let Self { motions, source, .. } = *self;
        Split { motions, source, target, staying: source & target, composites }.is_possible()
    }

    /// Whether some second composite makes a swap with `first`.
    #[inline(always)]
    fn has_partner(&self, target: Set, first: Composite) -> bool {
        let needed = target - self.source - first.possible;
        if needed.is_empty() {
            return self.has_any_partner(target, first);
        }
        self.any_filling(
            needed,
            #[inline(always)]
            |motion| {
                let second = self.composite(motion, target, needed.first());
                needed.is_within(second.possible) && self.can_split(target, [first, second])
            },
        )
    }

    /// The same, where `first` could fill every new place by itself.
    #[cold]
    fn has_any_partner(&self, target: Set, first: Composite) -> bool {
        let left_behind =
            self.source - target - self.motions.preimage(first.motion, first.possible);
        let tried =
            if left_behind.is_empty() { self.source } else { Set::cell(left_behind.first()) };
        let mut landings = tried.cells().flat_map(|piece| &self.motions.landings[piece]);
        landings.any(|&(motion, place)| {
            if !target.contains(place) || !self.motions.image(motion, left_behind).is_within(target)
            {
                return false;
            }
            let second = self.composite(motion, target, place);
            // Each composite is tried once.
            let is_new = !left_behind.is_empty() || second.possible.first() == place;
            is_new && self.can_split(target, [first, second])
        })
    }
}

#[inline(always)]
fn any_of(block: usize, motions: Block, accept: &mut impl FnMut(usize) -> bool) -> bool {
    if motions.is_empty() {
        return false;
    }
    for (word, bits) in (block * WORDS..).zip(motions.0) {
        for bit in set_bits(bits) {
            if accept(64 * word + bit) {
                return true;
            }
        }
    }
    false
}

/// Whether so many composites, which are one or two, can fill the places that the source lacks.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn is_swap(search: &TwinSearch<'_>, target: Set, swap: u8) -> bool {
    let new = target - search.source;
    if new.len() <= swap.into() {
        return true;
    }
    if swap == 1 {
        return search.any_filling(
            new,
            #[inline(always)]
            |motion| {
                let nothing = Composite { motion, possible: Set::EMPTY };
                search.can_split(target, [search.composite(motion, target, new.first()), nothing])
            },
        );
    }
    // One of the two composites fills at least half of the new places.
    let half = new.len().div_ceil(2);
    search.any_filling_some(
        new,
        half,
        #[inline(always)]
        |motion| {
            let mut untried = search.images[motion] & new;
            while untried.len() >= half {
                let first = search.composite(motion, target, untried.first());
                if (first.possible & new).len() >= half && search.has_partner(target, first) {
                    return true;
                }
                untried = untried - first.possible;
            }
            false
        },
    )
}
