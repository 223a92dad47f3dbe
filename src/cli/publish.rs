//! `polycensus publish`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::log::warn;
use crate::command::output::OutputFolder;
use crate::error::Result;
use crate::reading::{Dataset, Publication};
use crate::stop::Stop;

#[derive(Args)]
pub struct PublishArguments {
    /// A complete run, such as data/runs/pell
    run: PathBuf,

    /// The new folder to write
    #[arg(long, value_name = "DIR")]
    out: OutputFolder,

    /// Only these tables [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', alias = "table", value_hint = ValueHint::Other)]
    tables: Vec<String>,

    /// The SPDX identifier of its licence, such as CC-BY-4.0
    #[arg(long, value_name = "ID", alias = "license", value_hint = ValueHint::Other)]
    licence: Option<String>,

    /// "Given Family", or "Family, Given"; may be repeated
    #[arg(long = "author", value_name = "NAME", alias = "authors", value_hint = ValueHint::Other)]
    authors: Vec<String>,

    /// [default: that of the report]
    #[arg(long, value_name = "TEXT", value_hint = ValueHint::Other)]
    title: Option<String>,
}

#[derive(Serialize)]
pub struct Published {
    folder: String,
    digest: String,
}

pub fn publish(arguments: &PublishArguments) -> Result<Published> {
    let PublishArguments { run, out, tables, licence, authors, title } = arguments;
    let publication = Publication {
        tables: tables.clone(),
        title: title.clone(),
        licence: licence.clone(),
        authors: authors.clone(),
    };
    let digest = Dataset::open(run)?.publish(&**out, &publication, &Stop::new())?;
    if licence.is_none() {
        warn("the dataset states no licence, so others may not reuse it; --licence gives one");
    }
    if authors.is_empty() {
        warn("the dataset names no author; --author gives one");
    }
    Ok(Published { folder: out.display().to_string(), digest })
}

impl Answer for Published {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Wrote {}, whose README.md describes it. Nothing was uploaded.",
            self.folder
        )?;
        writeln!(out, "Digest: {}", self.digest)
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
