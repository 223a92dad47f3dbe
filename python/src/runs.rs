//! Runs and studies. What the command prints with `--json` crosses to Python as that text.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use bytesize::ByteSize;
use polycensus::{Event, Pipeline, Publication, RunOptions, Study};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::calls::{Outcome, ask, attempt, conclude, receive, stop_after};
use crate::errors::{InputError, OrRaise};

/// A pipeline with its settings, and where and how to run it.
#[pyclass(module = "polycensus._native")]
pub struct Job {
    pipeline: Pipeline,
    options: RunOptions,
}

enum Message {
    /// What is being done, the tasks that are done, and all of them.
    Progress(String, usize, usize),
    Warning(String),
    Ended(Outcome<()>),
}

fn message_of(event: Event<'_>) -> Option<Message> {
    match event {
        Event::Progress { pipeline, stage, done, tasks, .. } => {
            Some(Message::Progress(format!("{pipeline} {stage}"), done, tasks))
        }
        Event::Warning { pipeline, message, .. } => {
            Some(Message::Warning(format!("{pipeline}: {message}")))
        }
        Event::Failed { pipeline, error, .. } => {
            Some(Message::Warning(format!("{pipeline} failed: {error}")))
        }
        Event::Damaged(error) => Some(Message::Warning(error.to_string())),
        _ => None,
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        pipeline: PathBuf,
        out: PathBuf,
        threads: Option<usize>,
        memory: Option<&str>,
    ) -> PyResult<Self> {
        let refusal =
            |_| InputError::new_err("memory is a number of bytes, or a size such as 512MiB or 4GB");
        let mut options = RunOptions::new(out);
        options.threads = threads;
        options.memory = memory
            .map(|size| size.parse::<ByteSize>().map_err(refusal))
            .transpose()?
            .map(|size| size.as_u64());
        Ok(Self { pipeline: Pipeline::load(pipeline).or_raise()?, options })
    }

    fn set(&mut self, key: &str, value: &str) -> PyResult<()> {
        self.pipeline.set(key, value).or_raise()
    }

    fn each(&mut self, key: &str, values: Vec<String>) -> PyResult<()> {
        self.pipeline.each(key, values).or_raise()
    }

    fn narrow(
        &mut self,
        stage: Option<String>,
        part: Option<&str>,
        donor: Option<PathBuf>,
        skip_disk_check: bool,
    ) -> PyResult<()> {
        self.options.stage = stage;
        self.options.part = part.map(str::parse).transpose().or_raise()?;
        self.options.from = donor;
        self.options.skip_disk_check = skip_disk_check;
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        self.pipeline.folder(&self.options.out)
    }

    fn cautions(&self) -> Vec<String> {
        self.pipeline.cautions(&self.options.out)
    }

    fn plan(&self, py: Python<'_>) -> PyResult<String> {
        let pipeline = self.pipeline.clone();
        let mut options = self.options.clone();
        ask(py, None, move |stop| {
            options.stop = stop.clone();
            Ok(polycensus::plan(&pipeline, &options)?.to_json().to_string())
        })
    }

    /// Both callbacks are called on this thread.
    fn run(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        progress: &Bound<'_, PyAny>,
        warn: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let pipelines = [self.pipeline.clone()];
        let stop = stop_after(time_limit)?;
        let mut options = self.options.clone();
        options.stop = stop.clone();
        let (sender, messages) = crossbeam_channel::unbounded();
        thread::Builder::new().spawn(move || {
            let observer = |event: Event<'_>| {
                if let Some(message) = message_of(event) {
                    let _ = sender.send(message);
                }
            };
            let _ = sender.send(Message::Ended(attempt(|| {
                polycensus::run(&pipelines, &options, observer).map(drop)
            })));
        })?;

        let relay = || loop {
            py.check_signals()?;
            match receive(py, &messages)?.expect("the last message says how it ended") {
                Message::Progress(name, done, tasks) => progress.call1((name, done, tasks))?,
                Message::Warning(text) => warn.call1((text,))?,
                Message::Ended(outcome) => return PyResult::Ok(outcome),
            };
        };
        match relay() {
            Ok(outcome) => conclude(outcome),
            Err(exception) => {
                // The run saves its progress and lets go of its folder, so that it can be resumed at once.
                stop.request();
                while receive(py, &messages)?.is_some() {}
                Err(exception)
            }
        }
    }
}

#[pyclass(frozen, module = "polycensus._native")]
pub struct Dataset(Arc<polycensus::Dataset>);

#[pymethods]
impl Dataset {
    #[new]
    fn new(folder: PathBuf) -> PyResult<Self> {
        Ok(Self(Arc::new(polycensus::Dataset::open(folder).or_raise()?)))
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        let dataset = Arc::clone(&self.0);
        ask(py, None, move |_| Ok(dataset.summary()?.to_json().to_string()))
    }

    fn shards(&self, py: Python<'_>, table: String) -> PyResult<Vec<PathBuf>> {
        let dataset = Arc::clone(&self.0);
        ask(py, None, move |_| dataset.shards(&table))
    }

    /// All the boards in a row, the length of each, and the symbols of their parts.
    fn boards<'py>(
        &self,
        py: Python<'py>,
        ids: &[u8],
    ) -> PyResult<(Bound<'py, PyBytes>, usize, String)> {
        let dataset = Arc::clone(&self.0);
        let ids = Vec::from_iter(ids.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)));
        let boards = ask(py, None, move |_| dataset.boards(&ids))?;
        Ok((
            PyBytes::new(py, boards.as_bytes()),
            boards.length_of_each(),
            boards.symbols().to_owned(),
        ))
    }

    fn publish(
        &self,
        py: Python<'_>,
        out: PathBuf,
        tables: Vec<String>,
        title: Option<String>,
        licence: Option<String>,
        authors: Vec<String>,
    ) -> PyResult<String> {
        let dataset = Arc::clone(&self.0);
        let mut publication = Publication::default();
        publication.tables = tables;
        publication.title = title;
        publication.licence = licence;
        publication.authors = authors;
        ask(py, None, move |stop| dataset.publish(out, &publication, stop))
    }
}

#[pyfunction]
pub fn is_study(folder: PathBuf) -> bool {
    Study::is_at(folder)
}

#[pyfunction]
pub fn status(py: Python<'_>, folder: PathBuf) -> PyResult<String> {
    ask(py, None, move |_| {
        if !Study::is_at(&folder) {
            return Ok(polycensus::status(folder)?.to_json().to_string());
        }
        let study = Study::open(folder)?;
        let mut json = study.to_json();
        json["results"] = study.results_path().to_string_lossy().into();
        Ok(json.to_string())
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, folder: PathBuf) -> PyResult<String> {
    ask(py, None, move |stop| {
        if Study::is_at(&folder) {
            return Ok(Study::open(folder)?.verify(stop)?.to_json().to_string());
        }
        let mut options = RunOptions::new("");
        options.stop = stop.clone();
        Ok(Pipeline::load(folder)?.verify(&options)?.to_json().to_string())
    })
}

#[pyfunction]
pub fn report(py: Python<'_>, folder: PathBuf) -> PyResult<String> {
    ask(py, None, move |_| {
        if Study::is_at(&folder) {
            Ok(Study::open(folder)?.report())
        } else {
            polycensus::Dataset::open(folder)?.report()
        }
    })
}
