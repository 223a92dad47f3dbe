//! The ids of the cluster jobs that were last submitted for a run or a study.

use std::path::{Path, PathBuf};

use super::disk::read_if_present;
use super::layout::{CHECKPOINTS, SUBMITTED};
use crate::error::Result;

/// A hash of the folder's real path, which tells it from its copies.
fn location(folder: &Path) -> String {
    let path = folder.canonicalize().unwrap_or_default();
    blake3::hash(path.as_os_str().as_encoded_bytes()).to_string()
}

pub(super) fn record_path(folder: &Path) -> PathBuf {
    folder.join(CHECKPOINTS).join(SUBMITTED)
}

pub(super) fn record_text(folder: &Path, ids: &[String]) -> String {
    format!("{}\n{}\n", location(folder), ids.join("\n"))
}

/// Those that were submitted for this very folder.
pub fn submitted_jobs(folder: &Path) -> Result<Vec<String>> {
    let bytes = read_if_present(&record_path(folder))?.unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let ids = text.strip_prefix(&location(folder)).unwrap_or_default();
    Ok(ids.split_whitespace().map(str::to_owned).collect())
}
