//! `pack solve` and `pack sample`.

use std::io::{self, Write};

use clap::Args;
use num_bigint::BigUint;
use serde::Serialize;
use serde_json::Value;

use crate::command::answer::{Answer, Streamed};
use crate::command::flags::{Counting, Drawing, Draws, write_pictures};
use crate::engine::{Workspace, exact_integer};
use crate::error::Result;
use crate::exact_cover::Method;
use crate::input;
use crate::present::Picture;
use crate::puzzles::packing::model::Marked;
use crate::puzzles::packing::questions::finding::{
    self, Found, count_by_quicker_sweep, find_first,
};
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::public::{Configuration, Partial, Puzzle};
use crate::puzzles::packing::questions::shares::Solutions;
use crate::puzzles::packing::questions::totals::{WithClasses, totals};
use crate::puzzles::packing::text::picture_of;
use crate::stop::Stop;
use crate::text::units::counted_large;

#[derive(Args)]
struct Start {
    /// The pieces already placed, and * for cells to leave open: a file, - for stdin, or rows with /
    /// between them
    board: Option<String>,
}

impl Start {
    fn read(&self, puzzle: &Puzzle) -> Result<Partial> {
        match &self.board {
            Some(source) => input::parse_board(source, |text| {
                puzzle.partial(text).map_err(|error| error.to_string())
            }),
            None => Ok(puzzle.into()),
        }
    }
}

#[derive(Args)]
pub struct SolveOptions {
    #[command(flatten)]
    start: Start,

    /// The most solutions to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    limit: u16,

    /// Count all the solutions, even if that takes more than a moment
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Args)]
pub struct SampleOptions {
    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    draws: Draws,

    #[command(flatten)]
    counting: Counting,

    #[command(flatten)]
    drawing: Drawing,
}

pub struct Solved {
    shown: Vec<Configuration>,
    /// The number of solutions that are known.
    at_least: BigUint,
    is_counted: bool,
    /// That of a sample.
    seed: Option<u64>,
    /// Why there is no configuration, if the areas show it.
    obstacle: Option<String>,
}

#[derive(Serialize)]
struct SolvedJson<'a, Lines> {
    solutions: Option<Value>,
    at_least: Value,
    configurations: Lines,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

pub fn solve(puzzle: &Puzzle, options: &SolveOptions, stop: &Stop) -> Result<Solved> {
    let start = options.start.read(puzzle)?;
    let limit = usize::from(options.limit);
    let workspace = Workspace::new(None, stop)?;
    let solved = match &start.puzzle {
        Loaded::Any(packings, _) => {
            let mut solved = Solved::new(
                &start.puzzle,
                find_first(packings, &start.marked, limit, options.count, &workspace)?,
            );
            solved.shown.truncate(limit);
            solved
        }
        Loaded::Fixed(solver) => {
            let drawn = start.drawn();
            let counted = if !options.count {
                None
            } else if start.marked == Marked::default() {
                Some(
                    totals(&start.puzzle, Method::Auto, WithClasses::Never, &workspace)?
                        .configurations,
                )
            } else {
                count_by_quicker_sweep(&start.puzzle, &drawn, &workspace)?
            };
            // A search would never end where there is nothing to find.
            let found = match counted {
                Some(ref total) if *total == BigUint::ZERO => Solutions::NONE,
                _ => solver.solve(&drawn, limit, options.count && counted.is_none(), stop)?,
            };
            Solved {
                shown: found.first.iter().map(|ids| Configuration::of_fixed(solver, ids)).collect(),
                is_counted: found.is_counted || counted.is_some(),
                at_least: counted.unwrap_or(found.count.into()),
                seed: None,
                obstacle: None,
            }
        }
    };
    options.drawing.write_svg(solved.pictures())?;
    Ok(solved)
}

pub fn sample(puzzle: &Puzzle, options: &SampleOptions, stop: &Stop) -> Result<Solved> {
    let SampleOptions { start, draws, counting, drawing } = options;
    let start = start.read(puzzle)?;
    let seed = draws.seed.get();
    let workspace = counting.workspace(stop)?;
    let found = finding::sample(
        &start.puzzle.packings(),
        &start.marked,
        counting.method,
        (draws.count(), seed),
        &workspace,
    )?;
    let sampled = Solved { seed: Some(seed), ..Solved::new(&start.puzzle, found) };
    drawing.write_svg(sampled.pictures())?;
    Ok(sampled)
}

impl Solved {
    fn new(puzzle: &Loaded, Found { total, listed }: Found) -> Self {
        Self {
            is_counted: total.is_some(),
            at_least: total.unwrap_or(listed.len().into()),
            shown: listed
                .into_iter()
                .map(|placed| Configuration { puzzle: puzzle.clone(), placed })
                .collect(),
            seed: None,
            obstacle: match puzzle {
                Loaded::Fixed(_) => None,
                Loaded::Any(packings, _) => packings.puzzle.area_obstacle(),
            },
        }
    }

    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let title = if self.seed.is_some() { "Sample" } else { "Solution" };
        (1..)
            .zip(&self.shown)
            .map(move |(number, shown)| picture_of(shown, format!("{title} {number}")))
    }
}

impl Answer for Solved {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())?;
        let total = counted_large(&self.at_least, "solution");
        if let Some(obstacle) = &self.obstacle {
            writeln!(out, "{total}: {obstacle}.")
        } else if let Some(seed) = self.seed.filter(|_| !self.shown.is_empty()) {
            writeln!(out, "Drawn with seed {seed} from {total}.")
        } else if self.is_counted {
            writeln!(out, "{total}.")
        } else {
            writeln!(out, "At least {total}; --count counts them all, which may take long.")
        }
    }

    fn json(&self) -> impl Serialize {
        let at_least = exact_integer(&self.at_least);
        SolvedJson {
            solutions: self.is_counted.then(|| at_least.clone()),
            at_least,
            configurations: Streamed::new(self.shown.iter().map(Configuration::to_string)),
            seed: self.seed,
            reason: self.obstacle.as_deref(),
        }
    }
}
