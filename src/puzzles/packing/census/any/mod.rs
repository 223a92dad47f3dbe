//! The census of a puzzle with choices. Its rows list their placements, and it has no move graph.

mod rows;
mod stages;
mod views;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::components::{catalogue_table_with, members_table};
use super::configurations::CONFIGURATIONS;
use super::count::COUNTED;
use super::edges;
use super::parameters::{reference_keys, stages_independent_of};
use crate::engine::{Audit, Findings, Inputs, Job, Resources, StageEstimate, TableSize, View};
use crate::error::Result;
use crate::exact_cover::Method;
use crate::puzzles::packing::model::{AnyPuzzle, Marked, Packings};
use crate::stage_kit::cover_listing::CoverListing;
pub use rows::PLACEMENT_LIST;
use rows::Rows;
use stages::{NoGraph, PlacementsStage};

const PLACEMENT_BYTES: f64 = 4.0;

pub fn job(puzzle: AnyPuzzle, max_swap: u8) -> Job {
    let settings = BTreeMap::from([
        ("puzzle".to_owned(), puzzle.to_string()),
        ("max_swap".to_owned(), max_swap.to_string()),
    ]);
    let packings = Arc::new(Packings::new(puzzle));
    let listing = CoverListing {
        counted: COUNTED,
        problem: Arc::new(packings.pose_to_solve(&Marked::default()).problem),
        hints: packings.hints(Method::Auto),
        rows: Arc::new(Rows::new(Arc::clone(&packings))),
    };
    Job {
        settings,
        stages: vec![
            Box::new(PlacementsStage { packings: Arc::clone(&packings) }),
            Box::new(listing.clone()),
            Box::new(NoGraph { tables: vec![edges::table()], max_swap }),
            Box::new(NoGraph {
                tables: vec![members_table(), catalogue_table_with(false)],
                max_swap,
            }),
        ],
        audit: Box::new(AnyAudit { packings, listing }),
    }
}

struct AnyAudit {
    packings: Arc<Packings>,
    listing: CoverListing,
}

impl Audit for AnyAudit {
    fn estimate(&self, _: Duration, _: Resources) -> Result<Vec<StageEstimate>> {
        let one_task =
            |table| StageEstimate { tasks: 1, tables: vec![table], ..StageEstimate::default() };
        let placements = TableSize::about(self.packings.placements.len() as f64, PLACEMENT_BYTES);
        let empty = one_task(TableSize::default());
        Ok(vec![one_task(placements), self.listing.estimate()?, empty.clone(), empty])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        stages::check_placements(&self.packings, inputs, findings)?;
        if inputs.has(CONFIGURATIONS) {
            self.listing.check(inputs, findings)?;
        }
        Ok(())
    }

    fn title(&self) -> Option<String> {
        self.packings.puzzle.title.clone()
    }

    fn cautions(&self) -> Vec<String> {
        let mut cautions = self.packings.cautions();
        let obstacle = self.packings.puzzle.area_obstacle();
        cautions.extend(
            obstacle.map(|obstacle| format!("there is no configuration, since {obstacle}")),
        );
        cautions
    }

    fn stages_independent_of(&self, key: &str) -> usize {
        stages_independent_of(key)
    }

    fn reference_keys(&self) -> Vec<String> {
        reference_keys(&self.packings.puzzle)
    }

    fn views(&self) -> Vec<View> {
        views::views(&self.packings, self.listing.rows.table())
    }
}
