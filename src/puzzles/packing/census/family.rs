//! Gives the engine the stages of a packing census, and their audit.

use std::time::Duration;

use super::parameters::{
    Parameters, load_any_puzzle, parse_max_swap, reference_keys, stages_independent_of,
};
use super::{any, check, components, configurations, edges, estimate, placements, views};
use crate::engine::{
    Audit, Family, Findings, Inputs, Job, Resources, Settings, StageEstimate, View,
};
use crate::error::Result;
use crate::puzzles::packing::model::AnyPuzzle;

pub const FAMILY: Family = Family {
    name: "packing",
    settings: &[("puzzle", "apad"), ("max_swap", "2"), ("diameters", "auto")],
    stages: &[
        placements::PLACEMENTS,
        configurations::CONFIGURATIONS,
        edges::EDGES,
        components::COMPONENTS,
    ],
    job,
};

fn job(settings: &Settings) -> Result<Job> {
    let stated = settings.parse("puzzle", |setting| load_any_puzzle(setting, None))?;
    if stated.has_ranges() || stated.area_obstacle().is_some() {
        return Ok(any::job(stated, settings.parse("max_swap", parse_max_swap)?));
    }
    let mut parameters =
        Parameters::parse(settings.parse("puzzle", |_| stated.fixed())?, settings)?;
    parameters.title = stated.title;
    let puzzle = &parameters.puzzle;
    Ok(Job {
        settings: parameters.canonical(),
        stages: vec![
            Box::new(placements::PlacementsStage { puzzle: puzzle.clone() }),
            Box::new(configurations::ConfigurationsStage { puzzle: puzzle.clone() }),
            Box::new(edges::EdgesStage { puzzle: puzzle.clone(), max_swap: parameters.max_swap }),
            Box::new(components::ComponentsStage { parameters: parameters.clone() }),
        ],
        audit: Box::new(parameters),
    })
}

impl Audit for Parameters {
    fn estimate(&self, effort: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        estimate::estimate(self, effort, resources)
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        check::check(self, inputs, findings)
    }

    fn views(&self) -> Vec<View> {
        views::views(&self.puzzle)
    }

    fn title(&self) -> Option<String> {
        self.title.clone()
    }

    fn cautions(&self) -> Vec<String> {
        self.puzzle.cautions(&self.puzzle.placements())
    }

    fn stages_independent_of(&self, key: &str) -> usize {
        stages_independent_of(key)
    }

    fn reference_keys(&self) -> Vec<String> {
        reference_keys(&AnyPuzzle::from(&self.puzzle))
    }
}
