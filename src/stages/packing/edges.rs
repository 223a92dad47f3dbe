//! The `edges` stage: the pairs of configurations that one swap joins.

use super::{configurations, placements};
use crate::engine::{Figure, Inputs, Plan, Stage, Tally, first_row_id, task_of_row};
use crate::error::{Error, Result};
use crate::families::packing::{Edge, EdgeFinder, Puzzle, Share};
use crate::stages::ROW_GROUP_ROWS;
use crate::store::Encoding::{ByteSplit, Delta, Dictionary};
use crate::store::{Column, Table, Values};

pub const EDGES: &str = "edges";

const CONFIGURATIONS_PER_TASK: usize = 4096;
const MAX_TASKS: usize = 256;

/// The `components` stage holds every edge in memory, at about 50 bytes each.
const MAX_GRAPH_EDGES: u64 = 100_000_000;

fn check_size(edges: u64) -> Result<()> {
    if edges <= MAX_GRAPH_EDGES {
        return Ok(());
    }
    Err(Error::input(format!(
        "the move graph has {edges} edges, over the limit of {MAX_GRAPH_EDGES}; try a smaller max_swap"
    )))
}

fn table() -> Table {
    Table::new(
        EDGES,
        [
            Column::int64("source", Delta),
            Column::int64("target", ByteSplit),
            Column::int32("swap", Dictionary),
        ],
    )
}

/// The edges, with each configuration given by its position in `ids`.
pub fn read(ids: &[i64], inputs: &Inputs) -> Result<Vec<Edge>> {
    let tasks = ids.last().map_or(0, |&id| task_of_row(id) + 1);
    let starts: Vec<usize> =
        (0..tasks).map(|task| ids.partition_point(|&id| id < first_row_id(task))).collect();
    let position =
        |id: i64| (starts[task_of_row(id)] as i64 + id - first_row_id(task_of_row(id))) as u32;

    let reader = inputs.table(table())?;
    check_size(reader.rows())?;
    let mut edges = Vec::with_capacity(reader.rows() as usize);
    reader.read(|batch| {
        let ends = batch.int64("source").iter().zip(batch.int64("target"));
        for ((&source, &target), &swap) in ends.zip(batch.int32("swap")) {
            edges.push(Edge {
                source: position(source),
                target: position(target),
                swap: swap as u8,
            });
        }
    })?;
    Ok(edges)
}

pub struct Edges {
    pub puzzle: Puzzle,
    pub max_swap: u8,
}

impl Stage for Edges {
    fn tables(&self) -> Vec<Table> {
        vec![table()]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        if self.max_swap == 0 {
            return Ok(Plan::no_rows());
        }
        let configurations::Vertices { ids, configurations, .. } =
            configurations::read(&self.puzzle, inputs)?;
        if self.puzzle.pieces().len() <= self.max_swap.into() {
            // Each piece can be lifted alone, so every pair is an edge.
            check_size((ids.len() * ids.len().saturating_sub(1) / 2) as u64)?;
        }
        let placements = placements::read(&self.puzzle, inputs)?;
        let finder = EdgeFinder::new(&self.puzzle, &placements, configurations, self.max_swap);
        let tasks = ids.len().div_ceil(CONFIGURATIONS_PER_TASK).clamp(1, MAX_TASKS);
        Ok(Plan::new(tasks, move |index, output| {
            for edges in finder.edges(Share { index, of: tasks }).chunks(ROW_GROUP_ROWS) {
                output.write(
                    EDGES,
                    vec![
                        Values::int64(edges.iter().map(|edge| ids[edge.source as usize])),
                        Values::int64(edges.iter().map(|edge| ids[edge.target as usize])),
                        Values::int32(edges.iter().map(|edge| edge.swap)),
                    ],
                )?;
            }
            Ok(Tally::default())
        }))
    }

    fn figures(&self, _: &Tally) -> Vec<Figure> {
        Vec::new()
    }
}
