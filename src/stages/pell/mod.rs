//! The Pell census: `placements`, `tilings` (with `roots`) and `variants` (with `solution_counts`).

mod placements;
mod tilings;
mod variants;

use crate::engine::{Family, Job, Settings};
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
    Ok(Job {
        settings: [("board".to_owned(), board.to_string())].into(),
        stages: vec![
            Box::new(placements::Placements(board)),
            Box::new(tilings::Tilings(board)),
            Box::new(variants::Variants(board)),
        ],
    })
}
