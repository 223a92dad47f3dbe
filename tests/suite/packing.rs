//! Packing runs and kernels against the oracles.

use std::collections::{BTreeMap, BTreeSet};

use polycensus::internals::packing as fast;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::graphs::{plain_components, plain_diameter};
use crate::oracles::packing::{Configuration, Puzzle, sorted};
use crate::support::{RING, Rows, Sandbox, seeded};

/// Each edge is `(source, target, swap)`. Its ends are positions in a list of configurations.
pub type Edges = Vec<(u32, u32, u8)>;

/// Returns a run's table of configurations, and its configurations and edges in the oracles' terms.
pub fn read_graph(sandbox: &Sandbox, run: &str) -> (Rows, Vec<Configuration>, Edges) {
    let placements = sandbox.table(&format!("{run}/placements"));
    let table = sandbox.table(&format!("{run}/configurations"));
    let configurations =
        table.masks("piece_", &placements).iter().map(|masks| sorted(masks)).collect();

    let ids = &table["configuration_id"];
    assert!(ids.is_sorted_by(|id, next| id < next), "the ids do not rise");
    let position = |id: u64| ids.binary_search(&id).unwrap() as u32;
    let rows = sandbox.table(&format!("{run}/edges"));
    let ends = rows["source"].iter().zip(&rows["target"]);
    let mut edges = Vec::new();
    for ((&source, &target), &swap) in ends.zip(&rows["swap"]) {
        edges.push((position(source), position(target), swap as u8));
    }
    (table, configurations, edges)
}

/// Checks that these are all the puzzle's configurations, and all the edges between them.
fn check_graph(puzzle: &Puzzle, configurations: &[Configuration], mut edges: Edges, max_swap: u8) {
    let position_of: BTreeMap<&Configuration, u32> = configurations.iter().zip(0..).collect();
    assert_eq!(position_of.len(), configurations.len(), "a configuration stands twice");
    assert!(position_of.keys().copied().eq(&puzzle.configurations()), "the configurations differ");

    let mut expected = Vec::new();
    for (source, configuration) in (0..).zip(configurations) {
        for (neighbour, swap) in puzzle.swaps(configuration, max_swap) {
            let target = position_of[&neighbour];
            if source < target {
                expected.push((source, target, swap));
            }
        }
    }
    expected.sort_unstable();
    edges.sort_unstable();
    assert!(edges == expected, "{} edges found, {} expected", edges.len(), expected.len());
}

/// The pieces of the puzzle must have no names, so that they are numbered from 1.
fn check_placements(puzzle: &Puzzle, table: &Rows) {
    let mut by_piece: BTreeMap<usize, Vec<u64>> = BTreeMap::new();
    for (name, &cells) in table.text.iter().zip(&table["cells"]) {
        by_piece.entry(name.parse().unwrap()).or_default().push(cells);
    }
    for (number, placements) in by_piece {
        assert_eq!(placements, puzzle.placements(number - 1), "piece {number}");
    }
}

/// Checks the tables `components` and `catalogue`, and the figures of each graph.
fn check_components(sandbox: &Sandbox, ids: &[u64], edges: &Edges, max_swap: u8) {
    let graphs = sandbox.summary("packing")["figures"]["graphs"].take();
    assert_eq!(graphs.as_array().unwrap().len(), usize::from(max_swap));
    let mut member_rows = BTreeSet::new();
    let mut catalogue_rows = BTreeSet::new();
    for k in 1..=max_swap {
        let mut pairs = Vec::new();
        for &(source, target, swap) in edges {
            if swap <= k {
                pairs.push((source, target));
            }
        }
        let components = plain_components(ids.len(), &pairs);
        let mut largest_size = 0;
        let mut largest_diameter = 0;
        for (number, members) in (0..).zip(&components) {
            for &vertex in members {
                member_rows.insert(vec![ids[vertex as usize], k.into(), number]);
            }
            let representative = ids[members[0] as usize];
            let size = members.len() as u64;
            let within = pairs.iter().filter(|(source, _)| members.binary_search(source).is_ok());
            let edge_count = within.count() as u64;
            let diameter = u64::from(plain_diameter(members, &pairs));
            let row = vec![k.into(), number, representative, size, edge_count, diameter];
            catalogue_rows.insert(row);
            if number == 0 {
                largest_size = size;
                largest_diameter = diameter;
            }
        }
        let figures = &graphs[usize::from(k) - 1];
        assert_eq!(figures["k"], k);
        assert_eq!(figures["edges"], pairs.len());
        assert_eq!(figures["components"], components.len());
        assert_eq!(figures["largest"], largest_size);
        assert_eq!(figures["diameter"], largest_diameter);
    }
    for (name, expected) in [("components", member_rows), ("catalogue", catalogue_rows)] {
        let mut rows = sandbox.table(&format!("packing/{name}")).tuples("");
        rows.sort();
        assert!(rows.iter().eq(&expected), "the table {name} has other rows");
    }
}

/// Runs the census of a puzzle, and compares every row and figure with the definitions.
fn check_run(text: &str, max_swap: u8) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle.txt", text);
    let job = format!("packing --set puzzle=puzzle.txt --set max_swap={max_swap}");
    sandbox.run(&job);
    sandbox.digest("data/runs/packing");
    sandbox.expect(0, &format!("plan {job}"));

    let puzzle = Puzzle::parse(text);
    check_placements(&puzzle, &sandbox.table("packing/placements"));
    let (table, found, edges) = read_graph(&sandbox, "packing");
    assert_eq!(configurations(&sandbox), found.len() as u64);
    for (configuration, &windows) in found.iter().zip(&table["windows"]) {
        assert_eq!(windows, puzzle.board - configuration.iter().sum::<u64>());
    }
    check_graph(&puzzle, &found, edges.clone(), max_swap);
    check_components(&sandbox, &table["configuration_id"], &edges, max_swap);
    sandbox
}

/// Returns the figure `configurations` of the run.
fn configurations(sandbox: &Sandbox) -> u64 {
    sandbox.summary("packing")["figures"]["configurations"].as_u64().unwrap()
}

#[test]
fn a_board_with_a_hole_matches_the_definitions() {
    assert_eq!(configurations(&check_run(RING, 2)), 928);
}

#[test]
fn pieces_of_one_shape_are_interchangeable() {
    assert_eq!(configurations(&check_run("####\n####\n\n##\n\n#\n#\n\n##\n\n##\n", 4)), 5);
    check_run("####\n####\n####\n\n##\n\n##\n\n##\n\n##\n\n##\n\n#\n", 2);
}

#[test]
fn pieces_may_be_flipped() {
    assert_eq!(configurations(&check_run(".##\n##.\n\n##.\n.##\n", 1)), 1);
}

#[test]
fn a_puzzle_with_no_configuration_has_empty_tables() {
    assert_eq!(configurations(&check_run("##\n##\n\n###\n", 2)), 0);
}

#[test]
fn max_swap_0_builds_no_graph() {
    assert_eq!(check_run(RING, 0).table("packing/edges").len, 0);
}

#[test]
fn cell_63_can_be_a_window() {
    let corners = "##....##\n".repeat(2);
    let board = format!("{corners}{}{corners}", "........\n".repeat(4));
    let pieces = "\n##\n##\n".repeat(3) + "\n##\n#\n";
    let table = check_run(&(board + &pieces), 2).table("packing/configurations");
    assert!(table["windows"].contains(&(1 << 63)));
}

#[test]
fn a_row_or_a_column_may_have_64_cells() {
    for separator in ["", "\n"] {
        let line = |length| vec!["#"; length].join(separator);
        check_run(&format!("{}\n\n{}\n\n{}\n\n#\n", line(64), line(40), line(22)), 2);
    }
}

const SHAPES: [&str; 11] = [
    "#", "##", "###", "##\n#", "##\n##", "###\n#", "###\n.#", "##\n.##", "###\n##", "#.#\n###",
    "####\n#",
];

fn draw_board(width: usize, height: usize, gaps: &[usize]) -> String {
    let symbol = |cell| if gaps.contains(&cell) { '.' } else { '#' };
    let row = |row: usize| (row * width..(row + 1) * width).map(symbol).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join("\n")
}

/// Adds to a board those of `shapes` that fit and leave at least so many `windows`, up to five.
/// Returns `None` unless that makes a small puzzle.
fn with_pieces(board: String, shapes: &[usize], windows: usize) -> Option<String> {
    let area = |drawing: &str| drawing.matches('#').count();
    let cells = area(&board);
    let mut room = cells.checked_sub(windows)?;
    let mut text = board;
    let mut pieces = 0;
    for shape in shapes.iter().map(|&index| SHAPES[index]) {
        if pieces < 5 && area(shape) <= room {
            room -= area(shape);
            pieces += 1;
            text += &format!("\n\n{shape}");
        }
    }
    (cells <= 16 && pieces > 0 && room + windows <= 3).then_some(text)
}

/// Makes a board of up to 16 cells with a few gaps, and pieces that leave at most three windows.
pub fn small_puzzle() -> impl Strategy<Value = String> {
    let board = (2..=5_usize, 2..=4_usize, prop::collection::vec(1..20_usize, 0..3));
    let shapes = prop::collection::vec(0..SHAPES.len(), 8);
    (board, shapes, 0..=2_usize).prop_filter_map(
        "the pieces must nearly fill the board",
        |((width, height, gaps), shapes, windows)| {
            with_pieces(draw_board(width, height, &gaps), &shapes, windows)
        },
    )
}

/// The groups that a stage would keep on disk.
#[derive(Default)]
struct Groups {
    /// The position and the placements of each member of each link's group.
    members: BTreeMap<fast::Link, Vec<(u32, Vec<u16>)>>,
}

impl Groups {
    fn deal(finder: &fast::LinkFinder, all: &fast::Linked) -> Self {
        let mut groups = Self::default();
        let keep = |link, position, ids: &[u16]| {
            groups.members.entry(link).or_default().push((position, ids.to_vec()));
            Ok(())
        };
        finder.deal(all, keep).unwrap();
        groups
    }
}

impl fast::GroupStore for Groups {
    fn size(&self, link: fast::Link) -> usize {
        self.members.get(&link).map_or(0, Vec::len)
    }

    fn load(
        &self,
        link: fast::Link,
        members: std::ops::Range<usize>,
        configurations: &mut fast::Configurations,
        positions: &mut Vec<u32>,
    ) -> Result<(), polycensus::Error> {
        for (position, ids) in &self.members[&link][members] {
            positions.push(*position);
            configurations.push(ids.iter().copied());
        }
        Ok(())
    }
}

/// Returns the edges that `search` finds. Checks that `resume` finds just the rest of them, from
/// the report that `stop` picks.
pub fn search_and_resume(
    search: impl FnOnce(fast::Progress) -> Result<Vec<fast::Edge>, polycensus::Error>,
    resume: impl FnOnce(fast::Progress) -> Result<Vec<fast::Edge>, polycensus::Error>,
    stop: Index,
) -> Vec<fast::Edge> {
    let mut reports = vec![(0, 0)];
    let mut note = |checkpoint, found: &mut Vec<fast::Edge>| {
        reports.push((checkpoint, found.len()));
        Ok(())
    };
    let edges = search(fast::Progress { resume_at: 0, report: &mut note }).unwrap();
    let &(resume_at, found_before) = stop.get(&reports);
    let rest = resume(fast::Progress { resume_at, report: &mut |_, _| Ok(()) }).unwrap();
    assert_eq!(rest, edges[found_before..]);
    edges
}

/// Finds the edges from memory, and resumes each share from stored groups if there are groups.
pub fn edges_by_links(
    finder: &fast::LinkFinder,
    list: &fast::Configurations,
    shares: &[fast::Share],
    stop: Index,
) -> Vec<fast::Edge> {
    let all = finder.link(list.clone(), 0);
    let groups = (!finder.tries_all_pairs()).then(|| Groups::deal(finder, &all));
    let mut edges = Vec::new();
    for &share in shares {
        edges.extend(search_and_resume(
            |progress| finder.search(&all, share, progress),
            |progress| match &groups {
                Some(groups) => finder.search_stored(groups, share, progress),
                None => finder.search(&all, share, progress),
            },
            stop,
        ));
    }
    edges
}

pub fn check_complete_sample(search: &fast::Search, all: &fast::Configurations) {
    let sample = search.sample(usize::MAX);
    assert!(sample.is_complete);
    assert!((sample.configurations - all.len() as f64).abs() < 1e-6);
    assert_eq!(BTreeSet::from_iter(sample.found.iter()), BTreeSet::from_iter(all.iter()));
}

fn in_oracle_terms(puzzle: &fast::Puzzle, list: &fast::Configurations) -> Vec<Configuration> {
    let mut masks: Vec<u64> = Vec::new();
    for placement in puzzle.placements() {
        masks.push(placement.cells.cells().map(|cell| 1 << puzzle.board().index(cell)).sum());
    }
    let mut configurations = Vec::new();
    for ids in list.iter() {
        let pieces: Vec<u64> = ids.iter().map(|&id| masks[usize::from(id)]).collect();
        configurations.push(sorted(&pieces));
    }
    configurations
}

/// Checks the rules on which `verify` relies, against the `edges` of the first configuration.
pub fn check_plain_rules(
    puzzle: &fast::Puzzle,
    list: &fast::Configurations,
    edges: &[fast::Edge],
    max_swap: u8,
) {
    let rules = fast::PlainRules::new(puzzle);
    assert_eq!(rules.placements(), puzzle.placements());
    let Some(first) = list.iter().next() else { return };
    let mut neighbours = BTreeMap::new();
    for edge in edges.iter().filter(|edge| edge.source == 0) {
        neighbours.insert(list.get(edge.target as usize).to_vec(), edge.swap);
    }
    for other in list.iter().skip(1) {
        let least_swap = (1..=max_swap).find(|&k| rules.is_swap(first, other, k));
        assert_eq!(least_swap, neighbours.get(other).copied());
    }
    assert_eq!(
        rules.neighbours(first, max_swap, usize::MAX, &polycensus::Stop::new()),
        Some(neighbours)
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_puzzles_match_the_oracles(
        text in small_puzzle(),
        max_swap in 1..=3_u8,
        share_count in 1..=3_usize,
        cut in prop_oneof![Just(fast::Cut::Steps(3)), (1..4_usize).prop_map(fast::Cut::Pieces)],
        largest_unsplit in prop::sample::select(vec![1, 8, usize::MAX]),
        block_size in prop::sample::select(vec![7, 40, 1_000]),
        stop in any::<Index>(),
    ) {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let placements = puzzle.placements();
        let search = fast::Search::new(&puzzle, &placements);
        let shares: Vec<fast::Share> =
            (0..share_count).map(|index| fast::Share { index, of: share_count }).collect();
        let mut list = fast::Configurations::new(puzzle.pieces().len());
        for &share in &shares {
            search.run(cut, share, &mut |ids| {
                list.push(ids.iter().copied());
                true
            });
        }
        prop_assume!(list.len() <= 600);
        check_complete_sample(&search, &list);

        let mut counts = fast::LinkCounts::new(&puzzle, &placements);
        counts.add(&list);
        let finder = fast::LinkFinder::new(&puzzle, counts, max_swap)
            .with_limits(largest_unsplit, block_size);
        let edges = edges_by_links(&finder, &list, &shares, stop);
        let tuples = edges.iter().map(|edge| (edge.source, edge.target, edge.swap)).collect();
        check_graph(&Puzzle::parse(&text), &in_oracle_terms(&puzzle, &list), tuples, max_swap);
        check_plain_rules(&puzzle, &list, &edges, max_swap);
        check_twins(finder, &list, &shares, stop);
    }
}

/// Holds the method for many pieces alike to the groups, share by share.
pub fn check_twins(
    finder: fast::LinkFinder,
    list: &fast::Configurations,
    shares: &[fast::Share],
    stop: Index,
) {
    let all = finder.link(list.clone(), 0);
    let sorted_edges = |finder: &fast::LinkFinder, share| {
        let search = |progress: fast::Progress| finder.search(&all, share, progress);
        let mut edges = search_and_resume(search, search, stop);
        edges.sort_unstable();
        edges
    };
    let by_groups = Vec::from_iter(shares.iter().map(|&share| sorted_edges(&finder, share)));
    let finder = finder.for_twins();
    assert_eq!(Vec::from_iter(shares.iter().map(|&share| sorted_edges(&finder, share))), by_groups);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn many_pieces_alike_have_the_same_edges_by_either_method(
        text in prop::sample::select(vec![
            "######\n######\n######\n######\n\npieces I2*12",
            "#####\n#####\n#####\n\npieces I2*7",
            "######\n######\n######\n######\n\npieces L3*8",
            "####\n####\n####\n####\n\npieces I2*5 fixed I3*2",
            "grid cube\n\n###|###\n###|###\n\npieces I2*6",
        ]),
        max_swap in 1..=2_u8,
        stop in any::<Index>(),
    ) {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let placements = puzzle.placements();
        let mut list = fast::Configurations::new(puzzle.pieces().len());
        fast::Search::new(&puzzle, &placements).run(fast::Cut::Steps(0), fast::Share::WHOLE, &mut |ids| {
            list.push(ids.iter().copied());
            list.len() < 300
        });
        let mut counts = fast::LinkCounts::new(&puzzle, &placements);
        counts.add(&list);
        let finder = fast::LinkFinder::new(&puzzle, counts, max_swap).with_limits(usize::MAX, usize::MAX);
        check_twins(finder, &list, &[0, 1].map(|index| fast::Share { index, of: 2 }), stop);
    }
}
