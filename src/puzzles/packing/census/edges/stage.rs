//! Runs a search for edges as tasks, each of which sorts and writes its share.

use super::division::Division;
use super::search::{EdgeSearch, MOST_UNSAVED, UNSAVED_EDGE_BYTES};
use super::table::{EDGES, table};
use super::{by_links, by_triples};
use crate::engine::{Figure, Inputs, Plan, Stage, Tally, Task};
use crate::error::Result;
use crate::puzzles::packing::census::graph::Vertices;
use crate::puzzles::packing::census::{configurations, placements};
use crate::puzzles::packing::model::{Edge, EdgeMethod, Progress, Puzzle, Share};
use crate::stage_kit::ROW_GROUP_ROWS;
use crate::store::{Sorter, Table, Values};

pub struct EdgesStage {
    pub puzzle: Puzzle,
    pub max_swap: u8,
}

impl Stage for EdgesStage {
    fn tables(&self) -> Vec<Table> {
        vec![table()]
    }

    fn known_tasks(&self) -> Option<usize> {
        (self.max_swap == 0).then_some(1)
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let Self { ref puzzle, max_swap } = *self;
        if max_swap == 0 {
            return Ok(Plan::no_rows());
        }
        let reader = inputs.table(configurations::table(puzzle));
        let vertices = Vertices::of(&reader)?;
        let placements = placements::read(puzzle, inputs)?;
        let Division { method, tasks } =
            Division::new(puzzle, placements.len(), max_swap, vertices.count(), inputs.begun_with);
        let prepare = match method {
            EdgeMethod::Links => by_links::prepare,
            EdgeMethod::Triples { .. } => by_triples::prepare,
        };
        let search = prepare(puzzle, &placements, max_swap, reader, inputs)?;
        let needs = search.needs;
        let work = Work { search, tasks, vertices };
        Ok(Plan::new(tasks, needs, move |task| work.run(task)))
    }

    fn figures(&self, _: &Tally) -> Vec<Figure> {
        Vec::new()
    }
}

const SWAP_BITS: u32 = 8;
/// The limit on configurations keeps every vertex within this many bits.
const VERTEX_BITS: u32 = 28;

/// Returns an edge as one word, which sorts as the edge does.
fn pack(edge: Edge) -> u64 {
    let ends = u64::from(edge.source) << VERTEX_BITS | u64::from(edge.target);
    ends << SWAP_BITS | u64::from(edge.swap)
}

fn unpack(word: u64) -> Edge {
    let ends = word >> SWAP_BITS;
    Edge {
        source: (ends >> VERTEX_BITS) as u32,
        target: (ends % (1 << VERTEX_BITS)) as u32,
        swap: word as u8,
    }
}

/// What the stage's tasks share.
struct Work {
    search: EdgeSearch,
    tasks: usize,
    vertices: Vertices,
}

impl Work {
    fn run(&self, task: &mut Task) -> Result<Tally> {
        // The search has half of the memory. The sorter and the unsaved edges share the other half.
        let memory = task.memory / 2;
        let most_unsaved = MOST_UNSAVED.max(memory / 2 / (2 * UNSAVED_EDGE_BYTES));
        let mut sorter = Sorter::new(&task.scratch, memory / 2);
        let resume_at = task.journal.replay(|words| sorter.extend(words.iter().copied()))?;
        let mut save_if_due = |checkpoint, found: &mut Vec<Edge>| {
            if found.len() < most_unsaved && !task.journal.is_due() {
                return Ok(());
            }
            let words: Vec<u64> = found.drain(..).map(pack).collect();
            sorter.extend(words.iter().copied())?;
            task.journal.save(checkpoint, words)
        };
        let share = Share { index: task.index, of: self.tasks };
        let progress = Progress { resume_at, report: &mut save_if_due };
        let unsaved = (self.search.find)(share, memory, progress)?;
        sorter.extend(unsaved.into_iter().map(pack))?;

        sorter.finish(ROW_GROUP_ROWS, |words| task.output.write(EDGES, self.columns(words)))?;
        Ok(Tally::default())
    }

    fn columns(&self, words: &[u64]) -> Vec<Values> {
        let edges = || words.iter().map(|&word| unpack(word));
        vec![
            Values::int64(edges().map(|edge| self.vertices.id(edge.source))),
            Values::int64(edges().map(|edge| self.vertices.id(edge.target))),
            Values::int32(edges().map(|edge| edge.swap)),
        ]
    }
}
