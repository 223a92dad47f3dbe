//! The `pell-puzzles` pipeline, and `pell show` on the rows of runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;

use serde_json::json;

use crate::forgery::Forger;
use crate::oracles::pell::Board;
use crate::pell_questions::{clues_of, clues_text, tiling_of, tiling_text};
use crate::pell_setting::explained_grade;
use crate::support::{Rows, Sandbox, assert_contains, files_under, flip_a_bit, histogram};

/// The text of each unique board, with that of its solution.
fn unique_boards(board: Board) -> BTreeMap<String, String> {
    let mut solutions_of = HashMap::<_, Vec<_>>::new();
    for tiling in board.tilings() {
        for clues in board.variants(&tiling) {
            solutions_of.entry(clues).or_default().push(tiling.clone());
        }
    }
    let mut unique = BTreeMap::new();
    for (clues, solutions) in solutions_of {
        if let [only] = solutions.as_slice() {
            unique.insert(clues_text(board, clues), tiling_text(board, only));
        }
    }
    unique
}

#[test]
fn a_large_enough_sample_is_every_unique_board() {
    // 3x2 and 5x2 have classes of less than the full size, and the last drawing has no tiling.
    let drawings = ["#/##/###/####", "####/#..#/####", "#.###/..###/..###", "#.#.#"];
    for size in ["1x1", "3x1", "3x2", "5x2", "5x3"].into_iter().chain(drawings) {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("pell --set board={size}"));
        sandbox.run("pell-puzzles");
        let rows = sandbox.table("pell-puzzles/puzzles");
        let found = rows.texts("board").iter().cloned().zip(rows.texts("solution").iter().cloned());
        let expected = unique_boards(Board::parse(size));
        assert_eq!(rows.len, expected.len());
        assert_eq!(BTreeMap::from_iter(found), expected);
        sandbox.digest("data/runs/pell-puzzles");
    }
}

/// The number of cells whose strip goes on both up or down, and left or right.
fn turns(tiling: &str) -> u64 {
    let grid: Vec<&[u8]> = tiling.split('/').map(str::as_bytes).collect();
    let mut turns = 0;
    for (row, line) in grid.iter().enumerate() {
        for (column, strip) in line.iter().enumerate() {
            let is_same = |row: usize, column: usize| {
                grid.get(row).and_then(|line| line.get(column)) == Some(strip)
            };
            let goes_upright = is_same(row.wrapping_sub(1), column) || is_same(row + 1, column);
            let goes_across = is_same(row, column.wrapping_sub(1)) || is_same(row, column + 1);
            turns += u64::from(goes_upright && goes_across);
        }
    }
    turns
}

const SAMPLE_JOB: &str = "pell-puzzles --set count=2,000";

/// A sandbox with a census of 7x4, and a sample of it.
fn sampled() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell {SAMPLE_JOB} --set board=7x4"));
    sandbox
}

#[test]
fn a_sample_is_exact_and_graded_and_its_rows_can_be_shown() {
    let sandbox = sampled();
    let board = Board::parse("7x4");
    let rows = sandbox.table("pell-puzzles/puzzles");
    assert_eq!(rows.len, 2_000);
    assert_eq!(BTreeSet::from_iter(rows.texts("board")).len(), 2_000);
    let figures = &sandbox.summary("pell-puzzles")["figures"];
    assert_eq!(figures["puzzles_by_grade"], json!(histogram(rows.texts("grade"))));
    for row in 0..rows.len {
        let [clues, solution, grade] =
            ["board", "solution", "grade"].map(|name| rows.texts(name)[row].as_str());
        assert_eq!(board.solve(clues_of(clues)), [tiling_of(solution)]);
        assert_eq!(explained_grade(&clues.parse().unwrap()), Some(grade.parse().unwrap()));
        assert_eq!(rows["turns"][row], turns(solution));
        if row % 250 == 0 {
            let show = |run: &str, column: &str| {
                sandbox.json(0, &format!("pell show data/runs/{run} {}", rows[column][row]))
            };
            assert_eq!(
                show("pell-puzzles", "puzzle_id"),
                json!({ "board": clues, "tiling": solution })
            );
            let stored = tiling_of(show("pell", "tiling_id")["tiling"].as_str().unwrap());
            assert!(board.class(&stored).contains(&tiling_of(solution)));
        }
    }
    let error = sandbox.stderr(2, "pell show data/runs/pell 9999999");
    assert_contains(&error, "has no tiling_id 9999999");

    Forger(sandbox.output("pell-puzzles"))
        .change("puzzles", 1, "left_after_easy", |left| left[3] += 1);
    let verdict = sandbox.stdout(1, "verify data/runs/pell-puzzles");
    assert_contains(&verdict, "puzzle 10000000003 is wrong: left_after_easy should be");
}

#[test]
fn a_sample_follows_from_its_seed() {
    // The digest is pinned, since a later release must be able to finish a run of this one.
    const DIGEST: &str = "22151327908bdec7fd2a0c7790e3f1cfec01e1143d0e2f323ca7133e47cd8adc";
    let sandbox = sampled();
    assert_eq!(sandbox.digest("data/runs/pell-puzzles"), DIGEST);

    let job = format!("{SAMPLE_JOB} --set source=data/runs/pell");
    for part in ["1/2 --threads 1", "0/2 --memory 48MiB"] {
        sandbox.run(&format!("{job} --out parts --stage puzzles --part {part}"));
    }
    sandbox.run("parts/pell-puzzles");
    sandbox.run(&format!("{job} --out other --set seed=1"));
    // A sample verifies without its source.
    fs::remove_dir_all(sandbox.output("pell")).unwrap();
    assert_eq!(sandbox.digest("parts/pell-puzzles"), DIGEST);

    let rows = sandbox.table("pell-puzzles/puzzles");
    let other = Rows::read(&files_under(&sandbox.path("other/pell-puzzles/puzzles")));
    let shared = other.texts("board").iter().zip(rows.texts("board")).filter(|(a, b)| a == b);
    assert!(shared.count() < 5);
}

#[test]
fn a_source_that_is_missing_unfinished_foreign_or_damaged_is_named() {
    let sandbox = Sandbox::new();
    let refusal = |status: i32, settings: &str| {
        sandbox.stderr(status, &format!("run pell-puzzles {settings}"))
    };
    assert_contains(&refusal(2, ""), "there is none at data/runs/pell;");
    sandbox.run("pell --set board=5x3 --stage placements");
    assert_contains(&refusal(2, ""), "its variants are not finished");
    sandbox.run("pell apad --set board=5x3 --set max_swap=0");
    assert_contains(
        &refusal(2, "--set board=6x6"),
        "is the census of 5x3, and this run is for 6x6",
    );
    assert_contains(&refusal(2, "--set source=data/runs/apad"), "this is not a pell run");
    assert_contains(&refusal(2, "--set count=0"), "from 1 to 100,000,000");
    assert!(!sandbox.output("pell-puzzles").exists());

    flip_a_bit(&sandbox.output("pell/variants/part-00000.parquet"), 2_000);
    assert_contains(&refusal(1, ""), "pell/variants/part-00000.parquet");
    sandbox.run("pell pell-puzzles --set board=5x3");
}
