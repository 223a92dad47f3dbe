//! One search that serves many tasks of a census of witnesses, which would each search the upper levels again.
//! It keeps their tilings in a temporary file.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::tilings::Work;
use crate::engine::Inputs;
use crate::error::Result;
use crate::puzzles::pell::model::{Block, OrbitTable, PackedTiling, Probes, Search, Unpacker};
use crate::store::Spill;

/// No census that we have tried takes more.
const BYTES_PER_CLASS: f64 = 13.0;
const MOST_BYTES: f64 = 40e9;

/// Fewer than one task in so many are as quick with searches of their own.
const LEAST_SHARE: usize = 4;

/// A stop loses the search, so a time limit must leave this much for each class: several times what one thread needs.
const SECONDS_PER_CLASS: f64 = 0.5e-6;

/// A thread takes so many roots at a time, since neighbours share their longest strip.
const ROOTS_PER_TURN: usize = 256;

/// Whether the tilings of so many classes are few enough to keep.
pub fn fits(classes: f64) -> bool {
    classes * BYTES_PER_CLASS <= MOST_BYTES
}

pub struct SharedSearch {
    /// The tilings of each task that was missing.
    lists: Spill<u16>,
    is_served: Vec<bool>,
}

fn is_worthwhile(work: &Work, tasks: usize, missing: usize, inputs: &Inputs) -> bool {
    let threads = inputs.resources.threads;
    let all_classes = work.sampled_size as f64;
    let classes = all_classes * missing as f64 / tasks as f64;
    let seconds = all_classes * SECONDS_PER_CLASS / threads as f64;
    let memory = threads * (tasks * Block::BYTES + work.needs().fixed) + work.needs().shared;
    missing > 1
        && missing * LEAST_SHARE >= tasks
        && fits(classes)
        && inputs.free_disk().is_some_and(|free| 1.5 * classes * BYTES_PER_CLASS <= free as f64)
        && inputs.stop.time_left().is_none_or(|left| seconds <= left.as_secs_f64())
        && memory <= inputs.resources.usable() / 2
}

impl SharedSearch {
    /// Searches for the missing tasks, unless they are too few or it lacks the disk, the memory or the time.
    pub fn run(work: &Work, probes: &Probes, inputs: &Inputs) -> Result<Option<Self>> {
        let tasks = probes.orbits.len();
        let missing = inputs.missing_tasks(tasks);
        if !is_worthwhile(work, tasks, missing.len(), inputs) {
            return Ok(None);
        }
        let is_served = Vec::from_iter((0..tasks).map(|task| missing.contains(&task)));
        let strips = work.tables.strips();
        let orbits = OrbitTable::new(probes, strips);
        let lists = Mutex::new(Spill::new(&inputs.scratch, tasks, 0));
        let store = |task: usize, block: &mut Block| {
            lists.lock().expect("no thread has panicked").extend(task, block.take())
        };

        let turns = Vec::from_iter(work.roots.chunks(ROOTS_PER_TURN));
        let next_turn = AtomicUsize::new(0);
        let take_turns = || -> Result<()> {
            let mut search = Search::new(&work.tables);
            let mut blocks = Vec::from_iter((0..tasks).map(|_| Block::new()));
            while let Some(&roots) = turns.get(next_turn.fetch_add(1, Ordering::Relaxed)) {
                inputs.stop.check()?;
                for &root in roots {
                    for (tiling, _) in root.stored(strips, search.tilings(root)) {
                        let task = orbits.orbit_of(tiling);
                        if !is_served[task] {
                            continue;
                        }
                        if blocks[task].is_full() {
                            store(task, &mut blocks[task])?;
                        }
                        blocks[task].push(tiling);
                    }
                }
            }
            blocks.iter_mut().enumerate().try_for_each(|(task, block)| store(task, block))
        };
        rayon::broadcast(|_| take_turns()).into_iter().collect::<Result<()>>()?;
        Ok(Some(Self { lists: lists.into_inner().expect("no thread has panicked"), is_served }))
    }

    pub fn serves(&self, task: usize) -> bool {
        self.is_served[task]
    }

    /// Roughly the memory that it holds, which is the index of its file.
    pub fn bytes(&self) -> usize {
        (0..self.lists.lists()).map(|task| self.lists.len(task) / 256).sum()
    }

    /// Visits one tiling of each class of a task that it serves, many at a time.
    pub fn visit(
        &self,
        task: usize,
        mut visit: impl FnMut(&[PackedTiling]) -> Result<()>,
    ) -> Result<()> {
        let mut unpacker = Unpacker::default();
        let mut tilings = Vec::new();
        self.lists.visit(task, |words| {
            unpacker.read(words, &mut tilings);
            visit(&tilings)
        })
    }
}
