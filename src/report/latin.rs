//! Clashes and steps of Latin squares, in words and as JSON. Rows, columns and squares count from 1.

use serde_json::{Value, json};

use super::Picture;
use crate::families::latin::{Clash, Entry, Pair, Rule, Squares, Step};

/// One of the squares, with a colour for each symbol.
pub fn square_picture(all: &Squares, square: usize, caption: String) -> Picture {
    let own = Squares {
        order: all.order,
        symbols: vec![all.symbols[square].clone()],
        values: vec![all.values[square].clone()],
    };
    let tile = |&value: &Option<usize>| {
        (value.map(|value| own.symbols[0][value].clone()).unwrap_or_default(), value)
    };
    Picture::of_tiles(
        own.order,
        own.values[0].iter().map(tile),
        own.to_line().replace(' ', ""),
        caption,
    )
}

fn place(squares: &Squares, cell: usize) -> [usize; 2] {
    [cell / squares.order + 1, cell % squares.order + 1]
}

fn name(squares: &Squares, cell: usize) -> String {
    let [row, column] = place(squares, cell);
    format!("({row},{column})")
}

pub fn clash_json(all: &Squares, clash: Clash) -> Value {
    let symbol = |square: usize, cell: usize| {
        all.values[square][cell].map_or("", |value| &all.symbols[square][value])
    };
    let (rule, squares, cells) = match clash {
        Clash::Row { square, cells } => ("row", vec![square], cells.to_vec()),
        Clash::Column { square, cells } => ("column", vec![square], cells.to_vec()),
        Clash::Symbol { square, cell } => ("symbols", vec![square], vec![cell]),
        Clash::Pair { squares, cells } => ("pair", squares.to_vec(), cells.to_vec()),
    };
    let shown = Vec::from_iter(
        squares.iter().map(|&square| symbol(square, cells[0]).escape_debug().to_string()),
    )
    .join(" and ");
    let (first, at) =
        (squares[0] + 1, Vec::from_iter(cells.iter().map(|&cell| name(all, cell))).join(" and "));
    let text = match clash {
        Clash::Symbol { .. } => format!(
            "Square {first} has more than {} symbols; the rarest is {shown}, at {at}.",
            all.order
        ),
        Clash::Pair { .. } => {
            format!("Squares {first} and {} have the pair {shown} twice, at {at}.", squares[1] + 1)
        }
        _ => format!("Square {first} has {shown} twice in a {rule}, at {at}."),
    };
    let (squares, cells) =
        (squares.iter().map(|square| square + 1), cells.iter().map(|&cell| place(all, cell)));
    json!({ "rule": rule, "squares": Vec::from_iter(squares), "cells": Vec::from_iter(cells), "text": text })
}

fn reason(all: &Squares, Step { rule, entry, pair, rejected }: &Step) -> String {
    let of = |square: usize, value: usize| {
        format!("{} of square {}", all.symbols[square][value], square + 1)
    };
    if let Some(Pair { coordinates: [first, second], values: [one, other] }) = *pair {
        let (symbol, given) = (
            of(second - 2, other),
            if *rule == Rule::OnlyCell { "" } else { "Given the pairs that are used, " },
        );
        return match first {
            0 | 1 => format!(
                "{given}{} {} has no other cell for the {symbol}.",
                ["row", "column"][first],
                one + 1
            ),
            _ => format!(
                "{given}no other cell can pair the {} with the {symbol}.",
                of(first - 2, one)
            ),
        };
    }
    let why = |&(value, partner): &(usize, Option<Entry>)| {
        let symbol = &all.symbols[entry.square][value];
        match (partner, rule) {
            (Some(Entry { square, value, .. }), _) => {
                format!("{symbol} is already paired with the {}", of(square, value))
            }
            (None, Rule::WhatIf) => format!("{symbol} leads by the other rules to a dead end"),
            (None, _) => format!("with {symbol}, every way to go on fails"),
        }
    };
    let others = if rejected.is_empty() { "every other symbol is" } else { "the rest are" };
    let reasons = rejected.iter().map(why).chain([format!("{others} in its row or column.")]);
    Vec::from_iter(reasons).join("; ")
}

pub fn step_json(all: &Squares, step: &Step) -> Value {
    let Entry { cell, square, value } = step.entry;
    let (symbol, mut reason) = (&all.symbols[square][value], reason(all, step));
    // A reason may start with a symbol, whose case must stay.
    if step.rejected.is_empty() {
        reason[..1].make_ascii_uppercase();
    }
    json!({
        "rule": step.rule.name(),
        "grade": step.rule.grade().name(),
        "cell": place(all, cell),
        "square": square + 1,
        "symbol": symbol,
        "text": format!("{} of square {} is {symbol}. {reason}", name(all, cell), square + 1),
    })
}
