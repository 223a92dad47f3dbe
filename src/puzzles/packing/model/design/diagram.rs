//! Every way to fill the board from a pool, as paths that share their beginnings and their ends.
//!
//! A node is the empty cells, with the number of pieces of each size that are still to be placed. A step
//! fills the first empty cell. No step leads to a dead end, but a path may use a shape too often.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::pool::Pool;
use crate::error::{Error, Result};
use crate::grid::Cells;
use crate::stop::Stop;
use crate::text::units::memory_size;

/// The node of the full board.
pub const END: u32 = 0;
const DEAD_END: u32 = u32::MAX;

/// The memory and the request to stop are looked at after so many new nodes.
const NODES_BETWEEN_CHECKS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub struct Step {
    /// The kind of the piece. For a window it is the number of kinds.
    pub kind: u16,
    /// What a window adds to the slot of the date.
    pub offset: u16,
    /// The next node, which has a lower number.
    pub to: u32,
}

/// The node of the empty board for one choice of sizes.
#[derive(Clone, Copy)]
pub struct Root {
    pub node: u32,
    pub pieces: usize,
}

pub struct Diagram {
    pub roots: Vec<Root>,
    /// Where the steps of each node start, and then where the last ones end.
    starts: Vec<u32>,
    steps: Vec<Step>,
}

impl Diagram {
    /// Fails if it would take more than `memory` bytes to make.
    pub fn new(pool: &Pool, memory: usize, stop: &Stop) -> Result<Self> {
        if pool.packings.area() <= Cells::<1>::CAPACITY {
            Builder::<1>::new(pool, memory, stop)?.build(pool)
        } else {
            Builder::<4>::new(pool, memory, stop)?.build(pool)
        }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice()) + size_of_val(self.steps.as_slice())
    }

    #[inline(always)]
    pub fn steps(&self, node: u32) -> &[Step] {
        let node = node as usize;
        &self.steps[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// All the pieces of one size, or the window of one sort.
struct Class {
    size: usize,
    least: usize,
    most: usize,
    /// What each one that is left adds to the code of the stock.
    weight: u64,
    left: usize,
}

/// Something that can fill a cell and some of those after it.
#[derive(Clone, Copy)]
struct Filler<const WORDS: usize> {
    cells: Cells<WORDS>,
    class: u16,
    kind: u16,
    offset: u16,
}

/// Cells are numbered in the order in which they are filled.
struct Builder<'a, const WORDS: usize> {
    /// The sorts of window come first.
    classes: Vec<Class>,
    /// The cells that can be the window of each sort.
    window_cells: Vec<Cells<WORDS>>,
    neighbours: Vec<Cells<WORDS>>,
    /// By their first cell.
    fillers: Vec<Vec<Filler<WORDS>>>,
    /// The node for each set of empty cells and code of the stock.
    known: FxHashMap<(Cells<WORDS>, u64), u32>,
    /// The steps of the nodes that are being made.
    pending: Vec<Step>,
    diagram: Diagram,
    memory: usize,
    stop: &'a Stop,
}

fn classes_of(pool: &Pool) -> Result<Vec<Class>> {
    let mut by_size = BTreeMap::<usize, (usize, usize)>::new();
    for kind in 0..pool.kinds() {
        let (least, most) = pool.copies(kind);
        let total = by_size.entry(pool.size(kind)).or_default();
        *total = (total.0 + least, total.1 + most);
    }
    let windows = std::iter::repeat_n((1, (1, 1)), pool.targets.sorts);
    let mut classes = Vec::new();
    let mut weight = 1_u64;
    for (size, (least, most)) in windows.chain(by_size) {
        let most = most.min(pool.packings.area() / size);
        classes.push(Class { size, least, most, weight, left: 0 });
        let next_weight = weight.checked_mul(most as u64 + 1);
        weight =
            next_weight.ok_or_else(|| Error::input("the pool has pieces of too many sizes"))?;
    }
    Ok(classes)
}

impl<'a, const WORDS: usize> Builder<'a, WORDS> {
    fn new(pool: &Pool, memory: usize, stop: &'a Stop) -> Result<Self> {
        let board = &pool.packings.puzzle.board;
        let turn = board.scan_turns()[0];
        let mut order = Vec::from_iter(0..board.area());
        order.sort_by_key(|&cell| turn.apply(board.points()[cell]));
        let mut numbers = vec![0; order.len()];
        for (number, &cell) in order.iter().enumerate() {
            numbers[cell] = number;
        }

        let classes = classes_of(pool)?;
        let mut fillers = vec![Vec::new(); order.len()];
        for placed in &pool.packings.placements {
            let cells = Cells::from_iter(placed.cells.iter().map(|&cell| numbers[cell as usize]));
            let class = classes.iter().rposition(|class| class.size == placed.cells.len());
            let class = class.expect("each size has a class") as u16;
            fillers[cells.first()].push(Filler {
                cells,
                class,
                kind: placed.kind as u16,
                offset: 0,
            });
        }
        let mut window_cells = vec![Cells::EMPTY; pool.targets.sorts];
        for (number, &cell) in order.iter().enumerate() {
            if let Some(window) = pool.targets.windows[cell] {
                window_cells[window.sort].insert(number);
                fillers[number].push(Filler {
                    cells: Cells::cell(number),
                    class: window.sort as u16,
                    kind: pool.kinds() as u16,
                    offset: window.offset as u16,
                });
            }
        }
        let neighbours_of =
            |&cell: &usize| board.neighbours(cell).map(|next| numbers[next]).collect();
        Ok(Self {
            classes,
            window_cells,
            neighbours: order.iter().map(neighbours_of).collect(),
            fillers,
            known: FxHashMap::default(),
            pending: Vec::new(),
            diagram: Diagram { roots: Vec::new(), starts: vec![0, 0], steps: Vec::new() },
            memory,
            stop,
        })
    }

    fn build(mut self, pool: &Pool) -> Result<Diagram> {
        self.add_roots(pool, 0, pool.packings.area())?;
        self.diagram.steps.shrink_to_fit();
        Ok(self.diagram)
    }

    /// Tries each stock of this `class` and those after it that has this `area`.
    fn add_roots(&mut self, pool: &Pool, class: usize, area: usize) -> Result<()> {
        if let Some(&Class { size, least, most, .. }) = self.classes.get(class) {
            for left in least..=most.min(area / size) {
                self.classes[class].left = left;
                self.add_roots(pool, class + 1, area - left * size)?;
            }
            return Ok(());
        }
        let pieces = self.classes[pool.targets.sorts..].iter().map(|class| class.left).sum();
        if area > 0 || pool.pieces.is_some_and(|wanted| wanted != pieces) {
            return Ok(());
        }
        let stock = self.classes.iter().map(|class| class.weight * class.left as u64).sum();
        let node = self.node(Cells::of(0..self.neighbours.len()), stock)?;
        if node != DEAD_END {
            self.diagram.roots.push(Root { node, pieces });
        }
        Ok(())
    }

    /// Whether each window that is left has a cell, and each hole an area that the stock can make up.
    fn may_be_filled(&self, empty: Cells<WORDS>) -> bool {
        for (class, &cells) in self.classes.iter().zip(&self.window_cells) {
            if class.left > 0 && cells.is_disjoint(empty) {
                return false;
            }
        }
        let mut areas = 1_u64;
        for class in &self.classes {
            for _ in 0..class.left {
                areas |= areas.unbounded_shl(class.size as u32);
            }
        }
        let mut unreached = empty;
        while !unreached.is_empty() {
            let mut waiting = Cells::cell(unreached.first());
            let mut area = 0;
            while !waiting.is_empty() {
                let cell = waiting.first();
                unreached.remove(cell);
                waiting = (waiting | self.neighbours[cell]) & unreached;
                area += 1;
            }
            if area < u64::BITS && areas >> area & 1 == 0 {
                return false;
            }
        }
        true
    }

    fn node(&mut self, empty: Cells<WORDS>, stock: u64) -> Result<u32> {
        if empty.is_empty() {
            return Ok(END);
        }
        if let Some(&node) = self.known.get(&(empty, stock)) {
            return Ok(node);
        }
        if !self.may_be_filled(empty) {
            return Ok(DEAD_END);
        }
        let first_step = self.pending.len();
        let cell = empty.first();
        for index in 0..self.fillers[cell].len() {
            let Filler { cells, class, kind, offset } = self.fillers[cell][index];
            let class = usize::from(class);
            if !cells.is_within(empty) || self.classes[class].left == 0 {
                continue;
            }
            self.classes[class].left -= 1;
            let to = self.node(empty - cells, stock - self.classes[class].weight)?;
            self.classes[class].left += 1;
            if to != DEAD_END {
                self.pending.push(Step { kind, offset, to });
            }
        }

        let mut node = DEAD_END;
        if self.pending.len() > first_step {
            node = self.diagram.nodes() as u32;
            self.diagram.steps.extend(self.pending.drain(first_step..));
            self.diagram.starts.push(self.diagram.steps.len() as u32);
        }
        self.known.insert((empty, stock), node);
        if self.known.len().is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.check_limits()?;
        }
        Ok(node)
    }

    fn check_limits(&self) -> Result<()> {
        self.stop.check()?;
        // A table that grows is there twice for a moment, and the larger one is half empty.
        let table_bytes = 4 * self.known.len() * size_of::<((Cells<WORDS>, u64), u32)>();
        let is_too_long = self.diagram.step_count() > i32::MAX as usize;
        if table_bytes + 2 * self.diagram.bytes() > self.memory || is_too_long {
            return Err(Error::input(format!(
                "the ways to fill this board from the pool take over {} to hold; give more --memory, or \
                 a smaller pool",
                memory_size(self.memory as u64)
            )));
        }
        Ok(())
    }
}
