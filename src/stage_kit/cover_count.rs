//! The job that counts the solutions of an exact cover problem, for any family that can pose one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use num_bigint::BigUint;

use super::Checked;
use crate::engine::{
    Audit, CountStage, Countable, Figure, Findings, Inputs, Job, Resources, Setting, StageEstimate,
    Workspace, count_estimate, exact_integer,
};
use crate::error::{ErrorKind, Result};
use crate::exact_cover::{Counter, Hints, Method, Problem};
use crate::rounds::{Factors, Rounds};
use crate::stop::Stop;
use crate::store::{Column, Table, TableReader, Values};

pub const COUNT: &str = "count";

/// A family's own search is taken at once if it is quicker than this.
const QUICK_SECONDS: f64 = 0.5;

/// What is counted.
#[derive(Clone, Copy)]
pub struct Counted {
    /// The name of its figure, and of the column that has it.
    pub key: &'static str,
    pub label: &'static str,
}

pub struct CoverCount {
    pub counted: Counted,
    pub problem: Problem,
    pub hints: Hints,
    /// Makes a search that suits this kind of problem better than the general one does.
    pub own_search: Option<Box<dyn Fn() -> Arc<dyn Rounds> + Send + Sync>>,
    pub title: Option<String>,
    pub cautions: Vec<String>,
    pub reference_keys: Vec<String>,
}

pub fn parse_method(setting: &Setting) -> std::result::Result<Method, String> {
    setting.value.parse()
}

impl CoverCount {
    /// `settings` are the canonical ones, other than the method.
    pub fn into_job(self, mut settings: BTreeMap<String, String>) -> Job {
        // No row depends on it, but saved progress does, so a run keeps the one that it began with.
        if self.hints.method != Method::Auto {
            settings.insert("method".to_owned(), self.hints.method.to_string());
        }
        let planner = Arc::new(Planner { count: self, plan: Mutex::new(None) });
        Job {
            settings,
            stages: vec![Box::new(CountStage(planner.clone()))],
            audit: Box::new(planner),
        }
    }

    fn plan(&self, stop: &Stop) -> Result<CountPlan> {
        let by_counter =
            |counter: Counter| CountPlan { factors: counter.factors(), is_own_search: false };
        let Some(make_search) =
            self.own_search.as_ref().filter(|_| self.hints.method != Method::Sweep)
        else {
            return Ok(by_counter(Counter::new(&self.problem, &self.hints, stop)?));
        };
        let search = make_search();
        let seconds = search.forecast().seconds;
        if self.hints.method == Method::Auto
            && seconds > QUICK_SECONDS
            && let Some(counter) = Counter::sweep_within(&self.problem, &self.hints, seconds, stop)?
        {
            return Ok(by_counter(counter));
        }
        Ok(CountPlan { factors: vec![search], is_own_search: true })
    }
}

#[derive(Clone)]
struct CountPlan {
    factors: Factors,
    is_own_search: bool,
}

/// Plans a count once it is asked to, and keeps the plan.
struct Planner {
    count: CoverCount,
    plan: Mutex<Option<CountPlan>>,
}

impl Planner {
    fn plan(&self, stop: &Stop) -> Result<CountPlan> {
        let mut kept = self.plan.lock().expect("planning does not panic");
        let plan = match kept.take() {
            Some(plan) => plan,
            None => self.count.plan(stop)?,
        };
        Ok(kept.insert(plan).clone())
    }

    fn read_count(&self, reader: &TableReader) -> Result<BigUint> {
        let mut counts = Vec::new();
        reader.read(|batch| {
            counts.extend(batch.text(self.count.counted.key).map(str::parse::<BigUint>));
            Ok(())
        })?;
        match counts.as_slice() {
            [Ok(count)] => Ok(count.clone()),
            _ => Err(Checked::shard(reader, 0).fault("this is not one row with a whole number")),
        }
    }
}

impl Countable for Planner {
    fn table(&self) -> Table {
        let column = Column::drawing(
            self.count.counted.key,
            "Their number, in decimal, since it may pass 64 bits.",
        );
        Table::new(COUNT, "The one row of a count.", [column])
    }

    fn factors(&self, stop: &Stop) -> Result<Factors> {
        Ok(self.plan(stop)?.factors)
    }

    fn row(&self, digits: &str) -> Vec<Values> {
        vec![Values::text([digits])]
    }

    fn figure(&self, count: &BigUint) -> Figure {
        let Counted { key, label } = self.count.counted;
        Figure::new(key, label, exact_integer(count))
    }
}

impl Audit for Arc<Planner> {
    fn estimate(&self, _: Duration, resources: Resources) -> Result<Vec<StageEstimate>> {
        Ok(vec![count_estimate(&self.factors(&Stop::new())?, resources)])
    }

    fn check(&self, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
        let CoverCount { counted, problem, hints, .. } = &self.count;
        let reader = inputs.table(self.table());
        let stored = self.read_count(&reader)?;
        let counter = if self.plan(inputs.stop)?.is_own_search {
            Counter::new(problem, &Hints { method: Method::Auto, ..hints.clone() }, inputs.stop)?
        } else {
            Counter::second_opinion(problem, hints, inputs.stop)?
        };
        count_again(&counter, &stored, Checked::shard(&reader, 0), inputs, findings)?;
        findings.figure(counted.key, exact_integer(stored));
        Ok(())
    }

    fn title(&self) -> Option<String> {
        self.count.title.clone()
    }

    fn cautions(&self) -> Vec<String> {
        self.count.cautions.clone()
    }

    fn reference_keys(&self) -> Vec<String> {
        self.count.reference_keys.clone()
    }
}

/// Fails unless `counter` finds the `stored` count too. If it would not fit, the count is left unchecked.
pub(super) fn count_again(
    counter: &Counter,
    stored: &BigUint,
    checked: Checked,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<()> {
    let workspace = Workspace::new(Some(inputs.resources.budget()), inputs.stop)?;
    match workspace.check_count(counter.forecast()) {
        Err(refusal) if refusal.kind() == ErrorKind::Input => {
            findings.unchecked(format!("the count is not computed again, since {refusal}"));
            return Ok(());
        }
        outcome => outcome?,
    }
    let found = counter.count(&workspace)?;
    let (expected, modulo) = match counter.modulus() {
        Some(prime) => (stored % prime, format!(" modulo the prime {prime}")),
        None => (stored.clone(), String::new()),
    };
    let second = format!("a second count, by {}, gives {found}{modulo}", counter.description());
    checked.require(found == expected, format_args!("{second}, and not {expected}"))?;
    findings.passed(format!("{second}, which agrees"));
    Ok(())
}
