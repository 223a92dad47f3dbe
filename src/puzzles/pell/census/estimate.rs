//! Estimates a Pell census by searching some of its roots, and putting their tilings through the
//! real encoders.

use std::time::{Duration, Instant};

use super::keep::Keep;
use super::tilings::{BUCKET_ROWS, Work};
use super::{count, tables, tilings, variants, witnesses};
use crate::engine::{Resources, StageEstimate, TableSize, timed};
use crate::error::Result;
use crate::puzzles::pell::model::{
    CensusBoard, EndpointTables, PackedTiling, Probes, Search, Strips, placements, variant_words,
};
use crate::store::{BucketReader, encoded_size};

/// Each pass searches this many roots, evenly spaced.
const ROOTS_PER_PASS: usize = 256;

/// The tilings that are encoded, for each second of effort and at the most.
const ENCODED_PER_SECOND: f64 = 400_000.0;
const MOST_ENCODED: usize = 100_000;

// A sampled tiling lacks its rivals, so these two are fitted to whole runs of 7x4 to 15x3.
const RIVALS_SLOWDOWN: f64 = 1.5;
const VARIANT_BYTES_PER_STRIP: f64 = 0.7;

// Fitted to runs of 15x3 and 9x5 that keep witnesses, and to samples of 11x5. The times are shares of that to list a class.
const WITNESS_BYTES: f64 = 13.0;
const COUNTING_SHARE: f64 = 0.7;
const WITNESS_SHARE: f64 = 2.2;

/// A few roots of a large board have most of its tilings, so a sample can be out by a factor of three. If the board is
/// no wider than this, a sweep counts them in a few seconds.
const LEAST_STRIPS_COUNTED: usize = 9;
const WIDEST_COUNTED: usize = 5;
const LEAST_EFFORT_TO_COUNT: Duration = Duration::from_secs(1);

/// The largest task of witnesses has about so many times the mean.
const SKEW: usize = 8;

/// The time to index one row group of one column of the tilings.
const INDEX_SECONDS: f64 = 0.5e-6;

pub fn estimate(
    board: CensusBoard,
    keep: Keep,
    effort: Duration,
    resources: Resources,
) -> Result<Vec<StageEstimate>> {
    let (strips, listing_seconds) = timed(|| Strips::new(board, placements(board)));
    let placements_stage = StageEstimate {
        tasks: 1,
        tables: vec![TableSize::about(strips.placements().len() as f64, 3.0)],
        seconds: listing_seconds,
        ..Default::default()
    };
    let (work, setup_seconds) = timed(|| Work::new(strips));
    let mut trial = Trial::run(&work, setup_seconds, effort);
    let is_narrow = board.rect().size().short_side() <= WIDEST_COUNTED;
    if board.strips() >= LEAST_STRIPS_COUNTED && is_narrow && effort >= LEAST_EFFORT_TO_COUNT {
        let classes = count::tilings(board.outline(), resources)? / board.symmetries().len() as f64;
        trial.search_seconds *= classes / trial.classes.max(1.0);
        trial.classes = classes;
    }
    Ok(match keep {
        Keep::All => vec![placements_stage, trial.tilings_stage()?, trial.variants_stage()?],
        Keep::Witnesses => {
            vec![placements_stage, trial.roots_stage(), trial.witnesses_stage(resources)]
        }
    })
}

/// What the search of some roots says about all of them.
struct Trial<'a> {
    work: &'a Work,
    board: CensusBoard,
    /// The time that it took to make `work`.
    setup_seconds: f64,
    /// The first tilings that were found.
    sample: Vec<PackedTiling>,
    /// The estimated number of classes in the whole census.
    classes: f64,
    /// The estimated time to search every root.
    search_seconds: f64,
}

impl<'a> Trial<'a> {
    fn run(work: &'a Work, setup_seconds: f64, effort: Duration) -> Self {
        let wanted = (effort.as_secs_f64() * ENCODED_PER_SECOND) as usize;
        let wanted = wanted.clamp(BUCKET_ROWS as usize, MOST_ENCODED);
        let stride = work.roots.len().div_ceil(ROOTS_PER_PASS).max(1);
        let mut search = Search::new(&work.tables);
        let mut sample = Vec::new();
        let mut searched_roots = 0;
        let mut found = 0;
        let start = Instant::now();
        for pass in 0..stride {
            // Any step that is prime to the stride visits every offset; this one spreads them well.
            for &root in
                work.roots.iter().skip((stride / 2 + pass * 7_919) % stride).step_by(stride)
            {
                let tilings = search.tilings(root);
                searched_roots += 1;
                found += tilings.len();
                sample.extend(tilings.iter().take(wanted - sample.len()));
            }
            if start.elapsed() > effort / 2 {
                break;
            }
        }
        let scale = work.roots.len() as f64 / f64::from(searched_roots.max(1));
        Self {
            work,
            board: work.tables.strips().board(),
            setup_seconds,
            sample,
            classes: found as f64 * scale,
            search_seconds: start.elapsed().as_secs_f64() * scale,
        }
    }

    /// Shares out among the sampled tilings an `amount` that they took together.
    fn per_class(&self, amount: f64) -> f64 {
        amount / self.sample.len().max(1) as f64
    }

    /// The `tilings` stage when it writes only the roots.
    fn roots_stage(&self) -> StageEstimate {
        let roots = self.work.roots.len() * self.work.tables.strips().symmetries();
        StageEstimate {
            tasks: self.work.tasks,
            tables: vec![TableSize::about(roots as f64, 2.0)],
            seconds: self.search_seconds * COUNTING_SHARE,
            setup_seconds: self.setup_seconds,
            needs: self.work.counting_needs(),
            ..Default::default()
        }
    }

    fn tilings_stage(&self) -> Result<StageEstimate> {
        let (bytes, encode_seconds) = timed(|| self.encode_sample());
        let mut stage = self.roots_stage();
        stage.tables.insert(0, TableSize::about(self.classes, self.per_class(bytes? as f64)));
        stage.seconds = self.search_seconds + self.per_class(encode_seconds) * self.classes;
        stage.needs = self.work.needs();
        Ok(stage)
    }

    /// Deals the sample into buckets of the usual size, and gives the bytes that they encode to.
    fn encode_sample(&self) -> Result<u64> {
        let count = self.sample.len().div_ceil(BUCKET_ROWS as usize).max(1);
        let mut buckets = vec![Vec::new(); count];
        for tiling in &self.sample {
            buckets[self.work.hasher.bucket(tiling, count)].push(*tiling);
        }
        let groups =
            buckets.iter().map(|rows| tilings::columns(self.board, 0, vec![4; rows.len()], rows));
        encoded_size(&tables::tilings(self.board), groups)
    }

    /// The estimated time to judge the variants of every class.
    fn judge_seconds(&self) -> Result<f64> {
        let strips = self.work.tables.strips();
        let tables = EndpointTables::new(strips);
        // The first turn mostly waits for fresh memory, as only a stage's first task does.
        let mut least_seconds = f64::INFINITY;
        for _ in 0..2 {
            let (outcome, seconds) = timed(|| variants::rehearse(strips, &tables, &self.sample));
            outcome?;
            least_seconds = least_seconds.min(seconds);
        }
        Ok(self.per_class(least_seconds) * self.classes * RIVALS_SLOWDOWN)
    }

    fn variants_stage(&self) -> Result<StageEstimate> {
        let board = self.board;
        let tasks = self.work.tasks;
        let source_columns = tables::tilings(board).width();
        let index_bytes = BucketReader::index_bytes(tasks * tasks, source_columns)
            .min(variants::LEAST_INDEX_BYTES);
        let row_bytes = VARIANT_BYTES_PER_STRIP * (board.strips() + variant_words(board)) as f64;
        Ok(StageEstimate {
            tasks,
            tables: vec![TableSize::about(self.classes, row_bytes)],
            seconds: self.judge_seconds()?,
            setup_seconds: (tasks * tasks * source_columns) as f64 * INDEX_SECONDS,
            needs: variants::needs(board, tasks, self.classes as usize / tasks, index_bytes),
            ..Default::default()
        })
    }

    fn witnesses_stage(&self, resources: Resources) -> StageEstimate {
        let tasks = Probes::new(self.board).orbits.len();
        let rows = tasks * witnesses::kinds_among(self.classes as usize / tasks);
        StageEstimate {
            tasks,
            tables: vec![TableSize::about(rows as f64, WITNESS_BYTES)],
            seconds: self.search_seconds * WITNESS_SHARE,
            needs: witnesses::needs(
                self.board,
                (self.classes as usize).min(SKEW * self.classes as usize / tasks),
                resources,
            ),
            ..Default::default()
        }
    }
}
