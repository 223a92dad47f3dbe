//! Tests whether the first bodies of a row fall into few rigid sets, for one source and hundreds of targets at once.

use super::relations::{Row, slot};
use crate::grid::Cells;
use crate::simd::{Formula, Wide};

/// The number of bodies that it looks at.
const SCREENED_BODIES: usize = 8;

/// The slots of their pairs come first in a row.
const SCREENED_SLOTS: usize = slot(SCREENED_BODIES - 2, SCREENED_BODIES - 1) + 1;

/// It tells only so many values of a relation apart. That lets a few more pairs pass, and keeps its table in the cache.
const VALUES: usize = 64;

/// A greater swap would need more bodies than a row has.
const MOST_SWAP: usize = 4;

/// Some of the targets.
pub type Targets = Cells<8>;

/// It fills one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Holders(Targets);

pub struct Screen {
    /// For each slot and each value of it, the targets that have that value.
    holders: Box<[[Holders; VALUES]; SCREENED_SLOTS]>,
}

impl Screen {
    pub fn new() -> Self {
        let holders = vec![[Holders(Targets::EMPTY); VALUES]; SCREENED_SLOTS];
        Self { holders: holders.try_into().ok().expect("it has that length") }
    }

    /// Makes up to [`Targets::CAPACITY`] rows the targets. The last targets must have been unloaded.
    #[inline(always)]
    pub fn load(&mut self, targets: &[Row]) {
        for (target, row) in targets.iter().enumerate().take(Targets::CAPACITY) {
            for (holders, &value) in self.holders.iter_mut().zip(row) {
                holders[usize::from(value) % VALUES].0.insert(target);
            }
        }
    }

    #[inline(always)]
    pub fn unload(&mut self, targets: &[Row]) {
        if targets.len() > VALUES / 2 {
            return self.holders.as_flattened_mut().fill(Holders(Targets::EMPTY));
        }
        for row in targets {
            for (holders, &value) in self.holders.iter_mut().zip(row) {
                holders[usize::from(value) % VALUES].0 = Targets::EMPTY;
            }
        }
    }

    /// Returns the targets in which at most `SWAP` bodies after the first keep their relation to no earlier
    /// body. Each of those begins a new rigid set.
    #[inline(always)]
    pub fn passing<const SWAP: usize>(&self, source: &Row) -> Targets {
        Cells(Passing::<SWAP> { screen: self, source }.evaluate())
    }
}

struct Passing<'a, const SWAP: usize> {
    screen: &'a Screen,
    source: &'a Row,
}

impl<const SWAP: usize> Formula for Passing<'_, SWAP> {
    #[inline(always)]
    fn apply<V: Copy>(
        self,
        load: impl Fn(&Wide) -> V,
        and: impl Fn(V, V) -> V,
        or: impl Fn(V, V) -> V,
    ) -> V {
        let alike = |slot: usize| {
            load(&self.screen.holders[slot][usize::from(self.source[slot]) % VALUES].0.0)
        };
        // At index `n`, the targets in which at most `n` bodies have begun a set.
        let mut at_most = [load(&Targets::FULL.0); MOST_SWAP + 1];
        // The bodies are written out, so that the compiler unrolls the loops within.
        macro_rules! count {
            ($($body:literal)*) => {$(
                let mut joined = alike(slot(0, $body));
                for earlier in 1..$body {
                    joined = or(joined, alike(slot(earlier, $body)));
                }
                for sets in (1..=SWAP).rev() {
                    at_most[sets] = or(at_most[sets - 1], and(at_most[sets], joined));
                }
                at_most[0] = and(at_most[0], joined);
            )*};
        }
        at_most[0] = alike(slot(0, 1));
        count!(2 3 4 5 6 7);
        at_most[SWAP]
    }
}
