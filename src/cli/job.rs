//! Turns the flags that several commands share into pipelines and options.

use std::path::PathBuf;

use super::args::JobArguments;
use crate::error::{Error, Result};
use crate::input;
use crate::pipeline::{Pipeline, RunOptions};

impl JobArguments {
    pub fn load(&self, names: &[PathBuf]) -> Result<Vec<Pipeline>> {
        let mut pipelines = names.iter().map(Pipeline::load).collect::<Result<Vec<_>>>()?;
        for (key, value) in &self.set {
            set_wherever_known(&mut pipelines, key, value)?;
        }
        Ok(pipelines)
    }

    pub fn options(&self) -> RunOptions {
        RunOptions {
            threads: self.limits.threads,
            memory: self.limits.memory,
            ..RunOptions::new(&self.out)
        }
    }
}

fn set_wherever_known(pipelines: &mut [Pipeline], key: &str, value: &str) -> Result<()> {
    if pipelines.iter_mut().filter_map(|pipeline| pipeline.set(key, value).ok()).count() > 0 {
        return Ok(());
    }
    let mut keys: Vec<&str> = pipelines.iter().flat_map(Pipeline::keys).collect();
    keys.sort_unstable();
    keys.dedup();
    Err(Error::input(input::unknown("setting", key, &keys)))
}
