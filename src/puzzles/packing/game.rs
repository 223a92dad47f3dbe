//! The A-Puzzle-A-Day page of the site. For each date it has shortest routes from solutions of the
//! day before.

use std::iter::successors;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::model::{PlacementId, PlainRules};
use super::questions::calendar::CalendarPuzzle;
use super::questions::move_graph::MoveGraph;
use super::questions::routes::{lifts, waypoints};
use super::text::{configuration_picture, window_text};
use crate::error::Result;
use crate::graph::{Graph, distances_from};
use crate::present::site::{Content, Game, Request};
use crate::present::{Picture, css_colours};
use crate::stop::Stop;
use crate::text::dates::Day;

pub const GAME: Game = Game {
    name: "calendar",
    rank: 20,
    title: "A-Puzzle-A-Day",
    short_title: "A-Puzzle-A-Day",
    blurb: "Torrence’s way: turn yesterday’s solution into today’s, in the fewest moves.",
    credit: Some(
        "A-Puzzle-A-Day is by Gerd Åsta Bones and\n  Mike Naylor, and its moves are Bruce Torrence’s.",
    ),
    is_daily: false,
    body: include_str!("web/game.html"),
    style: include_str!("web/game.css"),
    modules: &[
        include_str!("web/rules.js"),
        include_str!("web/view.js"),
        include_str!("web/game.js"),
    ],
    content,
};

/// Torrence's move lifts up to two composites.
const MAX_SWAP: u8 = 2;

/// A date to reach. `web/game.js` declares the same three types.
#[derive(Serialize)]
struct Target {
    /// It is written `MM-DD`.
    date: String,
    label: String,
    /// The cells that must be open.
    goal: Vec<usize>,
    /// A short route, and a long one.
    routes: [Route; 2],
}

#[derive(Serialize)]
struct Route {
    start: String,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    /// The symbols of the pieces in each composite that is lifted.
    lifts: Vec<String>,
    board: String,
}

/// Returns shortest paths to `goals`: from the nearest of `starts`, and from one that is further
/// than half of them.
fn short_and_long_paths(graph: &Graph, starts: &[u32], goals: &[u32]) -> [Vec<u32>; 2] {
    let distances = distances_from(graph, goals);
    let distance = |vertex: u32| distances[vertex as usize];
    let mut starts: Vec<u32> =
        starts.iter().copied().filter(|&start| distance(start).is_some()).collect();
    starts.sort_unstable_by_key(|&start| (distance(start), start));
    let equally_near = starts.partition_point(|&start| distance(start) == distance(starts[0]));
    let further = equally_near.clamp(starts.len() / 2, starts.len() - 1);

    let step_nearer = |&vertex: &u32| {
        let neighbours = graph.neighbours(vertex as usize).iter().copied();
        neighbours.filter(|&next| distance(next) < distance(vertex)).min()
    };
    [starts[0], starts[further]].map(|start| successors(Some(start), step_nearer).collect())
}

/// Turns the vertices of the move graph into what the page shows.
struct Illustrator<'a> {
    puzzle: &'a CalendarPuzzle,
    rules: PlainRules,
    /// The placements of each vertex.
    configurations: Vec<Vec<PlacementId>>,
}

impl Illustrator<'_> {
    fn ids(&self, vertex: u32) -> &[PlacementId] {
        &self.configurations[vertex as usize]
    }

    fn picture(&self, vertex: u32) -> Picture {
        configuration_picture(&self.puzzle.solver, self.ids(vertex), String::new())
    }

    fn step(&self, from: u32, to: u32) -> Step {
        let lifted = lifts(&self.rules, self.ids(from), self.ids(to), MAX_SWAP);
        let symbols = lifted.iter().map(|lift| lift.symbols(&self.puzzle.solver.puzzle));
        Step { lifts: symbols.collect(), board: self.picture(to).line() }
    }

    fn route(&self, path: &[u32]) -> Route {
        let steps = path.windows(2).map(|pair| self.step(pair[0], pair[1])).collect();
        Route { start: self.picture(path[0]).line(), steps }
    }

    fn target(&self, day: Day, paths: [Vec<u32>; 2]) -> Target {
        let board = self.puzzle.solver.puzzle.board();
        Target {
            date: format!("{:02}-{:02}", day.date.month, day.date.day),
            label: day.to_string(),
            goal: self.puzzle.calendar.cells(day).cells().map(|cell| board.index(cell)).collect(),
            routes: paths.map(|path| self.route(&path)),
        }
    }
}

fn content(_: &Request) -> Result<Content> {
    let calendar = CalendarPuzzle::load("apad")?;
    let puzzle = &calendar.solver.puzzle;
    let stop = Stop::default();
    let moves = MoveGraph::new(&calendar.solver, MAX_SWAP, &stop)?;
    let graph = moves.graph(MAX_SWAP)?;
    let days = calendar.calendar.days();
    let solutions = waypoints(&moves, &days, |ids| calendar.day_of(ids))?;
    let illustrator = Illustrator {
        puzzle: &calendar,
        rules: PlainRules::new(puzzle),
        configurations: moves.select(|_, ids| Some(ids.to_vec()))?,
    };

    let target = |today: usize| {
        let yesterday = (today + days.len() - 1) % days.len();
        let paths = short_and_long_paths(&graph, &solutions[yesterday], &solutions[today]);
        illustrator.target(days[today], paths)
    };
    let targets: Vec<Target> = (0..days.len()).into_par_iter().map(target).collect();
    let board = puzzle.board();
    let label = |index| board.cell_with_index(index).map(|cell| window_text(puzzle, cell));
    let data = json!({
        "width": board.frame().width,
        "height": board.frame().height,
        "labels": Vec::from_iter((0..board.frame().area()).map(label)),
        "pieces": String::from_iter(puzzle.symbols()),
        "colours": css_colours(),
        "targets": targets,
    });
    let midyear_solution = solutions[days.len() / 2][0];
    Ok(Content { data, cover: illustrator.picture(midyear_solution) })
}
