//! The configurations whose keys for one triple lie in a range, sorted into groups.

use std::ops::Range;

use super::triple::{KEYS, TripleTables};
use crate::error::Result;
use crate::grid::set_bits;
use crate::puzzles::packing::model::{Configurations, PlacementId};

/// Visits all the configurations in order, many at a time.
pub type Scan<'a> = &'a dyn Fn(&mut dyn FnMut(&Configurations)) -> Result<()>;

/// A range is held in so many parts, each of which fits in the cache while its groups are searched.
const PARTS: usize = 128;

/// A held configuration's key and index in one word, which sorts by key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The [`top`] of every configuration's key for one triple. Its other ranges then need few keys worked out.
    key_tops: Vec<u8>,
    /// The index of that triple.
    summarised: Option<usize>,
}

/// The highest byte of a key.
fn top(key: u32) -> u8 {
    (key / (KEYS / 256)) as u8
}

impl Groups {
    pub fn new(pieces: usize) -> Self {
        let part =
            Part { held: Configurations::new(pieces), positions: Vec::new(), entries: Vec::new() };
        Self { parts: vec![part; PARTS], key_tops: Vec::new(), summarised: None }
    }

    /// Holds the configurations that have one of `keys`, in place of any others.
    pub fn hold(
        &mut self,
        scan: Scan,
        tables: &TripleTables,
        triple_index: usize,
        keys: Range<u32>,
    ) -> Result<()> {
        let (relations, triple) = (&tables.relations, &tables.triples[triple_index]);
        for part in &mut self.parts {
            part.held.clear();
            part.positions.clear();
            part.entries.clear();
        }
        let keys_per_part = keys.len().div_ceil(PARTS).max(1) as u32;
        if self.summarised != Some(triple_index) {
            self.summarised = None;
            self.key_tops.clear();
        }
        let tops = top(keys.start)..=top(keys.end.max(1) - 1);
        let mut first_position = 0;
        scan(&mut |list| {
            if self.summarised.is_none() {
                self.key_tops.extend(list.iter().map(|ids| top(triple.key(relations, ids))));
            }
            let key_tops = &self.key_tops[first_position..][..list.len()];
            for (first, key_tops) in (0..).step_by(64).zip(key_tops.chunks(64)) {
                let mut likely = 0;
                for (bit, key_top) in key_tops.iter().enumerate() {
                    likely |= u64::from(tops.contains(key_top)) << bit;
                }
                for index in set_bits(likely).map(|bit| first + bit) {
                    let key = triple.key(relations, list.get(index));
                    if keys.contains(&key) {
                        let part = &mut self.parts[((key - keys.start) / keys_per_part) as usize];
                        part.entries.push(Entry::new(key, part.positions.len()));
                        part.held.push_slice(list.get(index));
                        part.positions.push((first_position + index) as u32);
                    }
                }
            }
            first_position += list.len();
        })?;
        self.summarised = Some(triple_index);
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
