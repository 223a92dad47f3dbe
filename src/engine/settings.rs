//! Settings as text, each with the place where it was given.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::units::grouped;

#[derive(Clone, Debug)]
pub struct Setting {
    pub value: String,
    /// Starts an error about the value: a file and position, or nothing.
    pub place: String,
    /// What a relative path in the value is relative to.
    pub base: PathBuf,
}

impl Setting {
    /// A default, or a value from the command line.
    pub fn new(value: &str) -> Self {
        Self { value: value.trim().to_owned(), place: String::new(), base: PathBuf::new() }
    }

    pub fn number(&self, range: RangeInclusive<u64>) -> std::result::Result<u64, String> {
        let number =
            self.value.replace(['_', ','], "").parse().ok().filter(|own| range.contains(own));
        number.ok_or_else(|| {
            format!(
                "{:?} is not a whole number from {} to {}",
                self.value,
                range.start(),
                grouped(*range.end())
            )
        })
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// One for each of a family's keys.
    pub values: BTreeMap<&'static str, Setting>,
    /// The folder that holds this run, and perhaps others that it reads.
    pub runs: PathBuf,
}

impl Settings {
    pub fn new(values: impl Iterator<Item = (&'static str, Setting)>) -> Self {
        Self { values: values.collect(), runs: PathBuf::new() }
    }

    pub fn parse<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&Setting) -> std::result::Result<T, String>,
    ) -> Result<T> {
        let setting = &self.values[key];
        parse(setting).map_err(|fault| Error::input(format!("{}{key}: {fault}", setting.place)))
    }
}
