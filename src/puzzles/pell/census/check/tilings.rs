//! Checks the `tilings` table.

use rustc_hash::FxHashMap;

use super::placements::placement_id;
use crate::engine::{Inputs, first_row_id};
use crate::error::Result;
use crate::puzzles::pell::census::tables;
use crate::puzzles::pell::model::{
    CensusBoard, EndpointHasher, PackedTiling, PlacementId, PlainRules, Strips,
};
use crate::stage_kit::{Checked, sample_limit, scramble};
use crate::store::TableReader;

/// About this many classes have all their variants solved.
const SAMPLED_CLASSES: u64 = 1_000;

/// The number of tilings in the stored classes, for each leading root.
pub type TilingsByLeader = FxHashMap<[PlacementId; 2], u64>;

/// What the check of `variants` needs to know of `tilings`.
#[derive(Default)]
pub struct Classes {
    /// The sum of [`row_key`] over the rows, which a table with other rows would not have.
    pub key_sum: u64,
    /// Some tilings by id, from the longest strip down.
    pub sample: FxHashMap<i64, Vec<PlacementId>>,
}

impl Classes {
    pub fn merge(&mut self, other: Self) {
        self.key_sum = self.key_sum.wrapping_add(other.key_sum);
        self.sample.extend(other.sample);
    }
}

pub fn row_key(id: i64, class_size: i64) -> u64 {
    scramble(id).wrapping_mul(2 * class_size as u64 + 1)
}

pub struct TilingChecker<'a> {
    board: CensusBoard,
    rules: &'a PlainRules,
    /// This is used only to see that equal rows would be next to each other.
    hasher: EndpointHasher,
    reader: TableReader,
}

impl<'a> TilingChecker<'a> {
    pub fn new(board: CensusBoard, rules: &'a PlainRules, inputs: &Inputs) -> Self {
        let hasher = EndpointHasher::new(&Strips::new(board, rules.placements().to_vec()));
        Self { board, rules, hasher, reader: inputs.table(tables::tilings(board)) }
    }

    pub fn rows(&self) -> u64 {
        self.reader.rows()
    }

    /// Checks each row of a shard, and adds it to `classes`.
    pub fn check_shard(&self, shard: usize, classes: &mut Classes) -> Result<TilingsByLeader> {
        let checked = Checked::shard(&self.reader, shard);
        let count = self.board.strips();
        let sampled_below = sample_limit(&self.reader, SAMPLED_CLASSES);
        let mut by_leader = TilingsByLeader::default();
        let mut next_id = first_row_id(shard);
        let mut previous_place = None;
        self.reader.read_shard(shard, |batch| {
            let mut tilings = vec![PackedTiling::default(); batch.rows()];
            let mut reversed = tilings.clone();
            for strip in 0..count {
                let column = batch.int32(&tables::strip_column(strip + 1));
                for ((tiling, reversed), &id) in tilings.iter_mut().zip(&mut reversed).zip(column) {
                    tiling[strip] = placement_id(id);
                    reversed[count - 1 - strip] = placement_id(id);
                }
            }
            let class_sizes = batch.int64("class_size");
            for (row, &id) in batch.int64("tiling_id").iter().enumerate() {
                let class_size = class_sizes[row];
                let (tiling, longest_first) = (&tilings[row], &reversed[row]);
                let strips = &longest_first[..count];
                let require = |holds, fault: &str| {
                    checked.require(holds, format_args!("tiling {id} {fault}"))
                };

                require(id == next_id, "has the wrong id")?;
                require(self.rules.fit_together(strips), "does not tile the board")?;
                let orbit = self.rules.orbit_size_if_least(strips);
                require(orbit.is_some(), "is not the least of its class")?;
                require(orbit == usize::try_from(class_size).ok(), "has the wrong class size")?;
                let place =
                    Some((self.hasher.bucket(tiling, self.reader.shards()), *longest_first));
                require(previous_place < place, "is repeated or out of order")?;

                next_id += 1;
                previous_place = place;
                classes.key_sum = classes.key_sum.wrapping_add(row_key(id, class_size));
                if scramble(id) <= sampled_below {
                    classes.sample.insert(id, strips.to_vec());
                }
                if let [longest, second, ..] = *strips {
                    *by_leader.entry([longest, second]).or_default() += class_size as u64;
                }
            }
            Ok(())
        })?;
        Ok(by_leader)
    }
}
