//! What changes as one share of a search goes on.

use super::level::Level;
use super::share::{Cut, Share};
use super::stock::{Image, Kinds, Placed};
use crate::puzzles::packing::model::{PlacementId, Puzzle};

/// A walk asks whether to go on once in this many nodes.
const NODES_PER_QUESTION: usize = 1 << 15;

pub struct Walk<'a> {
    kinds: &'a Kinds,
    /// The number of pieces in a whole configuration.
    pub pieces: usize,
    pub placed: Placed,
    /// Those of the start in hand.
    pub images: &'a [Image],
    visit: &'a mut dyn FnMut(&[PlacementId]) -> bool,

    share: Share,
    /// The depth at which nodes are dealt to the shares.
    pub cut_depth: usize,
    pub windows_add_depth: bool,
    nodes_dealt: usize,

    go_on: &'a dyn Fn() -> bool,
    nodes_since_question: usize,
    pub is_stopped: bool,

    /// Scratch space for a tree that is walked in batches.
    pub levels: Vec<Level>,
}

impl<'a> Walk<'a> {
    pub fn new(
        kinds: &'a Kinds,
        cut: Cut,
        share: Share,
        go_on: &'a dyn Fn() -> bool,
        visit: &'a mut dyn FnMut(&[PlacementId]) -> bool,
    ) -> Self {
        let (Cut::Steps(cut_depth) | Cut::Pieces(cut_depth)) = cut;
        Self {
            kinds,
            pieces: kinds.pieces(),
            placed: [0; Puzzle::MOST_PIECES],
            images: &[],
            visit,
            share,
            cut_depth,
            windows_add_depth: matches!(cut, Cut::Steps(_)),
            nodes_dealt: 0,
            go_on,
            nodes_since_question: 0,
            is_stopped: !go_on(),
            levels: Vec::new(),
        }
    }

    /// Deals one more node, and says whether it falls to this share.
    pub fn deal(&mut self) -> bool {
        self.nodes_dealt += 1;
        !self.is_stopped && (self.nodes_dealt - 1) % self.share.of == self.share.index
    }

    /// Gives the visitor the configuration that is now in `placed`, and then its images.
    pub fn emit(&mut self) {
        self.give(self.kinds.in_stored_order(&self.placed));
        for image in self.images {
            self.give(self.kinds.in_stored_order(&self.kinds.image(&self.placed, image)));
        }
    }

    #[inline(always)]
    fn give(&mut self, configuration: Placed) {
        self.is_stopped = self.is_stopped || !(self.visit)(&configuration[..self.pieces]);
    }

    #[inline(always)]
    pub fn count_nodes(&mut self, nodes: usize) {
        self.nodes_since_question += nodes;
        if self.nodes_since_question >= NODES_PER_QUESTION {
            self.nodes_since_question = 0;
            self.is_stopped = self.is_stopped || !(self.go_on)();
        }
    }
}
