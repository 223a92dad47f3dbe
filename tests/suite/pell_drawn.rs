//! The Pell census and count on drawn boards, against the oracles.

use std::collections::BTreeSet;

use polycensus::{ErrorKind, Pipeline, RunOptions};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::Value;

use crate::oracles::pell::Board;
use crate::oracles::pell_count::tilings_of;
use crate::pell::check_census;
use crate::pell_count::swept;
use crate::pell_questions::{tiling_of, tiling_text};
use crate::support::{Sandbox, assert_contains, seeded};

/// A board for each group of symmetries that a drawing can have, with the size of that group.
const SYMMETRIC: [(&str, usize); 10] = [
    ("####./#####/###.#/.##..", 1),
    (".###./#####/#####/.#.#.", 2),
    ("####.../#######/####...", 2),
    ("#/##/###/####/#####", 2),
    ("####/#.##/####/####", 2),
    ("#####../.#####./..#####", 2),
    ("...#.../..##.../..####./#######/.####../...##../...#...", 4),
    ("####/#..#/####", 4),
    ("##../###./.###/..##", 4),
    (".###./#####/#####/#####/.###.", 8),
];

pub fn staircase(rows: usize) -> String {
    Vec::from_iter((1..=rows).map(|cells| "#".repeat(cells))).join("/")
}

/// The border of a rectangle.
pub fn ring(width: usize, height: usize) -> String {
    let side = format!("#{}#/", ".".repeat(width - 2));
    let end = "#".repeat(width);
    format!("{end}/{}{end}", side.repeat(height - 2))
}

/// Draws these squares of a box of this width, without any margin.
fn drawing_of(squares: &[usize], width: usize) -> String {
    let columns = BTreeSet::from_iter(squares.iter().map(|square| square % width));
    let mut rows = Vec::new();
    for row in squares[0] / width..=squares[squares.len() - 1] / width {
        let mut symbols = String::new();
        for column in *columns.first().unwrap()..=*columns.last().unwrap() {
            symbols.push(if squares.contains(&(row * width + column)) { '#' } else { '.' });
        }
        rows.push(symbols);
    }
    rows.join("/")
}

/// Each choice is a width, a height, and the number of cells to pick in that box.
pub fn drawings(choices: &'static [(usize, usize, usize)]) -> impl Strategy<Value = String> {
    select(choices).prop_flat_map(|(width, height, cells)| {
        let squares = subsequence(Vec::from_iter(0..width * height), cells);
        squares.prop_map(move |squares| drawing_of(&squares, width))
    })
}

fn count_of(sandbox: &Sandbox, board: &str) -> Value {
    sandbox.run(&format!("pell-count --set board={board}"));
    sandbox.summary("pell-count")["figures"]["tilings"].take()
}

/// Compares every row of the census with the oracle, and the count with the census.
fn check_board(drawing: &str) -> Sandbox {
    let census = check_census(drawing);
    assert_eq!(count_of(&census.sandbox, drawing), census.figures["tilings"], "{drawing}");
    census.sandbox.digest("data/runs/pell-count");
    census.sandbox
}

#[test]
fn a_board_of_each_symmetry_group_matches_the_definitions() {
    for (drawing, symmetries) in SYMMETRIC {
        let classes = check_board(drawing).table("pell/tilings");
        assert_eq!(classes["class_size"].iter().max(), Some(&(symmetries as u64)), "{drawing}");
    }
}

#[test]
fn disconnected_and_untileable_boards_match_the_definitions_and_have_reports() {
    let crossed = "..#../..#../##.##/..#../..#../##...";
    for drawing in ["###.##/###.##", "#.###/..###/..###", "#.#.#", "##.##.##", crossed] {
        let sandbox = check_board(drawing);
        sandbox.json(0, "report data/runs/pell");
    }
}

#[test]
fn boards_that_fill_a_word_match_the_definitions() {
    check_board(&ring(8, 8));
    check_board("###/###/###/././.....##./......##/......##");
}

#[test]
fn random_boards_match_the_definitions() {
    let mut config = seeded(10);
    config.max_shrink_iters = 0;
    proptest!(config, |(drawing in drawings(&[(3, 3, 6), (4, 3, 10), (4, 5, 15), (6, 3, 15), (5, 5, 21)]))| {
        check_board(&drawing);
    });
}

#[test]
fn the_sweep_of_a_random_board_is_the_plain_count() {
    const BOXES: &[(usize, usize, usize)] =
        &[(4, 4, 10), (3, 6, 15), (4, 7, 21), (9, 3, 21), (5, 5, 21), (5, 7, 28), (12, 3, 28)];
    proptest!(seeded(200), |(drawing in drawings(BOXES))| {
        prop_assert_eq!(swept(&drawing, 1), tilings_of(&drawing));
    });
}

#[test]
fn boards_too_large_for_a_census_or_too_wide_for_the_sweep_have_the_plain_count() {
    let hook = "##########/##########/##/##/##/##/##/##/##/##";
    for drawing in [ring(10, 10), ring(14, 6), ring(28, 7), hook.to_owned()] {
        let sandbox = Sandbox::new();
        assert_eq!(count_of(&sandbox, &drawing).to_string(), tilings_of(&drawing).to_string());
    }
}

#[test]
fn staircases_give_the_reference_figures_however_they_are_turned() {
    let upside_down = Vec::from_iter(staircase(7).split('/').rev()).join("/");
    for drawing in [staircase(6), upside_down] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("pell pell-count --set board={drawing}"));
        for run in ["pell", "pell-count"] {
            let verdict = sandbox.json(0, &format!("verify data/runs/{run}"));
            assert_contains(&verdict["passed"].to_string(), "match the reference figures");
        }
    }
}

#[test]
fn threads_memory_and_parts_change_no_byte() {
    let job = format!("pell --set board={}", staircase(7));
    let whole = Sandbox::new();
    whole.run(&job);
    let parts = Sandbox::new();
    for stage in ["placements", "tilings", "variants"] {
        for part in ["1/2 --threads 1", "0/2 --memory 48MiB"] {
            parts.run(&format!("{job} --stage {stage} --part {part}"));
        }
    }
    assert_eq!(parts.contents(), whole.contents());
}

#[test]
fn every_way_to_give_a_board_makes_the_same_run() {
    let sandbox = Sandbox::new();
    let untidy = "\u{feff}// Stairs #1\r\n\r\n  . . . .\r\n  . #\r\n\r\n  . # #\r\n  . # # # .\r\n";
    sandbox.write("jobs/stairs.txt", untidy);
    sandbox.write("jobs/filed.toml", "family = 'pell'\n[settings]\nboard = 'stairs.txt'");
    sandbox.write(
        "jobs/lines.toml",
        "family = 'pell'\n[settings]\nboard = \"\"\"\n#\n##\n###\n\"\"\"",
    );
    sandbox.run("jobs/filed.toml jobs/lines.toml");
    sandbox.run("pell --set board=jobs/stairs.txt");
    std::fs::remove_file(sandbox.path("jobs/stairs.txt")).unwrap();
    // The run goes on under another spelling, and without the file.
    sandbox.run("pell --set board=#/##/###");
    let expected = sandbox.digest("data/runs/pell");
    for run in ["filed", "lines"] {
        let manifest = sandbox.read(&format!("data/runs/{run}/checkpoints/manifest.json"));
        assert_contains(&manifest, "\"#../##./###\"");
        assert_eq!(sandbox.digest(&format!("data/runs/{run}")), expected);
    }
}

#[test]
fn the_drawing_of_a_rectangle_is_that_rectangle() {
    let [drawn, sized] = ["......./.#####./.#####.", "5x2"].map(|board| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("pell pell-count --set board={board}"));
        sandbox.contents()
    });
    assert_eq!(drawn, sized);
}

#[test]
fn rows_are_drawn_with_stars_where_there_is_no_cell() {
    let drawing = "####/#.##/####/####";
    let board = Board::parse(drawing);
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell --set board={drawing}"));
    let mut expanded = BTreeSet::new();
    for line in sandbox.stdout(0, "export data/runs/pell variants --format jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let text = row["tiling"].as_str().unwrap();
        assert_eq!(text, tiling_text(board, &tiling_of(text)));
        expanded.extend(board.class(&tiling_of(text)));
    }
    assert_eq!(expanded, board.tilings());

    let shown = sandbox.json(0, "pell show data/runs/pell 0");
    assert!(expanded.contains(&tiling_of(shown["tiling"].as_str().unwrap())), "{shown}");
    assert_contains(&sandbox.read("data/runs/pell/views.sql"), "'.....*..........'");
    let report = sandbox.json(0, "report data/runs/pell");
    assert_contains(&sandbox.read(report["report"].as_str().unwrap()), "a drawn board of 15 cells");
}

#[test]
fn a_bad_drawing_is_an_input_error_that_says_where() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "// Title\n\n###\n#o#\n");
    let bad_file = sandbox.path("bad.txt").display().to_string();
    for (pipeline, board, fault) in [
        (
            "pell",
            "###/##",
            "row 2, cell 2: the board ends here and has 5 cells, which is not a triangular",
        ),
        ("pell-count", "###/##/##", "the nearest are 6 and 10"),
        ("pell", "##/#x#/#", "row 2, cell 2: 'x' is not # (a cell) or . (none)"),
        ("pell", &bad_file, "bad.txt: line 4, cell 2: 'o' is not"),
        ("pell", "###\n# #\n#", "line 2, cell 2: this is out of line"),
        ("pell", "../..", "the board has no cell"),
        ("pell", "lost.txt", "there is no file lost.txt"),
        (
            "pell",
            &staircase(9),
            "row 9, cell 1: this cell makes the bounding box 8x9, which is over the limit of 64",
        ),
        ("pell-count", &staircase(15), "over the limit of 250,000 placements"),
        ("pell-count", &staircase(16), "16 strips, over the limit of 15"),
        ("pell-count", &staircase(17), "over the limit of 256 squares"),
        ("pell-count", &"#".repeat(231), "over the limit of 210"),
    ] {
        let mut pipeline = Pipeline::load(pipeline).unwrap();
        pipeline.set("board", board).unwrap();
        let options = RunOptions::new(sandbox.output(""));
        let Err(error) = polycensus::run(&[pipeline], &options, |_| ()) else {
            panic!("{board} ran")
        };
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        assert_contains(&error.to_string(), fault);
    }
    assert!(!sandbox.output("").exists(), "nothing is written");
}
