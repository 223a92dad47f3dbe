//! The configurations whose keys for one triple lie in a range, sorted into groups.

use std::ops::Range;

use super::relations::Relations;
use super::triple::Triple;
use crate::error::Result;
use crate::puzzles::packing::model::{Configurations, PlacementId};

/// Visits all the configurations in order, many at a time.
pub type Scan<'a> = &'a dyn Fn(&mut dyn FnMut(&Configurations)) -> Result<()>;

/// The keys of so many configurations are worked out before any is held.
const KEYS_AT_ONCE: usize = 1 << 10;

/// A range is held in so many parts, each of which fits in the cache while its groups are searched.
const PARTS: usize = 128;

/// A held configuration's key and index in one word, which sorts by key.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    fn new(key: u32, index: usize) -> Self {
        Self(u64::from(key) << 32 | index as u64)
    }

    pub fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// The configurations that have one of some consecutive keys.
#[derive(Clone)]
pub struct Part {
    held: Configurations,
    /// Where each of those stands in the list of all configurations.
    positions: Vec<u32>,
    entries: Vec<Entry>,
}

impl Part {
    #[inline(always)]
    pub fn ids(&self, entry: Entry) -> &[PlacementId] {
        self.held.get(entry.index())
    }

    #[inline(always)]
    pub fn position(&self, entry: Entry) -> u32 {
        self.positions[entry.index()]
    }
}

/// Its lists serve one range after another, since fresh memory is slow to come by.
pub struct Groups {
    parts: Vec<Part>,
}

impl Groups {
    pub fn new(pieces: usize) -> Self {
        let part =
            Part { held: Configurations::new(pieces), positions: Vec::new(), entries: Vec::new() };
        Self { parts: vec![part; PARTS] }
    }

    /// Holds the configurations that have one of `keys`, in place of any others.
    pub fn hold(
        &mut self,
        scan: Scan,
        relations: &Relations,
        triple: &Triple,
        keys: Range<u32>,
    ) -> Result<()> {
        for part in &mut self.parts {
            part.held.clear();
            part.positions.clear();
            part.entries.clear();
        }
        let keys_per_part = keys.len().div_ceil(PARTS).max(1) as u32;
        let mut first_position = 0;
        let mut wanted = [Entry::default(); KEYS_AT_ONCE];
        scan(&mut |list| {
            let mut rest = list.iter().enumerate();
            for _ in 0..list.len().div_ceil(KEYS_AT_ONCE) {
                let mut count = 0;
                for (index, ids) in rest.by_ref().take(KEYS_AT_ONCE) {
                    let key = triple.key(relations, ids);
                    // Each is written, but only one that is wanted is kept. That needs no branch.
                    wanted[count % KEYS_AT_ONCE] = Entry::new(key, index);
                    count += usize::from(key.wrapping_sub(keys.start) < keys.end - keys.start);
                }
                for entry in &wanted[..count] {
                    let part =
                        &mut self.parts[((entry.key() - keys.start) / keys_per_part) as usize];
                    part.entries.push(Entry::new(entry.key(), part.positions.len()));
                    part.held.push_slice(list.get(entry.index()));
                    part.positions.push((first_position + entry.index()) as u32);
                }
            }
            first_position += list.len();
        })?;
        for part in &mut self.parts {
            part.entries.sort_unstable();
        }
        Ok(())
    }

    /// The groups by their keys, each with its part. The members of a group are in the order of the list.
    pub fn iter(&self) -> impl Iterator<Item = (&Part, &[Entry])> {
        self.parts.iter().flat_map(|part| {
            part.entries
                .chunk_by(|entry, next| entry.key() == next.key())
                .map(move |group| (part, group))
        })
    }
}
