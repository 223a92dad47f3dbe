//! The shell script that `submit --dry-run` prints.

use super::Batch;
use crate::text::units::shell_words;

/// A shell function that reads a job's id as `slurm::sbatch` does.
const NOTE_JOB: &str = r#"
# Finds the job's id among what sbatch said. Later jobs go to the same cluster.
cluster=
note_job() {
    job=$(printf '%s\n' "$1" | sed -n -E -e 's/^[[:space:]]*(Submitted batch job )?//; s/[[:space:]]*$//' \
        -e 's/ on cluster /;/; /^[0-9]+(;[^[:space:]]+)?$/p' | sort -u)
    case $job in
        '' | *[[:space:]]*) printf 'sbatch gave no one job id. It said: %s\n' "$1" >&2; exit 1 ;;
        *';'*) cluster=${job#*;} ;;
    esac
    jobs=$jobs:${job%%;*}
}
"#;

/// A word to end the here-document that holds `script`, which may have any text in its paths.
fn end_marker(script: &str) -> String {
    let mut marker = "END".to_owned();
    while script.contains(&marker) {
        marker += "_";
    }
    marker
}

/// A shell script that submits `steps` as `submit` would. `logs` is the folder for their output.
pub fn as_shell_script(steps: &[Vec<Batch>], logs: &str) -> String {
    let mut script = format!("#!/bin/sh\nset -e\nmkdir -p -- {}\n{NOTE_JOB}", shell_words([logs]));
    for (number, step) in steps.iter().enumerate() {
        script += if number == 0 { "\njobs=\n" } else { "\nearlier=$jobs jobs=\n" };
        for batch in step {
            let end = end_marker(&batch.script);
            let mut options = shell_words(batch.options.iter().map(String::as_str));
            options += " ${cluster:+\"--clusters=$cluster\"}";
            if number > 0 {
                options += &format!(" --dependency={}\"$earlier\"", batch.dependency);
            }
            script += &format!(
                "# {}\nsaid=$(sbatch {options} <<'{end}'\n{}{end}\n)\nnote_job \"$said\"\n",
                batch.title, batch.script
            );
        }
    }
    script
}
