//! Checks several runs, and the table of results of each study among them.

use super::results::Standing;
use super::runs::Runs;
use crate::engine::{Resources, Verification};
use crate::error::Result;
use crate::pipeline::attempt::isolated;
use crate::pipeline::registry::Registry;
use crate::stop::Stop;
use crate::store::Scrutiny;

pub struct RunsVerification {
    pub title: String,
    /// The verdict on each run that has been begun, and is not running.
    pub runs: Vec<Verification>,
    pub skipped: usize,
    /// All that is wrong, with any run or with the table.
    pub problems: Vec<String>,
    /// A hash of the runs' digests, in any order. It is `None` if there is a problem.
    pub digest: Option<String>,
}

impl RunsVerification {
    pub fn new(
        registry: &Registry,
        named: &Runs,
        resources: Resources,
        stop: &Stop,
    ) -> Result<Self> {
        let results = &named.results;
        let mut runs = Vec::new();
        let mut problems = Vec::new();
        for row in &results.rows {
            let folder = row.folder.display();
            match &row.standing {
                Standing::Skipped(_) => {}
                Standing::Failed(reason) => {
                    problems.push(format!("{folder}: the run failed: {reason}"))
                }
                Standing::Waiting | Standing::Running => {
                    problems.push(format!("{folder}: the run is {}", row.standing.name()))
                }
                Standing::Complete | Standing::Damaged(_) => {
                    match isolated(|| registry.existing_run(&row.folder)?.verify(resources, stop))?
                    {
                        Ok(verification) => {
                            problems.extend_from_slice(verification.problems());
                            runs.push(verification);
                        }
                        Err(error) => problems.push(error.to_string()),
                    }
                }
            }
        }
        if problems.is_empty() {
            for study in &named.studies {
                let damage =
                    study.folder.results_damage(&study.results(Scrutiny::Size)?.columns())?;
                problems.extend(damage.map(|damage| damage.to_string()));
            }
        }
        let mut digests = Vec::from_iter(runs.iter().filter_map(Verification::digest));
        digests.sort_unstable();
        let digest =
            problems.is_empty().then(|| blake3::hash(digests.join("\n").as_bytes()).to_string());
        Ok(Self {
            title: results.title.clone(),
            runs,
            skipped: results.count("skipped"),
            problems,
            digest,
        })
    }
}
