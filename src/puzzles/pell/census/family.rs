//! The `pell` family: its settings, and the job that they make.

use std::time::Duration;

use super::keep::Keep;
use super::placements::Placements;
use super::references::reference_keys;
use super::tilings::Tilings;
use super::variants::Variants;
use super::witnesses::Witnesses;
use super::{check, estimate, tables, views};
use crate::engine::{
    Audit, Family, Findings, Inputs, Job, Resources, Settings, Stage, StageEstimate, View,
};
use crate::error::Result;
use crate::puzzles::pell::board_source::read_board;
use crate::puzzles::pell::model::{CensusBoard, PlacementId, placements};
use crate::text::units::grouped;

pub const DEFAULT_BOARD: &str = "6x6";

pub const FAMILY: Family = Family {
    name: "pell",
    settings: &[("board", DEFAULT_BOARD), ("keep", "all")],
    stages: &[tables::PLACEMENTS, tables::TILINGS, tables::VARIANTS],
    job,
};

pub fn parse_board(text: &str) -> std::result::Result<CensusBoard, String> {
    let board: CensusBoard = text.parse()?;
    // The ids fit on every rectangle, but a drawing of 55 cells may be rounder than 11x5.
    if !board.outline().is_rectangle() {
        let count = placements(board).len();
        let limit = usize::from(PlacementId::MAX);
        if count > limit {
            return Err(format!(
                "this board has {} placements, over the limit of {} for a census; pell-count can count its tilings",
                grouped(count),
                grouped(limit)
            ));
        }
    }
    Ok(board)
}

fn job(settings: &Settings) -> Result<Job> {
    let board = settings.parse("board", |setting| read_board(setting, parse_board))?;
    let keep = settings.parse("keep", |setting| setting.value.parse())?;
    Ok(census(board, keep))
}

pub fn census(board: CensusBoard, keep: Keep) -> Job {
    let mut settings = Vec::new();
    if keep == Keep::Witnesses {
        settings.push(("keep".to_owned(), "witnesses".to_owned()));
    }
    settings.push(("board".to_owned(), board.to_string()));
    let last_stage: Box<dyn Stage> = match keep {
        Keep::All => Box::new(Variants { board }),
        Keep::Witnesses => Box::new(Witnesses { board }),
    };
    Job {
        settings: settings.into_iter().collect(),
        stages: vec![Box::new(Placements { board }), Box::new(Tilings { board, keep }), last_stage],
        audit: Box::new(Auditor { board, keep }),
    }
}

struct Auditor {
    board: CensusBoard,
    keep: Keep,
}

impl Audit for Auditor {
    fn estimate(&self, effort: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        estimate::estimate(self.board, self.keep, effort, resources)
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        check::check(self.board, self.keep, inputs, findings)
    }

    fn views(&self) -> Vec<View> {
        views::views(self.board)
    }

    fn stages_independent_of(&self, key: &str) -> usize {
        usize::from(key == "keep")
    }

    fn reference_keys(&self) -> Vec<String> {
        reference_keys(self.board.outline(), &[FAMILY.name])
    }
}
