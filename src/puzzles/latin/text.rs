//! Squares as pictures, and deductions in words. Rows, columns and squares count from 1.

use super::model::{Deduction, Entry, Grid, LINES, Pair, Rule};
use crate::present::{Draw, Picture, svg_of};

/// One of a grid's squares, with a colour for each symbol.
pub fn square_picture(grid: &Grid, square: usize, caption: String) -> Picture {
    let alone = Grid {
        order: grid.order,
        symbols: vec![grid.symbols[square].clone()],
        values: vec![grid.values[square].clone()],
    };
    let tile = |cell: usize| {
        let text = grid.symbol_at(cell, square).unwrap_or_default().to_owned();
        (text, grid.values[square][cell])
    };
    let line = alone.to_line().replace(' ', "");
    Picture::of_tiles(grid.order, (0..grid.area()).map(tile), line, caption)
}

/// A symbol with its square, such as `B of square 1`.
fn symbol_name(grid: &Grid, square: usize, value: usize) -> String {
    format!("{} of square {}", grid.symbols[square][value], square + 1)
}

fn only_cell_reason(grid: &Grid, rule: Rule, pair: Pair) -> String {
    let Pair { coordinates: [first, second], values: [first_value, second_value] } = pair;
    let given = if rule == Rule::OnlyCell { "" } else { "Given the pairs that are used, " };
    let symbol = symbol_name(grid, second - LINES, second_value);
    if first < LINES {
        let line = ["row", "column"][first];
        return format!("{given}{line} {} has no other cell for the {symbol}.", first_value + 1);
    }
    let partner = symbol_name(grid, first - LINES, first_value);
    format!("{given}no other cell can pair the {partner} with the {symbol}.")
}

fn elimination_reason(grid: &Grid, deduction: &Deduction) -> String {
    let mut reasons = Vec::new();
    for rejection in &deduction.rejected {
        let symbol = &grid.symbols[deduction.entry.square][rejection.value];
        reasons.push(match (rejection.partner, deduction.rule) {
            (Some(Entry { square, value, .. }), _) => {
                format!("{symbol} is already paired with the {}", symbol_name(grid, square, value))
            }
            (None, Rule::WhatIf) => format!("{symbol} leads by the other rules to a dead end"),
            (None, _) => format!("with {symbol}, every way to go on fails"),
        });
    }
    let others = if reasons.is_empty() { "every other symbol is" } else { "the rest are" };
    reasons.push(format!("{others} in its row or column."));
    reasons.join("; ")
}

pub fn deduction_text(grid: &Grid, deduction: &Deduction) -> String {
    let mut reason = match deduction.pair {
        Some(pair) => only_cell_reason(grid, deduction.rule, pair),
        None => elimination_reason(grid, deduction),
    };
    // Any other reason may start with a symbol, whose case must stay.
    if deduction.rejected.is_empty() {
        reason[..1].make_ascii_uppercase();
    }
    let Entry { cell, square, value } = deduction.entry;
    let symbol = &grid.symbols[square][value];
    format!("{} of square {} is {symbol}. {reason}", grid.cell_name(cell), square + 1)
}

impl Draw for Grid {
    fn to_svg(&self) -> String {
        svg_of(
            (0..self.squares())
                .map(|square| square_picture(self, square, format!("Square {}", square + 1))),
        )
    }
}
