//! Studies, and several pipelines in one command.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{RING, Sandbox, assert_contains, flip_a_bit};

const STRIPS: &str = "packing-count --set puzzle=dominoes";
const STUDY: &str = "data/runs/packing-count";

/// The values in one column of a study's results, as `export` gives them.
fn column(sandbox: &Sandbox, study: &str, name: &str) -> Value {
    let rows = sandbox.json(0, &format!("export {study} results"))["rows"].take();
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_range_gives_a_table_a_b_file_and_a_report() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{STRIPS} --each board=2x1..2x11"));
    let fibonacci = ["1", "2", "3", "5", "8", "13", "21", "34", "55", "89", "144"];
    let results = sandbox.table("packing-count/results");
    assert_eq!(results.texts("configurations"), fibonacci);
    assert_eq!(results.texts("board")[8..], ["2x9", "2x10", "2x11"]);
    assert_eq!(results.texts("state"), ["complete"; 11]);
    let b_file = sandbox
        .stdout(0, &format!("export {STUDY} results --format bfile --columns configurations"));
    assert_eq!(
        b_file,
        String::from_iter((1..).zip(fibonacci).map(|(index, term)| format!("{index} {term}\n")))
    );

    let all_counts = sandbox.stdout(0, &format!("export {STUDY} count --limit 2"));
    assert_eq!(all_counts, "board,configurations\n2x1,1\n2x2,2\n");
    sandbox.digest(STUDY);
    sandbox.digest(&format!("{STUDY}/board-2x7"));
    sandbox.expect(0, &format!("report {STUDY}"));
    assert_contains(
        &sandbox.read(&format!("{STUDY}/report/index.html")),
        "<title>2x11: 144</title>",
    );
    assert_contains(
        &sandbox.stderr(2, &format!("report {STUDY} --out {STUDY}/results/x.html")),
        "own files",
    );
}

#[test]
fn a_chart_takes_counts_beyond_any_float() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.txt", "board 2x2\n\npieces I1*any I2*any I3*any L3*any");
    sandbox.run("packing-count --set puzzle=mixed.txt --each board=2x2,2x700");
    assert!(sandbox.table("packing-count/results").texts("configurations")[1].len() > 320);
    sandbox.expect(0, &format!("report {STUDY} --out page.html"));
    let page = sandbox.read("page.html");
    assert_eq!(page.matches("<rect").count(), 2);
    assert!(!page.contains("NaN") && !page.contains("inf%"));
}

#[test]
fn a_study_is_widened_without_doing_anything_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{STRIPS} --each board=2x2..4x4"));
    assert!(sandbox.written_by(&format!("{STRIPS} --each board=2x2..4x4")).is_empty());
    let written = sandbox.written_by(&format!("{STRIPS} --each board=4x4..6x6"));
    let redone = ["2x2", "3x3", "4x4"].map(|board| format!("packing-count/board-{board}"));
    assert!(!written.iter().any(|path| redone.iter().any(|run| path.starts_with(run))));
    assert_eq!(column(&sandbox, STUDY, "configurations"), json!([2, 0, 36, 0, 6_728]));

    sandbox.run("packing-count --each board=4x4 --each puzzle=dominoes,tetrominoes");
    assert_eq!(column(&sandbox, STUDY, "configurations"), json!([2, 0, 36, 117, 0, 6_728]));
    assert_contains(
        &sandbox.stderr(2, &format!("export {STUDY} results --format bfile")),
        "just one setting",
    );
    assert_contains(
        &sandbox.stderr(2, STRIPS.replace("packing-count", "run packing-count").as_str()),
        "holds a study",
    );
}

#[test]
fn other_fixed_settings_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{STRIPS} --each board=2x2,2x3"));
    let before = sandbox.snapshot();
    assert_contains(
        &sandbox.stderr(2, "run packing-count --each board=2x2..2x4"),
        "other settings",
    );
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_pipeline_file_makes_a_grid_and_nonsense_is_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "small.toml",
        "family = \"pell\"\n[each]\nboard = [\"2x3..5x3\"]\nkeep = \"all, witnesses\"\n",
    );
    assert_contains(&sandbox.run("small.toml"), "skipped: board: 4x3 has 12 cells");
    let study = "data/runs/small";
    assert_eq!(
        column(&sandbox, study, "tilings"),
        json!([16, 16, null, null, null, null, 2_512, 2_512])
    );
    let status = sandbox.json(0, &format!("status {study}"));
    assert_eq!((&status["counts"]["skipped"], &status["complete"]), (&json!(4), &json!(true)));
    sandbox.digest(study);
}

#[test]
fn a_bad_file_in_a_folder_stops_no_other_and_can_be_mended() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.txt", "##\n##\n\n#?\n");
    sandbox.write("mine/b.txt", RING);
    sandbox.write("mine/README.md", "My puzzles");
    assert_contains(&sandbox.stderr(1, "run packing-count --each puzzle=mine"), "line 4");
    assert_eq!(column(&sandbox, STUDY, "state"), json!(["failed", "complete"]));
    assert_contains(&sandbox.stdout(0, &format!("status {STUDY}")), "line 4");
    assert_contains(&sandbox.stdout(1, &format!("verify {STUDY}")), "the run failed");

    sandbox.write("mine/a.txt", "##\n##\n\npieces I2*2\n");
    sandbox.run(STUDY);
    assert_eq!(column(&sandbox, STUDY, "configurations"), json!([2, 928]));
}

#[test]
fn one_pipeline_that_fails_stops_no_other() {
    let sandbox = Sandbox::new();
    // Its source does not exist, which shows only when its turn comes.
    let job = "run latin pell-puzzles dynasty --set board=3x2 --set order=3";
    let answer = sandbox.json(1, job);
    assert!(answer["error"].as_str().unwrap().starts_with("pell-puzzles: "));
    assert_eq!(answer["runs"].as_array().unwrap().len(), 2);

    let all = "data/runs/latin data/runs/pell-puzzles data/runs/dynasty";
    let status = sandbox.json(0, &format!("status {all}"));
    assert_eq!(column(&sandbox, all, "state"), json!(["complete", "failed", "complete"]));
    assert!(
        answer["error"].as_str().unwrap().ends_with(status["runs"][1]["reason"].as_str().unwrap())
    );
    sandbox.expect(1, &format!("verify {all}"));
    sandbox.digest("data/runs/latin data/runs/dynasty");
    sandbox.expect(0, &format!("report {all} --out all.html"));
}

#[test]
fn what_would_not_fit_is_said_first_and_the_rest_runs() {
    let sandbox = Sandbox::new();
    let job = "packing-count --set puzzle=tetrominoes --each board=4x4,60x60 --memory 64MiB";
    assert_contains(&sandbox.stdout(0, &format!("plan {job}")), "board-60x60: would fail");
    assert!(!sandbox.path("data").exists());
    let log = sandbox.stderr(1, &format!("run {job}"));
    let (before, _) = log.split_once("error: board-60x60 failed").unwrap();
    assert!(before.lines().all(|line| line.contains(" estimates: ")), "{log}");
    assert_eq!(column(&sandbox, STUDY, "state"), json!(["complete", "failed"]));
    let (terms, warning) = sandbox.expect(0, &format!("export {STUDY} results --format bfile"));
    assert_eq!(terms, "4 117\n");
    assert_contains(&warning, "ends before 60");
}

#[test]
fn bad_ranges_and_keys_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.toml", "family = \"pell\"\n[each]\nboard = []\n");
    for (job, cause) in [
        ("pell --each board=7x3..5x3", "runs backward"),
        ("pell --each board=", "a value is missing"),
        ("pell --each bord=5x3", "unknown setting"),
        ("pell --each board=3x3,4x4", "no run of the study has good settings"),
        ("pell --each board=5x3 --set board=7x3", "given twice"),
        ("pell-puzzles --each count=1..1000 --each seed=0..100", "101,000 runs"),
        ("empty.toml", "line 3, column 9: the list is empty"),
    ] {
        assert_contains(&sandbox.stderr(2, &format!("run {job}")), cause);
        assert!(!sandbox.path("data").exists(), "{job}");
    }
}

#[test]
fn damage_to_a_run_or_to_the_results_is_found_and_mended() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{STRIPS} --each board=2x1..2x3"));
    let expected = sandbox.contents();
    let results = sandbox.output("packing-count/results/part-00000.parquet");
    for path in [sandbox.output("packing-count/board-2x2/count/part-00000.parquet"), results] {
        flip_a_bit(&path, 1);
        sandbox.expect(1, &format!("verify {STUDY}"));
        sandbox.run(STUDY);
        assert_eq!(sandbox.contents(), expected);
    }
    fs::rename(sandbox.path(STUDY), sandbox.path("moved")).unwrap();
    sandbox.digest("moved");
}

#[test]
fn kills_and_parts_give_the_same_files() {
    let job = "pell --each board=3x2,5x2,5x3,7x3 --each keep=all,witnesses";
    let whole = Sandbox::new();
    whole.run(job);

    let killed = Sandbox::new();
    for milliseconds in (5..).step_by(7) {
        let mut command = killed.command(&format!("run {job}"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(status.success() || status.code().is_none());
        if status.success() {
            break;
        }
    }
    assert_eq!(killed.contents(), whole.contents());

    let shared = Sandbox::new();
    for part in 0..3 {
        shared.run(&format!("{job} --part {part}/3"));
    }
    assert_eq!(shared.written_by(job).len(), 1, "only the results are left to write");
    assert_eq!(shared.contents(), whole.contents());
}

#[test]
fn a_slip_leaves_with_the_next_command_and_one_value_is_one_run() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, &format!("run {STRIPS} --each board=2x1,2xx2"));
    sandbox.run(&format!("{STRIPS} --each board=2X1,2x2"));
    assert_eq!(column(&sandbox, STUDY, "board"), json!(["2x1", "2x2"]));
    sandbox.digest(STUDY);

    sandbox.write("mine/ring.txt", RING);
    for folder in ["mine", "./mine/"] {
        sandbox.run(&format!("packing-count --each puzzle={folder} --out files"));
    }
    assert_eq!(column(&sandbox, "files/packing-count", "state"), json!(["complete"]));
}

#[test]
fn runs_with_different_tables_are_exported_pruned_and_rebuilt() {
    let sandbox = Sandbox::new();
    let study = "data/runs/pell";
    let command = "pell --set board=3x2 --each keep=all,witnesses";
    sandbox.run(command);
    let (rows, warning) = sandbox.expect(0, &format!("export {study} tilings --columns keep"));
    assert_eq!(rows, format!("keep\n{}", "all\n".repeat(4)));
    assert_contains(&warning, "keep-witnesses is left out");

    let digest = sandbox.digest(study);
    assert_eq!(sandbox.json(0, &format!("prune {study} variants"))["runs"], 1);
    sandbox.run(command);
    assert!(!sandbox.output("pell/keep-all/variants").exists());
    sandbox.run(study);
    assert!(sandbox.output("pell/keep-all/variants").exists());
    assert_eq!(sandbox.digest(study), digest);
}

#[test]
fn a_study_of_puzzles_draws_on_a_study_of_censuses() {
    let sandbox = Sandbox::new();
    sandbox.run("pell pell-puzzles --each board=5x2,5x3 --set count=5");
    assert_eq!(column(&sandbox, "data/runs/pell-puzzles", "puzzles"), json!([5, 5]));
    sandbox.digest("data/runs/pell-puzzles");
}
