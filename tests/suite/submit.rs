//! `submit`, with stand-ins for Slurm's commands, and on a real cluster.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{RING, Sandbox, assert_contains, files_under};

/// Notes its arguments, and runs each task of the array at once. The file `reply` says how it prints the id.
const SBATCH: &str = r#"#!/bin/sh
bin=$(dirname "$0")
echo "$*" | tr '\n' ' ' >> "$bin/calls"; echo >> "$bin/calls"
cat > "$bin/script"
tasks=0
for option; do
    case $option in
        --array=*) tasks=${option#*=} ;;
        --partition=none) echo "invalid partition" >&2; exit 1 ;;
    esac
done
for range in $(echo "$tasks" | tr , ' '); do
    for task in $(seq "${range%-*}" "${range#*-}"); do
        (cd / && SLURM_ARRAY_TASK_ID=$task sh "$bin/script" >&2) || exit
    done
done
sed "s/ID/$(($(wc -l < "$bin/calls") + 100))/" "$bin/reply"
"#;

/// Lists the file `queue`, or that of another cluster. All its jobs are in a hidden partition.
const SQUEUE: &str = r#"#!/bin/sh
queue=queue
for option; do
    case $option in
        --clusters=*) queue=queue-${option#*=}; echo "CLUSTER: ${option#*=}" ;;
        --all) shows_hidden=yes ;;
    esac
done
[ -z "$shows_hidden" ] || cat "$(dirname "$0")/$queue"
"#;

/// This job has one task in each of its two stages.
const TINY_JOB: &str = "dynasty --set board=2x2 --parts 2";

/// This name would run a command, or split into words, if it were not quoted.
const AWKWARD: &str = "it's \"a\" $(touch PWNED) `touch PWNED`; 50%j &\nEND\nx";

/// A sandbox with stand-ins for Slurm's commands in its folder `bin`.
struct Cluster {
    sandbox: Sandbox,
}

/// What a call of `submit` that succeeded said and did.
struct Submitted {
    stdout: String,
    /// The arguments of each call of `sbatch`.
    calls: Vec<String>,
}

impl Cluster {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        for (name, script) in [("bin/sbatch", SBATCH), ("bin/squeue", SQUEUE)] {
            // Another process writes it, so that no thread of this process holds it open while another forks.
            sandbox.write("bin/source", script);
            Command::new("cp")
                .arg(sandbox.path("bin/source"))
                .arg(sandbox.path(name))
                .status()
                .unwrap();
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        sandbox.write("bin/reply", "ID\n");
        Self { sandbox }
    }

    /// Runs `command` in the sandbox, where it finds the stand-ins first.
    fn output(&self, command: &mut Command) -> Output {
        let path =
            format!("{}:{}", self.sandbox.path("bin").display(), std::env::var("PATH").unwrap());
        command.current_dir(self.sandbox.path("")).env("PATH", path).output().unwrap()
    }

    fn submit(&self, arguments: &str) -> Submitted {
        let before = self.calls().len();
        let output = self.output(&mut self.sandbox.command(&format!("submit {arguments}")));
        assert!(output.status.success(), "{output:?}");
        let stdout = String::from_utf8(output.stdout).unwrap();
        Submitted { stdout, calls: self.calls().split_off(before) }
    }

    /// Submits [`TINY_JOB`], itself or through the script of a dry run.
    fn submit_tiny(&self, is_dry: bool) -> Output {
        if !is_dry {
            return self.output(&mut self.sandbox.command(&format!("submit {TINY_JOB}")));
        }
        self.sandbox.write("dry.sh", self.submit(&format!("{TINY_JOB} --dry-run")).stdout);
        self.output(Command::new("sh").arg("dry.sh"))
    }

    fn calls(&self) -> Vec<String> {
        fs::read_to_string(self.sandbox.path("bin/calls"))
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

/// What follows `name` in a call's arguments, or nothing.
fn option<'a>(call: &'a str, name: &str) -> &'a str {
    call.split(' ').find_map(|word| word.strip_prefix(name)).unwrap_or_default()
}

/// The indices and the dependency of each call.
fn arrays(calls: &[String]) -> Vec<[&str; 2]> {
    calls.iter().map(|call| [option(call, "--array="), option(call, "--dependency=")]).collect()
}

#[test]
fn a_study_is_one_array_and_a_last_job_that_runs_whatever_befalls_it() {
    let cluster = Cluster::new();
    let job = "latin pell --set order=3 --each board=3x2,4x2,5x2,5x3";
    let calls = cluster.submit(&format!("{job} --parts 3")).calls;
    let chain = [["0-1", ""], ["", "afterok:101"], ["0,2", ""], ["", "afterany:103"]];
    assert_eq!(arrays(&calls)[1..], chain[1..]);
    let whole = Sandbox::new();
    whole.run(job);
    assert_eq!(cluster.sandbox.digest("data/runs/pell"), whole.digest("data/runs/pell"));
    assert!(cluster.submit(&format!("{job} --parts 3")).calls.is_empty());
}

#[test]
fn arrays_are_chained_and_a_repeat_submits_only_what_is_missing() {
    let cluster = Cluster::new();
    let job = "pell --set board=7x4 --parts 3 -- --time=5 -p short";
    let Submitted { stdout: said, calls } = cluster.submit(job);
    let chain = [["0", ""], ["0-2", "afterok:101"], ["0-2", "afterok:102"], ["", "afterok:103"]];
    assert_eq!(arrays(&calls), chain);
    for call in &calls {
        assert_contains(call, " --time=5 -p short ");
    }
    assert_contains(&said, "Job 104");
    let whole = Sandbox::new();
    whole.run("pell --set board=7x4");
    assert_eq!(cluster.sandbox.digest("data/runs/pell"), whole.digest("data/runs/pell"));

    assert_contains(&cluster.submit(job).stdout, "nothing to submit");
    for lost in ["variants/part-00003.parquet", "variants/part-00005.parquet"] {
        fs::remove_file(cluster.sandbox.output("pell").join(lost)).unwrap();
    }
    cluster.sandbox.write("bin/queue", "7\n103\n");
    let Submitted { stdout: said, calls } = cluster.submit(job);
    assert_contains(&said, "jobs 103 are still queued");
    assert!(calls.is_empty());
    let status = |run: &str| {
        String::from_utf8(
            cluster.output(&mut cluster.sandbox.command(&format!("status {run}"))).stdout,
        )
        .unwrap()
    };
    assert_contains(&status("data/runs/pell"), "In Slurm's queue: jobs 103");
    assert!(
        cluster.output(Command::new("cp").args(["-r", "data/runs/pell", "copy"])).status.success()
    );
    assert!(!status("copy").contains("Slurm"), "a copy does not inherit the jobs");
    cluster.sandbox.write("bin/queue", "7\n");
    assert_eq!(arrays(&cluster.submit(job).calls), [["0,2", ""], ["", "afterok:105"]]);
    assert_eq!(cluster.sandbox.digest("data/runs/pell"), whole.digest("data/runs/pell"));
}

#[test]
fn awkward_names_stay_text_in_the_scripts_and_in_a_dry_run() {
    for is_dry in [false, true] {
        let cluster = Cluster::new();
        let sandbox = &cluster.sandbox;
        let [pipeline, puzzle] = ["toml", "txt"].map(|kind| format!("{AWKWARD}.{kind}"));
        sandbox.write(&pipeline, "family = 'packing'");
        sandbox.write(&puzzle, RING);
        let mut command = sandbox.command("submit --parts 2");
        command.args([&pipeline, "--out", AWKWARD, "--set", &format!("puzzle={puzzle}")]);
        if is_dry {
            command.arg("--dry-run");
        }
        command.args(["--", &format!("--comment={AWKWARD}")]);
        let mut output = cluster.output(&mut command);
        if is_dry {
            assert!(cluster.calls().is_empty());
            assert!(!sandbox.path(AWKWARD).exists());
            sandbox.write("dry.sh", &output.stdout);
            output = cluster.output(Command::new("sh").arg("dry.sh"));
        }
        assert!(output.status.success(), "{output:?}");
        assert!(polycensus::verify(sandbox.path(AWKWARD).join(AWKWARD)).unwrap().is_ok());
        assert!(files_under(&sandbox.path("")).iter().all(|path| !path.ends_with("PWNED")));
        let calls = cluster.calls();
        assert!(calls[0].contains("50%%j"), "{calls:?}");
        assert!(calls[4].contains("--dependency=afterok:104"), "{calls:?}");
    }
}

#[test]
fn jobs_on_another_cluster_are_chained_found_and_cancelled_there() {
    for is_dry in [true, false] {
        let cluster = Cluster::new();
        cluster.sandbox.write("bin/reply", "ID;far\n");
        assert!(cluster.submit_tiny(is_dry).status.success());
        let calls = cluster.calls();
        let clusters = Vec::from_iter(calls.iter().map(|call| option(call, "--clusters=")));
        assert_eq!(clusters, ["", "far", "far"]);
        assert_eq!(option(&calls[2], "--dependency="), "afterok:102");
        if is_dry {
            continue;
        }

        fs::remove_file(cluster.sandbox.output("dynasty/summary.json")).unwrap();
        cluster.sandbox.write("bin/queue", "101\n");
        cluster.sandbox.write("bin/queue-far", "102\n103\n");
        let Submitted { stdout: said, calls } = cluster.submit(TINY_JOB);
        assert_contains(&said, "jobs 102 103 are still queued");
        assert!(said.replace('\'', "").contains("scancel --clusters=far 102 103\n"), "{said}");
        assert!(calls.is_empty());
        let status = cluster.output(&mut cluster.sandbox.command("status data/runs/dynasty"));
        assert_contains(&String::from_utf8_lossy(&status.stdout), "queue: jobs 102 103");
    }
}

#[test]
fn the_id_is_found_among_a_site_s_own_lines() {
    let replies = [
        "ID\n5000 core-hours left\n",
        "Welcome to cluster 7\r\n ID \r\n\r\n",
        "Submitted batch job ID\nYou have 12 jobs\n",
        "Submitted batch job ID on cluster far\n",
    ];
    for reply in replies {
        for is_dry in [false, true] {
            let cluster = Cluster::new();
            cluster.sandbox.write("bin/reply", reply);
            assert!(cluster.submit_tiny(is_dry).status.success(), "{reply}");
            let chain = [["0", ""], ["0", "afterok:101"], ["", "afterok:102"]];
            assert_eq!(arrays(&cluster.calls()), chain, "{reply}");
        }
    }
}

#[test]
fn a_reply_without_one_id_ends_the_submission() {
    for reply in ["5000 core-hours left\n", "ID\n5000\n", ""] {
        for is_dry in [false, true] {
            let cluster = Cluster::new();
            cluster.sandbox.write("bin/reply", reply);
            let output = cluster.submit_tiny(is_dry);
            let complaint = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(1), "{reply}");
            assert_contains(&complaint, "job id");
            assert_contains(&complaint, &reply.replace("ID", "101"));
            assert_eq!(cluster.calls().len(), 1);
        }
    }
}

#[test]
fn the_lesser_of_slurm_s_two_grants_of_memory_holds() {
    let sandbox = Sandbox::new();
    for (per_node, per_cpu) in [("9000", "100"), ("400", "9000"), ("0", "100")] {
        let mut command = sandbox.command("plan dynasty --set board=2x2 --json");
        command.env("SLURM_MEM_PER_NODE", per_node);
        command.env("SLURM_MEM_PER_CPU", per_cpu).env("SLURM_CPUS_ON_NODE", "4");
        let plan: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!(plan["memory_limit_bytes"], 200 << 20, "half of 400 MiB");
    }
}

#[test]
fn logs_are_appended_to_and_a_signal_goes_to_the_script() {
    let cases = [
        ("--signal=USR1@60", "--signal=B:USR1@60"),
        ("--signal USR1", "--signal B:USR1"),
        ("--signal=R:10@5", "--signal=BR:10@5"),
        ("--signal=B:USR1@60", "--signal=B:USR1@60"),
    ];
    for (given, sent) in cases {
        let calls = Cluster::new().submit(&format!("{TINY_JOB} -- {given}")).calls;
        assert_eq!(calls.len(), 3);
        for call in calls {
            assert_contains(&call, &format!(" {sent} "));
            assert_eq!(option(&call, "--open-mode="), "append");
        }
    }
}

#[test]
fn a_stage_gets_no_more_jobs_than_it_has_tasks() {
    let cluster = Cluster::new();
    let calls = cluster.submit("pell --set board=7x3 --parts 20000").calls;
    let sizes = Vec::from_iter(calls.iter().map(|call| option(call, "--array=")));
    assert_eq!(sizes, ["0", "0-3", "0-3", ""]);
    assert_eq!(cluster.sandbox.json(0, "status data/runs/pell")["stages"][1]["tasks"], 4);
}

#[test]
fn what_sbatch_refuses_is_passed_on() {
    let cluster = Cluster::new();
    let output =
        cluster.output(&mut cluster.sandbox.command("submit pell --parts 2 -- --partition=none"));
    assert_eq!(output.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "invalid partition");

    let sandbox = Sandbox::new();
    let output =
        sandbox.command("submit pell --parts 2").env("PATH", sandbox.path("")).output().unwrap();
    assert_contains(&String::from_utf8_lossy(&output.stderr), "cannot find sbatch");
    assert!(!sandbox.path("data").exists());
}

#[test]
#[ignore = "needs root: scripts/loopback-slurm cargo test --offline -- --ignored slurm"]
fn a_slurm_cluster_that_loses_a_node_gives_the_digest_of_one_machine() {
    let cluster = std::env::var("LOOPBACK_SLURM").expect("run it under scripts/loopback-slurm");
    let call = |line: &str| {
        String::from_utf8(Command::new("sh").args(["-c", line]).output().unwrap().stdout).unwrap()
    };
    let wait_for = |what: &str, condition: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !condition() {
            assert!(start.elapsed() < Duration::from_secs(600), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    let sandbox = Sandbox::new();
    let out = "it's a \"50%j\" $HOME";
    let run = sandbox.path(out).join("pell");
    let submit = || {
        let output = sandbox
            .command("submit pell --parts 2")
            .args(["--out", out, "--", "--time=20", "--signal=USR1@60"])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    submit();
    assert_contains(&submit(), "still queued");

    let committed = || files_under(&run.join("checkpoints/receipts/tilings")).len();
    wait_for("both nodes to be at work", &|| {
        committed() > 8 && polycensus::status(&run).unwrap().to_json()["workers"][1].is_object()
    });
    assert_contains(
        &call("squeue --noheader --nodelist=n2 --states=running --format=%j"),
        "pell-tilings",
    );
    call(&format!("kill -9 $(cat '{cluster}/n2.pid')"));
    wait_for("the queue to empty", &|| {
        call("squeue --noheader --states=pending,running").is_empty()
    });

    assert_contains(&call("sinfo --noheader --nodes=n2 --format=%T"), "down");
    let logs = files_under(&run.join("logs"));
    let starts_in = |log| fs::read_to_string(log).unwrap().matches(" (tilings ").count();
    assert_eq!(logs.iter().map(starts_in).sum::<usize>(), 3, "the lost part ran again");
    assert!(logs.iter().any(|log| log.to_str().unwrap().contains("slurm-finish")), "{logs:?}");
    assert_contains(&submit(), "nothing to submit");
    sandbox.run("pell");
    fs::rename(&run, sandbox.path("from-slurm")).unwrap();
    assert_eq!(sandbox.digest("from-slurm"), sandbox.digest("data/runs/pell"));
}
