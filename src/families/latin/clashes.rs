//! Whether squares are Latin and orthogonal, straight from the definitions.

use std::collections::hash_map::{Entry, HashMap};

use super::Squares;

const MOST_LISTED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    Row {
        square: usize,
        cells: [usize; 2],
    },
    Column {
        square: usize,
        cells: [usize; 2],
    },
    /// The cell shows one symbol more than the order allows.
    Symbol {
        square: usize,
        cell: usize,
    },
    Pair {
        squares: [usize; 2],
        cells: [usize; 2],
    },
}

pub struct Findings {
    pub is_complete: bool,
    pub is_latin: bool,
    pub is_orthogonal: bool,
    /// The first hundred.
    pub clashes: Vec<Clash>,
}

/// Each cell whose key is that of an earlier one, after that one.
fn repeats(
    area: usize,
    key: impl Fn(usize) -> Option<(usize, usize)>,
) -> impl Iterator<Item = [usize; 2]> {
    let mut seen = HashMap::new();
    (0..area).filter_map(move |cell| match seen.entry(key(cell)?) {
        Entry::Occupied(first) => Some([*first.get(), cell]),
        Entry::Vacant(slot) => {
            slot.insert(cell);
            None
        }
    })
}

pub fn check(squares: &Squares) -> Findings {
    let (order, area, mut clashes) = (squares.order, squares.order.pow(2), Vec::new());
    for (square, values) in squares.values.iter().enumerate() {
        let rows = repeats(area, |cell| Some((cell / order, values[cell]?)))
            .map(|cells| Clash::Row { square, cells });
        let columns = repeats(area, |cell| Some((cell % order, values[cell]?)))
            .map(|cells| Clash::Column { square, cells });
        let mut counts = HashMap::new();
        values.iter().flatten().for_each(|value| *counts.entry(value).or_insert(0) += 1);
        // The rarest symbol is the likeliest slip.
        let rarest = (0..area)
            .filter(|_| counts.len() > order)
            .filter_map(|cell| Some((counts[&values[cell]?], cell)))
            .min();
        let symbol = rarest.map(|(_, cell)| Clash::Symbol { square, cell });
        clashes.extend(
            symbol.into_iter().chain(rows).chain(columns).take(MOST_LISTED - clashes.len()),
        );
    }
    let is_complete = squares.known() == area * squares.count();
    let is_latin = is_complete && clashes.is_empty();
    // With one cell, no pair can repeat, and there may be very many squares.
    let pairs = (0..squares.count())
        .filter(|_| order > 1)
        .flat_map(|second| (0..second).map(move |first| [first, second]));
    let repeated = pairs.flat_map(|both| {
        let key =
            move |cell: usize| squares.values[both[0]][cell].zip(squares.values[both[1]][cell]);
        repeats(area, key).map(move |cells| Clash::Pair { squares: both, cells })
    });
    clashes.extend(repeated.take(MOST_LISTED - clashes.len()));
    Findings { is_complete, is_latin, is_orthogonal: is_latin && clashes.is_empty(), clashes }
}
