//! The kernels and the library on all four grids, against an oracle that moves bodies in space.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use polycensus::internals::packing as fast;
use polycensus::{Stop, packing};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::oracles::grids::{Configuration, Puzzle, Rule};
use crate::packing::{check_complete_sample, check_plain_rules, check_twins, edges_by_links};
use crate::support::{repository_file, seeded};

/// A layer, a row and a column.
type Place = [i32; 3];

/// The places in which a board on this grid is grown.
fn places(grid: &str) -> Vec<Place> {
    let [layers, rows, columns] = match grid {
        "cube" => [2, 2, 3],
        "square" => [1, 3, 4],
        _ => [1, 3, 7],
    };
    let all = (0..layers * rows * columns)
        .map(|index| [index / columns / rows, index / columns % rows, index % columns]);
    all.filter(|[_, row, column]| grid != "hex" || (row + column) % 2 == 0).collect()
}

fn touch(grid: &str, first: Place, second: Place) -> bool {
    let steps = [0, 1, 2].map(|axis| (first[axis] - second[axis]).abs());
    let [_, upper_row, column] = first.min(second);
    match grid {
        "hex" => steps == [0, 0, 2] || steps == [0, 1, 1],
        "triangle" => steps == [0, 0, 1] || (steps == [0, 1, 0] && (upper_row + column) % 2 == 0),
        _ => steps.iter().sum::<i32>() == 1,
    }
}

fn draw(grid: &str, cells: &[Place], variable: &[Place]) -> String {
    let [layers, rows, columns] = places(grid).into_iter().max().unwrap().map(|last| last + 1);
    let symbol = |place: Place| match grid {
        _ if variable.contains(&place) => '+',
        _ if !cells.contains(&place) => '.',
        "triangle" if (place[1] + place[2]) % 2 == 0 => '^',
        "triangle" => 'v',
        _ => '#',
    };
    let part =
        |layer, row| String::from_iter((0..columns).map(|column| symbol([layer, row, column])));
    let line = |row| Vec::from_iter((0..layers).map(|layer| part(layer, row))).join("|");
    Vec::from_iter((0..rows).map(line)).join("\n")
}

/// Takes a connected set of up to `size` places out of `left`, if possible beside those that are `taken`.
fn cut(grid: &str, left: &mut Vec<Place>, taken: &[Place], size: usize) -> Vec<Place> {
    let beside = |left: &[Place], cells: &[Place]| {
        left.iter().position(|&place| cells.iter().any(|&cell| touch(grid, cell, place)))
    };
    let mut piece = vec![left.remove(beside(left, taken).unwrap_or(0))];
    while piece.len() < size
        && let Some(next) = beside(left, &piece)
    {
        piece.push(left.remove(next));
    }
    piece
}

/// Each piece is a size, and a number that picks its rule. The board is the pieces and some windows.
fn puzzle_text(
    grid: &str,
    mut left: Vec<Place>,
    pieces: &[(usize, u8)],
    windows: usize,
    variable: Option<u16>,
) -> String {
    let mut board = Vec::new();
    let mut blocks = String::new();
    for (number, &(size, rule)) in pieces.iter().enumerate() {
        if left.len() <= windows {
            break;
        }
        let room = left.len() - windows;
        let piece = cut(grid, &mut left, &board, size.min(room));
        let rule = match rule {
            0 if piece.len() > 1 => " fixed",
            1 if piece.len() > 1 && grid != "cube" => " one-sided",
            _ => "",
        };
        blocks += &format!("\n\npiece P{number}{rule}\n{}", draw(grid, &piece, &[]));
        board.extend(piece);
    }
    let covered = board.len();
    for _ in 0..windows {
        let window = cut(grid, &mut left, &board, 1);
        board.extend(window);
    }
    // The first cell is never variable, so that a triangle shows which way they point.
    let is_variable = |&cell: &usize| {
        variable.is_some_and(|bits| cell >= covered || bits >> (cell % 16) & 1 == 1)
    };
    let variable = Vec::from_iter((1..board.len()).filter(is_variable).map(|cell| board[cell]));
    format!("grid {grid}\n\n{}{blocks}", draw(grid, &board, &variable))
}

/// Every such puzzle has a configuration.
fn small_puzzle() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["square", "cube", "cube", "hex", "hex", "triangle", "triangle"])
        .prop_flat_map(|grid| {
            let pieces = prop::collection::vec((1..=4_usize, 0..10_u8), 1..=4);
            let variable = prop::option::weighted(0.3, any::<u16>());
            (Just(places(grid)).prop_shuffle(), pieces, 0..=2_usize, variable).prop_map(
                move |(places, pieces, windows, variable)| {
                    puzzle_text(grid, places, &pieces, windows, variable)
                },
            )
        })
}

pub fn listed(
    search: &fast::Search,
    pieces: usize,
    cut: fast::Cut,
    shares: usize,
) -> fast::Configurations {
    let mut list = fast::Configurations::new(pieces);
    for index in 0..shares {
        search.run(cut, fast::Share { index, of: shares }, &mut |ids| {
            list.push(ids.iter().copied());
            true
        });
    }
    list
}

fn in_oracle_terms(puzzle: &fast::Puzzle, list: &fast::Configurations) -> Vec<Configuration> {
    let mut placements = Vec::new();
    for placement in puzzle.placements() {
        let rule = match puzzle.pieces()[placement.kind].freedom.name() {
            "free" => Rule::Free,
            "one-sided" => Rule::OneSided,
            _ => Rule::Fixed,
        };
        placements.push((rule, placement.cells.0[0]));
    }
    let convert = |ids: &[u16]| {
        let mut pieces = Vec::from_iter(ids.iter().map(|&id| placements[usize::from(id)]));
        pieces.sort_unstable();
        pieces
    };
    list.iter().map(convert).collect()
}

/// Each tree, folded and not.
fn all_searches(puzzle: &fast::Puzzle) -> Vec<fast::Search> {
    let placements = puzzle.placements();
    let mut searches = vec![fast::Search::by_tightest(puzzle, &placements)];
    if puzzle.board().variable().is_empty() {
        searches.push(fast::Search::by_first_empty(puzzle, &placements));
    }
    let symmetries = fast::Symmetries::new(puzzle, &placements);
    let folded = Vec::from_iter(searches.iter().map(|search| search.clone().folded(&symmetries)));
    [searches, folded].concat()
}

fn link_finder(
    puzzle: &fast::Puzzle,
    list: &fast::Configurations,
    max_swap: u8,
) -> fast::LinkFinder {
    let mut counts = fast::LinkCounts::new(puzzle, &puzzle.placements());
    counts.add(list);
    fast::LinkFinder::new(puzzle, counts, max_swap)
}

fn all_edges(puzzle: &fast::Puzzle, list: &fast::Configurations, max_swap: u8) -> Vec<fast::Edge> {
    let finder = link_finder(puzzle, list, max_swap);
    let progress = fast::Progress { resume_at: 0, report: &mut |_, _| Ok(()) };
    let mut edges =
        finder.search(&finder.link(list.clone(), 0), fast::Share::WHOLE, progress).unwrap();
    edges.sort_unstable();
    edges
}

/// Holds the edges at every `stride`-th configuration to the oracle.
fn check_edges(
    oracle: &Puzzle,
    all: &[Configuration],
    edges: &[fast::Edge],
    max_swap: u8,
    stride: usize,
) {
    for vertex in (0..all.len() as u32).step_by(stride) {
        let mut neighbours = BTreeMap::new();
        for edge in edges.iter().filter(|edge| edge.source == vertex || edge.target == vertex) {
            let other = edge.source + edge.target - vertex;
            assert_eq!(neighbours.insert(all[other as usize].clone(), edge.swap), None);
        }
        assert_eq!(neighbours, oracle.swaps(&all[vertex as usize], max_swap));
    }
}

fn solutions(puzzle: &packing::Puzzle) -> Vec<packing::Configuration> {
    let mut found = Vec::new();
    let keep = |configuration| {
        found.push(configuration);
        ControlFlow::Continue(())
    };
    packing::solve(puzzle, keep, &Stop::new()).unwrap();
    found
}

/// The masks of the pieces in a drawn board, each of which has its own letter.
fn masks_of(line: &str) -> Vec<u64> {
    let rows = Vec::from_iter(line.split('/').map(|row| Vec::from_iter(row.split('|'))));
    let layers = (0..rows[0].len()).flat_map(|layer| rows.iter().map(move |row| row[layer]));
    let mut masks: BTreeMap<char, u64> = BTreeMap::new();
    for (cell, symbol) in layers.flat_map(str::chars).filter(|&symbol| symbol != '.').enumerate() {
        *masks.entry(symbol).or_default() |= 1 << cell;
    }
    masks.remove(&'*');
    BTreeSet::from_iter(masks.into_values()).into_iter().collect()
}

/// The library's answers, for the puzzle as it is and with ranges, which make it an exact cover problem.
fn check_library(text: &str, oracle: &Puzzle, expected: &BTreeSet<Configuration>) {
    let mut ranged = text.to_owned();
    for number in 0..4 {
        ranged = ranged.replace(&format!("piece P{number}"), &format!("piece P{number}*1..1"));
    }
    let masks = |pieces: &Configuration| {
        Vec::from_iter(BTreeSet::from_iter(pieces.iter().map(|&(_, mask)| mask)))
    };
    let mut expected_masks = Vec::from_iter(expected.iter().map(masks));
    expected_masks.sort_unstable();
    for text in [text.to_owned(), ranged + "\n\nwindows any"] {
        let puzzle: packing::Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.to_string().parse::<packing::Puzzle>().unwrap(), puzzle);
        let classes = packing::classes(&puzzle, &Stop::new()).unwrap();
        assert_eq!(classes.configurations(), expected.len() as u64);
        assert_eq!(classes.count(), oracle.classes(expected) as u64);

        let found = solutions(&puzzle);
        let mut found_masks =
            Vec::from_iter(found.iter().map(|found| masks_of(&found.to_string())));
        found_masks.sort_unstable();
        assert_eq!(found_masks, expected_masks);
        for drawn in packing::sample(&puzzle, 3, 1, &Stop::new()).unwrap() {
            assert!(found.contains(&drawn));
            // Where pieces of one shape have different rules, the letters of a range do not tell them apart.
            let has_rules = text.contains("fixed") || text.contains("one-sided");
            if !has_rules || !text.contains("1..1") {
                assert_eq!(puzzle.configuration(&drawn.to_string()).unwrap(), drawn);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_puzzles_on_every_grid_match_the_oracle(
        text in small_puzzle(),
        max_swap in 1..=3_u8,
        shares in 1..=3_usize,
        cut in prop_oneof![(0..4_usize).prop_map(fast::Cut::Steps), (1..4_usize).prop_map(fast::Cut::Pieces)],
        stop in any::<Index>(),
    ) {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let oracle = Puzzle::parse(&text);
        let expected = oracle.configurations();
        assert!(!expected.is_empty());
        let pieces = puzzle.pieces().len();
        for search in all_searches(&puzzle) {
            let list = listed(&search, pieces, cut, shares);
            let mut found = in_oracle_terms(&puzzle, &list);
            found.sort_unstable();
            assert!(found.iter().eq(&expected), "the configurations differ");
            check_complete_sample(&search, &list);
        }
        check_library(&text, &oracle, &expected);

        prop_assume!(expected.len() <= 500);
        let list = listed(&fast::Search::new(&puzzle, &puzzle.placements()), pieces, cut, shares);
        let by_groups = link_finder(&puzzle, &list, max_swap).with_limits(usize::MAX, usize::MAX);
        let edges = edges_by_links(&by_groups, &list, &[fast::Share::WHOLE], stop);
        check_twins(by_groups, &list, &[fast::Share::WHOLE], stop);
        check_edges(&oracle, &in_oracle_terms(&puzzle, &list), &edges, max_swap, list.len().div_ceil(25));
        check_plain_rules(&puzzle, &list, &edges, max_swap);
    }
}

fn whole_list(puzzle: &fast::Puzzle) -> fast::Configurations {
    listed(
        &fast::Search::new(puzzle, &puzzle.placements()),
        puzzle.pieces().len(),
        fast::Cut::Steps(0),
        1,
    )
}

#[test]
fn both_ways_to_find_edges_match_the_oracle_on_puzzles_with_seven_pieces() {
    let hexagons = "grid hex\n\nboard 5x5\n\npieces H4_1 H4_2 H4_3 H4_4 trihexes";
    let triangles = "grid triangle\n\nboard 5x3\n\npieces pentiamonds T4_1 T4_2 diamonds";
    for text in [&repository_file("data/puzzles/soma.txt"), hexagons, triangles] {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let list = whole_list(&puzzle);
        let edges = all_edges(&puzzle, &list, 2);
        assert!(edges.iter().any(|edge| edge.swap == 2), "{text}");
        let oracle = Puzzle::parse(&puzzle.to_string());
        check_edges(&oracle, &in_oracle_terms(&puzzle, &list), &edges, 2, list.len().div_ceil(3));

        let finder = fast::TripleFinder::new(&puzzle, &puzzle.placements(), 2, &list, list.len());
        let scan = |visit: &mut dyn FnMut(&fast::Configurations)| {
            visit(&list);
            Ok(())
        };
        let progress = fast::Progress { resume_at: 0, report: &mut |_, _| Ok(()) };
        let mut by_triples =
            finder.search(&scan, fast::Share::WHOLE, usize::MAX, progress).unwrap();
        by_triples.sort_unstable();
        assert!(by_triples == edges, "{text}");
    }
}

#[test]
fn the_trees_agree_on_boards_of_several_words_and_with_thousands_of_placements() {
    for text in [
        "board 2x3x10\n\npieces pentominoes",
        "board 5x5x3\n\npieces L3 N",
        "grid hex\n\nboard 13x10\n\npieces H4_3 H2_1",
        "grid triangle\n\nboard 9x4\n\npieces hexiamonds",
    ] {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let pieces = puzzle.pieces().len();
        let mut lists = Vec::new();
        for search in all_searches(&puzzle) {
            // The cut must not change the order.
            let list = listed(&search, pieces, fast::Cut::Pieces(1), 1);
            assert!(
                list.iter().eq(listed(&search, pieces, fast::Cut::Steps(0), 1).iter()),
                "{text}"
            );
            let mut sorted = Vec::from_iter(list.iter().map(<[u16]>::to_vec));
            sorted.sort_unstable();
            lists.push(sorted);
        }
        assert!(!lists[0].is_empty());
        assert!(lists.iter().all(|list| *list == lists[0]), "{text}");
    }
}

#[test]
fn a_leader_that_lies_on_a_mirror_gives_each_configuration_once() {
    let soma = repository_file("data/puzzles/soma.txt");
    for text in [
        &soma,
        "board 3x3x2\n\npieces I3*2 L3 L4 P",
        "board 5x3\n\npieces I3 L3*2 I2*3",
        "grid hex\n\n # #\n# # #\n # #\n\npieces H1_1 H2_1*3",
    ] {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let mut lists = Vec::new();
        for search in all_searches(&puzzle) {
            let list = listed(&search, puzzle.pieces().len(), fast::Cut::Pieces(1), 3);
            check_complete_sample(&search, &list);
            let mut sorted = Vec::from_iter(list.iter().map(<[u16]>::to_vec));
            sorted.sort_unstable();
            lists.push(sorted);
        }
        assert!(!lists[0].is_empty());
        assert!(lists.iter().all(|list| *list == lists[0]), "{text}");
    }
}

#[test]
fn moves_between_the_far_corners_of_the_largest_boards_are_found() {
    let far_apart =
        |first: &str, gap: usize, second: &str| format!("{first}{}{second}", ".".repeat(gap));
    let cube_row = |row: &str| format!("{row}{}|{row}", format!("|{}", ".".repeat(50)).repeat(48));
    let cube_ends = cube_row(&far_apart("##", 46, "##"));
    let cubes = format!(
        "{cube_ends}\n{}{cube_ends}",
        format!("{}\n", cube_row(&".".repeat(50))).repeat(48)
    );
    let flat = |top: &str, bottom: &str| format!("{top}\n{}{bottom}", ".\n".repeat(126));
    let hexagons = flat(&far_apart("#.#", 121, "#.#"), &far_apart(".#.#", 121, "#.#"));
    let triangles = flat(&far_apart("^v", 124, "^v"), &far_apart("v^", 124, "v^"));
    for (grid, board, domino, monomino) in [
        ("cube", cubes, "##", "#"),
        ("hex", hexagons, "# #", "#"),
        ("triangle", triangles, "^v", "^"),
    ] {
        let text = format!(
            "grid {grid}\n\n{board}\n\npiece A\n{domino}\n\npiece B\n{monomino}\n\npiece C\n{monomino}"
        );
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let list = whole_list(&puzzle);
        let all = in_oracle_terms(&puzzle, &list);
        check_edges(
            &Puzzle::parse(&text),
            &all,
            &all_edges(&puzzle, &list, 2),
            2,
            list.len().div_ceil(20),
        );
    }
}
