//! What the program says of itself: examples in its help, completions and man pages.

use std::io::{self, Write};

use clap::{Command, CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use serde::Serialize;

use super::commands::{Arguments, CensusCommand, ShellCommand};
use crate::command::answer::Answer;
use crate::command::output::{OutputFile, OutputFolder};
use crate::error::Result;
use crate::registry::{commands, registry};

const EXAMPLES: &str = include_str!("examples.txt");

/// Every example, from the commands that know no puzzle and from the puzzles' own.
pub fn examples() -> Vec<&'static str> {
    let mut lines: Vec<&str> = EXAMPLES.lines().collect();
    for puzzle_command in commands() {
        lines.extend(puzzle_command.examples.lines());
    }
    lines
}

/// The examples that start with `path`, which is a command in full, such as `polycensus run`.
fn examples_of<'a>(path: &str, examples: &[&'a str]) -> Vec<&'a str> {
    let start = format!("{path} ");
    examples.iter().copied().filter(|line| *line == path || line.starts_with(&start)).collect()
}

/// A command shows the first example of each of its subcommands, or if it has none, all of its own.
fn with_examples(command: Command, path: &str, examples: &[&str]) -> Command {
    let path_of = |subcommand: &Command| format!("{path} {}", subcommand.get_name());
    let mut shown = Vec::new();
    if command.has_subcommands() {
        for subcommand in command.get_subcommands() {
            shown.extend(examples_of(&path_of(subcommand), examples).first());
        }
    } else {
        shown = examples_of(path, examples);
    }
    let mut after_help = format!("Examples:\n  {}", shown.join("\n  "));
    if let Some(more) = command.get_after_help() {
        after_help += &format!("\n\n{more}");
    }
    command.after_help(after_help).mut_subcommands(|subcommand| {
        let path = path_of(&subcommand);
        with_examples(subcommand, &path, examples)
    })
}

/// The definition of the whole command line.
pub fn command() -> Command {
    let mut command = CensusCommand::augment_subcommands(Arguments::command());
    for puzzle_command in commands() {
        command = command.subcommand((puzzle_command.define)());
    }
    command = ShellCommand::augment_subcommands(command);
    command = command.subcommand_required(true).arg_required_else_help(true);
    with_examples(command, "polycensus", &examples())
}

/// A script that completes commands and flags in a shell.
#[derive(Serialize)]
pub struct Completions {
    script: String,
}

pub fn completions(shell: Shell) -> Completions {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "polycensus", &mut script);
    Completions { script: String::from_utf8_lossy(&script).into_owned() }
}

impl Answer for Completions {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.script.as_bytes())
    }

    fn json(&self) -> impl Serialize {
        self
    }
}

/// The man page of the whole program.
#[derive(Serialize)]
pub struct ManPage {
    page: String,
}

pub fn man_page() -> ManPage {
    let mut page = Vec::new();
    Man::new(command()).render(&mut page).expect("memory takes any write");
    ManPage { page: String::from_utf8_lossy(&page).into_owned() }
}

impl Answer for ManPage {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.page.as_bytes())
    }

    fn json(&self) -> impl Serialize {
        self
    }
}

#[derive(Serialize)]
pub struct WrittenManPages {
    /// The page of the whole program.
    file: String,
}

/// Writes a page for the program and for each command, if all of them may be written.
pub fn write_man_pages(folder: &OutputFolder) -> Result<WrittenManPages> {
    let mut program = command().disable_help_subcommand(true);
    program.build();
    let mut pages = Vec::new();
    collect_pages(&program, &mut pages);

    let mut files: Vec<OutputFile> = Vec::new();
    for page in &pages {
        files.push(folder.file(registry(), &page.get_filename())?);
    }
    for (page, file) in pages.iter().zip(&files) {
        file.write(|out| page.render(out))?;
    }
    Ok(WrittenManPages { file: files[0].display().to_string() })
}

fn collect_pages(command: &Command, pages: &mut Vec<Man>) {
    pages.push(Man::new(command.clone()));
    for subcommand in command.get_subcommands() {
        collect_pages(subcommand, pages);
    }
}

impl Answer for WrittenManPages {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Wrote {}, and a page for each command.", self.file)
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
