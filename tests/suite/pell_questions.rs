//! `pell solve` and `pell variants`, against the oracles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::oracles::pell::{Board, Clues};
use crate::support::{Sandbox, assert_contains, histogram};

/// The clues and the solution that fit the description of the Pell Tile.
pub const TILE_BOARD: &str = "..XX../.XX.../..XO../..XXO./OOO.X./O....O";
pub const TILE: &str = "777888/745558/742258/741358/743368/666668";

/// A text form. `symbol` is given each cell as a mask.
fn drawn(board: Board, symbol: impl Fn(u64) -> char) -> String {
    let mut rows = Vec::new();
    for row in 0..board.height {
        let cells = row * board.width..(row + 1) * board.width;
        let shown = |cell: u64| if board.all_cells() & cell == 0 { '*' } else { symbol(cell) };
        rows.push(String::from_iter(cells.map(|cell| shown(1 << cell))));
    }
    rows.join("/")
}

pub fn clues_text(board: Board, Clues { x, o }: Clues) -> String {
    drawn(board, |cell| {
        if x & cell != 0 {
            'X'
        } else if o & cell != 0 {
            'O'
        } else {
            '.'
        }
    })
}

pub fn tiling_text(board: Board, tiling: &[u64]) -> String {
    drawn(board, |cell| {
        let length = 1 + tiling.iter().position(|strip| strip & cell != 0).unwrap();
        char::from_digit(length as u32, 36).unwrap()
    })
}

/// The cells of a text form that show `symbol`.
fn cells_showing(text: &str, symbol: char) -> u64 {
    let mut cells = 0;
    for (cell, shown) in text.replace('/', "").chars().enumerate() {
        cells |= u64::from(shown == symbol) << cell;
    }
    cells
}

pub fn tiling_of(text: &str) -> Vec<u64> {
    let strips = "123456789a".chars().map(|length| cells_showing(text, length));
    strips.take_while(|&cells| cells != 0).collect()
}

pub fn clues_of(text: &str) -> Clues {
    Clues { x: cells_showing(text, 'X'), o: cells_showing(text, 'O') }
}

fn check_solutions(sandbox: &Sandbox, board: Board, clues: Clues) {
    let expected =
        BTreeSet::from_iter(board.solve(clues).iter().map(|tiling| tiling_text(board, tiling)));
    let answer = sandbox.json(0, &format!("pell solve {}", clues_text(board, clues)));
    assert_eq!(answer["solutions"], expected.len(), "{answer}");
    assert_eq!(answer["tilings"], json!(expected), "{answer}");
}

#[test]
fn every_clue_board_of_3x2_has_the_oracles_solutions() {
    let sandbox = Sandbox::new();
    let board = Board::parse("3x2");
    for clues in board.clue_boards() {
        check_solutions(&sandbox, board, clues);
    }
}

fn check_variants(sandbox: &Sandbox, board: Board, tiling: &[u64]) {
    let answer = sandbox.json(0, &format!("pell variants {}", tiling_text(board, tiling)));
    let variants = board.variants(tiling);
    let solutions = Vec::from_iter(variants.iter().map(|&clues| board.solve(clues)));
    assert_eq!(answer["solutions_by_variant"], Value::from_iter(solutions.iter().map(Vec::len)));
    assert_eq!(answer["histogram"], json!(histogram(solutions.iter().map(Vec::len))));
    let unique = (0..variants.len()).filter(|&number| solutions[number].len() == 1);
    let unique_boards = unique.map(|number| clues_text(board, variants[number]));
    assert_eq!(answer["unique"], Value::from_iter(unique_boards));

    let mut rivals = board.tilings_with_ends(variants[0].x | variants[0].o);
    rivals.retain(|rival| rival != tiling);
    rivals.sort_by_key(|rival| tiling_text(board, rival));
    let describe = |rival: &Vec<u64>| {
        let spoils = (0..variants.len()).filter(|&number| solutions[number].contains(rival));
        json!({ "tiling": tiling_text(board, rival), "spoils": Vec::from_iter(spoils) })
    };
    assert_eq!(answer["rivals"], Value::from_iter(rivals.iter().map(describe)));
    for &clues in variants.iter().step_by(7) {
        check_solutions(sandbox, board, clues);
    }
}

#[test]
fn variants_and_rivals_are_the_oracles() {
    let sandbox = Sandbox::new();
    let small = Board::parse("5x3");
    for tiling in small.tilings().iter().step_by(61) {
        check_variants(&sandbox, small, tiling);
    }
    check_variants(&sandbox, Board::parse("6x6"), &tiling_of(TILE));
}

#[test]
fn the_pell_tile_has_its_published_figures() {
    let answer = Sandbox::new().json(0, &format!("pell variants {TILE}"));
    assert_eq!(answer["histogram"], json!({ "1": 16, "2": 40, "3": 16, "4": 32, "6": 16, "8": 8 }));
}

#[test]
fn a_board_that_is_typed_untidily_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.write("typed.txt", "\u{feff}// The tile\r\n. . x x . .\r\n.XX.../..X0../\r\n\r\n..XXo.\r\nOOO.X.\r\nO\t....O\r\n");
    assert_eq!(sandbox.json(0, "pell solve typed.txt")["tilings"], json!([TILE]));
}

#[test]
fn dots_mark_only_the_strips_in_which_two_solutions_differ() {
    let text = Sandbox::new().stdout(0, "pell solve ..XX../.XX.../..XO../..XXO./OOO.O./X....O");
    for expected in ["2 solutions", ":X:", " X "] {
        assert_contains(&text, expected);
    }
}

#[test]
fn a_limit_shortens_the_list_and_not_the_count() {
    let board = Board::parse("6x6");
    let mut variants = board.variants(&tiling_of(TILE)).into_iter();
    let crowded = variants.find(|&clues| board.solve(clues).len() == 8).unwrap();
    let answer =
        Sandbox::new().json(0, &format!("pell solve {} --limit 3", clues_text(board, crowded)));
    assert_eq!(answer["solutions"], 8);
    assert_eq!(answer["tilings"].as_array().unwrap().len(), 3);
}

#[test]
fn a_bad_board_or_tiling_is_told_where_and_why() {
    let long = format!("solve {}", ".".repeat(231));
    for (arguments, expected) in [
        ("solve XOX/O?X", "row 2, cell 2: '?' is not X, O or ."),
        ("solve XOX/OX", "row 2, cell 3: this row has 2 cells, and the first has 3"),
        ("solve XOX/XXO", "row 2, cell 2: one too many; a 3x2 board has 3 of X, and this has 4"),
        ("solve XOX/X..", "too few; a 3x2 board has 2 of O, and this has 1"),
        ("solve XO/X.", "2x2 has 4 cells, which is not a triangular number"),
        (&long, "over the limit of 210"),
        ("variants 333/241", "row 2, cell 2: this is length 4"),
        ("variants 333/222", "there is no strip of length 1"),
        ("variants 333/321", "the strip of length 2 must have as many cells, and has 1"),
        ("variants 333/212", "row 2, cell 3: the strip of length 2 is not connected"),
        ("variants 44333/44221", "the strip of length 4 closes into a ring"),
        ("variants 44433/14223", "row 1, cell 2: the strip of length 4 branches"),
    ] {
        assert_contains(&Sandbox::new().stderr(2, &format!("pell {arguments}")), expected);
    }
}
