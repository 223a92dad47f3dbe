//! Boards beyond one word, and one-sided and fixed pieces.

use std::collections::{BTreeMap, BTreeSet};

use polycensus::internals::packing as fast;
use polycensus::internals::packing::PlacementId;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::oracles::any_board::{Configuration, Puzzle};
use crate::packing::small_puzzle;
use crate::support::{Sandbox, assert_contains, seeded};

/// A small puzzle whose pieces may turn less. Above its board may lie a bar with a piece to fill it,
/// which widens the bounding box, or pushes the small board across the end of a word.
fn varied_puzzle() -> impl Strategy<Value = String> {
    let freedom = prop::sample::select(vec!["", "", "one-sided", "fixed"]);
    let bar = prop_oneof![Just(0), 30..66_usize, 118..128_usize];
    (small_puzzle(), prop::collection::vec(freedom, 5), bar).prop_map(|(text, freedoms, bar)| {
        let mut blocks: Vec<String> = text.split("\n\n").map(str::to_owned).collect();
        for (index, (block, freedom)) in blocks[1..].iter_mut().zip(freedoms).enumerate() {
            *block = format!("piece P{index} {freedom}\n{block}");
        }
        if bar > 0 {
            blocks[0] = format!("{}.\n{}", "#\n".repeat(bar), blocks[0]);
            blocks.push(format!("piece BAR\n{}", "#".repeat(bar)));
        }
        blocks.join("\n\n")
    })
}

/// A puzzle in the crate's form and in the oracle's, with the configurations that the crate finds.
struct Case {
    puzzle: fast::Puzzle,
    plain: Puzzle,
    shares: usize,
    found: fast::Configurations,
}

impl Case {
    fn new(text: &str, shares: usize) -> Self {
        let puzzle: fast::Puzzle = text.parse().unwrap();
        let search = fast::Search::new(&puzzle, &puzzle.placements());
        let found = list(&search, puzzle.pieces().len(), fast::Cut::Pieces(shares), shares);
        Self { puzzle, plain: Puzzle::parse(text), shares, found }
    }

    /// The same configurations in the oracle's form.
    fn on_cells<'a>(
        &self,
        list: impl IntoIterator<Item = &'a [PlacementId]>,
    ) -> Vec<Configuration> {
        let placements = self.puzzle.placements();
        let board = Vec::from_iter(self.plain.board.iter().copied());
        let mut configurations = Vec::new();
        for ids in list {
            let mut configuration = Configuration::new();
            for (piece, &id) in self.plain.pieces.iter().zip(ids) {
                let cells = placements[usize::from(id)].cells.cells();
                configuration.insert(piece.lying_on(cells.map(|cell| board[cell]).collect()));
            }
            configurations.push(configuration);
        }
        configurations
    }

    fn check_configurations(&self, text: &str) {
        let expected = self.plain.configurations();
        assert_eq!(self.found.len(), expected.len());
        assert_eq!(BTreeSet::from_iter(self.on_cells(self.found.iter())), expected);
        let search = fast::Search::new(&self.puzzle, &self.puzzle.placements());
        assert_eq!(search.sample(usize::MAX).configurations, expected.len() as f64);

        let sandbox = Sandbox::new();
        sandbox.write("puzzle.txt", text);
        let count = sandbox.json(0, &format!("pack count puzzle.txt --threads {}", self.shares));
        assert_eq!(count["configurations"], expected.len());
        assert_eq!(count["classes"], self.plain.classes(&expected));
    }

    /// The other end and the swap of each edge that the kernel finds at `vertex`.
    fn edges_at(&self, vertex: usize) -> BTreeMap<Vec<PlacementId>, u8> {
        let mut counts = fast::LinkCounts::new(&self.puzzle, &self.puzzle.placements());
        counts.add(&self.found);
        let finder = fast::LinkFinder::new(&self.puzzle, counts, 2);
        let linked = finder.link(self.found.clone(), 0);
        let progress = fast::Progress { resume_at: 0, report: &mut |_, _| Ok(()) };
        let mut neighbours = BTreeMap::new();
        for edge in finder.search(&linked, fast::Share::WHOLE, progress).unwrap() {
            for (here, there) in [(edge.source, edge.target), (edge.target, edge.source)] {
                if here as usize == vertex {
                    neighbours.insert(self.found.get(there as usize).to_vec(), edge.swap);
                }
            }
        }
        neighbours
    }

    fn check_moves(&self, vertex: usize) {
        let from = self.found.get(vertex);
        let rules = fast::PlainRules::new(&self.puzzle);
        let neighbours = rules.neighbours(from, 2, usize::MAX, &polycensus::Stop::new()).unwrap();
        assert_eq!(self.edges_at(vertex), neighbours);
        for (to, &k) in &neighbours {
            assert!(rules.is_swap(from, to, k));
            assert!(!rules.is_swap(from, to, k - 1));
        }

        let targets = self.on_cells(neighbours.keys().map(Vec::as_slice));
        let swaps = BTreeMap::from_iter(targets.into_iter().zip(neighbours.values().copied()));
        assert_eq!(swaps, self.plain.swaps(&self.on_cells([from])[0]));
    }

    /// Searches with one piece of `from` down, and one of its windows kept open.
    fn check_narrowed_search(&self, from: &[PlacementId], placed: PlacementId) {
        let placements = self.puzzle.placements();
        let windows_of = |ids: &[PlacementId]| self.puzzle.open_cells(&placements, ids);
        let window = fast::CellSet::from_iter(windows_of(from).cells().take(1));
        let mut expected = Vec::from_iter(self.found.iter());
        expected.retain(|ids| ids.contains(&placed) && window.is_within(windows_of(ids)));
        expected.sort_unstable();

        let search = fast::Search::new(&self.puzzle, &placements);
        let search = search.leaving_open(window).unwrap().with_placed(placed).unwrap();
        let narrowed = list(&search, from.len(), fast::Cut::Steps(1), self.shares);
        let mut narrowed = Vec::from_iter(narrowed.iter());
        narrowed.sort_unstable();
        assert_eq!(narrowed, expected);
    }
}

fn list(
    search: &fast::Search,
    pieces: usize,
    cut: fast::Cut,
    shares: usize,
) -> fast::Configurations {
    let mut found = fast::Configurations::new(pieces);
    for index in 0..shares {
        search.run(cut, fast::Share { index, of: shares }, &mut |ids| {
            found.push(ids.iter().copied());
            true
        });
    }
    found
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn random_puzzles_match_the_definitions(
        text in varied_puzzle(),
        shares in 1..=3_usize,
        pick in any::<Index>(),
    ) {
        let case = Case::new(&text, shares);
        prop_assume!(case.found.len() <= 400);
        case.check_configurations(&text);
        if !case.found.is_empty() {
            let vertex = pick.index(case.found.len());
            case.check_moves(vertex);
            let from = case.found.get(vertex);
            case.check_narrowed_search(from, *pick.get(from));
        }
    }
}

fn rectangle(width: usize, height: usize) -> String {
    format!("{}\n", "#".repeat(width)).repeat(height)
}

#[test]
fn a_board_of_256_cells_takes_64_pieces() {
    let sandbox = Sandbox::new();
    let board = rectangle(16, 16);
    sandbox.write("squares.txt", format!("{board}\npieces O4*64"));
    sandbox.run("packing --set puzzle=squares.txt");
    assert_eq!(sandbox.summary("packing")["figures"]["configurations"], 1);
    sandbox.digest("data/runs/packing");

    sandbox.write("mixed.txt", format!("{board}\npieces I4*16 O4*16 L4*32"));
    let found = sandbox.json(0, "pack solve mixed.txt");
    assert!(found["solutions"].is_null());
    assert_eq!(found["at_least"], 1);
    let line = found["configurations"][0].as_str().unwrap();
    assert_eq!(BTreeSet::from_iter(line.replace('/', "").chars()).len(), 64);
    assert_eq!(sandbox.json(0, &format!("pack solve mixed.txt {line}"))["solutions"], 1);
    let error = sandbox.stderr(1, "run packing --set puzzle=mixed.txt --out vast");
    assert_contains(&error, "not enough disk space");
}

#[test]
fn the_one_sided_pentominoes_fill_3x30_in_46_ways() {
    let mut text = rectangle(30, 3) + "\npieces one-sided F I L N P T U V W X Y Z\n";
    let mirror_images = ["##/.##/.#", "####/...#", ".###/##", "###/.##", "####/..#", ".##/.#/##"];
    for (index, drawing) in mirror_images.iter().enumerate() {
        text += &format!("\npiece M{index} one-sided\n{}\n", drawing.replace('/', "\n"));
    }
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", text);
    // Knuth, "Dancing Links" (2000).
    assert_eq!(
        sandbox.json(0, "pack count long.txt"),
        json!({ "configurations": 184, "classes": 46, "symmetries": 4 })
    );
}

#[test]
fn a_large_bounding_box_has_its_cells_as_lists() {
    let sandbox = Sandbox::new();
    sandbox.write("bent.txt", format!("#\n#\n#{}##\n\npieces I2*2", ".".repeat(40)));
    sandbox.run("packing --set puzzle=bent.txt");
    sandbox.digest("data/runs/packing");
    assert_eq!(sandbox.table("packing/configurations").text, ["[86]", "[0]"]);
    let answer = sandbox.json(0, "pack complete bent.txt");
    assert_eq!(answer["complete"], false);
    assert_eq!(answer["missing"], json!([43, 127, 128]));
}

#[test]
fn a_search_that_finds_nothing_still_keeps_to_its_timeout() {
    let sandbox = Sandbox::new();
    // Two opposite corners are missing, so dominoes cannot fill it.
    let short_row = "#".repeat(9);
    let board = format!(".{short_row}\n{}{short_row}\n", rectangle(10, 8));
    sandbox.write("chess.txt", board + "\npieces I2*49");
    assert_eq!(sandbox.json(0, "pack count chess.txt")["configurations"], 0);
    for command in ["count --method search", "solve"] {
        assert_eq!(
            sandbox.json(0, &format!("pack {command} chess.txt --timeout 0.2")),
            json!({ "verdict": "unknown" })
        );
    }
}

#[test]
fn any_of_64_equal_pieces_moves_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("dots.txt", rectangle(13, 5) + "\npieces I1*64");
    sandbox.run("packing --set puzzle=dots.txt");
    let graph = sandbox.summary("packing")["figures"]["graphs"][0].take();
    assert_eq!(graph["edges"], 65 * 64 / 2);
    assert_eq!(graph["diameter"], 1);
    sandbox.digest("data/runs/packing");
}
