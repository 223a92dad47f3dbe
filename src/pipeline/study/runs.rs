//! The runs that a user names: a study, or any number of runs and studies.

use std::path::PathBuf;

use super::definition::Study;
use super::results::{Results, Row};
use crate::error::Result;
use crate::pipeline::options::RunOptions;
use crate::pipeline::registry::Registry;
use crate::pipeline::stored::load_study;
use crate::store::{RunFolder, Scrutiny};

pub struct Runs {
    pub results: Results,
    pub studies: Vec<Study>,
}

impl Runs {
    /// Whether `paths` name just one run, which needs none of this.
    pub fn is_one_run(paths: &[PathBuf]) -> bool {
        matches!(paths, [only] if !RunFolder::is_study(only))
    }

    /// Looks at the receipts of each run, and at the sizes of its shards.
    pub fn open(registry: &Registry, paths: &[PathBuf]) -> Result<Self> {
        let mut studies = Vec::new();
        let mut rows = Vec::new();
        for path in paths {
            if !RunFolder::is_study(path) {
                rows.push(Row::of_run(&registry.existing_run(path)?)?);
                continue;
            }
            let study = Study::open(&load_study(&registry.families, path)?, &RunOptions::new(""))?;
            let results = study.results(Scrutiny::Size)?;
            studies.push(study);
            if paths.len() == 1 {
                return Ok(Self { results, studies });
            }
            rows.extend(results.rows);
        }
        Ok(Self { results: Results::gathered(rows), studies })
    }
}
