//! Settings as text, each with the place where it was given.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::error::{Error, Result};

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
