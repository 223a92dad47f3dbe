//! Commands and runs on cubes, hexagons and triangles.

use serde_json::json;

use crate::support::{Sandbox, assert_contains};

/// Each has a window, or several.
const SMALL_PUZZLES: [&str; 5] = [
    "board 3x2x2\n\npieces C4_5 L4 L3",
    "grid hex\n\n # #\n# # #\n # #\n\npieces H3_2 H3_3",
    "grid triangle\n\nboard 3x2\n\npieces T4_1 T4_2 T3_1",
    "grid cube\n\n##+|+##\n###|##+\n\npieces L4 L3 I2 I1",
    "##+\n#++\n\npieces L3 I2",
];

#[test]
fn the_published_figures_of_other_grids_are_reproduced() {
    let names =
        "soma hexiamond-6x6 hexiamond-4x9 tetrahex-4x7 hexagon-19 pentomino-2x3x10 pentomino-2x5x6";
    let answer = Sandbox::new().json(0, &format!("reproduce {names}"));
    assert_eq!((&answer["differ"], &answer["skipped"]), (&json!(0), &json!(0)));
    assert!(answer["agree"].as_u64().unwrap() > 20);
}

#[test]
fn the_large_built_in_solids_have_their_published_classes() {
    let sandbox = Sandbox::new();
    for (name, classes, symmetries) in [("bedlam", 19_186, 24), ("pentomino-3x4x5", 3_940, 8)] {
        let expected = json!({ "configurations": classes * symmetries, "classes": classes, "symmetries": symmetries });
        assert_eq!(sandbox.json(0, &format!("pack count {name}")), expected);
    }
}

#[test]
fn the_hexagonal_calendar_has_its_authors_counts() {
    let sandbox = Sandbox::new();
    // From sh1ura/daily-hex-puzzle.
    for (date, solutions) in [("Sun Jan 1", 808), ("Mon Jan 2", 1_391), ("Tue Jan 3", 825)] {
        let answer = sandbox.json(0, &format!("calendar solve {date} --puzzle hex-calendar"));
        assert_eq!(answer["solutions"], solutions);
    }
}

#[test]
fn every_grid_has_a_run_that_verifies_and_a_report_and_routes() {
    for text in SMALL_PUZZLES {
        let sandbox = Sandbox::new();
        sandbox.write("puzzle.txt", text);
        sandbox.run("packing --set puzzle=puzzle.txt");
        let run = "data/runs/packing";
        sandbox.digest(run);
        sandbox.expect(0, &format!("report {run} --out report.html"));
        let shape = if text.starts_with("##") { "<rect" } else { "<polygon" };
        assert_contains(&sandbox.read("report.html"), shape);

        let counted = sandbox.json(0, "pack count puzzle.txt");
        assert_eq!(sandbox.json(0, &format!("pack count {run}")), counted);
        assert_eq!(sandbox.json(0, "pack count puzzle.txt --method sweep"), counted);
        assert_eq!(
            sandbox.summary("packing")["figures"]["configurations"],
            counted["configurations"]
        );
        sandbox.write("problem.dlx", sandbox.stdout(0, "pack export puzzle.txt"));
        assert_eq!(
            sandbox.json(0, "cover count problem.dlx")["solutions"],
            counted["configurations"]
        );
        assert_eq!(
            sandbox.json(0, &format!("pack components {run}")),
            sandbox.json(0, "pack components puzzle.txt")
        );

        let rows = sandbox.json(0, &format!("export {run} configurations"))["rows"].take();
        let edge = sandbox.json(0, &format!("export {run} edges --limit 1"))["rows"][0].take();
        let board_of = |end: &str| {
            let row =
                rows.as_array().unwrap().iter().find(|row| row["configuration_id"] == edge[end]);
            row.unwrap()["board"].as_str().unwrap().to_owned()
        };
        let route = sandbox
            .json(0, &format!("pack route {run} {} {}", board_of("source"), board_of("target")));
        assert_eq!(route["moves"], 1, "{text}");
        assert_eq!(route["steps"][0]["configuration"], board_of("target"));
    }
}

#[test]
fn a_listing_with_ranges_verifies_on_every_grid() {
    for text in [
        "board 2x2x2\n\npieces dominoes*any",
        "grid hex\n\nboard 3x2\n\nwindows any\n\npieces trihexes*0..1",
        "grid triangle\n\n^v^++\nv^v\n\npieces diamonds*any",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("puzzle.txt", text);
        sandbox.run("packing packing-count --set puzzle=puzzle.txt --set max_swap=0");
        sandbox.digest("data/runs/packing");
        sandbox.digest("data/runs/packing-count");
        let listed = sandbox.summary("packing")["figures"]["configurations"].take();
        assert!(listed.as_u64().unwrap() > 1);
        assert_eq!(listed, sandbox.summary("packing-count")["figures"]["configurations"]);
    }
}

#[test]
fn three_sides_put_square_pieces_in_a_box() {
    // OEIS A006253 and A004003.
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(0, "pack count dominoes --board 2x2x5")["configurations"], 450);
    assert_eq!(sandbox.json(0, "pack count dominoes --board 4x4x1")["configurations"], 36);
    // MacMahon's count of the lozenge tilings of a hexagon of side 2.
    sandbox.write(
        "hexagon.txt",
        "grid triangle\n\n ^v^v^\n^v^v^v^\nv^v^v^v\n v^v^v\n\npieces diamonds*any",
    );
    assert_eq!(sandbox.json(0, "pack count hexagon.txt")["configurations"], 20);
}

#[test]
fn cells_have_their_documented_indices() {
    let sandbox = Sandbox::new();
    for (text, cells) in [
        ("grid cube\n\n#.|##\n..|.#\n\npieces I1*3", ["0", "4", "5", "7"]),
        ("grid hex\n\n # #\n# #\n\npieces H1_1*3", ["1", "3", "4", "6"]),
        ("grid triangle\n\nv^v\n v\n\npieces T1_1*3", ["0", "1", "2", "4"]),
    ] {
        sandbox.write("puzzle.txt", text);
        let answer = sandbox.json(0, "pack complete puzzle.txt");
        assert!(answer["by_window"].as_object().unwrap().keys().eq(cells), "{answer}");
    }
}

#[test]
fn a_drawing_from_the_terminal_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("tall.txt", "board 2x2x14\n\npieces O4*14");
    sandbox.write("tips.txt", "grid triangle\n\n ^ ^\n^v^v^\nv v v\n\npieces moniamonds*any");
    for puzzle in ["soma", "hexiamond-6x6", "hex-calendar", "tall.txt", "tips.txt"] {
        sandbox
            .write("drawn.txt", sandbox.stdout(0, &format!("pack solve {puzzle} --svg drawn.svg")));
        assert_contains(&sandbox.read("drawn.svg"), "<polygon");
        let first = sandbox.json(0, &format!("pack solve {puzzle}"));
        let again = sandbox.json(0, &format!("pack solve {puzzle} drawn.txt"));
        assert_eq!(again["solutions"], 1);
        assert_eq!(again["configurations"], first["configurations"]);
    }
}

#[test]
fn the_drawings_for_the_terminal_stay_as_they_are() {
    let sandbox = Sandbox::new();
    let mut drawings = String::new();
    for text in &SMALL_PUZZLES[..3] {
        sandbox.write("puzzle.txt", text);
        drawings += &sandbox.stdout(0, "pack solve puzzle.txt");
        drawings += &sandbox.stdout(0, "pack complete puzzle.txt");
    }
    insta::assert_snapshot!(drawings);
}
