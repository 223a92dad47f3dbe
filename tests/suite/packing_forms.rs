//! Packing puzzles, drawn boards and dates as people write them.

use polycensus::internals::packing::Puzzle;
use polycensus::packing;
use serde_json::{Value, json};

use crate::support::{Sandbox, repository_file};

fn built_in(name: &str) -> String {
    repository_file(&format!("data/puzzles/{name}.txt"))
}

fn cautions(text: &str) -> Vec<String> {
    let puzzle: Puzzle = text.parse().unwrap();
    puzzle.cautions(&puzzle.placements())
}

fn relabelled_weekdays(first_four: &str, last_three: &str) -> String {
    built_in("weekday").replace("Sun Mon Tue Wed", first_four).replace("Thu Fri Sat", last_three)
}

/// Reads `text` as some of the twelve pentominoes on 10x6, and draws them again.
fn drawn(text: &str) -> Result<String, String> {
    let puzzle = packing::Puzzle::built_in("pentomino-6x10").unwrap();
    match puzzle.partial(text) {
        Ok(partial) => Ok(partial.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn any_number_of_cells_may_have_a_blank_label() {
    let puzzle: Puzzle = "####\n\nlabels - A - -\n\n###".parse().unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|cell| puzzle.label(cell).map(|label| label.word())),
        [None, Some("a"), None, None]
    );
    assert_eq!(puzzle.to_string(), "####\n\nlabels - a - -\n\npiece 1\n###\n");

    // A cell more in each of the two top rows, and a domino to make up for them.
    let sandbox = Sandbox::new();
    let wider = built_in("apad").replace("######.", "#######") + "\npieces I2";
    let mut counts = Vec::new();
    for (june, december) in [("Jun -", "Dec -"), ("Jun x", "Dec y")] {
        sandbox.write("mine.txt", wider.replace("Jun", june).replace("Dec", december));
        let answer = sandbox.json(0, "calendar solve Mon Oct 6 --puzzle mine.txt");
        counts.push(answer["solutions"].as_u64().unwrap());
    }
    assert_eq!(counts[0], counts[1]);
    assert!(counts[0] > 7);
}

#[test]
fn a_weekday_is_refused_if_the_board_may_show_it_in_labels_that_are_not_read() {
    let sandbox = Sandbox::new();
    for (first_four, last_three) in [
        ("So Mo Di Mi", "Do Fr Sa"),
        ("Su Mo Tu We", "Th Fr Sa"),
        ("Sun Mon Tue Wed", "Thr Fri Sat"),
        ("- Mon Tue Wed", "Thu Fri -"),
    ] {
        sandbox.write("mine.txt", relabelled_weekdays(first_four, last_three));
        for question in ["solve Mon Jan 4", "solve 2027-01-04", "solve", "route mon,jan4 jan5"] {
            let error = sandbox.stderr(2, &format!("calendar {question} --puzzle mine.txt"));
            assert!(error.contains("cannot show the weekday"), "{error}");
            assert!(error.contains("are not read as weekdays"), "{error}");
        }
    }
}

#[test]
fn the_built_in_puzzles_draw_no_caution() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data/puzzles");
    for entry in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("built-in.txt", &text);
        assert_eq!(sandbox.expect(0, "pack export built-in.txt").1, "", "{text}");
    }
    for text in ["###\n\n##", "##.##\n\npieces fixed I2,\n one-sided I1*2", "###\n# #\n\npieces U"]
    {
        assert_eq!(cautions(text), [""; 0], "{text}");
    }
}

#[test]
fn a_puzzle_that_was_probably_not_meant_draws_a_caution() {
    let chessboard = "########\n".repeat(8);
    let mut with_commas = built_in("apad");
    for month in "Jan Feb Mar Apr May Jul Aug Sep Oct Nov".split(' ') {
        with_commas = with_commas.replace(month, &format!("{month},"));
    }
    for (text, expected) in [
        (chessboard + "\npieces I2", "the pieces leave 62 of the board's 64 cells open"),
        (built_in("apad-t").replace("Y T", "Y"), "leave 7 of the board's 43 cells open"),
        (built_in("weekday") + "I1", "with its weekday needs 3: no date can show"),
        (relabelled_weekdays("So Mo Di Mi", "Do Fr Sa"), "\"so mo di mi do fr sa\" are not read"),
        (with_commas, "the label \"jan,\" is not read as a month"),
        ("##\n##\n\n##\n// another\n##".into(), "line 5: the rows above and below this comment"),
        ("##\n// a piece\n##\n\n##\n#".into(), "line 2: the rows above and below this comment"),
        ("# #\n# #\n\npieces I2*2".into(), "line 1: a space is a missing cell"),
        (" ###\n#.#\n\npieces L3 I2".into(), "line 1: a space is a missing cell, so this row"),
        ("###\n###\n\npiece A\n ###\n##.".into(), "line 5: a space is a missing cell, so this row"),
        ("###\n##\n\npieces L3 fixed, I2".into(), "line 4: fixed is for the pieces after it"),
        ("###\n##\n\npieces L3 fixed\nI2".into(), "line 4: fixed is for the pieces after it"),
        ("###\n##\n\npieces fixed L3\npieces I2".into(), "line 5: these pieces are limited"),
        ("##\n##\n\nlabels\na b c\nd\n\n##\n#".into(), "line 5: row 1 of the board has 2 cells"),
    ] {
        let cautions = cautions(&text);
        assert!(cautions.iter().any(|caution| caution.contains(expected)), "{text}{cautions:?}");
    }
}

#[test]
fn a_slip_in_a_puzzle_is_refused_with_its_cause() {
    for (text, expected) in [
        ("###\n\nlabels a,b,c\n\n#", "only spaces or tabs between them"),
        ("###\n\nlabels\na b c\npieces I2", "put a blank line before line 5"),
        ("###\n\nlabels a b\n\n#", "which is - for no label"),
        ("###\n\npieces fixed free I2", "line 3, word 2: put fixed before the pieces"),
        ("###\n\n###\n\n###\n\npieces L3*3", "a blank line ends a drawing"),
        ("####\n\n## ##", "pieces have blank lines between them"),
    ] {
        let fault = text.parse::<Puzzle>().unwrap_err();
        assert!(fault.contains(expected), "{text}: {fault}");
    }
}

#[test]
fn spaces_and_tabs_in_a_drawn_board_do_not_move_a_piece() {
    for (plain, texts) in [
        (".X/XXX/.X", &[" X\nXXX\n X", "\tX\nX\tX\tX\n\tX", ". X\nX X X\n. X", " .X/XXX/.X"][..]),
        ("..X/.XXX/..X", &["  X\n XXX\n  X", "\n// Mine\n\n..X\n.XXX\n..X\n\n.\n"]),
        ("TTT/.T/.T", &["TTT/ T/ T", "  T T T\n  . T .\n  . T ."]),
        (".....IIIII", &["     .....IIIII\n     ..........", ". . . . . I I I I I"]),
    ] {
        let expected = drawn(plain).unwrap();
        for text in texts {
            assert_eq!(drawn(text).as_ref(), Ok(&expected), "{text}");
        }
    }
}

#[test]
fn a_drawn_board_with_two_readings_is_refused() {
    for (text, expected) in [
        ("  X\nX X X\n  X", "the spaces may or may not be empty cells"),
        ("LLLL / L", "the spaces may or may not be empty cells"),
        ("   L/LLLL", "the spaces may or may not be empty cells"),
        ("  .X.\n  XXX\n  .X.", "the spaces may or may not be empty cells"),
        ("IIIII\n\nLLLL\nL", "line 2: this blank line may or may not be a row"),
        ("\t\t\t\t\nI\tI\tI\tI\tI", "line 1: this blank line may or may not be a row"),
        ("_____IIIII", "row 1, cell 1: '_' is not a piece's letter"),
        ("\tLLLL\n\tL", "line 1, cell 1: a tab has no set width"),
    ] {
        let fault = drawn(text).unwrap_err();
        assert!(fault.contains(expected), "{text}: {fault}");
    }
}

#[test]
fn a_year_names_the_dates_with_no_solution_and_then_the_hardest_with_one() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", built_in("apad-t").replace("L N P U V Y T", "F I T W Y Z L"));
    let year = sandbox.json(0, "calendar year --puzzle mine.txt");
    let dates = year["dates"].as_object().unwrap();
    let dates_with = |solutions: u64| {
        let alike = dates.iter().filter(|&(_, count)| count == solutions);
        Value::from_iter(alike.map(|(date, _)| date.as_str()))
    };
    let fewest = dates.values().filter_map(Value::as_u64).filter(|&count| count > 0).min().unwrap();
    assert_ne!(dates_with(0), json!([]));
    assert_eq!(year["unsolvable"], dates_with(0));
    assert_eq!(year["hardest"], dates_with(fewest));
}

#[test]
fn a_year_with_no_solution_at_all_has_no_hardest_date() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", built_in("apad-t").replace("L N P U V Y T", "X*7"));
    let year = sandbox.json(0, "calendar year --puzzle mine.txt");
    assert_eq!(year["hardest"], json!([]));
    assert_eq!(year["easiest"], json!([]));
    let text = sandbox.stdout(0, "calendar year --puzzle mine.txt");
    assert!(text.ends_with("No solution on 366 of the 366 days:\n  every date\n"), "{text}");
}
