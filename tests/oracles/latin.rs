//! Sets of squares as lists of lists of symbols, checked two cells at a time.

/// For each square and cell, its symbol if it is known.
pub type Values = Vec<Vec<Option<usize>>>;

/// Whether this cell clashes with another.
fn clashes(order: usize, values: &Values, cell: usize) -> bool {
    (0..order * order).filter(|&other| other != cell).any(|other| {
        let alike = values.iter().filter(|own| own[cell].is_some() && own[cell] == own[other]);
        let in_line = cell / order == other / order || cell % order == other % order;
        alike.count() + usize::from(in_line) >= 2
    })
}

pub fn is_consistent(order: usize, values: &Values) -> bool {
    !(0..order * order).any(|cell| clashes(order, values, cell))
}

fn fill(order: usize, values: &mut Values, found: &mut Vec<Values>) {
    let fitting = |values: &mut Values, (square, cell): (usize, usize)| {
        let fits = |&symbol: &usize| {
            values[square][cell] = Some(symbol);
            let fits = !clashes(order, values, cell);
            values[square][cell] = None;
            fits
        };
        Vec::from_iter((0..order).filter(fits))
    };
    let places = (0..values.len()).flat_map(|own| (0..order * order).map(move |cell| (own, cell)));
    let open = Vec::from_iter(places.filter(|&(square, cell)| values[square][cell].is_none()));
    let choices = open.into_iter().map(|place| (place, fitting(values, place)));
    let Some(((square, cell), symbols)) = choices.min_by_key(|choice| choice.1.len()) else {
        return found.push(values.clone());
    };
    for symbol in symbols {
        values[square][cell] = Some(symbol);
        fill(order, values, found);
    }
    values[square][cell] = None;
}

/// In order.
pub fn completions(order: usize, values: &Values) -> Vec<Values> {
    let mut found = Vec::new();
    if is_consistent(order, values) {
        fill(order, &mut values.clone(), &mut found);
    }
    found.sort();
    found
}

/// The sets of cells, one in each row and column, whose symbols all differ.
pub fn transversals(order: usize, square: &[Option<usize>], chosen: &[usize]) -> u64 {
    if chosen.len() == order {
        return 1;
    }
    let row = (chosen.len() * order..).take(order);
    row.filter(|&cell| {
        chosen.iter().all(|&own| own % order != cell % order && square[own] != square[cell])
    })
    .map(|cell| transversals(order, square, &[chosen, &[cell]].concat()))
    .sum()
}
