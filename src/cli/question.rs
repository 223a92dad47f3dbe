//! The flags that questions about one puzzle share.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::{Answer, interrupt};
use crate::engine::{Resources, Stop};
use crate::error::{ErrorKind, IoContext, Result};
use crate::input;
use crate::report::{self, Picture};
use crate::units::parse_timeout;

#[derive(Args)]
pub struct Effort {
    /// The most threads that compute; no answer depends on it [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,

    /// Give up after this long, such as 30s or 5m, with the verdict "unknown"
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_timeout)]
    timeout: Option<Duration>,
}

impl Effort {
    /// A signal ends the process, so a question is interrupted only by its timeout.
    pub fn answer(
        &self,
        json: bool,
        question: impl FnOnce(&Stop) -> Result<Answer> + Send,
    ) -> Result<Answer> {
        let (resources, stop) =
            (Resources::new(self.threads, None)?, Stop::default().after(self.timeout));
        self.timeout.into_iter().for_each(|limit| interrupt::watch_question(limit, json));
        match resources.install(|| question(&stop)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Answer::unknown()),
            answer => answer,
        }
    }
}

#[derive(Args)]
pub struct Seed {
    /// The same seed and flags always give the same result [default: picked, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// One that is picked is short enough to copy.
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

#[derive(Args)]
pub struct Drawing {
    /// Also write the drawings to this file, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Drawing {
    /// Returns the pictures for the terminal.
    pub fn draw(&self, pictures: &[Picture]) -> Result<String> {
        self.save(&[pictures])?;
        Ok(for_terminal(pictures))
    }

    /// Each section starts a new row.
    pub fn save(&self, sections: &[&[Picture]]) -> Result<()> {
        interrupt::mark_answered();
        let path =
            self.svg.as_ref().filter(|_| sections.iter().any(|pictures| !pictures.is_empty()));
        path.map_or(Ok(()), |path| write_output(path, &report::svg(sections)))
    }
}

pub fn write_output(path: &Path, text: &str) -> Result<()> {
    input::claim_output(path)?;
    std::fs::write(path, text).cannot("write", path)
}

pub fn for_terminal(pictures: &[Picture]) -> String {
    let has_colour = std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    pictures.iter().map(|picture| picture.for_terminal(has_colour) + "\n").collect()
}
