//! A Pell census that keeps only witnesses, against the census that keeps every row.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use polycensus::internals::{Disk, Operation, on_disk, pell as fast};
use polycensus::{ErrorKind, Part, Pipeline, RunOptions, Stop};

use crate::forgery::assert_caught;
use crate::oracles::pell::Board;
use crate::support::{Rows, Sandbox, assert_contains, files_under};

const KIND: [&str; 3] = ["unique_variants", "max_solutions", "same_endpoints"];

/// The tilings of one kind.
#[derive(Debug, PartialEq)]
struct Witnessed {
    tilings: u64,
    classes: u64,
    /// The least of them, from its longest strip down.
    least: Vec<u64>,
}

type Kinds = BTreeMap<[u64; 3], Witnessed>;

/// Adds `more` to the kind that this row has.
fn add(kinds: &mut Kinds, rows: &Rows, row: usize, more: Witnessed) {
    let kind = KIND.map(|name| rows[name][row]);
    let Some(known) = kinds.get_mut(&kind) else {
        kinds.insert(kind, more);
        return;
    };
    known.tilings += more.tilings;
    known.classes += more.classes;
    if more.least < known.least {
        known.least = more.least;
    }
}

/// The strips of each row, from the longest down.
fn strips_of(rows: &Rows) -> Vec<Vec<u64>> {
    let mut tilings = rows.tuples("strip_");
    for strips in &mut tilings {
        strips.reverse();
    }
    tilings
}

fn kinds_of_whole_census(sandbox: &Sandbox) -> Kinds {
    let tilings = sandbox.table("pell/tilings");
    let strips: HashMap<_, _> = tilings["tiling_id"].iter().zip(strips_of(&tilings)).collect();
    let rows = sandbox.table("pell/variants");
    let mut kinds = Kinds::new();
    for (row, id) in rows["tiling_id"].iter().enumerate() {
        let class =
            Witnessed { tilings: rows["class_size"][row], classes: 1, least: strips[id].clone() };
        add(&mut kinds, &rows, row, class);
    }
    kinds
}

fn kinds_of_witnesses(sandbox: &Sandbox) -> Kinds {
    let rows = sandbox.table("pell/witnesses");
    let mut kinds = Kinds::new();
    for (row, least) in strips_of(&rows).into_iter().enumerate() {
        let share =
            Witnessed { tilings: rows["tilings"][row], classes: rows["classes"][row], least };
        add(&mut kinds, &rows, row, share);
    }
    kinds
}

fn witnessed(board: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell --set board={board} --set keep=witnesses"));
    sandbox
}

#[test]
fn witnesses_are_the_rows_of_the_whole_census_by_kind() {
    let rectangles = ["1x1", "3x1", "3x2", "10x1", "2x5", "5x3", "3x7", "14x2", "7x4"];
    let drawings = [
        "####./#####/###.#/.##..",
        "#/##/###/####/#####",
        "#.###/####./#####/.####/###.#",
        "####/#..#/####",
        "#.#.#",
    ];
    for board in rectangles.into_iter().chain(drawings) {
        let brief = witnessed(board);
        let whole = Sandbox::new();
        whole.run(&format!("pell --set board={board}"));
        assert_eq!(brief.summary("pell")["figures"], whole.summary("pell")["figures"], "{board}");
        assert_eq!(brief.table("pell/roots").tuples(""), whole.table("pell/roots").tuples(""));
        brief.digest("data/runs/pell");
        assert_eq!(kinds_of_witnesses(&brief), kinds_of_whole_census(&whole), "{board}");
    }
}

#[test]
fn a_square_board_gives_the_reference_figures_in_little_memory() {
    let sandbox = witnessed("6x6 --memory 96MiB");
    let verdict = sandbox.json(0, "verify data/runs/pell");
    assert_contains(&verdict["passed"].to_string(), "match the reference figures");
}

#[test]
fn parts_give_the_files_of_a_whole_run_and_lost_shards_come_back() {
    let whole = witnessed("7x4");
    let parts = Sandbox::new();
    for stage in ["placements", "tilings", "variants"] {
        for part in ["1/2 --threads 1", "0/2 --memory 48MiB"] {
            parts.run(&format!(
                "pell --set board=7x4 --set keep=witnesses --stage {stage} --part {part}"
            ));
        }
    }
    assert_eq!(parts.contents(), whole.contents());
    for file in ["witnesses/part-00001.parquet", "checkpoints/receipts/tilings/00000.json"] {
        std::fs::remove_file(parts.output("pell").join(file)).unwrap();
        parts.json(1, "verify data/runs/pell");
        parts.run("data/runs/pell");
        assert_eq!(parts.contents(), whole.contents());
    }
    let plan = whole.json(0, "plan pell --set board=7x4 --set keep=witnesses");
    assert_eq!(
        plan["stages"][2]["tasks"],
        whole.json(0, "status data/runs/pell")["stages"][2]["done"]
    );
}

#[test]
fn variants_can_be_run_before_the_tilings() {
    let early = Sandbox::new();
    let job = "pell --set board=7x4 --set keep=witnesses";
    early.run(&format!("{job} --stage placements"));
    early.run(&format!("{job} --stage variants --part 1/3"));
    let shard = PathBuf::from("pell/witnesses/part-00001.parquet");
    assert!(early.output("").join(&shard).exists());
    assert!(!early.written_by(job).contains(&shard), "the task was done again");
    assert_eq!(early.contents(), witnessed("7x4").contents());
}

/// Starts a run of 9x5 that has its placements, and gives the command for one task of its `variants`.
fn one_task(sandbox: &Sandbox) -> String {
    let job = "pell --set board=9x5 --set keep=witnesses";
    sandbox.run(&format!("{job} --stage placements"));
    format!("{job} --stage variants --part 130/200")
}

#[test]
fn a_task_that_is_stopped_again_and_again_goes_on_from_its_journal() {
    let whole = Sandbox::new();
    whole.run(&one_task(&whole));

    let stopped = Sandbox::new();
    one_task(&stopped);
    let mut pipeline = Pipeline::load("pell").unwrap();
    pipeline.set("board", "9x5").unwrap();
    pipeline.set("keep", "witnesses").unwrap();
    for attempts in 1..=2 {
        let mut options = RunOptions::new(stopped.output(""));
        options.stage = Some("variants".to_owned());
        options.part = Some(Part::new(130, 200).unwrap());
        let stop = options.stop.clone();
        let disk = Disk::with_hook(move |operation| {
            if matches!(operation, Operation::Rename { to, .. } if to.iter().any(|name| name == "journals"))
            {
                stop.request();
            }
            Ok(())
        });
        let outcome =
            polycensus::run(std::slice::from_ref(&pipeline), &on_disk(options, disk), |_| {});
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Interrupted);
        assert!(files_under(&stopped.output("pell/checkpoints/journals")).len() >= attempts);
    }
    stopped.run(&one_task(&stopped));
    assert_eq!(
        stopped.table("pell/witnesses").tuples(""),
        whole.table("pell/witnesses").tuples("")
    );
    assert_eq!(
        stopped.table("pell/solution_counts").tuples(""),
        whole.table("pell/solution_counts").tuples("")
    );
}

/// Every tiling with the pattern of one task, from a lister that has so much `memory` for its fillings.
fn listed(cut: &fast::Cut, pattern: fast::Pattern, memory: usize) -> Vec<fast::PackedTiling> {
    let mut lister = fast::Lister::new(cut, pattern);
    let mut lists: BTreeMap<usize, Vec<fast::Half>> = BTreeMap::new();
    loop {
        lists.clear();
        let keep = |list, half| {
            lists.entry(list).or_default().push(half);
            Ok(())
        };
        if lister.deal(memory, &Stop::new(), keep).unwrap() {
            break;
        }
    }
    let mut tilings = Vec::new();
    let mut earlier_sets = HashSet::new();
    for halves in lists.values() {
        lister.spell_out(
            halves,
            |ends, tiling| (ends, tiling),
            |batch| {
                let sets: HashSet<_> = batch.iter().map(|&(ends, _)| ends).collect();
                assert!(sets.is_disjoint(&earlier_sets), "an endpoint set is in two batches");
                earlier_sets.extend(sets);
                tilings.extend(batch.iter().map(|&(_, tiling)| tiling));
            },
        );
    }
    tilings
}

#[test]
fn listing_from_the_middle_gives_the_tilings_of_the_oracle_in_any_memory() {
    for name in ["1x1", "2x3", "10x1", "5x3", "3x7"] {
        let board = name.parse().unwrap();
        let cut = fast::Cut::new(fast::Strips::new(board, fast::placements(board)));
        let strips = cut.strips();
        let probes = fast::Probes::new(board);
        let expected = Board::parse(name).tilings();
        for memory in [0, 20_000, usize::MAX] {
            let mut found = BTreeSet::new();
            for orbit in 0..probes.orbits.len() {
                let tilings = listed(&cut, probes.pattern(orbit), memory);
                assert_eq!(BTreeSet::from_iter(&tilings).len(), tilings.len(), "one is repeated");
                for (tiling, symmetry) in tilings.iter().flat_map(|tiling| {
                    (0..strips.symmetries()).map(move |symmetry| (tiling, symmetry))
                }) {
                    let image = strips.tiling_image(symmetry, tiling);
                    found.insert(Vec::from_iter(
                        image[..board.strips()].iter().map(|&id| strips.cells(id).0),
                    ));
                }
            }
            assert!(found.iter().eq(&expected), "{name} in {memory} bytes");
        }
    }
}

#[test]
fn what_needs_every_row_says_so() {
    let sandbox = witnessed("5x3");
    for arguments in ["run pell-puzzles --set board=5x3", "pell show data/runs/pell 0"] {
        assert_contains(&sandbox.stderr(2, arguments), "keeps only witnesses");
    }
    assert_contains(&sandbox.stderr(2, "run pell --set board=5x3"), "its keep is witnesses");
    assert_contains(&sandbox.stderr(2, "run pell --set keep=some"), "witnesses");
}

#[test]
fn wrong_rows_are_caught() {
    assert_caught(
        "pell",
        "--set board=5x3 --set keep=witnesses",
        &[
            (
                &|run| run.change("witnesses", 1, "tilings", |column| column[0] += 4),
                "its sums are not those",
            ),
            (
                &|run| run.change("witnesses", 1, "classes", |column| column[0] += 1),
                "tiling_classes",
            ),
            (
                &|run| run.change("witnesses", 1, "same_endpoints", |column| column[0] += 1),
                "solves to",
            ),
            (
                &|run| run.change("witnesses", 1, "strip_2", |column| column[0] += 1),
                "contradicts itself",
            ),
            (
                &|run| run.change("solution_counts", 1, "boards", |column| column[0] += 1),
                "its sums are not those",
            ),
        ],
    );
}
