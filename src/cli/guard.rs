//! Refuses, before any work, an output that would destroy an input, another output or a run.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, ValueHint};
use same_file::Handle;

use crate::command::output::{OutputFile, OutputFolder};
use crate::error::{Error, Result};
use crate::input::{refuse_stdin_from, split_number, used_twice};
use crate::pipeline::refuse_within_runs;
use crate::registry::registry;

/// What the words of a command line may name.
#[derive(Default)]
struct NamedPaths {
    files: Vec<OutputFile>,
    folders: Vec<OutputFolder>,
    inputs: Vec<PathBuf>,
}

impl NamedPaths {
    /// Takes every argument for a file to read, unless clap is told otherwise, so that none is forgotten.
    fn collect(&mut self, command: &Command, given: &ArgMatches) {
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            if given.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            if let Ok(Some(files)) = given.try_get_many::<OutputFile>(id) {
                self.files.extend(files.cloned());
            } else if let Ok(Some(folders)) = given.try_get_many::<OutputFolder>(id) {
                self.folders.extend(folders.cloned());
            } else if argument.get_value_hint() != ValueHint::Other {
                if let Ok(Some(texts)) = given.try_get_many::<String>(id) {
                    self.inputs.extend(texts.map(|text| split_number(Path::new(text)).0));
                }
                if let Ok(Some(paths)) = given.try_get_many::<PathBuf>(id) {
                    self.inputs.extend(paths.cloned());
                }
            }
        }
        if let Some((name, given_to_subcommand)) = given.subcommand() {
            let subcommand = command.find_subcommand(name).expect("clap has matched it");
            self.collect(subcommand, given_to_subcommand);
        }
    }
}

/// Tells a file from every other, whatever its names. Opening a pipe could block, so it has none.
fn identity(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Checks every file and folder that the command line names as an output.
pub fn check_outputs(command: &Command, given: &ArgMatches) -> Result<()> {
    let mut named = NamedPaths::default();
    named.collect(command, given);
    for folder in &named.folders {
        if folder.as_os_str().is_empty() {
            return Err(Error::input("the name of the folder to write is empty"));
        }
        refuse_within_runs(registry(), folder)?;
    }

    let mut inputs: Vec<Handle> = named.inputs.iter().filter_map(|path| identity(path)).collect();
    if named.inputs.iter().any(|path| path == Path::new("-")) {
        inputs.extend(Handle::stdin());
    }
    let stdout = Handle::stdout().ok();
    let stderr = Handle::stderr().ok();
    let mut destinations: Vec<PathBuf> = Vec::new();
    for file in &named.files {
        if file.as_os_str().is_empty() {
            return Err(Error::input("the name of the file to write is empty"));
        }
        if file.is_stream() {
            continue;
        }
        refuse_within_runs(registry(), file)?;
        let Some(destination) = file.destination()? else { continue };
        if destinations.iter().any(|earlier| is_one_file(earlier, &destination)) {
            return Err(used_twice(file, "it is another output of this command"));
        }
        if destinations.iter().any(|earlier| is_nested(earlier, &destination)) {
            return Err(used_twice(file, "one output of this command is the folder of another"));
        }
        if let Some(existing) = identity(&destination) {
            if inputs.contains(&existing) {
                return Err(used_twice(file, "it is an input of this command"));
            }
            if stdout.as_ref() == Some(&existing) {
                return Err(used_twice(file, "stdout goes there too"));
            }
            if stderr.as_ref() == Some(&existing) {
                return Err(used_twice(file, "stderr goes there too"));
            }
        }
        destinations.push(destination);
    }
    refuse_stdin_from(destinations);
    Ok(())
}

fn is_nested(first: &Path, second: &Path) -> bool {
    first.starts_with(second) || second.starts_with(first)
}

/// Whether writing both paths would write one file twice. Neither need exist yet.
fn is_one_file(first: &Path, second: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if first == second {
        return true;
    }
    if ignores_case && first.as_os_str().eq_ignore_ascii_case(second) {
        return true;
    }
    match (identity(first), identity(second)) {
        (Some(first), Some(second)) => first == second,
        _ => false,
    }
}
