//! The batch scripts, and the options that submit them. Every word in a script is quoted.

use std::path::{Path, PathBuf};

use crate::engine::Run;
use crate::error::{Error, Result};
use crate::units::shell_words;

/// Slurm's default limit on an array's indices is 1,000.
const ARRAY_SIZE: usize = 1_000;

/// What the scripts run, and how they are submitted.
pub struct Commands {
    pub program: PathBuf,
    /// Where relative paths start.
    pub folder: PathBuf,
    /// What follows `run` in every script.
    pub arguments: Vec<String>,
    /// Whether `arguments` leaves the threads to Slurm.
    pub threads_from_slurm: bool,
    pub parts: usize,
    pub sbatch_options: Vec<String>,
}

/// One call of `sbatch`.
pub struct Batch {
    /// For people.
    pub title: String,
    /// `None` for the job that finishes the run.
    pub stage: Option<&'static str>,
    pub parts: Vec<usize>,
    pub options: Vec<String>,
    pub script: String,
    /// Once it is submitted.
    pub id: Option<String>,
}

pub fn path_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| {
        Error::input(format!("{}: a path in a batch script must be UTF-8", path.display()))
    })
}

/// Rising numbers, as in `0-3,7`.
fn ranges(numbers: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<usize> = numbers.collect();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

impl Commands {
    pub(super) fn arrays(
        &self,
        run: &Run,
        stage: &'static str,
        parts: &[usize],
    ) -> Result<Vec<Batch>> {
        let array = |parts: &[usize]| {
            let offset = parts[0] / ARRAY_SIZE * ARRAY_SIZE;
            let index = match offset {
                0 => "$SLURM_ARRAY_TASK_ID".to_owned(),
                _ => format!("$((SLURM_ARRAY_TASK_ID + {offset}))"),
            };
            let mut options = self.options(run, stage, "%A_%a")?;
            options.push(format!("--array={}", ranges(parts.iter().map(|part| part - offset))));
            Ok(Batch {
                title: format!(
                    "{stage}, parts {} of {}",
                    ranges(parts.iter().copied()),
                    self.parts
                ),
                stage: Some(stage),
                parts: parts.to_vec(),
                options,
                script: self
                    .script(&format!("--stage {stage} --part \"{index}/{}\"", self.parts))?,
                id: None,
            })
        };
        parts.chunk_by(|a, b| a / ARRAY_SIZE == b / ARRAY_SIZE).map(array).collect()
    }

    /// A whole run, which finds nothing to do but check the shards and tidy up.
    pub(super) fn finish(&self, run: &Run) -> Result<Batch> {
        Ok(Batch {
            title: "check the shards and write the summary".to_owned(),
            stage: None,
            parts: Vec::new(),
            options: self.options(run, "finish", "%j")?,
            script: self.script("--skip-disk-check")?,
            id: None,
        })
    }

    /// The user's options come after the defaults, and so override them.
    fn options(&self, run: &Run, step: &str, job_pattern: &str) -> Result<Vec<String>> {
        let mut options = vec![
            "--parsable".to_owned(),
            format!("--job-name={}-{step}", run.goal.name),
            "--requeue".to_owned(),
            "--kill-on-invalid-dep=yes".to_owned(),
        ];
        let logs = self.folder.join(run.folder.logs_path());
        // Slurm cannot name a file that has a backslash in its path, and then keeps its default.
        if !path_text(&logs)?.contains('\\') {
            options.push(format!(
                "--output={}/slurm-{step}-{job_pattern}.out",
                path_text(&logs)?.replace('%', "%%")
            ));
        }
        options.extend(self.sbatch_options.iter().cloned());
        Ok(options)
    }

    fn script(&self, last_arguments: &str) -> Result<String> {
        let words = [path_text(&self.program)?, "run"]
            .into_iter()
            .chain(self.arguments.iter().map(String::as_str));
        let threads = match self.threads_from_slurm {
            true => " --threads \"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\"",
            false => "",
        };
        Ok(format!(
            "#!/bin/sh\ncd {} || exit\nexec {}{threads} {last_arguments}\n",
            shell_words([path_text(&self.folder)?]),
            shell_words(words)
        ))
    }
}

/// A shell script that submits `steps` as `submit` would. `logs` is the folder for their output.
pub fn as_shell_script(steps: &[Vec<Batch>], logs: &Path) -> Result<String> {
    let mut script =
        format!("#!/bin/sh\nset -e\nmkdir -p -- {}\n", shell_words([path_text(logs)?]));
    for (number, step) in steps.iter().enumerate() {
        script += if number == 0 { "\njobs=\n" } else { "\nearlier=$jobs jobs=\n" };
        for batch in step {
            let mut end = "END".to_owned();
            while batch.script.contains(&end) {
                end += "_";
            }
            let options = shell_words(batch.options.iter().map(String::as_str));
            let dependency = if number == 0 { "" } else { " --dependency=afterok\"$earlier\"" };
            script += &format!(
                "# {}\njob=$(sbatch {options}{dependency} <<'{end}'\n{}{end}\n)\njobs=$jobs:${{job%%;*}}\n",
                batch.title, batch.script
            );
        }
    }
    Ok(script)
}
