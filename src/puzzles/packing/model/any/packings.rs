//! A puzzle with its kinds of piece, their placements, and its symmetries.

use std::ops::Range;

use super::geometry::{compare_cells, placements};
use super::puzzle::{AnyPuzzle, Supply};
use crate::grid::Frame;
use crate::puzzles::packing::model::board::board_symmetries;
use crate::puzzles::packing::model::cautions::stranded;
use crate::puzzles::packing::model::puzzle::KindsByShape;

/// Pieces that can take each other's places.
pub struct Kind {
    /// The first of their supplies, with the copies of them all.
    pub supply: Supply,
    /// The ids of its placements.
    pub ids: Range<u32>,
}

pub struct Placed {
    pub kind: usize,
    /// They rise.
    pub cells: Vec<u32>,
}

/// Where a symmetry of the puzzle takes each cell, and each kind.
pub struct Motion {
    pub cells: Vec<usize>,
    pub kinds: Vec<usize>,
}

pub struct Packings {
    pub puzzle: AnyPuzzle,
    pub frame: Frame,
    pub kinds: Vec<Kind>,
    kinds_by_shape: KindsByShape,
    /// They are ordered by kind and then by mask, as those of a fixed puzzle are.
    pub placements: Vec<Placed>,
}

impl Packings {
    pub fn new(puzzle: AnyPuzzle) -> Self {
        let mut packings = Self {
            frame: puzzle.board.frame(),
            puzzle,
            kinds: Vec::new(),
            kinds_by_shape: KindsByShape::default(),
            placements: Vec::new(),
        };
        let mut cautions = Vec::new();
        for supply in &packings.puzzle.supplies {
            let next = packings.kinds.len();
            let kind = packings.kinds_by_shape.add(next, &supply.shape, supply.freedom);
            if let Some(Kind { supply: first, .. }) = packings.kinds.get_mut(kind) {
                first.copies = first.copies.plus(supply.copies);
                if first.is_range || supply.is_range {
                    cautions.push(format!(
                        "two supplies of the shape of {} add up, to {} copies; to limit a shape, name it only once",
                        first.name, first.copies
                    ));
                }
                continue;
            }
            let start = packings.placements.len() as u32;
            let places = placements(&packings.puzzle.board, supply);
            packings.placements.extend(places.into_iter().map(|cells| Placed { kind, cells }));
            packings.kinds.push(Kind {
                supply: supply.clone(),
                ids: start..packings.placements.len() as u32,
            });
        }
        packings.puzzle.layout_cautions.extend(cautions);
        packings
    }

    pub fn area(&self) -> usize {
        self.puzzle.board.area()
    }

    /// The placement of this kind on these rising cells.
    pub fn placement_on(&self, kind: usize, cells: &[u32]) -> Option<u32> {
        let ids = &self.kinds[kind].ids;
        let of_kind = &self.placements[ids.start as usize..ids.end as usize];
        let place = of_kind.binary_search_by(|placed| compare_cells(&placed.cells, cells)).ok()?;
        Some(ids.start + place as u32)
    }

    /// For each cell, the position among `ids` of the placement that covers it.
    pub fn owners(&self, ids: &[u32]) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.area()];
        for (position, &id) in ids.iter().enumerate() {
            for &cell in &self.placements[id as usize].cells {
                owners[cell as usize] = Some(position);
            }
        }
        owners
    }

    /// The cells that the placements `ids` leave open, rising.
    pub fn open_cells(&self, ids: &[u32]) -> Vec<usize> {
        let owners = self.owners(ids);
        (0..self.area()).filter(|&cell| owners[cell].is_none()).collect()
    }

    /// The turns and mirrors that map both the board and the pieces onto themselves. The identity comes first.
    pub fn motions(&self) -> Vec<Motion> {
        let mut motions = Vec::new();
        for (turn, cells) in board_symmetries(&self.puzzle.board, &self.puzzle.variable) {
            let image_of = |Kind { supply, .. }: &Kind| {
                let image = self.kinds_by_shape.find(&supply.shape.image(turn), supply.freedom)?;
                (self.kinds[image].supply.copies == supply.copies).then_some(image)
            };
            if let Some(kinds) = self.kinds.iter().map(image_of).collect() {
                motions.push(Motion { cells, kinds });
            }
        }
        motions
    }

    /// A sentence of warning for each thing that was probably not meant.
    pub fn cautions(&self) -> Vec<String> {
        let mut cautions = self.puzzle.layout_cautions.clone();
        let is_stranded = |kind: &&Kind| kind.ids.is_empty() && kind.supply.copies.least > 0;
        if let Some(kind) = self.kinds.iter().find(is_stranded) {
            cautions.push(stranded(&kind.supply.name));
        }
        cautions
    }
}
