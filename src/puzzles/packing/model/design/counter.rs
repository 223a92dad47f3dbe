//! Walks the paths of a diagram that the sets of one share allow, and counts them by set and by date.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::diagram::{Diagram, END, Step};
use super::pool::{Pool, Set};
use super::sets::Prefix;
use crate::error::Result;
use crate::rng::Rng;
use crate::stop::Stop;

/// It is more optional pieces than any set has.
const OUT_OF_REACH: u8 = 127;

const STEPS_BETWEEN_CHECKS: u32 = 1 << 20;

/// The copies of one kind that may still be placed.
#[derive(Clone, Copy)]
struct Stock {
    left: u8,
    /// So many of the copies are optional. They are placed last.
    optional: u8,
    /// The key of a set is the sum of these over its pieces.
    key: u64,
}

impl Stock {
    /// The optional pieces that placing one more copy takes.
    #[inline(always)]
    fn cost(self) -> u8 {
        u8::from(self.left <= self.optional)
    }
}

/// Each path has as many pieces as its root says. One that places no more optional pieces than that
/// leaves room for has therefore placed all the others, and so belongs to a set of the share.
pub struct Counter<'a> {
    diagram: &'a Diagram,
    /// By kind, and then that of the windows, which never runs out.
    stocks: Vec<Stock>,
    /// The pieces that every set of the share has.
    required: usize,
    /// For each node, the fewest optional pieces on any way to the end.
    optional_needed: Vec<u8>,
    /// Where the counts of each set start, by its key.
    rows: FxHashMap<u64, u32>,
    counts: Vec<u64>,
    steps_until_check: u32,
}

impl<'a> Counter<'a> {
    pub fn new(pool: &Pool, diagram: &'a Diagram, prefix: &Prefix) -> Self {
        let mut stocks = Vec::new();
        let mut required = 0;
        for kind in 0..pool.kinds() {
            let (least, most) = match prefix.get(kind) {
                Some(&copies) => (copies.into(), copies.into()),
                None => pool.copies(kind),
            };
            required += least;
            let most = most.min(OUT_OF_REACH.into());
            stocks.push(Stock {
                left: most as u8,
                optional: most.saturating_sub(least) as u8,
                key: 0,
            });
        }
        stocks.push(Stock { left: u8::MAX, optional: 0, key: 0 });

        let cost = |stock: &Stock| if stock.left == 0 { OUT_OF_REACH } else { stock.cost() };
        let costs = Vec::from_iter(stocks.iter().map(cost));
        let mut optional_needed = vec![0; diagram.nodes()];
        for node in 1..diagram.nodes() {
            let mut fewest = OUT_OF_REACH;
            for step in diagram.steps(node as u32) {
                fewest =
                    fewest.min(costs[usize::from(step.kind)] + optional_needed[step.to as usize]);
            }
            optional_needed[node] = fewest;
        }
        Self {
            diagram,
            stocks,
            required,
            optional_needed,
            rows: FxHashMap::default(),
            counts: Vec::new(),
            steps_until_check: STEPS_BETWEEN_CHECKS,
        }
    }

    /// Each root that the share can use, and the optional pieces of its paths.
    fn starts(&self) -> Vec<(u32, u8)> {
        let mut starts = Vec::new();
        for root in &self.diagram.roots {
            if let Some(optional) = root.pieces.checked_sub(self.required) {
                starts.push((root.node, optional as u8));
            }
        }
        starts
    }

    /// Gives the kinds arbitrary keys, until no two sets have the same sum.
    fn assign_rows(&mut self, sets: &[Set], slots: usize) {
        let kinds = self.stocks.len() - 1;
        let mut seed = 0;
        while self.rows.len() < sets.len() {
            seed += 1;
            for (kind, stock) in self.stocks[..kinds].iter_mut().enumerate() {
                stock.key = xxh3_64_with_seed(&kind.to_le_bytes(), seed);
            }
            self.rows.clear();
            for (index, set) in sets.iter().enumerate() {
                let keys = set.iter().map(|&kind| self.stocks[usize::from(kind)].key);
                self.rows.insert(keys.fold(0, u64::wrapping_add), (index * slots) as u32);
            }
        }
    }

    /// The configurations in each of so many `slots`, for each of the share's `sets` in turn.
    pub fn count(mut self, sets: &[Set], slots: usize, stop: &Stop) -> Result<Vec<u64>> {
        self.assign_rows(sets, slots);
        self.counts = vec![0; sets.len() * slots];
        for (node, optional) in self.starts() {
            self.walk(node, optional, 0, 0, stop);
        }
        stop.check()?;
        Ok(self.counts)
    }

    /// The optional pieces that are left after `step`, if the end can then be reached.
    #[inline(always)]
    fn optional_after(&self, step: Step, optional: u8) -> Option<u8> {
        let stock = self.stocks[usize::from(step.kind)];
        let needed = stock.cost() + self.optional_needed[step.to as usize];
        if stock.left == 0 || needed > optional {
            return None;
        }
        Some(optional - stock.cost())
    }

    /// Returns false if it was stopped.
    fn walk(&mut self, node: u32, optional: u8, key: u64, slot: u32, stop: &Stop) -> bool {
        self.steps_until_check -= 1;
        if self.steps_until_check == 0 {
            self.steps_until_check = STEPS_BETWEEN_CHECKS;
            if stop.check().is_err() {
                return false;
            }
        }
        for &step in self.diagram.steps(node) {
            let Some(optional) = self.optional_after(step, optional) else { continue };
            let kind = usize::from(step.kind);
            let key = key.wrapping_add(self.stocks[kind].key);
            let slot = slot + u32::from(step.offset);
            if step.to == END {
                self.counts[(self.rows[&key] + slot) as usize] += 1;
                continue;
            }
            self.stocks[kind].left -= 1;
            let goes_on = self.walk(step.to, optional, key, slot, stop);
            self.stocks[kind].left += 1;
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Roughly how many steps a count would look at, from so many random `probes`. This is Knuth's estimate,
    /// and it is the same on every machine.
    pub fn estimate_steps(mut self, probes: usize) -> f64 {
        let mut rng = Rng::new([0; 4]);
        let full_stocks = self.stocks.clone();
        let starts = self.starts();
        let mut total = 0.0;
        for _ in 0..probes {
            let mut ways = starts.clone();
            let mut weight = ways.len() as f64;
            let mut chosen = ways.get(rng.below(ways.len().max(1))).copied();
            while let Some((node, optional)) = chosen {
                let steps = self.diagram.steps(node);
                total += weight * steps.len() as f64;
                ways.clear();
                for (index, &step) in (0..).zip(steps) {
                    ways.extend(self.optional_after(step, optional).map(|left| (index, left)));
                }
                weight *= ways.len() as f64;
                chosen = ways.get(rng.below(ways.len().max(1))).map(|&(index, left)| {
                    let step = steps[index as usize];
                    self.stocks[usize::from(step.kind)].left -= 1;
                    (step.to, left)
                });
            }
            self.stocks.copy_from_slice(&full_stocks);
        }
        total / probes as f64
    }
}
