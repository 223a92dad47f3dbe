//! The Pell census: `placements`, `tilings` (with `roots`) and `variants` (with `solution_counts`).

mod check;
mod check_variants;
mod estimate;
mod finished;
mod highlights;
mod judge;
mod placements;
pub mod puzzles;
mod tilings;
mod variants;
mod views;

use std::time::Duration;

pub use finished::{Row, find_row};
pub use highlights::Highlights;

use crate::engine::{
    Audit, Family, Findings, Inputs, Job, Resources, Settings, StageEstimate, View,
};
use crate::error::Result;
use crate::families::pell::Board;

pub const FAMILY: Family = Family {
    name: "pell",
    settings: &[("board", "6x6")],
    stages: &[placements::PLACEMENTS, tilings::TILINGS, variants::VARIANTS],
    job,
};

fn job(settings: &Settings) -> Result<Job> {
    let board: Board = settings.parse("board", |setting| setting.value.parse())?;
    Ok(census(board))
}

fn census(board: Board) -> Job {
    Job {
        settings: [("board".to_owned(), board.to_string())].into(),
        stages: vec![
            Box::new(placements::Placements(board)),
            Box::new(tilings::Tilings(board)),
            Box::new(variants::Variants(board)),
        ],
        audit: Box::new(Auditor(board)),
    }
}

struct Auditor(Board);

impl Audit for Auditor {
    fn estimate(&self, effort: Duration, _: Resources) -> Result<Vec<StageEstimate>> {
        estimate::estimate(self.0, effort)
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        check::check(self.0, inputs, findings)
    }

    fn views(&self) -> Vec<View> {
        views::views(self.0)
    }

    /// No figure changes when the board is turned.
    fn reference_keys(&self) -> Vec<String> {
        let (width, height) = (self.0.rect().width(), self.0.rect().height());
        vec![format!("/pell/{width}x{height}"), format!("/pell/{height}x{width}")]
    }
}
