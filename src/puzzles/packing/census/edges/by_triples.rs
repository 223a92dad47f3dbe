//! Finds a run's edges with a [`TripleFinder`], which suits large puzzles whose pieces differ.

use super::search::{EdgeSearch, MOST_UNSAVED, MemoryPlan, UNSAVED_EDGE_BYTES};
use crate::engine::{Inputs, Needs, Resources};
use crate::error::Result;
use crate::puzzles::packing::census::configurations;
use crate::puzzles::packing::model::{
    Configurations, Placement, PlacementId, Puzzle, TripleFinder,
};
use crate::stage_kit::encoding_bytes;
use crate::store::TableReader;

/// This decides which task has which rows, and so is part of the format.
const SAMPLE_SIZE: usize = 1 << 13;

/// A search keeps a byte of each key, and the rows of a group. This allows for a group with a hundredth of all.
const GROUP_BYTES_PER_CONFIGURATION: usize = 2;

/// Memory is set aside for a task that finds this many edges for each configuration.
const EDGES_PER_CONFIGURATION: usize = 4;

/// With less memory than so many passes need, a task would read the list too often.
const MOST_PASSES: usize = 16;

/// Decides whether to keep the list in memory, rather than read it for each pass.
pub fn plan_memory(
    pieces: usize,
    placements: usize,
    configurations: usize,
    resources: Resources,
) -> MemoryPlan {
    let list_bytes = size_of::<PlacementId>() * pieces * configurations;
    let is_in_memory = list_bytes <= resources.usable() / 3;
    let relation_bytes = placements * placements;

    let edges = EDGES_PER_CONFIGURATION * configurations;
    let searching_bytes = GROUP_BYTES_PER_CONFIGURATION * configurations
        + UNSAVED_EDGE_BYTES * MOST_UNSAVED.min(edges);
    let held = configurations / TripleFinder::ranges(configurations);
    // The search gets only half of a task's spillable memory.
    let spillable = 2 * held * TripleFinder::member_bytes(pieces);
    let needs = Needs {
        shared: relation_bytes + if is_in_memory { list_bytes } else { 0 },
        fixed: searching_bytes.max(encoding_bytes(edges, 4)),
        spillable,
        least_spillable: spillable / MOST_PASSES,
    };
    MemoryPlan { is_in_memory, needs }
}

/// Reads the configurations once, for a sample of them and perhaps to keep them all.
pub fn prepare(
    puzzle: &Puzzle,
    placements: &[Placement],
    max_swap: u8,
    reader: TableReader,
    inputs: &Inputs,
) -> Result<EdgeSearch> {
    let pieces = puzzle.pieces().len();
    let count = reader.rows() as usize;
    let MemoryPlan { is_in_memory, needs } =
        plan_memory(pieces, placements.len(), count, inputs.resources);

    let sample_interval = count.div_ceil(SAMPLE_SIZE);
    let mut sample = Configurations::new(pieces);
    let mut list = Configurations::with_capacity(pieces, if is_in_memory { count } else { 0 });
    let mut position = 0;
    reader.read(|batch| {
        for ids in configurations::decode(puzzle, batch).iter() {
            if position % sample_interval == 0 {
                sample.push(ids.iter().copied());
            }
            if is_in_memory {
                list.push(ids.iter().copied());
            }
            position += 1;
        }
        inputs.stop.check()
    })?;

    let finder = TripleFinder::new(puzzle, placements, max_swap, &sample, count);
    let puzzle = puzzle.clone();
    let stop = inputs.stop.clone();
    Ok(EdgeSearch::new(needs, move |share, memory, progress| {
        let scan = |visit: &mut dyn FnMut(&Configurations)| {
            if is_in_memory {
                visit(&list);
                return Ok(());
            }
            reader.read(|batch| {
                stop.check()?;
                visit(&configurations::decode(&puzzle, batch));
                Ok(())
            })
        };
        let most_held = memory / TripleFinder::member_bytes(pieces);
        finder.search(&scan, share, most_held, progress)
    }))
}
