//! The Pell solver, the human rules and the grades, against the oracles.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use polycensus::internals::pell::Difficulty;
use polycensus::pell::{self, Clues, Step, Tiling, Verdict};
use polycensus::{Grade, Stop};
use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::json;

use crate::oracles::pell::{self as oracle, Board};
use crate::oracles::pell_sat;
use crate::pell_questions::{TILE, TILE_BOARD, clues_text, tiling_text};
use crate::support::{Sandbox, assert_contains, histogram, seeded};

/// The number of rules in `docs/pell.md`.
const RULES: usize = 11;

/// The text of each solution. The solver must find none twice.
pub fn solutions(clues: &Clues) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for solution in pell::solve(clues, &Stop::new()) {
        assert!(found.insert(solution.unwrap().to_string()), "{clues}");
    }
    found
}

/// The grade that the rules give, if they solve the board without cases.
fn grade_by_rules(clues: &Clues) -> Option<Grade> {
    Difficulty::of(clues)?.grade()
}

/// Checks that no step excludes a solution, and that the verdict is right. Returns the steps.
pub fn check_explanation(clues: &Clues, solutions: &BTreeSet<String>) -> Vec<Step> {
    let explanation = pell::explain(clues, &Stop::new()).unwrap();
    let steps = explanation.steps();
    for solution in solutions {
        let lengths = solution.replace('/', "").into_bytes();
        for step in steps {
            assert_ne!(step.links().count() + step.walls().count(), 0, "{clues}: {step}");
            for [one, other] in step.links() {
                assert_eq!(lengths[one], lengths[other], "{clues}: {step}");
            }
            for [one, other] in step.walls() {
                assert_ne!(lengths[one], lengths[other], "{clues}: {step}");
            }
        }
    }
    let mut expected_grade = None;
    match explanation.verdict() {
        Verdict::NoSolution { .. } => assert!(solutions.is_empty(), "{clues}"),
        Verdict::Multiple => assert!(solutions.len() > 1, "{clues}"),
        Verdict::Unique { solution, grade, .. } => {
            assert_eq!(*solutions, BTreeSet::from([solution.to_string()]), "{clues}");
            if steps.iter().all(|step| step.rule() != "cases") {
                expected_grade = Some(*grade);
            }
        }
        other => panic!("{clues}: {other:?}"),
    }
    assert_eq!(grade_by_rules(clues), expected_grade, "{clues}");
    steps.to_vec()
}

#[test]
fn every_clue_board_of_5x3_has_the_solutions_that_the_census_gives_it() {
    let board = Board::parse("5x3");
    let mut solutions_of = HashMap::<_, BTreeSet<_>>::new();
    for tiling in board.tilings() {
        for marks in board.variants(&tiling) {
            solutions_of.entry(marks).or_default().insert(tiling_text(board, &tiling));
        }
    }
    let count_solutions = |marks: oracle::Clues| {
        let clues = clues_text(board, marks).parse().unwrap();
        let found = solutions(&clues);
        assert_eq!(found, solutions_of.get(&marks).cloned().unwrap_or_default(), "{clues}");
        // Most boards have no solution, and only a sample of those is explained.
        if !found.is_empty() || (marks.x ^ marks.o).is_multiple_of(31) {
            check_explanation(&clues, &found);
        }
        found.len()
    };
    let counts: Vec<usize> = board.clue_boards().into_par_iter().map(count_solutions).collect();
    assert_eq!(counts.len(), 630_630);

    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=5x3");
    let solvable = histogram(counts.into_iter().filter(|&count| count > 0));
    assert_eq!(sandbox.summary("pell")["figures"]["boards_by_solutions"], json!(solvable));
}

fn generated_tiling(size: &str, grade: Option<Grade>, seed: u64) -> Tiling {
    pell::generate(size.parse().unwrap(), grade, seed, &Stop::new()).unwrap().solution
}

/// Any variant of a tiling, perhaps with two of its cells exchanged, which mostly leaves no solution.
fn boards(sizes: &'static [&'static str]) -> impl Strategy<Value = Clues> {
    let swap = prop::option::weighted(0.25, any::<(u8, u8)>());
    let choices = (prop::sample::select(sizes), any::<u64>(), any::<usize>(), swap);
    choices.prop_map(|(size, seed, variant, swap)| {
        let tiling = generated_tiling(size, None, seed);
        let clues = tiling.variant(variant % tiling.variant_count()).unwrap();
        let mut text = clues.to_string().into_bytes();
        if let Some((one, other)) = swap {
            let cells = Vec::from_iter((0..text.len()).filter(|&index| text[index] != b'/'));
            text.swap(
                cells[usize::from(one) % cells.len()],
                cells[usize::from(other) % cells.len()],
            );
        }
        String::from_utf8(text).unwrap().parse().unwrap()
    })
}

/// The board after each number of quarter turns, and the mirror image of each of those.
fn images(clues: &Clues) -> Vec<Clues> {
    let mut rows: Vec<Vec<char>> =
        clues.to_string().split('/').map(|row| row.chars().collect()).collect();
    let mut images = Vec::new();
    for _ in 0..4 {
        let column = |column: usize| rows.iter().rev().map(|row| row[column]).collect();
        rows = (0..rows[0].len()).map(column).collect();
        let mut lines: Vec<String> = rows.iter().map(String::from_iter).collect();
        images.push(lines.join("/").parse().unwrap());
        lines.reverse();
        images.push(lines.join("/").parse().unwrap());
    }
    images
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_step_excludes_a_true_solution(
        clues in boards(&["1x1", "1x10", "7x3", "2x14", "4x7", "6x6", "6x6", "9x5", "11x6", "3x22"])
    ) {
        let expected = pell_sat::solve(&clues.to_string());
        prop_assert_eq!(&solutions(&clues), &expected);
        check_explanation(&clues, &expected);
    }

    #[test]
    fn a_grade_does_not_change_when_the_board_is_turned(clues in boards(&["7x4", "6x6", "9x5"])) {
        let if_solved = |clues: &Clues| Difficulty::of(clues).filter(|found| found.grade().is_some());
        for image in images(&clues) {
            prop_assert_eq!(if_solved(&image), if_solved(&clues));
        }
    }

    #[test]
    fn no_text_makes_a_parser_panic(text in "[XOxo0._ /\n1-9a-lé-]{0,40}") {
        if let Ok(clues) = text.parse::<Clues>() {
            prop_assert_eq!(clues.to_string().parse().ok(), Some(clues));
        }
        if let Ok(tiling) = text.parse::<Tiling>() {
            prop_assert_eq!(tiling.to_string().parse().ok(), Some(tiling));
        }
    }
}

#[test]
fn every_rule_is_needed_somewhere_and_is_sound_there() {
    let takes_cases =
        |clues: &Clues| grade_by_rules(clues).is_none() && solutions(clues).len() == 1;
    // For each rule that is used, the most strokes that lead from a guess to its fault.
    let mut longest_chain = BTreeMap::new();
    for seed in 0..40 {
        let tiling = generated_tiling("13x7", Some(Grade::Expert), seed);
        let mut variants = (0..40).map(|number| tiling.variant(number * 101).unwrap());
        let Some(clues) = variants.find(takes_cases) else { continue };
        let steps = check_explanation(&clues, &pell_sat::solve(&clues.to_string()));
        for passage in pell::explain(&clues, &Stop::new()).unwrap().passages() {
            for step in &steps[passage.steps()] {
                let longest = longest_chain.entry(step.rule()).or_insert(0);
                *longest = passage.what_if().count().max(*longest);
            }
        }
    }
    assert_eq!(longest_chain.len(), RULES, "{longest_chain:?}");
    assert!(longest_chain["what-if"] < longest_chain["long-what-if"], "{longest_chain:?}");
}

#[test]
fn the_pell_tile_is_explained_as_its_article_begins() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json(0, &format!("pell explain {TILE_BOARD} --svg steps.svg"));
    let steps = answer["steps"].as_array().unwrap();
    assert_eq!(answer["grade"], "easy");
    assert_eq!(answer["solution"], TILE);
    assert_eq!(steps[0]["rule"], "like-symbols");
    assert_eq!(steps[1]["rule"], "corner");
    assert_eq!(steps[1]["links"], json!([[[1, 1], [1, 2]], [[1, 1], [2, 1]]]));

    // The board has 60 inner sides, and each of its 8 strips has one link fewer than cells.
    let drawn =
        |kind: &str| steps.iter().map(|step| step[kind].as_array().unwrap().len()).sum::<usize>();
    assert_eq!(drawn("links"), 36 - 8);
    assert_eq!(drawn("links") + drawn("walls"), 60);

    let text = sandbox.stdout(0, &format!("pell explain {TILE_BOARD}"));
    let pictures = answer["passages"].as_array().unwrap().len() + 1;
    assert_eq!(text.matches("\n    1   2   3   4   5   6\n  ┌").count(), pictures);
    assert_eq!(sandbox.read("steps.svg").matches("<g ").count(), pictures);

    let text = sandbox.stdout(0, &format!("pell explain {TILE_BOARD} --each-step"));
    assert_contains(&text, "Step 2, corner: (1,1) has");
    assert_contains(&text, "1 │:╔:#═•   X │ X");
    assert_eq!(text.matches("\n  ┌").count(), steps.len() + 1);
}

#[test]
fn only_a_unique_board_has_a_grade() {
    for (board, verdict) in
        [("..XX../.XX.../..XO../..XXO./OOO.O./X....O", "multiple"), ("OOX/XX.", "none")]
    {
        let answer = Sandbox::new().json(0, &format!("pell explain {board}"));
        assert_eq!(answer["verdict"], verdict);
        assert!(answer["grade"].is_null(), "{answer}");
    }
}
