//! The command line: flags in, text or JSON out. The one place that picks an exit status.

mod args;
mod progress;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind as Usage;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind};
use args::{Arguments, Command};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// What a command has to say, in both forms.
struct Answer {
    text: String,
    json: Value,
}

pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) => {
            if usage.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
                print_json_error(
                    usage
                        .to_string()
                        .trim_start_matches("error: ")
                        .lines()
                        .next()
                        .unwrap_or_default(),
                );
            }
            let _ = usage.print();
            if !usage.use_stderr() {
                return ExitCode::SUCCESS;
            }
            if matches!(usage.kind(), Usage::InvalidSubcommand | Usage::UnknownArgument) {
                log(
                    "A pipeline and its settings go like this: polycensus run pell --set board=7x3",
                );
            }
            return ExitCode::from(BAD_INPUT);
        }
    };
    let json = arguments.json;
    let answer = match arguments.command {
        Command::Run(run) => {
            exit_when_interrupted(json);
            run::execute(&run)
        }
    };
    let printed = answer.and_then(|answer| {
        let text = if json { format!("{:#}\n", answer.json) } else { answer.text };
        match io::stdout().write_all(text.as_bytes()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::system(format!("cannot print the result: {cause}")))
            }
            _ => Ok(()),
        }
    });
    let Err(error) = printed else { return ExitCode::SUCCESS };
    log(&format!("error: {error}"));
    if json {
        print_json_error(&error.to_string());
    }
    ExitCode::from(if error.kind() == ErrorKind::Input { BAD_INPUT } else { FAILED })
}

/// A line on stderr. A closed terminal must not end a run, so failures are ignored.
fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn print_json_error(message: &str) {
    let _ = writeln!(io::stdout(), "{:#}", json!({ "error": message }));
}

/// A run survives being killed at any instant, so there is nothing to wind down.
#[cfg(unix)]
fn exit_when_interrupted(json: bool) {
    use signal_hook::consts::{SIGINT, SIGTERM};

    // Without a handler the signal still ends the process, only silently.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        if signals.forever().next().is_some() {
            let message = "interrupted; finished tasks are kept, and the same command resumes";
            log(&format!("\n{message}"));
            if json {
                print_json_error(message);
            }
            std::process::exit(INTERRUPTED.into());
        }
    });
}

#[cfg(not(unix))]
fn exit_when_interrupted(_json: bool) {}
