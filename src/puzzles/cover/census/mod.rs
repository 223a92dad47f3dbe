//! The families `cover`, which lists every solution of a problem, and `cover-count`, which counts them.

mod listing;

use std::collections::BTreeMap;
use std::path::Path;

use super::questions::cautions;
use crate::engine::{Family, Job, Setting, Settings};
use crate::error::Result;
use crate::exact_cover::{Hints, Problem};
use crate::input;
use crate::stage_kit::cover_count::{COUNT, Counted, CoverCount, parse_method};
use crate::text::names;
use crate::text::units::MIB;

pub use listing::{OPTIONS, SOLUTIONS};

pub const LISTING_FAMILY: Family = Family {
    name: "cover",
    settings: &[("problem", EXAMPLE_NAME)],
    stages: &[OPTIONS, SOLUTIONS],
    job: listing_job,
};

pub const COUNT_FAMILY: Family = Family {
    name: "cover-count",
    settings: &[("problem", EXAMPLE_NAME), ("method", "auto")],
    stages: &[COUNT],
    job: count_job,
};

const EXAMPLE_NAME: &str = "queens-8";
const EXAMPLE: &str = include_str!("../../../../data/problems/queens-8.dlx");

/// A run's manifest, receipts and shards each hold the whole problem.
const MOST_FILE_BYTES: usize = 16 * MIB;

/// Starts the canonical text, which so always has several lines.
const TITLE: &str = "| An exact cover problem\n";

const COUNTED: Counted = Counted { key: SOLUTIONS, label: "Solutions" };

/// The canonical text of the example, a file, or a problem that is given in full.
fn canonical_text(setting: &Setting) -> std::result::Result<String, String> {
    let path = setting.base.join(&setting.value);
    let parsed = if setting.value.contains('\n') {
        setting.value.parse::<Problem>().map_err(|error| error.to_string())
    } else if setting.value.eq_ignore_ascii_case(EXAMPLE_NAME) {
        EXAMPLE.parse::<Problem>().map_err(|error| error.to_string())
    } else if path.exists() || input::looks_like_path(Path::new(&setting.value)) {
        let text = input::read_file(&path, MOST_FILE_BYTES).map_err(|error| error.to_string())?;
        text.parse::<Problem>().map_err(|error| format!("{}: {error}", path.display()))
    } else {
        Err(names::unknown("problem or file", &setting.value, &[EXAMPLE_NAME]))
    };
    // An empty option would be a blank line, and be lost when the text is read again.
    let text = parsed?.to_string();
    let lines = text.lines().filter(|line| !line.is_empty());
    Ok(lines.fold(TITLE.to_owned(), |text, line| text + line + "\n"))
}

/// The problem as a run sees it, and the canonical settings.
fn load(settings: &Settings) -> Result<(Problem, BTreeMap<String, String>)> {
    let text = settings.parse("problem", canonical_text)?;
    Ok((text.parse()?, [("problem".to_owned(), text)].into()))
}

fn reference_keys(problem: &Problem) -> Vec<String> {
    let is_example = EXAMPLE.parse::<Problem>().is_ok_and(|example| example == *problem);
    Vec::from_iter(is_example.then(|| format!("/{EXAMPLE_NAME}")))
}

fn listing_job(settings: &Settings) -> Result<Job> {
    let (problem, canonical) = load(settings)?;
    let reference_keys = reference_keys(&problem);
    Ok(listing::job(problem, COUNTED, canonical, reference_keys))
}

fn count_job(settings: &Settings) -> Result<Job> {
    let (problem, canonical) = load(settings)?;
    let count = CoverCount {
        counted: COUNTED,
        hints: Hints::of(settings.parse("method", parse_method)?),
        own_search: None,
        title: None,
        cautions: cautions(&problem),
        reference_keys: reference_keys(&problem),
        problem,
    };
    Ok(count.into_job(canonical))
}
