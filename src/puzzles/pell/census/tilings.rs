//! The `tilings` stage: one tiling of each class, and the tiling count of every root.
//!
//! With T tasks, task `t` searches every T-th leading root. It deals its tilings into T buckets by
//! endpoint set and writes each bucket as a row group. That is the whole shuffle: a `variants` task
//! reads one bucket of every shard. A census that keeps only witnesses writes the roots alone.

use rayon::prelude::*;

use super::keep::Keep;
use super::{placements, tables};
use crate::engine::{Figure, Inputs, Needs, Output, Plan, Stage, Tally, Task, first_row_id};
use crate::error::Result;
use crate::puzzles::pell::model::{
    CensusBoard, EndpointHasher, MAX_STRIPS, PackedTiling, PlacementId, Root, Search, SearchTables,
    Strips, leading_roots,
};
use crate::stage_kit::encoding_bytes;
use crate::store::{Batch, BucketReader, Spill, Table, Values};

/// The roots that are searched to estimate the size of the census.
const SAMPLED_ROOTS: usize = 512;
/// The rows wanted in one bucket of one shard. Smaller row groups cost more than they save.
pub const BUCKET_ROWS: u64 = 10_000;

/// Replaces `tilings` with those of a batch of this table's rows.
pub fn decode(board: CensusBoard, batch: &Batch, tilings: &mut Vec<PackedTiling>) {
    tilings.resize(batch.rows(), [0; MAX_STRIPS]);
    // A range that ends at the size of a tiling lets the compiler drop the bounds checks.
    for strip in (0..MAX_STRIPS).take(board.strips()) {
        for (tiling, &id) in tilings.iter_mut().zip(batch.int32(&tables::strip_column(strip + 1))) {
            tiling[strip] = id as PlacementId;
        }
    }
}

/// The tiling in one row of a batch.
pub fn decode_row(board: CensusBoard, batch: &Batch, row: usize) -> PackedTiling {
    let mut tiling = PackedTiling::default();
    for (length, id) in (1..=board.strips()).zip(&mut tiling) {
        *id = batch.int32(&tables::strip_column(length))[row] as PlacementId;
    }
    tiling
}

pub fn columns(
    board: CensusBoard,
    first_id: i64,
    class_sizes: Vec<i64>,
    tilings: &[PackedTiling],
) -> Vec<Values> {
    let mut columns =
        vec![Values::int64(first_id..first_id + tilings.len() as i64), Values::int64(class_sizes)];
    for strip in (0..MAX_STRIPS).take(board.strips()) {
        columns.push(Values::int32(tilings.iter().map(|tiling| tiling[strip])));
    }
    columns
}

pub struct Tilings {
    pub board: CensusBoard,
    pub keep: Keep,
}

impl Stage for Tilings {
    fn tables(&self) -> Vec<Table> {
        match self.keep {
            Keep::All => vec![tables::tilings(self.board), tables::roots(self.board)],
            Keep::Witnesses => vec![tables::roots(self.board)],
        }
    }

    fn name(&self) -> &'static str {
        tables::TILINGS
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let work = Work::new(placements::read(self.board, inputs)?);
        Ok(match self.keep {
            Keep::All => Plan::new(work.tasks, work.needs(), move |task| work.run(task)),
            Keep::Witnesses => Plan::new(work.tasks, work.counting_needs(), move |task| {
                work.search(task, Keep::Witnesses, |_, _| Ok(()))
            }),
        })
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let sum = |key, label| Figure::new(key, label, tally.sum(key));
        vec![
            sum("roots", "Roots"),
            sum("roots_without_tilings", "Roots with no tiling"),
            Figure::new(
                "max_root_tilings",
                "Most tilings of a root",
                tally.maximum("max_root_tilings"),
            ),
            sum("tilings", "Tilings"),
            sum("tiling_classes", "Tilings up to symmetry (classes)"),
        ]
    }
}

/// Roughly the number of classes.
fn sampled_size(tables: &SearchTables, roots: &[Root]) -> u64 {
    let stride = roots.len().div_ceil(SAMPLED_ROOTS).max(1);
    let sampled: u64 = roots
        .par_iter()
        .step_by(stride)
        .map_init(|| Search::new(tables), |search, &root| search.count(root))
        .sum();
    sampled * stride as u64
}

/// Tasks and buckets both grow as the square root of the census, and so does a task's data.
fn task_count(classes: u64) -> usize {
    let tasks = (classes / BUCKET_ROWS).isqrt() as usize + 1;
    // Tasks take equal times, so a round number leaves no core idle at the end.
    if tasks == 1 { 1 } else { tasks.next_multiple_of(4) }
}

/// What every task of the stage shares.
pub struct Work {
    pub tables: SearchTables,
    pub hasher: EndpointHasher,
    /// The leading roots.
    pub roots: Vec<Root>,
    pub tasks: usize,
    /// The rough number of classes.
    sampled_size: usize,
}

struct RootRow {
    root: Root,
    tilings: u64,
    is_leading: bool,
}

/// One of the few classes that have fewer tilings than the board has symmetries.
#[derive(Clone)]
struct SmallClass {
    /// Where it is in its bucket.
    position: usize,
    size: u8,
}

impl Work {
    pub fn new(strips: Strips) -> Self {
        let hasher = EndpointHasher::new(&strips);
        let roots = leading_roots(&strips);
        let tables = SearchTables::new(strips);
        let classes = sampled_size(&tables, &roots);
        Self { tables, hasher, roots, tasks: task_count(classes), sampled_size: classes as usize }
    }

    pub fn needs(&self) -> Needs {
        let strips = self.tables.strips();
        let width = tables::tilings(strips.board()).width();
        let bytes = self.sampled_size * size_of::<PackedTiling>();
        let root_rows = self.roots.len() * strips.symmetries() / self.tasks;
        // The richest root of 6x6 has 265 times the mean.
        let richest_root = 400 * bytes / self.roots.len().max(1);
        let footer = self.tasks * width * BucketReader::FOOTER_BYTES_PER_COLUMN;
        Needs {
            shared: self.tables.bytes() + size_of_val(self.roots.as_slice()),
            fixed: encoding_bytes(2 * BUCKET_ROWS as usize, width)
                + 48 * root_rows
                + richest_root
                + footer,
            spillable: bytes / self.tasks,
            least_spillable: self.tasks * (8 << 10),
        }
    }

    /// The needs of tasks that keep no tiling.
    pub fn counting_needs(&self) -> Needs {
        Needs { spillable: 0, least_spillable: 0, ..self.needs() }
    }

    /// Writes the task's roots. If it is to keep all, it visits a tiling of each of their classes, with its size.
    #[inline]
    fn search(
        &self,
        task: &mut Task,
        keep: Keep,
        mut visit: impl FnMut(&PackedTiling, u8) -> Result<()>,
    ) -> Result<Tally> {
        let strips = self.tables.strips();
        let mut search = Search::new(&self.tables);
        let mut roots = Vec::new();
        let mut classes = 0;
        let mut tilings = 0;
        for &leader in self.roots.iter().skip(task.index).step_by(self.tasks) {
            task.stop.check()?;
            let count = if keep == Keep::All || leader.is_symmetric(strips) {
                let found = search.tilings(leader);
                for (tiling, size) in leader.stored(strips, found) {
                    classes += 1;
                    tilings += u64::from(size);
                    visit(tiling, size)?;
                }
                found.len() as u64
            } else {
                let count = search.count(leader);
                classes += count;
                tilings += count * strips.symmetries() as u64;
                count
            };
            // The lone strip of 1x1 makes no pair.
            if strips.board().strips() > 1 {
                for root in leader.orbit(strips) {
                    let is_leading = root == leader;
                    roots.push(RootRow { root, tilings: count, is_leading });
                }
            }
        }
        let mut tally = write_roots(&roots, &mut task.output)?;
        tally.add("tiling_classes", classes);
        tally.add("tilings", tilings);
        Ok(tally)
    }

    fn run(&self, task: &mut Task) -> Result<Tally> {
        let board = self.tables.strips().board();
        let full_size = self.tables.strips().symmetries() as u8;
        let mut buckets = Spill::<PackedTiling>::new(&task.scratch, self.tasks, task.memory);
        buckets.reserve_each(BUCKET_ROWS as usize * 5 / 4);
        let mut small_classes = vec![Vec::new(); self.tasks];
        let tally = self.search(task, Keep::All, |tiling, size| {
            let bucket = self.hasher.bucket(tiling, self.tasks);
            if size < full_size {
                small_classes[bucket].push(SmallClass { position: buckets.len(bucket), size });
            }
            buckets.push(bucket, *tiling)
        })?;

        let mut first_id = first_row_id(task.index);
        for (bucket, small_classes) in small_classes.into_iter().enumerate() {
            let tilings = buckets.read_all(bucket)?;
            let mut sizes = vec![i64::from(full_size); tilings.len()];
            for SmallClass { position, size } in small_classes {
                sizes[position] = size.into();
            }
            task.output.write_bucket(
                tables::TILINGS,
                bucket,
                columns(board, first_id, sizes, &tilings),
            )?;
            first_id += tilings.len() as i64;
        }
        Ok(tally)
    }
}

fn write_roots(rows: &[RootRow], output: &mut Output) -> Result<Tally> {
    output.write(
        tables::ROOTS,
        vec![
            Values::int32(rows.iter().map(|row| row.root.longest)),
            Values::int32(rows.iter().map(|row| row.root.second)),
            Values::int64(rows.iter().map(|row| row.tilings as i64)),
            Values::flag(rows.iter().map(|row| row.is_leading)),
        ],
    )?;
    let mut tally = Tally::default();
    tally.add("roots", rows.len() as u64);
    tally.add("roots_without_tilings", rows.iter().filter(|row| row.tilings == 0).count() as u64);
    tally.raise("max_root_tilings", rows.iter().map(|row| row.tilings).max().unwrap_or(0));
    Ok(tally)
}
