//! One pipeline in one folder: find what is missing, do it, and sum up.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;

use super::{Event, Inputs, Job, Observer, Stage, Summary, Tally, schedule};
use crate::error::{Error, ErrorKind, Result};
use crate::store::{Manifest, Receipt, RunFolder};

pub struct Run {
    name: String,
    folder: RunFolder,
    stages: Vec<Box<dyn Stage>>,
    /// How many of the stages make the run complete.
    wanted: usize,
}

/// For each stage, the receipts of its tasks that are done and intact.
type Done = Vec<Vec<Receipt>>;

fn is_finished(receipts: &[Receipt]) -> bool {
    !receipts.is_empty() && receipts.iter().all(|receipt| receipt.task.of == receipts.len())
}

impl Run {
    /// Refuses a folder that was made with other settings. Writes nothing.
    pub fn open(name: &str, path: PathBuf, family: &str, job: Job, wanted: usize) -> Result<Self> {
        let folder = RunFolder::open(path, Manifest::new(family, job.settings))?;
        Ok(Self { name: name.to_owned(), folder, stages: job.stages, wanted })
    }

    /// Does what is missing of the stages in `selected`.
    pub fn execute(&self, selected: Range<usize>, observer: Observer) -> Result<Summary> {
        self.fill_in(selected, observer).inspect_err(|error| {
            if error.kind() == ErrorKind::Damage {
                // A damaged run must not pass for a whole one. The damage is the error to report.
                let _ = self.folder.remove_summary();
            }
        })
    }

    fn fill_in(&self, selected: Range<usize>, observer: Observer) -> Result<Summary> {
        let (mut done, mut damage) = (Done::new(), Vec::new());
        for stage in &self.stages {
            let survey = self.folder.survey(stage.name())?;
            survey.damage.iter().for_each(|error| observer(Event::Damaged(error)));
            done.push(survey.intact);
            damage.push(survey.damage);
        }
        if let Some(needed) = (0..selected.start).find(|&earlier| !is_finished(&done[earlier])) {
            return Err(self.unmet_need(selected.start, needed, !damage[needed].is_empty()));
        }

        // A finished run is only read, so it can be checked on a read-only disk.
        let mut lock = None;
        if !done[selected.clone()].iter().all(|receipts| is_finished(receipts)) {
            lock = Some(self.folder.claim()?);
            self.folder.remove_summary()?;
        }
        for index in selected {
            let (earlier, own) = done.split_at_mut(index);
            self.finish_stage(self.stages[index].as_ref(), earlier, &mut own[0], observer)?;
        }

        let summary = self.summarise(&done)?;
        let text = format!("{:#}\n", summary.to_json());
        if self.folder.summary()?.is_none_or(|stored| stored != text.as_bytes()) {
            let _lock = lock.map_or_else(|| self.folder.claim(), Ok)?;
            self.folder.write_summary(text.as_bytes())?;
        }
        Ok(summary)
    }

    fn unmet_need(&self, stage: usize, needed: usize, damaged: bool) -> Error {
        let [stage, needed] = [stage, needed].map(|index| self.stages[index].name());
        let cure = format!("run --stage {needed} first, or leave out --stage");
        let path = self.folder.path();
        if damaged {
            Error::damage(
                path,
                format_args!("stage {stage} needs {needed}, which is damaged; {cure}"),
            )
        } else {
            Error::input(format!(
                "{}: stage {stage} needs {needed}, which is not finished; {cure}",
                path.display()
            ))
        }
    }

    fn finish_stage(
        &self,
        stage: &dyn Stage,
        earlier: &[Vec<Receipt>],
        receipts: &mut Vec<Receipt>,
        observer: Observer,
    ) -> Result<()> {
        let report = |done, tasks| {
            observer(Event::Progress { pipeline: &self.name, stage: stage.name(), done, tasks })
        };
        if is_finished(receipts) {
            report(receipts.len(), receipts.len());
            return Ok(());
        }
        let plan = stage
            .plan(&Inputs { folder: &self.folder, receipts: earlier.iter().flatten().collect() })?;
        receipts.retain(|receipt| receipt.task.of == plan.tasks);
        let missing = (0..plan.tasks)
            .filter(|task| {
                receipts.binary_search_by_key(task, |receipt| receipt.task.index).is_err()
            })
            .collect();
        report(receipts.len(), plan.tasks);

        self.folder.create_stage(stage.name(), &stage.tables())?;
        let (tasks, shared) = (plan.tasks, Mutex::new(&mut *receipts));
        schedule::run_tasks(&self.folder, stage, &plan, missing, &|receipt| {
            let mut receipts = shared.lock().expect("no writer has panicked");
            receipts.push(receipt);
            report(receipts.len(), tasks);
        })?;
        receipts.sort_by_key(|receipt| receipt.task.index);
        Ok(())
    }

    fn summarise(&self, done: &Done) -> Result<Summary> {
        let mut summary = Summary {
            pipeline: self.name.clone(),
            folder: self.folder.path().to_owned(),
            manifest: self.folder.manifest().clone(),
            unfinished: Vec::new(),
            figures: Vec::new(),
            tables: Default::default(),
        };
        for (index, (stage, receipts)) in self.stages.iter().zip(done).enumerate() {
            if !is_finished(receipts) {
                summary.unfinished.extend((index < self.wanted).then(|| stage.name()));
                continue;
            }
            for table in stage.tables() {
                self.folder.refuse_strays(table.name, receipts.len())?;
            }
            let mut tally = Tally::default();
            for receipt in receipts {
                let own = serde_json::from_value(receipt.tally.clone());
                tally.merge(own.map_err(|cause| Error::damage(self.folder.path(), cause))?);
                for shard in &receipt.shards {
                    let size = summary.tables.entry(shard.table.clone()).or_default();
                    size.rows += shard.rows;
                    size.bytes += shard.bytes;
                }
            }
            summary.figures.extend(stage.figures(&tally));
        }
        Ok(summary)
    }
}
