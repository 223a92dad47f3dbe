//! The report of a packing puzzle.

mod choices;
mod designs;
mod distances;
mod small_components;
mod windows;
mod year;

use serde_json::Value;

use super::model::AnyPuzzle;
use super::questions::calendar::CalendarPuzzle;
use super::questions::move_graph::MoveGraph;
use super::questions::solver::Solver;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::present::report::account::{Account, Section, Subject, histogram};
use crate::present::report::charts::doubling_chart;
pub use choices::count_account;
pub use designs::design_account;

const SUBJECT: &str = "\
    Every way to put all the pieces on the board, and the moves between those ways. A move lifts up \
    to k connected groups of pieces, or composites, and puts each back whole.";

const ONLY_ASSEMBLIES: &str = " Nothing here tests whether an assembly comes apart.";

const METHOD: &str = "\
    A search fills one empty cell after another with a piece or a window, in every way. Turned and mirrored \
    configurations count as different. Those that share enough pieces are compared exactly for \
    moves, which Bruce Torrence defined.";

const HEADLINES: &[&str] =
    &["configurations", "date_configurations", "graphs.2.edges", "graphs.2.components"];

pub fn account(subject: &Subject) -> Result<Account> {
    let puzzle = AnyPuzzle::parse(subject.setting("puzzle"), None).map_err(Error::input)?;
    if puzzle.beyond_fixed.is_some() {
        return choices::listing_account(subject, puzzle);
    }
    let caveat = if puzzle.board.grid() == Grid::Cube { ONLY_ASSEMBLIES } else { "" };
    Ok(Account {
        title: title(subject),
        subject: format!("{SUBJECT}{caveat}"),
        method: METHOD,
        headlines: HEADLINES,
        sections: sections(subject)?,
    })
}

/// Names a built-in puzzle by its own name, and any other by its pipeline, unless that is built in.
fn title(subject: &Subject) -> String {
    let reference_keys = subject.run.job.audit.reference_keys();
    let built_in = reference_keys.last().map(|key| key.trim_start_matches('/'));
    match (built_in, subject.summary.pipeline.as_str()) {
        (Some("apad"), _) => "A-Puzzle-A-Day".to_owned(),
        (None, "apad" | "packing") => "A packing puzzle".to_owned(),
        (Some(name), _) | (None, name) => format!("The packing puzzle {name}"),
    }
}

/// Returns the sections for which the run has the tables.
fn sections(subject: &Subject) -> Result<Vec<Section>> {
    let graph_figures: &[Value] = match subject.summary.figure("graphs") {
        Some(Value::Array(graphs)) => graphs,
        _ => &[],
    };
    if !subject.has(&["configurations"]) {
        return Ok(Vec::from_iter(component_sizes(graph_figures)));
    }

    let stop = subject.inputs.stop;
    let solver = Solver::of_run(subject.run)?;
    let calendar = CalendarPuzzle::new(Solver::of_run(subject.run)?);
    let mut sections = Vec::new();
    if let Some(calendar) = &calendar {
        let solutions = calendar.year(stop)?;
        sections.extend(year::solutions_by_date(calendar, &solutions));
        sections.extend(year::hardest_and_easiest(calendar, &solutions, stop)?);
    } else {
        sections.extend(windows::open_cells(&solver, stop)?);
        sections.extend(windows::examples(&solver, stop)?);
    }
    sections.extend(component_sizes(graph_figures));
    if graph_figures.is_empty() {
        return Ok(sections);
    }

    let graph = MoveGraph::new(&solver, graph_figures.len() as u8, stop)?;
    if subject.has(&["components"]) {
        sections.extend(small_components::section(&graph)?);
    }
    if subject.has(&["edges"])
        && let Some(calendar) = &calendar
    {
        sections.extend(distances::section(calendar, &graph, graph_figures)?);
    }
    Ok(sections)
}

fn component_sizes(graph_figures: &[Value]) -> Option<Section> {
    let mut charts = Vec::new();
    for figures in graph_figures {
        let caption = format!("Components by size, k = {}", figures["k"]);
        let by_size = histogram(&figures["components_by_size"]);
        charts.extend(doubling_chart(&caption, ["Configurations", "Components"], &by_size));
    }
    Section::charts("Components", "Moves never leave a component.", charts)
}
