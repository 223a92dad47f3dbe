//! Does a call on another thread, so that this one can release the GIL and yet notice Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use polycensus::{Count, Error, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{InputError, OrRaise};

/// Python's signals are looked at this often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Most answers come this soon, and to sleep and wake would take longer.
const SPIN: Duration = Duration::from_micros(100);

pub fn new_pool(threads: Option<usize>) -> PyResult<ThreadPool> {
    if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
        return Err(InputError::new_err("threads must be from 1 to 1024"));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))
}

/// A process that was forked has none of its parent's threads, and so needs a pool of its own.
fn shared_pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut known = POOL.lock().expect("making a pool does not panic");
    let process = std::process::id();
    if let Some((_, pool)) = known.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(Arc::clone(pool));
    }
    let pool = Arc::new(new_pool(None)?);
    // Dropping the parent's pool would take locks that nobody will release.
    std::mem::forget(known.replace((process, Arc::clone(&pool))));
    Ok(pool)
}

/// The next message, or `None` once its sender has gone. It raises what a signal handler does.
pub fn receive<T: Send>(py: Python<'_>, messages: &Receiver<T>) -> PyResult<Option<T>> {
    let wait = || {
        let start = Instant::now();
        while messages.is_empty() && start.elapsed() < SPIN {
            thread::yield_now();
        }
        messages.recv_timeout(PATIENCE)
    };
    if let Ok(message) = messages.try_recv() {
        return Ok(Some(message));
    }
    loop {
        match py.detach(wait) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}

pub fn stop_after(seconds: Option<f64>) -> PyResult<Stop> {
    let Some(seconds) = seconds else { return Ok(Stop::new()) };
    let limit = Duration::try_from_secs_f64(seconds);
    let limit = limit.map_err(|_| {
        InputError::new_err(format!("a time limit is a number of seconds, and not {seconds}"))
    })?;
    Ok(Stop::new().with_time_limit(limit))
}

/// A panic is passed on to the caller, where it becomes an exception.
pub type Outcome<T> = thread::Result<Result<T, Error>>;

pub fn attempt<T>(work: impl FnOnce() -> Result<T, Error>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work))
}

pub fn conclude<T>(outcome: Outcome<T>) -> PyResult<T> {
    outcome.unwrap_or_else(|panic| resume_unwind(panic)).or_raise()
}

/// Asks a question that ends after `timeout` seconds, or at Ctrl-C.
pub fn ask<T: Send + 'static>(
    py: Python<'_>,
    timeout: Option<f64>,
    question: impl FnOnce(&Stop) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let stop = stop_after(timeout)?;
    let watched = stop.clone();
    let (sender, answers) = crossbeam_channel::bounded(1);
    shared_pool()?.spawn(move || {
        // Nobody waits for the answer after Ctrl-C.
        let _ = sender.send(attempt(|| question(&watched)));
    });
    let answer = receive(py, &answers).inspect_err(|_| stop.request())?;
    conclude(answer.expect("every question is answered"))
}

/// Python refuses to read very many decimal digits at once.
pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = count.to_u64() {
        return Ok(small.into_pyobject(py)?.into_any());
    }
    let decimal = py.import("decimal")?.getattr("Decimal")?.call1((count.to_string(),))?;
    py.get_type::<PyInt>().call1((decimal,))
}
