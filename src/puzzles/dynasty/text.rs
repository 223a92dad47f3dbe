//! Shadings as pictures, and ledgers, bounds and deductions in words.

use std::collections::HashMap;
use std::fmt;

use super::model::{Board, Bound, Cause, Deduction, Ledger, Puzzle, Shading};
use crate::present::picture::{Cell, Line, Picture};
use crate::present::summary::table;
use crate::present::{Draw, svg_of};
use crate::text::units::counted;

/// This is the grey among the pictures' colours.
const BLOCK_COLOUR: usize = 7;

/// Draws a shading, with the rooms and numbers of its puzzle if it has one.
pub fn shading_picture(shading: &Shading, puzzle: Option<&Puzzle>, caption: String) -> Picture {
    let board = &shading.board;
    let numbers = puzzle.map(|puzzle| shown_numbers(shading, puzzle)).unwrap_or_default();
    let mut cells = vec![None; board.area()];
    for cell in board.cells() {
        let (colour, text) = match (shading.is_block[cell], numbers.get(&cell)) {
            (true, Some(number)) => (Some(BLOCK_COLOUR), format!("#{number}#")),
            (true, None) => (Some(BLOCK_COLOUR), "###".to_owned()),
            (false, Some(number)) => (None, number.to_string()),
            (false, None) => (None, ".".to_owned()),
        };
        let region = puzzle.map_or(0, |puzzle| puzzle.rooms[cell]);
        cells[cell] = Some(Cell { region, colour, text });
    }
    let lines = puzzle.map(wall_lines).unwrap_or_default();
    Picture { lines, ..Picture::of_squares(shading.width(), cells, shading.drawing(), caption) }
}

/// The number to show in a cell. A room's is on its first unshaded cell, or else on its first.
fn shown_numbers(shading: &Shading, puzzle: &Puzzle) -> HashMap<usize, usize> {
    let mut numbers = HashMap::new();
    for (cells, clue) in puzzle.room_cells().into_iter().zip(&puzzle.clues) {
        let Some(number) = *clue else { continue };
        let unshaded = cells.iter().find(|&&cell| !shading.is_block[cell]);
        numbers.insert(*unshaded.unwrap_or(&cells[0]), number);
    }
    numbers
}

/// The lines above and left of each cell. There are none unless a room has a wall inside it, since
/// the rooms give every other border.
fn wall_lines(puzzle: &Puzzle) -> Vec<[Line; 2]> {
    if puzzle.walls.is_empty() {
        return Vec::new();
    }
    let line = |cell: usize, step_back: usize| {
        let is_wall = cell >= step_back && puzzle.walls.contains(&[cell - step_back, cell]);
        if is_wall { Line::Wall { is_new: false } } else { Line::Open }
    };
    (0..puzzle.board.area()).map(|cell| [line(cell, puzzle.width()), line(cell, 1)]).collect()
}

/// One side of a ledger: what is earned, or what is spent.
#[derive(Default)]
struct Items {
    rows: Vec<[String; 2]>,
}

impl Items {
    fn add(&mut self, points: i64, label: &str) {
        self.rows.push([points.to_string(), label.to_owned()]);
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, heading: &str, total: i64) -> fmt::Result {
        write!(f, "{heading}: {total}\n{}", table(&self.rows, 1))
    }
}

fn earnings(initial_cycles: i64, loan: i64, outside_components: i64) -> Items {
    let mut items = Items::default();
    items.add(initial_cycles, "I, cycles before shading");
    items.add(loan, "B, the loan for blocks on closed sides");
    if outside_components > 0 {
        items.add(outside_components - 1, "components of the outside, past the first");
    }
    items
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earned = earnings(self.initial_cycles, self.loan, self.outside_components);
        earned.write(f, "Earned", self.earned)?;

        let mut spent = Items::default();
        let blocks = counted(self.blocks as u64, "block");
        spent.add(3 * self.blocks, &format!("3n, for n = {blocks}"));
        spent.add(
            self.loan - self.closed_sides,
            &format!("B - b, for b = {} closed sides of blocks", self.closed_sides),
        );
        if self.outside_components > 0 {
            spent.add(self.cycles, "cycles within the region");
            spent.add(self.half_loops, "half-loops");
            spent.add(self.outside_cycles, "cycles of the outside");
        } else {
            spent.add(self.cycles, "F, cycles that are left");
        }
        spent.write(f, "Spent", self.spent)?;

        if self.earned == self.spent {
            writeln!(f, "The ledger balances.")
        } else {
            writeln!(f, "A board of one shaded cell is exempt: it has no unshaded graph.")
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earned = earnings(self.initial_cycles, self.loan, self.outside_components);
        earned.write(f, "Earned", self.earned)?;

        let mut spent = Items::default();
        let blocks = counted(self.blocks as u64, "block");
        spent.add(3 * self.blocks, &format!("3n, for the {blocks} that the numbers ask for"));
        if self.outside_components > 0 {
            spent.add(self.outside_cycles, "cycles of the outside");
        }
        spent.write(f, "Spent", self.spent)?;

        if self.spare < 0 {
            writeln!(f, "Spare: {}, so there is no solution.", self.spare)?;
        } else {
            let most = counted(self.most_blocks as u64, "block");
            writeln!(f, "Spare: {}, and there is room for {most} at most.", self.spare)?;
        }
        if self.loan < self.plain_loan {
            writeln!(f, "Rooms and runs lower B from {}.", self.plain_loan)?;
        }
        Ok(())
    }
}

pub fn deduction_text(board: &Board, deduction: Deduction) -> String {
    let conclusion = match deduction.cause {
        Cause::Cycle => "a block, or it would close a cycle or half-loop",
        Cause::Edge => "a block, or its edge would fall short of the loan",
        Cause::Block => "unshaded, as one more block would cost 3",
    };
    format!(
        "{} is {conclusion}; region {} has {} left.",
        board.cell_name(deduction.cell),
        deduction.region + 1,
        counted(deduction.slack as u64, "point")
    )
}

impl Draw for Shading {
    fn to_svg(&self) -> String {
        svg_of([shading_picture(self, None, String::new())])
    }
}

impl Draw for Puzzle {
    fn to_svg(&self) -> String {
        let unshaded =
            Shading { board: self.board.clone(), is_block: vec![false; self.board.area()] };
        svg_of([shading_picture(&unshaded, Some(self), String::new())])
    }
}
