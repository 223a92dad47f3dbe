//! What holds in each of the few ways in which a room can take its blocks.

use super::rules::{Finding, Reason};
use super::sketch::{Fault, Mark, Sketch};

// A person looks for the ways only among so few cells, and keeps so few in mind.
const MOST_UNKNOWN_CELLS: usize = 16;
const MOST_WAYS: usize = 4;

impl Sketch<'_> {
    /// Adds each way to put `wanted` more blocks on some of `cells`, after those `chosen`, until there are too many.
    fn add_ways(
        &self,
        cells: &[usize],
        wanted: usize,
        chosen: &mut Vec<usize>,
        ways: &mut Vec<Vec<usize>>,
    ) {
        if wanted == 0 {
            if self.cut_off_by(chosen).is_none() {
                ways.push(chosen.clone());
            }
            return;
        }
        for (index, &cell) in cells.iter().enumerate() {
            if ways.len() > MOST_WAYS || cells.len() - index < wanted {
                return;
            }
            if !self.touches(cell, chosen) {
                chosen.push(cell);
                self.add_ways(&cells[index + 1..], wanted - 1, chosen, ways);
                chosen.pop();
            }
        }
    }

    fn touches(&self, cell: usize, blocks: &[usize]) -> bool {
        self.book.neighbours[cell].iter().any(|other| blocks.contains(other))
    }

    /// The findings of the first room that has any. The easy rules must have nothing more to give.
    pub(super) fn room_findings(&self) -> Result<Vec<Finding>, Fault> {
        for (room, tally) in self.tallies.iter().enumerate() {
            let Some(number) = self.book.puzzle.clues[room] else { continue };
            if !(1..=MOST_UNKNOWN_CELLS).contains(&tally.unknown) {
                continue;
            }
            let cells = Vec::from_iter(
                self.book.rooms[room].iter().copied().filter(|&cell| self.known[cell].is_none()),
            );
            let mut ways = Vec::new();
            self.add_ways(&cells, number - tally.blocks, &mut Vec::new(), &mut ways);
            if ways.is_empty() {
                return Err(Fault::RoomCramped(room));
            }
            if ways.len() > MOST_WAYS {
                continue;
            }
            let mut findings = Vec::new();
            for cell in self.unknown_cells() {
                let is_block = ways.iter().all(|way| way.contains(&cell));
                let is_left_out = |way: &Vec<usize>| cells.contains(&cell) && !way.contains(&cell);
                if is_block || ways.iter().all(|way| is_left_out(way) || self.touches(cell, way)) {
                    findings.push(Finding {
                        mark: Mark { cell, is_block },
                        reason: Reason::RoomWays(room, ways.clone()),
                    });
                }
            }
            if !findings.is_empty() {
                return Ok(findings);
            }
        }
        Ok(Vec::new())
    }
}
