//! Progress on stderr: a bar on a terminal, and plain periodic lines elsewhere.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::command::log::{log, warn};
use crate::engine::Event;

const LINE_INTERVAL: Duration = Duration::from_secs(5);

struct StageDisplay {
    bar: ProgressBar,
    last_line: Instant,
}

#[derive(Default)]
pub struct ProgressDisplay {
    /// The display of the stage that is running, if one is.
    running: Mutex<Option<StageDisplay>>,
}

impl ProgressDisplay {
    pub fn show(&self, event: Event<'_>) {
        match event {
            Event::Damaged(error) => self.above_bar(|| warn(error)),
            Event::Warning { pipeline, message } => {
                self.above_bar(|| warn(format_args!("{pipeline}: {message}")))
            }
            Event::Failed { pipeline, error } => {
                self.above_bar(|| log(&format!("error: {pipeline} failed: {error}")))
            }
            Event::Progress { pipeline, stage, done, tasks } => {
                self.advance(format!("{pipeline} {stage}"), done, tasks);
            }
        }
    }

    fn above_bar(&self, write: impl FnOnce()) {
        match &*self.lock() {
            Some(display) => display.bar.suspend(write),
            None => write(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<StageDisplay>> {
        self.running.lock().expect("showing progress does not panic")
    }

    fn advance(&self, name: String, done: usize, tasks: usize) {
        let mut running = self.lock();
        let log_tasks = |state: &str| log(&format!("{name}: {done}/{tasks} tasks {state}"));
        // Damage may send the run back to an earlier stage.
        let this_stage = running.take().filter(|display| display.bar.message() == name);
        match this_stage {
            None if tasks == 0 => log(&format!("{name}: this part has no task")),
            None if done == tasks => log_tasks("already done, shards intact"),
            None => {
                let bar = new_bar(name.clone(), done, tasks);
                if done > 0 {
                    bar.suspend(|| log_tasks("already done, resuming"));
                }
                *running = Some(StageDisplay { bar, last_line: Instant::now() });
            }
            Some(StageDisplay { bar, .. }) if done == tasks => {
                bar.finish_and_clear();
                log_tasks(&format!("done in {:.1} s", bar.elapsed().as_secs_f64()));
            }
            Some(mut display) => {
                display.bar.set_position(done as u64);
                if display.bar.is_hidden() && display.last_line.elapsed() >= LINE_INTERVAL {
                    log_tasks("done");
                    display.last_line = Instant::now();
                }
                *running = Some(display);
            }
        }
    }
}

/// The bar hides itself when stderr is not a terminal.
fn new_bar(name: String, done: usize, tasks: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{wide_bar}] {pos}/{len} tasks, {elapsed}, {eta} left");
    let bar = ProgressBar::new(tasks as u64)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(name)
        .with_position(done as u64)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
