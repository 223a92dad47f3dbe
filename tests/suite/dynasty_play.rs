//! Heyawake's walkthroughs against trying every shading, and the puzzles that are set.

use std::collections::BTreeSet;

use polycensus::dynasty::{self, Verdict};
use polycensus::internals::Rng;
use polycensus::internals::dynasty::is_solved_without_counting;
use polycensus::{Grade, Stop};
use serde_json::Value;

use crate::dynasty::{Sample, random_puzzle};
use crate::support::{Sandbox, assert_contains};

fn cells(step: &Value, key: &str, width: usize) -> Vec<usize> {
    let places: Vec<[usize; 2]> = serde_json::from_value(step[key].clone()).unwrap();
    places.into_iter().map(|[row, column]| (row - 1) * width + column - 1).collect()
}

#[test]
fn no_step_excludes_a_solution_and_the_walkthrough_ends_in_the_verdict() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new([21; 4]);
    let mut rules = BTreeSet::new();
    let mut verdicts = BTreeSet::new();
    for _ in 0..400 {
        let Sample { board, puzzle, solutions } = random_puzzle(&mut rng);
        sandbox.write("puzzle.txt", puzzle.to_string());
        let answer = sandbox.json(0, "dynasty solve puzzle.txt --explain");
        let mut marked = 0;
        for step in answer["steps"].as_array().unwrap() {
            let [shaded, unshaded] =
                ["shaded", "unshaded"].map(|key| cells(step, key, board.width));
            for blocks in &solutions {
                assert!(shaded.iter().all(|cell| blocks.contains(cell)), "{puzzle}: {step}");
                assert!(!unshaded.iter().any(|cell| blocks.contains(cell)), "{puzzle}: {step}");
            }
            match step["what_if"].as_array().unwrap().last() {
                Some(last) => {
                    assert!(last.as_str().unwrap().starts_with("But then"), "{puzzle}: {step}")
                }
                None => assert!(!cells(step, "cited", board.width).is_empty(), "{puzzle}: {step}"),
            }
            marked += shaded.len() + unshaded.len();
            rules.insert(step["rule"].to_string());
        }
        let conclusion = answer["conclusion"].as_str().unwrap();
        match solutions.len() {
            0 => {
                assert!(conclusion.ends_with("So there is no solution."), "{puzzle}: {conclusion}")
            }
            1 => assert_eq!(marked, board.cells().len(), "{puzzle}: {conclusion}"),
            _ => assert!(conclusion.contains("every solution"), "{puzzle}: {conclusion}"),
        }
        assert_eq!(answer["grade"].is_string(), solutions.len() == 1, "{puzzle}");
        verdicts.insert(solutions.len().min(2));
    }
    assert_eq!(verdicts.len(), 3);
    assert!(rules.len() >= 8, "{rules:?}");
}

#[test]
fn the_article_s_puzzle_is_solved_by_its_ledger_and_one_more_block_is_too_many() {
    let sandbox = Sandbox::new();
    let url = "https://puzz.link/p?heyawake/10/8/04081024480k98g000700o0071s00-132222";
    let answer = sandbox.json(0, &format!("dynasty solve {url} --explain"));
    let steps = answer["steps"].as_array().unwrap();
    let first = steps.iter().find(|step| step["rule"] == "ledger").unwrap();
    assert_contains(
        first["text"].as_str().unwrap(),
        "The board earns 81 points, and its 27 blocks cost 81.",
    );
    assert!(!answer.to_string().contains("a search finds"));

    let text = sandbox.stdout(0, "dynasty solve 8x10/A=28 --explain");
    assert_contains(&text, "the board earns only 81 points, and its numbers cost 84");
}

#[test]
fn puzzles_are_unique_and_of_their_grade() {
    let sandbox = Sandbox::new();
    for board in ["5x5", "7x6", "10x10"] {
        for puzzle in sandbox
            .json(0, &format!("dynasty generate --board {board} --seed 4 --count 4"))["puzzles"]
            .as_array()
            .unwrap()
        {
            let answer = sandbox
                .json(0, &format!("dynasty solve {} --explain", puzzle["url"].as_str().unwrap()));
            assert_eq!(answer["verdict"], "unique");
            assert_eq!(answer["shadings"][0], puzzle["shading"]);
            assert_eq!(answer["grade"], puzzle["grade"]);
            assert_eq!(
                puzzle["grade"],
                ["easy", "medium", "hard", "expert"][puzzle["seed"].as_u64().unwrap() as usize % 4]
            );
        }
    }
}

#[test]
fn a_counting_puzzle_needs_the_ledger() {
    let stop = Stop::new();
    for (side, grade) in [(6, Grade::Hard), (8, Grade::Hard), (8, Grade::Expert), (12, Grade::Hard)]
    {
        let set = dynasty::generate_counting(side, side, Some(grade), 1, &stop).unwrap();
        assert_eq!(dynasty::solve(&set.puzzle, &stop).unwrap(), Verdict::Unique(set.solution));
        assert!(!is_solved_without_counting(&set.puzzle), "{}", set.puzzle);
    }
    assert!(is_solved_without_counting(
        &dynasty::generate(8, 8, Some(Grade::Medium), 1, &stop).unwrap().puzzle
    ));
}

/// People share seeds, so these must hold on every platform and in every release.
#[test]
fn a_seed_always_gives_the_same_puzzle() {
    let sandbox = Sandbox::new();
    for (flags, code) in [
        ("--seed 1", "8/8/001ndrermu7g03vg0e7g6vq0i202g1i111j"),
        ("--board 6x6 --grade expert --seed 7", "6/6/kkkk660633u30130j0"),
        (
            "--board 10x10 --counting --seed 2",
            "10/10/i94ic4o9gk182g50a0g01v1000fv00000000g412515g3c",
        ),
    ] {
        let answer = sandbox.json(0, &format!("dynasty generate {flags}"));
        assert_eq!(answer["url"], format!("https://puzz.link/p?heyawake/{code}"));
    }
}

#[test]
fn what_cannot_be_set_is_refused() {
    let sandbox = Sandbox::new();
    for (flags, fault) in [
        ("--board 4x9", "sides from 5"),
        ("--board 21x20", "400 cells"),
        ("--counting --grade easy", "hard or expert"),
    ] {
        let (_, message) = sandbox.expect(2, &format!("dynasty generate {flags}"));
        assert_contains(&message, fault);
    }
}
