//! `publish` writes a folder that stands alone.

use std::fs;

use crate::support::{SHARDED_JOB, Sandbox, assert_contains, files_under, flip_a_bit, sharded};

#[test]
fn every_family_publishes_a_folder_that_verifies_and_names_no_place() {
    let sandbox = sharded();
    let ring = sandbox.path("ring.txt").display().to_string();
    sandbox.run("pell pell-count pell-puzzles sliding dynasty --set board=3x2");
    sandbox.run(&format!(
        "latin cover cover-count packing packing-count --set order=4 --set puzzle={ring}"
    ));
    sandbox.run("design --set puzzle=apad --set pieces=8");
    let home = sandbox.path("").display().to_string();
    for entry in fs::read_dir(sandbox.output("")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let run = format!("data/runs/{name}");
        let published = sandbox.json(0, &format!("publish {run} --out {name} --licence CC0-1.0"));
        assert_eq!(published["digest"], sandbox.digest(&run));
        assert_eq!(published["digest"], sandbox.digest(&name));

        let card = sandbox.read(&format!("{name}/README.md"));
        assert_contains(&card, published["digest"].as_str().unwrap());
        for line in sandbox.read(&format!("{run}/TABLES.md")).lines() {
            if line.starts_with("| `") {
                assert_contains(&card, line);
            }
        }
        for file in files_under(&sandbox.path(&name)) {
            let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
            assert!(!text.contains(home.trim_end_matches('/')), "{file:?} has a local path");
            assert!(!file.ends_with("run.log"), "{file:?} is a log");
        }
    }
}

#[test]
fn a_subset_is_a_pruned_run_that_can_be_rebuilt() {
    let sandbox = sharded();
    sandbox.run(SHARDED_JOB);
    sandbox.json(0, "publish data/runs/packing --out part --tables catalogue,placements");
    assert!(sandbox.path("part/catalogue").exists() && !sandbox.path("part/edges").exists());
    let verdict = sandbox.json(0, "verify part");
    assert_eq!(verdict["digest"], sandbox.digest("data/runs/packing"));
    assert_ne!(verdict["unchecked"].as_array().unwrap().len(), 0);
    sandbox.run("part");
    assert_eq!(
        sandbox.json(0, "export part edges"),
        sandbox.json(0, "export data/runs/packing edges")
    );
}

#[test]
fn nothing_is_written_for_a_bad_run_or_a_bad_request() {
    let sandbox = Sandbox::new();
    let refused = |status: i32, flags: &str, fault: &str| {
        let before = sandbox.contents();
        assert_contains(&sandbox.stderr(status, &format!("publish data/runs/pell {flags}")), fault);
        assert!(sandbox.contents() == before && !sandbox.path("new").exists(), "{flags}");
    };
    sandbox.run("pell --set board=5x3 --stage placements");
    refused(2, "--out new", "is not complete");
    sandbox.run("pell --set board=5x3");
    sandbox.write("taken/README.md", "Mine.");
    refused(2, "--out taken", "taken");
    refused(2, "--out new --tables tiling", "tilings");
    refused(2, "--out new --licence free/libre", "SPDX");
    flip_a_bit(&sandbox.output("pell/variants/part-00000.parquet"), 900);
    refused(1, "--out new --tables placements", "is not published");
}
