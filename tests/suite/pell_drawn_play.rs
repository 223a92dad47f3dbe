//! Single Pell puzzles on drawn boards, against the oracles.

use std::collections::{BTreeSet, HashMap};

use polycensus::pell::{self, Clues, Tiling};
use polycensus::{ErrorKind, Grade, Stop};
use proptest::prelude::*;
use serde_json::json;

use crate::oracles::pell::{self as oracle, Board};
use crate::pell::endpoints;
use crate::pell_drawn::{drawings, ring, staircase};
use crate::pell_questions::{clues_of, clues_text, tiling_text};
use crate::pell_rules::{check_explanation, solutions};
use crate::pell_setting::explained_grade;
use crate::support::{Sandbox, assert_contains, seeded};

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

/// Solves and explains a clue board. Returns its number of solutions.
fn check_clues(board: Board, marks: oracle::Clues) -> usize {
    let expected =
        BTreeSet::from_iter(board.solve(marks).iter().map(|tiling| tiling_text(board, tiling)));
    let clues: Clues = format!("{}/", clues_text(board, marks)).parse().unwrap();
    assert_eq!(solutions(&clues), expected, "{clues}");
    check_explanation(&clues, &expected);
    expected.len()
}

/// Most of these have no solution, and many have a wrong mark on a cell with one neighbour or none.
#[test]
fn every_clue_board_of_a_small_board_has_the_oracles_solutions() {
    let check_all = |drawing: &str| {
        let board = Board::parse(drawing);
        for marks in board.clue_boards() {
            check_clues(board, marks);
        }
    };
    for drawing in ["#.#.#", "##.#", "#.###/..###/..###", "#.#.####/....####", "10x1"] {
        check_all(drawing);
    }
    proptest!(seeded(24), |(drawing in drawings(&[(3, 3, 6), (4, 3, 10), (4, 4, 10), (7, 2, 10)]))| {
        check_all(&drawing);
    });
}

#[test]
fn the_variants_and_rivals_of_tilings_of_random_boards_are_the_oracles() {
    proptest!(seeded(20), |(drawing in drawings(&[(4, 5, 15), (6, 3, 15), (5, 5, 21), (7, 4, 21)]))| {
        let board = Board::parse(&drawing);
        let tilings = board.tilings();
        let mut by_ends = HashMap::<u64, BTreeSet<String>>::new();
        for masks in &tilings {
            by_ends.entry(endpoints(board, masks)).or_default().insert(tiling_text(board, masks));
        }
        for masks in tilings.iter().step_by(1 + tilings.len() / 8) {
            let tiling: Tiling = tiling_text(board, masks).parse().unwrap();
            let variants = pell::variants(&tiling, &Stop::new()).unwrap();
            let counts = board.variants(masks).into_iter().map(|marks| check_clues(board, marks) as u64);
            prop_assert_eq!(variants.solution_counts(), Vec::from_iter(counts));
            let mut found = BTreeSet::from([tiling.to_string()]);
            found.extend(variants.rivals().iter().map(|rival| rival.tiling().to_string()));
            prop_assert_eq!(&found, &by_ends[&endpoints(board, masks)]);
        }
    });
}

#[test]
fn generated_puzzles_are_unique_and_have_their_grade() {
    let holed = "#####/#####/##.##/#####/##...".to_owned();
    for (drawing, grades) in [
        (staircase(7), &GRADES[..]),
        (holed, &GRADES[..3]),
        (ring(8, 8), &GRADES[..1]),
        ("#.#####/..#####/..#####/..#####".to_owned(), &GRADES[..3]),
    ] {
        let board = Board::parse(&drawing);
        for &grade in grades {
            let puzzle =
                pell::generate(drawing.parse().unwrap(), Some(grade), 1, &Stop::new()).unwrap();
            let found = board.solve(clues_of(&puzzle.clues.to_string()));
            let found = Vec::from_iter(found.iter().map(|tiling| tiling_text(board, tiling)));
            assert_eq!(found, [puzzle.solution.to_string()]);
            assert_eq!(explained_grade(&puzzle.clues), Some(grade), "{}", puzzle.clues);
        }
    }
}

#[test]
fn a_board_that_fills_the_largest_bounding_box_has_puzzles() {
    let far_corner = format!("{}{}", "./".repeat(9), "............####/".repeat(4));
    let board: pell::Board = format!("####/####/####/{far_corner}").parse().unwrap();
    assert_eq!((board.width(), board.height(), board.strips()), (16, 16, 7));
    let puzzle = pell::generate(board, Some(Grade::Medium), 0, &Stop::new()).unwrap();
    let clues: Clues = puzzle.clues.to_string().parse().unwrap();
    assert_eq!(solutions(&clues), BTreeSet::from([puzzle.solution.to_string()]));
    assert!(
        puzzle
            .solution
            .lengths()
            .map(|length| length > 0)
            .eq((0..256).map(|cell| board.contains(cell)))
    );
}

#[test]
fn a_search_for_a_puzzle_that_is_not_there_ends() {
    let two_lone_cells = "#.###.#/..###../..###../..###../..###../..####.";
    let stop = Stop::new();
    for (outcome, fault) in [
        (pell::generate("#.#.#".parse().unwrap(), None, 3, &stop), "has no puzzle of any grade"),
        (pell::generate("#/##".parse().unwrap(), Some(Grade::Hard), 0, &stop), "has no"),
        (
            pell::generate(two_lone_cells.parse().unwrap(), None, 0, &stop),
            "no unique puzzle was found",
        ),
        (pell::daily(two_lone_cells.parse().unwrap(), 2027, 1, 4, &stop), "none was found"),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert_contains(&error.to_string(), fault);
    }
}

#[test]
fn the_commands_take_drawn_boards() {
    let sandbox = Sandbox::new();
    sandbox
        .write("stairs.txt", format!("\u{feff}// Stairs\r\n{}", staircase(6).replace('/', "\r\n")));
    let set = sandbox.json(0, "pell generate --board stairs.txt --seed 1 --html booklet.html");
    assert_eq!(set, sandbox.json(0, &format!("pell generate --board {} --seed 1", staircase(6))));
    let clues = set["board"].as_str().unwrap();
    let tiling = set["solution"].as_str().unwrap();
    assert_eq!(sandbox.json(0, &format!("pell solve {clues}"))["tilings"], json!([tiling]));
    assert_eq!(sandbox.json(0, &format!("pell explain {clues}"))["solution"], tiling);
    let variants = sandbox.json(0, &format!("pell variants {tiling}"));
    assert!(variants["unique"].as_array().unwrap().contains(&set["board"]));
    for (key, text) in [("board", clues), ("tiling", tiling)] {
        assert_eq!(sandbox.json(0, &format!("pell show {text} --svg shown.svg"))[key], text);
        assert_eq!(sandbox.read("shown.svg").matches("<rect x=").count(), 21);
    }
    // Its bounding box is 6x6, whose daily puzzles start from that rectangle's own strips.
    let daily = sandbox.json(0, "pell daily 2027-01-04 --board stairs.txt");
    assert_eq!(
        check_clues(Board::parse(&staircase(6)), clues_of(daily["board"].as_str().unwrap())),
        1
    );
    assert_contains(
        &sandbox.stderr(2, "pell generate --board stairs.txt --svg stairs.txt"),
        "used twice",
    );
}

#[test]
fn a_margin_of_stars_is_dropped_but_counts_in_an_error() {
    let clean: Clues = "X**/XO*/X.O".parse().unwrap();
    assert_eq!("****/*X**/*XO*/*X.O".parse::<Clues>().unwrap(), clean);
    assert_eq!("X.O*/OXX*".parse::<Clues>().unwrap().board(), pell::Board::new(3, 2).unwrap());
    for (text, fault) in [
        ("****/*X**/*XO*/*XXO", "row 4, cell 3: one too many; a board of 6 cells has 3 of X"),
        (
            "X**/XO*/X*O",
            "row 3, cell 3: the board ends here and has 5 cells, which is not a triangular",
        ),
        ("X/XO/X.O", "* stands for a missing one"),
        ("**/**", "the board is empty"),
    ] {
        assert_contains(&text.parse::<Clues>().unwrap_err().to_string(), fault);
    }
    assert_contains(
        &"2*2/333/**1".parse::<Tiling>().unwrap_err().to_string(),
        "row 1, cell 3: the strip of length 2 is not connected",
    );
}
