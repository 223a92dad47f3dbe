//! The `pell-count` family: the number of tilings, by a sweep that lists none of them.

mod audit;
mod counting;
mod rounds;
mod stage;
mod sweep;

use std::sync::Arc;

use self::counting::Counting;
use self::sweep::Sweep;
use crate::engine::{CountStage, Family, Job, Resources, Settings, Workspace};
use crate::error::Result;
use crate::puzzles::pell::board_source::read_board;
use crate::puzzles::pell::model::Outline;
use crate::rounds::Runner;
use crate::stop::Stop;

pub const FAMILY: Family =
    Family { name: "pell-count", settings: &[("board", "6x6")], stages: &[stage::COUNT], job };

/// The number of tilings of a board that the sweep takes, as nearly as a float has it.
pub fn tilings(board: Outline, resources: Resources) -> Result<f64> {
    let workspace = Workspace::new(Some(resources.budget()), &Stop::new())?;
    let total = workspace.total(&Sweep::new(board))?;
    Ok(u128::try_from(total).map_or(f64::INFINITY, |total| total as f64))
}

fn job(settings: &Settings) -> Result<Job> {
    let counting = settings.parse("board", |setting| read_board(setting, Counting::read))?;
    let counting = Arc::new(counting);
    Ok(Job {
        settings: [("board".to_owned(), counting.board.to_string())].into(),
        stages: vec![Box::new(CountStage(counting.clone()))],
        audit: Box::new(counting),
    })
}
