//! `polycensus verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::job::Limits;
use crate::api;
use crate::command::answer::{Answer, Printed, Printer};
use crate::engine::{Resources, Verification};
use crate::error::Result;
use crate::pipeline::{Runs, RunsVerification};
use crate::present::inspection::write_verification;
use crate::present::several::{verdict_json, write_verdict};
use crate::registry::registry;
use crate::stop::Stop;

#[derive(Args)]
pub struct VerifyArguments {
    /// A run folder, such as data/runs/pell, or that of a study
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,

    #[command(flatten)]
    limits: Limits,
}

pub fn verify(arguments: &VerifyArguments, printer: Printer) -> Result<Printed> {
    let resources = Resources::new(arguments.limits.threads, arguments.limits.memory)?;
    if Runs::is_one_run(&arguments.runs) {
        return printer.print(&api::verify_within(&arguments.runs[0], resources)?);
    }
    printer.print(&resources.install(|| {
        let runs = Runs::open(registry(), &arguments.runs)?;
        RunsVerification::new(registry(), &runs, resources, &Stop::new())
    })?)
}

impl Answer for RunsVerification {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_verdict(self, out)
    }

    fn json(&self) -> impl Serialize {
        verdict_json(self)
    }

    fn is_failure(&self) -> bool {
        !self.problems.is_empty()
    }
}

impl Answer for Verification {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_verification(self, out)
    }

    fn json(&self) -> impl Serialize {
        self.to_json()
    }

    fn is_failure(&self) -> bool {
        !self.is_ok()
    }
}
