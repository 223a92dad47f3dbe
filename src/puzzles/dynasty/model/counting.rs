//! Cycle counting as a propagator. What is known of a region already spends some of its spare
//! points, and no cell may spend more than are left.
//!
//! The rest of the board is one vertex here, so a half-loop is a cycle like any other. A *reason* is
//! a list of cells whose known values are enough for a conclusion.

use std::cell::LazyCell;

use super::bound::{Bound, EdgeLoan};
use super::ledger::POINTS_PER_BLOCK;
use super::puzzle::Puzzle;
use crate::graph::UnionFind;

/// For each cell, whether it is a block, if that is known.
pub(super) type Known = [Option<bool>];
pub(super) const BLOCK: Option<bool> = Some(true);
pub(super) const UNSHADED: Option<bool> = Some(false);

/// Why a cell is forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Left unshaded, it would close a cycle or a half-loop.
    Cycle,
    /// Left unshaded, it would leave an edge short of blocks.
    Edge,
    /// Its room has no number, and a block there would cost three points.
    Block,
}

/// A cell that cycle counting forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deduction {
    /// The position of its region among those that are watched.
    pub region: usize,
    pub cell: usize,
    pub cause: Cause,
    /// The spare points that were left.
    pub slack: i64,
}

impl Deduction {
    pub fn is_block(self) -> bool {
        self.cause != Cause::Block
    }
}

pub(super) struct Forced {
    pub deduction: Deduction,
    pub reason: Vec<usize>,
}

/// What follows from the known cells of a region.
pub(super) enum Inference {
    /// They spend more than it has.
    Overspent { reason: Vec<usize> },
    /// They force these cells, which may be none.
    Forces(Vec<Forced>),
}

/// Watches the points of one region.
pub(super) struct Counter {
    region: usize,
    spare: i64,
    cells: Vec<usize>,
    /// The neighbours of each vertex. The vertices are the cells, and then the outside.
    contacts: Vec<Vec<usize>>,
    edges: Vec<EdgeLoan>,
    /// For each cell, the positions of the edges that it is on.
    edges_of: Vec<Vec<usize>>,
    /// For each cell, whether its room has no number.
    is_unnumbered: Vec<bool>,
}

/// A cycle of unshaded cells: its last cell, and a path of earlier ones between two `ends`.
struct Cycle {
    last: usize,
    ends: [usize; 2],
}

/// What the known cells have spent.
struct Spending {
    cycles: Vec<Cycle>,
    /// For each edge, the blocks by which it must miss its loan.
    shortfalls: Vec<i64>,
    /// The spare points that are left.
    slack: i64,
}

/// The blocks by which an edge must miss its loan, if these cells are unshaded.
fn shortfall(edge: &EdgeLoan, is_unshaded: impl Fn(usize) -> bool) -> i64 {
    let gaps = edge.cells.split(|&cell| is_unshaded(cell));
    let room: i64 = gaps.map(|gap| gap.len().div_ceil(2) as i64).sum();
    (edge.most_blocks - room).max(0)
}

/// Picks a few of an edge's unshaded cells that leave it as short as they all do. A `supposed` cell
/// is taken to be unshaded too.
fn shortfall_reason(edge: &EdgeLoan, known: &Known, supposed: Option<usize>) -> Vec<usize> {
    let shortfall_given =
        |reason: &[usize]| shortfall(edge, |cell| Some(cell) == supposed || reason.contains(&cell));
    let unshaded = edge.cells.iter().copied().filter(|&cell| known[cell] == UNSHADED);
    let mut reason = Vec::from_iter(unshaded);
    let needed = shortfall_given(&reason);
    for index in (0..reason.len()).rev() {
        let cell = reason.remove(index);
        if shortfall_given(&reason) < needed {
            reason.insert(index, cell);
        }
    }
    reason
}

impl Counter {
    /// The bound is that of a union of rooms, and `region` is its position among those watched.
    pub fn new(puzzle: &Puzzle, bound: &Bound, region: usize) -> Self {
        let board = &puzzle.board;
        let outside = board.area();
        let cells = Vec::from_iter(bound.region.cells());
        let vertex_of = |cell: usize| if bound.region.is_inside[cell] { cell } else { outside };
        let mut contacts = vec![Vec::new(); outside + 1];
        for &cell in &cells {
            contacts[cell] = board.neighbours(cell).map(vertex_of).collect();
            if contacts[cell].contains(&outside) {
                contacts[outside].push(cell);
            }
        }
        let edges = bound.edge_loans.clone();
        let mut edges_of = vec![Vec::new(); board.area()];
        for (index, edge) in edges.iter().enumerate() {
            for &cell in &edge.cells {
                edges_of[cell].push(index);
            }
        }
        let is_unnumbered = (0..board.area()).map(|cell| puzzle.clue_at(cell).is_none()).collect();
        Self { region, spare: bound.spare, cells, contacts, edges, edges_of, is_unnumbered }
    }

    fn outside(&self) -> usize {
        self.contacts.len() - 1
    }

    fn is_unshaded(&self, known: &Known, vertex: usize) -> bool {
        vertex == self.outside() || known[vertex] == UNSHADED
    }

    /// Whether a vertex is in the graph as it stands just before `cell` is added.
    fn is_unshaded_before(&self, known: &Known, cell: usize, vertex: usize) -> bool {
        vertex == self.outside() || (vertex < cell && known[vertex] == UNSHADED)
    }

    /// The blocks that no room's number has paid for.
    fn extra_blocks(&self, known: &Known) -> impl Iterator<Item = usize> {
        let cells = self.cells.iter().copied();
        cells.filter(|&cell| self.is_unnumbered[cell] && known[cell] == BLOCK)
    }

    /// For each cycle that unshading `cell` would close, two of its contacts that are joined already.
    fn closings(
        &self,
        cell: usize,
        components: &mut UnionFind,
        is_in_graph: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = [usize; 2]> {
        let contacts = &self.contacts[cell];
        let mut roots = [None; 4];
        for (root, &contact) in roots.iter_mut().zip(contacts) {
            if is_in_graph(contact) {
                *root = Some(components.find(contact as u32));
            }
        }
        (1..contacts.len()).filter_map(move |later| {
            let root = roots[later]?;
            let earlier = roots[..later].iter().position(|&other| other == Some(root))?;
            Some([contacts[earlier], contacts[later]])
        })
    }

    /// Adds the cells of a shortest path between two joined vertices.
    fn add_path(
        &self,
        [from, to]: [usize; 2],
        is_in_graph: impl Fn(usize) -> bool,
        reason: &mut Vec<usize>,
    ) {
        const UNREACHED: usize = usize::MAX;
        let mut parents = vec![UNREACHED; self.contacts.len()];
        parents[from] = from;
        let mut queue = vec![from];
        let mut head = 0;
        while parents[to] == UNREACHED {
            let vertex = queue[head];
            head += 1;
            for &next in &self.contacts[vertex] {
                if parents[next] == UNREACHED && is_in_graph(next) {
                    parents[next] = vertex;
                    queue.push(next);
                }
            }
        }
        let mut vertex = to;
        loop {
            if vertex != self.outside() {
                reason.push(vertex);
            }
            if vertex == from {
                return;
            }
            vertex = parents[vertex];
        }
    }

    /// Totals what is spent, and joins the unshaded vertices in `components`.
    fn spending(&self, known: &Known, components: &mut UnionFind) -> Spending {
        let mut cycles = Vec::new();
        for &cell in &self.cells {
            if known[cell] != UNSHADED {
                continue;
            }
            let is_in_graph = |vertex| self.is_unshaded_before(known, cell, vertex);
            for ends in self.closings(cell, components, is_in_graph) {
                cycles.push(Cycle { last: cell, ends });
            }
            for &contact in &self.contacts[cell] {
                if is_in_graph(contact) {
                    components.join(cell as u32, contact as u32);
                }
            }
        }
        let shortfall_of = |edge| shortfall(edge, |cell| known[cell] == UNSHADED);
        let shortfalls = Vec::from_iter(self.edges.iter().map(shortfall_of));
        let on_blocks = POINTS_PER_BLOCK * self.extra_blocks(known).count() as i64;
        let spent = cycles.len() as i64 + shortfalls.iter().sum::<i64>() + on_blocks;
        Spending { cycles, shortfalls, slack: self.spare - spent }
    }

    fn spending_reason(&self, known: &Known, spending: &Spending) -> Vec<usize> {
        let mut reason = Vec::from_iter(self.extra_blocks(known));
        for &Cycle { last, ends } in &spending.cycles {
            reason.push(last);
            self.add_path(ends, |vertex| self.is_unshaded_before(known, last, vertex), &mut reason);
        }
        for (edge, &shortfall) in self.edges.iter().zip(&spending.shortfalls) {
            if shortfall > 0 {
                reason.extend(shortfall_reason(edge, known, None));
            }
        }
        reason
    }

    /// The spare points that are left, which are below 0 if it has overspent.
    pub fn slack(&self, known: &Known) -> i64 {
        self.spending(known, &mut UnionFind::new(self.contacts.len())).slack
    }

    /// The points that are spent on cycles and half-loops, on short edges, and on extra blocks.
    pub fn costs(&self, known: &Known) -> [i64; 3] {
        let spending = self.spending(known, &mut UnionFind::new(self.contacts.len()));
        let on_blocks = POINTS_PER_BLOCK * self.extra_blocks(known).count() as i64;
        [spending.cycles.len() as i64, spending.shortfalls.iter().sum(), on_blocks]
    }

    pub fn examine(&self, known: &Known) -> Inference {
        let mut components = UnionFind::new(self.contacts.len());
        let spending = self.spending(known, &mut components);
        let slack = spending.slack;
        if slack < 0 {
            return Inference::Overspent { reason: self.spending_reason(known, &spending) };
        }
        let mut forced = Vec::new();
        // No one cell spends more than a block does.
        if slack >= POINTS_PER_BLOCK {
            return Inference::Forces(forced);
        }
        // Most calls force nothing, and so need no reason.
        let spending_reason = LazyCell::new(|| self.spending_reason(known, &spending));
        let is_unshaded = |vertex| self.is_unshaded(known, vertex);
        for &cell in self.cells.iter().filter(|&&cell| known[cell].is_none()) {
            let loss_on = |edge: usize| {
                let would_be_unshaded = |other| other == cell || is_unshaded(other);
                shortfall(&self.edges[edge], would_be_unshaded) - spending.shortfalls[edge]
            };
            let on_cycles = self.closings(cell, &mut components, is_unshaded).count() as i64;
            let on_edges: i64 = self.edges_of[cell].iter().map(|&edge| loss_on(edge)).sum();
            let cause = if on_cycles > slack {
                Cause::Cycle
            } else if on_cycles + on_edges > slack {
                Cause::Edge
            } else if self.is_unnumbered[cell] {
                Cause::Block
            } else {
                continue;
            };

            let mut reason = spending_reason.to_vec();
            if cause != Cause::Block {
                for ends in self.closings(cell, &mut components, is_unshaded) {
                    self.add_path(ends, is_unshaded, &mut reason);
                }
            }
            if cause == Cause::Edge {
                for &edge in self.edges_of[cell].iter().filter(|&&edge| loss_on(edge) > 0) {
                    reason.extend(shortfall_reason(&self.edges[edge], known, Some(cell)));
                }
            }
            let deduction = Deduction { region: self.region, cell, cause, slack };
            forced.push(Forced { deduction, reason });
        }
        Inference::Forces(forced)
    }
}
