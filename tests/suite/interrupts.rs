//! Signals, time limits and second runs, with the real binary.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use polycensus::internals::{Disk, Operation, on_disk};
use polycensus::{Event, Pipeline, RunOptions};

use crate::support::{
    BINARY, SHARDED_JOB, Sandbox, assert_contains, files_under, flip_a_bit, sharded,
};

/// This job is long enough that it is still going when a test acts on it.
const LONG_JOB: &str = "pell --threads 1";

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox
        .command(&format!("run {arguments}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Starts a run of `pell`, and returns once it has committed a task of `tilings`.
fn under_way(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut child = start(sandbox, arguments);
    while files_under(&sandbox.output("pell/checkpoints/receipts/tilings")).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success(), "{kill}");
}

#[test]
fn seeded_random_kills_change_no_file() {
    let undisturbed = sharded();
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let clock = Instant::now();
    undisturbed.run(SHARDED_JOB);
    let whole = clock.elapsed();
    let mut kills = 0;
    while kills < 30 {
        let sandbox = sharded();
        for attempt in 0.. {
            let threads = 1 + random.next_u32() % 3;
            let memory = 48 << (random.next_u32() % 3);
            let mut child =
                start(&sandbox, &format!("{SHARDED_JOB} --threads {threads} --memory {memory}MiB"));
            // The waits grow, so that the run ends however slow the machine becomes.
            std::thread::sleep(whole * (random.next_u32() % (100 + 20 * attempt)) / 400);
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            assert!(
                !String::from_utf8_lossy(&output.stderr).contains("warning"),
                "a kill leaves no damage"
            );
            match output.status.code() {
                None => kills += 1,
                Some(0) => break,
                _ => panic!("{output:?}"),
            }
        }
        assert_eq!(sandbox.contents(), undisturbed.contents());
    }
}

/// Waits for a run of [`LONG_JOB`] that is being stopped, and returns its stderr.
#[track_caller]
fn assert_stops_and_says_how_to_resume(sandbox: &Sandbox, child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(130), "{said}");
    assert_contains(&said, "the same command resumes");
    assert_contains(&said, &format!("run {LONG_JOB}"));
    assert!(!sandbox.output("pell/summary.json").exists());
    said
}

#[test]
fn a_signal_exits_130_and_says_how_to_resume() {
    for name in ["INT", "TERM", "USR1"] {
        let sandbox = Sandbox::new();
        let child = under_way(&sandbox, LONG_JOB);
        signal(&child, name);
        let said = assert_stops_and_says_how_to_resume(&sandbox, child);
        assert!(!said.contains("time limit;"), "{said}");
    }
}

#[test]
fn the_time_limit_exits_130_and_says_how_to_resume() {
    let sandbox = Sandbox::new();
    let child = start(&sandbox, &format!("{LONG_JOB} --time-limit 500ms"));
    assert_contains(&assert_stops_and_says_how_to_resume(&sandbox, child), "time limit;");
}

#[test]
fn a_hang_up_and_closed_pipes_do_not_end_a_run() {
    let sandbox = Sandbox::new();
    let mut child = under_way(&sandbox, "pell --set board=12x3 --threads 1");
    drop(child.stdout.take());
    drop(child.stderr.take());
    signal(&child, "HUP");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(sandbox.summary("pell")["figures"]["tilings"], 27_932_752);
}

#[test]
fn a_live_run_shows_in_status_turns_away_a_second_and_lets_parts_in() {
    let sandbox = Sandbox::new();
    let mut holder = under_way(&sandbox, LONG_JOB);
    signal(&holder, "STOP");
    let status = sandbox.json(0, "status data/runs/pell");
    let refusal = sandbox.command("run pell").output().unwrap();
    let part = sandbox.command("run pell --stage tilings --part 47/48").output().unwrap();
    holder.kill().unwrap();
    holder.wait().unwrap();

    assert_eq!(status["state"], "running", "{status}");
    assert_eq!(status["workers"][0]["pid"], holder.id(), "{status}");
    assert_eq!(status["stages"][1]["tasks"], 48);
    assert!(status["stages"][1]["tasks_per_second"].as_f64() > Some(0.0));
    assert!(
        status["stages"][2]["seconds_left"].as_f64() > Some(0.0),
        "a stage that has not begun is estimated"
    );
    assert_eq!(refusal.status.code(), Some(1));
    assert_contains(
        &String::from_utf8_lossy(&refusal.stderr),
        &format!("process {} on ", holder.id()),
    );
    assert!(part.status.success());
    assert!(sandbox.output("pell/tilings/part-00047.parquet").exists());

    // The dead holder's lock and temporary files are still there, and are in nobody's way.
    assert_eq!(sandbox.json(0, "status data/runs/pell")["state"], "stopped");
    assert!(!files_under(&sandbox.output("pell/checkpoints/tmp")).is_empty());
    fs::remove_file(sandbox.output("pell/placements/part-00000.parquet")).unwrap();
    sandbox.run("pell --stage placements");
    assert!(files_under(&sandbox.output("pell/checkpoints/tmp")).is_empty());
}

#[test]
fn a_failed_write_leaves_nothing_half_written_and_the_run_resumes() {
    let sandbox = sharded();
    let undisturbed = sharded();
    let limited = format!("ulimit -f 100; exec \"$0\" run {SHARDED_JOB}");
    let output = Command::new("sh")
        .args(["-c", &limited, BINARY])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_contains(
        &String::from_utf8_lossy(&output.stderr),
        "cannot write data/runs/pell/tilings/part-",
    );
    for leftovers in ["pell/tilings", "pell/roots", "pell/checkpoints/tmp", "pell/summary.json"] {
        assert!(files_under(&sandbox.output(leftovers)).is_empty(), "{leftovers}");
    }
    sandbox.run(SHARDED_JOB);
    undisturbed.run(SHARDED_JOB);
    assert_eq!(sandbox.contents(), undisturbed.contents());
}

/// The positions between which a task saved one record of its journal.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    from: u128,
    to: u128,
}

impl Span {
    /// The name of a record ends in `-FROM-TO`.
    fn of_record(path: &Path) -> Self {
        let mut numbers = path.to_str().unwrap().rsplit('-');
        let to = numbers.next().unwrap().parse().unwrap();
        let from = numbers.next().unwrap().parse().unwrap();
        Self { from, to }
    }
}

/// Kills `job` whenever it has saved something new, three times. Returns the saves that were seen.
fn kill_after_each_save(sandbox: &Sandbox, run: &str, job: &str) -> BTreeSet<Span> {
    let journals = sandbox.output(run).join("checkpoints/journals");
    let saves =
        || BTreeSet::from_iter(files_under(&journals).iter().map(|path| Span::of_record(path)));
    let mut seen = saves();
    // The tight budgets make a task slow enough to be caught saving on any machine.
    for budget in ["48MiB", "64MiB", "1GiB"] {
        let mut child = start(sandbox, &format!("{job} --memory {budget}"));
        while saves().is_subset(&seen) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        if child.wait().unwrap().success() {
            break;
        }
        seen.extend(saves());
    }
    seen
}

fn assert_each_save_follows_the_last(saves: &BTreeSet<Span>) {
    assert!(saves.len() > 1, "too few saves were seen: {saves:?}");
    let mut position = 0;
    for save in saves {
        assert_eq!(save.from, position, "work was repeated or skipped: {saves:?}");
        position = save.to;
    }
}

#[test]
fn a_long_task_of_edges_resumes_where_it_was() {
    let sandbox = Sandbox::new();
    let undisturbed = Sandbox::new();
    let job = "packing --set puzzle=dominoes.txt";
    let puzzle = "########\n".repeat(4) + &"\n##\n".repeat(16);
    sandbox.write("dominoes.txt", &puzzle);
    undisturbed.write("dominoes.txt", &puzzle);
    undisturbed.run(job);
    assert_each_save_follows_the_last(&kill_after_each_save(&sandbox, "packing", job));

    let last = files_under(&sandbox.output("packing/checkpoints/journals")).pop().unwrap();
    flip_a_bit(&last, 5);
    assert_contains(&sandbox.run(job), last.file_name().unwrap().to_str().unwrap());
    assert_eq!(sandbox.contents(), undisturbed.contents());
}

#[test]
fn progress_that_another_build_saved_is_kept_and_not_used() {
    let sandbox = Sandbox::new();
    let undisturbed = Sandbox::new();
    undisturbed.run("sliding");
    // As release 0.1.0 named and sealed a record: here, of a first layer with no position in it.
    let receipt = undisturbed.output("sliding/checkpoints/receipts/layers/00000.json");
    let receipt: serde_json::Value = serde_json::from_slice(&fs::read(receipt).unwrap()).unwrap();
    let receipt = &receipt["receipt"];
    let identity = serde_json::json!([receipt["manifest"], receipt["task"], "0.1.0"]).to_string();
    let layer = vec![0; 8 * 40];
    let span = [0_u128, 1].map(u128::to_le_bytes);
    let seal = blake3::hash(&[identity.as_bytes(), span.as_flattened(), &layer].concat());
    let name = "data/runs/sliding/checkpoints/journals/layers-00000-0-1";
    sandbox.write(name, [&layer[..], seal.as_bytes()].concat());

    // The task is stopped as it is about to commit, by which time it has saved every layer.
    let disk = Disk::with_hook(|operation| match operation {
        Operation::Rename { to, .. } if to.ends_with("part-00000.parquet") => {
            Err(std::io::ErrorKind::StorageFull.into())
        }
        _ => Ok(()),
    });
    let options = on_disk(RunOptions::new(sandbox.output("")), disk);
    let warnings = Mutex::new(Vec::new());
    let observe = |event: Event| {
        if let Event::Damaged(error) = event {
            warnings.lock().unwrap().push(error.to_string());
        }
    };
    polycensus::run(&[Pipeline::load("sliding").unwrap()], &options, observe).unwrap_err();
    let warnings = warnings.into_inner().unwrap();
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains("may number its steps differently"), "{warnings:?}");
    assert!(sandbox.path(name).exists());

    assert!(!sandbox.run("sliding").contains("warning"));
    assert_eq!(sandbox.contents(), undisturbed.contents());
}

#[test]
fn a_long_task_of_components_resumes_where_it_was() {
    let sandbox = Sandbox::new();
    sandbox.run("apad");
    let expected = sandbox.contents();
    fs::remove_file(sandbox.output("apad/checkpoints/receipts/components/00000.json")).unwrap();
    assert_each_save_follows_the_last(&kill_after_each_save(&sandbox, "apad", "apad"));
    sandbox.run("apad");
    assert_eq!(sandbox.contents(), expected);
}
