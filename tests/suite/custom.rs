//! A census of the user's own, through the public API alone.

use std::collections::BTreeMap;

use polycensus::{Census, Column, Error, ErrorKind, Pipeline, Rows, RunOptions};

use crate::support::{Sandbox, flip_a_bit};

#[path = "../../examples/queens.rs"]
#[expect(dead_code, reason = "its main function")]
mod queens;

#[test]
fn the_example_finds_the_92_solutions_and_mends_its_run() {
    let (sandbox, pipeline) = (Sandbox::new(), Pipeline::of::<queens::Queens>());
    let options = RunOptions::new(sandbox.output(""));
    let run = || polycensus::run(std::slice::from_ref(&pipeline), &options, |_| {}).unwrap();
    // OEIS A000170.
    assert_eq!(run()[0].figure("queens").unwrap(), 92);
    assert_eq!(crate::support::histogram(sandbox.table("queens/queens").text).len(), 92);
    let whole = sandbox.contents();

    flip_a_bit(&sandbox.output("queens/queens/part-00003.parquet"), 200);
    assert!(pipeline.verify(&options).unwrap().problems()[0].contains("part-00003"));
    run();
    assert!(pipeline.verify(&options).unwrap().is_ok());
    assert_eq!(sandbox.contents(), whole);
}

/// Makes the mistake that its setting names, and ignores the error.
struct Careless(String);

impl Census for Careless {
    const NAME: &str = "careless";
    const SETTINGS: &[(&str, &str)] = &[("mistake", "")];
    const COLUMNS: &[Column] = &[Column::Histogram("value")];

    fn new(settings: &BTreeMap<String, String>) -> Result<Self, String> {
        Ok(Self(settings["mistake"].clone()))
    }

    fn tasks(&self) -> usize {
        usize::from(self.0 != "a task")
    }

    fn enumerate(&self, _: usize, rows: &mut Rows) -> Result<(), Error> {
        let _ = rows.push(if self.0 == "below 0" { &[-1] } else { &[1, 2] }, &[]);
        Ok(())
    }
}

#[test]
fn a_faulty_census_commits_nothing() {
    for mistake in ["a task", "below 0", "1 integers"] {
        let (sandbox, mut pipeline) = (Sandbox::new(), Pipeline::of::<Careless>());
        pipeline.set("mistake", mistake).unwrap();
        let error =
            polycensus::run(&[pipeline], &RunOptions::new(sandbox.output("")), |_| {}).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(mistake), "{error}");
        assert!(crate::support::files_under(&sandbox.output("careless/careless")).is_empty());
    }
}
