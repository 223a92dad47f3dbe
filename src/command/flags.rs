//! The flags that questions about one puzzle share.

use std::borrow::Borrow;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::Args;

use super::answer::{Printed, Printer, Unknown};
use super::interrupt;
use super::log::warn;
use super::output::OutputFile;
use crate::engine::{Resources, Workspace};
use crate::error::{ErrorKind, Result};
use crate::exact_cover::Method;
use crate::present::{Picture, write_svg};
use crate::stop::Stop;
use crate::text::units::{parse_size, parse_timeout};

/// A sample is held in memory until it is whole.
const MOST_DRAWS: i64 = 1_000_000;

#[derive(Args)]
pub struct Threads {
    /// The most threads that compute; no answer depends on it [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
}

impl Threads {
    /// Runs `work` on a rayon pool of these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        Resources::new(self.threads, None)?.install(work)
    }
}

#[derive(Args)]
pub struct Effort {
    #[command(flatten)]
    threads: Threads,

    /// Give up after this long, such as 30s or 5m, with the verdict "unknown"
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_timeout)]
    timeout: Option<Duration>,
}

impl Effort {
    /// Runs a question on its threads. If `question` is interrupted, or has not made its answer
    /// and its drawings soon after the time limit, the answer is [`Unknown`].
    pub fn ask(
        &self,
        mut printer: Printer,
        question: impl FnOnce(&Stop, Printer) -> Result<Printed> + Send,
    ) -> Result<Printed> {
        let stop = Stop::default().after(self.timeout);
        if let Some(limit) = self.timeout {
            interrupt::watch_question(limit, move || {
                // The process is about to end, so a failure to print has nowhere to go.
                let _ = printer.print(&Unknown);
            });
            printer = printer.with_time_limit();
        }
        match self.threads.install(|| question(&stop, printer)) {
            // A signal ends the process, so a question is interrupted only by its timeout.
            Err(error) if error.kind() == ErrorKind::Interrupted => printer.print(&Unknown),
            printed => printed,
        }
    }
}

// The flags of a count or a sample. The command also has `Threads` or `Effort`.
#[derive(Args)]
pub struct Counting {
    /// Stay within this much memory, such as 512MiB or 4GB, by spilling to temporary files [default: half
    /// of the machine's or the cgroup's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,

    /// sweep merges partial solutions, search visits every solution, and auto samples both and picks
    #[arg(long, value_name = "METHOD", default_value_t = Method::Auto)]
    pub method: Method,
}

impl Counting {
    /// A workspace with this memory, and the threads of the current rayon pool.
    pub fn workspace(&self, stop: &Stop) -> Result<Workspace> {
        Workspace::new(self.memory, stop)
    }
}

#[derive(Args)]
pub struct Draws {
    /// The number to draw; each is drawn from all, so two may be the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MOST_DRAWS))]
    count: u32,

    #[command(flatten)]
    pub seed: Seed,
}

impl Draws {
    pub fn count(&self) -> usize {
        self.count as usize
    }
}

#[derive(Args)]
pub struct Timeout {
    /// Give up after this long, such as 30s or 5m, with the verdict "unknown"
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    timeout: Option<Duration>,
}

impl Timeout {
    /// Starts the clock.
    pub fn stop(&self) -> Stop {
        Stop::default().after(self.timeout)
    }
}

#[derive(Args)]
pub struct Seed {
    /// The same seed and flags always give the same result [default: picked, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed that was given, or else a new one at each call, which is short enough to copy.
    pub fn get(&self) -> u64 {
        let pick = || RandomState::new().hash_one(()) % 1_000_000_000;
        self.seed.unwrap_or_else(pick)
    }
}

#[derive(Args)]
pub struct Pace {
    /// Draw each step by itself, and each link of a what-if
    #[arg(long)]
    pub each_step: bool,
}

#[derive(Args)]
pub struct Drawing {
    /// Also write the drawings to this file, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<OutputFile>,
}

impl Drawing {
    /// Writes the pictures as SVG, if that was asked for. Only then are they made.
    pub fn write_svg(&self, pictures: impl Iterator<Item = Picture> + Clone) -> Result<()> {
        self.write_svg_sections(&[pictures])
    }

    /// As [`Self::write_svg`]. Each section starts a new row.
    pub fn write_svg_sections(
        &self,
        sections: &[impl Iterator<Item = Picture> + Clone],
    ) -> Result<()> {
        let Some(file) = &self.svg else { return Ok(()) };
        let has_pictures = sections.iter().any(|pictures| pictures.clone().next().is_some());
        if !has_pictures {
            let outcome = if file.is_file() { "is left as it was" } else { "was not written" };
            warn(format_args!("there is nothing to draw, so {} {outcome}", file.display()));
            return Ok(());
        }
        file.write(|out| write_svg(sections, out))
    }
}

/// Draws the pictures for the terminal, one at a time.
pub fn write_pictures<P: Borrow<Picture>>(
    out: &mut dyn Write,
    pictures: impl IntoIterator<Item = P>,
) -> io::Result<()> {
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let has_colour = wants_colour && io::stdout().is_terminal();
    for picture in pictures {
        writeln!(out, "{}", picture.borrow().for_terminal(has_colour))?;
    }
    Ok(())
}
