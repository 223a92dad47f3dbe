//! The batch scripts, and the options that submit them. Every word in a script is quoted.

use std::path::{Path, PathBuf};

use super::JobId;
use crate::error::{Error, Result};
use crate::text::units::shell_words;

/// Slurm's default limit on an array's indices is 1,000.
const ARRAY_SIZE: usize = 1_000;

/// What the scripts run, and how they are submitted.
pub struct Commands {
    /// The path of this program.
    pub program: PathBuf,
    /// Where relative paths start.
    pub folder: PathBuf,
    /// What follows `run` in every script.
    pub arguments: Vec<String>,
    /// Whether `arguments` leaves the threads to Slurm.
    pub threads_from_slurm: bool,
    /// The most parts into which a stage is cut.
    pub parts: usize,
    /// What the user gave for every call of `sbatch`.
    pub sbatch_options: Vec<String>,
}

/// The run or the study that the jobs work on.
pub(super) struct Target<'a> {
    pub name: &'a str,
    pub logs: PathBuf,
}

/// One call of `sbatch`.
pub struct Batch {
    /// What it does, in words.
    pub title: String,
    /// It is `None` for the parts of a study, and for the last job.
    pub stage: Option<&'static str>,
    pub parts: Vec<usize>,
    pub options: Vec<String>,
    pub script: String,
    /// How it waits for the step before, as Slurm names that.
    pub dependency: &'static str,
    /// It has one once it is submitted.
    pub id: Option<JobId>,
}

/// A path as a script can hold it.
pub fn path_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| {
        Error::input(format!("{}: a path in a batch script must be UTF-8", path.display()))
    })
}

/// Writes rising numbers as in `0-3,7`.
fn ranges(numbers: &[usize]) -> String {
    let mut ranges = Vec::new();
    for consecutive in numbers.chunk_by(|&before, &after| before + 1 == after) {
        ranges.push(match consecutive {
            [first, .., last] => format!("{first}-{last}"),
            _ => consecutive[0].to_string(),
        });
    }
    ranges.join(",")
}

/// Slurm sends a `--signal` only to the steps of `srun`, of which there are none, unless it has `B:`.
fn with_signals_to_script(options: &[String]) -> Vec<String> {
    let to_script = |signal: &str| match signal.split_once(':') {
        Some((flags, _)) if flags.contains(['B', 'b']) => signal.to_owned(),
        Some(_) => format!("B{signal}"),
        None => format!("B:{signal}"),
    };
    let mut changed: Vec<String> = Vec::new();
    for option in options {
        if let Some(signal) = option.strip_prefix("--signal=") {
            changed.push(format!("--signal={}", to_script(signal)));
        } else if changed.last().is_some_and(|before| before == "--signal") {
            changed.push(to_script(option));
        } else {
            changed.push(option.clone());
        }
    }
    changed
}

impl Commands {
    /// The job arrays that do these `parts` of `stage`, which is cut into `part_count` in all. With no stage,
    /// they are parts of a study.
    pub(super) fn arrays(
        &self,
        target: &Target,
        stage: Option<&'static str>,
        parts: &[usize],
        part_count: usize,
    ) -> Result<Vec<Batch>> {
        let step = stage.unwrap_or("runs");
        let stage_flag = stage.map(|stage| format!("--stage {stage} ")).unwrap_or_default();
        let mut arrays = Vec::new();
        for parts in parts.chunk_by(|first, second| first / ARRAY_SIZE == second / ARRAY_SIZE) {
            // The indices of every array start again from 0.
            let offset = parts[0] / ARRAY_SIZE * ARRAY_SIZE;
            let indices: Vec<usize> = parts.iter().map(|part| part - offset).collect();
            let part = match offset {
                0 => "$SLURM_ARRAY_TASK_ID".to_owned(),
                _ => format!("$((SLURM_ARRAY_TASK_ID + {offset}))"),
            };
            let mut options = self.options(target, step, "%A_%a")?;
            options.push(format!("--array={}", ranges(&indices)));
            arrays.push(Batch {
                title: format!("{step}, parts {} of {part_count}", ranges(parts)),
                stage,
                parts: parts.to_vec(),
                options,
                script: self.script(&format!("{stage_flag}--part \"{part}/{part_count}\""))?,
                dependency: "afterok",
                id: None,
            });
        }
        Ok(arrays)
    }

    /// The last job. It is a whole run, which finds nothing to do but check the shards and tidy up.
    pub(super) fn finish(&self, target: &Target) -> Result<Batch> {
        Ok(Batch {
            title: "check the shards and write the summary".to_owned(),
            stage: None,
            parts: Vec::new(),
            options: self.options(target, "finish", "%j")?,
            script: self.script("--skip-disk-check")?,
            dependency: "afterok",
            id: None,
        })
    }

    /// The user's options come after the defaults, and so override them.
    fn options(&self, target: &Target, step: &str, job_pattern: &str) -> Result<Vec<String>> {
        let mut options = vec![
            "--parsable".to_owned(),
            format!("--job-name={}-{step}", target.name),
            "--requeue".to_owned(),
            // Otherwise a requeued job wipes out the log that says why it was requeued.
            "--open-mode=append".to_owned(),
            "--kill-on-invalid-dep=yes".to_owned(),
        ];
        let logs = self.folder.join(&target.logs);
        let logs = path_text(&logs)?;
        // Slurm cannot name a file that has a backslash in its path, and then keeps its default.
        if !logs.contains('\\') {
            let logs = logs.replace('%', "%%");
            options.push(format!("--output={logs}/slurm-{step}-{job_pattern}.out"));
        }
        options.extend(with_signals_to_script(&self.sbatch_options));
        Ok(options)
    }

    /// A script that calls `run`. Only `last_arguments` are left for the shell to expand.
    fn script(&self, last_arguments: &str) -> Result<String> {
        let mut words = vec![path_text(&self.program)?, "run"];
        words.extend(self.arguments.iter().map(String::as_str));
        let threads = if self.threads_from_slurm {
            " --threads \"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\""
        } else {
            ""
        };
        Ok(format!(
            "#!/bin/sh\ncd {} || exit\nexec {}{threads} {last_arguments}\n",
            shell_words([path_text(&self.folder)?]),
            shell_words(words)
        ))
    }
}
