//! The record of the tables that a user has freed.

use std::collections::BTreeMap;
use std::path::Path;

use super::disk::read_if_present;
use super::layout::{CHECKPOINTS, PRUNED};
use super::seal;
use crate::error::Result;

/// For each table that was pruned, its line of the digest.
pub type Pruned = BTreeMap<String, String>;

/// A record that is damaged counts for none, so that its tables are reported as missing.
pub(super) fn read(run: &Path) -> Result<Pruned> {
    let bytes = read_if_present(&run.join(CHECKPOINTS).join(PRUNED))?;
    Ok(bytes.and_then(|bytes| seal::unseal("pruned", &bytes)).unwrap_or_default())
}

pub(super) fn sealed(pruned: &Pruned) -> Vec<u8> {
    seal::seal("pruned", pruned)
}
