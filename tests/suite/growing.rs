//! Runs that grow and shrink: `--from`, `prune` and `compare`.

use serde_json::{Value, json};

use crate::support::{SHARDED_JOB, Sandbox, assert_contains, flip_a_bit, sharded};

const RING: &str = "packing --set puzzle=ring.txt";

fn names(differences: &Value) -> Vec<&str> {
    differences
        .as_array()
        .unwrap()
        .iter()
        .map(|difference| difference["name"].as_str().unwrap())
        .collect()
}

/// The stages of which the run in this folder has computed a task.
fn computed(sandbox: &Sandbox, run: &str) -> Vec<String> {
    let log = sandbox.read(&format!("{run}/logs/run.log"));
    let commits = log.lines().filter(|line| line.contains(" committed"));
    let mut stages = Vec::from_iter(commits.map(|line| line.split(' ').nth(1).unwrap().to_owned()));
    stages.dedup();
    stages
}

#[test]
fn a_run_takes_over_the_stages_that_agree_and_gets_the_same_rows() {
    let sandbox = sharded();
    sandbox.run(&format!("{RING} --set max_swap=1 --out first"));
    sandbox.run(&format!("{RING} --from first/packing"));
    assert_eq!(computed(&sandbox, "data/runs/packing"), ["edges", "components"]);
    sandbox.run(&format!("{RING} --set diameters=bounds --from data/runs/packing --out third"));
    assert_eq!(computed(&sandbox, "third/packing"), ["components"]);

    let differences = sandbox.json(0, "compare first/packing data/runs/packing");
    assert_eq!(differences["settings"], json!([{ "name": "max_swap", "a": "1", "b": "2" }]));
    assert_eq!(names(&differences["tables"]), ["catalogue", "components", "edges"]);
    assert_eq!(differences["equal_tables"], json!(["configurations", "placements"]));
    assert!(names(&differences["figures"]).contains(&"graphs.2.edges"));

    let afresh = sharded();
    afresh.run(RING);
    for other in ["first", "third"] {
        std::fs::remove_dir_all(sandbox.path(other)).unwrap();
    }
    assert_eq!(sandbox.digest("data/runs/packing"), afresh.digest("data/runs/packing"));
    assert_eq!(sandbox.summary("packing")["figures"], afresh.summary("packing")["figures"]);
}

#[test]
fn a_study_takes_over_too_but_nothing_foreign_or_damaged() {
    let sandbox = sharded();
    sandbox.run(RING);
    sandbox.run(&format!("{RING} --each max_swap=0,1 --from data/runs/packing --out study"));
    assert_eq!(computed(&sandbox, "study/packing/max_swap-1"), ["edges", "components"]);

    let foreign = "run packing --set puzzle=soma --from data/runs/packing --out other";
    assert_contains(&sandbox.stderr(2, foreign), "its puzzle is a different one");
    assert!(!sandbox.path("other").exists());

    let digest = sandbox.digest("data/runs/packing");
    flip_a_bit(&sandbox.output("packing/configurations/part-00001.parquet"), 600);
    assert_contains(
        &sandbox.run(&format!("{RING} --from data/runs/packing --out again")),
        "altered",
    );
    assert_eq!(sandbox.digest("again/packing"), digest);
}

#[test]
fn any_table_can_be_pruned_and_rebuilt() {
    let sandbox = sharded();
    sandbox.run(SHARDED_JOB);
    let whole = sandbox.contents();
    for (run, tables) in [
        ("pell", ["placements", "tilings,roots", "variants"]),
        ("packing", ["placements,catalogue", "configurations", "edges"]),
    ] {
        let folder = format!("data/runs/{run}");
        let digest = sandbox.digest(&folder);
        for tables in tables {
            let table = tables.split(',').next().unwrap();
            assert!(
                sandbox.json(0, &format!("prune {folder} {tables}"))["freed_bytes"].as_u64()
                    > Some(0)
            );
            assert!(!sandbox.output(run).join(table).exists());
            let verdict = sandbox.json(0, &format!("verify {folder}"));
            assert_eq!(verdict["digest"], digest);
            assert_contains(&verdict["unchecked"].to_string(), &format!("{table} was pruned"));
            assert_eq!(sandbox.json(0, &format!("status {folder}"))["state"], "complete");
            assert_eq!(
                sandbox.json(0, &format!("report {folder} --out /dev/null"))["digest"],
                digest
            );
            assert_contains(&sandbox.stderr(2, &format!("export {folder} {table}")), "was pruned");
            assert!(!sandbox.read(&format!("{folder}/views.sql")).contains(&format!("/{table}/")));

            let rebuilt = sandbox.written_by(&folder);
            assert_eq!(
                rebuilt.iter().any(|path| path.starts_with("pell/variants")),
                table == "variants"
            );
            assert_eq!(sandbox.contents(), whole);
        }
    }
}

#[test]
fn pruning_needs_a_complete_run_and_hides_no_damage() {
    let sandbox = sharded();
    sandbox.run(&format!("{RING} --stage placements"));
    assert_contains(
        &sandbox.stderr(2, "prune data/runs/packing placements"),
        "only a complete run",
    );
    sandbox.run(RING);
    sandbox.run(&format!("{RING} --out copy"));
    assert_contains(&sandbox.stderr(2, "prune data/runs/packing edges logs"), "unknown table");
    assert!(sandbox.output("packing/edges").exists());

    sandbox.expect(0, "prune data/runs/packing edges");
    assert_eq!(sandbox.json(0, "compare data/runs/packing copy/packing")["same"], true);
    flip_a_bit(&sandbox.output("packing/components/part-00000.parquet"), 600);
    assert_contains(&sandbox.stdout(1, "verify data/runs/packing"), "altered");
}
