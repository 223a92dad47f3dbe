//! Runs counts that belong to no run.

use num_bigint::BigUint;

use super::crew::Crew;
use super::limits::{bytes, check_fit};
use super::mail::Mail;
use crate::engine::memory::Resources;
use crate::error::Result;
use crate::exact_cover::{Counter, Hints, Method, Problem};
use crate::machine;
use crate::rounds::{Forecast, History, Parcel, Rounds, Runner};
use crate::stop::Stop;
use crate::store::Scratch;

/// A search of up to this many seconds stands in for a sweep that does not fit. It is twelve days.
const PATIENCE_SECONDS: f64 = 1e6;

/// Runs counts on the current Rayon pool. What does not fit in its memory goes to temporary files.
pub struct Workspace {
    resources: Resources,
    stop: Stop,
}

impl Workspace {
    /// By default it has half of the machine's memory.
    pub fn new(memory: Option<u64>, stop: &Stop) -> Result<Self> {
        let resources = Resources::new(Some(rayon::current_num_threads()), memory)?;
        Ok(Self { resources, stop: stop.clone() })
    }

    /// Fails if a count that keeps so many bytes of parcels at once would not fit.
    fn check_fit(&self, forecast: Forecast, kept_bytes: f64) -> Result<()> {
        let spilled = bytes(kept_bytes).saturating_sub(self.resources.usable() / 2) as u64;
        let free_disk = if spilled > 0 { machine::free_disk(&std::env::temp_dir()) } else { None };
        check_fit(forecast, self.resources, spilled, free_disk)
    }

    /// Fails if this count would not fit. It keeps the layer that it reads, and the one that it writes.
    pub fn check_count(&self, forecast: Forecast) -> Result<()> {
        self.check_fit(forecast, 2.0 * forecast.layer_bytes)
    }

    /// Plans a count. If that would not fit, it plans a search instead, as long as the hints allow one,
    /// and it could end, or has a time limit, or `must_try`.
    pub fn plan(&self, problem: &Problem, hints: &Hints, must_try: bool) -> Result<Counter> {
        let counter = Counter::new(problem, hints, &self.stop)?;
        let forecast = counter.forecast();
        let Err(refusal) = self.check_count(forecast) else { return Ok(counter) };
        if hints.method == Method::Sweep {
            return Err(refusal);
        }
        let is_search = forecast.layer_bytes == 0.0;
        let search = if is_search {
            counter
        } else {
            Counter::new(problem, &Hints::of(Method::Search), &self.stop)?
        };
        let is_patient =
            must_try || hints.method == Method::Search || self.stop.time_left().is_some();
        if is_patient || search.forecast().seconds <= PATIENCE_SECONDS {
            Ok(search)
        } else {
            Err(refusal)
        }
    }

    /// Plans a sample. Its draws follow from its plan, so no other plan stands in for one that does not fit.
    pub fn plan_sample(&self, problem: &Problem, hints: &Hints) -> Result<Counter> {
        let counter = Counter::new(problem, hints, &self.stop)?;
        for factor in counter.factors() {
            let forecast = factor.forecast();
            self.check_fit(forecast, forecast.all_bytes)?;
        }
        Ok(counter)
    }

    fn crew(&self, rounds: &dyn Rounds) -> Crew {
        Crew::new(
            rounds.forecast(),
            self.resources.threads,
            self.resources.usable(),
            Scratch::system(),
        )
    }

    /// Does round `index`, whose tasks are given their parcels by `receive`.
    fn do_round<'a>(
        &self,
        crew: &'a Crew,
        rounds: &dyn Rounds,
        (index, tasks): (usize, usize),
        receive: impl Fn(usize) -> Result<Vec<Parcel>> + Sync,
    ) -> Result<Mail<'a>> {
        let round = rounds.begin(index);
        let made = Mail::new(crew, tasks, None);
        crew.work_on(&Vec::from_iter(0..tasks), |task| {
            let parcels = round.work(task, &receive(task)?, &self.stop)?;
            made.send(task, parcels)
        })?;
        Ok(made)
    }
}

/// The mail that each round was given, and then that of the total.
struct Kept<'a>(Vec<Mail<'a>>);

impl History for Kept<'_> {
    fn parcels(&self, round: usize, task: usize) -> Result<Vec<Parcel>> {
        self.0[round].copy(task)
    }
}

impl Runner for Workspace {
    fn stop(&self) -> &Stop {
        &self.stop
    }

    fn total(&self, rounds: &dyn Rounds) -> Result<BigUint> {
        let crew = self.crew(rounds);
        let mut mail = Mail::new(&crew, 0, None);
        for round in rounds.tasks().into_iter().enumerate() {
            mail = self.do_round(&crew, rounds, round, |task| mail.take(task))?;
        }
        Ok(rounds.total(&mail.take(0)?))
    }

    fn with_history(
        &self,
        rounds: &dyn Rounds,
        read: &mut dyn FnMut(&dyn History) -> Result<()>,
    ) -> Result<()> {
        let crew = self.crew(rounds);
        let mut kept = Kept(vec![Mail::new(&crew, 0, None)]);
        for (index, tasks) in rounds.tasks().into_iter().enumerate() {
            let made =
                self.do_round(&crew, rounds, (index, tasks), |task| kept.parcels(index, task))?;
            kept.0.push(made);
        }
        read(&kept)
    }
}
