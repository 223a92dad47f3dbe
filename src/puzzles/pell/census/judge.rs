//! Judges the variants of one bucket of tilings, within a task's memory.
//!
//! A bucket that does not fit is dealt into slices by endpoint set. Each slice is judged alone, and
//! the outcomes are dealt back into the bucket's order, so the rows are the same.

use bytemuck::{Pod, Zeroable};

use super::tilings;
use crate::engine::{Tally, Task};
use crate::error::Result;
use crate::puzzles::pell::model::{
    Bucket, CensusBoard, EndpointHasher, EndpointTables, Histograms, PackedTiling, Strips,
    outcome_words,
};
use crate::stage_kit::indexed;
use crate::store::{BucketReader, Spill};

/// Outcomes go to a sink so many at a time, which keeps them in the cache.
const BATCH: usize = 1 << 11;

/// Some consecutive classes of a bucket.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub ids: &'a [i64],
    pub class_sizes: &'a [u8],
    /// The words of an [`Outcome`](crate::puzzles::pell::model::Outcome) for each.
    pub outcomes: &'a [u64],
}

/// Receives the classes of a bucket, in order. The batches divide a row group evenly.
pub trait OutcomeSink {
    fn push(&mut self, classes: Judged, task: &mut Task) -> Result<()>;
}

pub struct Judge {
    strips: Strips,
    tables: EndpointTables,
    hasher: EndpointHasher,
    reader: BucketReader,
    buckets: usize,
}

/// A class whose tiling has been dealt into a slice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Dealt {
    id: i64,
    class_size: u32,
    slice: u32,
}

fn add_histograms(histograms: &Histograms, tally: &mut Tally) {
    tally.count("boards_by_solutions", indexed(&histograms.boards_by_solutions()));
    tally.count("endpoint_sets_by_tilings", indexed(&histograms.endpoint_sets_by_tilings()));
}

impl Judge {
    pub fn new(strips: Strips, reader: BucketReader, buckets: usize) -> Self {
        let tables = EndpointTables::new(&strips);
        let hasher = EndpointHasher::new(&strips);
        Self { strips, tables, hasher, reader, buckets }
    }

    /// The memory for a tiling with its endpoints and id, and for its outcome.
    pub fn bytes_per_row(board: CensusBoard) -> usize {
        48 + 8 * outcome_words(board)
    }

    pub fn rows(&self, bucket: usize) -> usize {
        self.reader.rows(bucket) as usize
    }

    /// Returns the histograms of clue boards and of endpoint sets.
    pub fn judge_bucket(&self, task: &mut Task, sink: &mut impl OutcomeSink) -> Result<Tally> {
        let bytes = self.rows(task.index) * Self::bytes_per_row(self.strips.board());
        if bytes <= task.memory {
            self.judge_whole(task, sink)
        } else {
            self.judge_in_slices((2 * bytes).div_ceil(task.memory), task, sink)
        }
    }

    fn judge_whole(&self, task: &mut Task, sink: &mut impl OutcomeSink) -> Result<Tally> {
        let expected = self.rows(task.index);
        let mut bucket = Bucket::new(&self.strips, &self.tables, expected);
        let mut ids = Vec::with_capacity(expected);
        let mut class_sizes = Vec::with_capacity(expected);
        let mut tilings = Vec::new();
        self.reader.read(task.index, |batch| {
            ids.extend(batch.int64("tiling_id"));
            class_sizes.extend(batch.int64("class_size").iter().map(|&size| size as u8));
            tilings::decode(self.strips.board(), batch, &mut tilings);
            bucket.extend(&tilings);
            task.stop.check()
        })?;
        let census = bucket.census();
        let mut outcomes = Vec::new();
        let mut reader = census.reader();
        for (ids, class_sizes) in ids.chunks(BATCH).zip(class_sizes.chunks(BATCH)) {
            reader.read(ids.len(), &mut outcomes);
            sink.push(Judged { ids, class_sizes, outcomes: &outcomes }, task)?;
        }
        let mut tally = Tally::default();
        add_histograms(&census.histograms, &mut tally);
        Ok(tally)
    }

    fn judge_in_slices(
        &self,
        slices: usize,
        task: &mut Task,
        sink: &mut impl OutcomeSink,
    ) -> Result<Tally> {
        let board = self.strips.board();
        let mut dealt = Spill::<Dealt>::new(&task.scratch, 1, task.memory / 8);
        let mut sliced = Spill::<PackedTiling>::new(&task.scratch, slices, task.memory / 2);
        let mut tilings = Vec::new();
        self.reader.read(task.index, |batch| {
            tilings::decode(board, batch, &mut tilings);
            let classes = batch.int64("tiling_id").iter().zip(batch.int64("class_size"));
            for (tiling, (&id, &class_size)) in tilings.iter().zip(classes) {
                // These finer buckets divide the task's own evenly.
                let slice = self.hasher.bucket(tiling, self.buckets * slices) % slices;
                sliced.push(slice, *tiling)?;
                dealt.push(0, Dealt { id, class_size: class_size as u32, slice: slice as u32 })?;
            }
            task.stop.check()
        })?;
        sliced.flush()?;

        let mut words = Vec::new();
        let mut tally = Tally::default();
        let mut outcomes = Spill::<u64>::new(&task.scratch, slices, task.memory / 4);
        for slice in 0..slices {
            let mut bucket = Bucket::new(&self.strips, &self.tables, sliced.len(slice));
            sliced.visit(slice, |tilings| {
                bucket.extend(tilings);
                task.stop.check()
            })?;
            let census = bucket.census();
            let mut reader = census.reader();
            for first in (0..sliced.len(slice)).step_by(BATCH) {
                reader.read(BATCH.min(sliced.len(slice) - first), &mut words);
                outcomes.extend(slice, &words)?;
            }
            add_histograms(&census.histograms, &mut tally);
        }
        drop(sliced);

        let mut cursors: Vec<_> = (0..slices).map(|slice| outcomes.cursor(slice)).collect();
        for first in (0..dealt.len(0)).step_by(BATCH) {
            let classes = dealt.read(0, first..dealt.len(0).min(first + BATCH))?;
            words.clear();
            for class in classes.iter() {
                for _ in 0..outcome_words(board) {
                    words.push(
                        cursors[class.slice as usize].take()?.expect("each class has an outcome"),
                    );
                }
            }
            let ids = Vec::from_iter(classes.iter().map(|class| class.id));
            let class_sizes = Vec::from_iter(classes.iter().map(|class| class.class_size as u8));
            sink.push(Judged { ids: &ids, class_sizes: &class_sizes, outcomes: &words }, task)?;
        }
        Ok(tally)
    }
}
