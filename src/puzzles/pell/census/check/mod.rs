//! Checks the tables of a Pell census with [`PlainRules`].

mod placements;
mod roots;
mod sums;
mod tilings;
mod variants;
mod witnesses;

use std::sync::Mutex;

use rayon::prelude::*;

use self::roots::RootTotals;
use self::tilings::{Classes, TilingChecker};
use super::keep::Keep;
use super::tables;
use crate::engine::{Findings, Inputs, Needs};
use crate::error::Result;
use crate::puzzles::pell::model::{CensusBoard, PlainRules};
use crate::store::BucketReader;
use crate::text::units::grouped;

pub fn check(
    board: CensusBoard,
    keep: Keep,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<()> {
    let rules = PlainRules::new(board);
    placements::check(board, &rules, inputs, findings)?;
    if !inputs.has(tables::TILINGS) {
        return Ok(());
    }
    let (classes, tilings) = check_tilings_stage(board, keep, &rules, inputs, findings)?;
    if !inputs.has(tables::VARIANTS) {
        return Ok(());
    }
    match keep {
        Keep::All => variants::check(board, &rules, &classes, inputs, findings),
        Keep::Witnesses => witnesses::check(board, &rules, tilings, inputs, findings),
    }
}

/// Checks `roots`, and `tilings` if it is kept. Returns the stored classes, and the number of tilings.
fn check_tilings_stage(
    board: CensusBoard,
    keep: Keep,
    rules: &PlainRules,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<(Classes, u64)> {
    let root_reader = inputs.table(tables::roots(board));
    let tiling_checker = (keep == Keep::All).then(|| TilingChecker::new(board, rules, inputs));
    let totals = Mutex::new((Classes::default(), RootTotals::default()));
    let check_shard = |shard: usize| -> Result<()> {
        let mut classes = Classes::default();
        let stored = match &tiling_checker {
            Some(checker) => Some(checker.check_shard(shard, &mut classes)?),
            None => None,
        };
        let roots = roots::check_shard(board, rules, &root_reader, shard, stored)?;
        let (all_classes, all_roots) = &mut *totals.lock().expect("no check has panicked");
        all_classes.merge(classes);
        all_roots.merge(roots);
        Ok(())
    };

    let shards = root_reader.shards();
    let root_rows = root_reader.rows() as usize;
    let footer = shards * (board.strips() + 2) * BucketReader::FOOTER_BYTES_PER_COLUMN;
    let needs = Needs {
        shared: 2 * root_rows,
        fixed: footer + 24 * root_rows / shards,
        ..Needs::default()
    };
    let workers = inputs.resources.allot("verify", needs, shards)?.workers;
    (0..workers)
        .into_par_iter()
        .try_for_each(|worker| (worker..shards).step_by(workers).try_for_each(check_shard))?;

    let (classes, roots) = totals.into_inner().expect("no check has panicked");
    // 1x1 has a tiling and no root.
    let tilings = roots.tilings + u64::from(board.strips() == 1);
    roots.conclude(rules, &root_reader, findings)?;
    findings.figure("tilings", tilings);
    if let Some(checker) = tiling_checker {
        findings.passed(format!(
            "all {} tilings tile the board, agree with the roots, and are each the least of its own class",
            grouped(checker.rows())
        ));
        findings.figure("tiling_classes", checker.rows());
    }
    Ok((classes, tilings))
}
