//! The configurations of a run, by their ids.

use std::path::Path;

use super::configuration::Configuration;
use crate::engine::Run;
use crate::error::{Error, Result};
use crate::puzzles::packing::census::{find_id, open_run, read_placed};
use crate::puzzles::packing::model::AnyPuzzle;
use crate::puzzles::packing::questions::loaded::Loaded;

fn puzzle_of(run: &Run) -> Result<Loaded> {
    Ok(Loaded::new(AnyPuzzle::parse(&run.job.settings["puzzle"], None).map_err(Error::input)?))
}

/// The configuration that has this `configuration_id` in a `packing` run.
///
/// # Errors
/// If `run` has no finished `configurations`, or none with that id.
///
/// ```
/// use polycensus::{Pipeline, RunOptions, packing};
///
/// # let out = tempfile::tempdir()?;
/// let mut census = Pipeline::load("packing")?;
/// census.set("puzzle", "###\n###\n\npieces L3 I2")?;
/// let summaries = polycensus::run(&[census], &RunOptions::new(out.path()), |_event| {})?;
/// let seventh = packing::stored(summaries[0].folder(), 7)?;
/// assert_eq!(packing::find(summaries[0].folder(), &seventh)?, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn stored(run: impl AsRef<Path>, id: i64) -> Result<Configuration> {
    let run = open_run(run.as_ref())?;
    Ok(Configuration { puzzle: puzzle_of(&run)?, placed: read_placed(&run, id)? })
}

/// The `configuration_id` of a configuration in a `packing` run. Its turned and mirrored images have ids of their
/// own. It reads the whole table, on every thread of the current Rayon pool.
///
/// # Errors
/// If `run` has no finished `configurations`, or is of another puzzle.
pub fn find(run: impl AsRef<Path>, configuration: &Configuration) -> Result<i64> {
    let run = open_run(run.as_ref())?;
    let path = run.folder.path();
    if puzzle_of(&run)? != configuration.puzzle {
        return Err(Error::input(format!("{} is the run of another puzzle", path.display())));
    }
    let missing =
        || Error::damage(path, format_args!("it lacks the configuration {configuration}"));
    find_id(&run, &configuration.placed)?.ok_or_else(missing)
}
