//! What only large move graphs use: edges by rigid triples, and bounds on diameters.

use polycensus::internals::packing as fast;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::graphs::{adjacency, plain_distances};
use crate::packing::{read_graph, search_and_resume};
use crate::support::{Sandbox, files_under, seeded};

const PIECES: &[&str] =
    &["I1", "I2*2", "I3", "L3", "O4", "T4", "S4", "L4", "P", "U", "V", "N", "Y"];

const LISTED_CONFIGURATIONS: usize = 150;

/// Returns the puzzle with these `pieces` on the fewest rows of five cells that have room for them.
fn on_least_board(pieces: &[&str]) -> fast::Puzzle {
    let with_rows = |rows| {
        let text = format!("{}\npieces {}", "#####\n".repeat(rows), pieces.join(" "));
        text.parse().ok()
    };
    (1..).find_map(with_rows).unwrap()
}

/// Returns some configurations that lie close together in the search, so that many are neighbours.
fn some_configurations(
    puzzle: &fast::Puzzle,
    skipped: usize,
    stride: usize,
) -> fast::Configurations {
    let search = fast::Search::new(puzzle, &puzzle.placements());
    let mut list = fast::Configurations::new(puzzle.pieces().len());
    let mut seen = 0;
    search.run(fast::Cut::Steps(0), fast::Share::WHOLE, &mut |ids| {
        if seen >= skipped && seen % stride == 0 {
            list.push(ids.iter().copied());
        }
        seen += 1;
        list.len() < LISTED_CONFIGURATIONS
    });
    list
}

/// Tries every pair of `list`, in order.
fn plain_edges(
    puzzle: &fast::Puzzle,
    list: &fast::Configurations,
    max_swap: u8,
) -> Vec<fast::Edge> {
    let rules = fast::PlainRules::new(puzzle);
    let mut edges = Vec::new();
    for source in 0..list.len() {
        for target in source + 1..list.len() {
            let is_joined = |&k: &u8| rules.is_swap(list.get(source), list.get(target), k);
            if let Some(swap) = (1..=max_swap).find(is_joined) {
                edges.push(fast::Edge { source: source as u32, target: target as u32, swap });
            }
        }
    }
    edges
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn triples_find_exactly_the_pairs_that_a_swap_joins(
        mut pieces in subsequence(PIECES, 5..=12),
        (limited_pieces, freedom) in (1..=2_usize, select(vec!["free", "one-sided", "fixed"])),
        max_swap in 1..=3_u8,
        shares in 1..=3_usize,
        stride in 1..4_usize,
        block_size in select(vec![3, 33, 512]),
        most_held in select(vec![40, usize::MAX]),
        stop in any::<Index>(),
    ) {
        // A freedom applies to the pieces after it.
        pieces.insert(pieces.len() - limited_pieces, freedom);
        let puzzle = on_least_board(&pieces);
        let placements = puzzle.placements();
        prop_assume!(fast::TripleFinder::triples(&puzzle, placements.len(), max_swap).is_some());
        let list = some_configurations(&puzzle, stop.index(50), stride);
        let finder = fast::TripleFinder::new(&puzzle, &placements, max_swap, &list, list.len())
            .with_block_size(block_size);
        let scan = |visit: &mut dyn FnMut(&fast::Configurations)| {
            visit(&list);
            Ok(())
        };

        let mut edges = Vec::new();
        for index in 0..shares {
            let share = fast::Share { index, of: shares };
            edges.extend(search_and_resume(
                |progress| finder.search(&scan, share, usize::MAX, progress),
                |progress| finder.search(&scan, share, most_held, progress),
                stop,
            ));
        }
        edges.sort_unstable();
        prop_assert_eq!(edges, plain_edges(&puzzle, &list, max_swap));
    }
}

/// Returns the greatest distance from the representative of the run's largest component.
fn eccentricity_of_largest(sandbox: &Sandbox) -> u64 {
    let (table, _, edges) = read_graph(sandbox, "packing");
    let representative = sandbox.table("packing/catalogue")["representative"][0];
    let start = table["configuration_id"].binary_search(&representative).unwrap() as u32;
    let pairs: Vec<_> = edges.iter().map(|&(source, target, _)| (source, target)).collect();
    let distances = plain_distances(&adjacency(table.len, &pairs), &[start]);
    distances.into_iter().flatten().max().unwrap().into()
}

/// The puzzle is large enough for routes to be found by lifting composites. They must be as short as the run's graph allows.
fn check_routes_without_the_graph(sandbox: &Sandbox) {
    let (table, _, edges) = read_graph(sandbox, "packing");
    let ids = &table["configuration_id"];
    let representative = sandbox.table("packing/catalogue")["representative"][0];
    let start = ids.binary_search(&representative).unwrap() as u32;
    let pairs: Vec<_> = edges.iter().map(|&(source, target, _)| (source, target)).collect();
    let distances = plain_distances(&adjacency(table.len, &pairs), &[start]);
    let drawing = |id: u64| {
        let shown = sandbox.json(0, &format!("pack show data/runs/packing {id}"));
        shown["configuration"].as_str().unwrap().to_owned()
    };
    let from = drawing(representative);
    for distance in [Some(0), Some(1), Some(6), Some(13), None] {
        let to = drawing(ids[distances.iter().position(|&found| found == distance).unwrap()]);
        let route =
            sandbox.json(0, &format!("pack route data/runs/packing {from} {to} --max-swap 1"));
        assert_eq!(route["moves"].as_u64(), distance.map(u64::from));
    }
}

#[test]
fn a_run_by_triples_verifies_and_labels_its_bounds() {
    let sandbox = Sandbox::new();
    sandbox.write("six.txt", "######\n".repeat(6) + "\npieces L N P Y L4 T4 S4 L3");
    let job = "packing --set puzzle=six.txt --set max_swap=1 --set diameters=bounds";
    sandbox.run(&format!("{job} --memory 48MiB"));
    let shards = files_under(&sandbox.output("packing/edges"));
    assert_eq!(shards.len(), 10, "there is a shard for each triple of five bodies");

    // A shard that is made again with more memory has the same rows.
    let digest = sandbox.digest("data/runs/packing");
    std::fs::remove_file(sandbox.output("packing/edges/part-00003.parquet")).unwrap();
    sandbox.run(job);
    assert_eq!(sandbox.digest("data/runs/packing"), digest);

    let figures = sandbox.summary("packing")["figures"]["graphs"][0].take();
    let least = figures["diameter_at_least"].as_u64().unwrap();
    let most = figures["diameter_at_most"].as_u64().unwrap();
    assert!(figures["diameter"].is_null());
    assert_eq!(figures["diameter_bounds"][0]["at_most"], most);
    assert!(least < most, "the bounds meet");
    let eccentricity = eccentricity_of_largest(&sandbox);
    assert!(eccentricity <= most, "a path is longer than the upper bound");
    assert!(least <= 2 * eccentricity, "no path is as long as the lower bound");

    check_routes_without_the_graph(&sandbox);

    let answer = sandbox.json(0, "pack components data/runs/packing --max-swap 1");
    let largest = &answer["graphs"][0]["catalogue"][0];
    assert!(largest["diameter"].is_null());
    assert_eq!(largest["diameter_at_least"], least);
    assert_eq!(largest["diameter_at_most"], most);

    let catalogue = sandbox.table("packing/catalogue");
    let is_unknown = |diameter: u64| diameter as i64 == -1;
    assert!(is_unknown(catalogue["diameter"][0]));
    let unknown = catalogue["diameter"].iter().filter(|&&diameter| is_unknown(diameter)).count();
    assert_eq!(unknown, figures["diameter_bounds"].as_array().unwrap().len());
}

#[test]
fn bounds_that_hold_the_reference_diameter_verify() {
    let sandbox = Sandbox::new();
    sandbox.run("apad --set max_swap=1 --set diameters=bounds");
    assert!(sandbox.summary("apad")["figures"]["graphs"][0]["diameter"].is_null());
    let verdict = sandbox.stdout(0, "verify data/runs/apad");
    assert!(verdict.contains("match the reference figures"));
}
