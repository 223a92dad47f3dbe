//! The built-in puzzles, as `polycensus list` shows them.

use serde::Serialize;
use serde_json::json;

use super::census::{BUILT_IN_POOLS, BUILT_IN_PUZZLES, BUILT_IN_TILINGS};
use super::model::{Calendar, Puzzle};
use crate::descriptor::Listing;
use crate::text::units::counted;

const HEADING: &str = "Packing puzzles, for --set puzzle=NAME and polycensus pack; calendars also for polycensus calendar --puzzle NAME";

#[derive(Serialize)]
struct ListedPuzzle {
    name: &'static str,
    cells: usize,
    pieces: usize,
    windows: usize,
    calendar: bool,
}

pub fn built_in_puzzles() -> Listing {
    let mut puzzles = Vec::new();
    for &(name, file) in BUILT_IN_PUZZLES {
        let puzzle: Puzzle = file.parse().expect("a built-in puzzle is valid");
        puzzles.push(ListedPuzzle {
            name,
            cells: puzzle.board().area(),
            pieces: puzzle.pieces().len(),
            windows: puzzle.windows(),
            calendar: Calendar::of(&puzzle).is_some(),
        });
    }

    let mut text = format!("{HEADING}\n");
    for ListedPuzzle { name, cells, pieces, windows, calendar } in &puzzles {
        let windows = counted(*windows as u64, "window");
        let kind = if *calendar { "; a calendar" } else { "" };
        text += &format!("  {name:16}  {cells} cells, {pieces} pieces, {windows}{kind}\n");
    }
    for (name, _) in BUILT_IN_TILINGS {
        text += &format!(
            "  {name:16}  any number of them, on any box: --board WxH, or --set board=WxH\n"
        );
    }
    for (name, _) in BUILT_IN_POOLS {
        text += &format!("  {name:16}  a pool of pieces, for the design pipeline\n");
    }
    Listing { text, json_key: "puzzles", json: json!(puzzles) }
}
