//! Fingerprints the sources that can decide how a task numbers its steps, or what it saves of them.
//!
//! A journal is trusted only by a build with the same fingerprint. Every source counts unless it is
//! known not to, so a new file needs no entry here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

/// What no stage runs, and what only reads or writes text for people.
const UNRELATED: &[&str] = &[
    "cli",
    "cluster",
    "command",
    "internals",
    "pipeline",
    "present",
    "reading",
    "api.rs",
    "descriptor.rs",
    "error.rs",
    "input.rs",
    "lib.rs",
    "machine.rs",
    "main.rs",
    "registry.rs",
];

/// The same, within the folder of a puzzle.
const UNRELATED_IN_PUZZLE: &[&str] =
    &["command", "facts", "game", "listing", "page", "questions", "text"];

/// One Rust file.
struct Source {
    /// The names of its folders within `src`, and then of the file.
    path: Vec<String>,
    code: String,
}

impl Source {
    /// The puzzle whose folder it is in. Code that all puzzles share has none.
    fn puzzle(&self) -> Option<&str> {
        match self.path.as_slice() {
            [layer, puzzle, _, ..] if layer == "puzzles" => Some(puzzle),
            _ => None,
        }
    }
}

/// Leaves out line endings, indentation, blank lines and lines of comment.
fn bare_code(text: &str) -> String {
    let lines = text.lines().map(str::trim);
    let code: Vec<&str> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    code.join("\n")
}

/// Whether to leave out the file or folder `name`, within the folders of `src` that `place` names.
fn is_unrelated(place: &[String], name: &str) -> bool {
    match place {
        [] => UNRELATED.contains(&name),
        // Adding a puzzle to the list changes no other.
        [layer] if layer == "puzzles" => name == "mod.rs",
        [layer, _] if layer == "puzzles" => {
            UNRELATED_IN_PUZZLE.contains(&name.trim_end_matches(".rs"))
        }
        _ => false,
    }
}

fn collect_sources(folder: &Path, place: &[String], sources: &mut Vec<Source>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Editors and file managers leave hidden files.
        if is_unrelated(place, &name) || name.starts_with('.') {
            continue;
        }
        let is_rust = name.ends_with(".rs");
        let path = [place, &[name]].concat();
        if entry.path().is_dir() {
            collect_sources(&entry.path(), &path, sources)?;
        } else if is_rust {
            sources.push(Source { path, code: bare_code(&fs::read_to_string(entry.path())?) });
        }
    }
    Ok(())
}

/// `first`, and every puzzle whose module it names, directly or through another.
fn puzzles_used_by<'a>(first: &'a str, sources: &'a [Source]) -> BTreeSet<&'a str> {
    let puzzles: BTreeSet<&str> = sources.iter().filter_map(Source::puzzle).collect();
    let mut used = BTreeSet::from([first]);
    let mut unread = vec![first];
    while let Some(puzzle) = unread.pop() {
        for source in sources.iter().filter(|source| source.puzzle() == Some(puzzle)) {
            for &other in &puzzles {
                if source.code.contains(&format!("{other}::")) && used.insert(other) {
                    unread.push(other);
                }
            }
        }
    }
    used
}

/// The fingerprint of each puzzle in the folder `src`.
pub fn fingerprints(src: &Path) -> io::Result<BTreeMap<String, u64>> {
    let mut sources = Vec::new();
    collect_sources(src, &[], &mut sources)?;
    sources.sort_by(|first, second| first.path.cmp(&second.path));

    let mut fingerprints = BTreeMap::new();
    for puzzle in BTreeSet::from_iter(sources.iter().filter_map(Source::puzzle)) {
        let used = puzzles_used_by(puzzle, &sources);
        let mut hasher = Xxh3::new();
        for source in &sources {
            if source.puzzle().is_none_or(|owner| used.contains(owner)) {
                hasher.update(format!("{}\0{}\0", source.path.join("/"), source.code).as_bytes());
            }
        }
        fingerprints.insert(puzzle.to_owned(), hasher.digest());
    }
    Ok(fingerprints)
}

fn main() -> io::Result<()> {
    // An edit there compiles the crate again anyway, and one elsewhere must not.
    println!("cargo::rerun-if-changed=src");
    let table = Vec::from_iter(fingerprints(Path::new("src"))?);
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("fingerprints.rs"), format!("&{table:?}"))
}
