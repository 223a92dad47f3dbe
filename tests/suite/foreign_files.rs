//! The files of BurrTools and of polycube.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use polycensus::packing::Puzzle;
use serde_json::json;

use crate::support::{Sandbox, assert_contains};

/// The shapes have the ids 0 to 4: a box, a box with a variable layer, a screw, a domino and a cube.
const SHAPES: &str = r##"<voxel x="2" y="2" z="2" type="0">########</voxel>
<voxel x="2" y="2" z="2" type="0">####++++</voxel>
<voxel x="2" y="2" z="2" name="Screw" type="0">##_#___#</voxel>
<voxel x="3" y="1" z="1" name="Rod" type="0">_##</voxel>
<voxel x="1" y="1" z="1" type="0">#</voxel>"##;

fn problem(attributes: &str, result: usize, pieces: &str) -> String {
    let solutions = r#"<solutions><solution><assembly>0 0 0 0</assembly></solution></solutions>"#;
    format!(
        "<problem state=\"0\"{attributes}>\n<shapes>{pieces}</shapes><result id=\"{result}\"/><bitmap/>{solutions}</problem>"
    )
}

fn xmpuzzle(problems: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n<gridType type=\"0\"/><colors/>\n\
         <shapes>{SHAPES}</shapes>\n<problems>{problems}</problems><comment>Q &amp; A</comment></puzzle>"
    )
}

fn two_screws() -> String {
    xmpuzzle(&problem("", 0, r#"<shape id="2" count="2"/>"#))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_problem_of_burr_tools_is_the_puzzle_that_one_would_draw() {
    let ranges = r#"<shape id="3" min="1" max="4"/><shape id="4" count="0"/>"#;
    let variable = "grid cube\n\n##|++\n##|++\n\n";
    for (foreign, own) in [
        (two_screws(), "board 2x2x2\n\npiece screw*2\n.#|.#\n##|..".to_owned()),
        (
            xmpuzzle(&problem(" maxHoles=\"0\"", 1, r#"<shape id="3" count="2"/><shape id="4"/>"#)),
            format!("{variable}piece rod*2\n##\n\npiece S5\n#"),
        ),
        (xmpuzzle(&problem("", 1, ranges)), format!("{variable}piece rod*1..4\n##")),
        (
            xmpuzzle(&problem(" maxHoles=\"2\"", 1, ranges)),
            format!("{variable}windows 0..2\n\npiece rod*1..4\n##"),
        ),
    ] {
        assert_eq!(parse(&foreign), parse(&own));
    }
}

#[test]
fn only_variable_cells_stay_open() {
    let sandbox = Sandbox::new();
    // Two dominoes fill the bottom layer in 2 ways. Three do so with one above in 8, and with two upright in 4.
    let problems =
        [(0, "count=\"3\""), (1, "count=\"2\""), (1, "min=\"2\" max=\"3\""), (1, "count=\"1\"")]
            .map(|(result, copies)| problem("", result, &format!("<shape id=\"3\" {copies}/>")));
    sandbox.write("many.xmpuzzle", gzip(xmpuzzle(&problems.concat()).as_bytes()));
    for (ending, expected) in [("", 0), ("#1", 0), ("#2", 2), ("#3", 14), ("#4", 0)] {
        assert_eq!(
            sandbox.json(0, &format!("pack count many.xmpuzzle{ending}"))["configurations"],
            expected
        );
    }
    let warnings = sandbox.stderr(0, "pack count many.xmpuzzle");
    assert_contains(&warnings, "the file has 4 puzzles, and this is the first");
    assert_contains(&warnings, "counts assemblies, and does not test whether they come apart");
    assert_contains(&sandbox.stderr(2, "pack count many.xmpuzzle#5"), "there is no puzzle #5");
    assert_contains(
        &sandbox.stderr(2, "pack solve many.xmpuzzle#2 --svg many.xmpuzzle"),
        "is used twice",
    );
}

#[test]
fn both_formats_serve_for_a_run() {
    let definition = "D:xDim=2:yDim=2:zDim=2\nL\nA B , B B\nA A , B A\n~L\n~D";
    for (name, bytes) in [
        ("a.xmpuzzle", gzip(two_screws().as_bytes())),
        ("b.xml", two_screws().into_bytes()),
        ("c.txt", definition.into()),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        sandbox.run(&format!("packing packing-count --set puzzle={name}"));
        sandbox.digest("data/runs/packing");
        for run in ["packing", "packing-count"] {
            assert_eq!(sandbox.summary(run)["figures"]["configurations"], json!(6), "{name}");
        }
    }
}

#[test]
fn what_burr_tools_has_and_we_lack_is_refused_by_name() {
    for (old, new, expected) in [
        (
            "<gridType type=\"0\"",
            "<gridType type=\"1\"",
            "line 3: BurrTools' grid of triangular prisms is not supported",
        ),
        ("<gridType type=\"0\"", "<gridType type=\"2\"", "grid of spheres"),
        (
            "##_#___#",
            "##12_#___#",
            "line 6, cell 2: this cell has a colour, and colour constraints are not supported",
        ),
        (
            "<bitmap/>",
            "<bitmap><pair piece=\"0\" result=\"0\"/></bitmap>",
            "line 10: this problem pairs colours",
        ),
        ("##_#___#", "#+_#___#", "line 6, cell 2: a piece cannot have a variable cell"),
        ("##_#___#", "#______#", "line 6, cell 8: this cell is not joined"),
        ("##_#___#", "##_#__#", "line 6: the shape gives 7 of the 8 cells"),
        ("##_#___#", "##_#___##", "line 6, cell 9: the shape's box has only 8 cells"),
        ("##_#___#", "##?#___#", "line 6, cell 3: '?' is not #"),
        ("##_#___#", "________", "line 6: the shape is empty"),
        ("x=\"2\"", "x=\"4000000000\"", "line 4: the shape gives 8 of the"),
        ("x=\"2\"", "x=\"0\"", "line 4, cell 1: the shape's box has only 0 cells"),
        ("x=\"2\"", "x=\"-2\"", "line 4: x=\"-2\" is not a whole number"),
        ("id=\"2\"", "id=\"9\"", "line 10: the file has no shape with the id 9"),
        ("count=\"2\"", "min=\"2\" max=\"1\"", "line 10: min is more than max"),
        ("count=\"2\"", "count=\"70000\"", "over the limit of 65,536"),
        ("<result id=\"0\"/>", "", "line 9: the problem has no result shape"),
        ("</puzzle>", "", "the file ends inside <puzzle>"),
        ("</problems>", "</problem>", "the XML is damaged"),
        ("puzzle", "svg", "line 2: this XML is not a BurrTools file"),
    ] {
        assert_contains(
            &two_screws().replace(old, new).parse::<Puzzle>().unwrap_err().to_string(),
            expected,
        );
    }
    assert_contains(&xmpuzzle("").parse::<Puzzle>().unwrap_err().to_string(), "no puzzle to solve");
}

#[test]
fn a_compressed_file_is_bounded_and_must_be_whole_but_its_comments_need_not_be_utf_8() {
    let sandbox = Sandbox::new();
    sandbox.write("bomb.xmpuzzle", gzip(&[b' '; 1 << 20]).repeat(1_000));
    assert_contains(
        &sandbox.stderr(2, "pack count bomb.xmpuzzle"),
        "unpacked: it is over the limit of 32 MiB",
    );
    sandbox
        .write("latin-1.xmpuzzle", gzip(&[two_screws().as_bytes(), b"<!-- R\xf6ver -->"].concat()));
    assert_eq!(sandbox.json(0, "pack count latin-1.xmpuzzle")["configurations"], 6);
    let whole = gzip(two_screws().as_bytes());
    sandbox.write("cut.xmpuzzle", &whole[..whole.len() - 9]);
    assert_contains(
        &sandbox.stderr(2, "pack count cut.xmpuzzle"),
        "cannot read cut.xmpuzzle, unpacked",
    );
}

#[test]
fn a_definition_for_polycube_is_the_puzzle_that_one_would_draw() {
    for (foreign, own) in [
        (
            "# Two screws\nD:xDim=2:yDim=2:zDim=2\nC:name=A:type=M:layout=0 0 0, 1 0 0, 1 1 0, 1 1 1\n\
             L # drawn\n. b , . b\nb b , . .\n~L\n~D\n",
            "board 2x2x2\n\npiece A\n.#|.#\n##|..\n\npiece B\n.#|.#\n##|..",
        ),
        (
            "D : xDim = 3 : yDim = 2 : zDim = 1 : oneSide\nL:stationary=* +\n* a a\n+ a b\n~L\n~D",
            "##\n##\n\npiece A one-sided\n##\n#\n\npiece B one-sided\n#",
        ),
        (
            "D:xDim=2:yDim=2:zDim=1\nC:name=x:type=S:layout=0 0 0\nC:name=+:layout=5 5 2, 5 6 2\nC:name=b:layout=0 0 0\n~D",
            "##\n.#\n\n#\n#\n\n#",
        ),
    ] {
        assert_eq!(parse(foreign), parse(own));
    }
}

#[test]
fn faults_in_a_definition_name_their_line() {
    let definition = "D:xDim=2:yDim=1:zDim=2\nC:name=A:type=M:layout=0 0 0, 1 0 0\nL\nB B\n~L\n~D";
    for (old, new, expected) in [
        ("\n~D", "", "line 1: no ~D closes this definition"),
        ("~L\n", "", "line 3: no ~L closes this layout"),
        ("D:x", "My puzzle\nD:x", "line 1: a definition for polycube starts with D:"),
        (":yDim=1", "", "line 1: the setting yDim is missing"),
        ("yDim=1", "yDim=99999", "line 1: 2x99999x2 is over the limit"),
        ("zDim=2", "zDim=2:oneSide", "line 1: with oneSide, the box and each piece have one layer"),
        ("type=M", "kind=M", "line 2: \"kind\" is not a setting here"),
        ("1 0 0", "1 0", "line 2, cell 2: a cell is three small whole numbers"),
        ("1 0 0", "0 0 0", "line 2, cell 2: piece A already has this cell"),
        ("1 0 0", "2 0 0", "line 2, cell 2: this cell is not joined"),
        (
            "M:layout=0 0 0",
            "S:layout=2 0 0",
            "line 2, cell 1: the stationary piece A is outside the box",
        ),
        ("B B", "A A", "line 4, cell 1: another piece is already named A"),
        ("L\nB", "L:stationary=C\nB", "line 3: the stationary piece C is not drawn"),
    ] {
        assert_contains(
            &definition.replace(old, new).parse::<Puzzle>().unwrap_err().to_string(),
            expected,
        );
    }
}
