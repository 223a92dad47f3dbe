//! From a drawing to its row and back, and fair samples of a table.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::{SHARDED_JOB, Sandbox, assert_contains, sharded};

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.json(0, &format!("export {arguments}"))["rows"].as_array().unwrap().clone()
}

/// A drawing, flipped each way.
fn flips(drawing: &str) -> [String; 4] {
    let upside_down = Vec::from_iter(drawing.split('/').rev()).join("/");
    let turned = |text: &str| String::from_iter(text.chars().rev());
    [drawing.to_owned(), turned(drawing), turned(&upside_down), upside_down]
}

#[test]
fn every_image_of_a_tiling_or_of_a_unique_board_finds_its_row() {
    for board in ["7x4", "3x2", "####/#..#/####"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("pell pell-puzzles --set board={board} --set count=6"));
        for row in rows(&sandbox, "data/runs/pell tilings --sample 6 --seed 1") {
            for image in flips(row["tiling"].as_str().unwrap()) {
                let found = sandbox.json(0, &format!("pell find data/runs/pell {image}"));
                assert_eq!(found["tiling_id"], row["tiling_id"], "{image}");
                assert_eq!(found["stored"], row["tiling"], "{image}");
                assert_eq!(
                    sandbox.json(0, &format!("pell show data/runs/pell {image}")),
                    sandbox.json(0, &format!("pell show data/runs/pell {}", row["tiling_id"]))
                );
            }
        }
        for row in rows(&sandbox, "data/runs/pell-puzzles puzzles") {
            let board = row["board"].as_str().unwrap();
            let found = sandbox.json(0, &format!("pell find data/runs/pell {board}"));
            assert_eq!(found["tiling_id"], row["tiling_id"], "{board}");
        }
    }
}

#[test]
fn a_drawing_with_no_row_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=3x2");
    for drawing in ["X.O/OXX", "XXX/XXX", "44441/33322", "333/211"] {
        assert_ne!(sandbox.stderr(2, &format!("pell find data/runs/pell {drawing}")), "");
    }
}

#[test]
fn a_configuration_leads_to_its_id_and_back() {
    for puzzle in ["ring.txt", "soma", "hexiamond-6x6", "trominoes"] {
        let sandbox = sharded();
        sandbox.run(&format!("packing --set puzzle={puzzle} --set max_swap=0"));
        let run = "data/runs/packing";
        for row in rows(&sandbox, &format!("{run} configurations --sample 5 --seed 1")) {
            let shown = sandbox.json(0, &format!("pack show {run} {}", row["configuration_id"]));
            assert_eq!(shown["configuration_id"], row["configuration_id"]);
            sandbox.write("drawing.txt", shown["configuration"].as_str().unwrap());
            assert_eq!(sandbox.json(0, &format!("pack find {run} drawing.txt")), shown);
            sandbox.write("drawing.txt", row["board"].as_str().unwrap());
            assert_eq!(sandbox.json(0, &format!("pack find {run} drawing.txt")), shown);
        }
        assert_contains(&sandbox.stderr(2, &format!("pack show {run} 999999999")), "999999999");
    }
}

#[test]
fn a_sample_has_different_rows_of_every_shard_and_follows_its_seed() {
    let sandbox = sharded();
    sandbox.run(SHARDED_JOB);
    let sample = |seed: u32| {
        rows(
            &sandbox,
            &format!(
                "data/runs/pell variants --columns tiling_id,tiling --sample 500 --seed {seed}"
            ),
        )
    };
    let drawn = sample(1);
    assert_eq!(drawn, sample(1));
    assert_ne!(drawn, sample(2));
    let ids = BTreeSet::from_iter(drawn.iter().map(|row| row["tiling_id"].as_i64().unwrap()));
    assert_eq!(ids.len(), 500);
    assert!(BTreeSet::from_iter(ids.iter().map(|id| id / 10_000_000_000)).len() > 1);
    let found = sandbox
        .json(0, &format!("pell find data/runs/pell {}", drawn[499]["tiling"].as_str().unwrap()));
    assert_eq!(found["tiling_id"], drawn[499]["tiling_id"]);
}

#[test]
fn every_pair_of_rows_is_sampled_about_as_often() {
    let sandbox = Sandbox::new();
    sandbox.write("five.txt", "board 4x2\n\npieces I2*4");
    sandbox.run("packing --set puzzle=five.txt --set max_swap=0");
    let table = "data/runs/packing configurations";
    assert_eq!(rows(&sandbox, &format!("{table} --sample 9")), rows(&sandbox, table));
    let mut draws = BTreeMap::new();
    for seed in 0..300 {
        let pair = sandbox.stdout(0, &format!("export {table} --sample 2 --seed {seed}"));
        *draws.entry(pair).or_insert(0) += 1;
    }
    assert_eq!(draws.len(), 10);
    assert!(draws.values().all(|times| (15..=45).contains(times)), "{draws:?}");
}
