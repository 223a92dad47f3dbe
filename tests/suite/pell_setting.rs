//! `pell generate`, `pell daily` and `pell show`. Every puzzle is solved again by an oracle.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::{Date, date};
use polycensus::pell::{self, Clues, Puzzle, Verdict};
use polycensus::{Grade, Stop};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::oracles::pell::Board;
use crate::oracles::pell_sat;
use crate::pell_questions::{TILE, TILE_BOARD, clues_of, clues_text, tiling_of};
use crate::support::{Sandbox, assert_contains};

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

/// The grade that the steps of an explanation give, if they solve the board.
pub fn explained_grade(clues: &Clues) -> Option<Grade> {
    match pell::explain(clues, &Stop::new()).unwrap().verdict() {
        Verdict::Unique { grade, .. } => Some(*grade),
        _ => None,
    }
}

/// Checks that a puzzle in the command's JSON has just its stated solution.
fn check_entry(entry: &Value) {
    let expected = BTreeSet::from([entry["solution"].as_str().unwrap().to_owned()]);
    assert_eq!(pell_sat::solve(entry["board"].as_str().unwrap()), expected);
}

fn check_puzzle(size: &str, grade: Grade, seed: u64) {
    let puzzle = pell::generate(size.parse().unwrap(), Some(grade), seed, &Stop::new()).unwrap();
    let clues = &puzzle.clues;
    assert_eq!(pell_sat::solve(&clues.to_string()), BTreeSet::from([puzzle.solution.to_string()]));
    assert_eq!(clues.board().to_string(), size);
    assert_eq!(puzzle.grade, grade);
    assert_eq!(explained_grade(clues), Some(grade), "{clues}");
}

/// Checks a puzzle of each size and grade, in parallel.
fn check_puzzles(sizes: &[&str], grades: &[Grade]) {
    rayon::scope(|scope| {
        for &size in sizes {
            for &grade in grades {
                scope.spawn(move |_| check_puzzle(size, grade, 1));
            }
        }
    });
}

#[test]
fn boards_of_28_cells_and_more_offer_every_grade() {
    let sizes = ["7x4", "2x14", "6x6", "12x3", "18x2", "9x5", "5x11", "11x6", "13x7", "12x10"];
    check_puzzles(&sizes, &GRADES);
}

#[test]
fn the_largest_board_has_unique_puzzles() {
    check_puzzles(&["14x15"], &[Grade::Easy, Grade::Expert]);
}

#[test]
fn a_small_board_says_which_grades_it_lacks() {
    let sandbox = Sandbox::new();
    for (size, grades) in [("1x1", 1), ("3x2", 1), ("2x5", 3), ("5x3", 4), ("7x3", 4), ("28x1", 1)]
    {
        check_entry(&sandbox.json(0, &format!("pell generate --board {size} --seed 0")));
        let (offered, lacking) = GRADES.split_at(grades);
        for &grade in offered {
            check_puzzle(size, grade, 0);
        }
        let names = Vec::from_iter(offered.iter().map(Grade::to_string)).join(", ");
        for grade in lacking {
            let error = sandbox.stderr(2, &format!("pell generate --board {size} --grade {grade}"));
            assert_contains(
                &error,
                &format!("{size} has no {grade} puzzle; its grades are: {names}\n"),
            );
        }
    }
}

#[test]
fn every_unique_board_of_one_row_is_easy() {
    let board = Board::parse("15x1");
    for clues in board.tilings().iter().flat_map(|tiling| board.variants(tiling)) {
        let is_unique = board.solve(clues).len() == 1;
        let grade = explained_grade(&clues_text(board, clues).parse().unwrap());
        assert_eq!(grade, is_unique.then_some(Grade::Easy));
    }
}

/// People share seeds and dates, so these must hold on every platform and in every release.
#[test]
fn a_seed_or_date_always_gives_the_same_puzzle() {
    let sandbox = Sandbox::new();
    let commands = [
        "generate --seed 7",
        "generate --seed 7 --grade Hard --board 9x5 --threads 1",
        "generate --seed 18446744073709551615 --grade easy --board 11x6",
        "daily 2027-01-04",
        "daily 10 Jan 2027 --board 9x5",
    ];
    let entries = commands.map(|command| sandbox.json(0, &format!("pell {command}")));
    for entry in &entries {
        check_entry(entry);
    }
    assert_eq!(
        entries.map(|entry| entry["board"].clone()),
        [
            "XO...X/...XOX/.XX.../...O../OO...O/...XXO",
            "...O..XX./.OX....../O...XO.../XX.X.O.OO/...X...XO",
            "......X.X../.XXXX....X./..XXOXOX.../O...O...O../.O..O.O..../......O.O..",
            "XX..OO/X...../OX.X../.X.X../.O..OO/..X..O",
            "X......O./X.XOXX.O./O...X.X../O..O..O../X..O....X"
        ]
    );

    let picked = sandbox.json(0, "pell generate");
    check_entry(&picked);
    let again = format!(
        "pell generate --seed {} --grade {}",
        picked["seed"],
        picked["grade"].as_str().unwrap()
    );
    assert_eq!(sandbox.json(0, &again), picked);
}

#[test]
fn daily_puzzles_grow_harder_through_the_week_and_do_not_repeat_in_ten_years() {
    let board = Board::parse("6x6");
    let daily = |day: &Date| {
        pell::daily("6x6".parse().unwrap(), day.year(), day.month(), day.day(), &Stop::new())
            .unwrap()
    };
    let days = Vec::from_iter(date(2027, 1, 4).series(jiff::Span::new().days(1)).take(3_654));
    let puzzles: Vec<Puzzle> = days.par_iter().map(daily).collect();
    let mut seen = HashMap::new();
    for (day, puzzle) in days.iter().zip(&puzzles) {
        let tiling = tiling_of(&puzzle.solution.to_string());
        assert_eq!(
            board.solve(clues_of(&puzzle.clues.to_string())),
            std::slice::from_ref(&tiling),
            "{day}"
        );
        assert_eq!(seen.insert(board.class(&tiling), day), None, "{day}");
    }
    for week in puzzles.chunks(7) {
        let grades = Vec::from_iter(week.iter().map(|puzzle| puzzle.grade));
        assert!(grades.is_sorted());
        assert_eq!(BTreeSet::from_iter(grades).len(), GRADES.len());
    }
}

#[test]
fn a_booklet_has_each_puzzle_and_then_its_solution() {
    let sandbox = Sandbox::new();
    let week = sandbox.json(0, "pell daily 2028-02-27 --count 5 --html week.html --svg week.svg");
    for entry in week["puzzles"].as_array().unwrap() {
        check_entry(entry);
    }
    assert_eq!(week["puzzles"][2], sandbox.json(0, "pell daily Feb 29 2028")["puzzles"][0]);
    assert_eq!(week["board"], week["puzzles"][0]["board"]);
    // A drawing has its caption after its board.
    for (name, divide) in [("week.html", ">Solutions<"), ("week.svg", "2028-03-02: medium")] {
        let page = sandbox.read(name);
        let (puzzles, solutions) = page.split_once(divide).unwrap();
        for part in [puzzles, solutions] {
            // Five boards have eight X's each.
            assert_eq!(part.matches(">X<").count(), 5 * 8);
            assert_contains(part, "2028-02-27");
        }
        assert!(puzzles.contains("easy") && !solutions.contains("easy"));
    }
    let sheet = sandbox.read("week.svg");
    assert_eq!(sheet.matches(": solution").count(), 5);
    let last_puzzle = sheet.find("Thursday 2028-03-02: medium").unwrap();
    let first_solution = sheet.find("Sunday 2028-02-27: solution").unwrap();
    assert!(last_puzzle < first_solution);
    let batch = sandbox.json(0, "pell generate --seed 5 --count 3");
    assert_eq!(batch["puzzles"][2]["board"], sandbox.json(0, "pell generate --seed 7")["board"]);
    let solution = batch["solution"].as_str().unwrap();
    assert_contains(&sandbox.stdout(0, "pell generate --seed 5 --solutions"), solution);
    assert!(!sandbox.stdout(0, "pell generate --seed 5").contains(solution));
}

#[test]
fn a_puzzle_that_comes_twice_in_a_batch_is_named() {
    let sandbox = Sandbox::new();
    // A row of three cells has fewer than nine puzzles.
    let warning = sandbox.stderr(0, "pell generate --board 3x1 --seed 1 --count 9");
    assert_contains(&warning, "are the same puzzle");
    assert!(!sandbox.stderr(0, "pell generate --seed 1 --count 9").contains("same puzzle"));
}

#[test]
fn show_draws_a_board_or_a_tiling() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json(0, &format!("pell show {}", TILE_BOARD.to_lowercase())),
        json!({ "board": TILE_BOARD, "tiling": null })
    );
    assert_eq!(
        sandbox.json(0, &format!("pell show {TILE}")),
        json!({ "board": null, "tiling": TILE })
    );
    assert_eq!(sandbox.json(0, "pell show 333/221 --variant 2")["board"], "O.X/XOX");
    let drawing = "Tiling\n┌───────────┐\n│ 3   3   3 │\n├───────┬───┤\n│ 2   2 │ 1 │\n└───────┴───┘\n333/221\n\n";
    assert_eq!(sandbox.stdout(0, "pell show 333/221 --svg one.svg"), drawing);
    assert_eq!(sandbox.read("one.svg").matches(">3<").count(), 3);
}

#[test]
fn a_drawing_is_not_written_over_the_board_or_another_drawing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", TILE_BOARD);
    for command in ["solve in.txt --svg ./in.txt", "daily --svg out --html out"] {
        assert_contains(&sandbox.stderr(2, &format!("pell {command}")), "is used twice");
    }
    assert_eq!(sandbox.json(0, "pell solve in.txt")["solutions"], 1);
}

#[test]
fn what_cannot_be_set_or_shown_is_refused() {
    for (arguments, expected) in [
        ("generate --board 5x5", "5x5 has 25 cells, which is not a triangular number"),
        ("generate --board 21x11", "over the limit of 210"),
        ("generate --grade haard", "did you mean \"hard\"?"),
        ("generate --count 10001", "not in 1..=10000"),
        ("daily 2027-02-29", "2027 has no Feb 29"),
        ("daily 9999-12-31 --count 2", "the last daily puzzle"),
        ("daily --board 7x4", "7x4 is too small for a daily puzzle"),
        ("show XO?/XOX", "row 1, cell 3: '?' is not X, O or ."),
        ("show 333/221 --variant 4", "the variants 0 to 3"),
        ("show X.O/XOX --variant 0", "--variant is for a tiling"),
    ] {
        assert_contains(&Sandbox::new().stderr(2, &format!("pell {arguments}")), expected);
    }
}
