//! The `puzzles` stage. Task `t` samples shard `t` of the source's `variants`, whose tilings are bucket `t`.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use serde_json::{Map, Value};

use super::order::Order;
use super::rows::{self, Class, PUZZLES, Row};
use super::sample::Sample;
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally, Task, first_row_id};
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::grid::Symmetry;
use crate::puzzles::pell::census::variants::LEAST_INDEX_BYTES;
use crate::puzzles::pell::census::{placements, tables, tilings};
use crate::puzzles::pell::model::play::Tiling;
use crate::puzzles::pell::model::{Strips, variant_words};
use crate::stage_kit::Checked;
use crate::store::{BucketReader, Spill, Table, TableReader};
use crate::text::units::MIB;

const GROUP_ROWS: usize = 1 << 14;

pub fn needs(rows_per_task: usize) -> Needs {
    let spillable = rows_per_task * size_of::<Pick>();
    Needs { shared: LEAST_INDEX_BYTES + 2 * MIB, fixed: 12 * MIB, spillable, least_spillable: 0 }
}

/// One board of the sample.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pick {
    tiling_id: i64,
    unique_variants: i64,
    same_endpoints: i64,
    /// Which of the distinct images of the stored tiling it is on.
    image: i64,
    /// Its variant number, for the stored tiling.
    variant: i64,
}

/// The census that is sampled.
struct Source {
    strips: Strips,
    variants: TableReader,
    tilings: BucketReader,
    /// The rank of the first unique board of each shard.
    first_ranks: Vec<u64>,
    sample: Sample,
}

pub fn by_grade(count: impl Fn(Grade) -> u64) -> Map<String, Value> {
    Grade::ALL.into_iter().map(|grade| (grade.name().to_owned(), count(grade).into())).collect()
}

impl Stage for Order {
    fn tables(&self) -> Vec<Table> {
        vec![rows::table()]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let (run, state) = self.open_source()?;
        let reader = |table| state.table(&run.folder, table);
        let counts = reader(tables::solution_counts());
        let tasks = counts.shards();
        let mut first_ranks = Vec::new();
        let mut boards = 0;
        for shard in 0..tasks {
            first_ranks.push(boards);
            boards += unique_boards(&counts, shard)?;
        }
        let tiling_reader = reader(tables::tilings(self.board));
        let source = Source {
            strips: placements::decode(self.board, &reader(tables::placements()))?,
            variants: reader(tables::variants(self.board)),
            tilings: BucketReader::new(tiling_reader, tasks, &inputs.scratch, LEAST_INDEX_BYTES)?,
            first_ranks,
            sample: Sample::new(boards, self.count, self.seed),
        };
        let needs = needs(self.count.min(boards) as usize / tasks);
        Ok(Plan::new(tasks, needs, move |task| source.run(task)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let count = |grade: Grade| tally.sum(grade.name());
        vec![
            Figure::new("puzzles", "Puzzles", Grade::ALL.map(count).iter().sum::<u64>()),
            Figure::new("puzzles_by_grade", "By computed grade", by_grade(count)),
        ]
    }
}

/// The number of unique boards that one shard of `solution_counts` has.
fn unique_boards(counts: &TableReader, shard: usize) -> Result<u64> {
    let mut unique = 0;
    counts.read_shard(shard, |batch| {
        for (&solutions, &boards) in batch.int64("solutions").iter().zip(batch.int64("boards")) {
            if solutions == 1 {
                unique += boards as u64;
            }
        }
        Ok(())
    })?;
    Ok(unique)
}

/// A symmetry for each distinct image, in the order of the images.
fn distinct_images(tiling: &Tiling) -> Vec<Symmetry> {
    let mut images = BTreeMap::new();
    for symmetry in tiling.board.outline().symmetries() {
        images.entry(tiling.image(symmetry).strips).or_insert(symmetry);
    }
    images.into_values().collect()
}

impl Pick {
    /// Gives `None` if the pick does not fit `stored`, which is the stored tiling of its class.
    fn row(self, stored: &Tiling) -> Option<Row> {
        let Self { tiling_id, unique_variants, same_endpoints, image, variant } = self;
        let symmetry = *distinct_images(stored).get(image as usize)?;
        let clues = stored.variant(variant as usize)?.image(symmetry);
        let class = Class { tiling_id, unique_variants, same_endpoints };
        Row::new(class, &clues, &stored.image(symmetry))
    }
}

impl Source {
    /// The task's picks, in the order of their ids. A class ranks its boards by image, and then by variant.
    fn picks(&self, task: &Task) -> Result<Spill<Pick>> {
        let mut picks = Spill::new(&task.scratch, 1, task.memory);
        let mut first_rank = self.first_ranks[task.index];
        let mut ranks = self.sample.ranks_from(first_rank).peekable();
        self.variants.read_shard(task.index, |batch| {
            let columns = ["tiling_id", "class_size", "unique_variants", "same_endpoints"]
                .map(|name| batch.int64(name));
            let words = 0..variant_words(self.strips.board());
            let masks: Vec<&[u64]> =
                words.map(|word| batch.mask(&tables::mask_column(word))).collect();
            for row in 0..batch.rows() {
                let [tiling_id, class_size, unique_variants, same_endpoints] =
                    columns.map(|column| column[row]);
                let is_unique =
                    |&variant: &usize| masks[variant / 64][row] >> (variant % 64) & 1 == 1;
                let end_rank = first_rank + (class_size * unique_variants) as u64;
                while let Some(rank) = ranks.next_if(|&rank| rank < end_rank) {
                    let rank_in_class = (rank - first_rank) as i64;
                    let image = rank_in_class / unique_variants;
                    let rank_in_image = (rank_in_class % unique_variants) as usize;
                    let variant = (0..64 * masks.len()).filter(is_unique).nth(rank_in_image);
                    let variant = variant.ok_or_else(|| self.fault(task, tiling_id))? as i64;
                    picks.push(
                        0,
                        Pick { tiling_id, unique_variants, same_endpoints, image, variant },
                    )?;
                }
                first_rank = end_rank;
            }
            task.stop.check()
        })?;
        Ok(picks)
    }

    fn fault(&self, task: &Task, id: i64) -> Error {
        Checked::shard(&self.variants, task.index)
            .fault(format_args!("the row of tiling {id} does not fit that tiling"))
    }

    /// Goes through the picks and the tilings side by side, since both are in the order of their ids.
    fn run(&self, task: &mut Task) -> Result<Tally> {
        let picks = self.picks(task)?;
        let mut picks = picks.cursor(0);
        let mut next_pick = picks.take()?;
        let mut tally = Tally::default();
        let mut group = Vec::new();
        let mut first_id = first_row_id(task.index);
        let mut stored = Vec::new();
        self.tilings.read(task.index, |batch| {
            tilings::decode(self.strips.board(), batch, &mut stored);
            for (&id, packed) in batch.int64("tiling_id").iter().zip(&stored) {
                while let Some(pick) = next_pick.filter(|pick| pick.tiling_id == id) {
                    let tiling = Tiling::unpack(&self.strips, packed);
                    let row = pick.row(&tiling).ok_or_else(|| self.fault(task, id))?;
                    tally.add(row.grade.name(), 1);
                    group.push(row);
                    if group.len() == GROUP_ROWS {
                        let columns = rows::columns(first_id, &group);
                        group.clear();
                        task.output.write(PUZZLES, columns)?;
                        first_id += GROUP_ROWS as i64;
                    }
                    next_pick = picks.take()?;
                }
            }
            task.stop.check()
        })?;
        if let Some(unmatched) = next_pick {
            return Err(self.fault(task, unmatched.tiling_id));
        }
        task.output.write(PUZZLES, rows::columns(first_id, &group))?;
        Ok(tally)
    }
}
