//! The estimate of a count, and its check against a sample.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::counting::Counting;
use super::stage;
use crate::engine::{Audit, Findings, Inputs, Resources, StageEstimate, count_estimate};
use crate::error::Result;
use crate::grid::Symmetry;
use crate::puzzles::pell::census::references::reference_keys;
use crate::puzzles::pell::model::Outline;
use crate::puzzles::pell::model::count::Sampler;
use crate::rng::Rng;
use crate::stage_kit::Checked;
use crate::stop::Stop;
use crate::store::TableReader;

const SAMPLES: u64 = 32;

/// Each sample tries about so many placements, and keeps at most so many partial tilings.
const TRIED: usize = 500_000_000;
const MOST_KEPT: usize = 20_000;

/// A count may be so many standard errors from the mean. The samples have a long tail, so this is wide.
const TOLERANCE: f64 = 6.0;

/// Beyond this share of the mean, a few samples outweigh the rest, and the standard error means little.
const LARGEST_ERROR: f64 = 0.15;

impl Audit for Arc<Counting> {
    fn estimate(&self, _: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        Ok(vec![count_estimate(&self.plan(&Stop::new())?, resources)])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        let reader = inputs.table(stage::table());
        let tilings = read_count(self.board, &reader)?;
        findings.figure("tilings", tilings);
        let Some(sampled) = Sampled::of(self.board) else {
            findings.unchecked("the count is not computed again, and this board's bounding box is too large to sample");
            return Ok(());
        };
        if sampled.is_too_rough() {
            findings.unchecked("the count is not computed again, and a sample of this board is too rough to hold it to");
        } else {
            let found = sampled.description();
            let agrees = (tilings as f64 - sampled.mean).abs() <= TOLERANCE * sampled.error;
            Checked::shard(&reader, 0)
                .require(agrees, format_args!("{found}, and not {tilings}"))?;
            findings.passed(found);
            if sampled.error > 0.0 {
                findings.unchecked(
                    "the count is held only to that estimate, and is not computed again",
                );
            }
        }
        Ok(())
    }

    fn reference_keys(&self) -> Vec<String> {
        reference_keys(self.board, &["pell-count", "pell"])
    }
}

fn read_count(board: Outline, reader: &TableReader) -> Result<u128> {
    let mut rows = Vec::new();
    reader.read(|batch| {
        for (&strips, tilings) in batch.int64("strips").iter().zip(batch.text("tilings")) {
            rows.push((strips, tilings.parse::<u128>()));
        }
        Ok(())
    })?;
    let fault = match rows[..] {
        [(strips, Ok(tilings))] if strips == board.strips() as i64 => return Ok(tilings),
        [(_, Ok(_))] => "it has another number of strips",
        [(_, Err(_))] => "tilings is not a number",
        _ => "it must have one row",
    };
    Err(Checked::shard(reader, 0).fault(format!("this is not one count for this board: {fault}")))
}

/// The number of tilings, as independent samples estimate it.
struct Sampled {
    mean: f64,
    /// The standard error of the mean. It is 0 if the samples kept every partial tiling.
    error: f64,
}

impl Sampled {
    fn of(board: Outline) -> Option<Self> {
        // A rectangle has the same sample whichever way it is given.
        let is_wide = board.size().width > board.size().height;
        let upright = if is_wide { board.image(Symmetry::TRANSPOSE) } else { board };
        let sampler = Sampler::new(&upright)?;
        let kept = (TRIED / sampler.placements()).min(MOST_KEPT);
        let sample = |seed| sampler.estimate(kept, &mut Rng::new([seed, 0, 0, 0]));
        let estimates: Vec<f64> = (0..SAMPLES).into_par_iter().map(sample).collect();
        let mean = estimates.iter().sum::<f64>() / SAMPLES as f64;
        let squares: f64 = estimates.iter().map(|estimate| (estimate - mean).powi(2)).sum();
        Some(Self { mean, error: (squares / (SAMPLES * (SAMPLES - 1)) as f64).sqrt() })
    }

    fn is_too_rough(&self) -> bool {
        self.mean == 0.0 || self.error > LARGEST_ERROR * self.mean
    }

    fn description(&self) -> String {
        let Self { mean, error } = *self;
        if error > 0.0 {
            let percent = 100.0 * error / mean;
            format!(
                "a random sample estimates {mean:.3e} tilings, with a standard error of {percent:.1}%"
            )
        } else {
            format!("a plain search counts {mean}")
        }
    }
}
