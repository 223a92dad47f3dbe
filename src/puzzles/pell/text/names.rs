//! What an explanation calls the cells and the strips of one sketch. It names only what is drawn there.

use super::pictures::finished_strips;
use crate::puzzles::pell::model::play::{Cell, Clues, Sketch, Strip};

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub clues: &'a Clues,
    pub sketch: &'a Sketch,
}

impl Names<'_> {
    /// Its row and column, from 1.
    pub fn place(self, cell: Cell) -> String {
        let point = self.clues.board.size().point(cell.into());
        format!("({},{})", point.row + 1, point.column + 1)
    }

    pub fn letter(self, cell: Cell) -> Option<char> {
        self.clues.mark(cell.into()).letter()
    }

    /// Its place, with its letter if it has one.
    pub fn cell(self, cell: Cell) -> String {
        match self.letter(cell) {
            Some(letter) => format!("the {letter} at {}", self.place(cell)),
            None => self.place(cell),
        }
    }

    /// The cell with a letter that `cell` is linked to, and of two the X.
    pub fn anchor(self, cell: Cell) -> Option<Cell> {
        let piece = self.sketch.piece(cell);
        let anchor = (piece & self.clues.xs).cells().chain((piece & self.clues.os).cells()).next();
        anchor.map(|cell| cell as Cell)
    }

    /// The strip that holds `cell`, as far as it is drawn.
    pub fn strip(self, cell: Cell) -> String {
        if self.sketch.piece(cell).len() == 1 {
            return self.cell(cell);
        }
        match self.anchor(cell) {
            Some(anchor) => format!("the strip from {}", self.cell(anchor)),
            None => format!("the strip through {}", self.place(cell)),
        }
    }

    pub fn finished(self) -> Vec<Strip> {
        finished_strips(self.clues, self.sketch)
    }

    /// Where a whole strip lies.
    pub fn span(self, strip: &Strip) -> String {
        let [first, last] = strip.ends.map(|end| self.place(end as Cell));
        if strip.length() == 1 { format!("at {first}") } else { format!("from {first} to {last}") }
    }
}
