//! Which runs a study has: those that a command asks for, and those that its folder has already.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use rayon::prelude::*;

use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::pipeline::definition::Pipeline;
use crate::pipeline::each::{MOST_RUNS, numbers_of, too_many_runs};
use crate::pipeline::open::{Opened, open};
use crate::pipeline::options::RunOptions;
use crate::pipeline::study_record::{Given, Member, Record, Verdict};
use crate::store::{Manifest, RunFolder, StudyFolder};

/// A longer value is cut, in the name of a run folder.
const LONGEST_NAMED_VALUE: usize = 40;

#[derive(Clone)]
pub struct Study {
    pub folder: StudyFolder,
    pub(super) record: Record,
    /// The positions of the members that the command asks for.
    pub(super) wanted: Vec<usize>,
    pipeline: Pipeline,
}

/// A name such as `board-4x12`. Readers would take a folder with `=` in its name for a column.
fn folder_name(keys: &[String], values: &[Given]) -> String {
    let mut parts = Vec::new();
    for (key, Given { value, .. }) in keys.iter().zip(values) {
        let is_plain = |symbol: &char| matches!(symbol, 'a'..='z' | '0'..='9' | '-');
        let stem = std::path::Path::new(value)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let plain = String::from_iter(stem.chars().filter(is_plain).take(LONGEST_NAMED_VALUE));
        let mut part = format!("{key}-{plain}");
        if plain != *value {
            part += &format!(".{}", &blake3::hash(value.as_bytes()).to_hex()[..10]);
        }
        parts.push(part);
    }
    parts.join("_")
}

/// Sorts `4x9` before `4x10`, and numbers before names.
fn order_of(member: &Member) -> Vec<(Vec<u64>, String)> {
    let key =
        |given: &Given| (numbers_of(&given.value).unwrap_or(vec![u64::MAX]), given.value.clone());
    member.values.iter().map(key).collect()
}

fn texts(values: &[Given]) -> Vec<String> {
    values.iter().map(|given| given.value.clone()).collect()
}

/// Every combination of the values that `pipeline` gives to `keys`.
fn combinations(pipeline: &Pipeline, keys: &[String]) -> Result<Vec<Vec<Given>>> {
    let lengths = pipeline.each.iter().map(|(_, values)| values.len() as u128);
    let runs = lengths.fold(1, u128::saturating_mul);
    if runs > MOST_RUNS as u128 {
        return Err(Error::input(too_many_runs(runs)));
    }
    let mut combinations = vec![Vec::new()];
    for key in keys {
        let values = match pipeline.each.iter().find(|(varied, _)| varied == key) {
            Some((_, values)) => Vec::from_iter(values.iter().map(Given::new)),
            None => vec![Given::new(&pipeline.settings.values[key.as_str()])],
        };
        let mut longer = Vec::new();
        for begun in &combinations {
            longer.extend(values.iter().map(|value| [begun, std::slice::from_ref(value)].concat()));
        }
        combinations = longer;
    }
    Ok(combinations)
}

impl Study {
    /// Checks the settings of every run, and refuses a folder that was made with others. Nothing is written.
    pub fn open(pipeline: &Pipeline, options: &RunOptions) -> Result<Self> {
        let folder = StudyFolder::new(pipeline.folder(&options.out), options.disk.clone());
        let fixed = pipeline
            .settings
            .values
            .iter()
            .map(|(&key, setting)| (key.to_owned(), Given::new(setting)));
        let fixed = BTreeMap::from_iter(fixed);
        let record = folder.record()?.unwrap_or_else(|| Record {
            name: pipeline.name.clone(),
            family: pipeline.family.name.to_owned(),
            stages: pipeline.stages.len(),
            fixed: fixed.clone(),
            keys: Vec::new(),
            members: Vec::new(),
        });
        let mut study = Self {
            folder,
            wanted: (0..record.members.len()).collect(),
            record,
            pipeline: pipeline.clone(),
        };
        if study.record.family != pipeline.family.name {
            return Err(study.conflict(format!("its family is {}", study.record.family)));
        }
        study.record.stages = pipeline.stages.len();
        let is_as_recorded = |(key, given): (&String, &Given)| {
            fixed.get(key).is_some_and(|now| now.value == given.value)
        };
        if !pipeline.each.is_empty() || !study.record.fixed.iter().all(is_as_recorded) {
            let asked = study.widen(fixed)?;
            options.resources()?.install(|| study.judge_members(&asked))?;
        }
        Ok(study)
    }

    /// Reads again each file that was at fault, since the user may have mended it.
    pub fn retry_faulty_files(&mut self) {
        for index in self.wanted.clone() {
            let member = &self.record.members[index];
            if matches!(member.verdict, Verdict::Failed(_)) && self.pipeline.each.is_empty() {
                self.record.members[index].verdict = self.judge(member);
            }
        }
    }

    fn conflict(&self, difference: String) -> Error {
        let path = self.folder.path().display();
        Error::input(format!(
            "{path} was made with other settings: {difference}; choose another --out, or remove that folder"
        ))
    }

    /// Adds the keys and the members that are new, and returns whether each member is asked for.
    fn widen(&mut self, fixed: BTreeMap<String, Given>) -> Result<Vec<bool>> {
        let record = &mut self.record;
        for &(key, _) in &self.pipeline.each {
            if record.keys.iter().all(|known| known != key) {
                record.keys.push(key.to_owned());
                for member in &mut record.members {
                    member.values.push(record.fixed.get(key).unwrap_or(&fixed[key]).clone());
                }
            }
        }
        record.fixed = fixed;
        if self.pipeline.each.is_empty() {
            return Ok(vec![true; record.members.len()]);
        }

        let mut members = HashMap::new();
        for member in record.members.drain(..) {
            members.insert(texts(&member.values), (member, false));
        }
        for values in combinations(&self.pipeline, &record.keys)? {
            let name = folder_name(&record.keys, &values);
            let unjudged =
                Member { name, values: Vec::new(), verdict: Verdict::Skipped(String::new()) };
            let (member, is_asked) = members.entry(texts(&values)).or_insert((unjudged, true));
            member.values = values;
            *is_asked = true;
        }
        // A slip that the command no longer has would otherwise spoil the study for good.
        members.retain(|_, (member, is_asked)| {
            let has_folder = self.folder.path().join(&member.name).exists();
            *is_asked || has_folder || !matches!(member.verdict, Verdict::Failed(_))
        });
        if members.len() > MOST_RUNS {
            return Err(Error::input(too_many_runs(members.len() as u128)));
        }
        let mut members = Vec::from_iter(members.into_values());
        members.sort_by_cached_key(|(member, _)| order_of(member));
        let (members, asked): (Vec<Member>, Vec<bool>) = members.into_iter().unzip();
        record.members = members;
        self.wanted = (0..asked.len()).filter(|&index| asked[index]).collect();
        Ok(asked)
    }

    /// Checks the settings of each member as they now are.
    fn judge_members(&mut self, asked: &[bool]) -> Result<()> {
        let verdicts =
            Vec::from_par_iter(self.record.members.par_iter().map(|member| self.judge(member)));
        let mut faults = self.wanted.iter().map(|&index| match &verdicts[index] {
            Verdict::Settings(_) => None,
            Verdict::Skipped(fault) | Verdict::Failed(fault) => Some(fault),
        });
        if let Some(Some(first)) = faults.next()
            && faults.all(|fault| fault.is_some())
        {
            return Err(Error::input(format!(
                "no run of the study has good settings; the first has this fault: {first}"
            )));
        }
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let member = &self.record.members[index];
            let path = self.path_of(member);
            match &verdict {
                Verdict::Settings(settings) if RunFolder::is_run(&path) => {
                    let manifest = Manifest::new(&self.record.family, settings.clone());
                    let differences =
                        RunFolder::existing(&path).map(|run| manifest.differences(run.manifest()));
                    if let Some(difference) = differences.unwrap_or_default().first() {
                        return Err(Error::input(format!(
                            "{}, the run of {}, was made with other settings: {difference}; choose another --out, \
                             or remove that run's folder to do it again",
                            path.display(),
                            texts(&member.values).join(" and ")
                        )));
                    }
                }
                Verdict::Settings(_) => {}
                // The file of an earlier command may have gone since.
                _ if !asked[index] => continue,
                _ => {}
            }
            self.record.members[index].verdict = verdict;
        }
        Ok(())
    }

    /// A number may make no sense, as in a range. Anything else that is wrong is a slip.
    fn judge(&self, member: &Member) -> Verdict {
        let fault = match self.pipeline_as_given(member).job(self.folder.path()) {
            Ok(job) => return Verdict::Settings(job.settings),
            Err(error) => error.to_string(),
        };
        for (key, given) in self.record.keys.iter().zip(&member.values) {
            if fault.starts_with(&format!("{key}: ")) && numbers_of(&given.value).is_none() {
                return Verdict::Failed(fault);
            }
        }
        Verdict::Skipped(fault)
    }

    pub(super) fn path_of(&self, member: &Member) -> PathBuf {
        self.folder.path().join(&member.name)
    }

    fn pipeline_as_given(&self, member: &Member) -> Pipeline {
        let mut pipeline = Pipeline {
            name: member.name.clone(),
            folder: Some(self.path_of(member)),
            is_in_study: true,
            each: Vec::new(),
            family: self.pipeline.family,
            stages: self.pipeline.stages,
            settings: self.pipeline.settings.clone(),
        };
        for (key, given) in self.record.keys.iter().zip(&member.values) {
            if let Some(setting) = pipeline.settings.values.get_mut(key.as_str()) {
                *setting = given.setting();
            }
        }
        pipeline
    }

    /// The run of a member whose settings are good. It reads none of the user's files again.
    pub(super) fn open_member(&self, member: &Member, options: &RunOptions) -> Result<Opened> {
        let mut pipeline = self.pipeline_as_given(member);
        if let Verdict::Settings(canonical) = &member.verdict {
            for (&key, setting) in &mut pipeline.settings.values {
                if let Some(value) = canonical.get(key) {
                    *setting = Setting::new(value);
                }
            }
        }
        open(&pipeline, options)
    }

    /// Whether the command names its folder, rather than the values of some runs.
    pub(super) fn is_asked_whole(&self) -> bool {
        self.pipeline.each.is_empty()
    }

    pub fn name(&self) -> &str {
        &self.record.name
    }

    /// Writes the record, so that `status` and the parts find the study.
    pub fn save(&self) -> Result<()> {
        self.folder.write_record(&self.record)
    }
}
