//! Finds what a run lacks, does it, and sums up.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::journal::Clock;
use super::run::State;
use super::schedule::Schedule;
use super::{Event, Inputs, Part, Request, Run, Summary};
use crate::error::{Error, ErrorKind, Result};
use crate::machine;
use crate::store::{Claim, Receipt, Timing, Worker, receipts};
use crate::text::units::{disk_size, grouped, memory_size};

/// A stage whose shards are damaged again after this many attempts has a failing disk.
const MAX_ATTEMPTS: usize = 3;

impl Run {
    /// Does the requested tasks that are missing or damaged, and then writes the summary. What `donor`
    /// has of them is copied.
    pub fn execute(&self, request: &Request, donor: Option<&Run>) -> Result<Summary> {
        let mut execution = Execution {
            run: self,
            request,
            claim: None,
            attempts: vec![0; self.job.stages.len()],
            left_to_others: None,
            announced: request.stages.start,
            reported: HashSet::new(),
            unlogged: Vec::new(),
        };
        let outcome = execution.take_over(donor).and_then(|()| execution.fill_in());
        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Damage) {
            // A damaged run must not pass for a whole one. The damage is the error to report.
            let _ = self.folder.remove_summary();
        }
        execution.log(match &outcome {
            Ok(summary) if summary.is_complete() => "ended: the run is complete".to_owned(),
            Ok(summary) => format!("ended: still to run: {}", summary.unfinished.join(", ")),
            Err(error) => format!("ended: {error}"),
        });
        if let (Some(claim), Err(error)) = (&execution.claim, &outcome)
            && error.kind() != ErrorKind::Interrupted
        {
            claim.record_failure(error);
        }
        outcome
    }

    /// Takes the right to write the folder for something other than running it. It makes the folder if need be.
    pub fn claim_briefly(&self) -> Result<Claim<'_>> {
        Claim::new(&self.folder, &self.goal, &Worker::this_process(0, None))
    }
}

/// One call of [`Run::execute`].
struct Execution<'a> {
    run: &'a Run,
    request: &'a Request<'a>,
    /// Taken only when there is something to write, so a finished run can be on a read-only disk.
    claim: Option<Claim<'a>>,
    /// How many times each stage has been started.
    attempts: Vec<usize>,
    /// A shared stage in which this call has done all that is its to do.
    left_to_others: Option<usize>,
    /// The stages before this one have been reported to the observer.
    announced: usize,
    /// The damage that the observer has been told of, so that it is told once.
    reported: HashSet<String>,
    /// Lines for the log, which cannot be written until the folder is claimed.
    unlogged: Vec<String>,
}

impl<'a> Execution<'a> {
    /// Copies the stages that `donor` has finished. Any that it lacks, or has damaged, are left to be run.
    fn take_over(&mut self, donor: Option<&Run>) -> Result<()> {
        let Some(donor) = donor else { return Ok(()) };
        let Request { stages, stop, observer, .. } = self.request;
        let theirs = donor.glance()?.without_pruned();
        for stage in self.run.stages_wanted_from(donor, stages.end)? {
            if stage >= theirs.finished() {
                let name = self.run.job.stages[stage].name();
                let message = format!(
                    "{} lacks {name}, which is computed afresh",
                    donor.folder.path().display()
                );
                observer(Event::Warning { pipeline: &self.run.goal.name, message: &message });
                break;
            }
            self.claim()?;
            self.run.folder.remove_summary()?;
            let claim = self.claim.as_ref().expect("it was just taken");
            match self.run.take_stage(claim, stage, donor, &theirs, stop) {
                Err(error) if error.kind() == ErrorKind::Damage => {
                    self.report([&error]);
                    break;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Runs stages until none that was requested lacks a task.
    fn fill_in(&mut self) -> Result<Summary> {
        let Request { stages, part, stop, .. } = self.request;
        let needed = self.run.job.needed_by(stages.start);
        // A second run is turned away at once, rather than after hashing every shard.
        let glance = self.run.glance()?.without_pruned();
        self.report(&glance.records);
        if glance.finished() >= needed && self.next_stage(&glance).is_some() {
            self.run.job.audit.check_sources()?;
            self.claim()?;
        }
        // Inspecting before each stage checks what it will read, and mends what went bad meanwhile.
        let mut state = loop {
            let request = self.request;
            let recorded = self.run.inspect(|stage, task| {
                stop.check()?;
                Ok(request.reads_or_writes(stage, task) || self.run.job.stages[stage].is_shared())
            })?;
            let state = recorded.without_pruned();
            self.report(state.damage());
            if state.finished() < needed {
                return Err(self.unmet_need(&state));
            }
            let next = self.next_stage(&state);
            self.announce_finished(&state, next.unwrap_or(stages.end));
            let Some(stage) = next else { break recorded };
            let outcome = self.finish_stage(stage, &state);
            let may_retry = self.attempts[stage] < MAX_ATTEMPTS;
            match outcome {
                Err(error) if error.kind() == ErrorKind::Damage && may_retry => {
                    self.report([&error])
                }
                outcome => outcome?,
            }
        };
        // The last part to end does what a whole run would. The others leave the summary alone.
        if part.is_some() && state.finished() >= self.run.goal.stages {
            state = self.run.inspect(|_, _| stop.check().map(|()| true))?;
            self.report(state.damage());
        }
        self.conclude(&state)
    }

    /// The share of a stage's tasks that this call answers for.
    fn share(&self, stage: usize) -> Part {
        self.request.part.filter(|_| !self.run.job.stages[stage].is_shared()).unwrap_or(Part::WHOLE)
    }

    /// The first requested stage in which this call has a task to do, or may have.
    fn next_stage(&self, state: &State) -> Option<usize> {
        self.request.stages.clone().find(|&stage| {
            let survey = &state.stages[stage];
            if self.request.part.is_some() && self.left_to_others == Some(stage) {
                return false;
            }
            match survey.tasks.or(self.run.job.stages[stage].known_tasks()) {
                Some(tasks) => self.share(stage).tasks(tasks).any(|task| !survey.has(task)),
                // Having planned the stage, a part may have found that none of its tasks is its own.
                None => self.request.part.is_none() || self.attempts[stage] == 0,
            }
        })
    }

    /// Takes the right to write the folder, unless it has it already.
    fn claim(&mut self) -> Result<()> {
        if self.claim.is_some() {
            return Ok(());
        }
        let Request { stages, part, resources, .. } = self.request;
        let part = part.map(|part| format!("{} {part}", self.run.job.stages[stages.start].name()));
        let worker = Worker::this_process(resources.threads, part);
        let claim = Claim::new(&self.run.folder, &self.run.goal, &worker)?;
        claim.log(format_args!(
            "polycensus {}, {worker}, with --threads {} --memory {}",
            env!("CARGO_PKG_VERSION"),
            resources.threads,
            memory_size(resources.budget())
        ));
        for line in self.unlogged.drain(..) {
            claim.log(line);
        }
        self.claim = Some(claim);
        Ok(())
    }

    fn log(&mut self, line: String) {
        match &self.claim {
            Some(claim) => claim.log(line),
            None => self.unlogged.push(line),
        }
    }

    /// Tells the observer and the log of any damage that they have not heard of.
    fn report<'e>(&mut self, damage: impl IntoIterator<Item = &'e Error>) {
        for error in damage {
            if self.reported.insert(error.to_string()) {
                (self.request.observer)(Event::Damaged(error));
                self.log(format!("damage: {error}"));
            }
        }
    }

    fn progress(&self, stage: usize, done: usize, tasks: usize) {
        let pipeline = &self.run.goal.name;
        let stage = self.run.job.stages[stage].name();
        (self.request.observer)(Event::Progress { pipeline, stage, done, tasks });
    }

    /// Reports as done the stages up to `before` that had nothing left to do.
    fn announce_finished(&mut self, state: &State, before: usize) {
        for stage in self.announced..before {
            let tasks = self.share(stage).tasks(state.stages[stage].tasks.unwrap_or(0)).count();
            self.progress(stage, tasks, tasks);
        }
        self.announced = self.announced.max(before + 1);
    }

    /// The error for a request whose first stage needs one that is not finished.
    fn unmet_need(&self, state: &State) -> Error {
        let stage = self.run.job.stages[self.request.stages.start].name();
        let needed = self.run.job.stages[state.finished()].name();
        let cure = format!("run --stage {needed} first, or leave out --stage");
        let path = self.run.folder.path();
        if state.stages[state.finished()].damage.is_empty() {
            let path = path.display();
            Error::input(format!(
                "{path}: stage {stage} needs {needed}, which is not finished; {cure}"
            ))
        } else {
            Error::damage(
                path,
                format_args!("stage {stage} needs {needed}, which is damaged; {cure}"),
            )
        }
    }

    /// Plans the stage at `index`, and runs the tasks of this call's share that it lacks.
    fn finish_stage(&mut self, index: usize, state: &State) -> Result<()> {
        let stage = self.run.job.stages[index].as_ref();
        let survey = &state.stages[index];
        self.attempts[index] += 1;
        if self.attempts[index] > MAX_ATTEMPTS {
            let fault = format!("the shards of {} keep changing; check the disk", stage.name());
            return Err(Error::damage(self.run.folder.path(), fault));
        }
        self.claim()?;
        self.run.folder.remove_summary()?;
        let claim = self.claim.as_ref().expect("it was just taken");
        let &Request { resources, stop, .. } = self.request;

        machine::release_memory();
        let finished = &state.stages[..self.run.job.needed_by(index)];
        let inputs = Inputs {
            folder: &self.run.folder,
            finished,
            begun_with: survey.tasks,
            resources,
            scratch: claim.scratch(),
            stop,
        };
        let plan = stage.plan(&inputs)?;
        machine::release_memory();
        let tasks = self.share(index).tasks(plan.tasks).count();
        let is_done = |task| survey.tasks == Some(plan.tasks) && survey.has(task);
        let missing =
            Vec::from_iter(self.share(index).tasks(plan.tasks).filter(|&task| !is_done(task)));
        let allotment =
            resources.allot(&format!("stage {}", stage.name()), plan.needs, missing.len())?;
        let shown_tasks = plan.shared_tasks.unwrap_or(tasks);
        let done_before = match plan.shared_tasks {
            Some(_) => self.run.folder.count_progress(stage.name()).map_or(0, |saved| saved.done),
            None => tasks - missing.len(),
        };
        // A shared task is not done until it is committed.
        let most_uncommitted = plan.shared_tasks.map_or(tasks, |shared| shared - 1);
        let done = Mutex::new(done_before.min(most_uncommitted));
        self.progress(index, done_before.min(most_uncommitted), shown_tasks);
        claim.log(format_args!(
            "{}: {} of {} tasks to do, {} at a time",
            stage.name(),
            missing.len(),
            plan.tasks,
            allotment.workers
        ));

        claim.create_stage(stage.name(), &stage.tables())?;
        let timings = receipts(&state.stages).filter_map(|receipt| receipt.timing);
        let worked: f64 = timings.map(Timing::seconds).sum();
        let earlier = Duration::from_secs_f64(worked / allotment.workers as f64);
        let committed = |receipt: Receipt| {
            let mut done = done.lock().expect("no writer has panicked");
            *done = plan.shared_tasks.unwrap_or(*done + 1);
            claim.log(commit_line(&receipt));
            self.progress(index, *done, shown_tasks);
        };
        let progress = |reached: usize| {
            let mut done = done.lock().expect("no writer has panicked");
            if (*done + 1..=most_uncommitted).contains(&reached) {
                *done = reached;
                self.progress(index, reached, shown_tasks);
            }
        };
        let schedule = Schedule {
            claim,
            request: self.request,
            stage,
            plan: &plan,
            allotment,
            inputs: Receipt::fingerprint(receipts(finished)),
            clock: Clock { earlier, stage_start: Instant::now() },
            committed: &committed,
            progress: &progress,
        };
        schedule.run(missing)?;
        self.left_to_others = stage.is_shared().then_some(index);
        Ok(())
    }

    /// Sums up, writes whichever of the summary and its companions are out of date, and tidies up.
    fn conclude(&mut self, state: &State) -> Result<Summary> {
        let folder = &self.run.folder;
        let summary = self.run.summarise(state)?;
        if self.request.part.is_some() && !summary.is_complete() {
            if state.damage().next().is_some() {
                folder.remove_summary()?;
            }
            return Ok(summary);
        }
        state.refuse_strays()?;

        if summary.is_complete() {
            // Parts that began at once, or an earlier release, may have mixed two declarations.
            self.run.job.audit.check_unchanged(folder, usize::MAX)?;
            folder.discard_partial_report();
        }

        self.forget_rebuilt(state, &summary)?;
        self.record_if_out_of_date(state, &summary)?;
        folder.sweep();
        if state.finished() == state.stages.len() {
            folder.discard_journals();
        }
        Ok(summary)
    }

    /// Takes each table that is whole again off the record of pruned ones.
    fn forget_rebuilt(&mut self, state: &State, summary: &Summary) -> Result<()> {
        let folder = &self.run.folder;
        let recorded = folder.pruned()?;
        let mut still_pruned = recorded.clone();
        for (stage, survey) in self.run.job.stages.iter().zip(&state.stages) {
            if survey.is_finished() && survey.pruned.is_empty() {
                still_pruned
                    .retain(|name, _| stage.tables().iter().all(|table| table.name != name));
            }
        }
        if still_pruned == recorded {
            return Ok(());
        }
        self.claim()?;
        folder.remove_summary()?;
        self.claim.as_ref().expect("it was just taken").record_pruned(&still_pruned)?;
        self.record(summary)
    }

    /// Writes nothing to a folder that is up to date, since it may be on a read-only disk.
    fn record_if_out_of_date(&mut self, state: &State, summary: &Summary) -> Result<()> {
        let folder = &self.run.folder;
        let stored = folder.summary()?;
        let goal = folder.goal().ok().flatten();
        let is_same_goal = goal.as_ref() == Some(&self.run.goal);
        // Otherwise the stored summary is expected to differ.
        if stored.is_some() && is_same_goal && state.damage().next().is_none() {
            self.report(&self.run.summary_damage(summary)?);
        }

        let has_other_goal = goal.is_some() && !is_same_goal;
        let has_true_summary = stored.is_some_and(|stored| stored == summary.to_text().as_bytes());
        if !state.records.is_empty() || has_other_goal || !has_true_summary {
            return self.record(summary);
        }

        let guides = self.run.guides(summary)?;
        if goal.is_none() || !guides.iter().all(|(name, text)| folder.holds(name, text)) {
            // The run is whole without these files, so a failure is only a warning.
            if let Err(error) = self.record(summary) {
                self.report([&error]);
            }
        }
        Ok(())
    }

    /// Writes the summary and the guides. The claim restores the manifest and the pipeline's record.
    fn record(&mut self, summary: &Summary) -> Result<()> {
        self.claim()?;
        let claim = self.claim.as_ref().expect("it was just taken");
        claim.write_summary(summary.to_text().as_bytes(), &self.run.guides(summary)?)
    }
}

/// What the log says of a committed task.
fn commit_line(receipt: &Receipt) -> String {
    let Receipt { task, shards, timing, .. } = receipt;
    format!(
        "{} task {} committed: {} rows, {}, {:.3} s",
        task.stage,
        task.index,
        grouped(shards[0].rows),
        disk_size(receipt.bytes()),
        timing.map_or(0.0, |timing| timing.seconds())
    )
}
