//! The Pell census against the oracles.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use polycensus::internals::pell as fast;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::oracles::cover::exact_covers;
use crate::oracles::pell::{Board, Clues, Tiling};
use crate::pell_questions::{TILE, tiling_of};
use crate::support::{Rows, Sandbox, histogram, seeded};

/// The words of the mask of the variants that have one solution.
pub fn unique_mask(solutions: &[u64]) -> Vec<u64> {
    solutions
        .chunks(64)
        .map(|word| (0..).zip(word).map(|(bit, &count)| u64::from(count == 1) << bit).sum())
        .collect()
}

pub fn endpoints(board: Board, tiling: &[u64]) -> u64 {
    tiling.iter().flat_map(|&strip| board.ends(strip)).fold(0, |all, end| all | end)
}

/// A finished run, beside what the definitions give for its board.
pub struct Census {
    board: Board,
    pub sandbox: Sandbox,
    pub figures: Value,
    placements: Rows,
    all_tilings: BTreeSet<Tiling>,
    /// The number of solutions of each clue board that has any.
    solutions: HashMap<Clues, u64>,
}

/// Compares every row and figure of a run with the definitions.
pub fn check_census(name: &str) -> Census {
    println!("checking {name}");
    let census = Census::run(name);
    census.check_placements();
    census.check_tilings();
    census.check_roots();
    census.check_variants();
    census.check_solution_counts();
    census
}

impl Census {
    fn run(name: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("pell --set board={name}"));
        sandbox.digest("data/runs/pell");
        sandbox.expect(0, &format!("plan pell --set board={name}"));
        let board = Board::parse(name);
        let all_tilings = board.tilings();
        let mut solutions = HashMap::new();
        for clues in all_tilings.iter().flat_map(|tiling| board.variants(tiling)) {
            *solutions.entry(clues).or_default() += 1;
        }
        let figures = sandbox.summary("pell")["figures"].take();
        let placements = sandbox.table("pell/placements");
        Self { board, sandbox, figures, placements, all_tilings, solutions }
    }

    fn check_placements(&self) {
        let rows = &self.placements;
        let by_length = self.board.placements();
        assert_eq!(rows["cells"], by_length.concat());
        for (row, &cells) in rows["cells"].iter().enumerate() {
            assert_eq!(rows["length"][row], u64::from(cells.count_ones()));
            assert_eq!(["end_a", "end_b"].map(|end| 1 << rows[end][row]), self.board.ends(cells));
        }
        assert_eq!(self.figures["placements"], Value::from_iter(by_length.iter().map(Vec::len)));
    }

    fn check_tilings(&self) {
        let rows = self.sandbox.table("pell/tilings");
        let mut expanded = Vec::new();
        for (tiling, &size) in
            rows.masks("strip_", &self.placements).iter().zip(&rows["class_size"])
        {
            let class = self.board.class(tiling);
            assert_eq!(size, class.len() as u64);
            for image in &class {
                assert!(image.iter().rev().ge(tiling.iter().rev()), "the least is stored");
            }
            expanded.extend(class);
        }
        expanded.sort();
        assert!(expanded.iter().eq(&self.all_tilings), "the classes partition the tilings");
        assert!(rows["tiling_id"].is_sorted_by(|a, b| a < b));
        assert_eq!(self.figures["tilings"], self.all_tilings.len());
        assert_eq!(self.figures["tiling_classes"], rows.len);
    }

    /// The number of tilings of each root, which is its longest strip and then the next.
    fn tilings_by_root(&self) -> BTreeMap<Vec<u64>, u64> {
        let mut counts = BTreeMap::new();
        let by_length = self.board.placements();
        let [.., seconds, longests] = by_length.as_slice() else { return counts };
        for &longest in longests {
            for &second in seconds.iter().filter(|&second| second & longest == 0) {
                counts.insert(vec![longest, second], 0);
            }
        }
        for tiling in &self.all_tilings {
            let root: Vec<u64> = tiling.iter().rev().take(2).copied().collect();
            *counts.get_mut(&root).unwrap() += 1;
        }
        counts
    }

    fn check_roots(&self) {
        let expected = self.tilings_by_root();
        let rows = self.sandbox.table("pell/roots");
        let mut found = BTreeMap::new();
        for (row, root) in rows.masks("strip_", &self.placements).into_iter().enumerate() {
            let is_least = self.board.class(&root).first() == Some(&root);
            assert_eq!(rows["is_leading"][row] == 1, is_least);
            found.insert(root, rows["tilings"][row]);
        }
        assert_eq!(found, expected);
        assert_eq!(rows.len, expected.len());
        assert_eq!(self.figures["roots"], expected.len());
    }

    fn solutions_by_variant(&self, tiling: &Tiling) -> Vec<u64> {
        self.board.variants(tiling).iter().map(|clues| self.solutions[clues]).collect()
    }

    fn unique_variants(&self, tiling: &Tiling) -> u64 {
        self.solutions_by_variant(tiling).into_iter().filter(|&count| count == 1).count() as u64
    }

    fn check_variants(&self) {
        let by_endpoints =
            histogram(self.all_tilings.iter().map(|tiling| endpoints(self.board, tiling)));
        let tilings = self.sandbox.table("pell/tilings");
        let stored = tilings.masks("strip_", &self.placements);
        let mut tiling_rows: HashMap<u64, usize> =
            tilings["tiling_id"].iter().copied().zip(0..).collect();
        let rows = self.sandbox.table("pell/variants");
        for (row, mask) in rows.tuples("unique_mask_").into_iter().enumerate() {
            let tiling_row = tiling_rows.remove(&rows["tiling_id"][row]).unwrap();
            let tiling = &stored[tiling_row];
            let solutions = self.solutions_by_variant(tiling);
            assert_eq!(mask, unique_mask(&solutions), "{tiling:?}");
            assert_eq!(rows["class_size"][row], tilings["class_size"][tiling_row]);
            assert_eq!(rows["unique_variants"][row], self.unique_variants(tiling));
            assert_eq!(rows["max_solutions"][row], solutions.into_iter().max().unwrap());
            assert_eq!(rows["same_endpoints"][row], by_endpoints[&endpoints(self.board, tiling)]);
        }
        assert!(tiling_rows.is_empty(), "every class has a row");

        let by_unique =
            histogram(self.all_tilings.iter().map(|tiling| self.unique_variants(tiling)));
        assert_eq!(self.figures["tilings_by_unique_variants"], json!(by_unique));
        assert_eq!(self.figures["endpoint_sets"], by_endpoints.len());
    }

    fn check_solution_counts(&self) {
        let expected = histogram(self.solutions.values().copied());
        let rows = self.sandbox.table("pell/solution_counts");
        let mut found = BTreeMap::new();
        for (&solutions, &boards) in rows["solutions"].iter().zip(&rows["boards"]) {
            *found.entry(solutions).or_insert(0) += boards;
        }
        assert_eq!(found, expected);
        assert_eq!(self.figures["boards_by_solutions"], json!(expected));
        assert_eq!(self.figures["solvable_boards"], self.solutions.len());
        assert_eq!(self.figures["unique_boards"], json!(expected.get(&1).unwrap_or(&0)));
        assert_eq!(
            self.figures["max_solutions"],
            json!(self.solutions.values().max().unwrap_or(&0))
        );
    }
}

#[test]
fn small_boards_match_the_definitions_and_the_clue_solver() {
    for name in
        ["1x1", "3x1", "1x3", "3x2", "2x3", "6x1", "5x2", "2x5", "1x10", "5x3", "3x5", "15x1"]
    {
        for (clues, count) in check_census(name).solutions {
            assert_eq!(Board::parse(name).solve(clues).len() as u64, count, "{name}: {clues:?}");
        }
    }
}

#[test]
fn boards_of_several_shards_match_the_definitions() {
    for name in ["7x3", "3x7", "14x2", "1x36"] {
        check_census(name);
    }
}

#[test]
fn strip_shapes_are_oeis_a182644() {
    let counts: Vec<usize> = (1..=10).map(|length| fast::strip_shapes(length).len()).collect();
    assert_eq!(counts, [1, 2, 6, 14, 34, 82, 198, 470, 1122, 2662]);
    let shapes = fast::strip_shapes(8);
    let within_6x6 =
        shapes.iter().filter(|shape| shape.frame().width.max(shape.frame().height) <= 6);
    assert_eq!(within_6x6.count(), 440);
}

/// The kernels of one board, in the oracles' terms.
struct Kernels {
    board: Board,
    tables: fast::SearchTables,
    ids: HashMap<u64, fast::PlacementId>,
}

impl Kernels {
    fn new(name: &str) -> Self {
        let board = name.parse().unwrap();
        let placements = fast::placements(board);
        let ids = placements.iter().map(|placement| placement.cells.0).zip(0..).collect();
        Self {
            board: Board::parse(name),
            tables: fast::SearchTables::new(fast::Strips::new(board, placements)),
            ids,
        }
    }

    fn tilings(&self, root: fast::Root) -> Vec<Tiling> {
        let masks = |ids: &fast::PackedTiling| {
            ids[..self.board.strips()].iter().map(|&id| self.tables.strips().cells(id).0).collect()
        };
        let mut search = fast::Search::new(&self.tables);
        let tilings = Vec::from_iter(search.tilings(root).iter().map(masks));
        assert_eq!(search.count(root), tilings.len() as u64);
        tilings
    }

    /// Checks the search of one root, and the group of one of its tilings. Returns false if the
    /// root is too large for the oracle, and has no tiling to narrow it down.
    fn check_root(
        &self,
        placements: &[Vec<u64>],
        [longest, second]: [u64; 2],
        pick: Index,
    ) -> bool {
        let found =
            self.tilings(fast::Root { longest: self.ids[&longest], second: self.ids[&second] });
        let chosen = (!found.is_empty()).then(|| pick.get(&found));

        // The oracle gets at most six strips: any between those and the root follow one tiling.
        let below_root = self.board.strips() - 2;
        let searched = below_root.min(6);
        let fixed = match chosen {
            Some(tiling) => tiling[searched..].to_vec(),
            None if searched == below_root => vec![second, longest],
            None => return false,
        };
        let free = self.board.all_cells() - fixed.iter().sum::<u64>();
        let mut expected = exact_covers(free, &placements[..searched]);
        for tiling in &mut expected {
            tiling.extend(&fixed);
        }
        expected.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        assert!(found.iter().filter(|tiling| tiling.ends_with(&fixed)).eq(&expected));
        if let Some(tiling) = chosen {
            self.check_group_of(tiling);
        }
        true
    }

    /// Checks the outcome of every class on the endpoints of `tiling`.
    fn check_group_of(&self, tiling: &[u64]) {
        let strips = self.tables.strips();
        let rivals = self.board.tilings_with_ends(endpoints(self.board, tiling));
        let classes: BTreeSet<Tiling> =
            rivals.iter().map(|rival| self.board.class(rival).pop_last().unwrap()).collect();
        let ids = |tiling: &Tiling| {
            std::array::from_fn(|strip| tiling.get(strip).map_or(0, |cells| self.ids[cells]))
        };
        let tables = fast::EndpointTables::new(strips);
        let mut bucket = fast::Bucket::new(strips, &tables, 100_000);
        bucket.extend(&classes.iter().map(ids).collect::<Vec<_>>());
        let mut words = Vec::new();
        bucket.census().reader().read(classes.len(), &mut words);
        let outcomes = words.chunks(words.len() / classes.len()).map(fast::Outcome::from_words);
        for (class, outcome) in classes.iter().zip(outcomes) {
            let rivals = self.board.tilings_with_ends(endpoints(self.board, class));
            let boards: Vec<Clues> =
                rivals.iter().flat_map(|rival| self.board.variants(rival)).collect();
            let solutions = |clues| boards.iter().filter(|&&other| other == clues).count() as u64;
            let counts: Vec<u64> = self.board.variants(class).into_iter().map(solutions).collect();
            assert!(outcome.unique.starts_with(&unique_mask(&counts)));
            assert_eq!(
                outcome.unique_variants as usize,
                counts.iter().filter(|&&count| count == 1).count()
            );
            assert_eq!(u64::from(outcome.max_solutions), counts.into_iter().max().unwrap());
            assert_eq!(outcome.same_endpoints as usize, rivals.len());
        }
    }
}

#[test]
fn random_roots_of_large_boards_match_the_oracles() {
    for (name, cases) in
        [("7x4", 30), ("6x6", 30), ("3x12", 20), ("9x5", 6), ("15x3", 8), ("5x11", 2)]
    {
        let kernels = Kernels::new(name);
        let placements = kernels.board.placements();
        let [.., seconds, longests] = placements.as_slice() else { unreachable!() };
        let mut config = seeded(cases);
        config.max_shrink_iters = 0;
        proptest!(config, |(longest: Index, second: Index, pick: Index)| {
            let longest = *longest.get(longests);
            let beside = Vec::from_iter(seconds.iter().filter(|&cells| cells & longest == 0));
            let second = **second.get(&beside);
            prop_assume!(kernels.check_root(&placements, [longest, second], pick));
        });
    }
}

#[test]
fn the_pell_tile_has_16_unique_variants() {
    let tile = tiling_of(TILE);
    let kernels = Kernels::new("6x6");
    let counts =
        kernels.board.variants(&tile).into_iter().map(|clues| kernels.board.solve(clues).len());
    assert_eq!(histogram(counts), [(1, 16), (2, 40), (3, 16), (4, 32), (6, 16), (8, 8)].into());
    kernels.check_group_of(&tile);
}
