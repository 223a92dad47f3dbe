//! A census as the engine sees it: one stage, and its audit.

use std::sync::Arc;
use std::time::Duration;

use super::rows::{ROW_GROUP_BYTES, count_values};
use super::{Census, Column, Rows};
use crate::engine::{
    Audit, Figure, Findings, Inputs, Needs, Plan, Resources, Stage, StageEstimate, TableSize, Tally,
};
use crate::error::{Error, ErrorKind, Result};
use crate::store::{
    self, Encoding, Receipt, RunFolder, Scrutiny, StoredColumn, Table, TableReader,
};

/// A row group is held as it is pushed, as columns, as pages, compressed, and as the file's bytes.
const ROW_GROUP_COPIES: usize = 5;

/// What the encoder of one column takes, whatever its values.
const COLUMN_BYTES: usize = 32 << 10;

pub struct CensusStage<C> {
    pub census: Arc<C>,
}

fn stored_column(column: Column) -> store::Column {
    match column {
        Column::Integer(name) => store::Column::int64(name, Encoding::Dictionary, "An integer."),
        Column::Histogram(name) => store::Column::int64(
            name,
            Encoding::Dictionary,
            "An integer whose histogram is in `summary.json`.",
        ),
        Column::Text(name) => store::Column::drawing(name, "Text."),
    }
}

impl<C: Census> CensusStage<C> {
    fn table() -> Table {
        let description = "The rows of a census that another program defines.";
        Table::new(C::NAME, description, C::COLUMNS.iter().copied().map(stored_column))
    }

    /// The names of its histogram columns.
    fn histograms() -> impl Iterator<Item = &'static str> {
        C::COLUMNS.iter().filter(|column| column.is_histogram()).map(|column| column.name())
    }

    fn needs() -> Needs {
        let fixed = ROW_GROUP_COPIES * ROW_GROUP_BYTES + C::COLUMNS.len() * COLUMN_BYTES;
        Needs { fixed, ..Needs::default() }
    }

    /// The columns with which a task was done, each as `Debug` writes a [`Column`].
    fn columns_of_task(folder: &RunFolder, receipt: &Receipt) -> Result<Vec<String>> {
        // A histogram is stored as an integer is, so only the tally tells them apart.
        let tally = Tally::of_receipt(receipt, folder.path())?;
        let reader = TableReader::new(folder, Self::table(), std::iter::once(receipt));
        let mut columns = Vec::new();
        for StoredColumn { name, is_text } in reader.stored_columns(0)? {
            let kind = if is_text {
                "Text"
            } else if tally.has_histogram(&name) {
                "Histogram"
            } else {
                "Integer"
            };
            columns.push(format!("{kind}({name:?})"));
        }
        Ok(columns)
    }
}

impl<C: Census> Stage for CensusStage<C> {
    fn tables(&self) -> Vec<Table> {
        vec![Self::table()]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(self.census.tasks())
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        let census = Arc::clone(&self.census);
        Ok(Plan::new(census.tasks(), Self::needs(), move |task| {
            let mut rows = Rows::new(C::NAME, C::COLUMNS, &mut task.output, task.stop);
            census.enumerate(task.index, &mut rows)?;
            rows.finish()
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let mut figures = vec![Figure::new(C::NAME, C::NAME, tally.sum(C::NAME))];
        for name in Self::histograms() {
            figures.push(Figure::new(name, name, tally.histogram(name)));
        }
        figures
    }
}

impl<C: Census> Audit for CensusStage<C> {
    fn estimate(&self, _: Duration, _: Resources) -> Result<Vec<StageEstimate>> {
        Ok(vec![StageEstimate {
            tasks: self.census.tasks(),
            tables: vec![TableSize::default()],
            needs: Self::needs(),
            warning: Some(format!("the rows, time and disk of {} are not estimated", C::NAME)),
            ..Default::default()
        }])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        let mut tally = Tally::default();
        inputs.table(Self::table()).read(|batch| {
            tally.add(C::NAME, batch.rows() as u64);
            for name in Self::histograms() {
                count_values(&mut tally, name, batch.int64(name))?;
            }
            Ok(())
        })?;
        for figure in self.figures(&tally) {
            findings.figure(figure.key, figure.value);
        }
        findings.unchecked("the rows are not computed again");
        Ok(())
    }

    fn reference_keys(&self) -> Vec<String> {
        Vec::new()
    }

    fn check_unchanged(&self, folder: &RunFolder, tasks_to_check: usize) -> Result<()> {
        let refuse = |difference: String| {
            Err(Error::input(format!(
                "{} was made with {difference}; choose another folder for the runs, or remove \
                 that one",
                folder.path().display()
            )))
        };
        let survey = folder.survey(C::NAME, &Default::default(), |_| Ok(Scrutiny::ReceiptOnly))?;
        let declared_tasks = self.census.tasks();
        if let Some(stored_tasks) = survey.tasks
            && stored_tasks != declared_tasks
        {
            return refuse(format!(
                "another number of tasks: {stored_tasks}, not {declared_tasks}"
            ));
        }

        let declared: Vec<String> = C::COLUMNS.iter().map(|column| format!("{column:?}")).collect();
        let mut checked = 0;
        for receipt in &survey.intact {
            let stored = match Self::columns_of_task(folder, receipt) {
                // That task will be done again, with the declared columns.
                Err(error) if error.kind() == ErrorKind::Damage => continue,
                outcome => outcome?,
            };
            if stored != declared {
                return refuse(format!(
                    "other columns: [{}], not [{}]",
                    stored.join(", "),
                    declared.join(", ")
                ));
            }
            checked += 1;
            if checked == tasks_to_check {
                break;
            }
        }
        Ok(())
    }
}
