//! `polycensus report`, `export` and `site`: results as files for others.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use serde_json::{Value, json};

use super::question::write_output;
use super::{Answer, log};
use crate::engine::{Resources, Stop};
use crate::error::{Error, IoContext, Result};
use crate::families::packing::Day;
use crate::questions::table_export::{self, Format};
use crate::units::counted;
use crate::{pipeline, report, site};

/// Every page that `site` writes has this, which tells it from a user's own file.
const SITE_MARK: &str = " · polycensus</title>";

#[derive(Args)]
pub struct ReportArguments {
    /// A run folder, such as data/runs/pell
    run: PathBuf,

    /// The page to write [default: RUN/report/index.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Csv,
    #[value(alias = "json-lines", alias = "ndjson")]
    Jsonl,
}

#[derive(Args)]
pub struct ExportArguments {
    /// A run folder, such as data/runs/pell
    run: PathBuf,

    /// One of its tables, such as tilings
    table: String,

    /// [default: jsonl if --out ends so, and otherwise csv]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,

    /// Write this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Only the first N rows
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
}

#[derive(Args)]
pub struct SiteArguments {
    /// The folder for the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The middle of the Pell archive
    #[arg(long, value_name = "DATE", default_value = "today")]
    date: String,

    /// Pell puzzles for so many days before it, and as many after, which appear each on its day
    #[arg(long, value_name = "N", default_value_t = 21, value_parser = value_parser!(i64).range(0..=366))]
    days: i64,
}

/// A file among a run's own would damage it.
fn refuse_within(run: &Path, out: &Path) -> Result<()> {
    let resolved = out.canonicalize().ok().or_else(|| {
        Some(std::path::absolute(out).ok()?.parent()?.canonicalize().ok()?.join(out.file_name()?))
    });
    let inside = resolved
        .zip(run.canonicalize().ok())
        .and_then(|(out, run)| Some(out.strip_prefix(run).ok()?.to_owned()));
    match inside {
        Some(path)
            if !path.starts_with("report")
                && (path.iter().count() > 1 || path == Path::new("summary.json")) =>
        {
            Err(Error::input(format!(
                "{} is among the run's own files; choose another --out",
                out.display()
            )))
        }
        _ => Ok(()),
    }
}

pub fn report(ReportArguments { run: folder, out }: &ReportArguments) -> Result<Answer> {
    let (run, resources) = (pipeline::existing_run(folder)?, Resources::new(None, None)?);
    out.iter().try_for_each(|out| refuse_within(folder, out))?;
    let page = resources.install(|| report::report_page(&run, resources))?;
    let path = match out {
        Some(out) => write_output(out, &page.html).map(|()| out.clone())?,
        None => {
            run.folder.write_report(&page.html, &run.guides(&run.summarise(&run.glance()?)?))?
        }
    };
    let caution =
        if page.is_complete { "" } else { "The run is not complete, and its report says so.\n" };
    Ok(Answer::new(
        format!("{caution}{}\n", path.display()),
        json!({ "report": path.to_string_lossy(), "complete": page.is_complete, "digest": page.digest }),
    ))
}

pub fn export(
    ExportArguments { run: folder, table, format, out, limit }: &ExportArguments,
    json: bool,
) -> Result<Answer> {
    let (run, stop, limit) =
        (pipeline::existing_run(folder)?, Stop::default(), limit.unwrap_or(u64::MAX));
    let state = run.undamaged()?;
    let inputs = run.inputs(&state, Resources::new(None, None)?, &stop);
    let table = run.finished_table(&inputs, table)?;
    let by_name = || FormatName::from_str(out.as_ref()?.extension()?.to_str()?, true).ok();
    let format = match format.or_else(by_name) {
        _ if json && out.is_none() => Format::Json,
        Some(FormatName::Jsonl) => Format::JsonLines,
        _ => Format::Csv,
    };
    let Some(out) = out else {
        table_export::export(&run, &inputs, table, format, limit, &mut io::stdout().lock())?;
        return Ok(Answer::new(String::new(), Value::Null));
    };
    refuse_within(folder, out)?;
    let rows = table_export::export(
        &run,
        &inputs,
        table,
        format,
        limit,
        &mut File::create(out).cannot("write", out)?,
    );
    // Part of a table must not pass for all of it.
    let rows = rows.inspect_err(|_| _ = out.is_file().then(|| fs::remove_file(out)))?;
    Ok(Answer::new(
        format!("{}: {}\n", out.display(), counted(rows, "row")),
        json!({ "file": out.to_string_lossy(), "rows": rows }),
    ))
}

pub fn site(SiteArguments { out, date, days }: &SiteArguments) -> Result<Answer> {
    let middle =
        Day::parse_with_year(date, jiff::ZonedDateTime::now().date()).map_err(Error::input)?;
    let dates = Vec::from_iter(
        (-days..=*days)
            .filter_map(|offset| middle.checked_add(jiff::Span::new().days(offset)).ok()),
    );
    let (first, last) = (dates[0].to_string(), dates[dates.len() - 1].to_string());
    fs::create_dir_all(out).cannot("create", out)?;
    let pages =
        Resources::new(None, None)?.install(|| site::pages(&site::Request { dates, log: &log }))?;
    let paths = Vec::from_iter(pages.iter().map(|page| out.join(&page.0)));
    let is_foreign = |path: &&PathBuf| {
        fs::read(path)
            .is_ok_and(|own| !own.is_empty() && !String::from_utf8_lossy(&own).contains(SITE_MARK))
    };
    if let Some(path) = paths.iter().find(is_foreign) {
        return Err(Error::input(format!(
            "{} is not a page of an earlier site; move it, or choose another --out",
            path.display()
        )));
    }
    paths.iter().zip(&pages).try_for_each(|(path, page)| write_output(path, &page.1))?;
    Ok(Answer::new(
        format!("Open {}. It has Pell puzzles from {first} to {last}.\n", paths[0].display()),
        json!({ "index": paths[0].to_string_lossy(), "pages": Vec::from_iter(pages.iter().map(|page| &page.0)), "first_date": first, "last_date": last }),
    ))
}
