//! Takes as large a sample of the configurations as time and memory allow.

use std::time::Duration;

use crate::engine::{Resources, timed};
use crate::puzzles::packing::model::{Configurations, Cut, NodeCosts, Search, Share};

const NARROWEST_SAMPLE: usize = 500;
const MOST_LISTED: usize = 300_000;

/// The memory for one configuration of a sample, with its links.
const SAMPLE_BYTES: usize = 1_000;

/// The search handles a node faster than the sampler, which copies it. This is fitted to runs of
/// 10,000 to 16,000,000 configurations.
const SEARCH_SPEEDUP: f64 = 1.8;

/// Some or all of a puzzle's configurations, and what they tell of the whole search.
pub struct Sampled {
    pub list: Configurations,
    /// The number of all configurations.
    pub count: f64,
    /// The time to find them all.
    pub seconds: f64,
}

impl Sampled {
    pub fn take(search: &Search, effort: Duration, resources: Resources) -> Self {
        let most_listed = MOST_LISTED.min(resources.usable() / SAMPLE_BYTES * 3);
        let mut width = NARROWEST_SAMPLE;
        let (sample, sampling_seconds) = loop {
            let (sample, seconds) = timed(|| search.sample(width));
            let is_slow = seconds > effort.as_secs_f64() / 32.0;
            let is_wide = 8 * width > most_listed;
            if sample.is_complete || is_slow || is_wide {
                break (sample, seconds);
            }
            width *= 2;
        };
        let NodeCosts { below_cut, above_cut } = search.node_costs();
        // The sampler makes every node as the search makes those above the cut.
        let node_seconds = sampling_seconds / sample.visited.max(1) as f64 * below_cut / above_cut;
        let seconds = node_seconds * sample.nodes.iter().sum::<f64>() / SEARCH_SPEEDUP;
        let count = sample.configurations;

        if seconds < effort.as_secs_f64() && count < most_listed as f64 {
            // The count is only an estimate, so the listing has a limit of its own.
            let empty = sample.found.slice(0..0);
            if let Some(all) = Self::list_all(search, empty, 2 * most_listed) {
                return all;
            }
        }
        Self { list: sample.found, count, seconds }
    }

    /// Puts every configuration in the empty `list`, unless there are `limit` or more.
    fn list_all(search: &Search, mut list: Configurations, limit: usize) -> Option<Self> {
        let ((), seconds) = timed(|| {
            search.run(Cut::Steps(0), Share::WHOLE, &mut |ids| {
                list.push(ids.iter().copied());
                list.len() < limit
            });
        });
        if list.len() >= limit {
            return None;
        }
        Some(Self { count: list.len() as f64, seconds, list })
    }

    /// Returns the length of the list, but at least 1, so that it can divide.
    pub fn listed(&self) -> f64 {
        self.list.len().max(1) as f64
    }

    /// Returns the number of configurations for which each listed one stands.
    pub fn scale(&self) -> f64 {
        self.count / self.listed()
    }

    pub fn is_partial(&self) -> bool {
        self.count > self.listed()
    }
}
