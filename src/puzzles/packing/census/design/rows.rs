//! The tables of a census of designs, and its figures.

use crate::engine::{Figure, Tally};
use crate::puzzles::packing::model::Showing;
use crate::store::Encoding::Delta;
use crate::store::{Batch, Column, Table, Values};

pub const SETS: &str = "sets";
pub const NEAR_MISSES: &str = "near_misses";

const COMPLETE_SETS: &str = "complete_sets";
const DATE_CONFIGURATIONS: &str = "date_configurations";
const SETS_BY_DATES: &str = "sets_by_dates";

fn columns() -> Vec<Column> {
    vec![
        Column::drawing("pieces", "The set, as a `pieces` block would say it."),
        Column::int64(
            "dates",
            Delta,
            "The dates that have a configuration. On a board that is no calendar, the cells that can be the window.",
        ),
        Column::int64(DATE_CONFIGURATIONS, Delta, "The configurations of all the dates together."),
        Column::int64(
            "fewest",
            Delta,
            "The fewest configurations of any date. It is 0 unless the set is complete.",
        ),
        Column::int64("most", Delta, "The most configurations of any date."),
    ]
}

pub fn sets_table() -> Table {
    let description = "One row per set of pieces that the pool allows, or with `keep = \"complete\"` per set that \
                       can show every date.";
    Table::new(SETS, description, columns())
}

pub fn near_misses_table() -> Table {
    let description = "Of the sets of each shard that show some dates but not all, the ten that show the most. \
                       The ten best of the whole pool are among them.";
    let missing = Column::drawing(
        "missing",
        "The dates that have no configuration, with commas between them.",
    );
    Table::new(NEAR_MISSES, description, columns().into_iter().chain([missing]))
}

/// The columns that both tables have.
pub fn values(rows: &[(String, Showing)]) -> Vec<Values> {
    let numbers = |part: fn(&Showing) -> u64| {
        Values::int64(rows.iter().map(|(_, showing)| part(showing) as i64))
    };
    vec![
        Values::text(rows.iter().map(|(pieces, _)| pieces.as_str())),
        numbers(|showing| showing.dates),
        numbers(|showing| showing.date_configurations),
        numbers(|showing| showing.fewest),
        numbers(|showing| showing.most),
    ]
}

/// The pieces and the numbers of each row of either table.
pub fn showings(batch: &Batch) -> impl Iterator<Item = (&str, Showing)> {
    let [dates, configurations, fewest, most] =
        ["dates", DATE_CONFIGURATIONS, "fewest", "most"].map(|column| batch.int64(column));
    batch.text("pieces").enumerate().map(move |(row, pieces)| {
        let showing = Showing {
            dates: dates[row] as u64,
            date_configurations: configurations[row] as u64,
            fewest: fewest[row] as u64,
            most: most[row] as u64,
        };
        (pieces, showing)
    })
}

pub fn tally(showings: &[Showing]) -> Tally {
    let mut tally = Tally::default();
    tally.add(SETS, showings.len() as u64);
    tally
        .add(COMPLETE_SETS, showings.iter().filter(|showing| showing.is_complete()).count() as u64);
    tally
        .add(DATE_CONFIGURATIONS, showings.iter().map(|showing| showing.date_configurations).sum());
    tally.count(SETS_BY_DATES, showings.iter().map(|showing| (showing.dates, 1)));
    tally
}

pub fn figures(tally: &Tally) -> Vec<Figure> {
    let by_dates = tally.histogram(SETS_BY_DATES);
    vec![
        Figure::new(SETS, "Sets", tally.sum(SETS)),
        Figure::new(COMPLETE_SETS, "Complete sets", tally.sum(COMPLETE_SETS)),
        Figure::new(DATE_CONFIGURATIONS, "Date configurations", tally.sum(DATE_CONFIGURATIONS)),
        Figure::new("most_dates", "Most dates of a set", by_dates.keys().max().unwrap_or(&0)),
        Figure::new(SETS_BY_DATES, "Sets by their dates", by_dates),
    ]
}
