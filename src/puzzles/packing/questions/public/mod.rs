//! The public API. It shows no rows, columns or masks, so that it serves every grid.

mod configuration;
mod partial;
mod puzzle;
mod solutions;
mod stored;
mod travel;

pub use configuration::Configuration;
pub use partial::Partial;
pub use puzzle::Puzzle;
pub use solutions::{Classes, Completeness, classes, complete, count, sample, solve};
pub use stored::{find, stored};
pub use travel::{Lift, Move, Route, RouteOptions, moves, route, route_or_obstacle};
