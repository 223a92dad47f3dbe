//! The components of a move graph and the windows of a puzzle, as tables.

use std::io::{self, Write};
use std::iter;

use crate::present::summary::write_table;
use crate::puzzles::packing::model::Board;
use crate::puzzles::packing::questions::components::{Catalogue, Entry};
use crate::puzzles::packing::questions::solver::Solver;
use crate::text::units::{counted, grouped};

fn catalogue_headings(has_dates: bool) -> Vec<String> {
    let mut headings = vec!["Component", "Size", "Edges"];
    if has_dates {
        headings.push("Dates");
    }
    headings.extend(["Diameter", "Representative"]);
    headings.into_iter().map(str::to_owned).collect()
}

fn catalogue_row(solver: &Solver, component: usize, entry: &Entry) -> Vec<String> {
    let measures = &entry.measures;
    let mut row = vec![grouped(component), grouped(measures.size), grouped(measures.edges)];
    if let Some(dates) = measures.dates {
        row.push(grouped(dates));
    }
    let [least, most] = measures.diameter;
    row.push(if least < most { format!("{least} to {most}") } else { least.to_string() });
    row.push(solver.line(&entry.representative));
    row
}

pub fn write_catalogue(
    solver: &Solver,
    catalogue: &Catalogue,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Catalogue { k, edges, components, entries } = catalogue;
    writeln!(out, "k = {k}: {}, {}", counted(*edges, "edge"), counted(*components, "component"))?;
    let Some(first) = entries.first() else { return Ok(()) };

    let headings = catalogue_headings(first.measures.dates.is_some());
    let last_column = headings.len() - 1;
    let numbered = entries.iter().enumerate();
    let rows = numbered.map(|(component, entry)| catalogue_row(solver, component, entry));
    write_table(iter::once(headings).chain(rows), last_column, out)?;

    let unlisted = components - entries.len() as u64;
    if unlisted > 0 {
        writeln!(out, "  and {} more; --limit lists them", grouped(unlisted))?;
    }
    Ok(())
}

/// Draws the board with a count on each cell.
pub fn window_counts_text(board: &Board, counts: &[u64]) -> String {
    let greatest = counts.iter().max().unwrap_or(&0);
    let width = greatest.to_string().len() + 1;
    let frame = board.frame();
    let mut entries = Vec::new();
    for point in frame.points() {
        entries.push(match board.cell_at(point) {
            Some(cell) => counts[cell].to_string(),
            None if board.grid().lattice().symbol(point).is_some() => ".".to_owned(),
            None => String::new(),
        });
    }
    let mut text = String::new();
    for row in frame.rows(&entries, "|".to_owned()) {
        let line = String::from_iter(row.iter().map(|entry| format!("{entry:>width$}")));
        text += line.trim_end();
        text.push('\n');
    }
    text
}
