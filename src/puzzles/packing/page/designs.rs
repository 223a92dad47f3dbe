//! The report of a census of designs.

use std::cmp::Reverse;

use crate::error::Result;
use crate::present::report::account::{Account, DataTable, Exhibit, Section, Subject, histogram};
use crate::present::report::charts::histogram_chart;
use crate::puzzles::packing::census::{Design, NEAR_MISSES, SETS, showings};
use crate::puzzles::packing::model::{Pool, Showing};
use crate::puzzles::packing::questions::solver::Solver;
use crate::puzzles::packing::text::configuration_picture;
use crate::store::Batch;
use crate::text::units::grouped;

const MOST_RANKED: usize = 50;
const MOST_EASIEST: usize = 10;
const MOST_NEAR_MISSES: usize = 10;
const MOST_NAMED_DATES: usize = 24;
const PICTURES: usize = 4;

struct Row {
    pieces: String,
    showing: Showing,
    /// Only a near miss has any.
    missing: String,
}

/// The `most` rows of a table with the least keys. A row that has no key is left out.
fn least_rows<Key: Ord>(
    subject: &Subject,
    table: &str,
    most: usize,
    key: impl Fn(Showing) -> Option<Key> + Sync,
) -> Result<Vec<Row>> {
    let Some(reader) = subject.table(table) else { return Ok(Vec::new()) };
    let keep_least = |rows: &mut Vec<Row>| {
        rows.sort_by_key(|row| key(row.showing));
        rows.truncate(most);
    };
    let add = |rows: &mut Vec<Row>, batch: &Batch| {
        let mut missing =
            (table == NEAR_MISSES).then(|| batch.text("missing")).into_iter().flatten();
        for (pieces, showing) in showings(batch) {
            let missing = missing.next().unwrap_or_default();
            if key(showing).is_some() {
                rows.push(Row { pieces: pieces.to_owned(), showing, missing: missing.to_owned() });
            }
        }
        keep_least(rows);
    };
    let mut rows = Vec::from_iter(reader.fold(Vec::new, add)?.into_iter().flatten());
    keep_least(&mut rows);
    Ok(rows)
}

fn ranking(caption: &str, rows: &[Row]) -> Option<Exhibit> {
    let cells = |(rank, Row { pieces, showing, .. }): (usize, &Row)| {
        let Showing { date_configurations, fewest, most, .. } = showing;
        [
            rank.to_string(),
            pieces.clone(),
            grouped(date_configurations),
            grouped(fewest),
            grouped(most),
        ]
    };
    let table = DataTable::new(
        ["Rank", "Pieces", "Configurations", "Fewest", "Most"],
        (1..).zip(rows).map(cells),
    );
    Exhibit::of_table(caption, table)
}

fn near_misses(rows: &[Row]) -> Option<Exhibit> {
    let cells = |Row { pieces, showing, missing }: &Row| {
        let dates = Vec::from_iter(missing.split(", "));
        let mut named = dates[..dates.len().min(MOST_NAMED_DATES)].join(", ");
        if dates.len() > MOST_NAMED_DATES {
            named += &format!(", and {} more", dates.len() - MOST_NAMED_DATES);
        }
        [pieces.clone(), grouped(showing.dates), named]
    };
    let table = DataTable::new(["Pieces", "Dates", "No configuration"], rows.iter().map(cells));
    Exhibit::of_table("The incomplete sets that show the most dates", table)
}

/// One configuration of each of the first sets, which shows its pieces.
fn examples(subject: &Subject, pool: &Pool, rows: &[Row]) -> Result<Option<Section>> {
    let mut pictures = Vec::new();
    for row in rows.iter().take(PICTURES) {
        let Ok(puzzle) = pool.parse_set(&row.pieces).and_then(|set| pool.puzzle_of(&set).fixed())
        else {
            continue;
        };
        let solver = Solver::new(puzzle);
        let found = solver.solve(&Default::default(), 1, false, subject.inputs.stop)?;
        pictures.extend(
            found.first.first().map(|ids| configuration_picture(&solver, ids, row.pieces.clone())),
        );
    }
    let text =
        "One configuration of each. The command pack design writes any set as a puzzle file.";
    Ok(Section::gallery("The best sets", text, pictures))
}

pub fn design_account(subject: &Subject) -> Result<Account> {
    let pool = Design::pool_of(&subject.summary.manifest.settings)?;
    let if_complete =
        |showing: Showing| showing.is_complete().then_some(showing.date_configurations);
    let hardest = least_rows(subject, SETS, MOST_RANKED, if_complete)?;
    let mut rankings = Vec::from_iter(ranking("The hardest complete sets", &hardest));
    if subject.number("complete_sets") > Some(MOST_RANKED as u64) {
        let easiest =
            least_rows(subject, SETS, MOST_EASIEST, |showing| if_complete(showing).map(Reverse))?;
        rankings.extend(ranking("The easiest complete sets", &easiest));
    }
    let nearest =
        least_rows(subject, NEAR_MISSES, MOST_NEAR_MISSES, |showing| Some(Reverse(showing.dates)))?;
    let by_dates = subject.summary.figure("sets_by_dates").map(histogram).unwrap_or_default();
    let chart = histogram_chart("Sets by the dates that they show", ["Dates", "Sets"], &by_dates);

    let sections = [
        Section::tables(
            "Complete sets",
            "The fewer configurations a set has, the harder it is. Fewest and most are those of one date.",
            rankings,
        ),
        examples(subject, &pool, if hardest.is_empty() { &nearest } else { &hardest })?,
        Section::tables(
            "Near misses",
            "Each of these lacks the dates that are named.",
            near_misses(&nearest),
        ),
        Section::charts("All the sets", "A complete set is at the far right.", chart),
    ];
    Ok(Account {
        title: "A census of puzzle designs".to_owned(),
        subject: format!(
            "Every set of pieces that the pool allows, and the configurations of each of its {} dates. A set is \
             complete if every date has one. On a board that is no calendar, a date is a place for the window.",
            grouped(pool.targets.dates.len())
        ),
        method: "One search finds every way to fill the board from the whole pool. Each way counts for the set of \
                 pieces that it uses, and for the date that it shows. The counts are exact.",
        headlines: &["sets", "complete_sets", "most_dates", "date_configurations"],
        sections: sections.into_iter().flatten().collect(),
    })
}
