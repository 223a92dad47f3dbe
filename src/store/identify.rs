//! Tells which run a folder holds, even if its manifest is damaged.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::disk::{list, read_if_present};
use super::layout::{CHECKPOINTS, FORMAT, LOGS, MANIFEST, RECEIPTS, STUDY};
use super::{Manifest, Receipt};
use crate::error::{Error, Result};

/// What a folder holds.
pub enum Contents {
    /// It is missing or empty, or a run stopped there before it wrote its manifest.
    Nothing,
    /// Files that are not a run's.
    Other,
    Run {
        manifest: Manifest,
        /// What is wrong with `manifest.json`, if the manifest had to come from a receipt.
        damage: Option<Error>,
    },
}

/// Reads the manifest, and holds it against the sealed copies in the receipts.
pub fn identify(folder: &Path) -> Result<Contents> {
    // Listed first: a part that starts meanwhile writes the manifest before any other entry.
    let entries = list(folder)?;
    let path = folder.join(CHECKPOINTS).join(MANIFEST);
    let bytes = read_if_present(&path)?;
    let is_made_first = |entry: &PathBuf| entry.ends_with(CHECKPOINTS) || entry.ends_with(LOGS);
    if folder.join(CHECKPOINTS).join(STUDY).is_file() {
        return Ok(Contents::Other);
    }
    if bytes.is_none() && entries.iter().all(is_made_first) {
        return Ok(Contents::Nothing);
    }
    let value = bytes.as_ref().and_then(|bytes| serde_json::from_slice::<Value>(bytes).ok());
    refuse_newer(&path, value.as_ref().and_then(|value| value["format"].as_u64()))?;
    let stated = value.and_then(|value| serde_json::from_value::<Manifest>(value).ok());

    if let Some(manifest) = sealed_manifest(folder, stated.as_ref())? {
        if stated.as_ref() == Some(&manifest) {
            return Ok(Contents::Run { manifest, damage: None });
        }
        let fault = if bytes.is_some() { "does not match the receipts" } else { "is missing" };
        let damage = Error::damage(&path, format_args!("the manifest {fault}"));
        return Ok(Contents::Run { manifest, damage: Some(damage) });
    }
    match stated {
        Some(manifest) => Ok(Contents::Run { manifest, damage: None }),
        None if bytes.is_none() => Ok(Contents::Other),
        None => Err(Error::damage(
            &path,
            "the manifest is damaged, and the run has no finished task; remove the run's folder",
        )),
    }
}

/// The `stated` manifest if any intact receipt has it, and otherwise that of the first such receipt.
fn sealed_manifest(folder: &Path, stated: Option<&Manifest>) -> Result<Option<Manifest>> {
    let mut first = None;
    let stages = list(&folder.join(CHECKPOINTS).join(RECEIPTS))?;
    for stage in stages.iter().filter(|path| path.is_dir()) {
        for path in list(stage)?.iter().filter(|path| path.is_file()) {
            let receipt = read_if_present(path)?.and_then(|bytes| Receipt::unseal(&bytes));
            let Some(Receipt { manifest, .. }) = receipt else { continue };
            if stated == Some(&manifest) {
                return Ok(Some(manifest));
            }
            refuse_newer(path, Some(manifest.format.into()))?;
            first.get_or_insert(manifest);
        }
    }
    Ok(first)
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
