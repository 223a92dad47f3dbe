//! Whether some choice of pieces has the area of the board.

use super::puzzle::{AnyPuzzle, Copies};
use crate::text::units::{counted, grouped};

/// Marks each area that is one of `possible`, with some `copies` of `size` cells more.
fn add_copies(possible: &[bool], size: usize, copies: Copies) -> Vec<bool> {
    // How many of an area, and those whole sizes below it, are possible.
    let mut running = Vec::with_capacity(possible.len());
    for (area, &is_possible) in possible.iter().enumerate() {
        running.push(
            usize::from(is_possible) + area.checked_sub(size).map_or(0, |less| running[less]),
        );
    }
    let most = copies.most_within(possible.len());
    let with_at_least =
        |area: usize, count: usize| area.checked_sub(count * size).map_or(0, |rest| running[rest]);
    (0..possible.len())
        .map(|area| with_at_least(area, copies.least) > with_at_least(area, most + 1))
        .collect()
}

impl AnyPuzzle {
    /// Why the areas alone allow no configuration, if they do not.
    pub fn area_obstacle(&self) -> Option<String> {
        let area = self.board.area();
        let mut possible = vec![false; area + 1];
        possible[0] = true;
        let windows = self.windows();
        let may_stay_open = self.window_cells().len();
        possible = add_copies(
            &possible,
            1,
            Copies { most: Some(windows.most_within(may_stay_open)), ..windows },
        );
        for supply in &self.supplies {
            possible = add_copies(&possible, supply.shape.area(), supply.copies);
        }
        if possible[area] {
            return None;
        }
        let cells = counted(area as u64, "cell");
        if self.least_area() > area {
            return Some(format!(
                "the pieces have an area of at least {}, and the board has {cells}",
                grouped(self.least_area())
            ));
        }
        let open = match windows.most {
            _ if !self.variable.is_empty() => {
                format!(", of which at most {} may stay open", windows.most_within(may_stay_open))
            }
            Some(0) if self.stated_windows.is_none() => {
                "; to leave cells open, add a line such as windows any".to_owned()
            }
            Some(0) => String::new(),
            Some(most) if most == windows.least => {
                format!(", less {}", counted(most as u64, "window"))
            }
            _ => format!(", less {windows} windows"),
        };
        Some(format!("no choice of the pieces has the area of the board's {cells}{open}"))
    }
}
