//! `polycensus report`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::each::Each;
use crate::command::answer::Answer;
use crate::command::output::OutputFile;
use crate::engine::Resources;
use crate::error::{Error, Result};
use crate::pipeline::Runs;
use crate::present::report::{Page, report_page, results_page};
use crate::registry::{census_of, registry};

#[derive(Args)]
pub struct ReportArguments {
    /// A run folder, such as data/runs/pell, or that of a study
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,

    /// The page to write, which sets several runs side by side [default: RUN/report/index.html for each]
    #[arg(long, value_name = "FILE")]
    out: Option<OutputFile>,
}

#[derive(Serialize)]
pub struct WrittenReport {
    #[serde(rename = "report")]
    path: String,
    #[serde(rename = "complete")]
    is_complete: bool,
    digest: Option<String>,
}

pub fn report(arguments: &ReportArguments) -> Result<Each<WrittenReport>> {
    let Some(file) = &arguments.out else {
        let reports =
            arguments.runs.iter().map(|folder| write_report(std::slice::from_ref(folder), None));
        return Ok(Each::new("reports", reports.collect::<Result<_>>()?));
    };
    if file.as_os_str() == "-" || file.ending() == "pdf" {
        return Err(Error::input(
            "a report is a file such as report.html; a browser prints it as PDF",
        ));
    }
    Ok(Each::new("reports", vec![write_report(&arguments.runs, Some(file))?]))
}

/// Without a `file`, there is just one of `folders`, and the page goes there.
fn write_report(folders: &[PathBuf], file: Option<&OutputFile>) -> Result<WrittenReport> {
    let deliver = |page: Page, write_in_folder: &dyn Fn(&str) -> Result<PathBuf>| {
        let path = match file {
            Some(file) => file
                .write(|out| out.write_all(page.html.as_bytes()))
                .map(|()| file.to_path_buf())?,
            None => write_in_folder(&page.html)?,
        };
        Ok(WrittenReport {
            path: path.display().to_string(),
            is_complete: page.is_complete,
            digest: page.digest,
        })
    };
    if !Runs::is_one_run(folders) {
        let runs = Runs::open(registry(), folders)?;
        return deliver(results_page(&runs.results), &|html| {
            runs.studies[0].folder.write_report(html)
        });
    }
    let run = registry().existing_run(&folders[0])?;
    let resources = Resources::new(None, None)?;
    let page = resources.install(|| report_page(&run, resources, census_of(&run).page))?;
    deliver(page, &|html| {
        let summary = run.summarise(&run.recorded()?)?;
        run.folder.write_report(html, &run.guides(&summary)?)
    })
}

impl Answer for WrittenReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_complete {
            writeln!(out, "The run is not complete, and its report says so.")?;
        }
        writeln!(out, "{}", self.path)
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
