//! The calendar page of the site. For each date it has shortest routes from solutions of the day before.

mod routes;

use jiff::civil::Date;
use serde::Serialize;
use serde_json::json;

use super::census::load_any_puzzle;
use super::model::{Freedom, PlacementId, PlainRules};
use super::questions::calendar::CalendarPuzzle;
use super::questions::routes::lifts;
use super::text::{configuration_picture, window_text};
use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::present::site::{Content, Game, Request};
use crate::present::{Picture, css_colours};
use crate::text::prose::a_few;
use routes::{Journey, Journeys, MAX_SWAP, journeys};

pub const GAME: Game = Game {
    name: "calendar",
    rank: 20,
    title: "A-Puzzle-A-Day",
    short_title: "Calendar",
    blurb: "Torrence’s way: turn yesterday’s solution into today’s, in the fewest moves.",
    credit: Some(
        "A-Puzzle-A-Day is by Gerd Åsta Bones and\n  Mike Naylor, and its moves are Bruce Torrence’s.",
    ),
    is_daily: false,
    body: include_str!("../web/game.html"),
    style: include_str!("../web/game.css"),
    modules: &[
        include_str!("../web/rules.js"),
        include_str!("../web/view.js"),
        include_str!("../web/dates.js"),
        include_str!("../web/game.js"),
    ],
    content,
};

/// A phone can show no more cells in a row or a column.
const LONGEST_SIDE: usize = 14;

/// A date to reach. `web/dates.js` declares the same three types.
#[derive(Serialize)]
struct Target {
    /// It is written `MM-DD`.
    date: String,
    year: i16,
    label: String,
    /// The date that the board starts from.
    from: String,
    /// The cells that must be open.
    goal: Vec<usize>,
    /// A short route, and perhaps a long one.
    routes: Vec<Route>,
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

/// Turns configurations into what the page shows.
struct Illustrator<'a> {
    puzzle: &'a CalendarPuzzle,
    rules: PlainRules,
}

impl Illustrator<'_> {
    fn picture(&self, ids: &[PlacementId]) -> Picture {
        configuration_picture(&self.puzzle.solver, ids, String::new())
    }

    fn step(&self, from: &[PlacementId], to: &[PlacementId]) -> Step {
        let lifted = lifts(&self.rules, from, to, MAX_SWAP);
        let symbols = lifted.iter().map(|lift| lift.symbols(&self.puzzle.solver.puzzle));
        Step { lifts: symbols.collect(), board: self.picture(to).line() }
    }

    fn route(&self, path: &[Vec<PlacementId>]) -> Route {
        let steps = path.windows(2).map(|pair| self.step(&pair[0], &pair[1])).collect();
        Route { start: self.picture(&path[0]).line(), steps }
    }

    fn target(&self, Journey { from, to, paths }: &Journey) -> Target {
        let board = self.puzzle.solver.puzzle.board();
        let label = |date: Date| self.puzzle.day_on(date).to_string();
        let goal = self.puzzle.calendar.cells(self.puzzle.day_on(*to));
        Target {
            date: format!("{:02}-{:02}", to.month(), to.day()),
            year: to.year(),
            label: label(*to),
            from: label(*from),
            goal: goal.cells().map(|cell| board.index(cell)).collect(),
            routes: paths.iter().map(|path| self.route(path)).collect(),
        }
    }
}

/// The title in its file, or else its name.
fn title_of(name: &str) -> String {
    let in_file = || load_any_puzzle(&Setting::new(name), None).ok()?.title;
    let stem = || {
        std::path::Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    };
    if name == "-" { "A calendar puzzle".to_owned() } else { in_file().unwrap_or_else(stem) }
}

fn content(request: &Request) -> Result<Content> {
    let name = request.puzzle.unwrap_or("apad");
    let calendar = CalendarPuzzle::load(name)?;
    let puzzle = &calendar.solver.puzzle;
    let board = puzzle.board();
    let frame = board.frame();
    if board.grid() != Grid::Square {
        return Err(Error::input(format!(
            "{name} is not on squares, and the game plays no other grid"
        )));
    }
    if frame.width.max(frame.height) > LONGEST_SIDE {
        return Err(Error::input(format!(
            "{name} has a side of over {LONGEST_SIDE} cells, which is the limit of the game"
        )));
    }
    let Journeys { found, is_yearly, lacking } = journeys(&calendar, request)?;
    let Some(middle) = found.get(found.len() / 2) else {
        return Err(Error::input(format!(
            "{name} makes no game: moves lead to none of its dates from an earlier one"
        )));
    };
    if !lacking.is_empty() {
        let days = a_few(lacking.iter().map(|&date| calendar.day_on(date).to_string()), "dates");
        (request.log)(&format!(
            "warning: the game leaves out {days}, for want of a solution or of a route to one"
        ));
    }

    let illustrator = Illustrator { puzzle: &calendar, rules: PlainRules::new(puzzle) };
    let label = |index| board.cell_with_index(index).map(|cell| window_text(puzzle, cell));
    let pieces_that_are = |freedom| {
        let pieces = puzzle.symbols().into_iter().zip(puzzle.pieces());
        String::from_iter(
            pieces.filter(|(_, piece)| piece.freedom == freedom).map(|(symbol, _)| symbol),
        )
    };
    let data = json!({
        "width": frame.width,
        "height": frame.height,
        "labels": Vec::from_iter((0..frame.area()).map(label)),
        "dateCells": Vec::from_iter(calendar.calendar.cells_by_sort().concat().into_iter().map(|cell| board.index(cell))),
        "pieces": String::from_iter(puzzle.symbols()),
        "oneSided": pieces_that_are(Freedom::OneSided),
        "fixed": pieces_that_are(Freedom::Fixed),
        "colours": css_colours(),
        "isYearly": is_yearly,
        "targets": Vec::from_iter(found.iter().map(|journey| illustrator.target(journey))),
    });
    let cover = illustrator.picture(&middle.paths[0][0]).without_text();
    Ok(Content { data, cover, title: request.puzzle.map(title_of) })
}
