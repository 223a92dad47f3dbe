//! Calendars whose labels are in other languages.

use unicode_width::UnicodeWidthStr;

use crate::support::{Sandbox, assert_contains, repository_file};

const ENGLISH: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const RUSSIAN: [&str; 12] =
    ["Янв", "Фев", "Мар", "Апр", "Май", "Июн", "Июл", "Авг", "Сен", "Окт", "Ноя", "Дек"];

/// A-Puzzle-A-Day, with the label that `label` makes of each month's number from 0.
fn relabelled(label: impl Fn(usize) -> String) -> String {
    let mut text = repository_file("data/puzzles/apad.txt");
    for (month, english) in ENGLISH.into_iter().enumerate() {
        text = text.replace(english, &label(month));
    }
    text
}

fn japanese() -> String {
    relabelled(|month| format!("{}月={}", month + 1, ENGLISH[month]))
}

#[test]
fn dates_are_typed_with_the_labels_or_in_english() {
    let sandbox = Sandbox::new();
    sandbox.write("ja.txt", japanese());
    sandbox.write(
        "ru.txt",
        relabelled(|month| format!("{}={}", RUSSIAN[month], ENGLISH[month].to_lowercase())),
    );
    sandbox.write("de.txt", repository_file("data/puzzles/apad.txt").replace("Oct", "Okt=October"));
    for (puzzle, date) in [
        ("ja", "10月6日"),
        ("ja", "10月 6"),
        ("ja", "Oct 6"),
        ("ru", "6 октября"),
        ("de", "6. OKT"),
    ] {
        let answer = sandbox.json(0, &format!("calendar solve {date} --puzzle {puzzle}.txt"));
        assert_eq!(
            (answer["date"].as_str(), answer["solutions"].as_u64()),
            (Some("Oct 6"), Some(7))
        );
    }

    sandbox.run("packing --set puzzle=ja.txt --set max_swap=0");
    sandbox.digest("data/runs/packing");
    assert_eq!(sandbox.summary("packing")["figures"]["date_configurations"], 24_405);
    assert_eq!(
        sandbox.json(0, "calendar solve 1月25日 --puzzle data/runs/packing")["solutions"],
        216
    );
}

#[test]
fn weekdays_have_meanings_too_on_any_grid() {
    let sandbox = Sandbox::new();
    let text = repository_file("data/puzzles/hex-calendar.txt")
        .replace("Sun", "日=Sun")
        .replace("Jan ", "1月=Jan ");
    sandbox.write("puzzle.txt", text);
    let drawn = sandbox.stdout(0, "calendar solve 1月1日(日) --puzzle puzzle.txt");
    assert_contains(&drawn, "Sun Jan 1 has 808 solutions");
    let middle_row = drawn.lines().find(|line| line.contains("1月")).unwrap();
    assert_eq!(middle_row.width(), 9 * 4 + 1);
}

#[test]
fn wide_characters_line_up() {
    let sandbox = Sandbox::new();
    sandbox.write("ja.txt", japanese());
    for (date, label, cell_columns) in [("1月8日", "1月", 4), ("12月8日", "12月", 5)] {
        let drawn = sandbox.stdout(0, &format!("calendar solve {date} --puzzle ja.txt"));
        let row = drawn.lines().find(|line| line.contains(label)).unwrap();
        assert_eq!(row.width(), 6 * cell_columns + 1, "{drawn}");
        assert_eq!(drawn.lines().nth(1).unwrap().width(), row.width());
    }
}

#[test]
fn labels_without_meanings_get_a_hint_and_keep_their_columns() {
    let sandbox = Sandbox::new();
    for text in [
        relabelled(|month| RUSSIAN[month].to_owned()),
        relabelled(|month| format!("{}月", month + 1)),
    ] {
        sandbox.write("puzzle.txt", text);
        assert_contains(&sandbox.stderr(0, "pack count puzzle.txt"), "as in Mär=Mar");
        assert_contains(&sandbox.stderr(2, "calendar year --puzzle puzzle.txt"), "as in Mär=Mar");
    }
    sandbox.run("packing --set puzzle=puzzle.txt --set max_swap=0");
    assert!(sandbox.summary("packing")["figures"].get("date_configurations").is_none());

    sandbox.write("puzzle.txt", repository_file("data/puzzles/apad.txt").replace("Mar", "Mär"));
    assert_contains(
        &sandbox.stderr(2, "pack count puzzle.txt"),
        "label for march; a label in another language",
    );
    sandbox.write("puzzle.txt", japanese().replace("3月=Mar", "3月=Mrz"));
    assert_contains(&sandbox.stderr(0, "pack count puzzle.txt"), "exactly one label for march");
}

#[test]
fn an_equals_sign_that_makes_no_calendar_is_any_other_character() {
    let puzzle: polycensus::packing::Puzzle = "###\n\nlabels X=1 y=Jan =\n\n##".parse().unwrap();
    assert_contains(&puzzle.to_string(), "labels x=1 y=jan =\n");
}

#[test]
fn the_text_that_an_earlier_run_holds_keeps_its_plain_labels() {
    let calendar: polycensus::packing::Puzzle = japanese().parse().unwrap();
    let mut stored = calendar.to_string();
    assert!(stored.parse::<polycensus::packing::Puzzle>().unwrap().for_date("Jan 1").is_ok());
    for month in ENGLISH {
        stored = stored.replace(month, &month.to_lowercase());
    }
    let plain: polycensus::packing::Puzzle = stored.parse().unwrap();
    assert_eq!(plain.to_string(), stored);
    assert_contains(&plain.for_date("Jan 1").unwrap_err().to_string(), "write Jan for jan");
}
