//! Scrambles, with shortest solutions.

use serde_json::{Value, json};

use super::{Content, Request};
use crate::engine::Stop;
use crate::error::Result;
use crate::families::sliding::{Position, scramble};
use crate::questions::sliding::solve;
use crate::report::position_picture;
use crate::search::Dice;

const SIZES: [&str; 3] = ["3x3", "4x3", "4x4"];
const OF_EACH_SIZE: usize = 8;

pub fn content(request: &Request) -> Result<Content> {
    let (goals, mut dice) = (
        SIZES.map(|size| Position::usual_goal(size.parse().expect("it is a size"))),
        Dice::new([0; 4]),
    );
    let cases = Vec::from_iter(
        goals
            .iter()
            .flat_map(|goal| [goal; OF_EACH_SIZE])
            .map(|goal| (scramble(goal, &mut dice), goal.clone())),
    );
    let solutions = solve(&cases, false, &Stop::default(), request.log)?;
    let scrambles = (1..).zip(&cases).zip(solutions).map(|((number, (position, _)), solution)| {
        json!({ "label": format!("No. {number} · {}", position.frame), "position": position.to_string(), "moves": solution.map(|own| own.moves) })
    });
    Ok(Content {
        data: json!({ "scrambles": Value::from_iter(scrambles) }),
        cover: position_picture(&cases[cases.len() - 1].0, String::new()),
    })
}
