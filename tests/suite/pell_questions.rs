//! `pell solve` and `pell variants`, against the oracles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::oracles::pell::{Board, Clues};
use crate::support::{Sandbox, histogram};

pub const TILE_BOARD: &str = "..XX../.XX.../..XO../..XXO./OOO.X./O....O";
pub const TILE: &str = "777888/745558/742258/741358/743368/666668";

fn drawn(board: Board, symbol: impl Fn(u64) -> char) -> String {
    let row = |row: i32| {
        String::from_iter(
            (0..board.width).map(|column| symbol(1_u64 << (row * board.width + column))),
        )
    };
    Vec::from_iter((0..board.height).map(row)).join("/")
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
        char::from_digit(1 + tiling.iter().position(|strip| strip & cell != 0).unwrap() as u32, 36)
            .unwrap()
    })
}

pub fn tiling_of(text: &str) -> Vec<u64> {
    let lengths = Vec::from_iter(text.chars().filter_map(|symbol| symbol.to_digit(36)));
    let strip = |length| {
        (0..lengths.len()).filter(|&cell| lengths[cell] == length).map(|cell| 1 << cell).sum()
    };
    (1..=*lengths.iter().max().unwrap()).map(strip).collect()
}

pub fn clues_of(text: &str) -> Clues {
    let marked = |mark| {
        (0..)
            .zip(text.replace('/', "").chars())
            .filter(|own| own.1 == mark)
            .map(|own| 1 << own.0)
            .sum()
    };
    Clues { x: marked('X'), o: marked('O') }
}

fn check_solutions(sandbox: &Sandbox, board: Board, clues: Clues) {
    let expected =
        BTreeSet::from_iter(board.solve(clues).iter().map(|own| tiling_text(board, own)));
    let answer = sandbox.json(0, &format!("pell solve {}", clues_text(board, clues)));
    assert!(
        answer["solutions"] == expected.len() && answer["tilings"] == json!(expected),
        "{answer}"
    );
}

#[test]
fn every_clue_board_of_3x2_has_the_oracles_solutions() {
    let (sandbox, board) = (Sandbox::new(), Board::parse("3x2"));
    let masks = |cells| (0..64_u64).filter(move |mask| mask.count_ones() == cells);
    for (x, o) in masks(3).flat_map(|x| masks(2).map(move |o| (x, o))).filter(|(x, o)| x & o == 0) {
        check_solutions(&sandbox, board, Clues { x, o });
    }
}

#[test]
fn variants_and_rivals_are_the_oracles() {
    let (sandbox, small) = (Sandbox::new(), Board::parse("5x3"));
    let cases = small.tilings().into_iter().step_by(61).map(|tiling| (small, tiling));
    for (board, tiling) in cases.chain([(Board::parse("6x6"), tiling_of(TILE))]) {
        let (answer, variants) = (
            sandbox.json(0, &format!("pell variants {}", tiling_text(board, &tiling))),
            board.variants(&tiling),
        );
        let solutions = Vec::from_iter(variants.iter().map(|&clues| board.solve(clues)));
        assert_eq!(
            answer["solutions_by_variant"],
            Value::from_iter(solutions.iter().map(Vec::len))
        );
        assert_eq!(answer["histogram"], json!(histogram(solutions.iter().map(Vec::len))));
        let unique = variants.iter().zip(&solutions).filter(|own| own.1.len() == 1);
        assert_eq!(answer["unique"], Value::from_iter(unique.map(|own| clues_text(board, *own.0))));

        let mut rivals = board.tilings_with_ends(variants[0].x | variants[0].o);
        rivals.retain(|rival| *rival != tiling);
        rivals.sort_by_key(|rival| tiling_text(board, rival));
        let describe = |rival: &Vec<u64>| {
            let spoils = Vec::from_iter(
                (0..variants.len()).filter(|&number| solutions[number].contains(rival)),
            );
            json!({ "tiling": tiling_text(board, rival), "spoils": spoils })
        };
        assert_eq!(answer["rivals"], Value::from_iter(rivals.iter().map(describe)));
        variants.iter().step_by(7).for_each(|&clues| check_solutions(&sandbox, board, clues));
    }
}

#[test]
fn the_pell_tile_has_its_published_figures() {
    let sandbox = Sandbox::new();
    let histogram = sandbox.json(0, &format!("pell variants {TILE}"))["histogram"].take();
    assert_eq!(histogram, json!({ "1": 16, "2": 40, "3": 16, "4": 32, "6": 16, "8": 8 }));
    sandbox.write("typed.txt", "\u{feff}// The tile\r\n. . x x . .\r\n.XX.../..X0../\r\n\r\n..XXo.\r\nOOO.X.\r\nO\t....O\r\n");
    assert_eq!(sandbox.json(0, "pell solve typed.txt")["tilings"], json!([TILE]));
    let (text, _) = sandbox.expect(0, "pell solve ..XX../.XX.../..XO../..XXO./OOO.O./X....O");
    assert!(text.contains("2 solutions") && text.contains(":X:") && text.contains(" X "), "{text}");

    let crowded = sandbox.json(0, &format!("pell variants {TILE}"))["solutions_by_variant"].take();
    let (board, number) = (
        Board::parse("6x6"),
        crowded.as_array().unwrap().iter().position(|count| count == 8).unwrap(),
    );
    let limited = sandbox.json(
        0,
        &format!(
            "pell solve {} --limit 3",
            clues_text(board, board.variants(&tiling_of(TILE))[number])
        ),
    );
    assert!(limited["solutions"] == 8 && limited["tilings"].as_array().unwrap().len() == 3);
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
        let error = Sandbox::new().expect(2, &format!("pell {arguments}")).1;
        assert!(error.contains(expected), "{arguments}: {error}");
    }
}
