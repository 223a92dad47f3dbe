//! The reasons that `latin explain` gives, checked from their words alone as a player would.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Sandbox, assert_contains};

const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];
const ORDER: usize = 5;

/// A cell is its row, its column and its four digits, each from 1, with 0 for a digit that is unknown.
#[derive(Clone)]
struct Board(Vec<[usize; 6]>);

/// A cell, one of its coordinates, and a value.
type Entry = (usize, usize, usize);

impl Board {
    fn new(puzzle: &str) -> Self {
        let mut cells = Vec::new();
        for (index, word) in puzzle.split([' ', '/']).enumerate() {
            let mut cell = [index / ORDER + 1, index % ORDER + 1, 0, 0, 0, 0];
            for (digit, symbol) in cell[2..].iter_mut().zip(word.chars()) {
                *digit = symbol.to_digit(10).unwrap_or(0) as usize;
            }
            cells.push(cell);
        }
        Self(cells)
    }

    fn allows(&self, (cell, coordinate, value): Entry) -> bool {
        let own = self.0[cell];
        let rules_out = |other: &[usize; 6]| {
            other[coordinate] == value && (0..6).any(|at| own[at] > 0 && own[at] == other[at])
        };
        if own[coordinate] > 0 { own[coordinate] == value } else { !self.0.iter().any(rules_out) }
    }

    fn options(&self, cell: usize, coordinate: usize) -> Vec<usize> {
        (1..=ORDER).filter(|&value| self.allows((cell, coordinate, value))).collect()
    }

    /// The cells that can hold each pair which has this value of this coordinate.
    fn holders(&self, coordinate: usize, value: usize) -> Vec<Vec<usize>> {
        let cells = Vec::from_iter(
            (0..ORDER * ORDER).filter(|&cell| self.allows((cell, coordinate, value))),
        );
        let mut holders = Vec::new();
        for other in (0..6).filter(|&other| other != coordinate) {
            for partner in 1..=ORDER {
                holders.push(
                    cells
                        .iter()
                        .copied()
                        .filter(|&cell| self.allows((cell, other, partner)))
                        .collect(),
                );
            }
        }
        holders
    }

    fn forces(&self, (cell, coordinate, value): Entry) -> bool {
        self.options(cell, coordinate) == [value]
            || self.holders(coordinate, value).contains(&vec![cell])
    }

    fn is_stuck(&self) -> bool {
        let lacks_cell = |coordinate| {
            (1..=ORDER).any(|value| self.holders(coordinate, value).contains(&Vec::new()))
        };
        let lacks_digit =
            |coordinate| (0..ORDER * ORDER).any(|cell| self.options(cell, coordinate).is_empty());
        (2..6).any(|coordinate| lacks_digit(coordinate) || lacks_cell(coordinate))
    }

    fn with(&self, (cell, coordinate, value): Entry) -> Self {
        let mut board = self.clone();
        board.0[cell][coordinate] = value;
        board
    }
}

/// Reads the first "top left of (1,3) is 2".
fn entry_in(text: &str) -> Entry {
    let (before, after) = text.split_once(" of (").unwrap();
    let corner = CORNERS.iter().position(|corner| before.ends_with(corner)).unwrap();
    let digits = Vec::from_iter(
        after.chars().filter_map(|symbol| symbol.to_digit(10)).map(|digit| digit as usize),
    );
    ((digits[0] - 1) * ORDER + digits[1] - 1, 2 + corner, digits[2])
}

/// Reads one case for each of `values`, and checks that each ends where the grid is stuck.
fn check_cases<'a>(
    board: &Board,
    (cell, coordinate, _): Entry,
    values: &[usize],
    links: &mut impl Iterator<Item = &'a str>,
) {
    for &value in values {
        let supposition = links.next().unwrap();
        assert_eq!(entry_in(supposition), (cell, coordinate, value), "{supposition}");
        let mut board = board.with((cell, coordinate, value));
        loop {
            let link = links.next().unwrap();
            if link.starts_with("But then") {
                assert!(board.is_stuck(), "{link}");
                break;
            }
            let entry = entry_in(link);
            if link.starts_with("Now") {
                check_cases(&board, entry, &board.options(entry.0, entry.1), links);
                break;
            }
            assert!(board.forces(entry), "{link}");
            board = board.with(entry);
        }
    }
}

#[test]
fn every_step_and_every_link_of_a_what_if_follows_from_what_is_written() {
    let sandbox = Sandbox::new();
    let mut uses = BTreeMap::new();
    for puzzle in
        sandbox.json(0, "latin generate --seed 0 --count 8")["puzzles"].as_array().unwrap()
    {
        let text = puzzle["puzzle"].as_str().unwrap();
        sandbox.write("puzzle.txt", text);
        let mut board = Board::new(text);
        for step in sandbox.json(0, "latin explain puzzle.txt")["steps"].as_array().unwrap() {
            let entry @ (cell, coordinate, value) = entry_in(step["text"].as_str().unwrap());
            let mut links =
                step["what_if"].as_array().unwrap().iter().filter_map(Value::as_str).peekable();
            if links.peek().is_some() {
                let mut others = board.options(cell, coordinate);
                others.retain(|&other| other != value);
                check_cases(&board, entry, &others, &mut links);
                assert_eq!(links.next(), None);
            } else {
                assert!(board.forces(entry), "{step}");
                assert!(!step["cited"].as_array().unwrap().is_empty(), "{step}");
            }
            *uses.entry(step["rule"].to_string()).or_insert(0) += 1;
            board = board.with(entry);
        }
    }
    assert_eq!(uses.len(), 7, "{uses:?}");
}

#[test]
fn the_terminal_draws_corners_and_names_them() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle.txt", sandbox.stdout(0, "latin generate --seed 2 --grade hard"));
    let text = sandbox.stdout(0, "latin explain puzzle.txt");
    assert_contains(&text, "Suppose that the ");
    assert_contains(&text, "\n      1       2       3       4       5\n");
    assert!(!text.contains("of square"), "{text}");
}

#[test]
fn a_grid_with_no_solution_gets_a_reason() {
    let sandbox = Sandbox::new();
    for (grid, reason) in [
        ("A1 B2/.. ..", "order 2 has no 2 squares"),
        ("A1 B2 C3 D4/B. C. D. A./C. D. A. B./D. A. B. C.", "leads to a failure"),
        ("1../.1./..2", "But then"),
    ] {
        sandbox.write("puzzle.txt", grid);
        assert_contains(&sandbox.stdout(0, "latin explain puzzle.txt"), reason);
    }
}
