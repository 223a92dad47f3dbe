//! The sliding, Latin and dynasty pipelines on the shared engine: figures, parts, stops and `verify`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use polycensus::internals::{Disk, Operation, on_disk};
use polycensus::{Pipeline, RunOptions};

use crate::forgery::assert_caught;
use crate::main_job::{REFERENCE, assert_holds};
use crate::support::Sandbox;

#[test]
fn runs_give_the_reference_figures() {
    // The two that are left out are the largest.
    for (name, key, largest) in
        [("sliding", "board", "3x4"), ("latin", "order", "7"), ("dynasty", "board", "")]
    {
        for (value, known) in
            REFERENCE[name].as_object().unwrap().iter().filter(|own| own.0 != largest)
        {
            let sandbox = Sandbox::new();
            sandbox.run(&format!("{name} --set {key}={value}"));
            assert_holds(&sandbox.summary(name)["figures"], &known["figures"], value);
            let verdict = sandbox.json(0, &format!("verify data/runs/{name}"));
            assert!(verdict["passed"].to_string().contains("match the reference figures"));
            assert!(
                known.get("digest").is_none_or(|digest| *digest == verdict["digest"]),
                "{verdict:#}"
            );
        }
    }
}

#[test]
fn parts_give_the_files_of_a_whole_run_and_the_plan_foresees_its_tasks() {
    for (job, stages) in [
        ("sliding", &["layers", "parity"][..]),
        ("latin --set order=6", &["squares"]),
        ("dynasty --set board=9x11", &["residues", "patterns"]),
    ] {
        let (whole, parts) = (Sandbox::new(), Sandbox::new());
        let (plan, name) = (whole.json(0, &format!("plan {job}")), job.split(' ').next().unwrap());
        whole.run(job);
        let status = whole.json(0, &format!("status data/runs/{name}"));
        for (index, stage) in stages.iter().enumerate() {
            assert_eq!(plan["stages"][index]["tasks"], status["stages"][index]["done"]);
            for part in ["1/2 --threads 1", "0/2 --memory 48MiB"] {
                parts.run(&format!("{job} --stage {stage} --part {part}"));
            }
        }
        assert_eq!(parts.contents(), whole.contents());
    }
}

#[test]
fn wrong_rows_are_caught() {
    let bump = |column: &mut Vec<u64>| column[0] += 1;
    assert_caught(
        "sliding",
        "--set board=3x2",
        &[
            (
                &|run| run.change("layers", 0, "states", |states| states.swap(3, 9)),
                "a plain search finds other layers",
            ),
            (&|run| run.change("hardest", 0, "depth", bump), "does not need 21 moves"),
            (
                &|run| run.change("reached", 0, "ranks", |ranks| ranks[0] ^= 1),
                "not what the table reached holds",
            ),
            (&|run| run.change("parity", 2, "accepted", bump), "the parity rule disagree"),
        ],
    );
    assert_caught(
        "latin",
        "",
        &[
            (&|run| run.change("squares", 0, "transversals", bump), "the row of square 0"),
            (&|run| run.change("squares", 0, "mates", bump), "the row of square 0"),
        ],
    );
    assert_caught(
        "dynasty",
        "",
        &[
            (
                &|run| run.change("residues", 0, "residue", |residues| residues[2] += 1),
                "a plain search or the ledger disagrees",
            ),
            (
                &|run| run.change("fullest", 0, "blocks", bump),
                "not a legal pattern with the most blocks",
            ),
        ],
    );
}

#[test]
fn a_sliding_search_goes_on_from_its_last_saved_layer() {
    let (whole, stopped, pipeline) =
        (Sandbox::new(), Sandbox::new(), Pipeline::load("sliding").unwrap());
    whole.run("sliding");
    let layers_saved = |most: usize| {
        let saved = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&saved);
        let disk = Disk::with_hook(move |operation| match operation {
            _ if count.load(SeqCst) == most => Err(std::io::Error::other("a crash")),
            Operation::Rename { to, .. } if to.to_string_lossy().contains("layers-00000-") => {
                count.fetch_add(1, SeqCst);
                Ok(())
            }
            _ => Ok(()),
        });
        let options = on_disk(RunOptions::new(stopped.output("")), disk);
        let outcome = polycensus::run(std::slice::from_ref(&pipeline), &options, |_| {});
        (saved.load(SeqCst), outcome.is_ok())
    };
    assert_eq!([10, 15, 99].map(layers_saved), [(10, false), (15, false), (31 - 25, true)]);
    assert_eq!(stopped.contents(), whole.contents());
}
