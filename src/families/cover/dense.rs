//! The end of a search, once so few options are left that a set of them is a few words.

use multiversion::multiversion;

use super::sparse::Sparse;
use super::{Problem, Visit};
use crate::grid::set_bits;
use crate::search::Bits;

const WORDS: usize = 4;

/// The most options, and the most primary items.
pub const CAPACITY: usize = 64 * WORDS;

type Set = Bits<WORDS>;

#[derive(Clone, Copy)]
struct DenseOption {
    number: u32,
    /// The options that share an item with it, itself included.
    rivals: Set,
    primaries: Set,
}

pub struct Dense {
    options: Vec<DenseOption>,
    /// For each uncovered primary item, the options that have it.
    holders: [Set; CAPACITY],
    /// Scratch space: the same for each of the problem's items, and each option's place in `options`.
    item_holders: Vec<Set>,
    places: Vec<u8>,
}

impl Dense {
    pub fn new(problem: &Problem) -> Self {
        Self {
            options: Vec::new(),
            holders: [Set::EMPTY; CAPACITY],
            item_holders: vec![Set::EMPTY; problem.names.len()],
            places: vec![0; problem.options()],
        }
    }

    /// Visits every way to finish `chosen`. Returns false if the visitor stopped it.
    pub fn finish(
        &mut self,
        problem: &Problem,
        state: &Sparse,
        chosen: &mut Vec<u32>,
        visit: &mut dyn Visit,
    ) -> bool {
        self.options.clear();
        for (index, &item) in state.uncovered().iter().enumerate() {
            for number in state.options(item) {
                let place = &mut self.places[number as usize];
                if self.options.get(usize::from(*place)).is_none_or(|own| own.number != number) {
                    *place = self.options.len() as u8;
                    self.options.push(DenseOption {
                        number,
                        rivals: Set::EMPTY,
                        primaries: Set::EMPTY,
                    });
                }
                self.options[usize::from(*place)].primaries.insert(index);
            }
        }
        for (place, option) in self.options.iter().enumerate() {
            problem
                .items(option.number)
                .iter()
                .for_each(|&item| self.item_holders[item as usize].insert(place));
        }
        for option in &mut self.options {
            let holders =
                problem.items(option.number).iter().map(|&item| self.item_holders[item as usize]);
            option.rivals = holders.fold(Set::EMPTY, Set::or);
        }
        for (holders, &item) in self.holders.iter_mut().zip(state.uncovered()) {
            *holders = self.item_holders[item as usize];
        }
        for &item in self.options.iter().flat_map(|option| problem.items(option.number)) {
            self.item_holders[item as usize] = Set::EMPTY;
        }
        descend(self, Set::FULL, Set::of(0..state.uncovered().len()), chosen, visit)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend(
    dense: &Dense,
    live: Set,
    uncovered: Set,
    chosen: &mut Vec<u32>,
    visit: &mut dyn Visit,
) -> bool {
    if uncovered.is_empty() {
        return visit.solution(chosen);
    }
    // The count in the high bits, so that the least key is the tightest item.
    let mut least = u64::MAX;
    for (word, bits) in uncovered.0.into_iter().enumerate() {
        for item in set_bits(bits).map(|bit| 64 * word + bit) {
            least = least.min(dense.holders[item].and(live).len() << 8 | item as u64);
            if least >> 8 == 0 {
                return true;
            }
        }
    }
    let mut is_going = visit.goes_on();
    dense.holders[least as u8 as usize].and(live).for_each(
        #[inline(always)]
        |place| {
            let DenseOption { number, rivals, primaries } = &dense.options[place];
            chosen.push(*number);
            is_going = is_going
                && descend(
                    dense,
                    live.without(*rivals),
                    uncovered.without(*primaries),
                    chosen,
                    visit,
                );
            chosen.pop();
        },
    );
    is_going
}
