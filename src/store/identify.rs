//! Tells which run a folder holds, even if its manifest is damaged.

use std::path::Path;

use serde_json::Value;

use super::disk::{list, read_if_present};
use super::folder::{CHECKPOINTS, LOGS, MANIFEST, RECEIPTS};
use super::{FORMAT, Manifest, Receipt};
use crate::error::{Error, Result};

pub enum Contents {
    Nothing,
    /// Files that are not a run's.
    Other,
    Run {
        manifest: Manifest,
        /// What is wrong with `manifest.json`, if the manifest had to come from a receipt.
        damage: Option<Error>,
    },
}

pub fn identify(folder: &Path) -> Result<Contents> {
    // Listed first: a part that starts meanwhile writes the manifest before any other entry.
    let entries = list(folder)?;
    let path = folder.join(CHECKPOINTS).join(MANIFEST);
    let bytes = read_if_present(&path)?;
    if bytes.is_none()
        && entries.iter().all(|entry| entry.ends_with(CHECKPOINTS) || entry.ends_with(LOGS))
    {
        return Ok(Contents::Nothing);
    }
    let value = bytes.as_ref().and_then(|bytes| serde_json::from_slice::<Value>(bytes).ok());
    refuse_newer(&path, value.as_ref().and_then(|value| value["format"].as_u64()))?;
    let stated = value.and_then(|value| serde_json::from_value::<Manifest>(value).ok());

    // Every receipt holds a sealed copy.
    let mut witnessed = None;
    for stage in list(&folder.join(CHECKPOINTS).join(RECEIPTS))?.iter().filter(|path| path.is_dir())
    {
        for path in list(stage)?.iter().filter(|path| path.is_file()) {
            let receipt = read_if_present(path)?.and_then(|bytes| Receipt::unseal(&bytes));
            let Some(Receipt { manifest, .. }) = receipt else { continue };
            if stated.as_ref() == Some(&manifest) {
                return Ok(Contents::Run { manifest, damage: None });
            }
            refuse_newer(path, Some(manifest.format.into()))?;
            witnessed.get_or_insert(manifest);
        }
    }
    match (witnessed, stated, bytes) {
        (Some(manifest), _, bytes) => {
            let fault = if bytes.is_some() { "does not match the receipts" } else { "is missing" };
            let damage = Some(Error::damage(&path, format_args!("the manifest {fault}")));
            Ok(Contents::Run { manifest, damage })
        }
        (None, Some(manifest), _) => Ok(Contents::Run { manifest, damage: None }),
        (None, None, None) => Ok(Contents::Other),
        (None, None, Some(_)) => Err(Error::damage(
            &path,
            "the manifest is damaged, and the run has no finished task; remove the run's folder",
        )),
    }
}

fn refuse_newer(path: &Path, format: Option<u64>) -> Result<()> {
    match format {
        Some(format) if format > FORMAT.into() => Err(Error::input(format!(
            "{}: the run has format {format}, and this polycensus reads format {FORMAT}; use a newer \
             release (if none wrote it, this file is damaged: remove it, and run again)",
            path.display()
        ))),
        _ => Ok(()),
    }
}
