//! Pins the text and the JSON of every command. `INSTA_UPDATE=always cargo test snapshots` accepts a change.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use crate::support::{RING, Sandbox};

const PELL_TILE: &str = "..XX../.XX.../..XO../..XXO./OOO.X./O....O";
const HEYAWAKE: &str = "https://puzz.link/p?heyawake/6/6/lll155007rs12222j";
const APAD_SOLUTION: &str = "*PPPVN./ZZPPVN./*ZVVVNN/YZZRRRN/YUURRRL/YYULLLL/YUU....";

/// What a shell would show of some commands.
struct Transcript {
    sandbox: Sandbox,
    text: String,
}

impl Transcript {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("ring.txt", RING);
        Self { sandbox, text: String::new() }
    }

    /// Progress goes to stderr and holds times, so stderr is shown only when a command fails.
    fn output(&self, line: &str) -> String {
        let mut command = self.sandbox.command("");
        command.args(shlex::split(line).unwrap()).env("COLUMNS", "100");
        let output = command.output().unwrap();
        let mut shown = String::from_utf8(output.stdout).unwrap();
        if !output.status.success() {
            shown += &String::from_utf8(output.stderr).unwrap();
            writeln!(shown, "[exit {}]", output.status.code().unwrap()).unwrap();
        }
        let folder = self.sandbox.path("");
        let folder = folder.to_str().unwrap().trim_end_matches('/');
        shown.replace(folder, "FOLDER").replace(crate::support::BINARY, "POLYCENSUS")
    }

    fn show(&mut self, line: &str) {
        let output = self.output(line);
        writeln!(self.text, "$ polycensus {line}\n{output}").unwrap();
    }

    fn show_both_forms(&mut self, lines: &[&str]) {
        for line in lines {
            self.show(line);
            self.show(&format!("{line} --json"));
        }
    }

    /// For answers that hold times and sizes of this machine: only their words are pinned.
    fn show_words(&mut self, line: &str) {
        for line in [line.to_owned(), format!("{line} --json")] {
            let output = self.output(&line);
            writeln!(self.text, "$ polycensus {line}").unwrap();
            for row in output.lines() {
                writeln!(self.text, "{}", without_measures(row)).unwrap();
            }
        }
    }

    /// A drawing or a page is too long to read here, so its hash stands for it.
    fn show_file(&mut self, name: &str) {
        let mut text = fs::read_to_string(self.sandbox.path(name)).unwrap();
        if let Some(start) = text.find("Time per stage") {
            let length = text[start..].find("</table>").unwrap();
            text.replace_range(start..start + length, "");
        }
        let hash = blake3::hash(text.as_bytes());
        writeln!(self.text, "{name}: {}\n", &hash.to_hex()[..16]).unwrap();
    }
}

fn without_measures(row: &str) -> String {
    const UNITS: &[&str] =
        &["ms", "s", "min", "h", "B", "kB", "MB", "GB", "TB", "KiB", "MiB", "GiB"];
    let mut words = Vec::new();
    for word in row.split_whitespace() {
        let is_unit = UNITS.contains(&word.trim_end_matches([',', '.', ';', ')']));
        let is_number = word.contains(|symbol: char| symbol.is_ascii_digit());
        let is_hedge = ["under", "thread", "threads"].contains(&word.trim_end_matches(','));
        if !is_unit && !is_number && !is_hedge {
            words.push(word);
        }
    }
    words.join(" ")
}

fn command_paths(command: &clap::Command, path: &str, paths: &mut BTreeSet<String>) {
    for subcommand in command.get_subcommands() {
        let path = format!("{path}{} ", subcommand.get_name());
        command_paths(subcommand, &path, paths);
        paths.insert(path);
    }
}

#[test]
fn help() {
    let mut transcript = Transcript::new();
    let mut paths = BTreeSet::from([String::new()]);
    command_paths(&polycensus::internals::command(), "", &mut paths);
    for path in paths {
        transcript.show(&format!("{path}--help"));
    }
    transcript.show_both_forms(&["list", "pel", "pell 6x6", "calendar route Jan 1 Jan 6"]);
    transcript.show_both_forms(&["slide solve 1 2 3 --nothing", "pack count a b", "man --out man"]);
    for (line, file) in [("man", "man.1"), ("completions bash", "complete.bash")] {
        transcript.sandbox.write(file, transcript.output(line));
        transcript.show_file(file);
    }
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn runs() {
    let mut transcript = Transcript::new();
    transcript.show_both_forms(&[
        "run pell pell-9x5 pell-count --set board=5x3",
        "run pell-puzzles --set count=20",
        "run packing --set puzzle=ring.txt",
        "run sliding --set board=3x2",
        "run latin --set order=4",
        "run dynasty --set board=4x3",
        "run pel",
        "run pell --set board=4x4",
        "status nowhere",
        "reproduce latin.4 pell.3x2 ring dynasty.3x3 sliding.2x2",
        "reproduce nothing",
    ]);
    let names = [
        "pell",
        "pell-9x5",
        "pell-count",
        "pell-puzzles",
        "packing",
        "sliding",
        "latin",
        "dynasty",
    ];
    for name in names {
        transcript.show_both_forms(&[&format!("verify data/runs/{name}")]);
        transcript.show(&format!("report data/runs/{name} --out {name}.html"));
        transcript.show_file(&format!("{name}.html"));
        transcript.show_file(&format!("data/runs/{name}/views.sql"));
        for table in transcript.sandbox.summary(name)["rows"].as_object().unwrap().keys() {
            transcript.show(&format!("export data/runs/{name} {table} --limit 2"));
        }
    }
    transcript.show_both_forms(&[
        "report data/runs/latin",
        "export data/runs/pell tilings --limit 2 --format jsonl",
        "export data/runs/pell tilings --out tilings.csv",
        "export data/runs/pell tiling",
        "pell show data/runs/pell 12 --variant 5",
        "pack components data/runs/packing",
        "submit pell --set board=7x3 --parts 2 --out cluster --dry-run",
    ]);
    transcript.show_words("status data/runs/pell");
    transcript
        .show_words("plan pell latin --set board=7x3 --threads 2 --memory 1GiB --out planned");
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn pell() {
    let mut transcript = Transcript::new();
    transcript.show_both_forms(&[
        &format!("pell solve {PELL_TILE} --svg solved.svg"),
        "pell solve ..XX../.XX.../..XO../..XXO./OOO.O./X....O",
        "pell solve X.O/XOX",
        "pell solve XXX/..O",
        "pell explain X.O/XOX",
        "pell show X.O/XOX",
        "pell generate --board 5x3 --seed 1",
        "pell generate --board 7x4 --grade hard --seed 2 --count 2 --html set.html",
        "pell daily 2027-01-04",
        "pell variants 333/221",
        "pell variants 55555/44443/12233",
    ]);
    transcript.show(&format!("pell explain {PELL_TILE} --svg steps.svg"));
    transcript.show("pell variants 777888/745558/742258/741358/743368/666668");
    for file in ["solved.svg", "set.html", "steps.svg"] {
        transcript.show_file(file);
    }
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn packing() {
    let mut transcript = Transcript::new();
    transcript.sandbox.write("small.txt", "###\n###\n\npieces L3*2\n");
    transcript.sandbox.write("window.txt", "###\n###\n###\n\npieces L3*2 I2\n");
    let solved = transcript.sandbox.json(0, "pack solve ring.txt --limit 2");
    let [from, to] =
        [0, 1].map(|index| solved["configurations"][index].as_str().unwrap().to_owned());
    transcript.show_both_forms(&[
        "pack count ring.txt",
        "pack count pentomino-3x20",
        "pack count pentomino",
        "pack solve ring.txt --limit 2 --svg ring.svg",
        "pack complete small.txt",
        "pack complete window.txt",
        &format!("pack moves ring.txt '{from}'"),
        &format!("pack route ring.txt '{from}' '{to}'"),
        "pack components ring.txt",
        "pack graphml ring.txt --component 0 --out ring.graphml",
        "pack export small.txt",
        "calendar solve Jan 4",
        "calendar solve Fri Jul 25 --puzzle weekday --hint 2",
        "calendar solve Feb 30",
        "calendar route 'Jan 1' 'Jan 2'",
    ]);
    transcript.show(&format!("pack moves apad '{APAD_SOLUTION}'"));
    transcript.show("calendar year");
    for (line, file) in [
        ("calendar year --json", "year.json"),
        ("calendar tour", "tour.txt"),
        ("calendar tour --json", "tour.json"),
    ] {
        transcript.sandbox.write(file, transcript.output(line));
        transcript.show_file(file);
    }
    transcript.show_file("ring.svg");
    transcript.show_file("ring.graphml");
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn cover() {
    let mut transcript = Transcript::new();
    transcript.sandbox.write("small.dlx", "a b | c\na c\nb c\na\nb\n");
    transcript.sandbox.write("bad.dlx", "a b\na z\n");
    transcript.show_both_forms(&[
        "cover count small.dlx",
        "cover solve small.dlx --limit 2",
        "cover count bad.dlx",
    ]);
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn sliding() {
    let mut transcript = Transcript::new();
    transcript.sandbox.write("batch.txt", "123/456/708\n213/456/780\n");
    transcript.show_both_forms(&[
        "slide check 134/802/765",
        "slide check '1 2/2 0'",
        "slide check batch.txt",
        "slide solve 134/802/765 --goal 123/804/765",
        "slide solve 450/123",
        "slide solve 450/123 --quick",
        "slide solve batch.txt",
        "slide scramble --board 3x3 --count 2 --seed 1",
    ]);
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn latin() {
    let mut transcript = Transcript::new();
    transcript.show_both_forms(&[
        "latin check 'A1 B2 C3/B3 C1 A2/C2 A3 B1'",
        "latin check 'A1 A2/B1 B2'",
        "latin complete 'A1 B2 C3/.. .. ../.. .. ..'",
        "latin explain 'A1 B2 C3/B3 .. ../.. .. ..'",
        "latin generate --seed 7",
        "latin construct 4",
        "latin construct 6",
    ]);
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn dynasty() {
    let mut transcript = Transcript::new();
    transcript.show_both_forms(&[
        &format!("dynasty solve {HEYAWAKE} --svg solved.svg"),
        "dynasty solve https://puzz.link/p?heyawake/5/5/16cge00e05",
        "dynasty solve https://puzz.link/p?heyawake/3/3",
        "dynasty solve 51x50",
        "dynasty ledger '...../.#.#./..#../.#.#./.....' --region R2C2-R4C4",
        "dynasty bound 8x10",
        "dynasty max 5x5",
        "dynasty generate --board 5x5 --seed 2 --solutions",
        "dynasty solve AAB/AAB/CCB/A=2/B=0 --explain",
    ]);
    transcript.show_file("solved.svg");
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn site() {
    let mut transcript = Transcript::new();
    transcript.show("site --out games --date 2027-01-04 --days 0 --json");
    for page in ["index", "pell", "calendar", "corner-place", "sliding", "heyawake"] {
        transcript.show_file(&format!("games/{page}.html"));
    }
    insta::assert_snapshot!(transcript.text);
}
