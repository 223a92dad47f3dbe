//! One run, as its tables and its figures.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::engine::{Boards, Resources, Run, Summary};
use crate::error::{Error, Result};
use crate::present::report::report_page;
use crate::registry::{census_of, registry};
use crate::stop::Stop;

/// A run folder, opened to be read. Its methods use the threads of the current Rayon pool.
///
/// ```
/// use polycensus::{Dataset, Pipeline, RunOptions};
///
/// # let out = tempfile::tempdir()?;
/// let mut pell = Pipeline::load("pell")?;
/// pell.set("board", "3x2")?;
/// polycensus::run(&[pell], &RunOptions::new(out.path()), |_event| {})?;
///
/// let dataset = Dataset::open(out.path().join("pell"))?;
/// assert_eq!(dataset.shards("tilings")?.len(), 1);
/// assert!(dataset.boards(&[2, 0])?.iter().all(|tiling| tiling.contains("3")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dataset {
    pub(super) run: Run,
}

pub(super) fn resources_of_pool() -> Result<Resources> {
    Resources::new(Some(rayon::current_num_threads()), None)
}

impl Dataset {
    /// Opens the run in `folder`, which need not be complete.
    ///
    /// # Errors
    /// If `folder` holds no run that this release reads.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { run: registry().existing_run(folder.as_ref())? })
    }

    /// The figures of its finished stages, as the receipts now have them.
    ///
    /// # Errors
    /// If its records are damaged.
    pub fn summary(&self) -> Result<Summary> {
        self.run.summarise(&self.run.recorded()?)
    }

    /// The Parquet files of a table, in order. Only their sizes are checked.
    ///
    /// # Errors
    /// If the run has no such table, or it is unfinished, pruned or missing.
    pub fn shards(&self, table: &str) -> Result<Vec<PathBuf>> {
        let state = self.run.recorded()?;
        let table = self.run.readable_table(&state, table, u64::MAX, |_| false)?;
        let reader = state.table(&self.run.folder, table);
        Ok((0..reader.shards()).map(|shard| reader.shard_path(shard).to_owned()).collect())
    }

    /// The boards that have these values of `tiling_id` or `configuration_id`, in that order.
    ///
    /// # Errors
    /// If an id is of no row, or if the run has no such table that can be read.
    pub fn boards(&self, ids: &[i64]) -> Result<Boards> {
        let state = self.run.recorded()?;
        let tables = self.run.job.tables();
        for view in self.run.job.audit.views() {
            let Some(by_id) =
                view.by_id.filter(|_| tables.iter().any(|table| table.name == view.table))
            else {
                continue;
            };
            self.run.readable_table(&state, view.table, 0, |_| true)?;
            return by_id(&self.run.inputs(&state, resources_of_pool()?, &Stop::new()), ids);
        }
        Err(Error::input(format!(
            "{} has no table of boards by their ids",
            self.run.folder.path().display()
        )))
    }

    /// Its report, as one page of HTML.
    ///
    /// # Errors
    /// If the run is damaged.
    pub fn report(&self) -> Result<String> {
        Ok(report_page(&self.run, resources_of_pool()?, census_of(&self.run).page)?.html)
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Dataset").field(&self.run.folder.path()).finish()
    }
}
