//! The runs whose stages a new run may take over.

use super::open::Opened;
use super::registry::{Registry, open_stored};
use super::{Pipeline, RunOptions};
use crate::engine::Run;
use crate::error::{Error, Result};
use crate::store::{RunFolder, list};

/// The run at `options.from`, or the runs of the study there.
pub fn open_donors(
    registry: &Registry,
    pipelines: &[Pipeline],
    options: &RunOptions,
) -> Result<Vec<Run>> {
    let Some(path) = &options.from else { return Ok(Vec::new()) };
    let mut families = registry.families.clone();
    families.extend(pipelines.iter().map(|pipeline| pipeline.family));
    if !RunFolder::is_study(path) {
        return Ok(vec![open_stored(&families, path)?]);
    }
    let members = list(path)?.into_iter().filter(|entry| RunFolder::is_run(entry));
    members.map(|member| open_stored(&families, &member)).collect()
}

/// Fails if there are `donors`, and none has anything for any of `runs`.
pub fn refuse_useless_donors(runs: &[&Opened], donors: &[Run]) -> Result<()> {
    let (Some(first), Some(donor)) = (runs.first(), donors.first()) else { return Ok(()) };
    if runs.iter().any(|opened| opened.run.best_donor(donors).is_some()) {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} has no stage that this run could take over: {}",
        donor.folder.path().display(),
        first.run.folder.manifest().differences(donor.folder.manifest()).join(", and ")
    )))
}
