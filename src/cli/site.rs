//! `polycensus site`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use clap::{Args, value_parser};
use jiff::civil::Date;
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::log::log;
use crate::command::output::OutputFolder;
use crate::engine::Resources;
use crate::error::{Error, Result};
use crate::present::site;
use crate::registry::{games, registry};
use crate::text::dates::Day;

/// Every page that `site` writes has this text, which tells it from a report or a user's own file.
const SITE_MARK: &str = r#"<a class="brand" href="index.html">polycensus</a>"#;

#[derive(Args)]
pub struct SiteArguments {
    /// The folder for the pages
    #[arg(long, value_name = "DIR")]
    out: OutputFolder,

    /// The middle of the Pell archive
    #[arg(long, value_name = "DATE", default_value = "today")]
    date: String,

    /// Pell puzzles for so many days before it, and as many after, which appear each on its day
    #[arg(long, value_name = "N", default_value_t = 21, value_parser = value_parser!(i64).range(0..=366))]
    days: i64,

    /// Your own calendar on squares, in place of A-Puzzle-A-Day: a puzzle file, a built-in name, or a run folder
    #[arg(long, value_name = "PUZZLE")]
    puzzle: Option<String>,
}

#[derive(Serialize)]
pub struct WrittenSite {
    index: String,
    pages: Vec<String>,
    first_date: String,
    last_date: String,
    /// The titles of the games that have a puzzle for each date.
    #[serde(skip)]
    daily_titles: Vec<&'static str>,
}

pub fn site(arguments: &SiteArguments) -> Result<WrittenSite> {
    let today = jiff::ZonedDateTime::now().date();
    let middle = Day::parse_with_year(&arguments.date, today).map_err(Error::input)?;
    let dates = dates_around(middle, arguments.days);
    let first_date = dates[0].to_string();
    let last_date = dates[dates.len() - 1].to_string();

    let games = games();
    let names = site::file_names(&games);
    let mut files = Vec::new();
    for name in &names {
        let file = arguments.out.file(registry(), name)?;
        refuse_foreign(&file)?;
        files.push(file);
    }
    let request = site::Request { dates, puzzle: arguments.puzzle.as_deref(), log: &log };
    let pages = Resources::new(None, None)?.install(|| site::pages(&games, &request))?;
    for (file, page) in files.iter().zip(pages) {
        file.write(|out| out.write_all(page.as_bytes()))?;
    }
    Ok(WrittenSite {
        index: files[0].display().to_string(),
        pages: names,
        first_date,
        last_date,
        daily_titles: games.iter().filter(|game| game.is_daily).map(|game| game.title).collect(),
    })
}

/// The dates from `days` before `middle` to as many after it, as far as the calendar goes.
fn dates_around(middle: Date, days: i64) -> Vec<Date> {
    let shifted = |offset| middle.checked_add(jiff::Span::new().days(offset)).ok();
    (-days..=days).filter_map(shifted).collect()
}

/// Refuses to replace a file that is not a page of an earlier site.
fn refuse_foreign(file: &Path) -> Result<()> {
    let earlier = fs::read(file).unwrap_or_default();
    if earlier.is_empty() || String::from_utf8_lossy(&earlier).contains(SITE_MARK) {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} is not a page of an earlier site; move it, or choose another --out",
        file.display()
    )))
}

impl Answer for WrittenSite {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { index, first_date, last_date, .. } = self;
        let titles = self.daily_titles.join(" and ");
        writeln!(out, "Open {index}. It has {titles} from {first_date} to {last_date}.")
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
