//! What a command says beside its answer: warnings, errors and its exit status.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::json;

use crate::error::{Error, ErrorKind};
use crate::text::units::shell_words;

// The exit statuses other than 0.
pub const FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const INTERRUPTED: u8 = 130;

/// Writes a line on stderr. A closed terminal must not end a run, so failures are ignored.
pub fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(warning: impl Display) {
    log(&format!("warning: {warning}"));
}

/// Writes the error on stderr, and also on stdout if the answer was to be JSON.
pub fn print_error(error: &Error, is_json: bool) {
    if error.kind() == ErrorKind::Interrupted {
        log(&format!("\n{error}:\n  {}", command_line()));
    } else {
        log(&format!("error: {error}"));
    }
    if is_json {
        print_json_error(&error.to_string());
    }
}

pub fn print_json_error(message: &str) {
    let _ = writeln!(io::stdout(), "{:#}", json!({ "error": message }));
}

/// The command that started this process, as it would be typed again.
fn command_line() -> String {
    let words: Vec<String> =
        super::invocation::words().iter().map(|word| word.to_string_lossy().into_owned()).collect();
    shell_words(words.iter().map(String::as_str))
}
