//! Counts the sets of a pool, lists them in order, and cuts the list into shares.

use super::pool::{Pool, Set};

/// The number of copies of each of the first kinds. It stands for all the sets that begin so.
pub type Prefix = Vec<u8>;

/// What the kinds that are still to be chosen must come to. Unless the pool says how many pieces a
/// set has, `pieces` is always 0.
#[derive(Clone, Copy)]
struct Lack {
    area: usize,
    pieces: usize,
}

/// The sets are ordered by the copies of the first kind, from the most, and then of the second, and so on.
pub struct Sets<'a> {
    pool: &'a Pool,
    /// For each kind and each lack, the ways to make that up from this kind and those after it.
    ways: Vec<u64>,
}

impl<'a> Sets<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        let most_pieces = pool.pieces.unwrap_or(0);
        let entries = (pool.kinds() + 1) * (pool.area + 1) * (most_pieces + 1);
        let mut sets = Self { pool, ways: vec![0; entries] };
        let nothing = sets.position(pool.kinds(), Lack { area: 0, pieces: 0 });
        sets.ways[nothing] = 1;
        for kind in (0..pool.kinds()).rev() {
            for area in 0..=pool.area {
                for pieces in 0..=most_pieces {
                    let lack = Lack { area, pieces };
                    let ways = sets.choices(kind, lack).map(|(_, rest)| sets.ways(kind + 1, rest));
                    let total = ways.fold(0, u64::saturating_add);
                    let position = sets.position(kind, lack);
                    sets.ways[position] = total;
                }
            }
        }
        sets
    }

    fn position(&self, kind: usize, lack: Lack) -> usize {
        let row = kind * (self.pool.area + 1) + lack.area;
        row * (self.pool.pieces.unwrap_or(0) + 1) + lack.pieces
    }

    fn ways(&self, kind: usize, lack: Lack) -> u64 {
        self.ways[self.position(kind, lack)]
    }

    fn less(&self, lack: Lack, kind: usize, copies: usize) -> Option<Lack> {
        let counted_pieces = if self.pool.pieces.is_some() { copies } else { 0 };
        Some(Lack {
            area: lack.area.checked_sub(copies * self.pool.size(kind))?,
            pieces: lack.pieces.checked_sub(counted_pieces)?,
        })
    }

    /// Each number of copies of `kind` that some set goes on with, and what then lacks.
    fn choices(&self, kind: usize, lack: Lack) -> impl Iterator<Item = (usize, Lack)> {
        let (least, most) = self.pool.copies(kind);
        (least..=most).rev().filter_map(move |copies| {
            let rest = self.less(lack, kind, copies)?;
            (self.ways(kind + 1, rest) > 0).then_some((copies, rest))
        })
    }

    fn lack_after(&self, prefix: &Prefix) -> Lack {
        let mut lack = Lack { area: self.pool.area, pieces: self.pool.pieces.unwrap_or(0) };
        for (kind, &copies) in prefix.iter().enumerate() {
            lack = self.less(lack, kind, copies.into()).expect("some set has this prefix");
        }
        lack
    }

    /// The number of sets. It stops at the greatest that the type holds.
    pub fn count(&self) -> u64 {
        self.ways(0, self.lack_after(&Prefix::new()))
    }

    /// Prefixes that between them have each set once, in order, and each no more than `most_sets`.
    pub fn shares(&self, most_sets: u64) -> Vec<Prefix> {
        let mut shares = Vec::new();
        let mut waiting = vec![Prefix::new()];
        while let Some(prefix) = waiting.pop() {
            let kind = prefix.len();
            let lack = self.lack_after(&prefix);
            if self.ways(kind, lack) <= most_sets.max(1) {
                shares.push(prefix);
                continue;
            }
            let first_added = waiting.len();
            for (copies, _) in self.choices(kind, lack) {
                waiting.push([&prefix[..], &[copies as u8]].concat());
            }
            waiting[first_added..].reverse();
        }
        shares
    }

    /// The sets that begin with `prefix`, in order.
    pub fn list(&self, prefix: &Prefix) -> Vec<Set> {
        let mut begun = Set::new();
        for (kind, &copies) in prefix.iter().enumerate() {
            begun.extend(std::iter::repeat_n(kind as u16, copies.into()));
        }
        let mut sets = Vec::new();
        self.extend(&mut begun, prefix.len(), self.lack_after(prefix), &mut sets);
        sets
    }

    fn extend(&self, begun: &mut Set, kind: usize, lack: Lack, sets: &mut Vec<Set>) {
        if lack.area == 0 {
            sets.push(begun.clone());
            return;
        }
        let length = begun.len();
        for (copies, rest) in self.choices(kind, lack) {
            begun.resize(length + copies, kind as u16);
            self.extend(begun, kind + 1, rest, sets);
            begun.truncate(length);
        }
    }

    /// The set at this position in the order, which must be below the count.
    pub fn nth(&self, mut position: u64) -> Set {
        let mut set = Set::new();
        let mut lack = self.lack_after(&Prefix::new());
        for kind in 0..self.pool.kinds() {
            for (copies, rest) in self.choices(kind, lack) {
                let ways = self.ways(kind + 1, rest);
                if position < ways {
                    set.extend(std::iter::repeat_n(kind as u16, copies));
                    lack = rest;
                    break;
                }
                position -= ways;
            }
        }
        set
    }
}
