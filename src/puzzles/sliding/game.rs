//! The sliding page of the site: scrambles, with shortest solutions.

use serde_json::json;

use super::model::{Goal, Position, random_solvable};
use super::questions::{Solution, Solver};
use super::text::position_picture;
use crate::error::Result;
use crate::grid::Size;
use crate::present::site::{Content, Game, Request};
use crate::rng::Rng;
use crate::stop::Stop;

pub const GAME: Game = Game {
    name: "sliding",
    rank: 40,
    title: "Sliding puzzles",
    short_title: "Sliding",
    blurb: "Race the shortest solution, or see why half of all positions have none.",
    credit: None,
    is_daily: false,
    body: include_str!("web/game.html"),
    style: include_str!("web/game.css"),
    modules: &[include_str!("web/rules.js"), include_str!("web/game.js")],
    content,
};

const SIZES: [Size; 3] = [Size::new(3, 3), Size::new(4, 3), Size::new(4, 4)];
const OF_EACH_SIZE: usize = 8;

fn content(request: &Request) -> Result<Content> {
    let mut rng = Rng::new([0; 4]);
    let mut positions = Vec::new();
    for size in SIZES {
        let goal = Position::usual_goal(size);
        for _ in 0..OF_EACH_SIZE {
            positions.push(random_solvable(&goal, &mut rng));
        }
    }
    let cover = position_picture(&positions[positions.len() - 1], String::new());

    let stop = Stop::new();
    let solver = Solver::new(&Goal::Usual, &stop, request.log);
    let mut scrambles = Vec::new();
    for (number, case) in (1..).zip(solver.solve(positions.into_iter())) {
        scrambles.push(json!({
            "label": format!("No. {number} · {}", case.position.size),
            "position": case.position.to_string(),
            "moves": case.outcome.solution().map(Solution::moves),
        }));
    }
    Ok(Content::new(json!({ "scrambles": scrambles }), cover))
}
