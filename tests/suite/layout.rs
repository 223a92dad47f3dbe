//! Holds the sources to the map in `ARCHITECTURE.md`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::LazyLock;

use crate::imports::Sources;

/// What is in `src`, from the bottom up. Each part uses only those before it.
const LAYERS: &[&str] = &[
    "error",
    "stop",
    "rng",
    "rounds",
    "text",
    "count",
    "grade",
    "refutation",
    "grid",
    "simd",
    "graph",
    "exact_cover",
    "input",
    "machine",
    "store",
    "engine",
    "stage_kit",
    "pipeline",
    "cluster",
    "present",
    "command",
    "descriptor",
    "puzzles",
    "registry",
    "api",
    "reading",
    "cli",
    "internals",
    "main",
];

/// The lowest layer that touches the machine. All below it is mathematics, which any model may use.
const LOWEST_WITH_IO: &str = "input";

/// The names that mathematics has no need of.
const INPUT_AND_OUTPUT: &[&str] = &[
    "std::env",
    "std::fs",
    "std::io",
    "std::net",
    "std::path",
    "std::process",
    "print",
    "println",
    "eprint",
    "eprintln",
    "arrow_array",
    "clap",
    "parquet",
    "serde_json",
    "tempfile",
];

type Imports = BTreeMap<String, BTreeSet<String>>;

static IMPORTS: LazyLock<Imports> = LazyLock::new(|| {
    let imports = Sources::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).imports();
    assert!(imports["crate::registry"].contains("crate::puzzles"), "no imports were found");
    imports
});

/// Fails, naming each file and what it uses, wherever `is_forbidden(file, used)`.
#[track_caller]
fn forbid(is_forbidden: impl Fn(&str, &str) -> bool) {
    let mut faults = Vec::new();
    for (file, targets) in IMPORTS.iter() {
        for used in targets {
            if is_forbidden(file, used) {
                faults.push(format!("{file} uses {used}"));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn is_within(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn height_of_layer(layer: &str) -> usize {
    let height = LAYERS.iter().position(|&name| name == layer);
    height.unwrap_or_else(|| panic!("{layer} needs a place in LAYERS, and in ARCHITECTURE.md"))
}

/// `None` for a path outside the crate. `lib.rs` is above all, since it names everything.
fn height(path: &str) -> Option<usize> {
    let mut segments = path.split("::");
    if segments.next() != Some("crate") {
        return None;
    }
    Some(segments.next().map_or(LAYERS.len(), height_of_layer))
}

fn puzzle_of(path: &str) -> Option<&str> {
    path.strip_prefix("crate::puzzles::")?.split("::").next()
}

fn is_mathematics(path: &str) -> bool {
    match puzzle_of(path) {
        Some(puzzle) => is_within(path, &format!("crate::puzzles::{puzzle}::model")),
        None => height(path).is_some_and(|height| height < height_of_layer(LOWEST_WITH_IO)),
    }
}

#[test]
fn imports_run_downward_so_the_engine_knows_no_puzzle() {
    forbid(|file, used| height(used) > height(file));
}

#[test]
fn no_puzzle_uses_another() {
    forbid(|file, used| match (puzzle_of(file), puzzle_of(used)) {
        (Some(user), Some(owner)) => user != owner,
        _ => false,
    });
}

#[test]
fn only_the_list_of_puzzles_names_one() {
    forbid(|file, used| {
        let may_name_one = is_within(file, "crate::puzzles") || is_within(file, "crate::internals");
        puzzle_of(used).is_some() && !may_name_one
    });
}

#[test]
fn mathematics_uses_only_mathematics() {
    forbid(|file, used| is_mathematics(file) && is_within(used, "crate") && !is_mathematics(used));
}

#[test]
fn mathematics_has_no_input_or_output() {
    forbid(|file, used| {
        // The error type describes failures to read and write, and does neither.
        let is_checked = is_mathematics(file) && file != "crate::error";
        is_checked && INPUT_AND_OUTPUT.iter().any(|module| is_within(used, module))
    });
}

/// A shortest chain of imports from `start` back to it.
fn circle_through<'a>(start: &'a str, imports: &'a Imports) -> Option<Vec<&'a str>> {
    let mut reached = BTreeSet::new();
    let mut chains = VecDeque::from([vec![start]]);
    while let Some(chain) = chains.pop_front() {
        for used in imports.get(chain[chain.len() - 1]).into_iter().flatten() {
            if used == start {
                return Some(chain);
            }
            if reached.insert(used) {
                chains.push_back([&chain[..], &[used]].concat());
            }
        }
    }
    None
}

fn circles(imports: &Imports) -> BTreeSet<String> {
    let mut circles = BTreeSet::new();
    for file in imports.keys() {
        if let Some(mut circle) = circle_through(file, imports) {
            circle.sort_unstable();
            circles.insert(circle.join(", "));
        }
    }
    circles
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Vec::from_iter(circles(&IMPORTS));
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn a_circle_through_a_parent_is_found() {
    let mut sources = Sources::default();
    sources.add("crate", "mod edges;");
    sources.add("crate::edges", "mod links; pub struct Edge; fn find() { links::find(); }");
    sources.add("crate::edges::links", "use super::Edge; pub fn find() {}");
    assert_eq!(Vec::from_iter(circles(&sources.imports())), ["crate::edges, crate::edges::links"]);
}
