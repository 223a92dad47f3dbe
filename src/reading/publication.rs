//! Writes a run as a folder that a stranger can use.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::dataset::{Dataset, resources_of_pool};
use crate::command::output::{OutputFile, OutputFolder};
use crate::engine::{Run, Verification};
use crate::error::{Error, ErrorKind, IoContext, Result};
use crate::pipeline::refuse_within_runs;
use crate::present::card::{Card, Credits};
use crate::present::report::report_page;
use crate::registry::{census_of, puzzle_of, registry};
use crate::stop::Stop;
use crate::store::list;

const CHECKSUMS: &str = "SHA256SUMS";

/// What [`Dataset::publish`] writes, and whom it credits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Publication {
    /// The tables to include. With none, it has all that the run has.
    pub tables: Vec<String>,
    /// The default is the title of the report.
    pub title: Option<String>,
    /// An SPDX identifier, such as `CC-BY-4.0`.
    pub licence: Option<String>,
    /// Each is `Given Family`, or `Family, Given`.
    pub authors: Vec<String>,
}

fn verified(run: &Run, stop: &Stop) -> Result<Verification> {
    let path = run.folder.path().display();
    let state = run.glance()?;
    if state.damage().next().is_none() && !run.is_complete(&state)? {
        return Err(Error::input(format!(
            "{path} is not complete; polycensus run on this folder finishes it"
        )));
    }
    let verification = run.verify(resources_of_pool()?, stop)?;
    if !verification.is_ok() {
        let problems = verification.problems().join("\n");
        return Err(Error::new(
            ErrorKind::Damage,
            format!("{problems}\n{path} does not verify, and is not published"),
        ));
    }
    Ok(verification)
}

fn sha256(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut chunk = vec![0; 1 << 20];
    while let length @ 1.. = file.read(&mut chunk)? {
        hasher.update(&chunk[..length]);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// A line for each file below `folder`, as `sha256sum` writes them. Each name starts with `prefix`.
fn checksums(folder: &Path, prefix: &str, stop: &Stop) -> Result<String> {
    let mut lines = String::new();
    for path in list(folder)? {
        stop.check()?;
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            lines += &checksums(&path, &format!("{name}/"), stop)?;
        } else {
            lines += &format!("{}  {name}\n", sha256(&path).cannot("read", &path)?);
        }
    }
    Ok(lines)
}

impl Dataset {
    /// Verifies the run, and writes the new folder `out`: its tables, a dataset card, a citation file, checksums and the
    /// report. The folder is a run too, with the other tables pruned. Returns the digest. Nothing is uploaded.
    ///
    /// # Errors
    /// If the run is unfinished or damaged, if a table is unknown or pruned, if `out` is not empty, if writing fails, or
    /// if `stop` ends it. The folder then does not appear.
    pub fn publish(
        &self,
        out: impl AsRef<Path>,
        publication: &Publication,
        stop: &Stop,
    ) -> Result<String> {
        let run = &self.run;
        let out = OutputFolder::from(out.as_ref().as_os_str().to_owned());
        refuse_within_runs(registry(), &out)?;
        out.require_unused()?;
        let Publication { tables, title, licence, authors } = publication;
        let credits = Credits::new(licence.as_deref(), authors)?;
        let chosen = run.tables_named(tables)?;
        for table in &chosen {
            self.shards(table.name)?;
        }
        let verification = verified(run, stop)?;
        let report = report_page(run, resources_of_pool()?, census_of(run).page)?;

        out.create_whole(|folder| {
            run.copy_pruned(folder, &chosen, resources_of_pool()?, stop)?;
            let copy = registry().existing_run(folder)?;
            let summary = copy.summarise(&copy.recorded()?)?;
            let card = Card {
                run: &copy,
                summary: &summary,
                verification: &verification,
                title: title.as_deref().unwrap_or(&report.title),
                definitions: puzzle_of(run).definitions,
                credits: &credits,
            };
            let write = |name: &str, text: &str| {
                OutputFile::from(folder.join(name).into_os_string())
                    .write(|file| file.write_all(text.as_bytes()))
            };
            copy.folder.write_report(&report.html, &copy.guides(&summary)?)?;
            write("README.md", &card.markdown()?)?;
            write("CITATION.cff", &card.citation())?;
            write(CHECKSUMS, &checksums(folder, "", stop)?)
        })?;
        Ok(verification.digest().expect("it verified").to_owned())
    }
}
