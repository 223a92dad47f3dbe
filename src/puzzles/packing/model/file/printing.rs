//! Prints a puzzle as the text of its file.

use std::fmt;

use super::drawing::write_drawing;
use crate::grid::{Grid, Shape};
use crate::puzzles::packing::model::Label;
use crate::puzzles::packing::model::any::{AnyPuzzle, Supply};
use crate::puzzles::packing::model::puzzle::{Freedom, Puzzle};

fn write_grid(f: &mut fmt::Formatter<'_>, grid: Grid) -> fmt::Result {
    if grid == Grid::Square { Ok(()) } else { writeln!(f, "grid {grid}\n") }
}

fn write_labels(f: &mut fmt::Formatter<'_>, labels: &[Label]) -> fmt::Result {
    if labels.is_empty() {
        return Ok(());
    }
    writeln!(f, "\nlabels {}", Vec::from_iter(labels.iter().map(Label::to_string)).join(" "))
}

/// `word` is the piece's name, with any copies.
fn write_piece(
    f: &mut fmt::Formatter<'_>,
    word: &str,
    freedom: Freedom,
    shape: &Shape,
) -> fmt::Result {
    match freedom {
        Freedom::Free => writeln!(f, "\npiece {word}")?,
        limited => writeln!(f, "\npiece {word} {}", limited.name())?,
    }
    write_drawing(f, shape, &[])
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self.board.grid())?;
        match self.box_sides() {
            Some(sides) => writeln!(f, "board {sides}")?,
            None => write_drawing(f, &self.board, &self.variable)?,
        }
        write_labels(f, &self.labels)?;
        if let Some(windows) = self.stated_windows {
            writeln!(f, "\nwindows {windows}")?;
        }
        for Supply { name, shape, freedom, copies, is_range } in &self.supplies {
            let word = match copies.least {
                _ if *is_range => format!("{name}*{copies}"),
                1 => name.clone(),
                count => format!("{name}*{count}"),
            };
            write_piece(f, &word, *freedom, shape)?;
        }
        Ok(())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self.board.grid())?;
        write_drawing(f, self.board.shape(), &Vec::from_iter(self.board.variable().cells()))?;
        write_labels(f, &self.labels)?;
        for piece in &self.pieces {
            write_piece(f, &piece.name, piece.freedom, &piece.shape)?;
        }
        Ok(())
    }
}
