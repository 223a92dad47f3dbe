//! `pell-count` against plain searches and the census, and through spills and stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use polycensus::internals::pell::{count, outline};
use polycensus::internals::{Disk, Operation, Rng, on_disk};
use polycensus::{Event, Pipeline, RunOptions};

use crate::forgery::assert_caught;
use crate::main_job::REFERENCE;
use crate::oracles::pell::Board;
use crate::oracles::pell_count::tilings;
use crate::support::{Sandbox, assert_contains};

/// A sandbox in which `board` has been counted.
fn counted(board: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pell-count --set board={board}"));
    sandbox
}

/// The digits of the count, on which the summary and the table must agree.
fn count_in(sandbox: &Sandbox) -> String {
    let count = sandbox.summary("pell-count")["figures"]["tilings"].to_string();
    assert_eq!(sandbox.table("pell-count/count").texts("tilings"), [count.as_str()]);
    count
}

/// `source` is where `data/figures.toml` must say that the figure is from.
#[track_caller]
fn assert_matches_reference(board: &str, source: &str) {
    let reference = &REFERENCE["pell"][board];
    let stated = reference["sources"].get("tilings").unwrap_or(&reference["source"]);
    assert_contains(stated.as_str().unwrap(), source);
    assert_eq!(count_in(&counted(board)), reference["figures"]["tilings"].to_string());
}

#[test]
fn counts_are_those_of_the_oracles() {
    for board in ["1x1", "3x1", "2x3", "5x2", "3x5", "7x3"] {
        let sandbox = counted(board);
        assert_eq!(count_in(&sandbox), Board::parse(board).tilings().len().to_string());
        sandbox.digest("data/runs/pell-count");
    }
    for (long, short) in [(120, 1), (14, 2), (33, 2), (39, 2), (12, 3), (22, 3), (7, 4)] {
        let sandbox = counted(&format!("{long}x{short}"));
        assert_eq!(count_in(&sandbox), tilings(long, short).to_string());
    }
}

#[test]
fn counts_are_those_of_the_plain_baseline() {
    for board in ["9x4", "15x3", "6x6"] {
        assert_matches_reference(board, "benches/baselines/pell_census.cpp");
    }
}

/// No plain program has counted 9x5. The figure is from this crate's own census, which lists the
/// tilings, so this shows only that two of its methods agree.
#[test]
fn the_count_of_9x5_is_that_of_our_own_census() {
    assert_matches_reference("9x5", "polycensus");
}

/// Sweeps down the columns of `board` as it stands, with each tiling counted `scale` times.
pub fn swept(board: &str, scale: u128) -> u128 {
    let board = outline(board.parse().unwrap());
    let [header, entry] = count::START;
    let mut layer = vec![header, entry * scale];
    let mut room = Vec::new();
    for index in 0..board.size().area() {
        let place = count::Place::new(&board, index);
        let mut next = Vec::new();
        count::merge(&layer, board.strips(), |record| {
            count::advance(record, place, &mut room, |made| next.extend_from_slice(made));
        });
        layer = next;
    }
    count::total(&layer)
}

/// The stage always sweeps the long way, so it has no small board with seven rows.
#[test]
fn a_sweep_the_short_way_agrees_with_counts_past_64_bits() {
    const SCALE: u128 = u64::MAX as u128;
    for (rows, columns) in [(5, 2), (5, 3), (7, 3), (7, 4)] {
        assert_eq!(swept(&format!("{columns}x{rows}"), SCALE), tilings(rows, columns) * SCALE);
    }
}

/// What one attempt at a sweep did.
#[derive(Debug)]
struct Attempt {
    /// The tasks that it found done when it began.
    done_before: usize,
    spills: usize,
    is_finished: bool,
}

/// Sweeps 9x5 in little memory, on a disk that fails once the sums of `most_records` tasks are saved.
fn attempt(sandbox: &Sandbox, most_records: usize, threads: usize) -> Attempt {
    let records = Arc::new(AtomicUsize::new(0));
    let spills = Arc::new(AtomicUsize::new(0));
    let disk = Disk::with_hook({
        let records = Arc::clone(&records);
        let spills = Arc::clone(&spills);
        move |operation| {
            if records.load(SeqCst) >= most_records {
                return Err(std::io::Error::other("a crash"));
            }
            match operation {
                Operation::Rename { to, .. } if to.to_string_lossy().contains("count-00000-") => {
                    records.fetch_add(1, SeqCst);
                }
                Operation::Write(path) if path.is_dir() => {
                    spills.fetch_add(1, SeqCst);
                }
                _ => {}
            }
            Ok(())
        }
    });
    let mut pipeline = Pipeline::load("pell-count").unwrap();
    pipeline.set("board", "9x5").unwrap();
    let mut options = on_disk(RunOptions::new(sandbox.output("")), disk);
    options.threads = Some(threads);
    options.memory = Some(48 << 20);
    // A part saves every round, and a whole run only as the clock says.
    if most_records < usize::MAX {
        options.stage = Some("count".to_owned());
        options.part = Some("0/1".parse().unwrap());
    }
    let done_before = AtomicUsize::new(usize::MAX);
    let note = |event: Event<'_>| {
        if let Event::Progress { done, .. } = event {
            done_before.fetch_min(done, SeqCst);
        }
    };
    let is_finished = polycensus::run(&[pipeline], &options, note).is_ok();
    Attempt { done_before: done_before.into_inner(), spills: spills.load(SeqCst), is_finished }
}

#[test]
fn a_sweep_that_spills_and_crashes_goes_on_from_what_it_saved() {
    let sandbox = Sandbox::new();
    let mut attempts = Vec::new();
    for (most_records, threads) in [(80, 2), (1, 1), (60, 3), (usize::MAX, 2)] {
        let attempt = attempt(&sandbox, most_records, threads);
        assert_eq!(attempt.is_finished, most_records == usize::MAX);
        attempts.push(attempt);
    }
    assert_eq!(attempts[0].done_before, 0);
    assert!(attempts[1].done_before >= 80, "{attempts:?}");
    assert!(attempts[3].done_before > attempts[1].done_before, "{attempts:?}");
    assert!(attempts.iter().any(|attempt| attempt.spills > 0));
    assert_eq!(sandbox.contents(), counted("9x5").contents());
}

#[test]
fn a_wrong_row_is_caught() {
    assert_caught(
        "pell-count",
        "--set board=5x3",
        &[(&|run| run.change("count", 0, "strips", |column| column[0] += 1), "not one count")],
    );
}

#[test]
fn a_board_that_cannot_be_counted_is_refused() {
    for (board, fault) in [
        ("5x5", "not a triangular"),
        ("15x8", "over the limit"),
        ("17x8", "over the limit"),
        ("68x2", "over the limit"),
    ] {
        let error = Sandbox::new().stderr(2, &format!("run pell-count --set board={board}"));
        assert_contains(&error, fault);
    }
}

#[test]
fn a_rough_sample_is_not_called_a_check() {
    let verdict = counted("60x2").json(0, "verify data/runs/pell-count");
    assert_contains(&verdict["unchecked"].to_string(), "too rough");
    assert!(!verdict["passed"].to_string().contains("sample"), "{verdict}");
}

#[test]
fn a_sample_is_exact_while_it_keeps_all_and_close_when_it_does_not() {
    let sampler = count::Sampler::new(&outline("7x3".parse().unwrap())).unwrap();
    let mut rng = Rng::new([1; 4]);
    let exact = tilings(7, 3) as f64;
    assert_eq!(sampler.estimate(usize::MAX, &mut rng), exact);
    let mean = (0..400).map(|_| sampler.estimate(200, &mut rng)).sum::<f64>() / 400.0;
    assert_ne!(mean, exact, "nothing was dropped");
    assert!((mean / exact - 1.0).abs() < 0.03, "{mean}");
}
