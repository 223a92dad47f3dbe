//! Runs what a study lacks: the small runs side by side, and then the others with the whole machine.

use std::collections::HashSet;
use std::fs::File;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::definition::Study;
use super::foresight::{Foreseen, RUN_EFFORT};
use super::lanes::side_by_side;
use super::results::{Results, Row, Standing};
use crate::engine::{Event, Observer, Request, Resources, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::pipeline::attempt::{isolated, report_failure};
use crate::pipeline::open::Opened;
use crate::pipeline::options::RunOptions;
use crate::pipeline::study_record::Verdict;
use crate::store::Scrutiny;

/// The results are written this often while runs finish, or less often if that takes long.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
const SAVES_PER_SHARE_OF_TIME: u32 = 20;

/// Estimates show their progress once they have taken this long.
const QUIET_START: Duration = Duration::from_secs(2);

/// Of the runs that are skipped, and of the warnings, so many are named at the start.
const MOST_NAMED: usize = 20;

pub struct Queue<'a> {
    study: &'a Study,
    options: &'a RunOptions,
    donors: &'a [Run],
    observer: Observer<'a>,
    runs: Vec<Foreseen>,
    /// The positions of the runs for whose forecasts the time limit had no room.
    unforeseen: Vec<usize>,
    results: Mutex<Results>,
    _lock: Option<File>,
}

impl Study {
    /// Says what can be foreseen of the runs that are asked for, or with `options.part` of that share of them.
    pub fn enqueue<'a>(
        &'a self,
        options: &'a RunOptions,
        donors: &'a [Run],
        observer: Observer<'a>,
    ) -> Result<Queue<'a>> {
        // The whole run that follows the parts does the hashing.
        let scrutiny = if options.part.is_some() { Scrutiny::Size } else { Scrutiny::Hash };
        let results = options.resources()?.install(|| self.results(scrutiny))?;
        let mut to_do = self.to_do(&results, options);
        let start = Instant::now();
        let progress = |done| {
            if start.elapsed() > QUIET_START {
                let tasks = to_do.len();
                observer(Event::Progress {
                    pipeline: self.name(),
                    stage: "estimates",
                    done,
                    tasks,
                });
            }
        };
        let runs = self.foresee(&to_do, RUN_EFFORT, options, progress)?;
        let foreseen = HashSet::<usize>::from_iter(runs.iter().map(|run| run.index));
        to_do.retain(|index| !foreseen.contains(index));

        // A finished study may be on a read-only disk.
        let needs_lock = options.part.is_none() && !runs.is_empty();
        let _lock = if needs_lock { Some(self.folder.lock()?) } else { None };
        self.save()?;
        let queue = Queue {
            study: self,
            options,
            donors,
            observer,
            runs,
            unforeseen: to_do,
            results: Mutex::new(results),
            _lock,
        };
        queue.announce();
        queue.save_results()?;
        Ok(queue)
    }
}

impl Queue<'_> {
    /// Returns the results, and an error for each of its own runs that has failed.
    pub fn run(self) -> Result<(Results, Vec<Error>)> {
        let outcome = thread::scope(|scope| {
            let (running, ended) = crossbeam_channel::bounded::<()>(0);
            let queue = &self;
            scope.spawn(move || queue.keep_saving(&ended));
            let outcome = self.work_through();
            drop(running);
            outcome
        });
        outcome.and(self.save_results())?;

        let results = self.results.into_inner().expect("no lane has panicked");
        let mut failures = Vec::new();
        for &index in &self.study.wanted {
            let Row { name, standing, .. } = &results.rows[index];
            let is_its_own = self.options.part.is_none_or(|part| part.owns(index));
            if is_its_own && let Some(reason) = standing.failure() {
                failures.push(Error::system(format!("{name}: {reason}")));
            }
        }
        Ok((results, failures))
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().expect("no lane has panicked")
    }

    /// A part does not know how the others stand, so it leaves the table to a whole run.
    fn save_results(&self) -> Result<()> {
        if self.options.part.is_some() {
            return Ok(());
        }
        let columns = self.results().columns();
        self.study.folder.write_results(&columns)
    }

    fn keep_saving(&self, ended: &Receiver<()>) {
        let mut interval = SAVE_INTERVAL;
        while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            let start = Instant::now();
            // The save at the end reports any failure.
            let _ = self.save_results();
            interval = SAVE_INTERVAL.max(start.elapsed() * SAVES_PER_SHARE_OF_TIME);
        }
    }

    /// Says all that can be foreseen, before any run starts.
    fn announce(&self) {
        let runs = &self.runs;
        let members = &self.study.record.members;
        let mut warnings = Vec::new();
        for member in self.study.wanted.iter().map(|&index| &members[index]) {
            match &member.verdict {
                Verdict::Skipped(reason) => {
                    warnings.push((&member.name, format!("skipped: {reason}")))
                }
                Verdict::Failed(reason) => (self.observer)(Event::Failed {
                    pipeline: &member.name,
                    error: &Error::input(reason),
                }),
                Verdict::Settings(_) => {}
            }
        }
        let mut said = HashSet::new();
        for run in runs {
            let new_warnings = run.warnings.iter().filter(|&warning| said.insert(warning));
            warnings
                .extend(new_warnings.map(|warning| (&members[run.index].name, warning.clone())));
        }
        for (name, message) in warnings.iter().take(MOST_NAMED) {
            (self.observer)(Event::Warning { pipeline: name, message });
        }
        if warnings.len() > MOST_NAMED {
            let message = format!(
                "{} more like those; polycensus plan lists them all",
                warnings.len() - MOST_NAMED
            );
            (self.observer)(Event::Warning { pipeline: self.study.name(), message: &message });
        }
        for run in runs {
            match &run.estimate {
                Err(refusal) => self.fail(run.index, refusal),
                Ok(_) => self.results().rows[run.index].standing = Standing::Waiting,
            }
        }
    }

    fn fail(&self, index: usize, error: &Error) {
        let member = &self.study.record.members[index];
        match self.study.open_member(member, self.options) {
            Ok(opened) => report_failure(&opened.run, error, self.observer),
            Err(_) => (self.observer)(Event::Failed { pipeline: &member.name, error }),
        }
        self.results().rows[index].standing = Standing::Failed(error.to_string());
    }

    /// The outer error is an interruption.
    fn attempt(
        &self,
        index: usize,
        resources: Resources,
        observer: Observer,
    ) -> Result<Result<()>> {
        let stop = &self.options.stop;
        stop.check()?;
        isolated(|| {
            let Opened { run, stages } =
                self.study.open_member(&self.study.record.members[index], self.options)?;
            let request = Request { stages, part: None, resources, stop, observer };
            let summary = run.execute(&request, run.best_donor(self.donors))?;
            self.results().rows[index].record_summary(&run, &summary);
            Ok(())
        })
    }

    fn work_through(&self) -> Result<()> {
        let resources = self.options.resources()?;
        let positions = |is_small: bool| {
            let chosen =
                self.runs.iter().filter(|run| run.estimate.is_ok() && run.is_small == is_small);
            Vec::from_iter(chosen.map(|run| run.index))
        };
        let mut large = self.run_small(&positions(true), resources)?;
        large.extend(positions(false));
        for index in large {
            self.run_alone(index, resources)?;
        }
        for &index in &self.unforeseen {
            match &self.study.foresee(&[index], RUN_EFFORT, self.options, |_| {})?[0].estimate {
                Ok(_) => self.run_alone(index, resources)?,
                Err(refusal) => self.fail(index, refusal),
            }
        }
        Ok(())
    }

    fn run_alone(&self, index: usize, resources: Resources) -> Result<()> {
        if let Err(error) = resources.install(|| self.attempt(index, resources, self.observer))? {
            self.fail(index, &error);
        }
        Ok(())
    }

    /// Returns those that turn out to need more than a share of the memory.
    fn run_small(&self, small: &[usize], resources: Resources) -> Result<Vec<usize>> {
        let show = |done: usize| {
            (self.observer)(Event::Progress {
                pipeline: self.study.name(),
                stage: "small runs",
                done,
                tasks: small.len(),
            });
        };
        if !small.is_empty() {
            show(0);
        }
        let done = Mutex::new(0);
        let too_large = Mutex::new(Vec::new());
        let without_progress = |event: Event| {
            if !matches!(event, Event::Progress { .. }) {
                (self.observer)(event);
            }
        };
        side_by_side(small, resources, |&index, share| {
            match self.attempt(index, share, &without_progress)? {
                Err(error) if error.kind() == ErrorKind::Input => {
                    too_large.lock().expect("no lane has panicked").push(index)
                }
                Err(error) => self.fail(index, &error),
                Ok(()) => {}
            }
            let mut done = done.lock().expect("no lane has panicked");
            *done += 1;
            show(*done);
            Ok(())
        })?;
        Ok(too_large.into_inner().expect("no lane has panicked"))
    }
}
