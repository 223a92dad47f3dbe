//! Knowing where a run stands: `plan`, the check for disk space, `status` and the log.

use std::fs;

use crate::support::{Sandbox, files_under};

#[test]
fn a_plan_has_the_rows_and_the_disk_within_a_factor_of_two() {
    for (name, settings) in [("pell", "--set board=7x4"), ("apad", "--set max_swap=2")] {
        let sandbox = Sandbox::new();
        let plan = sandbox.json(0, &format!("plan {name} {settings}"));
        assert!(!sandbox.path("data").exists());
        sandbox.run(&format!("{name} {settings}"));
        let bytes: u64 = files_under(&sandbox.output(name))
            .iter()
            .map(|path| path.metadata().unwrap().len())
            .sum();
        let summary = sandbox.summary(name);
        let rows = plan["rows"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(table, rows)| (rows, summary["rows"][table].as_u64().unwrap()));
        for (estimate, actual) in rows.chain([(&plan["disk_bytes"], bytes)]) {
            assert!(
                (actual / 2..=2 * actual).contains(&estimate.as_u64().unwrap()),
                "{actual}: {plan:#}"
            );
        }
        assert!(plan["seconds"].as_f64() > Some(0.0) && plan["memory_bytes"].as_u64() > Some(0));
    }
}

#[test]
fn a_job_that_cannot_fit_is_refused_before_it_starts_unless_overridden() {
    let (sandbox, job) = (Sandbox::new(), "packing --set puzzle=vast.txt --set max_swap=0");
    // Over 10^16 configurations, which no disk holds.
    let pieces =
        "\n#\n\n##\n\n###\n\n##\n#\n\n####\n\n###\n#\n\n###\n.#\n\n##\n##\n\n##\n.##\n\n###\n##\n";
    sandbox.write("vast.txt", "########\n".repeat(8) + pieces);
    assert!(sandbox.expect(0, &format!("plan {job}")).0.contains("does NOT fit"));
    let (_, error) = sandbox.expect(1, &format!("run {job}"));
    assert!(
        error.contains("not enough disk space") && error.contains("--skip-disk-check"),
        "{error}"
    );
    assert!(!sandbox.path("data").exists());
    sandbox.expect(130, &format!("run {job} --skip-disk-check --time-limit 2s --threads 1"));
    assert!(sandbox.output("packing/placements").exists());
}

#[test]
fn status_follows_a_run_from_stopped_to_complete_to_damaged() {
    let (sandbox, job) = (Sandbox::new(), "pell --set board=7x4");
    assert!(sandbox.expect(2, "status data/runs/pell").1.contains("there is no folder"));
    sandbox.run(&format!("{job} --stage placements"));
    sandbox.run(&format!("{job} --stage tilings --part 0/4"));
    let status = sandbox.json(0, "status data/runs/pell");
    let tilings = &status["stages"][1];
    assert!(status["state"] == "stopped" && status["complete"] == false);
    assert!(
        tilings["done"] == 2 && tilings["tasks"] == 8 && status["stages"][2]["tasks"].is_null()
    );
    assert_eq!(tilings["rows"], sandbox.table("pell/tilings").len);
    let (rate, left) =
        (tilings["tasks_per_second"].as_f64().unwrap(), tilings["seconds_left"].as_f64().unwrap());
    assert!((rate * left - 6.0).abs() < 1e-6);

    sandbox.run(job);
    let (text, _) = sandbox.expect(0, "status data/runs/pell");
    assert!(text.starts_with("pell (board 7x4): complete") && text.contains("8/8"), "{text}");
    fs::remove_file(sandbox.output("pell/roots/part-00003.parquet")).unwrap();
    let status = sandbox.json(1, "status data/runs/pell");
    assert!(
        status["state"] == "damaged"
            && status["complete"] == false
            && status["stages"][1]["done"] == 7
    );
}

#[test]
fn the_log_keeps_every_start_commit_repair_and_end() {
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=7x3");
    fs::remove_file(sandbox.output("pell/roots/part-00003.parquet")).unwrap();
    sandbox.run("pell --set board=7x3");
    let log = fs::read_to_string(sandbox.output("pell/logs/run.log")).unwrap();
    let counts =
        ["with --threads", "committed", "the shard is missing", "ended: the run is complete"];
    assert_eq!(counts.map(|words| log.matches(words).count()), [2, 10, 1, 2], "{log}");
}
