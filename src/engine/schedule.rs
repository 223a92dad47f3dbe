//! Runs a stage's missing tasks on every thread of the current rayon pool.

use std::thread;

use crossbeam_channel::Receiver;

use super::output::{self, Output};
use super::{Plan, Stage};
use crate::error::{Error, Result};
use crate::store::{Receipt, RunFolder, TaskId};

/// Threads take the lowest task that is left. After an error, those in hand finish and no more start.
pub fn run_tasks(
    folder: &RunFolder,
    stage: &dyn Stage,
    plan: &Plan,
    missing: Vec<usize>,
    committed: &(impl Fn(Receipt) + Sync),
) -> Result<()> {
    let (sender, waiting) = crossbeam_channel::bounded(missing.len());
    missing.into_iter().for_each(|task| sender.send(task).expect("there is room for every task"));
    drop(sender);

    rayon::broadcast(|_| {
        let outcome = search_and_write(folder, stage, plan, &waiting, committed);
        waiting.iter().for_each(drop);
        outcome
    })
    .into_iter()
    .collect()
}

/// Takes tasks on this thread, with a writer thread of its own.
fn search_and_write(
    folder: &RunFolder,
    stage: &dyn Stage,
    plan: &Plan,
    waiting: &Receiver<usize>,
    committed: &(impl Fn(Receipt) + Sync),
) -> Result<()> {
    let tables = &stage.tables();
    thread::scope(|scope| {
        let (queue, batches) = output::queue();
        let writer = thread::Builder::new()
            .spawn_scoped(scope, move || output::write_tasks(batches, folder, tables, committed))
            .map_err(|cause| Error::system(format!("cannot start a writer thread: {cause}")))?;
        let searched = waiting.iter().try_for_each(|index| {
            let task = TaskId { stage: stage.name().to_owned(), index, of: plan.tasks };
            let mut output = Output::begin(folder, task, tables, &queue)?;
            let tally = (plan.task)(index, &mut output)?;
            output.commit(tally)
        });
        drop(queue);
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(searched)
    })
}
