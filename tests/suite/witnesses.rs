//! A Pell census that keeps only witnesses, against the census that keeps every row.

use std::collections::{BTreeMap, HashMap};

use crate::forgery::assert_caught;
use crate::support::{Rows, Sandbox};

const KIND: [&str; 3] = ["unique_variants", "max_solutions", "same_endpoints"];

/// For each kind: its tilings, its classes, and its least tiling from the longest strip down.
type Kinds = BTreeMap<[u64; 3], (u64, u64, Vec<u64>)>;

fn add(kinds: &mut Kinds, rows: &Rows, row: usize, [tilings, classes]: [u64; 2], strips: &[u64]) {
    let strips = Vec::from_iter(strips.iter().rev().copied());
    let own = kinds.entry(KIND.map(|name| rows[name][row])).or_insert((0, 0, strips.clone()));
    *own = (own.0 + tilings, own.1 + classes, strips.min(own.2.clone()));
}

fn witnessed(board: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell --set board={board} --set keep=witnesses"));
    sandbox
}

#[test]
fn witnesses_are_the_rows_of_the_whole_census_by_kind() {
    for board in ["1x1", "3x1", "3x2", "10x1", "2x5", "5x3", "3x7", "14x2", "7x4"] {
        let (whole, brief) = (Sandbox::new(), witnessed(board));
        whole.run(&format!("pell --set board={board}"));
        assert_eq!(brief.summary("pell")["figures"], whole.summary("pell")["figures"], "{board}");
        assert_eq!(brief.table("pell/roots").tuples(""), whole.table("pell/roots").tuples(""));
        brief.digest("data/runs/pell");

        let (tilings, variants) = (whole.table("pell/tilings"), whole.table("pell/variants"));
        let strips: HashMap<_, _> =
            tilings["tiling_id"].iter().zip(tilings.tuples("strip_")).collect();
        let (mut expected, mut found, witnesses) =
            (Kinds::new(), Kinds::new(), brief.table("pell/witnesses"));
        for (row, id) in variants["tiling_id"].iter().enumerate() {
            add(&mut expected, &variants, row, [variants["class_size"][row], 1], &strips[id]);
        }
        for (row, strips) in witnesses.tuples("strip_").iter().enumerate() {
            add(
                &mut found,
                &witnesses,
                row,
                [witnesses["tilings"][row], witnesses["classes"][row]],
                strips,
            );
        }
        assert_eq!(found, expected, "{board}");
    }
}

#[test]
fn a_square_board_gives_the_reference_figures_in_little_memory() {
    let sandbox = witnessed("6x6 --memory 96MiB");
    assert!(
        sandbox.json(0, "verify data/runs/pell")["passed"]
            .to_string()
            .contains("match the reference figures")
    );
}

#[test]
fn parts_give_the_files_of_a_whole_run_and_lost_shards_come_back() {
    let (whole, parts) = (witnessed("7x4"), Sandbox::new());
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
fn what_needs_every_row_says_so() {
    let sandbox = witnessed("5x3");
    for arguments in ["run pell-puzzles --set board=5x3", "pell show data/runs/pell 0"] {
        assert!(sandbox.expect(2, arguments).1.contains("keeps only witnesses"), "{arguments}");
    }
    assert!(sandbox.expect(2, "run pell --set board=5x3").1.contains("its keep is witnesses"));
    assert!(sandbox.expect(2, "run pell --set keep=some").1.contains("witnesses"));
}

#[test]
fn wrong_rows_are_caught() {
    assert_caught(
        "pell",
        "--set board=5x3 --set keep=witnesses",
        &[
            (
                &|run| run.change("witnesses", 1, "tilings", |own| own[0] += 4),
                "its sums are not those",
            ),
            (&|run| run.change("witnesses", 1, "classes", |own| own[0] += 1), "tiling_classes"),
            (&|run| run.change("witnesses", 1, "same_endpoints", |own| own[0] += 1), "solves to"),
            (&|run| run.change("witnesses", 1, "strip_2", |own| own[0] += 1), "contradicts itself"),
            (
                &|run| run.change("solution_counts", 1, "boards", |own| own[0] += 1),
                "its sums are not those",
            ),
        ],
    );
}
