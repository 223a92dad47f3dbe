//! The depth-first search for configurations.
//!
//! It fills the first empty cell, scanning along the board's short side, with a piece or a window.
//! One search therefore serves every date. The occupancy of the cells that follow, a byte at a
//! time, indexes tables of the patterns that fit.

use multiversion::multiversion;

use super::{Placement, PlacementId, Puzzle};
use crate::grid::{Bitboard, Rect, Symmetry, set_bits};

/// A set of patterns. At most 16 different polyominoes fit in 64 cells, each in 8 orientations.
type Patterns = u128;

/// Every share walks the top of the search, and deals out the nodes that it finds at this depth.
#[derive(Clone, Copy, Debug)]
pub enum Cut {
    /// After so many pieces and windows.
    Steps(usize),
    /// After so many pieces. With many windows this deals more evenly.
    Pieces(usize),
}

/// A placement for each piece that is down.
type Placed = [PlacementId; 64];

/// One of `of` disjoint parts of the search.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub of: usize,
}

/// A kind of piece in one orientation, shifted so that its first cell is cell 0.
struct Pattern {
    cells: u64,
    kind: usize,
    /// All the patterns of its kind.
    siblings: Patterns,
    /// Its placement when its first cell is on each cell.
    placements: [PlacementId; 64],
}

/// The fit tables of a puzzle. Cells are in scan order: transposed if the board is wide.
pub struct Search {
    rect: Rect,
    is_transposed: bool,
    board: Bitboard,
    patterns: Vec<Pattern>,
    starting_at: [Patterns; 64],
    /// For each byte of the cells ahead and each value of it, the patterns that it allows.
    fitting: Vec<[Patterns; 256]>,
    pieces_of_kind: [u64; 64],
    pub(super) pieces: usize,
    windows: usize,
    monominoes: usize,
}

impl Search {
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let is_wide = puzzle.rect.width() > puzzle.rect.height();
        let scanned =
            |cells| if is_wide { puzzle.rect.image(Symmetry::TRANSPOSE, cells) } else { cells };

        let mut patterns: Vec<Pattern> = Vec::new();
        let mut starting_at = [0; 64];
        for (id, placement) in (0..).zip(placements) {
            let first = scanned(placement.cells).first();
            let (cells, kind) = (scanned(placement.cells).0 >> first, placement.kind);
            let index = patterns
                .iter()
                .position(|p| (p.cells, p.kind) == (cells, kind))
                .unwrap_or_else(|| {
                    patterns.push(Pattern { cells, kind, siblings: 0, placements: [0; 64] });
                    patterns.len() - 1
                });
            patterns[index].placements[first] = id;
            starting_at[first] |= 1 << index;
        }
        for index in 0..patterns.len() {
            patterns[index].siblings =
                select(&patterns, |other| other.kind == patterns[index].kind);
        }
        let reach = patterns.iter().map(|pattern| pattern.cells.ilog2() / 8 + 1).max().unwrap_or(0);
        let fitting = (0..reach)
            .map(|byte| {
                std::array::from_fn(|free| {
                    select(&patterns, |p| (p.cells >> (8 * byte)) as u8 & !(free as u8) == 0)
                })
            })
            .collect();

        Self {
            rect: if is_wide { puzzle.rect.transposed() } else { puzzle.rect },
            is_transposed: is_wide,
            board: scanned(puzzle.board),
            patterns,
            starting_at,
            fitting,
            pieces_of_kind: std::array::from_fn(|kind| puzzle.pieces_of_kind(kind)),
            pieces: puzzle.pieces.len(),
            windows: puzzle.windows(),
            monominoes: puzzle.pieces.iter().filter(|piece| piece.shape.area() == 1).count(),
        }
    }

    /// The search for those that have `cells` among their windows. `None` if there are too few windows.
    pub fn leaving_open(self, cells: Bitboard) -> Option<Self> {
        let scanned = if self.is_transposed {
            self.rect.transposed().image(Symmetry::TRANSPOSE, cells)
        } else {
            cells
        };
        Some(Self {
            board: self.board - scanned,
            windows: self.windows.checked_sub(cells.len())?,
            ..self
        })
    }

    /// Visits the configurations of `share`, until `visit` returns false. Stored ids follow the
    /// shares and the order within them, so both are part of the format.
    pub fn run(&self, cut: Cut, share: Share, visit: &mut dyn FnMut(&[PlacementId]) -> bool) {
        let (Cut::Steps(shared_levels) | Cut::Pieces(shared_levels)) = cut;
        let mut walk = Walk {
            search: self,
            share,
            shared_levels,
            windows_are_levels: matches!(cut, Cut::Steps(_)),
            dealt: 0,
            placed: [0; 64],
            visit,
            stopped: false,
        };
        descend(&mut walk, self.root(), 0);
    }

    pub(super) fn root(&self) -> Node {
        Node {
            free: self.board,
            usable: Patterns::MAX,
            unplaced: Bitboard::first_cells(self.pieces).0,
            windows: self.windows,
        }
    }

    /// Visits the nodes that have one more piece than `node`, after any number of windows.
    pub(super) fn for_each_child(
        &self,
        node: Node,
        placed: &mut Placed,
        mut visit: impl FnMut(Node, &Placed),
    ) {
        for node in std::iter::successors(Some(node), |node| node.with_window()) {
            let mut fits = self.fits(node.free, node.free.first()) & node.usable;
            while fits != 0 {
                if let Some(child) = self.place_first(&mut fits, node, placed) {
                    visit(child, placed);
                }
            }
        }
    }

    /// Takes the first pattern out of `fits`, and puts it on the first free cell unless that leads
    /// nowhere.
    #[inline(always)]
    fn place_first(&self, fits: &mut Patterns, node: Node, placed: &mut Placed) -> Option<Node> {
        let (pattern, cell) = (&self.patterns[fits.trailing_zeros() as usize], node.free.first());
        *fits &= *fits - 1;
        let free = node.free ^ Bitboard(pattern.cells << cell);
        if self.rect.isolated(free).len() > node.windows + self.monominoes {
            return None;
        }
        let waiting = node.unplaced & self.pieces_of_kind[pattern.kind % 64];
        let piece = waiting.trailing_zeros() as usize % 64;
        placed[piece] = pattern.placements[cell % 64];
        let usable =
            if waiting == 1 << piece { node.usable & !pattern.siblings } else { node.usable };
        Some(Node { free, usable, unplaced: node.unplaced ^ 1 << piece, ..node })
    }

    /// The same, with placement ids rising within each kind.
    pub(super) fn in_stored_order(&self, placed: &Placed) -> Placed {
        let mut configuration = *placed;
        for &kind in self.pieces_of_kind.iter().filter(|kind| kind.count_ones() > 1) {
            let mut ids: Vec<PlacementId> = set_bits(kind).map(|piece| placed[piece]).collect();
            ids.sort_unstable();
            set_bits(kind).zip(ids).for_each(|(piece, id)| configuration[piece] = id);
        }
        configuration
    }

    #[inline(always)]
    fn fits(&self, free: Bitboard, cell: usize) -> Patterns {
        let ahead = (free.0 >> cell).to_le_bytes();
        self.fitting.iter().zip(ahead).fold(self.starting_at[cell % 64], |fits, (table, byte)| {
            fits & table[usize::from(byte)]
        })
    }
}

fn select(patterns: &[Pattern], include: impl Fn(&Pattern) -> bool) -> Patterns {
    patterns
        .iter()
        .enumerate()
        .filter(|(_, pattern)| include(pattern))
        .fold(0, |set, (index, _)| set | 1 << index)
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    free: Bitboard,
    /// The patterns of the kinds that still have a piece.
    usable: Patterns,
    unplaced: u64,
    windows: usize,
}

impl Node {
    /// Leaves the first free cell open, if a window is left.
    #[inline(always)]
    fn with_window(self) -> Option<Self> {
        let windows = self.windows.checked_sub(1)?;
        Some(Self { free: self.free ^ Bitboard::cell(self.free.first()), windows, ..self })
    }
}

struct Walk<'a> {
    search: &'a Search,
    share: Share,
    shared_levels: usize,
    windows_are_levels: bool,
    dealt: usize,
    placed: Placed,
    visit: &'a mut dyn FnMut(&[PlacementId]) -> bool,
    stopped: bool,
}

impl Walk<'_> {
    fn deal(&mut self) -> bool {
        self.dealt += 1;
        !self.stopped && (self.dealt - 1) % self.share.of == self.share.index
    }

    fn emit(&mut self) {
        let configuration = self.search.in_stored_order(&self.placed);
        self.stopped = self.stopped || !(self.visit)(&configuration[..self.search.pieces]);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend(walk: &mut Walk<'_>, mut node: Node, mut level: usize) {
    let search = walk.search;
    if node.unplaced == 0 {
        if level > walk.shared_levels || walk.deal() {
            walk.emit();
        }
        return;
    }
    // Each further turn of the loop leaves one more cell as a window.
    while !walk.stopped && (level != walk.shared_levels || walk.deal()) {
        let mut fits = search.fits(node.free, node.free.first()) & node.usable;
        while fits != 0 {
            if let Some(child) = search.place_first(&mut fits, node, &mut walk.placed) {
                descend(walk, child, level + 1);
            }
        }
        let Some(next) = node.with_window() else { return };
        node = next;
        level += usize::from(walk.windows_are_levels || level == walk.shared_levels);
    }
}
