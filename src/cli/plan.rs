//! `polycensus plan`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::each::Each;
use super::job::JobArguments;
use crate::command::answer::Answer;
use crate::engine::Estimate;
use crate::error::Result;
use crate::pipeline::{self, StudyPlan};
use crate::present::inspection::write_estimate;
use crate::present::several::{plan_json, write_plan};
use crate::registry::registry;

#[derive(Args)]
pub struct PlanArguments {
    /// A built-in name, a TOML file, or the folder of a run or a study
    #[arg(required = true, value_name = "PIPELINE")]
    pipelines: Vec<PathBuf>,

    #[command(flatten)]
    job: JobArguments,
}

pub enum Planned {
    Run(Estimate),
    Study(StudyPlan),
}

pub fn plan(arguments: &PlanArguments) -> Result<Each<Planned>> {
    let options = arguments.job.options();
    let mut plans = Vec::new();
    for planned in arguments.job.load(&arguments.pipelines)? {
        plans.push(if planned.is_study() {
            Planned::Study(pipeline::open_study(registry(), &planned, &options)?.plan(&options)?)
        } else {
            Planned::Run(pipeline::plan(&planned, &options)?)
        });
    }
    Ok(Each::new("plans", plans))
}

impl Answer for Planned {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Run(estimate) => write_estimate(estimate, out),
            Self::Study(plan) => write_plan(plan, out),
        }
    }

    fn json(&self) -> impl Serialize {
        match self {
            Self::Run(estimate) => estimate.to_json(),
            Self::Study(plan) => plan_json(plan),
        }
    }
}
