//! `polycensus run`.

use serde_json::{Value, json};

use super::Answer;
use super::args::RunArguments;
use super::progress::ProgressDisplay;
use crate::error::{Error, Result};
use crate::pipeline::{Pipeline, RunOptions, run};
use crate::{input, report};

pub fn execute(arguments: &RunArguments) -> Result<Answer> {
    let mut pipelines =
        arguments.pipelines.iter().map(Pipeline::load).collect::<Result<Vec<_>>>()?;
    for (key, value) in &arguments.set {
        set_wherever_known(&mut pipelines, key, value)?;
    }
    let options = RunOptions {
        out: arguments.out.clone(),
        threads: arguments.threads,
        stage: arguments.stage.clone(),
    };
    let display = ProgressDisplay::new();
    let summaries = run(&pipelines, &options, |event| display.show(event))?;

    let texts: Vec<String> = summaries.iter().map(report::summary_text).collect();
    let runs: Vec<Value> = summaries
        .iter()
        .map(|summary| {
            let mut run = summary.to_json();
            run["folder"] = summary.folder().to_string_lossy().into();
            run
        })
        .collect();
    Ok(Answer { text: texts.join("\n"), json: json!({ "runs": runs }) })
}

fn set_wherever_known(pipelines: &mut [Pipeline], key: &str, value: &str) -> Result<()> {
    if pipelines.iter_mut().filter_map(|pipeline| pipeline.set(key, value).ok()).count() > 0 {
        return Ok(());
    }
    let mut keys: Vec<&str> = pipelines.iter().flat_map(Pipeline::keys).collect();
    keys.sort_unstable();
    keys.dedup();
    Err(Error::input(input::unknown("setting", key, &keys)))
}
