//! A crash, a power cut or a full disk at every change that a small run makes to the disk, in turn.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use polycensus::internals::{Disk, Operation, on_disk};
use polycensus::{ErrorKind, Event, Pipeline, RunOptions};

use crate::support::{RING, Sandbox, flip_a_bit};

/// What a power cut could still undo.
#[derive(Default)]
struct Unsynced {
    /// Files whose bytes are not synced.
    bytes: BTreeSet<PathBuf>,
    /// New names in folders that are not synced, oldest first.
    names: Vec<PathBuf>,
}

impl Unsynced {
    fn note(&mut self, operation: Operation) {
        match operation {
            Operation::Create(path) | Operation::Write(path) => _ = self.bytes.insert(path.into()),
            Operation::CreateFolder(path) => self.names.push(path.into()),
            Operation::Sync(path) => {
                self.bytes.remove(path);
                self.names.retain(|name| name.parent() != Some(path));
            }
            Operation::Rename { from, to } => {
                if self.bytes.remove(from) {
                    self.bytes.insert(to.into());
                }
                self.names.push(to.into());
            }
            Operation::Remove(_) => {}
        }
    }

    /// Loses all unsynced bytes, and the unsynced names that `is_lost` picks.
    fn cut_power(&self, is_lost: impl Fn(&Path) -> bool) {
        for path in self.bytes.iter().filter(|path| path.is_file()) {
            fs::write(path, "").unwrap();
        }
        for path in self.names.iter().filter(|path| is_lost(path)) {
            let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// The process dies, and the system goes on.
    Kill,
    /// Unsynced names are lost, but for those of checkpoints: the worst order for a receipt.
    PowerCutKeepingReceipts,
    PowerCut,
    /// Only removals still work.
    FullDisk,
    /// One operation fails, and the next works.
    PassingError,
}

#[derive(Default)]
struct History {
    operations: usize,
    unsynced: Unsynced,
}

struct Subject {
    sandbox: Sandbox,
    pipeline: Pipeline,
}

impl Subject {
    fn new(name: &str) -> Self {
        let (sandbox, mut pipeline) = (Sandbox::new(), Pipeline::load(name).unwrap());
        sandbox.write("ring.txt", RING);
        match name {
            "pell" => pipeline.set("board", "7x3").unwrap(),
            _ => pipeline.set("puzzle", sandbox.path("ring.txt").to_str().unwrap()).unwrap(),
        }
        Self { sandbox, pipeline }
    }

    /// Returns the outcome, and the tasks that were reported as committed.
    fn run(&self, disk: Disk, threads: usize) -> (Result<(), polycensus::Error>, usize) {
        let mut options = RunOptions::new(self.sandbox.output(""));
        (options.threads, options.skip_disk_check) = (Some(threads), true);
        let progress = Mutex::new(Vec::new());
        let outcome = polycensus::run(
            std::slice::from_ref(&self.pipeline),
            &on_disk(options, disk),
            |event| match event {
                Event::Progress { stage, .. } => progress.lock().unwrap().push(stage.to_owned()),
                damage => panic!("a fault must leave nothing half done: {damage:?}"),
            },
        );
        // The first report of each stage is not of a commit.
        let progress = progress.into_inner().unwrap();
        (outcome.map(drop), progress.len() - BTreeSet::from_iter(&progress).len())
    }
}

/// Fails operation number `at`, and whatever else `fault` implies.
fn faulty_disk(fault: Fault, at: usize, history: &Arc<Mutex<History>>) -> Disk {
    let history = Arc::clone(history);
    Disk::with_hook(move |operation| {
        let mut history = history.lock().unwrap();
        history.operations += 1;
        match (fault, (history.operations - 1).cmp(&at)) {
            (_, std::cmp::Ordering::Less) | (Fault::PassingError, std::cmp::Ordering::Greater) => {}
            (Fault::FullDisk, _) if matches!(operation, Operation::Remove(_)) => {}
            (Fault::FullDisk, _) => {
                return Err(io::Error::new(io::ErrorKind::StorageFull, "the cause"));
            }
            _ => return Err(io::Error::other("the cause")),
        }
        history.unsynced.note(operation);
        Ok(())
    })
}

fn fail_every_operation_in_turn(name: &str, fault: Fault) {
    let undisturbed = Subject::new(name);
    let tasks = undisturbed.run(Disk::default(), 1).1;
    let expected = undisturbed.sandbox.contents();
    for at in 0.. {
        let (subject, history) = (Subject::new(name), Arc::default());
        let (outcome, committed) = subject.run(faulty_disk(fault, at, &history), 1);
        let history = history.lock().unwrap();
        if history.operations <= at {
            assert!(at > 15 * tasks, "the seam sees every step of a commit");
            return;
        }
        let place = format!("{name}, {fault:?} at operation {at}");
        // Only the log and the tidying up may fail without ending the run.
        if let Err(error) = outcome {
            let names_both = error.to_string().contains("/data/runs")
                && error.to_string().ends_with("the cause");
            assert!(
                (names_both || at < 4) && error.kind() == ErrorKind::System,
                "{place}: {error}"
            );
        }
        match fault {
            Fault::PowerCut => history.unsynced.cut_power(|_| true),
            Fault::PowerCutKeepingReceipts => {
                history.unsynced.cut_power(|path| !path.iter().any(|part| part == "checkpoints"))
            }
            _ => {}
        }
        if subject.sandbox.output(name).join("summary.json").exists() {
            assert_eq!(subject.sandbox.contents(), expected, "{place}: a partial run looks whole");
        }
        let (outcome, redone) = subject.run(Disk::default(), 2);
        outcome.unwrap_or_else(|error| panic!("{place}: {error}"));
        assert!(committed + redone <= tasks, "{place}: a committed task was lost");
        assert_eq!(subject.sandbox.contents(), expected, "{place}");
    }
}

#[test]
fn a_crash_at_any_operation_loses_no_committed_task() {
    fail_every_operation_in_turn("pell", Fault::Kill);
    fail_every_operation_in_turn("packing", Fault::Kill);
}

#[test]
fn a_power_cut_at_any_operation_loses_no_committed_task() {
    fail_every_operation_in_turn("pell", Fault::PowerCut);
    fail_every_operation_in_turn("packing", Fault::PowerCutKeepingReceipts);
}

#[test]
fn a_full_disk_or_an_error_at_any_operation_is_named_and_the_run_resumes() {
    fail_every_operation_in_turn("pell", Fault::FullDisk);
    fail_every_operation_in_turn("packing", Fault::PassingError);
}

#[test]
fn a_shard_that_goes_bad_during_the_run_is_rebuilt_and_never_trusted() {
    let undisturbed = Subject::new("pell");
    undisturbed.run(Disk::default(), 1).0.unwrap();
    // Before the next stage has checked it, and after.
    for moment in [("tilings", 2), ("variants", 0)] {
        let subject = Subject::new("pell");
        let shard = subject.sandbox.output("pell/tilings/part-00000.parquet");
        let damage = Mutex::new(Vec::new());
        let mut options = RunOptions::new(subject.sandbox.output(""));
        options.threads = Some(1);
        let observe = |event: Event| match (event, damage.lock().unwrap()) {
            (Event::Progress { stage, done, .. }, seen)
                if (stage, done) == moment && seen.is_empty() =>
            {
                // File times may be as coarse as the clock's tick.
                std::thread::sleep(std::time::Duration::from_millis(20));
                flip_a_bit(&shard, 9_000);
            }
            (Event::Damaged(error), mut seen) => seen.push(error.to_string()),
            _ => {}
        };
        polycensus::run(&[subject.pipeline], &options, observe).unwrap();
        assert!(damage.into_inner().unwrap()[0].contains("tilings/part-00000.parquet"));
        assert_eq!(subject.sandbox.contents(), undisturbed.sandbox.contents());
    }
}
