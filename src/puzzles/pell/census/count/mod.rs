//! The `pell-count` family: the number of tilings, by a sweep that lists none of them.

mod audit;
mod counting;
mod rounds;
mod stage;
mod sweep;

use std::sync::Arc;

use self::counting::Counting;
use crate::engine::{CountStage, Family, Job, Settings};
use crate::error::Result;
use crate::puzzles::pell::board_source::read_board;

pub const FAMILY: Family =
    Family { name: "pell-count", settings: &[("board", "6x6")], stages: &[stage::COUNT], job };

fn job(settings: &Settings) -> Result<Job> {
    let counting = settings.parse("board", |setting| read_board(setting, Counting::read))?;
    let counting = Arc::new(counting);
    Ok(Job {
        settings: [("board".to_owned(), counting.board.to_string())].into(),
        stages: vec![Box::new(CountStage(counting.clone()))],
        audit: Box::new(counting),
    })
}
