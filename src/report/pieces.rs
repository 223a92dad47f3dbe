//! A packing puzzle's board with pieces on it, as a picture.

use super::picture::{Cell, Picture};
use crate::families::packing::{PlacementId, Puzzle};
use crate::questions::packing::Solver;

/// At most three characters, none of which a terminal would act on.
pub fn window_text(puzzle: &Puzzle, cell: usize) -> String {
    let mut label = puzzle.label(cell).unwrap_or("*").chars().filter(|c| !c.is_control()).take(3);
    label.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(label).collect()
}

impl Picture {
    /// Shows the first `revealed` pieces in reading order. Its line has a piece's symbol, `*` for a
    /// window, `?` if hidden, and `.` for no cell.
    pub fn new(solver: &Solver, ids: &[PlacementId], revealed: usize, caption: String) -> Self {
        let (puzzle, board, symbols) =
            (&solver.puzzle, solver.puzzle.board(), solver.puzzle.symbols());
        let mut pieces: Vec<usize> = (0..ids.len()).collect();
        pieces.sort_by_key(|&piece| solver.cells(ids[piece]).first());
        let area = board.width() * board.height();
        let (mut cells, mut line) = (vec![None; area], vec!['.'; area]);
        for cell in 0..board.area() {
            let (region, colour, symbol) = match pieces
                .iter()
                .position(|&piece| solver.cells(ids[piece]).contains(cell))
            {
                Some(rank) if rank < revealed => (rank, Some(pieces[rank]), symbols[pieces[rank]]),
                Some(_) => (revealed, None, '?'),
                None => (ids.len() + cell, None, '*'),
            };
            let text = if symbol == '*' { window_text(puzzle, cell) } else { symbol.to_string() };
            (cells[board.index(cell)], line[board.index(cell)]) =
                (Some(Cell { region, colour, text }), symbol);
        }
        let line = Vec::from_iter(line.chunks(board.width()).map(String::from_iter)).join("/");
        Self { width: board.width(), cells, lines: Vec::new(), line, caption }
    }

    pub fn whole(solver: &Solver, ids: &[PlacementId], caption: String) -> Self {
        Self::new(solver, ids, usize::MAX, caption)
    }
}
