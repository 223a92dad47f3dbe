//! The Pell census against the oracles.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use polycensus::internals::pell as fast;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::oracles::cover::exact_covers;
use crate::oracles::pell::{Board, Clues, Tiling};
use crate::support::{Sandbox, histogram, seeded};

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

/// Compares every row and figure of a run with the definitions, and returns each clue board's count.
fn check_census(name: &str) -> HashMap<Clues, u64> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell --set board={name}"));
    sandbox.digest("data/runs/pell");
    sandbox.expect(0, &format!("plan pell --set board={name}"));
    let figures = &sandbox.summary("pell")["figures"];
    let board = Board::parse(name);
    let (all, by_length, count) = (board.tilings(), board.placements(), board.strips());

    let placements = sandbox.table("pell/placements");
    assert_eq!(placements["cells"], by_length.concat());
    for (row, &cells) in placements["cells"].iter().enumerate() {
        assert_eq!(placements["length"][row], u64::from(cells.count_ones()));
        assert_eq!(["end_a", "end_b"].map(|end| 1 << placements[end][row]), board.ends(cells));
    }
    assert_eq!(figures["placements"], json!(by_length.iter().map(Vec::len).collect::<Vec<_>>()));

    let tilings = sandbox.table("pell/tilings");
    let stored = tilings.masks("strip_", &placements);
    let mut expanded = Vec::new();
    for (tiling, &size) in stored.iter().zip(&tilings["class_size"]) {
        let class = board.class(tiling);
        assert_eq!(size, class.len() as u64);
        assert!(
            class.iter().all(|image| image.iter().rev().ge(tiling.iter().rev())),
            "the least is stored"
        );
        expanded.extend(class);
    }
    expanded.sort();
    assert!(expanded.iter().eq(&all), "{name}: the classes partition the tilings");
    assert!(tilings["tiling_id"].is_sorted_by(|a, b| a < b));
    assert_eq!(
        (&figures["tilings"], &figures["tiling_classes"]),
        (&json!(all.len()), &json!(stored.len()))
    );

    let mut expected_roots = BTreeMap::new();
    if count > 1 {
        for (&a, &b) in by_length[count - 1]
            .iter()
            .flat_map(|a| by_length[count - 2].iter().map(move |b| (a, b)))
        {
            expected_roots.extend((a & b == 0).then_some((vec![a, b], 0)));
        }
        all.iter().for_each(|tiling| {
            *expected_roots.get_mut(&vec![tiling[count - 1], tiling[count - 2]]).unwrap() += 1
        });
    }
    let roots = sandbox.table("pell/roots");
    let pairs = roots.masks("strip_", &placements);
    for (pair, &is_leading) in pairs.iter().zip(&roots["is_leading"]) {
        assert_eq!(is_leading == 1, board.class(pair).first() == Some(pair));
    }
    assert_eq!(figures["roots"], json!(expected_roots.len()));
    assert_eq!(roots.len, expected_roots.len());
    assert_eq!(
        pairs.into_iter().zip(roots["tilings"].iter().copied()).collect::<BTreeMap<_, _>>(),
        expected_roots
    );

    let mut solutions: HashMap<Clues, u64> = HashMap::new();
    all.iter()
        .flat_map(|tiling| board.variants(tiling))
        .for_each(|clues| *solutions.entry(clues).or_default() += 1);
    let counts = |tiling: &Tiling| {
        board.variants(tiling).iter().map(|clues| solutions[clues]).collect::<Vec<_>>()
    };
    let unique =
        |tiling: &Tiling| counts(tiling).into_iter().filter(|&count| count == 1).count() as u64;
    let sets = histogram(all.iter().map(|tiling| endpoints(board, tiling)));

    let variants = sandbox.table("pell/variants");
    let mut row_of: HashMap<u64, usize> = tilings["tiling_id"].iter().copied().zip(0..).collect();
    for (row, mask) in variants.tuples("unique_mask_").into_iter().enumerate() {
        let own = row_of.remove(&variants["tiling_id"][row]).unwrap();
        let tiling = &stored[own];
        assert_eq!(mask, unique_mask(&counts(tiling)), "{name}: {tiling:?}");
        assert_eq!(variants["class_size"][row], tilings["class_size"][own]);
        assert_eq!(variants["unique_variants"][row], unique(tiling));
        assert_eq!(variants["max_solutions"][row], counts(tiling).into_iter().max().unwrap());
        assert_eq!(variants["same_endpoints"][row], sets[&endpoints(board, tiling)]);
    }
    assert!(row_of.is_empty(), "every class has a row");

    let by_solutions = histogram(solutions.values().copied());
    let mut stored_counts = BTreeMap::new();
    for row in sandbox.table("pell/solution_counts").tuples("") {
        *stored_counts.entry(row[0]).or_insert(0) += row[1];
    }
    assert_eq!(stored_counts, by_solutions);
    assert_eq!(figures["boards_by_solutions"], json!(by_solutions));
    assert_eq!(figures["tilings_by_unique_variants"], json!(histogram(all.iter().map(unique))));
    assert_eq!(figures["solvable_boards"], json!(solutions.len()));
    assert_eq!(figures["unique_boards"], json!(by_solutions.get(&1).unwrap_or(&0)));
    assert_eq!(figures["max_solutions"], json!(solutions.values().max()));
    assert_eq!(figures["endpoint_sets"], json!(sets.len()));
    solutions
}

#[test]
fn small_boards_match_the_definitions_and_the_clue_solver() {
    for name in
        ["1x1", "3x1", "1x3", "3x2", "2x3", "6x1", "5x2", "2x5", "1x10", "5x3", "3x5", "15x1"]
    {
        for (clues, count) in check_census(name) {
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
    assert_eq!(
        fast::strip_shapes(8).iter().filter(|shape| shape.width().max(shape.height()) <= 6).count(),
        440
    );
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
        let masks = |ids: &fast::Tiling| {
            ids[..self.board.strips()].iter().map(|&id| self.tables.strips().cells(id).0).collect()
        };
        fast::Search::new(&self.tables).tilings(root).iter().map(masks).collect()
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
        let census = bucket.census();
        assert_eq!(census.outcomes().count(), classes.len());
        for (class, outcome) in classes.iter().zip(census.outcomes()) {
            let rivals = self.board.tilings_with_ends(endpoints(self.board, class));
            let boards: Vec<Clues> =
                rivals.iter().flat_map(|rival| self.board.variants(rival)).collect();
            let solutions = |clues| boards.iter().filter(|&&other| other == clues).count() as u64;
            let counts: Vec<u64> = self.board.variants(class).into_iter().map(solutions).collect();
            assert!(outcome.unique.starts_with(&unique_mask(&counts)));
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
        let (board, placements) = (kernels.board, kernels.board.placements());
        let count = board.strips();
        let mut config = seeded(cases);
        config.max_shrink_iters = 0;
        proptest!(config, |(longest: Index, second: Index, pick: Index)| {
            let longest = *longest.get(&placements[count - 1]);
            let beside: Vec<u64> = placements[count - 2].iter().copied().filter(|cells| cells & longest == 0).collect();
            let second = *second.get(&beside);

            let found = kernels.tilings(fast::Root { longest: kernels.ids[&longest], second: kernels.ids[&second] });

            // The oracle gets at most six strips: any between those and the root follow one tiling.
            let short = (count - 2).min(6);
            prop_assume!(short == count - 2 || !found.is_empty());
            let chosen = (!found.is_empty()).then(|| &found[pick.index(found.len())]);
            let long = chosen.map_or(vec![second, longest], |tiling| tiling[short..].to_vec());
            let mut expected = exact_covers(board.all_cells() - long.iter().sum::<u64>(), &placements[..short]);
            expected.iter_mut().for_each(|tiling| tiling.extend(&long));
            expected.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
            prop_assert!(found.iter().filter(|tiling| tiling.ends_with(&long)).eq(&expected));
            if let Some(tiling) = chosen {
                kernels.check_group_of(tiling);
            }
        });
    }
}

#[test]
fn the_pell_tile_has_16_unique_variants() {
    let cells = "777888745558742258741358743368666668".as_bytes();
    let strip = |length: u8| {
        (0..36).filter(|&cell| cells[cell] == b'0' + length).map(|cell| 1 << cell).sum()
    };
    let tile: Tiling = (1..=8).map(strip).collect();
    let kernels = Kernels::new("6x6");
    let counts =
        kernels.board.variants(&tile).into_iter().map(|clues| kernels.board.solve(clues).len());
    assert_eq!(histogram(counts), [(1, 16), (2, 40), (3, 16), (4, 32), (6, 16), (8, 8)].into());
    kernels.check_group_of(&tile);
}
