//! The board as the sweep meets it, and the rough size of that sweep.

use crate::grid::Symmetry;
use crate::puzzles::pell::model::Outline;

#[derive(Clone, Copy)]
pub struct Sweep {
    /// The board, turned so that its columns are the short way.
    pub board: Outline,
    pub rows: usize,
    pub columns: usize,
    pub strips: usize,
    /// The most rows in which a strip can pass from one column to the next.
    crossings: usize,
}

impl Sweep {
    pub fn new(mut board: Outline) -> Self {
        if board.size().height > board.size().width {
            board = board.image(Symmetry::TRANSPOSE);
        }
        let rows = board.size().height;
        let columns = board.size().width;
        let mut crossings = 1;
        for column in 1..columns {
            let crosses =
                |&row: &usize| board.has_cell(row, column - 1) && board.has_cell(row, column);
            crossings = crossings.max((0..rows).filter(crosses).count());
        }
        Self { board, rows, columns, strips: board.strips(), crossings }
    }

    /// Roughly the most frontiers at one cell. This and the next are fitted to boards from 7x3 to 11x6.
    pub fn frontiers(self) -> f64 {
        0.8 * (1.2 * self.strips as f64).powi(self.crossings as i32)
    }

    /// Roughly the size of the largest layer.
    pub fn layer_bytes(self) -> f64 {
        let words_each =
            2.0 + 1.3 * 2_f64.powi(self.strips as i32) / (self.strips as f64).powf(1.5);
        16.0 * words_each * self.frontiers()
    }
}
