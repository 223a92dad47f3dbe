//! The `variants` stage of a census that keeps only witnesses. It reads no tilings, but searches again. Each task
//! judges those on its own endpoint sets, and keeps a count and one example of each kind.

use rustc_hash::FxHashMap;

use super::judge::{Judge, add_histograms};
use super::shared_search::SharedSearch;
use super::tilings::Work;
use super::{placements, tables, variants};
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally, Task};
use crate::error::Result;
use crate::puzzles::pell::model::{
    Bucket, CensusBoard, EndpointTables, PackedTiling, Probes, Search, SearchTables,
};
use crate::stage_kit::{ROW_GROUP_ROWS, encoding_bytes};
use crate::store::{Spill, Table, Values};

/// Tilings go into a bucket so many at a time, which keeps their endpoint sets in the cache.
const BATCH: usize = 1 << 12;

/// The largest task has at most about so many times the mean.
const SKEW: usize = 8;

/// What the tilings of one row have in common. Rows are sorted by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Kind {
    unique_variants: u32,
    max_solutions: u32,
    same_endpoints: u32,
}

/// The classes of one kind.
struct Witnessed {
    tilings: u64,
    classes: u64,
    /// Taking the least makes it independent of the order in which they come.
    least: PackedTiling,
}

pub struct Witnesses {
    pub board: CensusBoard,
}

impl Stage for Witnesses {
    fn tables(&self) -> Vec<Table> {
        vec![tables::witnesses(self.board), tables::solution_counts()]
    }

    fn name(&self) -> &'static str {
        tables::VARIANTS
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(Probes::new(self.board).orbits.len())
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let work = Work::new(placements::read(self.board, inputs)?);
        let probes = Probes::new(self.board);
        let tasks = probes.orbits.len();
        let tables = EndpointTables::new(work.tables.strips());
        let shared = SharedSearch::run(&work, &probes, inputs)?;
        let mut needs = needs(&work, tasks);
        needs.shared += shared.as_ref().map_or(0, SharedSearch::bytes);
        Ok(Plan::new(tasks, needs, move |task| {
            let found = gather(&work, &probes, shared.as_ref(), task)?;
            judge(&work, &tables, &found, task)
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        variants::Variants { board: self.board }.figures(tally)
    }
}

fn buckets(work: &Work) -> usize {
    2 * work.tasks
}

/// Roughly how many kinds there are among so many classes.
pub fn kinds_among(classes: usize) -> usize {
    classes.min(10 * classes.isqrt())
}

pub fn needs(work: &Work, tasks: usize) -> Needs {
    let board = work.tables.strips().board();
    let largest = work.sampled_size.min(SKEW * work.sampled_size / tasks);
    let judging = largest / buckets(work) * Judge::bytes_per_row(board);
    let kinds = kinds_among(largest);
    Needs {
        shared: work.needs().shared,
        fixed: work.tables.bytes()
            + judging
            + 128 * kinds
            + encoding_bytes(kinds, tables::witnesses(board).width()),
        spillable: largest * size_of::<PackedTiling>(),
        least_spillable: buckets(work) * (16 << 10),
    }
}

/// One tiling of each class that is this task's, dealt into buckets by endpoint set.
fn gather(
    work: &Work,
    probes: &Probes,
    shared: Option<&SharedSearch>,
    task: &Task,
) -> Result<Spill<PackedTiling>> {
    let buckets = buckets(work);
    let mut found = Spill::new(&task.scratch, buckets, task.memory);
    let deal = |tilings: &[PackedTiling]| {
        for tiling in tilings {
            found.push(work.hasher.bucket(tiling, buckets), *tiling)?;
        }
        task.stop.check()
    };
    match shared.filter(|shared| shared.serves(task.index)) {
        Some(shared) => shared.visit(task.index, deal)?,
        None => search_alone(work, probes, task.index, deal)?,
    }
    Ok(found)
}

/// Visits one tiling of each class of a task, with only the placements that agree with its probes.
fn search_alone(
    work: &Work,
    probes: &Probes,
    task: usize,
    mut visit: impl FnMut(&[PackedTiling]) -> Result<()>,
) -> Result<()> {
    let strips = work.tables.strips();
    let mut stored = Vec::new();
    for &ends in &probes.orbits[task] {
        let tables = SearchTables::among(strips.clone(), |placement| probes.allow(ends, placement));
        let mut search = Search::new(&tables);
        for &root in &work.roots {
            if !tables.allows(root.longest) || !tables.allows(root.second) {
                continue;
            }
            stored.clear();
            stored.extend(root.stored(strips, search.tilings(root)).map(|(tiling, _)| tiling));
            visit(&stored)?;
        }
    }
    Ok(())
}

fn judge(
    work: &Work,
    tables: &EndpointTables,
    found: &Spill<PackedTiling>,
    task: &mut Task,
) -> Result<Tally> {
    let strips = work.tables.strips();
    let mut kinds = FxHashMap::default();
    let mut tally = Tally::default();
    for list in 0..found.lists() {
        task.stop.check()?;
        let tilings = found.read_all(list)?;
        let mut bucket = Bucket::new(strips, tables, tilings.len());
        for batch in tilings.chunks(BATCH) {
            bucket.extend(batch);
        }
        let census = bucket.census();
        for (tiling, outcome) in tilings.iter().zip(census.outcomes()) {
            let kind = Kind {
                unique_variants: outcome.unique.iter().map(|word| word.count_ones()).sum(),
                max_solutions: outcome.max_solutions,
                same_endpoints: outcome.same_endpoints,
            };
            let witnessed =
                kinds.entry(kind).or_insert(Witnessed { tilings: 0, classes: 0, least: *tiling });
            witnessed.tilings += u64::from(strips.class_size(tiling));
            witnessed.classes += 1;
            if tiling.iter().rev().lt(witnessed.least.iter().rev()) {
                witnessed.least = *tiling;
            }
        }
        add_histograms(&census, &mut tally);
    }

    let mut rows = Vec::from_iter(kinds);
    rows.sort_unstable_by_key(|&(kind, _)| kind);
    let by_unique_variants =
        rows.iter().map(|(kind, witnessed)| (kind.unique_variants.into(), witnessed.tilings));
    tally.count("tilings_by_unique_variants", by_unique_variants);
    for group in rows.chunks(ROW_GROUP_ROWS) {
        task.output.write(tables::WITNESSES, columns(strips.board(), group))?;
    }
    variants::write_solution_counts(&tally, task)?;
    Ok(tally)
}

fn columns(board: CensusBoard, rows: &[(Kind, Witnessed)]) -> Vec<Values> {
    let mut columns = vec![
        Values::int64(rows.iter().map(|(kind, _)| kind.unique_variants)),
        Values::int64(rows.iter().map(|(kind, _)| kind.max_solutions)),
        Values::int64(rows.iter().map(|(kind, _)| kind.same_endpoints)),
        Values::int64(rows.iter().map(|(_, witnessed)| witnessed.tilings as i64)),
        Values::int64(rows.iter().map(|(_, witnessed)| witnessed.classes as i64)),
    ];
    for strip in 0..board.strips() {
        columns.push(Values::int32(rows.iter().map(|(_, witnessed)| witnessed.least[strip])));
    }
    columns
}
