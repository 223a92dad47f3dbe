//! `calendar` and `pack count`, against the reference figures and the oracles.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::graphs::{adjacency, plain_components, plain_walk_length};
use crate::main_job::REFERENCE;
use crate::oracles::packing::{Configuration, Puzzle, sorted};
use crate::packing::read_graph;
use crate::support::{Sandbox, assert_contains, repository_file};

fn ask(arguments: &str) -> Value {
    Sandbox::new().json(0, arguments)
}

/// The cells of each symbol of a drawn board.
fn cells_by_symbol(line: &Value) -> BTreeMap<char, u64> {
    let mut cells = BTreeMap::new();
    for (cell, symbol) in line.as_str().unwrap().replace('/', "").chars().enumerate() {
        *cells.entry(symbol).or_default() |= 1 << cell;
    }
    cells
}

/// A drawn board in the oracle's form.
pub fn configuration(line: &Value) -> Configuration {
    let mut pieces = cells_by_symbol(line);
    pieces.retain(|symbol, _| symbol.is_alphanumeric());
    sorted(&Vec::from_iter(pieces.into_values()))
}

#[test]
fn built_in_puzzles_have_their_published_counts() {
    for name in [
        "apad",
        "apad-t",
        "apad-tetromino",
        "pentomino-6x10",
        "pentomino-5x12",
        "pentomino-4x15",
        "pentomino-3x20",
        "scott",
        "dudeney",
    ] {
        let count = ask(&format!("pack count {name}"));
        let reference = &REFERENCE[name];
        assert_eq!(count["configurations"], reference["figures"]["configurations"], "{name}");
        // A puzzle with no symmetry has no figure for its classes.
        let classes = reference.get("classes").unwrap_or(&count["configurations"]);
        assert_eq!(&count["classes"], classes, "{name}");
    }
}

#[test]
fn classes_are_orbits_and_flips_are_allowed() {
    let sandbox = Sandbox::new();
    for (text, configurations, classes) in [
        ("####\n####\n\npieces i2*4\n", 5, 4),
        ("##.\n.##\n\npieces S4\n", 1, 1),
        ("###\n###\n###\n\npieces I1\n", 9, 3),
        ("####\n\npieces I2 I1\n", 6, 3),
    ] {
        sandbox.write("puzzle.txt", text);
        let count = sandbox.json(0, "pack count puzzle.txt");
        assert_eq!(count["configurations"], configurations, "{text}");
        assert_eq!(count["classes"], classes, "{text}");
    }
    sandbox.write("vast.txt", "########\n".repeat(8) + "\npieces F L N P T U V Y");
    assert_eq!(
        sandbox.json(0, "pack count vast.txt --timeout 0.1"),
        json!({ "verdict": "unknown" })
    );
}

#[test]
fn every_date_has_its_published_count() {
    let year = ask("calendar year");
    let months = REFERENCE["apad"]["rows"]["solutions_by_date"].as_array().unwrap();
    let expected = Vec::from_iter(months.iter().flat_map(|month| month.as_array().unwrap()));
    assert_eq!(Vec::from_iter(year["dates"].as_object().unwrap().values()), expected);
    assert_eq!(year["solutions"], 24_405);
    assert_eq!(year["hardest"], json!(["Oct 6"]));
    assert_eq!(year["easiest"], json!(["Jan 25"]));
    for (date, solutions) in [
        ("Jan 4", 103),
        ("2028-02-29", 64),
        ("Fri Jul 25 --puzzle weekday", 859),
        ("2026-04-06 --puzzle weekday", 97),
        ("7 june, tuesday --puzzle weekday", 10_374),
    ] {
        assert_eq!(ask(&format!("calendar solve {date}"))["solutions"], solutions, "{date}");
    }
    let today = ask("calendar solve");
    assert_eq!(today["solutions"], year["dates"][today["date"].as_str().unwrap()]);
}

#[test]
fn the_weekday_puzzle_has_its_published_year() {
    let year = ask("calendar year --puzzle weekday");
    assert_eq!(year["solutions"], REFERENCE["weekday"]["figures"]["date_configurations"]);
    assert_eq!(year["dates"].as_object().unwrap().len(), 2_562);
    assert_eq!(year["hardest"], json!(["Mon Apr 6"]));
    assert_eq!(year["easiest"], json!(["Tue Jun 7"]));
}

#[test]
fn a_date_that_cannot_be_meant_is_refused() {
    for (arguments, expected) in [
        ("solve Feb 30", "\"Feb 30\" is not a date"),
        ("solve 3/4", "Mar 4 or Apr 3"),
        ("solve Jul 25 --puzzle weekday", "give one, as in \"Mon Jul 25\""),
        ("solve --puzzle scott", "is not a calendar"),
        ("tour --puzzle weekday", "the limit for a route"),
    ] {
        assert_contains(&Sandbox::new().stderr(2, &format!("calendar {arguments}")), expected);
    }
}

/// The solutions of October 6, as `calendar solve` draws them.
fn october_6() -> Vec<Configuration> {
    let answer = ask("calendar solve Oct 6 --limit 99");
    answer["configurations"].as_array().unwrap().iter().map(configuration).collect()
}

#[test]
fn the_drawn_solutions_are_the_oracles() {
    let mut puzzle = Puzzle::parse(&repository_file("data/puzzles/apad.txt"));
    let october = 7 + 3;
    let sixth = 14 + 5;
    puzzle.board ^= 1 << october | 1 << sixth;
    assert_eq!(BTreeSet::from_iter(october_6()), puzzle.configurations());
}

#[test]
fn hints_add_a_piece_at_a_time_up_to_the_first_solution() {
    let mut revealed = Configuration::new();
    for pieces in 0..=8 {
        let answer = ask(&format!("calendar solve Oct 6 --hint {pieces}"));
        let hint = configuration(&answer["configurations"][0]);
        assert_eq!(hint.len(), pieces);
        assert!(revealed.iter().all(|piece| hint.contains(piece)));
        revealed = hint;
    }
    assert_eq!(revealed, october_6()[0]);
}

#[test]
fn labels_stay_text_in_drawings() {
    let sandbox = Sandbox::new();
    // One more cell, far from the rest, is a window in every solution.
    let text = repository_file("data/puzzles/apad.txt")
        .replace("###....", "###....\n......#")
        .replace("30  31", "30  31 <\u{1b}&>x");
    sandbox.write("mine.txt", text);
    let drawn = sandbox.stdout(0, "calendar solve Jan 4 --puzzle mine.txt --svg out.svg");
    assert_contains(&drawn, "│Jan│");
    assert_contains(&drawn, "│<&>│");
    assert_contains(&drawn, "103 solutions");
    assert!(!drawn.contains('\u{1b}'), "{drawn}");
    assert_contains(&sandbox.read("out.svg"), ">&lt;&amp;&gt;</text>");
}

/// A month and a day.
type Date = (u64, u64);

/// The move graph of a finished run.
pub struct StoredGraph {
    /// The `configuration_id` of each vertex.
    pub ids: Vec<u64>,
    vertex_of: BTreeMap<Configuration, u32>,
    /// The swap of each edge, by its lesser and its greater vertex.
    pub swaps: BTreeMap<(u32, u32), u8>,
    /// It is empty unless the puzzle is a calendar.
    by_date: BTreeMap<Date, Vec<u32>>,
}

impl StoredGraph {
    pub fn read(sandbox: &Sandbox, run: &str) -> Self {
        let (table, configurations, edges) = read_graph(sandbox, run);
        let mut by_date = BTreeMap::<Date, Vec<u32>>::new();
        let months = table.tuples("month").concat();
        let days = table.tuples("day").concat();
        for (vertex, date) in (0..).zip(months.into_iter().zip(days)) {
            if date != (0, 0) {
                by_date.entry(date).or_default().push(vertex);
            }
        }
        Self {
            ids: table["configuration_id"].to_vec(),
            vertex_of: configurations.into_iter().zip(0..).collect(),
            swaps: edges.iter().map(|&(source, target, swap)| ((source, target), swap)).collect(),
            by_date,
        }
    }

    pub fn edges(&self, max_swap: u8) -> Vec<(u32, u32)> {
        self.swaps.keys().copied().filter(|ends| self.swaps[ends] <= max_swap).collect()
    }

    /// The vertices that a route visits, from its start.
    pub fn path(&self, route: &Value) -> Vec<u32> {
        let mut path = vec![self.vertex_of[&configuration(&route["start"])]];
        for step in route["steps"].as_array().unwrap() {
            path.push(self.vertex_of[&configuration(&step["configuration"])]);
        }
        path
    }

    /// The swap of each step of `path`, all of which must be edges.
    pub fn swaps_along(&self, path: &[u32]) -> Vec<u8> {
        let ends = |step: &[u32]| (step[0].min(step[1]), step[0].max(step[1]));
        path.windows(2).map(|step| self.swaps[&ends(step)]).collect()
    }
}

/// Each step must lift as many composites as its edge has, and move no piece that it does not lift.
fn check_lifts(route: &Value, swaps: &[u8]) {
    let mut before = cells_by_symbol(&route["start"]);
    for (step, &swap) in route["steps"].as_array().unwrap().iter().zip(swaps) {
        let lifts = step["lifts"].as_array().unwrap();
        assert_eq!(lifts.len(), usize::from(swap));
        let lifted: String = lifts.iter().map(|lift| lift["pieces"].as_str().unwrap()).collect();
        let after = cells_by_symbol(&step["configuration"]);
        for (&symbol, &cells) in &before {
            if symbol != '*' && !lifted.contains(symbol) {
                assert_eq!(after[&symbol], cells, "{symbol} moves in {step}");
            }
        }
        before = after;
    }
}

fn visits_in_order(path: &[u32], sets: &[Vec<u32>]) -> bool {
    let mut visited = 0;
    for vertex in path {
        while visited < sets.len() && sets[visited].contains(vertex) {
            visited += 1;
        }
    }
    visited == sets.len()
}

#[test]
fn routes_and_the_tour_are_legal_and_as_short_as_a_plain_search_finds() {
    let sandbox = Sandbox::new();
    sandbox.run("apad --set max_swap=2");
    let graph = StoredGraph::read(&sandbox, "apad");
    let year = Vec::from_iter(graph.by_date.keys().copied());
    let common_year = Vec::from_iter(year.iter().copied().filter(|&date| date != (2, 29)));

    for (arguments, max_swap, dates, reference_key) in [
        ("route jan1 jan6", 2, &[(1, 1), (1, 6)][..], Some("moves_from_jan_1_to_jan_6")),
        ("route oct6 apr6 --max-swap 1", 1, &[(10, 6), (4, 6)], None),
        ("route may5 may5", 2, &[(5, 5), (5, 5)], None),
        ("tour", 2, &year, Some("tour_moves")),
        ("tour --year 2027", 2, &common_year, None),
    ] {
        let route = ask(&format!("calendar {arguments}"));
        let path = graph.path(&route);
        let swaps = graph.swaps_along(&path);
        assert!(swaps.iter().all(|&swap| swap <= max_swap), "{arguments}");
        check_lifts(&route, &swaps);

        let solutions = Vec::from_iter(dates.iter().map(|date| graph.by_date[date].clone()));
        assert!(visits_in_order(&path, &solutions), "{arguments} shows every date in order");
        let neighbours = adjacency(graph.ids.len(), &graph.edges(max_swap));
        let fewest = plain_walk_length(&neighbours, &solutions);
        assert_eq!(Some(swaps.len() as u32), fewest, "{arguments}");
        assert_eq!(route["moves"], swaps.len());
        if let Some(key) = reference_key {
            assert_eq!(route["moves"], REFERENCE["apad"]["rows"][key]);
        }
    }
}

#[test]
fn an_unreachable_date_is_an_answer_that_names_the_components() {
    let sandbox = Sandbox::new();
    let apad = repository_file("data/puzzles/apad.txt");
    let (board, _) = apad.split_once("piece R").unwrap();
    sandbox.write("stiff.txt", format!("{board}piece R\n###\n###\n\npieces F I T W Y Z L\n"));
    sandbox.run("packing --set puzzle=stiff.txt --set max_swap=1");
    let graph = StoredGraph::read(&sandbox, "packing");
    let components = plain_components(graph.ids.len(), &graph.edges(1));
    let components_of = |date: &Date| -> BTreeSet<usize> {
        let holding = |vertex| components.iter().position(|members| members.contains(vertex));
        graph.by_date[date].iter().filter_map(holding).collect()
    };
    let from = graph.by_date.keys().next().unwrap();
    let is_cut_off = |date: &&Date| components_of(date).is_disjoint(&components_of(from));
    let to = graph.by_date.keys().find(is_cut_off).unwrap();

    let dates = [from, to].map(|(month, day)| format!("2028-{month}-{day}")).join(" ");
    let answer =
        sandbox.json(0, &format!("calendar route {dates} --puzzle stiff.txt --max-swap 1"));
    assert!(answer["moves"].is_null(), "{answer}");
    let describe = |id: usize| json!({ "component_id": id, "size": components[id].len() });
    assert_eq!(answer["from"], Value::from_iter(components_of(from).into_iter().map(describe)));
    assert_eq!(answer["to"], Value::from_iter(components_of(to).into_iter().map(describe)));
}
