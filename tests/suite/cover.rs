//! Exact cover: the search against a trial of every subset, the file format, and `pack export`.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;

use polycensus::internals::cover::{Problem, Searcher};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::oracles::packing::{Puzzle, sorted};
use crate::support::{RING, SHARDED_RING, Sandbox, seeded};

fn ask(arguments: &str, text: impl AsRef<[u8]>) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("problem.dlx", text);
    sandbox.json(0, &format!("cover {arguments} problem.dlx"))
}

/// A primary item for each row and column, and a secondary one for each diagonal.
fn queens(size: usize) -> String {
    let items =
        |prefix: &str, count| (0..count).map(|line| format!("{prefix}{line} ")).collect::<String>();
    let cells = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let options: String =
        cells.map(|(r, c)| format!("r{r} c{c} a{} b{}\n", r + c, size - 1 + r - c)).collect();
    format!(
        "{}{}| {}{}\n{options}",
        items("r", size),
        items("c", size),
        items("a", 2 * size - 1),
        items("b", 2 * size - 1)
    )
}

#[test]
fn the_cases_that_trip_solvers_have_the_right_counts() {
    for (text, solutions, verdict) in [
        ("w x y z\nz\nw y\nx\n", 1, "unique"),
        ("| Equal options are distinct.\nx y\nx\nx\ny\nx y\n", 3, "multiple"),
        ("x y | shared\nx shared\nshared y\nx\ny\n", 3, "multiple"),
        ("x y unused\nx\ny\n", 0, "none"),
        ("x\n", 0, "none"),
        ("x X | s\ns\nx\nX\n", 1, "unique"),
        // OEIS A000170.
        (&queens(10), 724, "multiple"),
    ] {
        assert_eq!(
            ask("count", text),
            json!({ "verdict": verdict, "solutions": solutions, "at_least": solutions }),
            "{text}"
        );
    }
}

#[test]
fn solve_lists_up_to_a_limit_and_says_whether_there_are_more() {
    let text = "x y\ny x\nx\ny\n";
    let first = ask("solve", text);
    assert!(
        first["verdict"] == "multiple"
            && first["solutions"].is_null()
            && first["covers"][1].is_null()
    );
    let all = ask("solve --limit 2", text);
    let covers: BTreeSet<String> =
        all["covers"].as_array().unwrap().iter().map(Value::to_string).collect();
    let expected = [
        json!([{ "option": 1, "items": "y x" }]),
        json!([{ "option": 2, "items": "x" }, { "option": 3, "items": "y" }]),
    ];
    assert!(all["solutions"] == 2 && covers == expected.map(|cover| cover.to_string()).into());
    assert_eq!(ask("solve", "x\nx\n")["verdict"], "unique");
}

#[test]
fn a_search_that_runs_out_of_time_does_not_guess() {
    let answer = ask("count --timeout 0.05", queens(40));
    assert!(answer["verdict"] == "unknown" && answer["solutions"].is_null());
}

#[test]
fn a_solution_of_very_many_options_needs_no_deep_stack() {
    let items: Vec<String> = (0..300_000).map(|item| format!("i{item}")).collect();
    assert_eq!(
        ask("count", format!("{}\n{}\n", items.join(" "), items.join("\n")))["solutions"],
        1
    );
}

#[test]
fn files_as_people_save_them_give_the_same_count_and_so_does_stdin() {
    let text = queens(6);
    let loose = format!(
        "\u{feff}| A title\r\n\r\n  {}",
        text.replace(' ', "\t ").replace('\n', " \r\n\r\n")
    );
    assert_eq!(ask("count", loose)["solutions"], 4);

    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("cover count -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert!(child.wait_with_output().unwrap().stdout.starts_with(b"4 solutions ("));
}

#[test]
fn a_bad_file_is_told_its_line_and_word() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("| only a comment\n", "there is no line of items"),
        ("x y x\n", "line 1, word 3: the item \"x\" is listed twice"),
        ("x | y | z\n", "line 1, word 4"),
        ("2|x y\n", "multiplicities are not supported"),
        ("x | s\n\nx s:red\n", "line 3, word 2: \"s:red\": a name cannot hold a colon; colours"),
        ("x y\nx y x\n", "line 2, word 3: the option has \"x\" twice"),
        ("x y\nY\n", "letter case matters"),
        ("My problem\nx y\nx\n", "line 2, word 1: \"x\" is not among the items on line 1; a title"),
    ] {
        sandbox.write("bad.dlx", text);
        let (_, error) = sandbox.expect(2, "cover count bad.dlx");
        assert!(error.contains("bad.dlx: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn an_exported_puzzle_has_one_solution_for_each_configuration() {
    let dominoes = "####\n####\n\n##\n\n##\n\n##\n\n##\n";
    let mixed = "####\n####\n###\n\n##\n\n##\n#\n\n#\n#\n\n#\n##\n";
    for text in [RING, SHARDED_RING, dominoes, mixed, "##\n##\n\n###\n"] {
        let (sandbox, puzzle) = (Sandbox::new(), Puzzle::parse(text));
        sandbox.write("puzzle.txt", text);
        let answer = ask("solve --limit 100000", sandbox.expect(0, "pack export puzzle.txt").0);
        let cells = |option: &Value| {
            let names = option["items"].as_str().unwrap().split(' ');
            let places = names.filter_map(|name| name.strip_prefix('r')?.split_once('c'));
            let index = |number: &str| number.parse::<i32>().unwrap() - 1;
            places
                .map(|(row, column)| 1 << (index(row) * puzzle.width + index(column)))
                .sum::<u64>()
        };
        let covers = answer["covers"].as_array().unwrap().iter();
        let mut found: Vec<_> = covers
            .map(|cover| sorted(&Vec::from_iter(cover.as_array().unwrap().iter().map(cells))))
            .collect();
        found.sort();
        assert!(found.into_iter().eq(puzzle.configurations()), "{text}");
    }
    assert_eq!(ask("count", Sandbox::new().expect(0, "pack export apad").0)["solutions"], 59_787);
}

/// Tries every set of options that do not overlap. Items are bits, with the primary ones lowest.
fn plain_covers(
    options: &[u16],
    primary: u16,
    used: u16,
    chosen: &mut Vec<u32>,
    found: &mut Vec<Vec<u32>>,
) {
    if used & primary == primary {
        found.push(chosen.clone());
    }
    for next in chosen.last().map_or(0, |last| last + 1)..options.len() as u32 {
        let items = options[next as usize];
        if items & used == 0 && items & primary != 0 {
            chosen.push(next);
            plain_covers(options, primary, used | items, chosen, found);
            chosen.pop();
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_problems_match_a_trial_of_every_subset(
        primaries in 1..=8_usize,
        options in prop::collection::vec(prop::collection::btree_set(0..10_usize, 1..=3), 0..45),
        dense_limit in prop::sample::select(vec![0, 10, 256]),
    ) {
        let names = |items: std::ops::Range<usize>| items.map(|item| format!("i{item}")).collect();
        let mut problem = Problem::new(names(0..primaries), names(primaries..10));
        options.iter().for_each(|items| problem.push_option(items.iter().copied()));
        prop_assert_eq!(problem.to_string().parse(), Ok(problem.clone()));

        let (mut found, mut expected) = (Vec::new(), Vec::new());
        Searcher::new(&problem).with_dense_limit(dense_limit).run(&mut |chosen: &[u32]| {
            found.push(Vec::from_iter(BTreeSet::from_iter(chosen.iter().copied())));
            true
        });
        found.sort();
        let masks: Vec<u16> = options.iter().map(|items| items.iter().map(|item| 1 << item).sum()).collect();
        plain_covers(&masks, (1 << primaries) - 1, 0, &mut Vec::new(), &mut expected);
        prop_assert_eq!(found, expected);
    }
}
