//! What every report has around its own contents.

use askama::Template;
use askama::filters::Safe;

use super::account::{Account, DataTable};
use super::breaks::breakable;
use super::figures::FigureRow;

/// The CSS that reports and games share.
pub const BASE_STYLE: &str = include_str!("../../../web/base.css");

const REPORT_STYLE: &str = include_str!("../../../web/report.css");

/// What the report of one run says of that run.
pub struct RunFacts {
    pub settings: Vec<(String, String)>,
    pub digest: Option<String>,
    pub stages: DataTable,
}

#[derive(Template)]
#[template(path = "report.html")]
pub struct Report {
    title: String,
    style: String,
    version: &'static str,
    /// What it is a report of.
    kicker: String,
    account: Account,
    pub warnings: Vec<String>,
    /// The label and the value of each figure that is put first.
    pub headlines: Vec<(String, String)>,
    pub figures: Vec<FigureRow>,
    pub run: Option<RunFacts>,
}

pub struct Page {
    pub html: String,
    pub title: String,
    /// Whether every run is finished, and has each table that was not pruned.
    pub is_complete: bool,
    pub digest: Option<String>,
}

impl Report {
    fn text(&self, text: &str) -> Safe<String> {
        Safe(breakable(text))
    }

    pub fn new(kicker: String, account: Account) -> Self {
        Self {
            title: account.title.clone(),
            style: [BASE_STYLE, REPORT_STYLE].concat(),
            version: env!("CARGO_PKG_VERSION"),
            kicker,
            account,
            warnings: Vec::new(),
            headlines: Vec::new(),
            figures: Vec::new(),
            run: None,
        }
    }

    pub fn into_page(self, is_complete: bool) -> Page {
        let html = self.render().expect("text takes any write");
        Page { html, title: self.title, is_complete, digest: self.run.and_then(|run| run.digest) }
    }
}
