//! Keeps new files out of the places that belong to a run, however their paths are spelt.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::Registry;
use crate::error::{Error, IoContext, Result};
use crate::store::{RESULTS, RunFolder};

/// What every run folder holds beside its tables and its report.
const RUN_ENTRIES: [&str; 5] = ["checkpoints", "logs", "summary.json", "TABLES.md", "views.sql"];

const STUDY_ENTRIES: [&str; 3] = ["checkpoints", "logs", RESULTS];

/// Linux gives up after following so many links.
const MOST_LINKS: usize = 40;

/// Every absolute spelling of `path` that is met while its links are followed, one at a time. The
/// last has no link and no `..`. Unlike `canonicalize`, this takes a path that does not exist yet.
fn spellings(path: &Path) -> Result<Vec<PathBuf>> {
    let mut spellings = Vec::new();
    let mut current = std::path::absolute(path).cannot("write", path)?;
    while let Some((link, rest)) = first_link(&current) {
        if spellings.len() == MOST_LINKS {
            return Err(Error::input(format!("{} is a circle of links", path.display())));
        }
        spellings.push(without_dots(&current));
        let target = fs::read_link(&link).cannot("write", path)?;
        current = link.parent().unwrap_or(&link).join(target);
        current.extend(rest);
    }
    spellings.push(without_dots(&current));
    Ok(spellings)
}

/// Takes `path` one component further, without asking the disk.
fn step(path: &mut PathBuf, component: Component<'_>) {
    match component {
        Component::CurDir => {}
        Component::ParentDir => {
            path.pop();
        }
        _ => path.push(component),
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        step(&mut plain, component);
    }
    plain
}

/// The first link on the way to `path`, and the components that follow it.
fn first_link(path: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let mut reached = PathBuf::new();
    let mut components = path.components();
    while let Some(component) = components.next() {
        step(&mut reached, component);
        if reached.is_symlink() {
            let rest = components.map(|component| PathBuf::from(component.as_os_str()));
            return Some((reached, rest.collect()));
        }
    }
    None
}

/// A run that has lost its manifest still has its receipts, from which it can be mended.
fn holds_run(folder: &Path) -> bool {
    let checkpoints = folder.join("checkpoints");
    checkpoints.join("manifest.json").is_file() || checkpoints.join("receipts").is_dir()
}

/// Whether `path`, which is within `run`, is the run's to write. Case is ignored, as macOS and Windows do.
fn belongs_to(registry: &Registry, run: &Path, path: &Path) -> bool {
    let Some(entry) = path.strip_prefix(run).ok().and_then(|inside| inside.iter().next()) else {
        return false;
    };
    if RUN_ENTRIES.iter().any(|name| entry.eq_ignore_ascii_case(name)) {
        return true;
    }
    // The report's folder may hold other files, but nothing may take its place.
    if entry.eq_ignore_ascii_case("report") {
        return path.parent() == Some(run);
    }
    match registry.existing_run(run) {
        Ok(run) => run.job.tables().iter().any(|table| entry.eq_ignore_ascii_case(table.name)),
        // The tables of a custom census, or of a newer release, may be any of its folders.
        Err(_) => run.join(entry).is_dir(),
    }
}

/// Whether `folder` is a study, and `path` is among its own files rather than those of its runs.
fn belongs_to_study(folder: &Path, path: &Path) -> bool {
    let entry = path.strip_prefix(folder).ok().and_then(|inside| inside.iter().next());
    let is_its_own =
        |entry: &OsStr| STUDY_ENTRIES.iter().any(|name| entry.eq_ignore_ascii_case(name));
    entry.is_some_and(is_its_own) && RunFolder::is_study(folder)
}

/// Where a write to `path` would really go.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    Ok(spellings(path)?.pop().expect("a path has a spelling"))
}

/// Fails if a write to `path` would replace, or lie among, the tables, checkpoints, logs or summary of any run.
pub fn refuse_within_runs(registry: &Registry, path: &Path) -> Result<()> {
    // Each is checked, since a table may be a link to a folder on another disk.
    for spelling in &spellings(path)? {
        for folder in spelling.ancestors().skip(1) {
            let is_a_runs = holds_run(folder) && belongs_to(registry, folder, spelling);
            if is_a_runs || belongs_to_study(folder, spelling) {
                return Err(Error::input(format!(
                    "{} is among the run's own files in {}; choose another place to write",
                    path.display(),
                    folder.display()
                )));
            }
        }
    }
    Ok(())
}
