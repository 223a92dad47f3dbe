//! The report and the game of a user's own puzzle.

use serde_json::Value;

use crate::support::{RING, Sandbox, assert_contains, repository_file};

#[test]
fn a_report_has_the_title_of_its_file_even_after_a_resume_from_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "###\n###\n\npieces L3*2\n");
    sandbox.write("titled.txt", format!("// Mr. Doughnut's <ring>. It has a hole.\n{RING}"));
    for (file, title) in
        [("plain", "A packing puzzle"), ("titled", "Mr. Doughnut&#39;s &#60;ring&#62;")]
    {
        sandbox.expect(
            0,
            &format!(
                "run apad --set puzzle={file}.txt --set max_swap=1 --out {file} --stage placements"
            ),
        );
        sandbox.expect(0, &format!("run {file}/apad"));
        sandbox.expect(0, &format!("report {file}/apad --out page.html"));
        assert_contains(&sandbox.read("page.html"), &format!("<h1>{title}</h1>"));
    }
}

#[test]
fn a_calendar_with_weekdays_gets_a_game_for_the_dates_of_the_site() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "site --out games --puzzle weekday --date 2027-01-04 --days 0");
    let page = sandbox.read("games/calendar.html");
    let json = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(json).unwrap();
    let [target] = data["targets"].as_array().unwrap().as_slice() else { panic!("{data}") };
    assert_eq!([&target["from"], &target["label"]], ["Sun Jan 3", "Mon Jan 4"]);
    let route = sandbox.json(0, "calendar route 2027-01-03 2027-01-04 --puzzle weekday");
    assert_eq!(route["moves"], target["routes"][0]["steps"].as_array().unwrap().len());
}

#[test]
fn what_makes_no_game_is_refused_and_no_page_is_written() {
    let sandbox = Sandbox::new();
    let board = repository_file("data/puzzles/apad.txt");
    let (labelled, _) = board.split_once("\npiece").unwrap();
    sandbox.write("hopeless.txt", format!("{labelled}\npiece A\n{}\n", "#".repeat(41)));
    for (puzzle, fault) in [
        ("soma", "not a calendar"),
        ("hex-calendar", "not on squares"),
        ("hopeless.txt", "makes no game"),
    ] {
        let (_, message) =
            sandbox.expect(2, &format!("site --out games --days 0 --puzzle {puzzle}"));
        assert_contains(&message, fault);
        assert!(!sandbox.path("games").exists());
    }
}
