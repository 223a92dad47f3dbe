//! The pipeline of an existing run or study. Its folder says all there is to know, wherever it has been moved.

use std::path::Path;

use super::Pipeline;
use super::study_record::Record;
use crate::engine::{Family, Setting};
use crate::error::{Error, Result};
use crate::store::{Disk, Goal, RunFolder, StudyFolder};

/// The pipeline that carries on the run at `path`, which must be of one of `families`.
pub fn load(families: &[&'static Family], path: &Path) -> Result<Pipeline> {
    let folder = RunFolder::existing(path)?;
    let manifest = folder.manifest();
    let Some(&family) = families.iter().find(|known| known.name == manifest.family) else {
        let cure = "a program checks a census of its own with Pipeline::verify";
        return Err(unusable(path, format_args!("unknown family {:?}; {cure}", manifest.family)));
    };
    let goal = goal(&folder, family)?;
    let mut pipeline = Pipeline::new(goal.name, family);
    pipeline.stages = &family.stages[..goal.stages];
    pipeline.folder = Some(path.to_owned());
    for (&key, setting) in &mut pipeline.settings.values {
        if let Some(stored) = manifest.settings.get(key) {
            *setting = Setting::new(stored);
        }
    }
    // Making the job checks the settings.
    match pipeline.job(Path::new("")) {
        Ok(_) => Ok(pipeline),
        Err(cause) => Err(unusable(path, &cause).with_source(cause)),
    }
}

fn unusable(path: &Path, fault: impl std::fmt::Display) -> Error {
    let fault = format!(
        "its checkpoints/manifest.json is damaged, or from a newer release or another program: \
         {fault}"
    );
    Error::damage(path, fault)
}

/// The name and the stages of the pipeline that last wrote `folder`.
fn goal(folder: &RunFolder, family: &Family) -> Result<Goal> {
    // A record that is damaged is reported later, with any other damage.
    if let Ok(Some(goal)) = folder.goal()
        && goal.stages <= family.stages.len()
    {
        return Ok(goal);
    }

    // Not every run of format 1 has the record, so the summary must do.
    let summary = folder.stored_summary()?;
    let name = summary["pipeline"].as_str().or_else(|| folder.path().file_name()?.to_str());
    let stages = if summary["complete"] == true {
        let written = family.stages.iter().take_while(|&&stage| summary["rows"][stage].is_number());
        written.count().max(1)
    } else {
        family.stages.len()
    };
    Ok(Goal { name: name.unwrap_or(family.name).to_owned(), stages, title: None })
}

/// The pipeline that carries on the study at `path`, which must be of one of `families`.
pub fn load_study(families: &[&'static Family], path: &Path) -> Result<Pipeline> {
    let record: Option<Record> = StudyFolder::new(path.to_owned(), Disk::default()).record()?;
    let record =
        record.ok_or_else(|| Error::input(format!("{} holds no study", path.display())))?;
    let is_its_family =
        |family: &&&Family| family.name == record.family && record.stages <= family.stages.len();
    let Some(&family) = families.iter().find(is_its_family) else {
        return Err(Error::damage(
            path,
            format_args!("its family {:?} is from another release", record.family),
        ));
    };
    let mut pipeline = Pipeline::new(record.name, family);
    pipeline.stages = &family.stages[..record.stages];
    pipeline.folder = Some(path.to_owned());
    for (&key, setting) in &mut pipeline.settings.values {
        if let Some(given) = record.fixed.get(key) {
            *setting = given.setting();
        }
    }
    Ok(pipeline)
}
