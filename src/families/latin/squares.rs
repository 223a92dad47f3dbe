//! Squares of one order laid over each other, perhaps part filled, and their text.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::input::is_comment;

const DIGITS_THEN_LETTERS: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squares {
    pub order: usize,
    /// Each square's symbols, in order. There may be too many to be Latin.
    pub symbols: Vec<Vec<String>>,
    /// For each square and cell, a position among its symbols.
    pub values: Vec<Vec<Option<usize>>>,
}

impl Squares {
    /// With the symbols 1 to 9, and then A on.
    pub fn numbered(order: usize, values: Vec<Vec<Option<usize>>>) -> Self {
        let symbols = Vec::from_iter(DIGITS_THEN_LETTERS.chars().take(order).map(String::from));
        Self { order, symbols: vec![symbols; values.len()], values }
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn known(&self) -> usize {
        self.values.iter().flatten().flatten().count()
    }

    /// Rows have `/` between them, unless that is a symbol.
    pub fn to_line(&self) -> String {
        let text = self.to_string();
        if text.contains('/') { text } else { text.trim_end().replace('\n', "/") }
    }
}

/// Each row with its line, and the text of its cells.
fn rows(text: &str) -> Vec<(usize, Vec<&str>)> {
    let lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    let mut rows = Vec::from_iter(lines);
    if let [(_, line)] = rows[..] {
        rows = (1..).zip(line.split('/').filter(|row| !row.trim().is_empty())).collect();
    }
    let order = rows.len();
    let cells = |(line, row)| match Vec::from_iter(str::split_whitespace(row))[..] {
        // One square needs no spaces.
        [word] if order > 1 => (line, word.split_inclusive(|_| true).collect()),
        ref words => (line, words.to_vec()),
    };
    rows.into_iter().map(cells).collect()
}

/// The symbols that are `shown`, and as many more of their kind as it takes to make `order`.
fn supplied(mut shown: BTreeSet<String>, order: usize) -> Vec<String> {
    let (upper, lower) = (&DIGITS_THEN_LETTERS[9..], DIGITS_THEN_LETTERS[9..].to_lowercase());
    let is_within =
        |kind: &str| !shown.is_empty() && shown.iter().all(|symbol| kind.contains(symbol.as_str()));
    let spare: Vec<String> = if shown.iter().any(|symbol| symbol.chars().count() > 1) {
        (1..=order).map(|number| number.to_string()).collect()
    } else {
        let first = [upper, &lower].into_iter().find(|kind| is_within(kind)).unwrap_or_default();
        first
            .chars()
            .chain(DIGITS_THEN_LETTERS.chars())
            .chain('\u{100}'..)
            .take(order + 26)
            .map(String::from)
            .collect()
    };
    for symbol in spare {
        if shown.len() < order {
            shown.insert(symbol);
        }
    }
    let mut symbols = Vec::from_iter(shown);
    symbols.sort_by_key(String::len);
    symbols
}

/// One square's symbols and values. Letter case counts only if it has room for both.
fn read_square(words: Vec<&str>, order: usize) -> (Vec<String>, Vec<Option<usize>>) {
    let mut words =
        Vec::from_iter(words.into_iter().map(|word| (word != ".").then(|| word.to_owned())));
    let shown = |words: &[Option<String>]| BTreeSet::from_iter(words.iter().flatten().cloned());
    if shown(&words).len() > order {
        words.iter_mut().flatten().for_each(|word| word.make_ascii_uppercase());
    }
    let symbols = supplied(shown(&words), order);
    let place = |word: String| {
        symbols
            .binary_search_by_key(&(word.len(), &word), |own| (own.len(), own))
            .expect("it is shown")
    };
    let values = words.into_iter().map(|word| word.map(place)).collect();
    (symbols, values)
}

impl FromStr for Squares {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows = rows(text);
        let (order, cells) = (rows.len(), || rows.iter().flat_map(|row| row.1.iter().copied()));
        let width = |cell: &str| cell.chars().count();
        let count = cells()
            .find(|&cell| cell != ".")
            .or(cells().next())
            .map(width)
            .ok_or("there is no square")?;
        if let Some((line, row)) = rows.iter().find(|row| row.1.len() != order) {
            let (cell, length) = (row.len().min(order) + 1, row.len());
            return Err(format!(
                "line {line}, cell {cell}: there are {order} rows, so each needs as many cells, and this has {length}; a title or comment starts with //"
            ));
        }
        // Numbers of one digit and of two are the symbols of a single large square.
        let is_number = |cell: &str| cell == "." || cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_numbered = order >= 10
            && cells().all(is_number)
            && cells().any(|cell| cell != "." && width(cell) != count);
        let mut squares = vec![Vec::new(); if is_numbered { 1 } else { count }];
        for (line, row) in &rows {
            for (column, &cell) in (1..).zip(row) {
                match cell {
                    _ if is_numbered || cell == "." => {
                        squares.iter_mut().for_each(|square| square.push(cell))
                    }
                    _ if width(cell) == count => squares
                        .iter_mut()
                        .zip(cell.split_inclusive(|_| true))
                        .for_each(|(square, word)| square.push(word)),
                    _ => {
                        return Err(format!(
                            "line {line}, cell {column}: a cell has a character for each square, and this has {} where the first has {count}",
                            width(cell)
                        ));
                    }
                }
            }
        }
        let (symbols, values) = squares.into_iter().map(|words| read_square(words, order)).unzip();
        Ok(Self { order, symbols, values })
    }
}

impl fmt::Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 0..self.order * self.order {
            for (symbols, values) in self.symbols.iter().zip(&self.values) {
                f.write_str(values[cell].map_or(".", |value| &symbols[value]))?;
            }
            f.write_str(if (cell + 1) % self.order == 0 { "\n" } else { " " })?;
        }
        Ok(())
    }
}
