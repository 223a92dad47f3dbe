//! A study, as the standing and the figures of each of its runs.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::dataset::resources_of_pool;
use crate::error::{Error, Result};
use crate::pipeline::{Runs, RunsVerification};
use crate::present::report::results_page;
use crate::present::several::{results_json, verdict_json};
use crate::registry::registry;
use crate::stop::Stop;
use crate::store::RunFolder;

/// The folder of a [study](crate::Pipeline::each), as it stood when it was opened.
pub struct Study {
    runs: Runs,
}

/// The verdict on every run of a study, and on its table of results.
pub struct StudyVerification(RunsVerification);

impl Study {
    /// Whether `folder` holds a study, rather than one run or nothing.
    pub fn is_at(folder: impl AsRef<Path>) -> bool {
        RunFolder::is_study(folder.as_ref())
    }

    /// Reads the receipts of each run, even while the study is going.
    ///
    /// # Errors
    /// If `folder` holds no study that this release reads.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        if !Self::is_at(folder) {
            return Err(Error::input(format!("{} holds no study", folder.display())));
        }
        Ok(Self { runs: Runs::open(registry(), &[folder.to_owned()])? })
    }

    /// Whether every run is complete, but for those that were skipped.
    pub fn is_complete(&self) -> bool {
        self.runs.results.is_complete()
    }

    /// The Parquet file of its table `results`.
    pub fn results_path(&self) -> PathBuf {
        self.runs.studies[0].folder.results_path()
    }

    /// What `status --json` prints: the folder, the settings, the state and the figures of each run.
    pub fn to_json(&self) -> Value {
        results_json(&self.runs.results)
    }

    /// Its report, as one page of HTML.
    pub fn report(&self) -> String {
        results_page(&self.runs.results).html
    }

    /// As [`verify`](crate::verify), for every run. It uses the threads of the current Rayon pool.
    ///
    /// # Errors
    /// If `stop` ends it. Damage is not an error.
    pub fn verify(&self, stop: &Stop) -> Result<StudyVerification> {
        RunsVerification::new(registry(), &self.runs, resources_of_pool()?, stop)
            .map(StudyVerification)
    }
}

impl StudyVerification {
    /// Whether every run is complete or skipped, and every check passed.
    pub fn is_ok(&self) -> bool {
        self.0.problems.is_empty()
    }

    /// What `verify --json` prints.
    pub fn to_json(&self) -> Value {
        verdict_json(&self.0)
    }
}

impl fmt::Debug for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Study").field(&self.runs.results.folder).finish()
    }
}

impl fmt::Debug for StudyVerification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StudyVerification").field(&self.0.problems).finish()
    }
}
