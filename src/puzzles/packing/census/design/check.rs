//! Checks a census of designs: which sets it has, and for a sample of them, every number.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::parameters::Design;
use super::rows::{self, showings};
use crate::engine::{Findings, Inputs, Tally};
use crate::error::{Error, Result};
use crate::puzzles::packing::model::{CellSet, Cut, Pool, Search, Set, Sets, Share, Showing};
use crate::stage_kit::{Checked, scramble};
use crate::stop::Stop;
use crate::store::TableReader;
use crate::text::units::{counted, grouped};

/// One set in so many is searched again, up to a limit.
const SAMPLE_INTERVAL: u64 = 20;
const MOST_SAMPLED: u64 = 1_000;
const MOST_NEAR_MISSES_SEARCHED: usize = 10;

/// The configurations of each date, by the search that any one puzzle gets.
fn search_again(pool: &Pool, set: &Set, stop: &Stop) -> Result<Vec<u64>> {
    let puzzle = pool.puzzle_of(set).fixed().map_err(Error::input)?;
    let placements = puzzle.placements();
    let mut by_windows = BTreeMap::<CellSet, u64>::new();
    let go_on = || stop.check().is_ok();
    Search::new(&puzzle, &placements).run_while(Cut::Steps(0), Share::WHOLE, &go_on, &mut |ids| {
        *by_windows.entry(puzzle.open_cells(&placements, ids)).or_default() += 1;
        true
    });
    stop.check()?;
    Ok(pool
        .targets
        .dates
        .iter()
        .map(|date| by_windows.get(&date.windows).copied().unwrap_or(0))
        .collect())
}

/// What one shard of `sets` holds.
#[derive(Default)]
struct Scanned {
    tally: Tally,
    first_and_last: Vec<Set>,
    sampled: Vec<(Set, Showing)>,
}

/// Sets of one area rise as lists of kinds, in the order of the pool.
fn scan_shard(
    pool: &Pool,
    reader: &TableReader,
    shard: usize,
    sample: &[Set],
    stop: &Stop,
) -> Result<Scanned> {
    let checked = Checked::shard(reader, shard);
    let all_dates = pool.targets.dates.len() as u64;
    let mut scanned = Scanned::default();
    let mut last = Set::new();
    let mut hardest: Option<(Set, Showing)> = None;
    reader.read_shard(shard, |batch| {
        stop.check()?;
        let mut in_batch = Vec::new();
        for (pieces, showing) in showings(batch) {
            let set = pool
                .parse_set(pieces)
                .map_err(|fault| checked.fault(format_args!("{pieces}: {fault}")))?;
            checked.require(
                last < set,
                format_args!("the set {pieces} is repeated, or out of order"),
            )?;
            let agrees = showing.is_complete() == (showing.dates == all_dates);
            checked
                .require(agrees, format_args!("the dates and the fewest of {pieces} disagree"))?;
            if last.is_empty() {
                scanned.first_and_last.push(set.clone());
            }
            let is_hardest = hardest
                .as_ref()
                .is_none_or(|(_, known)| showing.date_configurations < known.date_configurations);
            if sample.binary_search(&set).is_ok() {
                scanned.sampled.push((set.clone(), showing));
            } else if showing.is_complete() && is_hardest {
                hardest = Some((set.clone(), showing));
            }
            in_batch.push(showing);
            last = set;
        }
        scanned.tally.merge(rows::tally(&in_batch));
        Ok(())
    })?;
    scanned.first_and_last.extend(Some(last).filter(|last| !last.is_empty()));
    scanned.sampled.extend(hardest);
    Ok(scanned)
}

/// Some of the pool's sets, rising.
fn sample_of(design: &Design) -> Vec<Set> {
    let sets = Sets::new(&design.pool);
    let wanted = design.sets.div_ceil(SAMPLE_INTERVAL).min(MOST_SAMPLED);
    let mut sample =
        Vec::from_iter((0..wanted as i64).map(|draw| sets.nth(scramble(draw) % design.sets)));
    sample.sort_unstable();
    sample.dedup();
    sample
}

fn check_sets(design: &Design, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
    let pool = &design.pool;
    let reader = inputs.table(rows::sets_table());
    let checked = Checked::table(&reader);
    let sample = sample_of(design);
    let scan = |shard| scan_shard(pool, &reader, shard, &sample, inputs.stop);
    let shards: Vec<Scanned> =
        (0..reader.shards()).into_par_iter().map(scan).collect::<Result<_>>()?;

    let mut tally = Tally::default();
    let mut stored = BTreeMap::from_iter(sample.into_iter().map(|set| (set, None)));
    let mut last = Set::new();
    for mut shard in shards {
        let follows = shard.first_and_last.first().is_none_or(|first| last < *first);
        checked.require(follows, format_args!("two shards overlap"))?;
        last = shard.first_and_last.pop().unwrap_or(last);
        tally.merge(shard.tally);
        stored.extend(shard.sampled.into_iter().map(|(set, showing)| (set, Some(showing))));
    }
    if design.keeps_all {
        let fault =
            format_args!("the pool has {} sets, and this table {}", design.sets, reader.rows());
        checked.require(reader.rows() == design.sets, fault)?;
        for figure in rows::figures(&tally) {
            findings.figure(figure.key, figure.value);
        }
    } else {
        findings.figure("sets", design.sets);
        findings.figure("complete_sets", reader.rows());
    }
    findings.passed(format!("all {} rows are different sets of the pool", grouped(reader.rows())));

    stored.par_iter().try_for_each(|(set, &stored)| {
        let found = Showing::of(search_again(pool, set, inputs.stop)?.into_iter());
        let expected = Some(found).filter(|found| design.keeps_all || found.is_complete());
        checked.require(
            stored == expected,
            format_args!("a search of {} gives other numbers", pool.words(set)),
        )
    })?;
    findings.passed(format!(
        "a search of each of {}, taken at random or the hardest of a shard, gives the same numbers",
        counted(stored.len() as u64, "set")
    ));
    Ok(())
}

fn check_near_misses(pool: &Pool, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
    let reader = inputs.table(rows::near_misses_table());
    let checked = Checked::table(&reader);
    let mut nearest = Vec::new();
    reader.read(|batch| {
        for ((pieces, showing), missing) in showings(batch).zip(batch.text("missing")) {
            nearest.push((pieces.to_owned(), showing, missing.to_owned()));
        }
        nearest.sort_by_key(|(_, showing, _)| std::cmp::Reverse(showing.dates));
        nearest.truncate(MOST_NEAR_MISSES_SEARCHED);
        Ok(())
    })?;
    nearest.par_iter().try_for_each(|(pieces, showing, missing)| {
        let set = pool
            .parse_set(pieces)
            .map_err(|fault| checked.fault(format_args!("{pieces}: {fault}")))?;
        let counts = search_again(pool, &set, inputs.stop)?;
        let missed = pool.targets.dates.iter().zip(&counts).filter(|&(_, &count)| count == 0);
        let missed = Vec::from_iter(missed.map(|(date, _)| date.name.as_str())).join(", ");
        checked
            .require(missed == *missing, format_args!("a search of {pieces} misses other dates"))?;
        let found = Showing::of(counts.into_iter());
        checked.require(found == *showing, format_args!("a search of {pieces} gives other numbers"))
    })?;
    findings.passed(format!(
        "a search agrees on the dates that the {} nearest sets miss",
        nearest.len()
    ));
    Ok(())
}

pub fn check(design: &Design, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
    check_sets(design, inputs, findings)?;
    check_near_misses(&design.pool, inputs, findings)
}
