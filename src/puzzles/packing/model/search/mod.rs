//! The depth-first search for configurations. See `docs/methods/packing.md`.
//!
//! It fills one empty cell after another with a piece or a window. One search therefore serves every
//! date. A `Tree` picks the cell and knows what fits on it, and a `Walk` holds what changes as the search goes.

mod batches;
mod boxed;
mod fit;
mod holders;
mod kernel;
mod level;
mod listed;
mod orbits;
mod patterns;
mod sample;
mod share;
mod stock;
mod tightest;
mod tree;
mod walk;

use std::sync::Arc;

pub use kernel::NodeCosts;
pub use orbits::Symmetries;
pub use share::{Cut, Share};

use super::{CellSet, Placement, PlacementId, Puzzle};
use crate::grid::Bitboard;
use kernel::Kernel;
use orbits::Orbit;
use sample::Sample;
use stock::{Kinds, Start, Stock};
use walk::Walk;

// These decide the tree and the leader, and so the order of the rows. They are part of the format.
/// Roughly what a node takes that fills the first empty cell, and the width of the sample that counts them.
const NODE_SECONDS: f64 = 15e-9;
const QUICK_SAMPLE_WIDTH: usize = 200;
/// For a search that is quicker than this, no other way is sampled.
const NEGLIGIBLE_SECONDS: f64 = 0.1;
const MOST_LEADERS_TRIED: usize = 3;

/// The search from some starts, which have no configuration in common. Its clones share their tables.
#[derive(Clone)]
pub struct Search {
    kernel: Arc<Kernel>,
    kinds: Arc<Kinds>,
    may_stay_open: CellSet,
    starts: Vec<Start>,
}

impl Search {
    fn with_kernel(puzzle: &Puzzle, placements: &[Placement], kernel: Kernel) -> Self {
        let Bitboard(pieces) = Bitboard::first_cells(puzzle.pieces.len());
        let empty_board = Start {
            free: puzzle.board.all(),
            stock: Stock { pieces, windows: puzzle.windows() },
            placed: [0; Puzzle::MOST_PIECES],
            down: 0,
            images: Vec::new(),
        };
        Self {
            kernel: Arc::new(kernel),
            kinds: Arc::new(Kinds::new(puzzle, placements)),
            may_stay_open: puzzle.board.may_stay_open(),
            starts: vec![empty_board],
        }
    }

    /// The search from the empty board that fills the first empty cell. There must be no variable cells.
    pub fn by_first_empty(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        Self::with_kernel(puzzle, placements, Kernel::first_empty(puzzle, placements))
    }

    /// The search from the empty board that fills a cell with few ways on.
    pub fn by_tightest(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        Self::with_kernel(puzzle, placements, Kernel::tightest(puzzle, placements))
    }

    /// Whichever of those two a sample finds quicker.
    pub fn quickest(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        if !puzzle.board.variable().is_empty() {
            return Self::by_tightest(puzzle, placements);
        }
        let first_empty = Self::by_first_empty(puzzle, placements);
        if first_empty.kernel.has_batches() {
            return first_empty;
        }
        first_empty.or_quicker(std::iter::once_with(|| Self::by_tightest(puzzle, placements)))
    }

    /// The search from the empty board that can be narrowed.
    pub fn unfolded(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        if puzzle.board.is_plain_squares() {
            return Self::by_first_empty(puzzle, placements);
        }
        Self::quickest(puzzle, placements)
    }

    /// The search from the empty board whose order the rows of a run have. On plain squares it is not
    /// folded, since published digests fix that order.
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let search = Self::unfolded(puzzle, placements);
        if puzzle.board.is_plain_squares() {
            return search;
        }
        search.folded(&Symmetries::new(puzzle, placements))
    }

    fn or_quicker(self, others: impl ExactSizeIterator<Item = Self>) -> Self {
        if others.len() == 0 {
            return self;
        }
        let mut least_seconds = self.seconds();
        let mut quickest = self;
        if least_seconds < NEGLIGIBLE_SECONDS {
            return quickest;
        }
        for other in others {
            let seconds = other.seconds();
            if seconds < least_seconds {
                least_seconds = seconds;
                quickest = other;
            }
        }
        quickest
    }

    /// Makes the search from the empty board put one piece on only one placement of each orbit. It then
    /// finds the other configurations as images.
    pub fn folded(self, symmetries: &Symmetries) -> Self {
        let most_tried = if self.kernel.has_batches() { 1 } else { MOST_LEADERS_TRIED };
        let leaders = symmetries.leaders().into_iter().take(most_tried);
        // A second piece in the middle of the board would spoil a search that fills the first empty cell.
        let may_split = self.kernel.picks_any_cell() && self.starts[0].stock.windows == 0;
        let led_by = |leader: usize| {
            let mut orbits = symmetries.orbits(leader);
            if may_split {
                orbits = orbits.iter().flat_map(|orbit| symmetries.split(orbit)).collect();
            }
            self.with_orbits(orbits)
        };
        let mut searches = leaders.map(led_by);
        match searches.next() {
            Some(first) => first.or_quicker(searches),
            None => self.clone(),
        }
    }

    fn with_orbits(&self, orbits: Vec<Orbit>) -> Self {
        let mut starts = Vec::new();
        for Orbit { placed, images } in orbits {
            let empty_board = self.starts[0].clone();
            if let Some(start) =
                placed.iter().try_fold(empty_board, |start, &id| self.start_with(&start, id))
            {
                starts.push(Start { images, ..start });
            }
        }
        Self { starts, ..self.clone() }
    }

    /// A search from each start that makes no images, and the number of configurations that each of its own stands for.
    pub fn without_images(&self) -> Vec<(Self, u64)> {
        let mut searches = Vec::new();
        for start in &self.starts {
            let search = Self {
                kernel: Arc::clone(&self.kernel),
                kinds: Arc::clone(&self.kinds),
                may_stay_open: self.may_stay_open,
                starts: vec![Start { images: Vec::new(), ..start.clone() }],
            };
            searches.push((search, 1 + start.images.len() as u64));
        }
        searches
    }

    /// Takes the one start of a search that is not folded.
    fn take_start(&mut self) -> Start {
        let is_unfolded = matches!(&self.starts[..], [start] if start.images.is_empty());
        assert!(is_unfolded, "the images of a configuration need not agree with a narrowing");
        self.starts.remove(0)
    }

    /// Narrows it to configurations that have `cells` among their windows. `None` if there can be none.
    /// It must not be folded.
    pub fn leaving_open(mut self, cells: CellSet) -> Option<Self> {
        let mut start = self.take_start();
        if !cells.is_within(start.free & self.may_stay_open) {
            return None;
        }
        start.stock.windows = start.stock.windows.checked_sub(cells.len())?;
        start.free = start.free - cells;
        self.starts.push(start);
        Some(self)
    }

    /// Narrows it to configurations that have this placement. `None` if there can be none. It must not be folded.
    pub fn with_placed(mut self, id: PlacementId) -> Option<Self> {
        let start = self.take_start();
        self.starts.push(self.start_with(&start, id)?);
        Some(self)
    }

    fn start_with(&self, start: &Start, id: PlacementId) -> Option<Start> {
        let Placement { kind, cells } = self.kinds.placement(id);
        if !start.stock.has_kind(kind) || !cells.is_within(start.free) {
            return None;
        }
        let mut start = start.clone();
        start.free = start.free - cells;
        start.stock = start.stock.without(self.kinds.pieces_of(kind));
        start.placed[start.down] = id;
        start.down += 1;
        let leaves_a_gap = start.stock.pieces == 0 && !start.free.is_within(self.may_stay_open);
        (!leaves_a_gap).then_some(start)
    }

    /// Visits the configurations of `share`, until `visit` returns false. Stored ids follow the
    /// shares and the order within them, so both are part of the format.
    pub fn run(&self, cut: Cut, share: Share, visit: &mut dyn FnMut(&[PlacementId]) -> bool) {
        self.run_while(cut, share, &|| true, visit);
    }

    /// As [`Self::run`], and it often asks whether to `go_on`. Returns whether it reached the end.
    pub fn run_while(
        &self,
        cut: Cut,
        share: Share,
        go_on: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(&[PlacementId]) -> bool,
    ) -> bool {
        let mut walk = Walk::new(&self.kinds, cut, share, go_on, visit);
        for start in &self.starts {
            self.kernel.walk(start, &mut walk);
        }
        !walk.is_stopped
    }

    pub fn node_costs(&self) -> NodeCosts {
        self.kernel.node_costs()
    }

    /// Roughly how long the whole search takes on one thread.
    pub fn seconds(&self) -> f64 {
        let nodes: f64 = self.sample(QUICK_SAMPLE_WIDTH).nodes.iter().sum();
        NODE_SECONDS * self.node_costs().below_cut * self.kernel.slowdown() * nodes
    }

    /// Estimates the size of the search, keeping up to `width` nodes of each level.
    pub fn sample(&self, width: usize) -> Sample {
        self.kernel.sample(&self.kinds, &self.starts, width)
    }
}
