//! The command line: flags in, text or JSON out. The one place that picks an exit status.

mod args;
mod calendar;
mod cover;
mod dynasty;
mod help;
mod inspect;
mod interrupt;
mod job;
mod latin;
mod pack;
mod pell;
mod progress;
mod publish;
mod question;
mod reproduce;
mod run;
mod slide;
mod submit;
mod travel;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::FromArgMatches;
use clap::error::ErrorKind as Usage;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind};
use crate::units::shell_words;
use args::{Arguments, Command};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// What a command has to say, in both forms.
struct Answer {
    text: String,
    /// Null if the command has streamed its answer already.
    json: Value,
    /// Not 0 if the answer is that there is damage.
    status: u8,
}

impl Answer {
    fn new(text: String, json: Value) -> Self {
        Self { text, json, status: 0 }
    }

    fn printed(self, json: bool) -> String {
        if json && !self.json.is_null() { format!("{:#}\n", self.json) } else { self.text }
    }

    fn unknown() -> Self {
        Self::new("Unknown: time ran out.\n".to_owned(), json!({ "verdict": "unknown" }))
    }
}

pub fn main() -> ExitCode {
    let arguments = match help::command()
        .try_get_matches()
        .and_then(|given| Arguments::from_arg_matches(&given))
    {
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
                match std::env::args_os().nth(1).as_deref().and_then(|command| command.to_str()) {
                    Some("submit") => log(
                        "Options for sbatch follow --, as in: polycensus submit pell --parts 8 -- --time=60",
                    ),
                    Some("calendar") => log(
                        "A route's dates go in quotes: polycensus calendar route \"Jan 1\" \"Jan 6\"",
                    ),
                    Some("pell") => log(
                        "A board with spaces goes in quotes. For the census: polycensus run pell",
                    ),
                    Some("slide" | "latin" | "dynasty") => {
                        log("A board with spaces goes in quotes, or in a file.")
                    }
                    Some(
                        "status" | "verify" | "cover" | "pack" | "report" | "export" | "site"
                        | "list" | "reproduce" | "completions" | "man",
                    ) => {}
                    _ => log(
                        "A pipeline and its settings go like this: polycensus run pell --set board=7x3",
                    ),
                }
            }
            return ExitCode::from(BAD_INPUT);
        }
    };
    let (json, is_run) =
        (arguments.json, matches!(arguments.command, Command::Run(_) | Command::Reproduce(_)));
    if !is_run {
        interrupt::watch_signals(None, json);
    }
    let was_terminal = io::stdout().is_terminal();
    let answer = match arguments.command {
        Command::Run(run) => run::execute(&run, json),
        Command::Plan(plan) => inspect::plan(&plan),
        Command::Submit(submit) => submit::execute(&submit),
        Command::Status { run } => inspect::status(&run),
        Command::Verify(verify) => inspect::verify(&verify),
        Command::Report(report) => publish::report(&report),
        Command::Export(export) => publish::export(&export, json),
        Command::Site(site) => publish::site(&site),
        Command::List => help::list(),
        Command::Reproduce(reproduce) => reproduce::execute(&reproduce, json),
        Command::Completions { shell } => Ok(help::completions(shell)),
        Command::Man { out } => help::man(out.as_deref()),
        Command::Cover(cover) => cover::execute(&cover),
        Command::Calendar(calendar) => calendar::execute(&calendar, json),
        Command::Pell(pell) => pell::execute(&pell, json),
        Command::Slide(slide) => slide::execute(&slide, json),
        Command::Latin(latin) => latin::execute(&latin, json),
        Command::Dynasty(dynasty) => dynasty::execute(&dynasty, json),
        Command::Pack(pack) => pack::execute(&pack, json),
    };
    interrupt::claim_ending();
    let printed = answer.and_then(|answer| {
        let (status, text) = (answer.status, answer.printed(json));
        match io::stdout().write_all(text.as_bytes()) {
            // A pipe or terminal that has been closed wants no answer.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe && !was_terminal => {
                Err(Error::system(format!("cannot print the result: {cause}")))
            }
            _ => Ok(status),
        }
    });
    ExitCode::from(printed.unwrap_or_else(|error| {
        print_error(&error, json);
        match error.kind() {
            ErrorKind::Input => BAD_INPUT,
            ErrorKind::Interrupted => INTERRUPTED,
            ErrorKind::System | ErrorKind::Damage => FAILED,
        }
    }))
}

fn print_error(error: &Error, json: bool) {
    if error.kind() == ErrorKind::Interrupted {
        let words: Vec<String> =
            std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
        log(&format!("\n{error}:\n  {}", shell_words(words.iter().map(String::as_str))));
    } else {
        log(&format!("error: {error}"));
    }
    if json {
        print_json_error(&error.to_string());
    }
}

/// A line on stderr. A closed terminal must not end a run, so failures are ignored.
fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn print_json_error(message: &str) {
    let _ = writeln!(io::stdout(), "{:#}", json!({ "error": message }));
}
