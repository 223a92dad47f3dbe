//! The files in which a long task saves its progress until it is committed.
//!
//! A record holds what the task found between two positions, and is named after them. So records
//! that two processes wrote for one task chain together as well as one's own.

use std::path::{Path, PathBuf};

use super::disk::{list, read_if_present};
use super::folder::JOURNALS;
use super::{Claim, RunFolder, TaskId};
use crate::error::{Error, Result};

pub struct JournalFiles<'a> {
    claim: &'a Claim<'a>,
    prefix: String,
    /// Ties a record to this run, task, input and release: positions are not part of the format.
    context: blake3::Hasher,
}

impl<'a> JournalFiles<'a> {
    pub fn new(claim: &'a Claim<'a>, task: &TaskId) -> Self {
        let mut context = blake3::Hasher::new();
        let identity =
            serde_json::json!([claim.folder.manifest(), task, env!("CARGO_PKG_VERSION")]);
        context.update(identity.to_string().as_bytes());
        Self { claim, prefix: format!("{}-{:05}-", task.stage, task.index), context }
    }

    fn seal(&self, span: [u128; 2], contents: &[u8]) -> [u8; 32] {
        let span = span.map(u128::to_le_bytes);
        self.context.clone().update(span.as_flattened()).update(contents).finalize().into()
    }

    /// Each record's path, and the positions that it spans.
    fn records(&self) -> Result<Vec<(PathBuf, [u128; 2])>> {
        let span = |path: &Path| {
            let (from, to) =
                path.file_name()?.to_str()?.strip_prefix(&self.prefix)?.split_once('-')?;
            Some([from.parse().ok()?, to.parse().ok()?]).filter(|[from, to]| from < to)
        };
        let paths = list(&self.claim.folder.checkpoint_path(JOURNALS))?;
        Ok(paths.into_iter().filter_map(|path| span(&path).map(|span| (path, span))).collect())
    }

    pub fn save(&self, span: [u128; 2], words: &[u64]) -> Result<()> {
        let name = format!("{}{}-{}", self.prefix, span[0], span[1]);
        let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.extend(self.seal(span, &bytes));
        self.claim.write_file(self.claim.folder.checkpoint_path(JOURNALS).join(name), &bytes)
    }

    /// Visits the longest chain of intact records from position 0, and returns where it ends.
    pub fn replay(
        &self,
        damaged: &dyn Fn(Error),
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<u128> {
        let mut records = self.records()?;
        records.sort_by_key(|&(_, span)| std::cmp::Reverse(span));
        // For each position, the farthest that a chain from it reaches, and its first record.
        let mut chains = std::collections::HashMap::<u128, (u128, &Path, u128)>::new();
        for (path, [from, to]) in &records {
            let reach = chains.get(to).map_or(*to, |chain| chain.0);
            let best = chains.entry(*from).or_insert((reach, path, *to));
            *best = (*best).max((reach, path, *to));
        }
        let mut position = 0;
        while let Some(&(_, path, to)) = chains.get(&position) {
            // Another process may have finished the task, and removed its records.
            let Some(bytes) = read_if_present(path)? else { break };
            let contents = bytes.split_last_chunk();
            let Some((contents, _)) =
                contents.filter(|&(contents, seal)| self.seal([position, to], contents) == *seal)
            else {
                damaged(Error::damage(
                    path,
                    "this saved progress is damaged, or from another release",
                ));
                self.claim.folder.disk.discard(path);
                break;
            };
            let words = contents.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
            visit(&words.collect::<Vec<_>>())?;
            position = to;
        }
        Ok(position)
    }

    pub(super) fn discard(&self) {
        for (path, _) in self.records().unwrap_or_default() {
            self.claim.folder.disk.discard(&path);
        }
    }
}

impl RunFolder {
    /// The size of what the unfinished tasks of a stage have saved.
    pub fn journal_bytes(&self, stage: &str) -> u64 {
        let paths = list(&self.checkpoint_path(JOURNALS)).unwrap_or_default();
        let is_own = |path: &&PathBuf| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(&format!("{stage}-")))
        };
        paths
            .iter()
            .filter(is_own)
            .filter_map(|path| path.metadata().ok())
            .map(|own| own.len())
            .sum()
    }

    /// Removes any records that outlived their tasks, if it can.
    pub fn discard_journals(&self) {
        for path in list(&self.checkpoint_path(JOURNALS)).unwrap_or_default() {
            self.disk.discard(&path);
        }
    }
}
