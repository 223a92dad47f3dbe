//! An undirected graph in compressed sparse rows.

use std::ops::Range;

use crate::error::Result;
use crate::simd::prefetch;

/// Visits every edge once, many at a time.
pub type Sweep<'a> = &'a dyn Fn(&mut dyn FnMut(&[[u32; 2]])) -> Result<()>;

/// While a graph is built, the row of an edge's far end is asked for so many edges before it is needed.
const PREFETCH_DISTANCE: usize = 16;

/// Fewer neighbours than this are not worth a second thread.
const LEAST_SHARED: usize = 1 << 16;

pub struct Graph {
    /// Where each vertex's row starts in `neighbours`, and then where the last row ends.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

/// Sorts the rows that lie between each two `starts`.
fn sort_rows(starts: &[usize], neighbours: &mut [u32]) {
    if neighbours.len() < LEAST_SHARED || starts.len() <= 2 {
        for row in starts.windows(2) {
            neighbours[row[0] - starts[0]..row[1] - starts[0]].sort_unstable();
        }
        return;
    }
    let middle = starts.len() / 2;
    let (earlier, later) = neighbours.split_at_mut(starts[middle] - starts[0]);
    rayon::join(|| sort_rows(&starts[..=middle], earlier), || sort_rows(&starts[middle..], later));
}

impl Graph {
    /// `edges` lists each edge once.
    pub fn new(vertices: usize, edges: impl Iterator<Item = (u32, u32)>) -> Self {
        let edges = Vec::from_iter(edges.map(|(a, b)| [a, b]));
        let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| {
            visit(&edges);
            Ok(())
        };
        Self::from_sweeps(vertices, &sweep).expect("that sweep cannot fail")
    }

    /// The memory that a graph of this size takes.
    pub fn bytes(vertices: usize, edges: u64) -> u64 {
        (vertices * size_of::<usize>()) as u64 + edges * 2 * size_of::<u32>() as u64
    }

    /// Sweeps the edges twice, and keeps no list of them.
    pub fn from_sweeps(vertices: usize, sweep: Sweep) -> Result<Self> {
        // `starts` holds first the length of each row, and then its end.
        let mut starts = vec![0; vertices + 1];
        sweep(&mut |edges| {
            for &end in edges.as_flattened() {
                starts[end as usize] += 1;
            }
        })?;
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each row fills from its end, which leaves `starts` pointing at its beginning.
        let mut neighbours = vec![0; total];
        sweep(&mut |edges| {
            let far_end = |index: usize| edges[index.min(edges.len() - 1)][1] as usize;
            for (index, &[a, b]) in edges.iter().enumerate() {
                prefetch(&starts, far_end(index + 2 * PREFETCH_DISTANCE));
                prefetch(&neighbours, starts[far_end(index + PREFETCH_DISTANCE)].wrapping_sub(1));
                for (from, to) in [(a, b), (b, a)] {
                    starts[from as usize] -= 1;
                    neighbours[starts[from as usize]] = to;
                }
            }
        })?;
        Ok(Self { starts, neighbours })
    }

    /// Makes the graph the same whatever the order of its edges was.
    pub fn sort_neighbours(&mut self) {
        sort_rows(&self.starts, &mut self.neighbours);
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edges(&self) -> usize {
        self.neighbours.len() / 2
    }

    #[inline]
    pub fn neighbours(&self, vertex: usize) -> &[u32] {
        &self.neighbours[self.starts[vertex]..self.starts[vertex + 1]]
    }

    /// Returns the graph on `vertices`, numbered from 0. No edge may leave them.
    pub fn restricted(&self, vertices: Range<usize>) -> Self {
        let starts = &self.starts[vertices.start..=vertices.end];
        let rows = self.starts[vertices.start]..self.starts[vertices.end];
        let first_vertex = vertices.start as u32;
        Self {
            starts: starts.iter().map(|start| start - rows.start).collect(),
            neighbours: self.neighbours[rows].iter().map(|vertex| vertex - first_vertex).collect(),
        }
    }
}
