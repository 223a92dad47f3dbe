//! Counts and lists the solutions of an exact cover problem.

use std::path::Path;

use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::families::cover::{Problem, Searcher, Visit};
use crate::input;
use crate::units::MIB;

const MAX_PROBLEM_BYTES: usize = 256 * MIB;

/// The clock is read once in this many steps of the search.
const STEPS_PER_CHECK: u32 = 256;

/// `path` may be `-`, for stdin.
pub fn load(path: &Path) -> Result<Problem> {
    let text = input::read_text_or_stdin(path, MAX_PROBLEM_BYTES)?;
    text.parse().map_err(|fault| Error::input(format!("{}: {fault}", input::source_name(path))))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every solution was found.
    Finished,
    /// There are more solutions than were asked for.
    Enough,
    TimedOut,
}

pub struct Found {
    pub ending: Ending,
    /// The solutions that were reached.
    pub count: u64,
    /// Each has its options in rising order.
    pub listed: Vec<Vec<u32>>,
}

impl Found {
    pub fn verdict(&self) -> &'static str {
        match (self.ending, self.count) {
            (Ending::TimedOut, _) => "unknown",
            (_, 0) => "none",
            (_, 1) => "unique",
            _ => "multiple",
        }
    }
}

struct Collector {
    found: Found,
    /// `None` to count them all and list none.
    wanted: Option<u64>,
    stop: Stop,
    steps: u32,
}

impl Visit for Collector {
    fn solution(&mut self, options: &[u32]) -> bool {
        self.found.count += 1;
        match self.wanted {
            Some(wanted) if self.found.count > wanted => {
                self.found.ending = Ending::Enough;
                return false;
            }
            Some(_) => {
                let mut options = options.to_vec();
                options.sort_unstable();
                self.found.listed.push(options);
            }
            None => {}
        }
        self.goes_on()
    }

    fn goes_on(&mut self) -> bool {
        self.steps = (self.steps + 1) % STEPS_PER_CHECK;
        if self.steps == 0 && self.stop.check().is_err() {
            self.found.ending = Ending::TimedOut;
        }
        self.found.ending == Ending::Finished
    }
}

/// Lists up to `wanted` solutions, and looks for one more; or with `None`, counts them all.
pub fn search(problem: &Problem, wanted: Option<u64>, stop: Stop) -> Found {
    let found = Found { ending: Ending::Finished, count: 0, listed: Vec::new() };
    let mut collector = Collector { found, wanted, stop, steps: 0 };
    Searcher::new(problem).run(&mut collector);
    collector.found
}
