//! The flags that several commands share, and the pipelines and options that they stand for.

use std::path::PathBuf;

use clap::Args;

use crate::command::log::warn;
use crate::command::output::OutputFolder;
use crate::error::{Error, Result};
use crate::pipeline::{Pipeline, RunOptions};
use crate::text::names;
use crate::text::units::parse_size;

#[derive(Args)]
pub struct Limits {
    /// The most threads that compute; no result depends on it [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,

    /// Stay within this much memory, such as 512MiB or 4GB, by spilling to disk [default: half of the
    /// machine's or the cgroup's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
}

#[derive(Args)]
pub struct JobArguments {
    /// The folder that holds the run folders
    #[arg(long, value_name = "DIR", default_value = "data/runs")]
    pub out: OutputFolder,

    /// Change a setting, in each of the pipelines that has it; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,

    /// Make a study, with a run for each value: a list, a range such as 4x1..4x30, or a folder of files; if
    /// repeated, for each combination
    #[arg(long, value_name = "KEY=VALUES", value_parser = key_and_value)]
    pub each: Vec<(String, String)>,

    #[command(flatten)]
    pub limits: Limits,
}

fn key_and_value(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as board=7x3")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl JobArguments {
    /// Loads the pipelines, changes their settings, and warns of anything that looks like a slip.
    pub fn load(&self, names: &[PathBuf]) -> Result<Vec<Pipeline>> {
        let mut pipelines = Vec::new();
        for name in names {
            pipelines.push(Pipeline::load(name)?);
        }
        for (key, value) in &self.set {
            for pipeline in those_with(&mut pipelines, key)? {
                pipeline.set(key, value)?;
            }
            self.warn_if_overridden(key, value);
        }
        for (position, (key, values)) in self.each.iter().enumerate() {
            if self
                .set
                .iter()
                .chain(&self.each[..position])
                .any(|(other, _)| is_same_key(key, other))
            {
                return Err(Error::input(format!(
                    "{key} is given twice; list all its values in one --each"
                )));
            }
            for pipeline in those_with(&mut pipelines, key)? {
                pipeline.each(key, [values])?;
            }
        }
        for pipeline in &pipelines {
            for caution in pipeline.cautions(&self.out) {
                warn(caution);
            }
        }
        Ok(pipelines)
    }

    fn warn_if_overridden(&self, key: &str, value: &str) {
        let last = self.set.iter().rfind(|(other_key, _)| is_same_key(key, other_key));
        if let Some((_, last_value)) = last
            && last_value != value
        {
            warn(format_args!(
                "{key} is set more than once; {last_value} is used, and not {value}"
            ));
        }
    }

    pub fn options(&self) -> RunOptions {
        RunOptions {
            threads: self.limits.threads,
            memory: self.limits.memory,
            ..RunOptions::new(self.out.to_path_buf())
        }
    }
}

fn is_same_key(key: &str, other: &str) -> bool {
    key.trim().eq_ignore_ascii_case(other.trim())
}

/// The pipelines that have a setting. It is an error if none has.
fn those_with<'a>(pipelines: &'a mut [Pipeline], key: &str) -> Result<Vec<&'a mut Pipeline>> {
    let mut keys: Vec<&str> = pipelines.iter().flat_map(Pipeline::keys).collect();
    let found =
        Vec::from_iter(pipelines.iter_mut().filter(|pipeline| pipeline.key_named(key).is_ok()));
    if found.is_empty() {
        keys.sort_unstable();
        keys.dedup();
        return Err(Error::input(names::unknown("setting", key, &keys)));
    }
    Ok(found)
}
