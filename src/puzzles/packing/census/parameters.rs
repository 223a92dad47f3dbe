//! The settings of a packing census, parsed and checked.

use std::collections::BTreeMap;
use std::path::Path;

use crate::engine::{Setting, Settings};
use crate::error::Result;
use crate::grid::Grid;
use crate::input;
use crate::puzzles::packing::model::{AnyPuzzle, Puzzle, Sides};
use crate::text::names;
use crate::text::prose::wrapped;
use crate::text::units::MIB;

macro_rules! puzzle_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../../data/puzzles/", $name, ".txt")))),*]
    };
}

/// The name of each built-in puzzle, and the text of its file.
pub const BUILT_IN_PUZZLES: &[(&str, &str)] = puzzle_files![
    "apad",
    "apad-t",
    "apad-tetromino",
    "weekday",
    "pentomino-6x10",
    "pentomino-5x12",
    "pentomino-4x15",
    "pentomino-3x20",
    "scott",
    "dudeney",
    "soma",
    "bedlam",
    "pentomino-3x4x5",
    "hexiamond-6x6",
    "hex-calendar"
];

/// The same for those with any number of copies.
pub const BUILT_IN_TILINGS: &[(&str, &str)] =
    puzzle_files!["dominoes", "trominoes", "tetrominoes", "pentominoes"];

/// The same for the pools of the `design` pipeline.
pub const BUILT_IN_POOLS: &[(&str, &str)] = puzzle_files!["apad-pentominoes", "apad-hexominoes"];

const LONGEST_TITLE: usize = 80;

const MOST_UNPACKED_BYTES: usize = 32 * MIB;

/// No puzzle has more pieces than this, so no swap needs more composites.
const MAX_SWAP: u8 = 64;

// These decide which diameters are exact, and so are part of the format.
const MOST_EXACT_VERTICES: usize = 10_000_000;
const MOST_EXACT_EDGES: u64 = 100_000_000;

/// The setting `diameters`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diameters {
    /// They are exact, unless the graph for `max_swap` is very large.
    Auto,
    Exact,
    Bounds,
}

impl Diameters {
    const ALL: [Self; 3] = [Self::Auto, Self::Exact, Self::Bounds];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Exact => "exact",
            Self::Bounds => "bounds",
        }
    }

    fn parse(setting: &Setting) -> std::result::Result<Self, String> {
        let index = names::choose("value", &setting.value, &Self::ALL.map(Self::name))?;
        Ok(Self::ALL[index])
    }

    /// Returns whether bounds will do for the large components of a graph of this size.
    pub fn allows_bounds(self, vertices: usize, edges: u64) -> bool {
        match self {
            Self::Auto => vertices > MOST_EXACT_VERTICES || edges > MOST_EXACT_EDGES,
            Self::Exact => false,
            Self::Bounds => true,
        }
    }
}

/// All that decides the rows of a run, and the title of its puzzle.
#[derive(Clone)]
pub struct Parameters {
    pub puzzle: Puzzle,
    /// The run has a move graph for each k from 1 to this.
    pub max_swap: u8,
    pub diameters: Diameters,
    pub title: Option<String>,
}

impl Parameters {
    pub fn parse(puzzle: Puzzle, settings: &Settings) -> Result<Self> {
        Ok(Self {
            puzzle,
            title: None,
            max_swap: settings.parse("max_swap", parse_max_swap)?,
            diameters: settings.parse("diameters", Diameters::parse)?,
        })
    }

    /// Returns the settings as a run's manifest holds them.
    pub fn canonical(&self) -> BTreeMap<String, String> {
        let mut settings = BTreeMap::new();
        settings.insert("puzzle".to_owned(), self.puzzle.to_string());
        settings.insert("max_swap".to_owned(), self.max_swap.to_string());
        // The default is left out, so that manifests without this setting still match.
        if self.diameters != Diameters::Auto {
            settings.insert("diameters".to_owned(), self.diameters.name().to_owned());
        }
        settings
    }
}

/// `edges` is the first stage to read `max_swap`, and `components` the first to read `diameters`.
pub fn stages_independent_of(key: &str) -> usize {
    match key {
        "max_swap" => 2,
        "diameters" => 3,
        _ => 0,
    }
}

pub fn parse_max_swap(Setting { value, .. }: &Setting) -> std::result::Result<u8, String> {
    match value.parse::<u8>() {
        Ok(max_swap) if max_swap <= MAX_SWAP => Ok(max_swap),
        _ => Err(format!("{value:?} is not a whole number from 0 to {MAX_SWAP}")),
    }
}

/// The text of the built-in puzzle that has this name.
pub fn built_in_puzzle(name: &str) -> std::result::Result<&'static str, String> {
    let (names, texts): (Vec<&str>, Vec<&str>) =
        BUILT_IN_PUZZLES.iter().chain(BUILT_IN_TILINGS).chain(BUILT_IN_POOLS).copied().unzip();
    Ok(texts[names::choose("puzzle", name, &names)?])
}

/// Reads a file, or stdin for `-`. Only that of BurrTools may be compressed or large, since it can hold solutions.
pub fn read_puzzle_text(path: &Path) -> Result<String> {
    let bytes = input::read_unpacked(path, MOST_UNPACKED_BYTES)?;
    // Its comments are in the encoding of their author's machine, and all that matters here is ASCII.
    if bytes.starts_with(b"<") {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    let name = input::source_name(path);
    if bytes.len() > input::MAX_FILE_BYTES {
        return Err(input::too_large(&name, input::MAX_FILE_BYTES));
    }
    input::decode(bytes, &name)
}

/// Reads a puzzle from the name of a built-in one, the path of a file, or the text of a file. A `new_board`
/// replaces its own.
pub fn load_any_puzzle(
    setting: &Setting,
    new_board: Option<Sides>,
) -> std::result::Result<AnyPuzzle, String> {
    // A run's manifest holds the text itself.
    if setting.value.contains("\n\n") {
        return AnyPuzzle::parse(&setting.value, new_board);
    }
    let (path, number) = input::split_number(&setting.base.join(&setting.value));
    let built_in = built_in_puzzle(&setting.value);
    let is_own = built_in.is_err();
    let (source, text) = match built_in {
        Ok(text) => (setting.value.clone(), text.to_owned()),
        Err(unknown) if !path.is_file() && !input::looks_like_path(Path::new(&setting.value)) => {
            return Err(unknown);
        }
        Err(_) => (
            path.display().to_string(),
            read_puzzle_text(&path).map_err(|error| error.to_string())?,
        ),
    };
    let in_source = |fault: String| format!("{source}: {fault}");
    let mut puzzle = AnyPuzzle::parse_numbered(&text, number, new_board).map_err(in_source)?;
    puzzle.beyond_fixed = puzzle.beyond_fixed.map(in_source);
    puzzle.title = title_of(&text).filter(|_| is_own);
    Ok(puzzle)
}

/// The first sentence of a comment on the first line, as much of it as a heading has room for.
fn title_of(text: &str) -> Option<String> {
    let comment =
        text.trim_start().lines().next()?.strip_prefix("//")?.trim_matches(['/', ' ', '\t']);
    let ends_sentence = |&(end, _): &(usize, &str)| {
        comment[..end].rsplit(' ').next().is_some_and(|word| word.len() > 3)
    };
    let end = comment.match_indices(". ").find(ends_sentence).map_or(comment.len(), |(end, _)| end);
    let lines = wrapped(comment[..end].trim_end_matches('.'), LONGEST_TITLE);
    let title = if lines.len() > 1 { format!("{}…", lines[0]) } else { lines.concat() };
    title.contains(char::is_alphanumeric).then_some(title)
}

/// Where `data/figures.toml` has the figures of a built-in puzzle. Those of a tiling go by its box too.
pub fn reference_keys(puzzle: &AnyPuzzle) -> Vec<String> {
    let mut keys = Vec::new();
    if let Ok(fixed) = puzzle.fixed() {
        let is_same = |text: &str| text.parse::<Puzzle>().is_ok_and(|built_in| built_in == fixed);
        keys.extend(
            BUILT_IN_PUZZLES
                .iter()
                .filter(|(_, text)| is_same(text))
                .map(|(name, _)| format!("/{name}")),
        );
    } else if let Some(Sides { face: size, .. }) = puzzle.box_sides()
        && puzzle.board.grid() == Grid::Square
    {
        let is_same = |text: &str| {
            AnyPuzzle::parse(text, None).is_ok_and(|built_in| built_in.has_pieces_of(puzzle))
        };
        let (short, long) = (size.short_side(), size.long_side());
        keys.extend(
            BUILT_IN_TILINGS
                .iter()
                .filter(|(_, text)| is_same(text))
                .map(|(name, _)| format!("/{name}-{short}x{long}")),
        );
    }
    keys
}
