//! What a pipeline is.

use std::path::{Path, PathBuf};

use super::each::{check_length, list_values};
use crate::engine::{Family, Job, Setting, Settings};
use crate::error::{Error, Result};
use crate::store::RunFolder;
use crate::text::names;

/// A census to take: which stages to run, and with what settings.
#[derive(Clone)]
pub struct Pipeline {
    pub(super) name: String,
    pub(super) family: &'static Family,
    /// The first stages of the family, or all of them.
    pub(super) stages: &'static [&'static str],
    pub(super) settings: Settings,
    /// The settings that vary, each with its values. With any, the pipeline is a study.
    pub(super) each: Vec<(&'static str, Vec<Setting>)>,
    /// The folder of the run or the study that it was loaded from, if it was.
    pub(super) folder: Option<PathBuf>,
    pub(super) is_in_study: bool,
}

fn folder_above(folder: &Path) -> PathBuf {
    match folder.parent() {
        Some(parent) if folder.file_name().is_some() => parent.to_owned(),
        // A path such as "." has no last name to take off.
        _ => folder.join(".."),
    }
}

impl Pipeline {
    /// Every stage of `family`, with its default settings.
    pub(super) fn new(name: String, family: &'static Family) -> Self {
        let defaults = family.settings.iter().map(|&(key, value)| (key, Setting::new(value)));
        let settings = Settings::new(defaults);
        Self {
            name,
            family,
            stages: family.stages,
            settings,
            each: Vec::new(),
            folder: None,
            is_in_study: false,
        }
    }

    /// The name of its run folder: the built-in name, or the file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Changes a setting. The value is checked when the pipeline is run, before anything is written.
    ///
    /// # Errors
    /// If the pipeline has no such setting.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.replace_setting(key, Setting::new(value)).map_err(Error::input)
    }

    /// Makes it a study, which has a run for each value of a setting. Each of `values` is what `--each` takes:
    /// one value, a list with commas, a range, or a folder of files. Several settings that vary make a grid.
    ///
    /// ```
    /// use polycensus::{Pipeline, RunOptions};
    ///
    /// # let out = tempfile::tempdir()?;
    /// let mut strips = Pipeline::load("packing-count")?;
    /// strips.set("puzzle", "dominoes")?;
    /// strips.each("board", ["2x1..2x5"])?;
    /// let summaries = polycensus::run(&[strips], &RunOptions::new(out.path()), |_event| {})?;
    /// assert_eq!(summaries[4].figure("configurations").unwrap(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the pipeline has no such setting, or a range is empty or too long.
    pub fn each(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        let key = self.key_named(key).map_err(Error::input)?;
        let refusal = |fault: String| Error::input(format!("{key}: {fault}"));
        let mut all = Vec::new();
        for list in values {
            all.extend(list_values(&Setting::new(list.as_ref())).map_err(refusal)?);
            check_length(&all).map_err(refusal)?;
        }
        if all.is_empty() {
            return Err(refusal("the list is empty".to_owned()));
        }
        self.vary(key, all);
        Ok(())
    }

    pub(super) fn vary(&mut self, key: &'static str, values: Vec<Setting>) {
        self.each.retain(|&(varied, _)| varied != key);
        self.each.push((key, values));
    }

    pub(crate) fn is_study(&self) -> bool {
        !self.each.is_empty() || self.folder.as_deref().is_some_and(RunFolder::is_study)
    }

    /// The folder of its run or its study, which is within `out` unless the pipeline was loaded from one.
    pub fn folder(&self, out: &Path) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| out.join(&self.name))
    }

    /// Checks the settings, and makes the family's stages for them.
    pub(super) fn job(&self, out: &Path) -> Result<Job> {
        let folder = self.folder(out);
        let mut runs = folder_above(&folder);
        if self.is_in_study {
            runs = folder_above(&runs);
        }
        let job = (self.family.job)(&Settings { runs, ..self.settings.clone() })?;
        debug_assert!(
            job.stages.iter().map(|stage| stage.name()).eq(self.family.stages.iter().copied()),
            "a family lists the stages of its jobs"
        );
        Ok(job)
    }

    /// What in the settings may be a slip. Wrong settings give none, since whatever uses them fails.
    /// A study gives those of its runs as it starts.
    pub fn cautions(&self, out: &Path) -> Vec<String> {
        if self.is_study() {
            return Vec::new();
        }
        self.job(out).map(|job| job.audit.cautions()).unwrap_or_default()
    }

    pub(crate) fn stages(&self) -> &'static [&'static str] {
        self.stages
    }

    /// The key and the value of each setting, in the family's order.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.keys().into_iter().map(|key| (key, self.settings.values[key].value.as_str()))
    }

    /// The keys of its settings.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        self.family.settings.iter().map(|&(key, _)| key).collect()
    }

    /// Fails, in words, if there is no such `key`.
    pub(super) fn replace_setting(
        &mut self,
        key: &str,
        setting: Setting,
    ) -> std::result::Result<(), String> {
        let key = self.key_named(key)?;
        self.each.retain(|&(varied, _)| varied != key);
        self.settings.values.insert(key, setting);
        Ok(())
    }

    /// The key that a user means, or in words that there is none.
    pub(crate) fn key_named(&self, name: &str) -> std::result::Result<&'static str, String> {
        let keys = self.keys();
        Ok(keys[names::choose("setting", name, &keys)?])
    }
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pipeline").field("name", &self.name).finish_non_exhaustive()
    }
}
