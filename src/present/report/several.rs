//! The report of a study, or of several runs: each figure against the setting.

use std::collections::BTreeSet;

use super::account::{Account, DataTable, Exhibit, Section};
use super::charts::{Bar, TICK_CHARACTERS, bar_chart};
use super::shell::{Page, Report};
use crate::engine::{Figure, digits_of};
use crate::pipeline::{Results, Row};
use crate::present::several::{setting_cells, standings};
use crate::present::summary::brief;
use crate::text::units::{counted, grouped};

const MOST_BARS: usize = 200;
const MOST_CHARTS_PER_FIGURE: usize = 12;
const MOST_ROWS: usize = 1_000;

const LONGEST_TICK: usize = 12;

/// The position, among the keys, of the setting that has the most values.
fn axis_of(results: &Results) -> usize {
    let values = |key: &String| {
        BTreeSet::from_iter(results.rows.iter().map(|row| row.settings.get(key))).len()
    };
    let keys = &results.keys;
    (0..keys.len()).rev().max_by_key(|&position| values(&keys[position])).unwrap_or(0)
}

/// The runs that agree in all but the setting of the axis.
struct Series<'a> {
    /// The other settings, in words.
    name: String,
    /// Each run, with its value of that setting.
    runs: Vec<(String, &'a Row)>,
}

fn series_of(results: &Results, axis: usize) -> Vec<Series<'_>> {
    let mut all: Vec<Series> = Vec::new();
    for row in &results.rows {
        let mut cells = setting_cells(results, row);
        let mut name = String::new();
        // The folders of runs that belong to no study tell them apart already.
        for position in
            (0..cells.len()).filter(|&position| position != axis && results.folder.is_some())
        {
            name += &format!(", {} {}", results.keys[position], cells[position]);
        }
        let run = (cells.swap_remove(axis), row);
        if let Some(series) = all.iter_mut().find(|series| series.name == name) {
            series.runs.push(run);
        } else if all.len() < MOST_CHARTS_PER_FIGURE {
            all.push(Series { name, runs: vec![run] });
        }
    }
    all
}

/// The end of a path says most about it.
fn tick(value: &str) -> String {
    let length = value.chars().count();
    if length <= LONGEST_TICK {
        return value.to_owned();
    }
    format!("…{}", String::from_iter(value.chars().skip(length - LONGEST_TICK + 1)))
}

fn chart(figure: &Figure, setting: &str, series: &Series) -> Option<Exhibit> {
    let mut bars = Vec::new();
    for (value, row) in &series.runs {
        if let Some(count) =
            row.figure(figure.key).and_then(|number| digits_of(number)?.parse().ok())
        {
            bars.push(Bar { name: value.clone(), tick: None, is_range: false, count });
        }
    }
    let stride = bars.len().div_ceil(MOST_BARS).max(1);
    let mut bars = Vec::from_iter(bars.into_iter().step_by(stride));
    let widest = bars.iter().map(|bar| tick(&bar.name).chars().count()).max()?;
    let tick_step = (bars.len().max(4) * (widest + 1)).div_ceil(TICK_CHARACTERS);
    for bar in bars.iter_mut().step_by(tick_step) {
        bar.tick = Some(tick(&bar.name));
    }
    let mut chart =
        bar_chart(&format!("{}{}", figure.label, series.name), [setting, figure.label], &bars);
    if stride > 1 {
        chart.note = format!("One run in {stride} is drawn.");
    }
    Some(chart)
}

fn table_of_runs(results: &Results) -> Option<Exhibit> {
    let figures = results.figures();
    let mut headings = results.keys.clone();
    headings.extend(figures.iter().map(|figure| figure.label.to_owned()));
    headings.push("State".to_owned());
    let mut rows = Vec::new();
    for row in results.rows.iter().take(MOST_ROWS) {
        let mut cells = setting_cells(results, row);
        cells.extend(
            figures.iter().map(|figure| row.figure(figure.key).map(brief).unwrap_or_default()),
        );
        cells.push(row.standing.name().to_owned());
        rows.push(cells);
    }
    let mut exhibit = Exhibit::of_table("Each run", DataTable { headings, rows })?;
    if results.rows.len() > MOST_ROWS {
        exhibit.note =
            format!("These are the first {}. The table results has them all.", grouped(MOST_ROWS));
    }
    Some(exhibit)
}

fn table_of_reasons(results: &Results) -> Option<Exhibit> {
    let cells = |row: &Row| {
        Some([row.name.clone(), row.standing.name().to_owned(), row.standing.reason()?.to_owned()])
    };
    let rows = results.rows.iter().filter_map(cells).take(MOST_ROWS);
    Exhibit::of_table(
        "The runs that failed or were skipped",
        DataTable::new(["Run", "State", "Reason"], rows),
    )
}

pub fn results_page(results: &Results) -> Page {
    let axis = axis_of(results);
    let setting = &results.keys[axis];
    let all_series = series_of(results, axis);
    let mut charts = Vec::new();
    for figure in results.figures() {
        charts.extend(all_series.iter().filter_map(|series| chart(figure, setting, series)));
    }
    let sections = [
        Section::tables(
            "Results",
            "For more about one run, give its folder to polycensus report.",
            table_of_runs(results).into_iter().chain(table_of_reasons(results)),
        ),
        Section::charts("Charts", &format!("Each figure against {setting}."), charts),
    ];
    let account = Account {
        title: if results.folder.is_some() {
            format!("A study of {}", results.title)
        } else {
            "Several runs".to_owned()
        },
        subject: format!(
            "{}, by {}.",
            counted(results.rows.len() as u64, "run"),
            results.keys.join(" and ")
        ),
        method: "The figures are those that each complete run has recorded. The command verify checks them.",
        headlines: &[],
        sections: sections.into_iter().flatten().collect(),
    };
    let mut report = Report::new(results.title.clone(), account);
    report.headlines = vec![("Runs".to_owned(), grouped(results.rows.len()))];
    for heading in ["Complete", "Skipped", "Failed"] {
        let count = results.count(&heading.to_lowercase());
        if count > 0 {
            report.headlines.push((heading.to_owned(), grouped(count)));
        }
    }
    if !results.is_complete() {
        report.warnings.push(format!("Not every run is complete: {}.", standings(results)));
    }
    report.into_page(results.is_complete())
}
