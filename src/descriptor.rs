//! All that a puzzle gives to the rest of the program.

use serde_json::{Map, Value};

use crate::command::subcommand::Subcommand;
use crate::engine::{Family, Inputs, Run};
use crate::error::Result;
use crate::pipeline::BuiltIn;
use crate::present::report::account::{Account, Subject};
use crate::present::site::Game;

/// The parts of one puzzle. There are no defaults, so a puzzle that forgets one does not compile.
pub struct Descriptor {
    pub censuses: &'static [CensusKind],
    /// Markdown that defines its terms and names its sources, for the card of a published dataset.
    pub definitions: &'static str,
    pub pipelines: &'static [BuiltIn],
    pub commands: &'static [Subcommand],
    /// Its page of the site.
    pub game: Option<Game>,
    /// What `polycensus list` shows of the puzzle beside its pipelines.
    pub listing: Option<fn() -> Listing>,
}

/// One census of a puzzle, from its stages to its report.
pub struct CensusKind {
    pub family: Family,
    /// What the report of a run says and shows.
    pub page: fn(&Subject) -> Result<Account>,
    /// The reproducible figures that are not in a run's summary.
    pub facts: Option<FindFacts>,
}

/// Computes figures from the rows of a finished run, by their keys in `data/figures.toml`.
/// `is_wanted` says whether the run's entry there has a key, so that slow ones can be left out.
pub type FindFacts = fn(&Run, &Inputs, is_wanted: &dyn Fn(&str) -> bool) -> Result<Facts>;

/// Figures, by their keys in `data/figures.toml`.
pub type Facts = Map<String, Value>;

/// A section of `polycensus list`.
pub struct Listing {
    pub text: String,
    /// The key under which `list --json` has `json`.
    pub json_key: &'static str,
    pub json: Value,
}
