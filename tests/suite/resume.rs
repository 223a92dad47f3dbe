//! Checkpoints: what a second command does after a stop, damage, or a change of settings.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::support::{SHARDED_RING, Sandbox, files_under};

/// Two pipelines, in which every stage after the first has several tasks.
const JOB: &str = "pell packing --set board=7x4 --set puzzle=ring.txt";

fn unstarted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", SHARDED_RING);
    sandbox
}

fn finished() -> Sandbox {
    let sandbox = unstarted();
    sandbox.run(JOB);
    sandbox
}

/// The files within `data/runs` that running `arguments` writes.
fn written_by(sandbox: &Sandbox, arguments: &str) -> BTreeSet<PathBuf> {
    let before = sandbox.snapshot();
    sandbox.run(arguments);
    let changed =
        sandbox.snapshot().into_iter().filter(|(path, state)| before.get(path) != Some(state));
    changed.map(|(path, _)| path.strip_prefix("data/runs").unwrap().to_owned()).collect()
}

fn flip_a_bit(path: &PathBuf, from_end: usize) {
    let mut bytes = fs::read(path).unwrap();
    let position = bytes.len() - from_end;
    bytes[position] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn files_do_not_depend_on_threads() {
    let expected = finished().contents();
    for threads in [1, 5] {
        let sandbox = unstarted();
        sandbox.run(&format!("{JOB} --threads {threads}"));
        assert_eq!(sandbox.contents(), expected);
    }
}

#[test]
fn stages_run_one_at_a_time_give_the_same_files() {
    let sandbox = unstarted();
    for (pipeline, stages) in [
        ("pell --set board=7x4", &["placements", "tilings", "variants"][..]),
        ("packing --set puzzle=ring.txt", &["placements", "configurations", "edges", "components"]),
    ] {
        let name = pipeline.split(' ').next().unwrap();
        for stage in stages {
            assert!(!sandbox.output(name).join(stage).exists());
            sandbox.run(&format!("{pipeline} --stage {stage}"));
            assert_eq!(sandbox.summary(name)["complete"], Some(stage) == stages.last());
        }
    }
    assert_eq!(sandbox.contents(), finished().contents());
}

#[test]
fn a_finished_run_is_only_checked() {
    let sandbox = finished();
    assert!(written_by(&sandbox, JOB).is_empty());
    assert!(written_by(&sandbox, "pell --set board=7X4 --stage tilings").is_empty());
}

#[test]
fn only_tasks_without_a_receipt_are_done_again() {
    let sandbox = finished();
    let expected = sandbox.contents();
    fs::remove_file(sandbox.output("pell/checkpoints/receipts/tilings/00001.json")).unwrap();
    sandbox.write("data/runs/pell/checkpoints/tmp/1-1.tmp", "half a shard");
    let redone = [
        "checkpoints/receipts/tilings/00001.json",
        "roots/part-00001.parquet",
        "summary.json",
        "tilings/part-00001.parquet",
    ];
    assert_eq!(
        written_by(&sandbox, JOB),
        redone.map(|path| PathBuf::from("pell").join(path)).into()
    );
    assert_eq!(sandbox.contents(), expected);
}

#[test]
fn damage_to_any_kind_of_file_is_named_and_mended() {
    let sandbox = finished();
    let expected = sandbox.contents();
    let first_of_its_folder =
        |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().ends_with("00000");
    for path in files_under(&sandbox.output("")).into_iter().filter(first_of_its_folder) {
        flip_a_bit(&path, 40);
        let name = path.strip_prefix(sandbox.output("")).unwrap().to_str().unwrap();
        assert!(sandbox.run(JOB).contains(name), "{name}");
        assert_eq!(sandbox.contents(), expected, "{name}");
    }
    fs::remove_dir_all(sandbox.output("pell/roots")).unwrap();
    flip_a_bit(&sandbox.output("packing/summary.json"), 40);
    assert!(sandbox.run(JOB).contains("the shard is missing"));
    assert_eq!(sandbox.contents(), expected);
}

#[test]
fn a_stage_refuses_input_that_is_unfinished_or_damaged() {
    let sandbox = unstarted();
    let variants = "run pell --set board=7x4 --stage variants";
    assert!(sandbox.expect(2, variants).1.contains("needs placements, which is not finished"));
    assert!(!sandbox.path("data").exists());

    sandbox.run(JOB);
    flip_a_bit(&sandbox.output("pell/tilings/part-00001.parquet"), 5_000);
    assert!(sandbox.expect(1, variants).1.contains("tilings/part-00001.parquet"));
    assert!(
        !sandbox.output("pell/summary.json").exists(),
        "a damaged run does not pass for a whole one"
    );
}

#[test]
fn a_stray_shard_is_named_and_left_alone() {
    let sandbox = finished();
    sandbox.write("data/runs/pell/tilings/.DS_Store", "");
    for name in
        ["part-00000 copy.parquet", "part-00000.parquet.bak", "part-00099.parquet", ".x.parquet"]
    {
        let stray = sandbox.output("pell/tilings").join(name);
        fs::copy(sandbox.output("pell/tilings/part-00000.parquet"), &stray).unwrap();
        assert!(sandbox.expect(1, &format!("run {JOB}")).1.contains(name));
        assert!(!sandbox.output("pell/summary.json").exists());
        fs::remove_file(stray).unwrap();
        sandbox.run(JOB);
        assert_eq!(sandbox.summary("pell")["complete"], true);
    }
}

#[test]
fn other_settings_are_refused_by_name_and_nothing_is_touched() {
    let sandbox = finished();
    sandbox.write("other.txt", "##\n\n#");
    sandbox.write("pell.toml", "family = 'packing'");
    sandbox.write("data/runs/notes/todo.txt", "mine");
    sandbox.write("notes.toml", "family = 'pell'");
    let before = sandbox.snapshot();
    for (arguments, difference) in [
        ("apad pell", "its board is 7x4, not 6x6"),
        ("packing --set puzzle=ring.txt --set max_swap=1", "its max_swap is 2, not 1"),
        ("packing --set puzzle=other.txt", "its puzzle is a different one"),
        ("pell.toml", "its family is pell, not packing"),
        ("notes.toml", "is not empty"),
    ] {
        let (_, error) = sandbox.expect(2, &format!("run {arguments}"));
        assert!(error.contains(difference), "{error}");
    }
    assert!(sandbox.snapshot() == before && !sandbox.output("apad").exists());
}

#[test]
fn a_newer_format_is_refused() {
    let sandbox = unstarted();
    sandbox.write("data/runs/pell/checkpoints/manifest.json", r#"{"format": 2}"#);
    assert!(sandbox.expect(2, "run pell").1.contains("has format 2"));
}

#[test]
fn a_second_run_on_a_folder_is_turned_away() {
    let sandbox = unstarted();
    sandbox.run("pell --set board=5x3 --stage placements");
    let lock = fs::File::open(sandbox.output("pell/checkpoints/lock")).unwrap();
    lock.lock().unwrap();
    assert!(sandbox.expect(1, "run pell --set board=5x3").1.contains("another run is writing"));
    lock.unlock().unwrap();
    sandbox.run("pell --set board=5x3");
}

#[cfg(unix)]
mod signals {
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::support::BINARY;

    fn receipts(sandbox: &Sandbox) -> usize {
        ["pell", "packing"]
            .iter()
            .map(|run| files_under(&sandbox.output(run).join("checkpoints/receipts")).len())
            .sum()
    }

    /// Starts a run, and returns once it has committed a task or ended.
    fn advance(sandbox: &Sandbox, arguments: &str) -> Child {
        let before = receipts(sandbox);
        let mut command = sandbox.command(&format!("run {arguments}"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        while receipts(sandbox) == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        child
    }

    #[test]
    fn a_run_killed_after_every_task_ends_with_the_same_files() {
        let (sandbox, undisturbed) = (unstarted(), finished());
        let mut kills = 0;
        while receipts(&sandbox) < receipts(&undisturbed) {
            let mut child = advance(&sandbox, &format!("{JOB} --threads {}", 1 + kills % 2));
            child.kill().unwrap();
            assert!(matches!(child.wait().unwrap().code(), None | Some(0)));
            kills += 1;
        }
        sandbox.run(JOB);
        assert!(kills > 1);
        assert_eq!(sandbox.contents(), undisturbed.contents());
    }

    #[test]
    fn an_interrupt_exits_130_and_says_how_to_resume() {
        for signal in ["INT", "TERM"] {
            let sandbox = unstarted();
            let child = advance(&sandbox, "pell --threads 1");
            assert!(
                Command::new("sh")
                    .args(["-c", &format!("kill -{signal} {}", child.id())])
                    .status()
                    .unwrap()
                    .success()
            );
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(130));
            assert!(String::from_utf8_lossy(&output.stderr).contains("the same command resumes"));
        }
    }

    #[test]
    fn a_failed_write_leaves_nothing_half_written_and_the_run_resumes() {
        let sandbox = unstarted();
        let limited = format!("ulimit -f 100; trap '' XFSZ; exec \"$0\" run {JOB}");
        let output = Command::new("sh")
            .args(["-c", &limited, BINARY])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8_lossy(&output.stderr)
                .contains("cannot write data/runs/pell/tilings/part-")
        );
        for leftovers in ["pell/tilings", "pell/roots", "pell/checkpoints/tmp", "pell/summary.json"]
        {
            assert!(files_under(&sandbox.output(leftovers)).is_empty(), "{leftovers}");
        }
        sandbox.run(JOB);
        assert_eq!(sandbox.contents(), finished().contents());
    }
}
