//! The definition of the command line. As unit tests, these would compile the whole program a second time.

use std::any::TypeId;
use std::path::PathBuf;

use clap::Command;
use polycensus::internals::{OutputFile, OutputFolder, command, examples};

fn assert_has_examples(command: &Command) {
    let after_help = command.get_after_help().unwrap().to_string();
    assert!(after_help.starts_with("Examples:\n  polycensus "), "{command}");
    for subcommand in command.get_subcommands() {
        assert_has_examples(subcommand);
    }
}

#[test]
fn every_command_has_examples_and_they_parse() {
    assert_has_examples(&command());
    for line in examples() {
        let before_redirection = line.split(" >").next().unwrap();
        let words = shlex::split(before_redirection).unwrap();
        command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{line}\n{error}"));
    }
}

/// Each flag that takes a path, or is said to take one, and is not guarded.
fn unguarded_flags(command: &Command) -> Vec<String> {
    let mut found = Vec::new();
    for argument in command.get_arguments().filter(|argument| !argument.is_positional()) {
        let value = argument.get_value_parser().type_id();
        let value_names = argument.get_value_names().unwrap_or_default();
        let names_path =
            value_names.iter().any(|name| ["FILE", "DIR", "PATH"].contains(&name.as_str()));
        let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        let says_write =
            argument.get_action().takes_values() && help.to_lowercase().contains("write");
        let is_guarded =
            value == TypeId::of::<OutputFile>() || value == TypeId::of::<OutputFolder>();
        if (names_path || says_write || value == TypeId::of::<PathBuf>()) && !is_guarded {
            found.push(format!("{} --{}", command.get_name(), argument.get_id()));
        }
    }
    found.extend(command.get_subcommands().flat_map(unguarded_flags));
    found
}

#[test]
fn every_flag_that_takes_a_path_is_guarded() {
    assert_eq!(unguarded_flags(&command()), [""; 0]);
}

#[test]
fn a_new_flag_with_a_bare_path_is_found() {
    let flag = clap::Arg::new("png").long("png").value_parser(clap::value_parser!(PathBuf));
    let command = Command::new("top").subcommand(Command::new("draw").arg(flag));
    assert_eq!(unguarded_flags(&command), ["draw --png"]);
}
