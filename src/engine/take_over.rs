//! Starts a run with the finished stages of another, as far as their settings agree.

use std::ops::Range;

use super::{Run, State};
use crate::error::Result;
use crate::stop::Stop;
use crate::store::{Claim, Receipt, TaskId, TaskWriter, Timing, receipts};

impl Run {
    /// How many stages, from the first, have the same rows in `donor`.
    pub fn stages_in_common(&self, donor: &Run) -> usize {
        let ours = self.folder.manifest();
        let theirs = donor.folder.manifest();
        if ours.family != theirs.family {
            return 0;
        }
        let mut common = self.job.stages.len();
        for key in ours.settings.keys().chain(theirs.settings.keys()) {
            if ours.settings.get(key) != theirs.settings.get(key) {
                common = common.min(self.job.audit.stages_independent_of(key));
            }
        }
        common
    }

    /// Of `donors`, the one that has the most stages in common, if any has one.
    pub fn best_donor<'a>(&self, donors: &'a [Run]) -> Option<&'a Run> {
        let best = donors.iter().max_by_key(|donor| self.stages_in_common(donor));
        best.filter(|donor| self.stages_in_common(donor) > 0)
    }

    /// The stages before `end` that this run lacks, and that have the same rows in `donor`.
    pub(super) fn stages_wanted_from(&self, donor: &Run, end: usize) -> Result<Range<usize>> {
        let first = self.glance()?.without_pruned().finished();
        Ok(first..self.stages_in_common(donor).min(end))
    }

    /// Copies each task of the stage at `index` that is missing here, and commits it as if it had been run.
    pub(super) fn take_stage(
        &self,
        claim: &Claim,
        index: usize,
        donor: &Run,
        theirs: &State,
        stop: &Stop,
    ) -> Result<()> {
        let stage = &self.job.stages[index];
        let tables = stage.tables();
        let readers =
            Vec::from_iter(tables.iter().map(|table| theirs.table(&donor.folder, table.clone())));
        let ours = self.glance()?.without_pruned();
        let inputs = Receipt::fingerprint(receipts(&ours.stages[..index]));
        claim.create_stage(stage.name(), &tables)?;
        for receipt in &theirs.stages[index].intact {
            stop.check()?;
            let task = receipt.task.index;
            if ours.stages[index].has(task) {
                continue;
            }
            let id = TaskId { inputs: Some(inputs.clone()), ..receipt.task.clone() };
            let mut writer = TaskWriter::create(claim, id, &tables)?;
            for (position, reader) in readers.iter().enumerate() {
                reader.copy_shard(task, self.folder.manifest(), |bytes| {
                    writer.append(position, bytes)
                })?;
            }
            let rows = Vec::from_iter(readers.iter().map(|reader| reader.shard_rows(task)));
            let timing = receipt.timing.unwrap_or(Timing::ending_now(Default::default()));
            writer.commit(&rows, receipt.tally.clone(), timing)?;
        }
        claim.log(format_args!(
            "{}: taken over from {}",
            stage.name(),
            donor.folder.path().display()
        ));
        Ok(())
    }
}
