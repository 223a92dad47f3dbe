//! Refuses to start runs that are not expected to fit on the disk.

use std::time::Duration;

use super::RunOptions;
use super::open::Opened;
use crate::engine::Resources;
use crate::error::{Error, Result};
use crate::machine;
use crate::text::units::disk_size;

/// The first sample is so small that it may be far out.
pub const QUICK_EFFORT: Duration = Duration::from_millis(10);

/// Unless there is so many times the room that the first sample asks for, a larger one decides.
pub const QUICK_MARGIN: u64 = 10;

pub const CAREFUL_EFFORT: Duration = Duration::from_secs(1);

/// Fails if what `runs` have still to write would not fit. It passes if the room is not known.
pub fn check_disk(runs: &[&Opened], options: &RunOptions) -> Result<()> {
    if options.skip_disk_check {
        return Ok(());
    }
    let resources = options.resources()?;
    let Some(free) = least_free_bytes(runs) else { return Ok(()) };
    if bytes_to_come(runs, QUICK_EFFORT, resources)?.saturating_mul(QUICK_MARGIN) <= free {
        return Ok(());
    }

    // What a killed run left behind may be all that is in the way.
    for Opened { run, .. } in runs {
        run.folder.sweep();
    }
    let needed = bytes_to_come(runs, CAREFUL_EFFORT, resources)?;
    match least_free_bytes(runs) {
        Some(free) if needed > free => Err(Error::system(format!(
            "not enough disk space at {}: this needs about {} more, and {} is free; make room, \
             choose another --out, or start anyway with --skip-disk-check",
            runs[0].run.folder.path().display(),
            disk_size(needed),
            disk_size(free)
        ))),
        _ => Ok(()),
    }
}

fn least_free_bytes(runs: &[&Opened]) -> Option<u64> {
    runs.iter().filter_map(|opened| machine::free_disk(opened.run.folder.path())).min()
}

fn bytes_to_come(runs: &[&Opened], effort: Duration, resources: Resources) -> Result<u64> {
    let mut total = 0_u64;
    for Opened { run, stages } in runs {
        total = total.saturating_add(run.bytes_to_come(stages.clone(), effort, resources)?);
    }
    Ok(total)
}
