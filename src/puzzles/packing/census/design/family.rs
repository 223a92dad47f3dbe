//! Gives the engine the stage of a census of designs, and its audit.

use std::time::Duration;

use super::check::check;
use super::parameters::{ANY_NUMBER, Design};
use super::rows::SETS;
use super::stage::SetsStage;
use crate::engine::{Audit, Family, Findings, Inputs, Job, Resources, Settings, StageEstimate};
use crate::error::Result;
use crate::puzzles::packing::census::parameters::BUILT_IN_POOLS;
use crate::puzzles::packing::model::AnyPuzzle;

pub const DESIGN_FAMILY: Family = Family {
    name: "design",
    settings: &[("puzzle", "apad-pentominoes"), ("pieces", ANY_NUMBER), ("keep", "all")],
    stages: &[SETS],
    job,
};

fn job(settings: &Settings) -> Result<Job> {
    let stage = SetsStage::new(Design::parse(settings)?);
    Ok(Job {
        settings: stage.design.canonical(),
        stages: vec![Box::new(stage.clone())],
        audit: Box::new(stage),
    })
}

impl Audit for SetsStage {
    fn estimate(&self, _: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        Ok(vec![Self::estimate(self, resources)])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        check(&self.design, inputs, findings)
    }

    fn title(&self) -> Option<String> {
        self.design.pool.packings.puzzle.title.clone()
    }

    fn cautions(&self) -> Vec<String> {
        self.design.pool.cautions()
    }

    fn reference_keys(&self) -> Vec<String> {
        let pool = &self.design.pool;
        let mut keys = Vec::new();
        for (name, text) in BUILT_IN_POOLS {
            if AnyPuzzle::parse(text, None).is_ok_and(|built_in| built_in == pool.packings.puzzle) {
                keys.push(match pool.pieces {
                    Some(pieces) => format!("/{name}-{pieces}"),
                    None => format!("/design/{name}"),
                });
            }
        }
        keys
    }
}
