//! A packing puzzle as an exact cover problem that has one solution for each configuration.

use std::iter::successors;

use crate::exact_cover::Problem;
use crate::puzzles::packing::model::{Puzzle, item_name};

/// Secondary items that put a piece on a later placement than the piece of its shape before it.
///
/// They are the nodes of a Fenwick tree over the placements, which count from 1. The earlier piece
/// takes nodes that make up the placements up to its own, and the later piece takes every node that
/// holds its placement. So they share an item exactly when they are out of order, and neither takes
/// more than a dozen.
#[derive(Clone, Copy)]
struct Gate {
    first_item: usize,
    placements: usize,
}

fn lowest_bit(node: usize) -> usize {
    1 << node.trailing_zeros()
}

impl Gate {
    fn items_of_earlier(self, place: usize) -> impl Iterator<Item = usize> {
        let next = |&node: &usize| Some(node - lowest_bit(node)).filter(|&next| next > 0);
        successors(Some(place), next).map(move |node| self.first_item + node - 1)
    }

    fn items_of_later(self, place: usize) -> impl Iterator<Item = usize> {
        let next = move |&node: &usize| {
            Some(node + lowest_bit(node)).filter(|&next| next <= self.placements)
        };
        successors(Some(place), next).map(move |node| self.first_item + node - 1)
    }
}

/// Each piece is a primary item. Cells are primary too, unless some are left as windows. Pieces of
/// one shape would be counted in every order, so a gate stands between each and the next. The board must
/// have no variable cells.
pub fn as_exact_cover(puzzle: &Puzzle) -> Problem {
    let pieces = puzzle.pieces();
    let placements = puzzle.placements();
    let of_kind = |kind: usize| placements.iter().filter(move |placement| placement.kind == kind);

    let mut names = Vec::new();
    for (number, piece) in (1..).zip(pieces) {
        names.push(item_name(&piece.name, number));
    }
    // Piece names are in upper case, so the others differ from them.
    for point in puzzle.board().points(puzzle.board().all()) {
        names.push(puzzle.board().frame().name(point));
    }
    let primaries = if puzzle.windows() == 0 { names.len() } else { pieces.len() };

    let mut gate_before = vec![None; pieces.len()];
    let mut gate_after = vec![None; pieces.len()];
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(earlier) = pieces[..index].iter().rposition(|other| other.kind == piece.kind) {
            let gate = Gate { first_item: names.len(), placements: of_kind(piece.kind).count() };
            names.extend((1..=gate.placements).map(|node| format!("o{}.{node}", index + 1)));
            gate_after[earlier] = Some(gate);
            gate_before[index] = Some(gate);
        }
    }

    let secondary = names.split_off(primaries);
    let mut problem = Problem::with_items(names, secondary);
    for (index, piece) in pieces.iter().enumerate() {
        for (place, placement) in (1..).zip(of_kind(piece.kind)) {
            let mut option = vec![index];
            option.extend(placement.cells.cells().map(|cell| pieces.len() + cell));
            if let Some(gate) = gate_before[index] {
                option.extend(gate.items_of_later(place));
            }
            if let Some(gate) = gate_after[index] {
                option.extend(gate.items_of_earlier(place));
            }
            problem.push_option(option);
        }
    }
    problem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_pieces_share_an_item_of_their_gate_exactly_when_they_are_out_of_order() {
        let gate = Gate { first_item: 5, placements: 37 };
        for earlier in 1..=gate.placements {
            let taken = Vec::from_iter(gate.items_of_earlier(earlier));
            for later in 1..=gate.placements {
                let is_shared = gate.items_of_later(later).any(|item| taken.contains(&item));
                assert_eq!(is_shared, later <= earlier, "{earlier} then {later}");
            }
        }
    }
}
