//! What a report shows of a Pell run beyond its figures.

use std::collections::BTreeMap;

use super::finished::board_of;
use super::keep::Keep;
use super::{placements, tables, tilings};
use crate::engine::{Inputs, Run, task_of_row};
use crate::error::Result;
use crate::puzzles::pell::model::play::{Strip, Tiling};
use crate::puzzles::pell::model::{CensusBoard, PackedTiling, PlacementId, Strips};
use crate::stage_kit::scramble;
use crate::store::Batch;

/// A report shows so many classes of each extreme kind.
const EXAMPLES: usize = 4;

pub struct Example {
    /// A witness has no id.
    pub id: Option<i64>,
    pub tiling: Tiling,
}

pub struct Highlights<'a> {
    pub board: CensusBoard,
    keep: Keep,
    strips: Strips,
    inputs: &'a Inputs<'a>,
}

pub struct Roots {
    /// For each number of tilings, the number of roots that have so many.
    pub histogram: BTreeMap<u64, u64>,
    /// A root that has the most tilings. 1x1 has none, nor has a board with no room for one.
    pub richest: Option<[Strip; 2]>,
}

/// Neighbouring rows look alike, so this keeps arbitrary ones.
fn keep_some(ids: &mut Vec<i64>) {
    if ids.len() > EXAMPLES {
        ids.select_nth_unstable_by_key(EXAMPLES, |&id| scramble(id));
        ids.truncate(EXAMPLES);
    }
    ids.sort_unstable();
}

impl<'a> Highlights<'a> {
    /// There are none until the tilings are finished.
    pub fn new(run: &Run, inputs: &'a Inputs) -> Result<Option<Self>> {
        let board = board_of(&run.folder)?;
        if !inputs.has(tables::TILINGS) {
            return Ok(None);
        }
        let strips = placements::read(board, inputs)?;
        Ok(Some(Self { board, keep: Keep::of_run(&run.folder), strips, inputs }))
    }

    pub fn roots(&self) -> Result<Roots> {
        let mut histogram = BTreeMap::new();
        let mut richest = None;
        self.inputs.table(tables::roots(self.board)).read(|batch| {
            let [longest, second] = tables::root_columns(self.board).map(|name| batch.int32(&name));
            let counts = batch.int64("tilings");
            for (row, is_leading) in batch.flag("is_leading").enumerate() {
                *histogram.entry(counts[row] as u64).or_default() += 1;
                richest = richest.max(Some((counts[row], is_leading, [longest[row], second[row]])));
            }
            Ok(())
        })?;
        let strip = |id: i32| Strip::from(self.strips.placement(id as PlacementId));
        Ok(Roots { histogram, richest: richest.map(|(_, _, ids)| ids.map(strip)) })
    }

    /// For each length and cell, the share of all tilings in which that strip covers it. Witnesses do not tell,
    /// and a board may have no tiling.
    pub fn coverage(&self) -> Result<Vec<Vec<f64>>> {
        if self.keep == Keep::Witnesses {
            return Ok(Vec::new());
        }
        let uses = self.placement_uses()?;
        if uses.iter().all(|&count| count == 0) {
            return Ok(Vec::new());
        }
        Ok((1..=self.board.strips()).map(|length| self.shares(length, &uses)).collect())
    }

    /// For each placement, the total size of the classes whose stored tiling has it.
    fn placement_uses(&self) -> Result<Vec<u64>> {
        let no_uses = || vec![0; self.strips.placements().len()];
        let add_batch = |uses: &mut Vec<u64>, batch: &Batch| {
            for length in 1..=self.board.strips() {
                let ids = batch.int32(&tables::strip_column(length));
                for (&id, &class_size) in ids.iter().zip(batch.int64("class_size")) {
                    uses[id as usize] += class_size as u64;
                }
            }
        };
        let mut totals = no_uses();
        for uses in self.inputs.table(tables::tilings(self.board)).fold(no_uses, add_batch)? {
            for (total, count) in totals.iter_mut().zip(uses) {
                *total += count;
            }
        }
        Ok(totals)
    }

    fn shares(&self, length: usize, uses: &[u64]) -> Vec<f64> {
        let strips = &self.strips;
        let mut counts = vec![0; self.board.rect().area()];
        for id in strips.of_length(length) {
            // The images of a stored tiling are its class, each equally often.
            for symmetry in 0..strips.symmetries() {
                for cell in strips.cells(strips.image(symmetry, id)).cells() {
                    counts[cell] += uses[usize::from(id)];
                }
            }
        }
        let tilings = counts.iter().sum::<u64>() as f64 / length as f64;
        counts.into_iter().map(|count| count as f64 / tilings).collect()
    }

    /// For each column of `variants` and value in it, a few such classes from all over the table.
    pub fn examples<const N: usize>(&self, wanted: [(&str, u64); N]) -> Result<[Vec<Example>; N]> {
        if self.keep == Keep::Witnesses {
            return self.witnesses(wanted);
        }
        let add_batch = |found: &mut [Vec<i64>; N], batch: &Batch| {
            for (&(column, value), ids) in wanted.iter().zip(found) {
                for (&id, &stored) in batch.int64("tiling_id").iter().zip(batch.int64(column)) {
                    if stored == value as i64 {
                        ids.push(id);
                    }
                }
                keep_some(ids);
            }
        };
        let reader = self.inputs.table(tables::variants(self.board));
        let parts = reader.fold(|| [const { Vec::new() }; N], add_batch)?;
        let mut examples = [const { Vec::new() }; N];
        for (kind, examples) in examples.iter_mut().enumerate() {
            let mut ids: Vec<i64> = parts.iter().flat_map(|part| &part[kind]).copied().collect();
            keep_some(&mut ids);
            for id in ids {
                examples.push(Example { id: Some(id), tiling: self.tiling(id)? });
            }
        }
        Ok(examples)
    }

    /// Takes at most one of each kind from a batch, so that they come from several shards.
    fn witnesses<const N: usize>(&self, wanted: [(&str, u64); N]) -> Result<[Vec<Example>; N]> {
        let mut examples = [const { Vec::new() }; N];
        self.inputs.table(tables::witnesses(self.board)).read(|batch| {
            for (&(column, value), found) in wanted.iter().zip(&mut examples) {
                if found.len() < EXAMPLES
                    && let Some(row) =
                        batch.int64(column).iter().position(|&stored| stored == value as i64)
                {
                    let packed = tilings::decode_row(self.board, batch, row);
                    found.push(Example { id: None, tiling: Tiling::unpack(&self.strips, &packed) });
                }
            }
            Ok(())
        })?;
        Ok(examples)
    }

    fn tiling(&self, id: i64) -> Result<Tiling> {
        let mut packed = PackedTiling::default();
        let reader = self.inputs.table(tables::tilings(self.board));
        reader.read_shard(task_of_row(id), |batch| {
            if let Ok(row) = batch.int64("tiling_id").binary_search(&id) {
                packed = tilings::decode_row(self.board, batch, row);
            }
            Ok(())
        })?;
        Ok(Tiling::unpack(&self.strips, &packed))
    }
}
