//! The command line: flags in, text or JSON out. The one place that picks an exit status.

mod commands;
mod compare;
mod each;
mod export;
mod guard;
mod help;
mod job;
mod list;
mod plan;
mod progress;
mod prune;
mod publish;
mod references;
mod report;
mod reproduce;
mod run;
mod site;
mod status;
mod submit;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind as Usage;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand as _};

use crate::command::answer::{Printed, Printer};
use crate::command::log::{BAD_INPUT, FAILED, INTERRUPTED, log, print_error, print_json_error};
use crate::command::subcommand::Subcommand;
use crate::command::{interrupt, invocation};
use crate::error::{ErrorKind, Result};
use crate::registry;
use commands::{CensusCommand, ShellCommand};
pub use help::{command, examples};

/// Runs the whole program.
pub fn main() -> ExitCode {
    ExitCode::from(run_command_line())
}

/// Runs the `polycensus` command within another program, and returns its exit status. The first of `words` is the path
/// of a program that does the same, which the scripts of `submit` call.
///
/// It takes over the process's signals, and may end the process. Call it once, and then exit.
pub fn command_line(words: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    invocation::host(words.into_iter().map(Into::into).collect());
    run_command_line()
}

fn run_command_line() -> u8 {
    let mut definition = command();
    let given = match definition.try_get_matches_from_mut(invocation::words()) {
        Ok(given) => given,
        Err(usage) => return explain_usage(&usage),
    };
    let is_json = given.get_flag("json");
    // A run watches for signals itself, so that it can save its progress.
    if !matches!(given.subcommand_name(), Some("run" | "reproduce")) {
        interrupt::watch_signals(None, is_json);
    }
    let outcome = execute(&definition, &given, Printer::new(is_json));
    interrupt::claim_ending();
    if let Err(error) = &outcome {
        print_error(error, is_json);
    }
    exit_status(&outcome)
}

fn exit_status(outcome: &Result<Printed>) -> u8 {
    match outcome {
        Ok(Printed { is_failure: false }) => 0,
        Ok(Printed { is_failure: true }) => FAILED,
        Err(error) => match error.kind() {
            ErrorKind::Input => BAD_INPUT,
            ErrorKind::Interrupted => INTERRUPTED,
            ErrorKind::System | ErrorKind::Damage => FAILED,
        },
    }
}

fn puzzle_command(name: &str) -> Option<&'static Subcommand> {
    registry::commands().into_iter().find(|command| (command.define)().get_name() == name)
}

fn execute(definition: &Command, given: &ArgMatches, printer: Printer) -> Result<Printed> {
    const CHECKED: &str = "clap has checked the command line";
    guard::check_outputs(definition, given)?;
    let (name, arguments) = given.subcommand().expect(CHECKED);
    if CensusCommand::has_subcommand(name) {
        let command = CensusCommand::from_arg_matches(given).expect(CHECKED);
        return execute_census_command(&command, printer);
    }
    if let Some(command) = puzzle_command(name) {
        return (command.execute)(arguments, printer);
    }
    match ShellCommand::from_arg_matches(given).expect(CHECKED) {
        ShellCommand::Completions { shell } => printer.print(&help::completions(shell)),
        ShellCommand::Man { out: None } => printer.print(&help::man_page()),
        ShellCommand::Man { out: Some(folder) } => printer.print(&help::write_man_pages(&folder)?),
    }
}

fn execute_census_command(command: &CensusCommand, printer: Printer) -> Result<Printed> {
    let is_json = printer.is_json();
    match command {
        CensusCommand::Run(arguments) => printer.print(&run::run(arguments, is_json)?),
        CensusCommand::Plan(arguments) => printer.print(&plan::plan(arguments)?),
        CensusCommand::Submit(arguments) => printer.print(&submit::submit(arguments)?),
        CensusCommand::Status { runs } => status::status(runs, printer),
        CensusCommand::Verify(arguments) => verify::verify(arguments, printer),
        CensusCommand::Report(arguments) => printer.print(&report::report(arguments)?),
        CensusCommand::Export(arguments) => export::export(arguments, printer),
        CensusCommand::Compare(arguments) => printer.print(&compare::compare(arguments)?),
        CensusCommand::Prune(arguments) => printer.print(&prune::prune(arguments)?),
        CensusCommand::Publish(arguments) => printer.print(&publish::publish(arguments)?),
        CensusCommand::Site(arguments) => printer.print(&site::site(arguments)?),
        CensusCommand::List => printer.print(&list::list()?),
        CensusCommand::Reproduce(arguments) => {
            printer.print(&reproduce::reproduce(arguments, is_json)?)
        }
    }
}

/// Prints the help or the version that was asked for, or what is wrong with the command line.
fn explain_usage(usage: &clap::Error) -> u8 {
    let is_mistake = usage.use_stderr();
    if !is_mistake {
        let _ = usage.print();
        return 0;
    }
    if invocation::words().iter().any(|argument| argument == "--json") {
        let message = usage.to_string();
        let first_line = message.lines().next().unwrap_or_default();
        print_json_error(first_line.trim_start_matches("error: "));
    }
    let _ = usage.print();
    if matches!(usage.kind(), Usage::InvalidSubcommand | Usage::UnknownArgument) {
        let first_word = invocation::words().into_iter().nth(1).unwrap_or_default();
        if let Some(hint) = stray_word_hint(&first_word.to_string_lossy()) {
            log(hint);
        }
    }
    BAD_INPUT
}

/// The likeliest cause of a word that the command of this name does not take.
fn stray_word_hint(name: &str) -> Option<&'static str> {
    const FOR_PIPELINES: &str =
        "A pipeline and its settings go like this: polycensus run pell --set board=7x3";
    const FOR_SBATCH: &str =
        "Options for sbatch follow --, as in: polycensus submit pell --parts 8 -- --time=60";

    if let Some(command) = puzzle_command(name) {
        return command.stray_word_hint;
    }
    match name {
        "run" | "plan" => Some(FOR_PIPELINES),
        "submit" => Some(FOR_SBATCH),
        _ if CensusCommand::has_subcommand(name) || ShellCommand::has_subcommand(name) => None,
        // What is no command at all may be the name of a pipeline.
        _ => Some(FOR_PIPELINES),
    }
}
