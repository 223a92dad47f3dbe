//! Moves between configurations, and routes of several moves.

use std::fmt;
use std::sync::Arc;

use super::configuration::Configuration;
use super::partial::Partial;
use crate::error::{Error, Result};
use crate::grid::set_bits;
use crate::puzzles::packing::model::{self, PlacementId};
use crate::puzzles::packing::questions::lifted_route::{End, lifted_route};
use crate::puzzles::packing::questions::move_graph::MoveGraph;
use crate::puzzles::packing::questions::routes::{self, Routing, Step, Unreachable};
use crate::puzzles::packing::questions::solver::Solver;
use crate::stop::Stop;

/// One *composite* of a move: a connected group of pieces that is lifted, and put back whole.
///
/// It prints the pieces as they were drawn before the move, and how they turn: `LI turned clockwise`.
#[derive(Clone)]
pub struct Lift {
    solver: Arc<Solver>,
    composite: model::Lift,
}

impl Lift {
    /// The names of its pieces, as [`Configuration::piece_at`] gave them before the move.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let pieces = self.solver.puzzle.pieces();
        set_bits(self.composite.pieces).map(|piece| pieces[piece].name.as_str())
    }

    pub(crate) fn symbols(&self) -> String {
        self.composite.symbols(&self.solver.puzzle)
    }

    pub(crate) fn turn_name(&self) -> String {
        self.composite.turn.name()
    }
}

impl fmt::Display for Lift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.symbols(), self.turn_name())
    }
}

impl fmt::Debug for Lift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lift").field(&self.to_string()).finish()
    }
}

/// A move lifts some composites, and puts each back whole. One that lifts *k* is a *k*-swap.
#[derive(Clone, Debug)]
pub struct Move {
    lifts: Vec<Lift>,
    configuration: Configuration,
    /// The waypoint of its route that it reaches, if any.
    pub(crate) waypoint: Option<usize>,
}

impl Move {
    fn new(solver: &Arc<Solver>, step: Step) -> Self {
        let lift = |composite| Lift { solver: Arc::clone(solver), composite };
        Self {
            lifts: step.lifts.into_iter().map(lift).collect(),
            configuration: Configuration::of_fixed(solver, &step.configuration),
            waypoint: step.waypoint,
        }
    }

    /// The composites that it lifts. No move between the same configurations lifts fewer.
    pub fn lifts(&self) -> &[Lift] {
        &self.lifts
    }

    /// The configuration to which it leads.
    pub fn configuration(&self) -> &Configuration {
        &self.configuration
    }
}

/// The answer of [`route`].
#[derive(Clone, Debug)]
pub struct Route {
    start: Configuration,
    moves: Vec<Move>,
}

impl Route {
    /// The first of `steps` is the start.
    pub(crate) fn new(solver: &Arc<Solver>, steps: Vec<Step>) -> Self {
        let mut moves = steps.into_iter().map(|step| Move::new(solver, step));
        let start = moves.next().expect("a route has a start").configuration;
        Self { start, moves: moves.collect() }
    }

    /// The configuration before the first move.
    pub fn start(&self) -> &Configuration {
        &self.start
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// Which moves a [`route`] may make, and which it prefers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteOptions {
    /// The most composites that one move lifts.
    pub max_swap: usize,
    /// Whether to lift as few composites as possible beyond one a move, even if that takes more moves.
    pub sparing: bool,
}

impl RouteOptions {
    /// Asks for the fewest moves of up to `max_swap` composites each.
    pub fn new(max_swap: usize) -> Self {
        Self { max_swap, sparing: false }
    }
}

/// A limit above the most pieces that a puzzle can have is no limit.
fn checked_max_swap(max_swap: usize) -> Result<u8> {
    if max_swap == 0 {
        return Err(Error::input(
            "max_swap must be at least 1, since every move lifts a composite",
        ));
    }
    Ok(max_swap.min(model::Puzzle::MOST_PIECES) as u8)
}

/// Lists every move that lifts up to `max_swap` composites. Those that lift the fewest come first.
///
/// # Errors
/// If `max_swap` is 0, or if it is stopped. Also if there are too many composites to try, which
/// takes over about 15 pieces, and the puzzle is too large for a [`route`] as well.
///
/// ```
/// use polycensus::{Stop, packing};
///
/// let puzzle: packing::Puzzle = "####\n\npieces I3".parse()?;
/// let from = puzzle.configuration("III*")?;
/// let moves = Vec::from_iter(packing::moves(&from, 1, &Stop::new())?);
/// assert_eq!(moves.len(), 1);
/// assert_eq!(moves[0].configuration().to_string(), "*III");
/// assert_eq!(moves[0].lifts()[0].to_string(), "I slid");
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn moves(
    from: &Configuration,
    max_swap: usize,
    stop: &Stop,
) -> Result<impl Iterator<Item = Move> + use<>> {
    let max_swap = checked_max_swap(max_swap)?;
    stop.check()?;
    let (solver, ids) = from.fixed()?;
    let steps = routes::moves(solver, &ids, max_swap, stop)?;
    let solver = Arc::clone(solver);
    Ok(steps.into_iter().map(move |step| Move::new(&solver, step)))
}

/// Finds the fewest moves from one `&Configuration` to another, or `None` if no moves join them.
/// An end may also be a [`Partial`], such as a date; then the route is the best over all its solutions.
///
/// It uses every thread of the current Rayon pool. On a large puzzle it first searches outwards from the two ends.
/// Otherwise, or if that finds nothing soon, it builds the puzzle's whole move graph.
///
/// # Errors
/// If the ends are of different puzzles, if `max_swap` is 0, if it needs a graph of over 1,500,000
/// configurations or 50,000,000 edges, or if it is stopped.
///
/// ```
/// use polycensus::Stop;
/// use polycensus::packing::{self, RouteOptions};
///
/// let puzzle: packing::Puzzle = "###\n###\n\npieces L3 I2".parse()?;
/// let from = puzzle.configuration(
///     "LLI\n\
///      L*I",
/// )?;
/// let to = puzzle.configuration(
///     "LL*\n\
///      LII",
/// )?;
/// let route = packing::route(&from, &to, &RouteOptions::new(1), &Stop::new())?.unwrap();
/// assert_eq!(route.moves().len(), 1);
/// assert_eq!(route.moves()[0].configuration(), &to);
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn route(
    from: impl Into<Partial>,
    to: impl Into<Partial>,
    options: &RouteOptions,
    stop: &Stop,
) -> Result<Option<Route>> {
    Ok(route_or_obstacle(&from.into(), &to.into(), options, stop)?.ok())
}

/// As [`route`], and if there is none it names the components on either side.
pub fn route_or_obstacle(
    from: &Partial,
    to: &Partial,
    options: &RouteOptions,
    stop: &Stop,
) -> Result<std::result::Result<Route, Unreachable>> {
    let max_swap = checked_max_swap(options.max_swap)?;
    let solver = from.puzzle.solver()?;
    if from.puzzle != to.puzzle {
        return Err(Error::input("the two ends of a route must be of the same puzzle"));
    }
    let is_start = |ids: &[PlacementId]| from.is_solved_by(solver, ids);
    let is_target = |ids: &[PlacementId]| to.is_solved_by(solver, ids);
    let ends: [End; 2] = [(from.drawn(), &is_start), (to.drawn(), &is_target)];
    if let Some(steps) = lifted_route(solver, &ends, max_swap, options.sparing, stop)? {
        return Ok(Ok(Route::new(solver, steps)));
    }

    let graph = MoveGraph::new(solver, max_swap, stop)?;
    // One pass serves both ends, since a run's vertices are read from disk.
    let matches = graph.select(|vertex, ids| {
        let (is_start, is_target) = (is_start(ids), is_target(ids));
        (is_start || is_target).then_some((vertex, is_start, is_target))
    })?;
    let mut starts = Vec::new();
    let mut targets = Vec::new();
    for (vertex, is_start, is_target) in matches {
        if is_start {
            starts.push(vertex);
        }
        if is_target {
            targets.push(vertex);
        }
    }
    Ok(match routes::route(&graph, &[starts, targets], options.sparing)? {
        Routing::Found(steps) => Ok(Route::new(solver, steps)),
        Routing::Unreachable(unreachable) => Err(unreachable),
    })
}
