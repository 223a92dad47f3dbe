//! The `tilings` stage: one tiling of each class, and the tiling count of every root.
//!
//! With T tasks, task `t` searches every T-th leading root. It deals its tilings into T buckets by
//! endpoint set and writes each bucket as a row group. That is the whole shuffle: a `variants` task
//! reads one bucket of every shard.

use rayon::prelude::*;

use super::placements;
use crate::engine::{Figure, Inputs, Output, Plan, Stage, Tally, first_row_id};
use crate::error::Result;
use crate::families::pell::{
    Board, EndpointHasher, MAX_STRIPS, PlacementId, Root, Search, SearchTables, Tiling,
    leading_roots,
};
use crate::search::prefetch;
use crate::store::Encoding::{ByteSplit, Delta, Noise};
use crate::store::{Batch, Column, Table, Values};

pub const TILINGS: &str = "tilings";
const ROOTS: &str = "roots";

/// The roots that are searched to estimate the size of the census.
const SAMPLED_ROOTS: usize = 512;
/// The rows wanted in one bucket of one shard. Smaller row groups cost more than they save.
const BUCKET_ROWS: u64 = 10_000;

fn strip_column(length: usize) -> String {
    format!("strip_{length}")
}

pub fn table(board: Board) -> Table {
    // Rows come root by root, so only the two longest strips repeat from row to row.
    let strip = |length| {
        Column::int32(
            strip_column(length),
            if length + 1 >= board.strips() { Delta } else { Noise },
        )
    };
    let leading = [Column::int64("tiling_id", Delta), Column::int64("class_size", Delta)];
    Table::new(TILINGS, leading.into_iter().chain((1..=board.strips()).map(strip)))
}

fn roots_table(board: Board) -> Table {
    Table::new(
        ROOTS,
        [
            Column::int32(strip_column(board.strips()), ByteSplit),
            Column::int32(strip_column(board.strips() - 1), ByteSplit),
            Column::int64("tilings", ByteSplit),
            Column::flag("is_leading"),
        ],
    )
}

/// Replaces `tilings` with those of a batch of this table's rows.
pub fn decode(board: Board, batch: &Batch, tilings: &mut Vec<Tiling>) {
    tilings.resize(batch.rows(), [0; MAX_STRIPS]);
    for strip in (0..MAX_STRIPS).take(board.strips()) {
        for (tiling, &id) in tilings.iter_mut().zip(batch.int32(&strip_column(strip + 1))) {
            tiling[strip] = id as PlacementId;
        }
    }
}

pub struct Tilings(pub Board);

impl Stage for Tilings {
    fn tables(&self) -> Vec<Table> {
        vec![table(self.0), roots_table(self.0)]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let strips = placements::read(self.0, inputs)?;
        let hasher = EndpointHasher::new(&strips);
        let roots = leading_roots(&strips);
        let tables = SearchTables::new(strips);
        let tasks = task_count(&tables, &roots);
        let work = Work { tables, hasher, roots, tasks };
        Ok(Plan::new(tasks, move |task, output| work.run(task, output)))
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

/// Tasks and buckets both grow as the square root of the census, and so does a task's memory.
fn task_count(tables: &SearchTables, roots: &[Root]) -> usize {
    let stride = roots.len().div_ceil(SAMPLED_ROOTS).max(1);
    let sampled: u64 = roots
        .par_iter()
        .step_by(stride)
        .map_init(|| Search::new(tables), |search, &root| search.tilings(root).len() as u64)
        .sum();
    let tasks = (sampled * stride as u64 / BUCKET_ROWS).isqrt() as usize + 1;
    // Tasks take equal times, so a round number leaves no core idle at the end.
    if tasks == 1 { 1 } else { tasks.next_multiple_of(4) }
}

struct Work {
    tables: SearchTables,
    hasher: EndpointHasher,
    roots: Vec<Root>,
    tasks: usize,
}

/// The classes of one bucket.
struct Classes {
    tilings: Vec<Tiling>,
    /// `(position, size)` for the few that are smaller than the board's group of symmetries.
    small: Vec<(usize, u8)>,
}

struct RootRow {
    root: Root,
    tilings: u64,
    is_leading: bool,
}

impl Work {
    fn run(&self, task: usize, output: &mut Output) -> Result<Tally> {
        let strips = self.tables.strips();
        let mut search = Search::new(&self.tables);
        let with_room = |_| Classes {
            tilings: Vec::with_capacity(BUCKET_ROWS as usize * 5 / 4),
            small: Vec::new(),
        };
        let mut buckets: Vec<Classes> = (0..self.tasks).map(with_room).collect();
        let full_size = strips.symmetries() as u8;
        let mut roots = Vec::new();

        for &leader in self.roots.iter().skip(task).step_by(self.tasks) {
            let found = search.tilings(leader);
            let orbit = leader.orbit(strips);
            // Only a symmetric root has tilings that are images of one another.
            let is_symmetric = orbit.len() < strips.symmetries();
            for tiling in found {
                let size = if is_symmetric {
                    strips.class_size_if_stored(tiling)
                } else {
                    Some(full_size)
                };
                let Some(size) = size else { continue };
                let classes = &mut buckets[self.hasher.bucket(tiling, self.tasks)];
                if size < full_size {
                    classes.small.push((classes.tilings.len(), size));
                }
                prefetch(&classes.tilings, classes.tilings.len() + 6);
                classes.tilings.push(*tiling);
            }
            // The lone strip of 1x1 makes no pair.
            if strips.board().strips() > 1 {
                let row = |root| RootRow {
                    root,
                    tilings: found.len() as u64,
                    is_leading: root == leader,
                };
                roots.extend(orbit.into_iter().map(row));
            }
        }

        let mut tally = write_roots(&roots, output)?;
        for (bucket, Classes { tilings, small }) in buckets.into_iter().enumerate() {
            let mut sizes = vec![i64::from(full_size); tilings.len()];
            small.into_iter().for_each(|(position, size)| sizes[position] = size.into());
            let first_id = first_row_id(task) + tally.sum("tiling_classes") as i64;
            tally.add("tiling_classes", tilings.len() as u64);
            tally.add("tilings", sizes.iter().sum::<i64>() as u64);

            let mut columns = vec![
                Values::int64(first_id..first_id + tilings.len() as i64),
                Values::int64(sizes),
            ];
            for strip in (0..MAX_STRIPS).take(strips.board().strips()) {
                columns.push(Values::int32(tilings.iter().map(|tiling| tiling[strip])));
            }
            output.write_bucket(TILINGS, bucket, columns)?;
        }
        Ok(tally)
    }
}

fn write_roots(rows: &[RootRow], output: &mut Output) -> Result<Tally> {
    output.write(
        ROOTS,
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
