//! What `calendar` and `pack` share: cautions, and the flags and answers of moves and routes.

use std::io::{self, Write};
use std::iter;

use clap::{Args, value_parser};
use serde::Serialize;

use crate::command::answer::{Answer, Printed, Printer, Streamed};
use crate::command::flags::{Drawing, write_pictures};
use crate::command::log::warn;
use crate::error::Result;
use crate::present::Picture;
use crate::puzzles::packing::questions::loaded::Loaded;
use crate::puzzles::packing::questions::public::{Move, Route, RouteOptions};
use crate::puzzles::packing::questions::routes::{Component, Unreachable};
use crate::puzzles::packing::text::{move_picture, start_picture, unreachable_text};
use crate::text::dates::Day;
use crate::text::units::counted;

pub fn log_cautions(puzzle: &Loaded) {
    for caution in puzzle.cautions() {
        warn(caution);
    }
}

#[derive(Args)]
pub struct Swaps {
    /// The most composites that one move lifts
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = value_parser!(u8).range(1..=64))]
    pub max_swap: u8,
}

#[derive(Args)]
pub struct Travel {
    #[command(flatten)]
    pub swaps: Swaps,

    /// Use 2-swaps and larger ones as sparingly as possible, even if that takes more moves
    #[arg(long)]
    pub sparing: bool,

    #[command(flatten)]
    drawing: Drawing,
}

/// What a route is to visit.
#[derive(Clone, Copy)]
pub enum Waypoints<'a> {
    TwoConfigurations,
    Days(&'a [Day]),
}

impl Waypoints<'_> {
    fn name(self, waypoint: usize) -> String {
        match self {
            Self::TwoConfigurations => ["the start", "the target"][waypoint].to_owned(),
            Self::Days(days) => days[waypoint].to_string(),
        }
    }

    fn last(self) -> usize {
        match self {
            Self::TwoConfigurations => 1,
            Self::Days(days) => days.len() - 1,
        }
    }

    fn day(self, waypoint: Option<usize>) -> Option<Day> {
        match self {
            Self::TwoConfigurations => None,
            Self::Days(days) => Some(days[waypoint?]),
        }
    }
}

impl Travel {
    pub fn options(&self) -> RouteOptions {
        RouteOptions { max_swap: self.swaps.max_swap.into(), sparing: self.sparing }
    }

    /// Draws and prints a route, or says why there is none.
    pub fn answer(
        &self,
        outcome: std::result::Result<Route, Unreachable>,
        waypoints: Waypoints,
        printer: Printer,
    ) -> Result<Printed> {
        match outcome {
            Ok(route) => {
                let answer = FoundRoute { route, waypoints, is_sparing: self.sparing };
                self.drawing.write_svg(answer.pictures())?;
                printer.print(&answer)
            }
            Err(unreachable) => {
                self.drawing.write_svg(iter::empty())?;
                let name = waypoints.name(unreachable.waypoint);
                printer.print(&NoRoute { name, unreachable })
            }
        }
    }
}

#[derive(Serialize)]
struct LiftJson {
    pieces: String,
    turn: String,
}

#[derive(Serialize)]
pub struct MoveJson {
    lifts: Vec<LiftJson>,
    configuration: String,
    date: Option<String>,
}

impl MoveJson {
    pub fn new(step: &Move, day: Option<Day>) -> Self {
        let mut lifts = Vec::new();
        for lift in step.lifts() {
            lifts.push(LiftJson { pieces: lift.symbols(), turn: lift.turn_name() });
        }
        let configuration = step.configuration().to_string();
        Self { lifts, configuration, date: day.map(|day| day.to_string()) }
    }
}

struct FoundRoute<'a> {
    route: Route,
    waypoints: Waypoints<'a>,
    is_sparing: bool,
}

#[derive(Serialize)]
struct FoundRouteJson<Steps> {
    moves: usize,
    larger_swaps: usize,
    start: String,
    steps: Steps,
}

impl FoundRoute<'_> {
    fn larger_swaps(&self) -> usize {
        self.route.moves().iter().filter(|step| step.lifts().len() > 1).count()
    }

    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let start = start_picture(self.route.start(), self.waypoints.day(Some(0)));
        let moves = (1..)
            .zip(self.route.moves())
            .map(|(number, step)| move_picture(step, number, self.waypoints.day(step.waypoint)));
        iter::once(start).chain(moves)
    }
}

impl Answer for FoundRoute<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())?;
        let merit = if self.is_sparing {
            let larger = self.larger_swaps();
            format!("of which {larger} lift more than one composite: as sparing as can be")
        } else {
            "the fewest".to_owned()
        };
        let first = self.waypoints.name(0);
        let last = self.waypoints.name(self.waypoints.last());
        let length = counted(self.route.moves().len() as u64, "move");
        writeln!(out, "From {first} to {last} in {length}, {merit}.")
    }

    fn json(&self) -> impl Serialize {
        let moves = self.route.moves();
        let steps = moves.iter().map(|step| MoveJson::new(step, self.waypoints.day(step.waypoint)));
        FoundRouteJson {
            moves: moves.len(),
            larger_swaps: self.larger_swaps(),
            start: self.route.start().to_string(),
            steps: Streamed::new(steps),
        }
    }
}

struct NoRoute {
    /// The name of the waypoint that cannot be reached.
    name: String,
    unreachable: Unreachable,
}

#[derive(Serialize)]
struct ComponentJson {
    component_id: u32,
    size: usize,
}

/// It has the `moves` and `steps` of a route, so that a script can test those first.
#[derive(Serialize)]
struct NoRouteJson<'a> {
    moves: Option<usize>,
    steps: [MoveJson; 0],
    unreachable: &'a str,
    from: Vec<ComponentJson>,
    to: Vec<ComponentJson>,
}

fn components_json(components: &[Component]) -> Vec<ComponentJson> {
    let describe = |&Component { id, size }: &Component| ComponentJson { component_id: id, size };
    components.iter().map(describe).collect()
}

impl Answer for NoRoute {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", unreachable_text(&self.name, &self.unreachable))
    }

    fn json(&self) -> impl Serialize {
        NoRouteJson {
            moves: None,
            steps: [],
            unreachable: &self.name,
            from: components_json(&self.unreachable.from),
            to: components_json(&self.unreachable.to),
        }
    }
}
