//! The `edges` stage: the pairs of configurations that one swap joins.

use std::ops::Range;

use super::graph::{Vertices, check_edges};
use super::{configurations, placements};
use crate::engine::{Figure, Inputs, Needs, Plan, Resources, Stage, Tally, Task};
use crate::error::Result;
use crate::families::packing::{
    Configurations, Edge, EdgeFinder, GroupStore, Link, LinkCensus, Linked, Progress, Puzzle,
    Share, group_block,
};
use crate::stages::{Checked, ROW_GROUP_ROWS, encoding_bytes};
use crate::store::Encoding::{ByteSplit, Delta, Dictionary};
use crate::store::{Column, Sorter, Spill, Table, TableReader, Values};

pub const EDGES: &str = "edges";

const CONFIGURATIONS_PER_TASK: usize = 4096;
const MAX_TASKS: usize = 256;

/// A task saves its progress when it holds this many unsaved edges, whatever the time.
const MOST_UNSAVED: usize = 1 << 18;

pub fn table() -> Table {
    Table::new(
        EDGES,
        [
            Column::int64("source", Delta),
            Column::int64("target", ByteSplit),
            Column::int32("swap", Dictionary),
        ],
    )
}

/// Visits the edges of a shard, many at a time. Fails on one that no graph on `vertices` could have.
pub fn read_shard(
    reader: &TableReader,
    shard: usize,
    (vertices, max_swap): (&Vertices, u8),
    mut visit: impl FnMut(&[Edge]) -> Result<()>,
) -> Result<()> {
    let mut edges = Vec::new();
    reader.read_shard(shard, |batch| {
        edges.clear();
        let ends = batch.int64("source").iter().zip(batch.int64("target"));
        for ((&low, &high), &swap) in ends.zip(batch.int32("swap")) {
            let is_edge = low < high && (1..=max_swap.into()).contains(&swap);
            let Some((source, target)) =
                vertices.with_id(low).zip(vertices.with_id(high)).filter(|_| is_edge)
            else {
                let fault = format!(
                    "({low}, {high}, {swap}) is not two configurations in order and a swap"
                );
                return Err(Checked::shard(reader, shard).fault(fault));
            };
            edges.push(Edge { source, target, swap: swap as u8 });
        }
        visit(&edges)
    })
}

pub fn task_count(configurations: usize) -> usize {
    configurations.div_ceil(CONFIGURATIONS_PER_TASK).clamp(1, MAX_TASKS)
}

/// What decides the stage's memory.
#[derive(Clone, Copy)]
pub struct Size {
    pub pieces: usize,
    pub configurations: usize,
    pub links: usize,
    pub ties: usize,
    /// The configurations that have the commonest link.
    pub largest_group: usize,
    /// If known.
    pub edges: usize,
}

impl Size {
    /// Whether to keep every configuration's links in memory, and the needs that follow. Groups from
    /// disk take up to twice as long, so they are worth it only if they allow many more threads.
    pub fn layout(self, resources: Resources) -> (bool, Needs) {
        let tasks = task_count(self.configurations);
        let list_bytes = self.configurations * (2 * self.pieces + 12) + self.ties * 8;
        let in_hand = self.largest_group.min(2 * group_block(self.configurations)) * self.ties
            / self.configurations.max(1);
        let edges = if self.edges == 0 { usize::MAX } else { 2 * self.edges / tasks };
        let edges = edges.min(self.configurations.saturating_mul(self.configurations) / 2);
        let searching = 32 * self.links + 20 * in_hand + 20 * edges.min(MOST_UNSAVED);
        // A task writes its edges once it has found them all.
        let fixed = |searching: usize| searching.max(encoding_bytes(edges, 4));
        let in_memory = Needs {
            shared: 64 * self.links + list_bytes,
            fixed: fixed(searching + 20 * (self.ties / tasks + self.largest_group)),
            spillable: 8 * self.edges / tasks,
            least_spillable: 0,
        };
        let stored = Needs {
            shared: 128 * self.links + self.ties / 3,
            fixed: fixed(searching + 10 * in_hand),
            ..in_memory
        };
        let workers =
            |needs| resources.allot(EDGES, needs, tasks).map_or(0, |allotment| allotment.workers);
        if 2 * workers(in_memory) >= workers(stored).max(1)
            || in_memory.shared + in_memory.fixed < stored.shared + stored.fixed
        {
            (true, in_memory)
        } else {
            (false, stored)
        }
    }
}

pub struct Edges {
    pub puzzle: Puzzle,
    pub max_swap: u8,
}

impl Stage for Edges {
    fn tables(&self) -> Vec<Table> {
        vec![table()]
    }

    fn known_tasks(&self) -> Option<usize> {
        (self.max_swap == 0).then_some(1)
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        if self.max_swap == 0 {
            return Ok(Plan::no_rows());
        }
        let (puzzle, pieces) = (&self.puzzle, self.puzzle.pieces().len());
        let reader = inputs.table(configurations::table(puzzle));
        let vertices = Vertices::of(&reader)?;
        let count = vertices.count();
        // If each piece can be lifted alone, every pair is an edge, and so the list is short.
        let is_complete = pieces <= self.max_swap.into();
        check_edges(if is_complete { (count * count.saturating_sub(1) / 2) as u64 } else { 0 })?;

        let mut census = LinkCensus::new(puzzle, &placements::read(puzzle, inputs)?);
        reader.read(|batch| {
            inputs.stop.check().map(|()| census.add(&configurations::decode(puzzle, batch)))
        })?;
        let finder = EdgeFinder::new(puzzle, census, self.max_swap);
        let (links, ties, largest_group) = (finder.links(), finder.ties(), finder.largest_group());
        let size = Size { pieces, configurations: count, links, ties, largest_group, edges: 0 };
        let (is_in_memory, needs) = size.layout(inputs.resources);
        let source = if is_in_memory || is_complete {
            Source::Memory(finder.link(configurations::read(puzzle, &reader)?, 0))
        } else {
            Source::Disk(Groups::deal(&finder, puzzle, &reader, inputs)?)
        };
        let work = Work { finder, source, vertices, tasks: task_count(count) };
        Ok(Plan::new(work.tasks, needs, move |task| work.run(task)))
    }

    fn figures(&self, _: &Tally) -> Vec<Figure> {
        Vec::new()
    }
}

/// A list for each link. A member is its position in two halves, then its placements.
struct Groups {
    lists: Spill<u16>,
    width: usize,
}

impl Groups {
    fn deal(
        finder: &EdgeFinder,
        puzzle: &Puzzle,
        reader: &TableReader,
        inputs: &Inputs,
    ) -> Result<Self> {
        let mut lists = Spill::new(&inputs.scratch, finder.links(), inputs.resources.usable() / 2);
        let mut first = 0;
        reader.read(|batch| {
            inputs.stop.check()?;
            let linked = finder.link(configurations::decode(puzzle, batch), first);
            first += batch.rows() as u32;
            finder.deal(&linked, |link, position, ids| {
                lists.extend(link as usize, &[(position >> 16) as u16, position as u16])?;
                lists.extend(link as usize, ids)
            })
        })?;
        lists.flush()?;
        Ok(Self { lists, width: 2 + puzzle.pieces().len() })
    }
}

impl GroupStore for Groups {
    fn size(&self, link: Link) -> usize {
        self.lists.len(link as usize) / self.width
    }

    fn load(
        &self,
        link: Link,
        members: Range<usize>,
        configurations: &mut Configurations,
        positions: &mut Vec<u32>,
    ) -> Result<()> {
        let words =
            self.lists.read(link as usize, members.start * self.width..members.end * self.width)?;
        for member in words.chunks(self.width) {
            positions.push(u32::from(member[0]) << 16 | u32::from(member[1]));
            configurations.push(member[2..].iter().copied());
        }
        Ok(())
    }
}

enum Source {
    Memory(Linked),
    Disk(Groups),
}

struct Work {
    finder: EdgeFinder,
    source: Source,
    vertices: Vertices,
    tasks: usize,
}

/// An edge in one word, which sorts as the edge does. The limit on vertices leaves room.
pub fn pack(edge: Edge) -> u64 {
    u64::from(edge.source) << 36 | u64::from(edge.target) << 8 | u64::from(edge.swap)
}

pub fn unpack(word: u64) -> Edge {
    Edge { source: (word >> 36) as u32, target: (word >> 8) as u32 & 0xfff_ffff, swap: word as u8 }
}

impl Work {
    fn run(&self, task: &mut Task) -> Result<Tally> {
        let mut sorter = Sorter::new(&task.scratch, task.memory);
        let resume_at = task.journal.replay(|words| sorter.extend(words.iter().copied()))?;
        let mut report = |position, found: &mut Vec<Edge>| {
            if found.len() < MOST_UNSAVED && !task.journal.is_due() {
                return Ok(());
            }
            let words: Vec<u64> = found.drain(..).map(pack).collect();
            sorter.extend(words.iter().copied())?;
            task.journal.save(position, words)
        };
        let (share, progress) = (
            Share { index: task.index, of: self.tasks },
            Progress { resume_at, report: &mut report },
        );
        let rest = match &self.source {
            Source::Memory(all) => self.finder.search(all, share, progress)?,
            Source::Disk(groups) => self.finder.search_stored(groups, share, progress)?,
        };
        sorter.extend(rest.into_iter().map(pack))?;
        sorter.finish(ROW_GROUP_ROWS, |words| {
            let edges = words.iter().map(|&word| unpack(word));
            let columns = vec![
                Values::int64(edges.clone().map(|edge| self.vertices.id(edge.source))),
                Values::int64(edges.clone().map(|edge| self.vertices.id(edge.target))),
                Values::int32(edges.map(|edge| edge.swap)),
            ];
            task.output.write(EDGES, columns)
        })?;
        Ok(Tally::default())
    }
}
