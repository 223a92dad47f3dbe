//! What leaves a run folder: `report`, `export`, the guides, `reproduce`, `list` and `site`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::oracles::pell::Board;
use crate::support::{RING, Sandbox, flip_a_bit};

fn report(sandbox: &Sandbox, run: &str) -> (Value, String) {
    let answer = sandbox.json(0, &format!("report data/runs/{run}"));
    let page = fs::read_to_string(sandbox.path(answer["report"].as_str().unwrap())).unwrap();
    (answer, page)
}

fn exported(sandbox: &Sandbox, run_and_table: &str) -> Vec<Value> {
    let (lines, _) = sandbox.expect(0, &format!("export data/runs/{run_and_table} --format jsonl"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_report_has_the_figures_their_references_and_the_digest() {
    let sandbox = Sandbox::new();
    let (said, _) = sandbox.expect(0, "run pell --set board=7x3");
    assert!(said.trim_end().ends_with("polycensus report data/runs/pell"), "{said}");
    let (answer, page) = report(&sandbox, "pell");
    let digest = sandbox.digest("data/runs/pell");
    assert_eq!((&answer["complete"], &answer["digest"]), (&json!(true), &json!(digest)));
    for wanted in [&digest, "class=\"agrees\">46,352<", "Where each strip lies", "The richest root"]
    {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(!page.contains("class=\"warning\""));
    assert!(!sandbox.run("pell --set board=7x3").contains("warning"));
}

#[test]
fn a_partial_run_says_so_first_and_a_damaged_one_has_no_report() {
    for (job, stages) in crate::support::SHARDED_STAGES {
        let (sandbox, name) = (crate::support::sharded(), job.split(' ').next().unwrap());
        for stage in &stages[..stages.len() - 1] {
            sandbox.run(&format!("{job} --stage {stage}"));
            let (answer, page) = report(&sandbox, name);
            assert_eq!((&answer["complete"], &answer["digest"]), (&json!(false), &Value::Null));
            assert!(page.find("This run is not complete").unwrap() < page.find("<h1>").unwrap());
        }
        flip_a_bit(&sandbox.output(&format!("{name}/placements/part-00000.parquet")), 300);
        assert!(sandbox.expect(1, &format!("report data/runs/{name}")).1.contains("part-00000"));
    }
}

#[test]
fn every_table_of_the_smallest_runs_is_reported_described_and_exported() {
    for job in [
        "pell pell-9x5 pell-count pell-puzzles sliding dynasty --set board=1x1",
        "pell pell-9x5 pell-count pell-puzzles sliding dynasty --set board=3x2",
        "latin packing --set order=2 --set puzzle=none.txt",
        "latin packing --set order=4 --set puzzle=ring.txt",
        "packing --set puzzle=wide.txt",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("ring.txt", RING);
        sandbox.write("none.txt", "##\n##\n\n###\n");
        sandbox
            .write("wide.txt", format!("{0}\n{0}\n\n{0}\n\n{1}\n", "#".repeat(40), "#".repeat(39)));
        for summary in sandbox.json(0, &format!("run {job}"))["runs"].as_array().unwrap() {
            let name = summary["pipeline"].as_str().unwrap();
            let (_, page) = report(&sandbox, name);
            assert!(!page.contains("NaN") && !page.contains("class=\"warning\""), "{job}");
            let [tables, views] = ["TABLES.md", "views.sql"]
                .map(|file| fs::read_to_string(sandbox.output(name).join(file)).unwrap());
            for (table, rows) in summary["rows"].as_object().unwrap() {
                assert!(
                    tables.contains(&format!("\n## {table}\n"))
                        && views.contains(&format!("VIEW \"{table}\""))
                );
                assert_eq!(
                    json!(exported(&sandbox, &format!("{name} {table}")).len()),
                    *rows,
                    "{job}: {table}"
                );
            }
            assert_eq!(
                tables.matches("| Column |").count(),
                summary["rows"].as_object().unwrap().len()
            );
        }
    }
}

#[test]
fn exported_drawings_are_the_tilings_of_the_oracle() {
    let (sandbox, board) = (Sandbox::new(), Board::parse("5x3"));
    sandbox.run("pell --set board=5x3");
    let masks = |row: &Value| {
        let cells = row["tiling"].as_str().unwrap().replace('/', "");
        let of = |length| cells.match_indices(length).map(|(cell, _)| 1 << cell).sum();
        Vec::<u64>::from_iter(('1'..='5').map(of))
    };
    for table in ["tilings", "variants"] {
        let rows = exported(&sandbox, &format!("pell {table}"));
        assert_eq!(
            BTreeSet::from_iter(rows.iter().flat_map(|row| board.class(&masks(row)))),
            board.tilings()
        );
        assert_eq!(sandbox.json(0, &format!("export data/runs/pell {table}"))["rows"], json!(rows));

        sandbox.expect(0, &format!("export data/runs/pell {table} --limit 7 --out some.csv"));
        let mut file = csv::Reader::from_path(sandbox.path("some.csv")).unwrap();
        assert!(file.headers().unwrap().iter().eq(rows[0].as_object().unwrap().keys()));
        let cells = |row: &Value| {
            Vec::from_iter(
                row.as_object().unwrap().values().map(|own| own.to_string().replace('"', "")),
            )
        };
        assert_eq!(
            Vec::from_iter(file.records().map(Result::unwrap)),
            Vec::from_iter(rows[..7].iter().map(cells))
        );
    }
}

#[test]
fn mistaken_names_are_refused_and_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=5x3 --stage placements");
    sandbox.run("pell --set board=3x2 --out data/runs/other");
    sandbox.write("games/index.html", "<p>Mine</p>");
    let before = sandbox.contents();
    for (arguments, fault) in [
        (
            "export data/runs/pell placements --out data/runs/pell/placements/a.csv",
            "the run's own files",
        ),
        ("report data/runs/pell --out data/runs/pell/summary.json", "the run's own files"),
        (
            "export data/runs/pell placements --out data/runs/other/pell/placements/part-00000.parquet --format csv",
            "the run's own files",
        ),
        ("export data/runs/pell placements --out a.xlsx", "not .xlsx"),
        ("report data/runs/pell --out a.pdf", "report.html"),
        ("latin explain puzzle.txt", "there is no file"),
        ("latin check squares", "there is no file"),
        ("dynasty solve some/hey.dat", "there is no file"),
        ("dynasty solve nofile", "there is no file"),
        ("export data/runs/pell tilings", "not finished"),
        ("export data/runs/pell tiling", "tilings"),
        ("site --out games --days 0", "not a page of an earlier site"),
    ] {
        assert!(sandbox.expect(2, arguments).1.contains(fault), "{arguments}");
    }
    let mut after = sandbox.contents();
    after.retain(|path, _| !path.starts_with("cache"));
    assert_eq!(after, before);
}

#[test]
fn a_failed_export_keeps_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=7x4");
    let export = "export data/runs/pell roots --out new/roots.json";
    let rows = sandbox.json(0, export)["rows"].take();
    let written: Value =
        serde_json::from_slice(&fs::read(sandbox.path("new/roots.json")).unwrap()).unwrap();
    assert_eq!(json!(written["rows"].as_array().unwrap().len()), rows);
    flip_a_bit(&sandbox.output("pell/roots/part-00003.parquet"), 500);
    let before = sandbox.contents();
    sandbox.expect(1, export);
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn reproduce_computes_what_is_named_and_skips_what_is_slow() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json(0, "reproduce latin pell.5x3 scott");
    assert_eq!(
        (&answer["ok"], &answer["differ"], &answer["skipped"]),
        (&json!(true), &json!(0), &json!(3))
    );
    let scott = json!({ "name": "scott", "figure": "classes", "expected": 65, "found": 65, "source": "Scott (1958)", "verdict": "agrees" });
    assert!(answer["figures"].as_array().unwrap().contains(&scott));
    assert!(sandbox.expect(2, "reproduce scot").1.contains("scott"));

    sandbox.json(0, "reproduce dynasty.6x6 --out kept");
    let run = crate::forgery::Forger(sandbox.path("kept/dynasty.6x6/dynasty"));
    run.change("fullest", 0, "bound", |bound| bound[0] += 1);
    assert_eq!(sandbox.json(1, "reproduce dynasty.6x6 --out kept")["differ"], 1);
}

#[test]
fn list_names_what_run_and_pack_accept() {
    let sandbox = Sandbox::new();
    let listed = sandbox.json(0, "list");
    for pipeline in listed["pipelines"].as_array().unwrap() {
        polycensus::Pipeline::load(pipeline["name"].as_str().unwrap()).unwrap();
    }
    let apad = json!({ "name": "apad", "cells": 43, "pieces": 8, "windows": 2, "calendar": true });
    assert!(listed["puzzles"].as_array().unwrap().contains(&apad));
    assert!(sandbox.expect(0, "completions bash").0.contains("--time-limit"));
    sandbox.expect(0, "man --out man");
    assert!(
        fs::read_to_string(sandbox.path("man/polycensus-pell-daily.1"))
            .unwrap()
            .contains("week.html")
    );
}
