//! A new census through the public API alone: every way to place N queens that do not attack each other.
//!
//!     cargo run --release --example queens -- 12
//!
//! It writes `data/runs/queens-12/queens`. Stop it at any time, and the same command resumes.

use std::collections::BTreeMap;

use polycensus::{Census, Column, Error, Pipeline, Rows, RunOptions};

pub struct Queens {
    size: usize,
}

impl Queens {
    /// `columns` has the queen of each row so far.
    fn extend(
        &self,
        columns: &mut Vec<usize>,
        column: usize,
        rows: &mut Rows,
    ) -> Result<(), Error> {
        let attacks = |(row, &other): (usize, &usize)| {
            other == column || other.abs_diff(column) == columns.len() - row
        };
        if columns.iter().enumerate().any(attacks) {
            return Ok(());
        }
        columns.push(column);
        if columns.len() < self.size {
            (0..self.size).try_for_each(|next| self.extend(columns, next, rows))?;
        } else {
            let line = |&column: &usize| {
                format!("{}Q{}", ".".repeat(column), ".".repeat(self.size - 1 - column))
            };
            let on_dark =
                columns.iter().enumerate().filter(|&(row, column)| (row + column) % 2 == 1).count();
            rows.push(&[on_dark as i64], &[&Vec::from_iter(columns.iter().map(line)).join("/")])?;
        }
        columns.pop();
        Ok(())
    }
}

impl Census for Queens {
    const NAME: &str = "queens";
    const SETTINGS: &[(&str, &str)] = &[("size", "8")];
    const COLUMNS: &[Column] = &[Column::Text("board"), Column::Histogram("on_dark_squares")];

    fn new(settings: &BTreeMap<String, String>) -> Result<Self, String> {
        let size = settings["size"].parse().ok().filter(|size| (1..=16).contains(size));
        size.map(|size| Self { size }).ok_or_else(|| "size is a number from 1 to 16".to_owned())
    }

    /// One for each place of the first queen.
    fn tasks(&self) -> usize {
        self.size
    }

    fn enumerate(&self, task: usize, rows: &mut Rows) -> Result<(), Error> {
        self.extend(&mut Vec::new(), task, rows)
    }
}

fn main() -> Result<(), Error> {
    let (size, mut queens) =
        (std::env::args().nth(1).unwrap_or("8".to_owned()), Pipeline::of::<Queens>());
    queens.set("size", &size)?;
    let options = RunOptions::new(format!("data/runs/queens-{size}"));
    let summaries = polycensus::run(std::slice::from_ref(&queens), &options, |_event| {})?;
    println!("{:#}", summaries[0].to_json()["figures"]);
    println!(
        "Digest: {}",
        queens.verify(&options)?.digest().unwrap_or("none, as the run is damaged")
    );
    Ok(())
}
