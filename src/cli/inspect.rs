//! `polycensus plan`, `status` and `verify`.

use std::path::Path;

use super::args::{PlanArguments, VerifyArguments};
use super::{Answer, FAILED};
use crate::engine::Resources;
use crate::error::Result;
use crate::{pipeline, report};

pub fn plan(arguments: &PlanArguments) -> Result<Answer> {
    let pipelines = arguments.job.load(std::slice::from_ref(&arguments.pipeline))?;
    let estimate = pipeline::plan(&pipelines[0], &arguments.job.options())?;
    Ok(Answer::new(report::estimate_text(&estimate), estimate.to_json()))
}

pub fn status(folder: &Path) -> Result<Answer> {
    let status = pipeline::status(folder)?;
    let answer = Answer::new(report::status_text(&status), status.to_json());
    Ok(Answer { status: if status.damage.is_empty() { 0 } else { FAILED }, ..answer })
}

pub fn verify(VerifyArguments { run, limits }: &VerifyArguments) -> Result<Answer> {
    let verdict = pipeline::verify_within(run, Resources::new(limits.threads, limits.memory)?)?;
    let answer = Answer::new(report::verification_text(&verdict), verdict.to_json());
    Ok(Answer { status: if verdict.is_ok() { 0 } else { FAILED }, ..answer })
}
