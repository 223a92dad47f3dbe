//! What a run folder was made with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::layout::FORMAT;

/// Everything that decides a run's rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub family: String,
    pub settings: BTreeMap<String, String>,
}

impl Manifest {
    pub fn new(family: &str, settings: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT, family: family.to_owned(), settings }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a manifest is plain data")
    }

    /// How the `stored` manifest differs from this one, in words.
    pub fn differences(&self, stored: &Self) -> Vec<String> {
        let differs = |key: &str, there: &str, here: &str| {
            // A drawing would bury the message.
            if there.contains('\n') || here.contains('\n') {
                format!("its {key} is a different one")
            } else {
                format!("its {key} is {there}, not {here}")
            }
        };
        if stored.format != self.format {
            return vec![differs("format", &stored.format.to_string(), &self.format.to_string())];
        }
        if stored.family != self.family {
            return vec![differs("family", &stored.family, &self.family)];
        }
        let only_stored = stored.settings.keys().filter(|key| !self.settings.contains_key(*key));
        let mut differences = Vec::new();
        for key in self.settings.keys().chain(only_stored) {
            let there = stored.setting_in_words(key);
            let here = self.setting_in_words(key);
            if there != here {
                differences.push(differs(key, there, here));
            }
        }
        differences
    }

    fn setting_in_words(&self, key: &str) -> &str {
        self.settings.get(key).map_or("the default", String::as_str)
    }
}
