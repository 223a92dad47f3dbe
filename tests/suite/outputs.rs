//! No output destroys an input, a run or an earlier good file.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use crate::support::{RING, Sandbox, assert_contains, repository_file};

const RUN: &str = "data/runs/packing";

/// For each command that writes, arguments that make it do so.
const WRITERS: &[(&str, &str)] = &[
    ("run", "latin --set order=3"),
    ("plan", "latin --set order=3"),
    ("submit", "latin --set order=3 --parts 2 --dry-run"),
    ("report", RUN),
    ("export", "data/runs/packing edges --format csv"),
    ("reproduce", "pell.3x2"),
    ("site", "--days 0"),
    ("man", ""),
    ("calendar solve", "Jan 4"),
    ("calendar route", "Jan1 Jan6"),
    ("calendar tour", ""),
    ("publish", "data/runs/packing --licence CC0-1.0 --author Anon"),
    ("pack design", "mine.txt A"),
    ("pack sheet", "mine.txt"),
    ("pack show", "data/runs/packing 0"),
    ("pack find", "data/runs/packing mine.txt"),
    ("pack solve", "mine.txt"),
    ("pack sample", "mine.txt"),
    ("pack moves", "dominoes.txt AA/BB"),
    ("pack route", "dominoes.txt AA/BB AB/AB"),
    ("pack graphml", "mine.txt"),
    ("pell solve", "X.O/XOX"),
    ("pell explain", "X.O/XOX"),
    ("pell show", "X.O/XOX"),
    ("pell generate", "--seed 1"),
    ("pell daily", ""),
    ("latin explain", "12/2."),
    ("latin generate", "--order 4 --seed 1"),
    ("dynasty generate", "--board 5x5 --seed 0"),
    ("dynasty solve", "3x3"),
    ("dynasty max", "3x3"),
];

fn with_a_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", RING);
    sandbox.write("dominoes.txt", "##\n##\n\npieces I2*2\n");
    sandbox.run("packing --set puzzle=mine.txt --set max_swap=1");
    sandbox
}

/// The command's name and the flag, for every flag that takes a file or a folder.
fn output_flags(command: &clap::Command, name: &str) -> Vec<(String, String)> {
    let mut flags = Vec::new();
    for argument in command.get_arguments() {
        let value_names = argument.get_value_names().unwrap_or_default();
        let takes_path = value_names.iter().any(|name| name == "FILE" || name == "DIR");
        if takes_path && let Some(flag) = argument.get_long() {
            flags.push((name.to_owned(), flag.to_owned()));
        }
    }
    for subcommand in command.get_subcommands() {
        let name = format!("{name} {}", subcommand.get_name());
        flags.extend(output_flags(subcommand, name.trim()));
    }
    flags
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, fault: &str) {
    let before = sandbox.snapshot();
    let (stdout, stderr) = sandbox.expect(2, arguments);
    assert!(stderr.contains(fault), "{arguments}: {stderr}");
    assert_eq!(stdout, "", "{arguments}");
    assert!(sandbox.snapshot() == before, "{arguments} changed a file");
}

#[test]
fn every_output_flag_of_every_command_keeps_out_of_a_run() {
    let sandbox = with_a_run();
    let flags = output_flags(&polycensus::internals::command(), "");
    assert!(flags.len() >= WRITERS.len(), "some flags were not found");
    for (command, flag) in flags {
        let writer = WRITERS.iter().find(|(name, _)| *name == command);
        let (_, arguments) = writer.unwrap_or_else(|| panic!("add {command} to WRITERS"));
        for place in ["edges/part-00000.parquet", "edges"] {
            let line = format!("{command} {arguments} --{flag} {RUN}/{place}");
            assert_refused(&sandbox, &line, "the run's own files");
        }
    }
}

#[test]
fn every_part_of_a_run_is_protected_and_the_rest_of_its_folder_is_free() {
    let sandbox = with_a_run();
    for place in [
        "summary.json",
        "TABLES.md",
        "views.sql",
        "checkpoints/manifest.json",
        "checkpoints/new/a.svg",
        "logs/run.log",
        "report",
        "catalogue/a.svg",
        "EDGES/a.svg",
        "report/../edges/part-00000.parquet",
        "missing/deeper/../../summary.json",
    ] {
        let line = format!("pell show X.O/XOX --svg {RUN}/{place}");
        assert_refused(&sandbox, &line, "the run's own files");
    }
    let digest = sandbox.digest(RUN);
    for place in ["a.svg", "report/a.svg", "pictures/a.svg", "edges/../b.svg"] {
        sandbox.expect(0, &format!("pell show X.O/XOX --svg {RUN}/{place}"));
        assert!(sandbox.read(&format!("{RUN}/{place}")).starts_with("<svg"), "{place}");
    }
    assert_eq!(sandbox.digest(RUN), digest);
}

#[test]
fn a_table_that_is_still_to_come_and_a_run_without_its_manifest_are_protected() {
    let sandbox = Sandbox::new();
    sandbox.run("pell --set board=5x3 --stage placements");
    let line = "pell show X.O/XOX --svg data/runs/pell/variants/a.svg";
    assert_refused(&sandbox, line, "the run's own files");
    fs::remove_file(sandbox.output("pell/checkpoints/manifest.json")).unwrap();
    assert_refused(&sandbox, line, "the run's own files");
}

#[test]
fn the_library_starts_no_run_inside_another() {
    let sandbox = with_a_run();
    let before = sandbox.snapshot();
    let options = polycensus::RunOptions::new(sandbox.output("packing/edges"));
    let latin = polycensus::Pipeline::load("latin").unwrap();
    let error = polycensus::run(&[latin], &options, |_| {}).unwrap_err();
    assert_contains(&error.to_string(), "the run's own files");
    assert!(sandbox.snapshot() == before, "a file was changed");
}

#[test]
fn no_output_is_an_input_or_another_output() {
    let sandbox = with_a_run();
    sandbox.write("board.txt", "AA/BB");
    sandbox.write("calendar.txt", repository_file("data/puzzles/apad.txt"));
    fs::hard_link(sandbox.path("mine.txt"), sandbox.path("twin.txt")).unwrap();
    for arguments in [
        "pack solve mine.txt --svg mine.txt",
        "pack solve mine.txt --svg ./nowhere/../mine.txt",
        "pack solve mine.txt --svg twin.txt",
        "pack graphml mine.txt --out mine.txt",
        "pack moves dominoes.txt board.txt --svg board.txt",
        "calendar --puzzle calendar.txt solve Jan 4 --svg calendar.txt",
        "calendar solve Jan 4 --puzzle calendar.txt --svg calendar.txt",
        "pell generate --html a --svg a",
        "pell generate --html a/b --svg a",
        "pell generate --html new/a --svg new/../new/a",
    ] {
        assert_refused(&sandbox, arguments, "is used twice");
    }
    // A table's name is no file, so this may be repeated.
    for _ in 0..2 {
        sandbox.expect(0, "export data/runs/packing edges --out edges");
    }
}

#[test]
fn no_output_is_what_came_on_stdin_or_where_stdout_goes() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", RING);
    let line = "pack solve - --svg mine.txt";
    let file = File::open(sandbox.path("mine.txt")).unwrap();
    let redirected = sandbox.command(line).stdin(file).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));

    let mut piped = sandbox.command(line);
    let mut child = piped.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(RING.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(2));
    assert_eq!(sandbox.read("mine.txt"), RING);

    let file = File::create(sandbox.path("a.svg")).unwrap();
    let both = sandbox.command("pack solve mine.txt --svg a.svg").stdout(file).output().unwrap();
    assert_eq!(both.status.code(), Some(2));

    let file = File::create(sandbox.path("a.svg")).unwrap();
    let both = sandbox.command("pack solve mine.txt --svg a.svg").stderr(file).output().unwrap();
    assert_eq!(both.status.code(), Some(2));
}

#[test]
fn a_site_replaces_no_report() {
    let sandbox = with_a_run();
    sandbox.expect(0, &format!("report {RUN} --out pages/index.html"));
    assert_refused(&sandbox, "site --out pages", "not a page of an earlier site");
    assert_refused(&sandbox, &format!("site --out {RUN}/report"), "the run's own files");
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_search() {
    let sandbox = Sandbox::new();
    sandbox.write("folder/file", "");
    // The board is never read, or its fault would be named instead.
    assert_refused(&sandbox, "pell solve XXX --svg folder", "is a folder");
    let stderr = sandbox.stderr(1, "pell solve XXX --svg folder/file/a.svg");
    assert_contains(&stderr, "cannot write folder/file/a.svg");
}

#[test]
fn with_nothing_to_draw_it_says_that_no_file_was_written() {
    let sandbox = Sandbox::new();
    sandbox.write("none.txt", "###\n.#\n\npieces I2*2\n");
    let stderr = sandbox.stderr(0, "pack solve none.txt --svg a.svg");
    assert_contains(&stderr, "a.svg was not written");
    sandbox.write("a.svg", "earlier");
    let stderr = sandbox.stderr(0, "pack solve none.txt --svg a.svg");
    assert_contains(&stderr, "a.svg is left as it was");
}

#[test]
fn the_last_of_two_settings_wins_with_a_warning() {
    let sandbox = Sandbox::new();
    let stderr = sandbox.run("pell --set board=3x2 --set Board=5x2");
    assert_contains(&stderr, "board is set more than once; 5x2 is used, and not 3x2");
    assert_eq!(sandbox.summary("pell")["figures"]["tilings"], 104);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::files_under;

    #[test]
    fn links_lead_to_no_input_and_into_no_run() {
        let sandbox = with_a_run();
        let link = |target: &str, name: &str| symlink(target, sandbox.path(name)).unwrap();
        link("mine.txt", "soft.txt");
        link("data/runs/packing/edges", "table");
        link("data/runs/packing/edges/absent.svg", "dangling.svg");
        link("circle", "circle");
        fs::create_dir(sandbox.path("games")).unwrap();
        link("../data/runs/packing/summary.json", "games/pell.html");
        // A table that is kept on another disk.
        fs::rename(sandbox.output("packing/catalogue"), sandbox.path("moved")).unwrap();
        link("../../../moved", "data/runs/packing/catalogue");

        assert_refused(&sandbox, "pack solve mine.txt --svg soft.txt", "is used twice");
        assert_refused(&sandbox, "pack solve soft.txt --svg mine.txt", "is used twice");
        assert_refused(&sandbox, "pack solve mine.txt --svg circle", "circle of links");
        assert_refused(&sandbox, "site --out games", "the run's own files");
        for place in [
            "table/a.svg",
            "table/../summary.json",
            "dangling.svg",
            "data/runs/packing/catalogue/a",
        ] {
            let line = format!("pack solve mine.txt --svg {place}");
            assert_refused(&sandbox, &line, "the run's own files");
        }
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_says_why() {
        let sandbox = with_a_run();
        sandbox.write("out/good", "earlier");
        for arguments in [
            "pack graphml mine.txt --out",
            "pack solve mine.txt --limit 9 --svg",
            "report data/runs/packing --out",
            "export data/runs/packing edges --out",
            "pell generate --count 9 --html",
        ] {
            let mut command = sandbox.limited("-f 2", &format!("{arguments} out/good"));
            let output = command.output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(1), "{arguments}: {stderr}");
            assert_eq!(stderr.matches("cannot write").count(), 1, "{arguments}: {stderr}");
            assert_eq!(files_under(&sandbox.path("out")), [sandbox.path("out/good")]);
            assert_eq!(sandbox.read("out/good"), "earlier");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn if_one_of_two_outputs_fails_the_other_is_left_as_it_was() {
        let sandbox = Sandbox::new();
        sandbox.write("good", "earlier");
        for flags in ["--svg good --html /dev/full", "--svg /dev/full --html good"] {
            let stderr = sandbox.stderr(1, &format!("pell daily {flags}"));
            assert_contains(&stderr, "cannot write /dev/full");
            assert_eq!(sandbox.read("good"), "earlier");
        }
    }

    #[test]
    fn the_file_behind_dev_stdout_is_added_to() {
        let sandbox = Sandbox::new();
        let line = "pell show X.O/XOX --svg /dev/stdout";
        let mut file = File::create(sandbox.path("all.txt")).unwrap();
        file.write_all(b"before").unwrap();
        sandbox.command(line).stdout(file.try_clone().unwrap()).output().unwrap();
        file.write_all(b"after").unwrap();
        assert_eq!(sandbox.read("all.txt"), format!("before{}after", sandbox.stdout(0, line)));
    }

    #[test]
    fn a_replaced_file_keeps_its_link_and_its_permissions_and_a_pipe_is_written_through() {
        let sandbox = Sandbox::new();
        sandbox.write("real.svg", "earlier");
        let real = sandbox.path("real.svg");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.svg", sandbox.path("link.svg")).unwrap();
        sandbox.expect(0, "pell show X.O/XOX --svg link.svg");
        assert!(sandbox.path("link.svg").is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        let stdout = sandbox.stdout(0, "pell show X.O/XOX --svg /dev/stdout");
        assert!(stdout.starts_with(&sandbox.read("real.svg")));
    }
}
