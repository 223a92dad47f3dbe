//! Sliding positions, verdicts and moves, for people.

use super::model::{Position, Verdict, is_line};
use crate::present::{Draw, Picture, svg_of};
use crate::text::units::counted;

const LONGEST_DRAWN_SIDE: usize = 25;

/// Draws the tiles in rows. A board that is too large to read gets no drawing.
pub fn position_text(position: &Position) -> String {
    let mut text = String::new();
    if position.size.long_side() > LONGEST_DRAWN_SIDE {
        return text;
    }
    let digits = (position.tiles.len() - 1).to_string().len();
    for row in position.tiles.chunks(position.width()) {
        for &tile in row {
            let label = if tile == 0 { "_".to_owned() } else { tile.to_string() };
            text += &format!(" {label:>digits$}");
        }
        text.push('\n');
    }
    text
}

/// A tile has the colour of its row in the usual goal.
pub fn position_picture(position: &Position, caption: String) -> Picture {
    let width = position.width();
    let label_and_colour = |&tile: &u32| match tile {
        0 => (String::new(), None),
        _ => (tile.to_string(), Some((tile as usize - 1) / width)),
    };
    let tiles = position.tiles.iter().map(label_and_colour);
    Picture::of_tiles(width, tiles, position.to_string(), caption)
}

pub fn verdict_reason(verdict: Verdict) -> String {
    let Verdict { size, inversions, blank_row, goal_blank_row } = verdict;
    let found = counted(inversions, "inversion");
    if is_line(size) {
        return format!(
            "It has {found}. In one row or column, tiles cannot pass, so there must be none."
        );
    }
    let rule = |number: u64| {
        if number.is_multiple_of(2) {
            "No move changes whether that is even, and it is 0 at the goal."
        } else {
            "No move can make that even, and it is 0 at the goal."
        }
    };
    let parity = |number: u64| if number.is_multiple_of(2) { "even" } else { "odd" };
    if size.width % 2 == 1 {
        return format!("It has {found}, an {} number. {}", parity(inversions), rule(inversions));
    }
    let rows = blank_row.abs_diff(goal_blank_row) as u64;
    let sum = inversions + rows;
    format!(
        "It has {found}, and the blank is in row {blank_row} from the bottom, {} from its goal. \
         The sum {inversions} + {rows} is {}. {}",
        counted(rows, "row"),
        parity(sum),
        rule(sum)
    )
}

/// The way that the blank goes in each move: U, D, L or R.
pub fn blank_directions(position: &Position, moves: &[u32]) -> String {
    let width = position.width() as u32;
    let mut cells = position.cells();
    let mut directions = String::with_capacity(moves.len());
    for &tile in moves {
        let from = cells[0];
        let to = cells[tile as usize];
        cells.swap(0, tile as usize);
        let direction = if to + width == from {
            'U'
        } else if from + width == to {
            'D'
        } else if to < from {
            'L'
        } else {
            'R'
        };
        directions.push(direction);
    }
    directions
}

impl Draw for Position {
    fn to_svg(&self) -> String {
        svg_of([position_picture(self, String::new())])
    }
}
