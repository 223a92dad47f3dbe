//! The section on the distances between a calendar's dates.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde_json::Value;

use super::year::month_names;
use crate::error::Result;
use crate::present::report::account::{Exhibit, Section};
use crate::present::report::charts::{HeatMap, histogram_chart};
use crate::puzzles::packing::questions::calendar::CalendarPuzzle;
use crate::puzzles::packing::questions::move_graph::MoveGraph;
use crate::text::dates::Date;
use crate::text::units::grouped;

/// The distances between dates take a few seconds for a graph of this size.
const MOST_SEARCHED_EDGES: u64 = 30_000_000;
const GREATEST_SEARCHED_K: u8 = 3;

/// The map of months is drawn for Torrence's moves, if the run has them.
const MAPPED_K: u8 = 2;

/// Two dates that some route joins. Pairs are ordered by their distance first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct JoinedPair {
    moves: u32,
    earlier: Date,
    later: Date,
}

pub fn section(
    puzzle: &CalendarPuzzle,
    graph: &MoveGraph,
    graph_figures: &[Value],
) -> Result<Option<Section>> {
    let mut exhibits = Vec::new();
    for (k, figures) in (1..=GREATEST_SEARCHED_K).zip(graph_figures) {
        if figures["edges"].as_u64().is_some_and(|edges| edges > MOST_SEARCHED_EDGES) {
            continue;
        }
        let pairs = joined_pairs(&puzzle.date_distances(graph, k)?);
        if pairs.is_empty() {
            continue;
        }
        exhibits.extend(pairs_by_distance(&pairs, k));
        if k == graph.max_swap.min(MAPPED_K) {
            exhibits.push(means_by_months(&pairs, k));
        }
    }
    Ok(Section::charts(
        "Distances between dates",
        "The fewest moves from any solution of one date to any solution of another.",
        exhibits,
    ))
}

/// `distances` has a row and a column for each date of the year.
fn joined_pairs(distances: &[Vec<Option<u32>>]) -> Vec<JoinedPair> {
    let mut pairs = Vec::new();
    for (column, later) in Date::all().enumerate() {
        for (row, earlier) in Date::all().take(column).enumerate() {
            if let Some(moves) = distances[row][column] {
                pairs.push(JoinedPair { moves, earlier, later });
            }
        }
    }
    pairs
}

fn pairs_by_distance(pairs: &[JoinedPair], k: u8) -> Option<Exhibit> {
    let JoinedPair { moves, earlier, later } = pairs.iter().max()?;
    let mut note = format!("None are further apart than {earlier} and {later}, at {moves}.");
    let dates = Date::all().count();
    let unjoined = dates * (dates - 1) / 2 - pairs.len();
    if unjoined > 0 {
        note += &format!(" Pairs with no route: {}.", grouped(unjoined));
    }

    let mut counts: BTreeMap<u64, BigUint> = BTreeMap::new();
    for pair in pairs {
        *counts.entry(pair.moves.into()).or_default() += 1_u32;
    }
    let caption = format!("Pairs of dates by distance, k = {k}");
    let chart = histogram_chart(&caption, ["Fewest moves", "Pairs of dates"], &counts)?;
    Some(Exhibit { note, ..chart })
}

/// The distances between the dates of two months, summed.
#[derive(Clone, Copy, Default)]
struct Total {
    moves: u32,
    pairs: u32,
}

impl Total {
    fn mean(self) -> Option<f64> {
        (self.pairs > 0).then(|| f64::from(self.moves) / f64::from(self.pairs))
    }
}

fn means_by_months(pairs: &[JoinedPair], k: u8) -> Exhibit {
    let mut totals = [[Total::default(); 12]; 12];
    for pair in pairs {
        for (from, to) in [(pair.earlier, pair.later), (pair.later, pair.earlier)] {
            let total = &mut totals[usize::from(from.month) - 1][usize::from(to.month) - 1];
            total.moves += pair.moves;
            total.pairs += 1;
        }
    }
    let means = totals.map(|row| row.map(Total::mean).to_vec());
    let map = HeatMap {
        caption: format!("Mean moves between the dates of two months, k = {k}"),
        axes: ["First month", "Second month", "Mean moves"],
        columns: month_names(),
        rows: month_names().into_iter().zip(means).collect(),
        decimals: 1,
    };
    map.exhibit()
}
