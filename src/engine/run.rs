//! One pipeline in one folder, and what the folder holds of it.

use std::collections::BTreeMap;

use super::{Inputs, Job, Resources, Summary, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::stop::Stop;
use crate::store::{
    Goal, Receipt, RunFolder, Scratch, Scrutiny, Survey, Table, TableReader, digest, receipts,
};
use crate::text::names;

/// A family's stages for some settings, how many of them to do, and the folder that holds them.
pub struct Run {
    pub goal: Goal,
    pub folder: RunFolder,
    pub job: Job,
}

/// What a run folder holds at one moment.
#[derive(Clone)]
pub struct State {
    /// What is there of each of the family's stages.
    pub stages: Vec<Survey>,
    /// Damage to the manifest, or to the record of the pipeline.
    pub records: Vec<Error>,
    /// What only a person can mend, by moving it away.
    pub strays: Vec<Error>,
}

impl State {
    /// Everything that is wrong with the folder.
    pub fn damage(&self) -> impl Iterator<Item = &Error> {
        let tasks = self.stages.iter().flat_map(|survey| &survey.damage);
        self.records.iter().chain(tasks).chain(&self.strays)
    }

    /// Reads a table of a finished stage.
    pub fn table(&self, folder: &RunFolder, table: Table) -> TableReader {
        TableReader::new(folder, table, receipts(&self.stages))
    }

    /// Fails, naming each, if there are files that only a person can mend.
    pub fn refuse_strays(&self) -> Result<()> {
        match Error::all(&self.strays) {
            Some(strays) => Err(strays),
            None => Ok(()),
        }
    }

    /// The same, but a task that has lost a shard to pruning counts as not done.
    pub fn without_pruned(&self) -> Self {
        let mut state = self.clone();
        for Survey { intact, pruned, .. } in &mut state.stages {
            intact.retain(|receipt| pruned.binary_search(&receipt.task.index).is_err());
        }
        state
    }

    /// How many stages are finished, from the first.
    pub fn finished(&self) -> usize {
        self.stages.iter().take_while(|survey| survey.is_finished()).count()
    }
}

impl Run {
    /// Looks at the folder quickly: it checks only the sizes of the shards.
    pub fn glance(&self) -> Result<State> {
        self.inspect(|_, _| Ok(false))
    }

    /// What the receipts say, whether or not the shards are there. It serves for reading some of a
    /// run's tables.
    pub fn recorded(&self) -> Result<State> {
        let state = self.scrutinise(|_, _| Ok(Scrutiny::ReceiptOnly))?;
        match Error::all(&state.records) {
            Some(damage) => Err(damage),
            None => Ok(state),
        }
    }

    /// As [`Self::recorded`], for a run that must have finished `stage`.
    pub fn finished_up_to(&self, stage: &str) -> Result<State> {
        let state = self.recorded()?;
        let finished = &self.job.stages[..state.finished()];
        if finished.iter().all(|done| done.name() != stage) {
            return Err(self.unfinished(&state, stage));
        }
        Ok(state)
    }

    /// Why `table` cannot be read: a damaged receipt, or else work still to do.
    fn unfinished(&self, state: &State, table: &str) -> Error {
        if let Some(damage) = state.stages[state.finished()].damage.first() {
            return damage.clone();
        }
        let path = self.folder.path().display();
        Error::input(format!(
            "{path}: its {table} are not finished; polycensus run on this folder resumes it"
        ))
    }

    /// The means to read the finished stages, with temporary files outside the folder.
    pub fn inputs<'a>(
        &'a self,
        state: &'a State,
        resources: Resources,
        stop: &'a Stop,
    ) -> Inputs<'a> {
        let finished = &state.stages[..state.finished()];
        Inputs {
            folder: &self.folder,
            finished,
            begun_with: None,
            resources,
            scratch: Scratch::system(),
            stop,
        }
    }

    /// The tables of the stages that are finished in `inputs`.
    pub fn finished_tables(&self, inputs: &Inputs) -> Vec<Table> {
        self.job.stages[..inputs.finished.len()].iter().flat_map(|stage| stage.tables()).collect()
    }

    /// The table that a user names. Its first so many `rows` must be there, and so must the tables
    /// from which its view draws them, if that column `is_wanted`.
    pub fn readable_table(
        &self,
        state: &State,
        name: &str,
        rows: u64,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Table> {
        let tables = self.job.tables();
        let names: Vec<&str> = tables.iter().map(|table| table.name).collect();
        let position = names::choose("table", name, &names).map_err(Error::input)?;
        let table = &tables[position];
        let finished = &self.job.stages[..state.finished()];
        let finished_tables: usize = finished.iter().map(|stage| stage.tables().len()).sum();
        if position >= finished_tables {
            return Err(self.unfinished(state, table.name));
        }
        state.table(&self.folder, table.clone()).require_rows(rows)?;

        let views = self.job.audit.views();
        if let Some(view) =
            views.iter().find(|view| view.table == table.name && is_wanted(view.column))
        {
            for source in tables.iter().filter(|source| view.sources.contains(&source.name)) {
                state.table(&self.folder, source.clone()).require_all()?;
            }
        }
        Ok(table.clone())
    }

    /// The digest of the finished stages' rows.
    pub fn digest(&self, inputs: &Inputs) -> Result<String> {
        Ok(digest(&self.digest_lines(inputs)?))
    }

    /// The line that each finished table has in the digest. That of a pruned table is from its record.
    pub(super) fn digest_lines(&self, inputs: &Inputs) -> Result<BTreeMap<String, String>> {
        let mut pruned = self.folder.pruned()?;
        let mut lines = BTreeMap::new();
        for table in self.finished_tables(inputs) {
            let name = table.name;
            let line = match pruned.remove(name) {
                Some(recorded) => recorded,
                None => inputs.table(table).digest_line()?,
            };
            lines.insert(name.to_owned(), line);
        }
        Ok(lines)
    }

    /// Checks the size of every shard. `is_hashed` says, of a stage and task, whether to hash them too.
    pub fn inspect(
        &self,
        is_hashed: impl Fn(usize, usize) -> Result<bool> + Sync,
    ) -> Result<State> {
        self.scrutinise(|stage, task| {
            Ok(if is_hashed(stage, task)? { Scrutiny::Hash } else { Scrutiny::Size })
        })
    }

    /// Holds the folder against its receipts. `scrutiny` says, of a stage and task, how closely to
    /// check its shards.
    pub fn scrutinise(
        &self,
        scrutiny: impl Fn(usize, usize) -> Result<Scrutiny> + Sync,
    ) -> Result<State> {
        let records = Vec::from_iter(self.folder.manifest_damage()?);
        let mut state = State { stages: Vec::new(), records, strays: Vec::new() };
        match self.folder.goal() {
            Err(error) if error.kind() == ErrorKind::Damage => state.records.push(error),
            Err(error) => return Err(error),
            Ok(_) => {}
        }
        // Read first: whoever goes on to change a stage removes the summary before that.
        let summary = self.folder.stored_summary()?;
        let pruned = self.folder.pruned()?;
        let mut stored_tables = self.folder.tables()?;
        stored_tables.extend(pruned.keys().cloned());
        let is_stored = |table: &Table| stored_tables.iter().any(|name| name == table.name);
        for (index, stage) in self.job.stages.iter().enumerate() {
            let is_listed = index < self.goal.stages;
            let stored_table = stage.tables().into_iter().find(is_stored);
            if !is_listed && stored_table.is_none() {
                state.stages.push(Survey::default());
                continue;
            }
            let mut survey =
                self.folder.survey(stage.name(), &pruned, |task| scrutiny(index, task))?;
            let was_finished = summary["rows"][stage.tables()[0].name].is_number();
            if was_finished {
                let missing = self.folder.missing_receipts(stage.name(), &survey);
                survey.damage.extend(missing);
            }
            if state.finished() == index {
                // Earlier releases recorded all the stages before, whether or not they were read.
                let inputs = [self.job.needed_by(index), index]
                    .map(|stages| Receipt::fingerprint(receipts(&state.stages[..stages])));
                self.drop_outdated(&mut survey, &inputs);
            }
            state.strays.append(&mut survey.strays);
            for table in stage.tables() {
                state.strays.extend(self.folder.strays(table.name, survey.tasks)?);
            }
            state.stages.push(survey);

            // This pipeline would never finish such a table, and a reader would take it for whole.
            if !is_listed
                && !state.stages[self.goal.stages..].iter().all(Survey::is_finished)
                && let Some(table) = stored_table
            {
                let fault = format!(
                    "this table is not whole, and the pipeline does not list its stage; add {} to the \
                     pipeline's stages, or remove this folder",
                    stage.name()
                );
                state.strays.push(Error::damage(&self.folder.path().join(table.name), fault));
            }
        }
        Ok(state)
    }

    /// Counts as not done each task that read other shards than those whose fingerprint is
    /// in `inputs`. A rebuilt shard has the bytes that it had, so this happens only if one was wrong.
    fn drop_outdated(&self, survey: &mut Survey, inputs: &[String]) {
        let is_outdated = |receipt: &mut Receipt| {
            receipt.task.inputs.as_ref().is_some_and(|read| !inputs.contains(read))
        };
        for Receipt { task, .. } in survey.intact.extract_if(.., is_outdated) {
            survey.damage.push(Error::damage(
                &self.folder.receipt_path(&task.stage, task.index),
                "this task read shards that have since been replaced by different ones",
            ));
        }
    }

    /// Whether there is nothing at all to do.
    pub fn is_complete(&self, state: &State) -> Result<bool> {
        let summary = self.summarise(state)?;
        Ok(summary.is_complete()
            && state.damage().next().is_none()
            && self.summary_damage(&summary)?.is_none())
    }

    /// Adds up the receipts of the finished stages.
    pub fn summarise(&self, state: &State) -> Result<Summary> {
        let mut summary = Summary {
            pipeline: self.goal.name.clone(),
            folder: self.folder.path().to_owned(),
            manifest: self.folder.manifest().clone(),
            unfinished: Vec::new(),
            figures: Vec::new(),
            tables: Default::default(),
        };
        for (index, (stage, survey)) in self.job.stages.iter().zip(&state.stages).enumerate() {
            if !survey.is_finished() {
                if index < self.goal.stages {
                    summary.unfinished.push(stage.name());
                }
                continue;
            }
            let mut tally = Tally::default();
            for receipt in &survey.intact {
                tally.merge(Tally::of_receipt(receipt, self.folder.path())?);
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

    /// What is wrong with the stored `summary.json`, given the true one.
    pub(super) fn summary_damage(&self, summary: &Summary) -> Result<Option<Error>> {
        let fault = match self.folder.summary()? {
            None => "the summary is missing",
            Some(stored) if summary.confirms(&stored) => return Ok(None),
            Some(_) => "the summary does not match the receipts",
        };
        Ok(Some(Error::damage(&self.folder.summary_path(), fault)))
    }
}
