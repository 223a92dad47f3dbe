//! Opens an existing Pell census, for questions and other runs to read.

use std::path::{Path, PathBuf};

use super::family::{FAMILY, census};
use super::keep::Keep;
use crate::engine::Run;
use crate::error::{Error, Result};
use crate::puzzles::pell::model::CensusBoard;
use crate::store::{Goal, RunFolder, list};

pub fn not_a_pell_run(path: &Path) -> Error {
    Error::input(format!("{}: this is not a pell run", path.display()))
}

pub fn board_of(folder: &RunFolder) -> Result<CensusBoard> {
    let manifest = folder.manifest();
    let board = manifest.settings.get("board").and_then(|board| board.parse().ok());
    match board {
        Some(board) if manifest.family == FAMILY.name => Ok(board),
        _ => Err(not_a_pell_run(folder.path())),
    }
}

/// As [`board_of`], for a reader that needs a row for each class.
pub fn board_of_whole(folder: &RunFolder) -> Result<CensusBoard> {
    let board = board_of(folder)?;
    if Keep::of_run(folder) == Keep::Witnesses {
        return Err(Error::input(format!(
            "{} keeps only witnesses, and this needs the row for each tiling that keep=all writes",
            folder.path().display()
        )));
    }
    Ok(board)
}

pub fn open_census(path: &Path) -> Result<(Run, CensusBoard)> {
    let folder = RunFolder::existing(path)?;
    let board = board_of_whole(&folder)?;
    let goal = Goal { name: FAMILY.name.to_owned(), stages: FAMILY.stages.len(), title: None };
    Ok((Run { goal, folder, job: census(board, Keep::All) }, board))
}

/// If `path` is a study, the folder of its census of `board` that has every row.
pub fn census_in_study(path: &Path, board: CensusBoard) -> Option<PathBuf> {
    if !RunFolder::is_study(path) {
        return None;
    }
    let is_wanted = |run: &PathBuf| open_census(run).is_ok_and(|(_, its_board)| its_board == board);
    list(path).ok()?.into_iter().find(is_wanted)
}
