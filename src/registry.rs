//! Gathers the parts of all the puzzles, for the layers that take them as an argument.

use std::sync::OnceLock;

use crate::command::subcommand::Subcommand;
use crate::descriptor::{CensusKind, Descriptor};
use crate::engine::Run;
use crate::pipeline::Registry;
use crate::present::site::Game;
use crate::puzzles::PUZZLES;

/// The families and the built-in pipelines of all the puzzles.
///
/// Every static is compiled, with all that it names. If one named the puzzles, the unit tests would compile the whole program again.
pub fn registry() -> &'static Registry {
    static REGISTRY: OnceLock<Registry> = OnceLock::new();
    REGISTRY.get_or_init(|| Registry {
        families: censuses().map(|census| &census.family).collect(),
        pipelines: PUZZLES.iter().flat_map(|puzzle| puzzle.pipelines).collect(),
    })
}

fn censuses() -> impl Iterator<Item = &'static CensusKind> {
    PUZZLES.iter().flat_map(|puzzle| puzzle.censuses)
}

/// The census of a run that [`registry`] has opened.
pub fn census_of(run: &Run) -> &'static CensusKind {
    let family = &run.folder.manifest().family;
    let census = censuses().find(|census| census.family.name == family);
    census.expect("a run of any other family does not open")
}

/// The puzzle of a run that [`registry`] has opened.
pub fn puzzle_of(run: &Run) -> &'static Descriptor {
    let census = census_of(run);
    let has_it = |puzzle: &&&Descriptor| {
        puzzle.censuses.iter().any(|other| other.family.name == census.family.name)
    };
    PUZZLES.iter().find(has_it).expect("each census is some puzzle's")
}

/// The puzzles' subcommands, in the order of the help.
pub fn commands() -> Vec<&'static Subcommand> {
    let mut commands: Vec<_> = PUZZLES.iter().flat_map(|puzzle| puzzle.commands).collect();
    commands.sort_by_key(|command| command.rank);
    commands
}

/// The puzzles' games, in the order of the site.
pub fn games() -> Vec<&'static Game> {
    let mut games: Vec<_> = PUZZLES.iter().filter_map(|puzzle| puzzle.game.as_ref()).collect();
    games.sort_by_key(|game| game.rank);
    games
}
