//! The `variants` stage: which clue variants of each class are unique. One task per bucket.

use super::judge::{Judge, Judged, OutcomeSink};
use super::{placements, tables};
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally, Task};
use crate::error::Result;
use crate::puzzles::pell::model::{
    Bucket, CensusBoard, EndpointTables, Outcome, PackedTiling, Strips, variant_words,
};
use crate::stage_kit::{ROW_GROUP_ROWS, encoding_bytes, indexed};
use crate::store::{BucketReader, Spill, Table, Values, encoded_size};
use crate::text::units::MIB;

/// The index of the tilings' buckets may take this much, or an eighth of the budget, before it spills.
pub const LEAST_INDEX_BYTES: usize = 4 * MIB;

pub fn needs(board: CensusBoard, tasks: usize, rows_per_task: usize, index_bytes: usize) -> Needs {
    // What is left in memory of an index that spills.
    let extents = tasks * tasks / 8;
    let spillable = rows_per_task * Judge::bytes_per_row(board);
    // Smaller slices would be more, and each needs a buffer when they are dealt back.
    let buffers = (2 * spillable * Spill::<u64>::EXTENT_BYTES).isqrt() / 2;
    Needs {
        shared: index_bytes + extents + 2 * MIB,
        fixed: encoding_bytes(rows_per_task, tables::variants(board).width()) + MIB,
        least_spillable: 4 * buffers,
        spillable,
    }
}

/// Does for `sample` what a task does for a bucket, to be timed. Its rivals are missing, so the
/// outcomes mean nothing.
pub fn rehearse(strips: &Strips, tables: &EndpointTables, sample: &[PackedTiling]) -> Result<u64> {
    let mut bucket = Bucket::new(strips, tables, sample.len());
    bucket.extend(sample);
    let mut columns = Columns::with_capacity(strips.board(), sample.len());
    let mut outcomes = Vec::new();
    bucket.census().reader().read(sample.len(), &mut outcomes);
    let ids = Vec::from_iter(0..sample.len() as i64);
    columns.extend(Judged { ids: &ids, class_sizes: &vec![4; sample.len()], outcomes: &outcomes });
    encoded_size(&tables::variants(strips.board()), [columns.into_values()].into_iter())
}

pub struct Variants {
    pub board: CensusBoard,
}

impl Stage for Variants {
    fn tables(&self) -> Vec<Table> {
        vec![tables::variants(self.board), tables::solution_counts()]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let board = self.board;
        let strips = placements::read(board, inputs)?;
        let reader = inputs.table(tables::tilings(board));
        let tasks = reader.shards();
        let whole_index = BucketReader::index_bytes(tasks * tasks, tables::tilings(board).width());
        let index_bytes = whole_index.min(LEAST_INDEX_BYTES.max(inputs.resources.usable() / 8));
        let needs = needs(board, tasks, reader.rows() as usize / tasks, index_bytes);
        let buckets = BucketReader::new(reader, tasks, &inputs.scratch, index_bytes)?;
        let judge = Judge::new(strips, buckets, tasks);
        Ok(Plan::new(tasks, needs, move |task| run(board, &judge, task)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let boards = tally.histogram("boards_by_solutions");
        let sets = tally.histogram("endpoint_sets_by_tilings");
        vec![
            Figure::new("endpoint_sets", "Distinct endpoint sets", sets.values().sum::<u64>()),
            Figure::new(
                "max_same_endpoints",
                "Most tilings on an endpoint set",
                sets.keys().last().unwrap_or(&0),
            ),
            Figure::new(
                "solvable_boards",
                "Clue boards with a solution",
                boards.values().sum::<u64>(),
            ),
            Figure::new(
                "unique_boards",
                "Clue boards with exactly one",
                boards.get(&1).unwrap_or(&0),
            ),
            Figure::new(
                "max_solutions",
                "Most solutions of a clue board",
                boards.keys().last().unwrap_or(&0),
            ),
            Figure::new("boards_by_solutions", "Clue boards by solutions", &boards),
            Figure::new(
                "tilings_by_unique_variants",
                "Tilings by unique variants",
                tally.histogram("tilings_by_unique_variants"),
            ),
        ]
    }
}

fn run(board: CensusBoard, judge: &Judge, task: &mut Task) -> Result<Tally> {
    let mut writer = RowWriter {
        board,
        left: judge.rows(task.index),
        columns: Columns::with_capacity(board, judge.rows(task.index).min(ROW_GROUP_ROWS)),
        by_unique_variants: vec![0; 64 * variant_words(board) + 1],
    };
    let mut tally = judge.judge_bucket(task, &mut writer)?;
    tally.count("tilings_by_unique_variants", indexed(&writer.by_unique_variants));
    write_solution_counts(&tally, task)?;
    Ok(tally)
}

pub fn write_solution_counts(tally: &Tally, task: &mut Task) -> Result<()> {
    let boards = tally.histogram("boards_by_solutions");
    let columns = vec![
        Values::int64(boards.keys().map(|&solutions| solutions as i64)),
        Values::int64(boards.values().map(|&count| count as i64)),
    ];
    task.output.write(tables::SOLUTION_COUNTS, columns)
}

struct RowWriter {
    board: CensusBoard,
    /// The rows still to come.
    left: usize,
    columns: Columns,
    by_unique_variants: Vec<u64>,
}

impl OutcomeSink for RowWriter {
    fn push(&mut self, classes: Judged, task: &mut Task) -> Result<()> {
        let first_row = self.columns.ids.len();
        self.columns.extend(classes);
        let unique_variants = &self.columns.unique_variants[first_row..];
        for (&unique, &class_size) in unique_variants.iter().zip(classes.class_sizes) {
            self.by_unique_variants[unique as usize] += u64::from(class_size);
        }
        self.left -= classes.ids.len();
        if self.left == 0 || self.columns.ids.len() == ROW_GROUP_ROWS {
            task.output.write(tables::VARIANTS, std::mem::take(&mut self.columns).into_values())?;
            self.columns = Columns::with_capacity(self.board, self.left.min(ROW_GROUP_ROWS));
        }
        Ok(())
    }
}

/// Outcomes on their way to a row group.
#[derive(Default)]
struct Columns {
    ids: Vec<i64>,
    class_sizes: Vec<i64>,
    unique_variants: Vec<i64>,
    max_solutions: Vec<i64>,
    same_endpoints: Vec<i64>,
    masks: Vec<Vec<u64>>,
}

impl Columns {
    fn with_capacity(board: CensusBoard, rows: usize) -> Self {
        Self {
            ids: Vec::with_capacity(rows),
            class_sizes: Vec::with_capacity(rows),
            unique_variants: Vec::with_capacity(rows),
            max_solutions: Vec::with_capacity(rows),
            same_endpoints: Vec::with_capacity(rows),
            masks: (0..variant_words(board)).map(|_| Vec::with_capacity(rows)).collect(),
        }
    }

    fn extend(&mut self, Judged { ids, class_sizes, outcomes }: Judged) {
        let Some(stride) = outcomes.len().checked_div(ids.len()) else { return };
        let outcomes = || outcomes.chunks_exact(stride).map(Outcome::from_words);
        self.ids.extend(ids);
        self.class_sizes.extend(class_sizes.iter().map(|&size| i64::from(size)));
        self.unique_variants.extend(outcomes().map(|outcome| i64::from(outcome.unique_variants)));
        self.max_solutions.extend(outcomes().map(|outcome| i64::from(outcome.max_solutions)));
        self.same_endpoints.extend(outcomes().map(|outcome| i64::from(outcome.same_endpoints)));
        for (word, column) in self.masks.iter_mut().enumerate() {
            column.extend(outcomes().map(|outcome| outcome.unique[word]));
        }
    }

    fn into_values(self) -> Vec<Values> {
        let counts = [
            self.ids,
            self.class_sizes,
            self.unique_variants,
            self.max_solutions,
            self.same_endpoints,
        ];
        counts
            .into_iter()
            .map(Values::int64)
            .chain(self.masks.into_iter().map(Values::mask))
            .collect()
    }
}
