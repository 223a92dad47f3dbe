//! Frees tables of a complete run. Their receipts stay, and with those the figures.

use std::path::Path;

use super::{Resources, Run};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::store::{RunRecords, Table, receipts};
use crate::text::names;

impl Run {
    pub fn has_table(&self, name: &str) -> bool {
        self.job.tables().iter().any(|table| table.name.eq_ignore_ascii_case(name))
    }

    /// The tables that a user names.
    pub fn tables_named(&self, wanted: &[String]) -> Result<Vec<Table>> {
        let tables = self.job.tables();
        let names = Vec::from_iter(tables.iter().map(|table| table.name));
        let mut named = Vec::new();
        for name in wanted {
            named.push(tables[names::choose("table", name, &names).map_err(Error::input)?].clone());
        }
        Ok(named)
    }

    /// Writes a copy of this complete run in `destination`, with no logs. All its tables but those that are `kept` are
    /// pruned there, unless none is named.
    pub fn copy_pruned(
        &self,
        destination: &Path,
        kept: &[Table],
        resources: Resources,
        stop: &Stop,
    ) -> Result<()> {
        let state = self.recorded()?;
        let inputs = self.inputs(&state, resources, stop);
        let mut pruned = self.folder.pruned()?;
        for table in self.finished_tables(&inputs) {
            let is_left_out = !kept.is_empty() && kept.iter().all(|other| other.name != table.name);
            if is_left_out && !pruned.contains_key(table.name) {
                pruned.insert(table.name.to_owned(), inputs.table(table).digest_line()?);
            }
        }
        let summary = self.summarise(&state)?.to_text();
        let records = RunRecords { goal: &self.goal, pruned: &pruned, summary: &summary };
        self.folder.copy_to(destination, &records, receipts(inputs.finished), stop)
    }

    /// Returns the bytes that it freed. The record comes first, so a kill leaves no damage.
    pub fn prune(&self, tables: &[Table], resources: Resources, stop: &Stop) -> Result<u64> {
        let path = self.folder.path().display();
        let claim = self.claim_briefly()?;
        let state = self.glance()?;
        if !self.is_complete(&state)? {
            return Err(Error::input(format!(
                "{path}: only a complete run can be pruned; polycensus status on it says what it lacks"
            )));
        }
        let inputs = self.inputs(&state, resources, stop);
        let mut pruned = self.folder.pruned()?;
        let mut freed = 0;
        for table in tables {
            let reader = inputs.table(table.clone());
            if reader.shards() == 0 {
                return Err(Error::input(format!(
                    "{path}: this run does not write the table {}",
                    table.name
                )));
            }
            if !pruned.contains_key(table.name) {
                pruned.insert(table.name.to_owned(), reader.digest_line()?);
                freed += reader.bytes();
            }
        }
        claim.record_pruned(&pruned)?;
        for table in tables {
            claim.remove_table(table.name, inputs.table(table.clone()).shards())?;
            claim.log(format_args!("pruned the table {}", table.name));
        }
        let summary = self.summarise(&state)?;
        claim.write_summary(summary.to_text().as_bytes(), &self.guides(&summary)?)?;
        Ok(freed)
    }
}
