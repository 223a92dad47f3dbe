//! Checks what a run folder holds against its receipts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk::{list, read_if_present};
use super::{Pruned, Receipt, RunFolder, ShardRecord};
use crate::error::{Error, ErrorKind, Result};

/// How closely the shards of a task are held against its receipt.
#[derive(Clone, Copy)]
pub enum Scrutiny {
    /// Not at all, for a reader: a shard is checked when it is read.
    ReceiptOnly,
    Size,
    Hash,
    /// A shard may be missing, as in a part of a dataset.
    HashIfPresent,
}

/// What the disk holds of one stage.
#[derive(Clone, Default)]
pub struct Survey {
    /// Receipts whose shards passed the scrutiny, by task index.
    pub intact: Vec<Receipt>,
    /// Those of the intact tasks that have lost a shard to pruning, in order.
    pub pruned: Vec<usize>,
    pub damage: Vec<Error>,
    /// Receipts that no task would replace.
    pub strays: Vec<Error>,
    /// The tasks that have a receipt at all, in order.
    recorded: Vec<usize>,
    /// The stage's number of tasks, once any is committed.
    pub tasks: Option<usize>,
}

impl Survey {
    pub fn is_finished(&self) -> bool {
        self.tasks == Some(self.intact.len())
    }

    /// Whether this task is done, and its shards intact.
    pub fn has(&self, task: usize) -> bool {
        self.intact.binary_search_by_key(&task, |receipt| receipt.task.index).is_ok()
    }
}

/// The receipts of the intact tasks of these stages, in order.
pub fn receipts(stages: &[Survey]) -> impl Iterator<Item = &Receipt> {
    stages.iter().flat_map(|survey| &survey.intact)
}

impl RunFolder {
    /// Reads the receipts of `stage`, and checks the shards of each task as closely as `scrutiny` says.
    pub fn survey(
        &self,
        stage: &str,
        pruned: &Pruned,
        scrutiny: impl Fn(usize) -> Result<Scrutiny> + Sync,
    ) -> Result<Survey> {
        let mut survey = Survey::default();
        let receipts = self.read_receipts(stage, &mut survey)?;
        let check =
            |receipt: &Receipt| self.shard_damage(receipt, pruned, scrutiny(receipt.task.index)?);
        let damage: Vec<Vec<Error>> = receipts.par_iter().map(check).collect::<Result<_>>()?;
        for (receipt, damage) in receipts.into_iter().zip(damage) {
            if damage.is_empty() {
                let task = receipt.task.index;
                if receipt.shards.iter().any(|record| self.was_pruned(task, record, pruned)) {
                    survey.pruned.push(task);
                }
                survey.intact.push(receipt);
            }
            survey.damage.extend(damage);
        }
        // Every shard of a missing table has the same fault.
        let mut faults = HashSet::new();
        survey.damage.retain(|error| faults.insert(error.to_string()));
        Ok(survey)
    }

    /// Returns the receipts of `stage` that are intact and of this run, by task index. It notes in
    /// `survey` the number of tasks, and what is wrong with the others.
    fn read_receipts(&self, stage: &str, survey: &mut Survey) -> Result<Vec<Receipt>> {
        let mut receipts = Vec::new();
        let mut unusable = Vec::new();
        for path in list(&self.receipts_path(stage))? {
            let Some(index) = task_in_name(&path, "", ".json") else { continue };
            if self.receipt_path(stage, index) != path {
                continue;
            }
            let Some(bytes) = read_if_present(&path)? else { continue };
            survey.recorded.push(index);
            let Some(receipt) = Receipt::unseal(&bytes) else {
                unusable.push((index, path, "the receipt is damaged"));
                continue;
            };
            let task = &receipt.task;
            let is_of_this_run = receipt.manifest == *self.manifest();
            let is_in_its_place = task.stage == stage && task.index == index;
            let fits_the_stage = index < task.of && survey.tasks.is_none_or(|of| of == task.of);
            if is_of_this_run && is_in_its_place && fits_the_stage {
                survey.tasks = Some(task.of);
                receipts.push(receipt);
            } else {
                unusable.push((index, path, "the receipt is foreign, from another run or task"));
            }
        }
        // Only now is it known which of them a task would replace.
        for (index, path, fault) in unusable {
            if survey.tasks.is_some_and(|tasks| index >= tasks) {
                let fault = "a stray receipt, of no task of this run; remove it";
                survey.strays.push(Error::damage(&path, fault));
            } else {
                survey.damage.push(Error::damage(&path, fault));
            }
        }
        survey.recorded.sort_unstable();
        receipts.sort_by_key(|receipt| receipt.task.index);
        Ok(receipts)
    }

    fn was_pruned(&self, task: usize, record: &ShardRecord, pruned: &Pruned) -> bool {
        pruned.contains_key(&record.table) && !self.shard_path(&record.table, task).exists()
    }

    /// What is wrong with the shards of one task.
    fn shard_damage(
        &self,
        receipt: &Receipt,
        pruned: &Pruned,
        scrutiny: Scrutiny,
    ) -> Result<Vec<Error>> {
        let mut damage = Vec::new();
        for record in &receipt.shards {
            let shard = self.shard(receipt.task.index, record);
            let outcome = match scrutiny {
                _ if self.was_pruned(receipt.task.index, record, pruned) => Ok(()),
                Scrutiny::ReceiptOnly => Ok(()),
                Scrutiny::Size => shard.open().map(drop),
                Scrutiny::HashIfPresent if !shard.path.exists() => Ok(()),
                Scrutiny::Hash | Scrutiny::HashIfPresent => shard.read(|_| Ok(())),
            };
            match outcome {
                Err(error) if error.kind() == ErrorKind::Damage => damage.push(error),
                outcome => outcome?,
            }
        }
        Ok(damage)
    }

    /// Names each receipt that is missing from a stage which is known to have been finished.
    pub fn missing_receipts(&self, stage: &str, survey: &Survey) -> Vec<Error> {
        let mut damage = Vec::new();
        for task in 0..survey.tasks.unwrap_or(1) {
            if survey.recorded.binary_search(&task).is_err() {
                let path = self.receipt_path(stage, task);
                damage.push(Error::damage(&path, "the receipt is missing"));
            }
        }
        damage
    }

    /// The names of the folders that hold Parquet files.
    pub fn tables(&self) -> Result<Vec<String>> {
        let is_parquet = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "parquet");
        let is_table = |path: &PathBuf| {
            path.is_dir() && list(path).is_ok_and(|files| files.iter().any(is_parquet))
        };
        let mut names = Vec::new();
        for path in list(self.path())?.into_iter().filter(is_table) {
            if let Some(name) = path.file_name() {
                names.push(name.to_string_lossy().into_owned());
            }
        }
        Ok(names)
    }

    /// All in the folder of `table` that is not the shard of one of `tasks` tasks, since a reader of
    /// the folder would count a copy's rows twice. The hidden files that systems leave are let be.
    pub fn strays(&self, table: &str, tasks: Option<usize>) -> Result<Vec<Error>> {
        let is_shard = |path: &Path| {
            task_in_name(path, "part-", ".parquet").is_some_and(|task| {
                tasks.is_none_or(|tasks| task < tasks) && self.shard_path(table, task) == path
            })
        };
        let is_litter = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with('.') && !name.ends_with(".parquet")
        };
        let fault = "a stray file, not a shard of this run; move it out of the table's folder";
        let paths = list(&self.path().join(table))?;
        let strays = paths.iter().filter(|path| !is_litter(path) && !is_shard(path));
        Ok(strays.map(|path| Error::damage(path, fault)).collect())
    }
}

/// The number between `prefix` and `suffix` in a file's name.
fn task_in_name(path: &Path, prefix: &str, suffix: &str) -> Option<usize> {
    path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok()
}
