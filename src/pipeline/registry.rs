//! The families and built-in pipelines that a program knows. The layers above pass it down.

use std::path::Path;

use super::open::open;
use super::{Pipeline, RunOptions, file, stored};
use crate::engine::{Family, Run};
use crate::error::{Error, Result};
use crate::input;
use crate::store::RunFolder;
use crate::text::names;

/// A pipeline that is known by its name.
pub struct BuiltIn {
    pub name: &'static str,
    /// The text of its pipeline file, whose first line describes it.
    pub file: &'static str,
}

/// All that can be run by name, or found in a run folder.
pub struct Registry {
    pub families: Vec<&'static Family>,
    pub pipelines: Vec<&'static BuiltIn>,
}

impl Registry {
    /// The pipeline with this built-in name, or else of this run, study or file.
    pub fn load(&self, path: &Path) -> Result<Pipeline> {
        let names: Vec<&str> = self.pipelines.iter().map(|built_in| built_in.name).collect();
        match names::choose("pipeline", &path.to_string_lossy(), &names) {
            Ok(index) => {
                let BuiltIn { name, file: text } = self.pipelines[index];
                file::parse(&self.families, Path::new(name), text)
            }
            Err(_) if RunFolder::is_study(path) => stored::load_study(&self.families, path),
            Err(_) if path.is_dir() => stored::load(&self.families, path),
            Err(unknown) if !path.is_file() && !input::looks_like_path(path) => {
                Err(Error::input(format!("{unknown}; a path to a TOML file works too")))
            }
            Err(_) => file::parse(&self.families, path, &input::read_text(path)?),
        }
    }

    /// The run in the folder at `path`.
    pub fn existing_run(&self, path: &Path) -> Result<Run> {
        open_stored(&self.families, path)
    }
}

/// The run at `path`, for a puzzle, which knows only its `families`. It is `None` for any other.
pub fn existing_run_among(families: &[&'static Family], path: &Path) -> Result<Option<Run>> {
    let folder = RunFolder::existing(path)?;
    let name = &folder.manifest().family;
    if families.iter().all(|family| family.name != name) {
        return Ok(None);
    }
    open_stored(families, path).map(Some)
}

pub(super) fn open_stored(families: &[&'static Family], path: &Path) -> Result<Run> {
    let pipeline = stored::load(families, path)?;
    // A stored pipeline knows its folder, so it needs no `out`.
    Ok(open(&pipeline, &RunOptions::new(""))?.run)
}
