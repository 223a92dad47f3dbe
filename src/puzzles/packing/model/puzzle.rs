//! A board, its pieces, and the ways to place them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::board::board_symmetries;
use super::label::Label;
use super::{Board, CellSet};
use crate::grid::{Bitboard, Shape, Turn};

/// A position in the list of [`Puzzle::placements`].
pub type PlacementId = u16;

/// How a piece may be turned, alone or in a composite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Freedom {
    /// It may be turned, and on a flat grid flipped.
    Free,
    /// It may be turned, but not flipped.
    OneSided,
    /// It lies only as it is drawn.
    Fixed,
}

impl Freedom {
    /// The word for it in a puzzle file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::OneSided => "one-sided",
            Self::Fixed => "fixed",
        }
    }

    /// Reads a name in any letter case, with or without its hyphen.
    pub fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "free" => Some(Self::Free),
            "one-sided" | "onesided" => Some(Self::OneSided),
            "fixed" => Some(Self::Fixed),
            _ => None,
        }
    }

    pub fn allows(self, turn: Turn) -> bool {
        match self {
            Self::Free => turn.is_rigid(),
            Self::OneSided => !turn.is_mirror(),
            Self::Fixed => turn.number() == 0,
        }
    }

    /// The distinct shapes in which such a piece may lie.
    pub fn orientations(self, shape: &Shape) -> BTreeSet<Shape> {
        let allowed = shape.grid().turns().filter(|&turn| self.allows(turn));
        allowed.map(|turn| shape.image(turn)).collect()
    }
}

/// Tells which kind of piece can lie as a shape does. Pieces of one kind have the same freedom.
#[derive(Default)]
pub(super) struct KindsByShape(FxHashMap<(Freedom, Shape), usize>);

impl KindsByShape {
    /// Returns the kind of such a piece, which is `new_kind` unless one like it has been added.
    pub fn add(&mut self, new_kind: usize, shape: &Shape, freedom: Freedom) -> usize {
        if let Some(kind) = self.find(shape, freedom) {
            return kind;
        }
        for orientation in freedom.orientations(shape) {
            self.0.insert((freedom, orientation), new_kind);
        }
        new_kind
    }

    pub fn find(&self, shape: &Shape, freedom: Freedom) -> Option<usize> {
        self.0.get(&(freedom, shape.clone())).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub name: String,
    pub shape: Shape,
    pub freedom: Freedom,
    /// The first piece that can take this one's place. Pieces of a kind are interchangeable.
    pub kind: usize,
}

impl Piece {
    /// The distinct shapes in which it may lie.
    pub fn orientations(&self) -> BTreeSet<Shape> {
        self.freedom.orientations(&self.shape)
    }
}

/// One way for a piece of some kind to lie on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub kind: usize,
    pub cells: CellSet,
}

/// Pieces, and a board with room for them. It parses and prints the text of a puzzle file.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    pub(super) board: Board,
    /// A label for each cell of the board in order, or none at all.
    pub(super) labels: Vec<Label>,
    pub(super) pieces: Vec<Piece>,
    /// Where the layout of its text suggests that something else was meant.
    pub(super) layout_cautions: Vec<String>,
    /// Whether its text says how many windows there are.
    pub(super) states_windows: bool,
}

/// How the text was laid out is no part of a puzzle.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.labels == other.labels && self.pieces == other.pieces
    }
}

impl Puzzle {
    /// A set of pieces is one word.
    pub const MOST_PIECES: usize = 64;

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn label(&self, cell: usize) -> Option<&Label> {
        self.labels.get(cell).filter(|label| !label.is_blank())
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The number of cells that every configuration leaves open.
    pub fn windows(&self) -> usize {
        self.board.area() - self.pieces.iter().map(|piece| piece.shape.area()).sum::<usize>()
    }

    pub(super) fn monominoes(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.shape.area() == 1).count()
    }

    /// The cells that the placements `ids` leave open.
    #[inline]
    pub fn open_cells(&self, placements: &[Placement], ids: &[PlacementId]) -> CellSet {
        ids.iter().fold(self.board.all(), |open, &id| open - placements[usize::from(id)].cells)
    }

    /// The pieces of one kind, as a set of their positions.
    pub fn pieces_of_kind(&self, kind: usize) -> u64 {
        let Bitboard(pieces) =
            (0..self.pieces.len()).filter(|&piece| self.pieces[piece].kind == kind).collect();
        pieces
    }

    /// Every placement of every kind of piece, by kind and then by cell mask.
    pub fn placements(&self) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let is_first_of_kind = piece.kind == index;
            if !is_first_of_kind {
                continue;
            }
            let mut places = BTreeSet::<CellSet>::new();
            for shape in piece.orientations() {
                places.extend(self.board.shape().translates::<_, CellSet>(&shape, |cell| cell));
            }
            placements.extend(places.into_iter().map(|cells| Placement { kind: index, cells }));
        }
        placements
    }

    /// For each turn or mirror that maps both the board and the set of pieces onto themselves, the image
    /// of each placement. The identity comes first.
    pub fn symmetries(&self, placements: &[Placement]) -> Vec<Vec<PlacementId>> {
        let id_of: FxHashMap<Placement, PlacementId> =
            placements.iter().copied().zip(0..).collect();
        let mut kinds = KindsByShape::default();
        for piece in &self.pieces {
            kinds.add(piece.kind, &piece.shape, piece.freedom);
        }
        let copies = |kind| self.pieces_of_kind(kind).count_ones();
        let variable = Vec::from_iter(self.board.variable().cells());
        let mut symmetries = Vec::new();
        for (turn, cell_images) in board_symmetries(self.board.shape(), &variable) {
            let kind_image = |piece: &Piece| {
                let image = kinds.find(&piece.shape.image(turn), piece.freedom)?;
                (copies(image) == copies(piece.kind)).then_some(image)
            };
            let kind_images: Option<Vec<usize>> = self.pieces.iter().map(kind_image).collect();
            let Some(kind_images) = kind_images else { continue };
            let image_of = |placement: &Placement| {
                let cells = placement.cells.cells().map(|cell| cell_images[cell]).collect();
                id_of[&Placement { kind: kind_images[placement.kind], cells }]
            };
            symmetries.push(placements.iter().map(image_of).collect());
        }
        symmetries
    }
}

/// A list of configurations. Each is a placement for every piece, rising within a kind.
#[derive(Clone, Debug)]
pub struct Configurations {
    pieces: usize,
    placements: Vec<PlacementId>,
}

impl Configurations {
    pub fn new(pieces: usize) -> Self {
        Self::with_capacity(pieces, 0)
    }

    pub fn with_capacity(pieces: usize, configurations: usize) -> Self {
        Self { pieces, placements: Vec::with_capacity(pieces * configurations) }
    }

    pub fn len(&self) -> usize {
        self.placements.len() / self.pieces
    }

    pub fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    pub fn clear(&mut self) {
        self.placements.clear();
    }

    pub fn push(&mut self, configuration: impl IntoIterator<Item = PlacementId>) {
        self.placements.extend(configuration);
        debug_assert_eq!(self.placements.len() % self.pieces, 0);
    }

    /// As [`Self::push`], and quicker.
    #[inline(always)]
    pub fn push_slice(&mut self, configuration: &[PlacementId]) {
        self.placements.extend_from_slice(configuration);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[PlacementId] {
        &self.placements[index * self.pieces..][..self.pieces]
    }

    pub fn slice(&self, range: std::ops::Range<usize>) -> Self {
        let placements =
            self.placements[range.start * self.pieces..range.end * self.pieces].to_vec();
        Self { pieces: self.pieces, placements }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[PlacementId]> {
        self.placements.chunks_exact(self.pieces)
    }
}
