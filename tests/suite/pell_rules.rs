//! The Pell solver, the human rules and the grades, against the oracles.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use polycensus::internals::pell::play::{
    Cases, Clues, Detail, Difficulty, Ending, Grade, Layout, Rule, Sketch, explain, generate,
};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::oracles::pell::{self, Board};
use crate::oracles::pell_sat;
use crate::pell_questions::{TILE, TILE_BOARD, clues_text, tiling_text};
use crate::support::{Sandbox, histogram, seeded};

pub fn solutions(clues: &Clues) -> BTreeSet<String> {
    let found = Vec::from_iter(Cases::new(Sketch::new(clues)).flatten().map(|own| own.to_string()));
    let distinct = BTreeSet::from_iter(found.iter().cloned());
    assert_eq!(distinct.len(), found.len(), "{clues}");
    distinct
}

/// No step excludes a solution, and the ending is right. Returns the rules used.
fn check_explanation(clues: &Clues, solutions: &BTreeSet<String>) -> BTreeSet<Rule> {
    let explanation = explain(clues);
    for solution in solutions.iter().map(|text| text.replace('/', "").into_bytes()) {
        for step in &explanation.steps {
            assert!(!step.drawn.is_empty(), "{clues}");
            for &stroke in step.drawn.iter().chain(&step.deduction.strokes) {
                let [one, other] =
                    step.after.joined(stroke).map(|cell| solution[usize::from(cell)]);
                assert_eq!(one == other, stroke.is_link, "{clues}: {:?}", step.deduction);
            }
        }
    }
    let rules = BTreeSet::from_iter(explanation.steps.iter().map(|step| step.deduction.rule));
    let by_rules = Difficulty::of(clues).and_then(Difficulty::grade);
    match explanation.ending {
        Ending::Fault(_) => assert!(solutions.is_empty() && by_rules.is_none(), "{clues}"),
        Ending::Ambiguous => assert!(solutions.len() > 1 && by_rules.is_none(), "{clues}"),
        Ending::Solved(grade) => {
            assert_eq!(solutions.len(), 1, "{clues}");
            assert_eq!(by_rules, (!rules.contains(&Rule::Cases)).then_some(grade), "{clues}");
        }
    }
    rules
}

#[test]
fn every_clue_board_of_5x3_has_the_solutions_that_the_census_gives_it() {
    let (board, mut expected) = (Board::parse("5x3"), HashMap::<_, BTreeSet<_>>::new());
    for tiling in board.tilings() {
        for clues in board.variants(&tiling) {
            expected.entry(clues).or_default().insert(tiling_text(board, &tiling));
        }
    }
    let masks =
        |cells| Vec::from_iter((0..1_u64 << 15).filter(move |mask| mask.count_ones() == cells));
    let (xs, os, none) = (masks(5), masks(4), BTreeSet::new());
    let boards = xs.par_iter().flat_map_iter(|&x| {
        os.iter().filter(move |&o| x & o == 0).map(move |&o| pell::Clues { x, o })
    });
    let solve = |marks: pell::Clues| {
        let (clues, expected) =
            (clues_text(board, marks).parse().unwrap(), expected.get(&marks).unwrap_or(&none));
        let found = solutions(&clues);
        assert_eq!(found, *expected, "{clues}");
        if !found.is_empty() || (marks.x ^ marks.o).is_multiple_of(31) {
            check_explanation(&clues, expected);
        }
        found.len()
    };
    let mut counts = histogram(boards.map(solve).collect::<Vec<_>>());
    assert_eq!(counts.values().sum::<u64>(), 630_630);
    counts.remove(&0);
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=5x3");
    assert_eq!(
        sandbox.summary("pell")["figures"]["boards_by_solutions"],
        serde_json::json!(counts)
    );
}

/// Any variant of a tiling, perhaps with two of its cells exchanged, which mostly leaves no solution.
fn boards(sizes: &'static [&'static str]) -> impl Strategy<Value = Clues> {
    let swap = prop::option::weighted(0.25, any::<(u8, u8)>());
    (prop::sample::select(sizes), any::<u64>(), any::<usize>(), swap).prop_map(
        |(size, seed, variant, swap)| {
            let tiling = generate(size.parse().unwrap(), None, seed).unwrap().solution;
            let mut text = tiling.variant(variant % tiling.variants()).to_string().into_bytes();
            let cells = Vec::from_iter((0..text.len()).filter(|&index| text[index] != b'/'));
            swap.into_iter().for_each(|(a, b)| {
                text.swap(cells[usize::from(a) % cells.len()], cells[usize::from(b) % cells.len()])
            });
            String::from_utf8(text).unwrap().parse().unwrap()
        },
    )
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
        let images = clues.sheet.symmetries().iter().map(|&symmetry| clues.image(symmetry));
        let unique = Difficulty::of(&clues).filter(|own| own.grade().is_some());
        for image in images.chain([clues]) {
            prop_assert_eq!(Difficulty::of(&image).filter(|own| own.grade().is_some()), unique);
        }
    }

    #[test]
    fn no_text_makes_a_parser_panic(text in "[XOxo0._ /\n1-9a-lé-]{0,40}") {
        if let Ok(clues) = text.parse::<Clues>() {
            prop_assert_eq!(clues.to_string().parse(), Ok(clues));
        }
        if let Ok(layout) = text.parse::<Layout>() {
            prop_assert_eq!(layout.to_string().parse(), Ok(layout));
        }
    }
}

#[test]
fn every_rule_is_needed_somewhere_and_is_sound_there() {
    let (mut used, mut longest_chain) = (BTreeSet::new(), BTreeMap::new());
    for seed in 0..40 {
        let tiling = generate("13x7".parse().unwrap(), Some(Grade::Expert), seed).unwrap().solution;
        let variants = (0..40).map(|number| tiling.variant(number * 101));
        let takes_cases = |clues: &Clues| {
            Difficulty::of(clues).unwrap().grade().is_none() && solutions(clues).len() == 1
        };
        for clues in variants.filter(takes_cases).take(1) {
            used.extend(check_explanation(&clues, &pell_sat::solve(&clues.to_string())));
            for step in explain(&clues).steps {
                if let Detail::Chain(chain, _) = step.deduction.detail {
                    let longest = longest_chain.entry(step.deduction.rule).or_insert(0);
                    *longest = chain.len().max(*longest);
                }
            }
        }
    }
    assert_eq!(used.len(), Rule::Cases as usize + 1, "{used:?}");
    assert!(longest_chain[&Rule::WhatIf] < longest_chain[&Rule::LongWhatIf], "{longest_chain:?}");
}

#[test]
fn the_pell_tile_is_explained_as_its_article_begins() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json(0, &format!("pell explain {TILE_BOARD} --svg steps.svg"));
    let steps = answer["steps"].as_array().unwrap();
    assert!(answer["grade"] == "easy" && answer["solution"] == TILE);
    assert!(steps[0]["rule"] == "like-symbols" && steps[1]["rule"] == "corner");
    assert_eq!(steps[1]["links"], serde_json::json!([[[1, 1], [1, 2]], [[1, 1], [2, 1]]]));
    let drawn =
        |kind: &str| steps.iter().map(|step| step[kind].as_array().unwrap().len()).sum::<usize>();
    assert_eq!([drawn("links"), drawn("walls")], [36 - 8, 60 - (36 - 8)]);

    let (text, _) = sandbox.expect(0, &format!("pell explain {TILE_BOARD}"));
    assert!(
        text.contains("Step 2, corner: (1,1) has") && text.contains("│ ╔═#═•   X │ X"),
        "{text}"
    );
    let svg = std::fs::read_to_string(sandbox.path("steps.svg")).unwrap();
    assert_eq!([text.matches("\n┌").count(), svg.matches("<g ").count()], [steps.len() + 1; 2]);

    for (board, verdict) in
        [("..XX../.XX.../..XO../..XXO./OOO.O./X....O", "multiple"), ("OOX/XX.", "none")]
    {
        let answer = sandbox.json(0, &format!("pell explain {board}"));
        assert!(answer["verdict"] == verdict && answer["grade"].is_null(), "{answer}");
    }
}
