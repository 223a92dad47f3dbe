//! What a study's folder says of it. That is enough to finish it, wherever it has been moved.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::engine::Setting;

/// A setting as it was given.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub value: String,
    /// If the value names a file, the folder from which that starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base: Option<String>,
}

impl Given {
    pub fn new(setting: &Setting) -> Self {
        let (path, _) = crate::input::split_number(&setting.base.join(&setting.value));
        let is_file = !setting.value.is_empty() && path.exists();
        let base = std::path::absolute(setting.base.join(".")).ok().filter(|_| is_file);
        Self { value: setting.value.clone(), base: base.map(|base| base.display().to_string()) }
    }

    pub fn setting(&self) -> Setting {
        Setting {
            base: PathBuf::from(self.base.clone().unwrap_or_default()),
            ..Setting::new(&self.value)
        }
    }
}

/// What came of checking the settings of one run.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// They are good, and this is their canonical form.
    Settings(BTreeMap<String, String>),
    /// The numbers make no sense for this census, and why.
    Skipped(String),
    /// A name or a file is wrong, and why.
    Failed(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    /// The name of its run folder.
    pub name: String,
    /// The value of each setting that varies, in the order of the study's keys.
    pub values: Vec<Given>,
    pub verdict: Verdict,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub family: String,
    pub stages: usize,
    /// The value of each of the family's settings, where a member does not give another.
    pub fixed: BTreeMap<String, Given>,
    /// The settings that vary.
    pub keys: Vec<String>,
    /// They are in the order of their values.
    pub members: Vec<Member>,
}
