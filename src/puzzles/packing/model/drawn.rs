//! A fixed puzzle's board with pieces on it, as people draw it. See `docs/puzzles.md`.

use super::reading::{Marked, Pieces, free_symbol, left_open, read_marks};
use super::{CellSet, Placement, PlacementId, Puzzle};
use crate::grid::Shape;

/// Some pieces, and some cells that are to stay open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawn {
    /// The placements of the pieces, in rising order.
    pub placed: Vec<PlacementId>,
    pub windows: CellSet,
}

impl From<&Drawn> for Marked {
    fn from(drawn: &Drawn) -> Self {
        Self {
            placed: drawn.placed.iter().map(|&id| id.into()).collect(),
            windows: drawn.windows.cells().collect(),
        }
    }
}

/// The marks must be a fixed puzzle's.
impl From<&Marked> for Drawn {
    fn from(marked: &Marked) -> Self {
        let placed = marked.placed.iter().map(|&id| id as PlacementId).collect();
        Self { placed, windows: marked.windows.iter().copied().collect() }
    }
}

impl Puzzle {
    /// A different character for each piece.
    pub fn symbols(&self) -> Vec<char> {
        let mut symbols = Vec::new();
        for piece in &self.pieces {
            symbols.push(free_symbol(&piece.name, &symbols));
        }
        symbols
    }

    /// Reads a board with some pieces on it. A piece is known by its shape, so any letters will do.
    pub fn parse_drawn(&self, placements: &[Placement], text: &str) -> Result<Drawn, String> {
        let marked =
            read_marks(&FixedPieces { puzzle: self, placements, symbols: self.symbols() }, text)?;
        Ok(Drawn::from(&marked))
    }

    /// As [`Self::parse_drawn`], but every piece must be there. Gives each piece's placement.
    pub fn parse_configuration(
        &self,
        placements: &[Placement],
        text: &str,
    ) -> Result<Vec<PlacementId>, String> {
        let placed = self.parse_drawn(placements, text)?.placed;
        let mut ids = Vec::new();
        for (piece, id) in self.assign(placements, &placed).into_iter().enumerate() {
            let Some(id) = id else {
                return Err(format!(
                    "piece {} (drawn as {}) is missing; a configuration has every piece",
                    self.pieces[piece].name,
                    self.symbols()[piece]
                ));
            };
            ids.push(id);
        }
        let must_be_covered = self.open_cells(placements, &ids) - self.board.may_stay_open();
        match must_be_covered.cells().next() {
            Some(cell) => Err(left_open(self.board.shape(), cell)),
            None => Ok(ids),
        }
    }

    /// Gives each piece in turn the first of `placed` that is left of its kind, if any is.
    pub fn assign(
        &self,
        placements: &[Placement],
        placed: &[PlacementId],
    ) -> Vec<Option<PlacementId>> {
        let mut unclaimed = placed.to_vec();
        let mut ids = Vec::new();
        for piece in &self.pieces {
            let is_of_kind = |&id: &PlacementId| placements[usize::from(id)].kind == piece.kind;
            let position = unclaimed.iter().position(is_of_kind);
            ids.push(position.map(|position| unclaimed.remove(position)));
        }
        ids
    }

    /// Draws each piece on its cells, `*` on the `windows` and `?` on the rest, as one line.
    pub fn draw(
        &self,
        pieces: impl IntoIterator<Item = (usize, CellSet)>,
        windows: CellSet,
    ) -> String {
        let board = &self.board;
        let symbols = self.symbols();
        let mut grid = vec!['.'; board.frame().area()];
        let mut paint = |cells: CellSet, symbol: char| {
            for cell in cells.cells() {
                grid[board.index(cell)] = symbol;
            }
        };
        paint(board.all(), '?');
        paint(windows, '*');
        for (piece, cells) in pieces {
            paint(cells, symbols[piece]);
        }
        board.frame().line(&grid)
    }
}

struct FixedPieces<'a> {
    puzzle: &'a Puzzle,
    placements: &'a [Placement],
    symbols: Vec<char>,
}

impl Pieces for FixedPieces<'_> {
    fn board(&self) -> &Shape {
        self.puzzle.board.shape()
    }

    fn most_windows(&self) -> usize {
        self.puzzle.windows()
    }

    fn kind_with_symbol(&self, symbol: char) -> Option<usize> {
        let piece = self.symbols.iter().position(|&other| other == symbol)?;
        Some(self.puzzle.pieces[piece].kind)
    }

    fn placements_on(&self, cells: &[usize]) -> Vec<(u32, usize)> {
        let cells = CellSet::from_iter(cells.iter().copied());
        let found = (0..).zip(self.placements).filter(|(_, placement)| placement.cells == cells);
        found.map(|(id, placement)| (id, placement.kind)).collect()
    }

    fn supply(&self, kind: usize) -> (&str, usize) {
        (&self.puzzle.pieces[kind].name, self.puzzle.pieces_of_kind(kind).count_ones() as usize)
    }
}
