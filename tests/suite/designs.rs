//! The `design` pipeline against plain searches of each set, and the files that a maker gets.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::oracles::grids::Puzzle;
use crate::support::{Sandbox, assert_contains, repository_file, seeded};

/// A grid, a board on it, and the drawings of some different pieces.
const POOLS: [(&str, &str, &[&str]); 4] = [
    ("square", "####\n####\n###.", &["#", "##", "###", "##\n#.", "##\n##", "###\n#..", "##.\n.##"]),
    (
        "cube",
        "###|##.\n###|##.",
        &["#", "##", "###", "##\n#.", "##\n##", "##|#.\n#.|..", "##|.#\n#.|.."],
    ),
    ("hex", ".#.#.#\n#.#.#.#\n.#.#..", &["#", "#.#", "#.#.#", ".#\n#.#", "#.#\n...#", "#.#\n.#.#"]),
    ("triangle", "^v^v^\nv^v^v", &["^", "^v", "^v^", "^v^v", ".^.\n^v^", "^v^\nv.."]),
];

/// The `dates`, `date_configurations`, `fewest` and `most` of each set.
type Showings = BTreeMap<String, [u64; 4]>;

fn stored(sandbox: &Sandbox, table: &str) -> Showings {
    let rows = sandbox.table(table);
    let numbers = |row: usize| {
        ["dates", "date_configurations", "fewest", "most"].map(|column| rows[column][row])
    };
    let showings = Showings::from_iter(
        (0..rows.len).map(|row| (rows.texts("pieces")[row].clone(), numbers(row))),
    );
    assert_eq!(showings.len(), rows.len);
    showings
}

fn area(drawing: &str) -> usize {
    drawing.matches(['#', '^', 'v']).count()
}

/// Tries every number of copies of every piece, and solves each set that leaves so many `windows`.
fn by_oracle(
    pool: usize,
    ranges: &[(usize, usize)],
    windows: usize,
    pieces: Option<usize>,
) -> Showings {
    let (grid, board, shapes) = POOLS[pool];
    let mut choices = vec![Vec::new()];
    for &(least, most) in ranges {
        let longer = |begun: &Vec<usize>| {
            Vec::from_iter((least..=most).map(|copies| [begun.clone(), vec![copies]].concat()))
        };
        choices = choices.iter().flat_map(longer).collect();
    }
    let mut showings = Showings::new();
    for copies in choices {
        let covered: usize =
            copies.iter().zip(shapes).map(|(copies, shape)| copies * area(shape)).sum();
        if covered + windows != area(board)
            || pieces.is_some_and(|pieces| pieces != copies.iter().sum::<usize>())
        {
            continue;
        }
        let mut text = format!("grid {grid}\n\n{board}");
        let mut words = Vec::new();
        for (number, (&copies, shape)) in
            copies.iter().zip(shapes).enumerate().filter(|(_, (copies, _))| **copies > 0)
        {
            text += &format!("\n\npiece Q\n{shape}").repeat(copies);
            words.push(if copies == 1 {
                format!("Q{number}")
            } else {
                format!("Q{number}*{copies}")
            });
        }
        let mut counts = vec![0; if windows == 0 { 1 } else { area(board) }];
        for configuration in Puzzle::parse(&text).configurations() {
            let window = configuration.iter().map(|(_, cells)| cells).sum::<u64>().trailing_ones();
            counts[window as usize * windows] += 1;
        }
        let dates = counts.iter().filter(|&&count| count > 0).count() as u64;
        let extremes = [counts.iter().min(), counts.iter().max()].map(|count| *count.unwrap());
        showings.insert(words.join(" "), [dates, counts.iter().sum(), extremes[0], extremes[1]]);
    }
    showings
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_pools_on_every_grid_match_the_oracle(
        pool in 0..POOLS.len(),
        ranges in prop::collection::vec(prop::sample::select(vec![(0, 1), (0, 1), (0, 1), (0, 2), (1, 1), (0, 0)]), 7),
        windows in 0..=1_usize,
        pieces in prop::option::of(3..=4_usize),
    ) {
        let (grid, board, shapes) = POOLS[pool];
        let ranges = &ranges[..shapes.len()];
        let mut text = format!("grid {grid}\n\n{board}\n\nwindows {windows}");
        for (number, ((least, most), shape)) in ranges.iter().zip(shapes).enumerate().filter(|(_, (range, _))| range.1 > 0) {
            text += &format!("\n\npiece Q{number}*{least}..{most}\n{shape}");
        }
        let sandbox = Sandbox::new();
        sandbox.write("pool.txt", text);
        let how_many = pieces.map_or("any".to_owned(), |pieces| pieces.to_string());
        let job = format!("run design --set puzzle=pool.txt --set pieces={how_many}");
        let mut expected = by_oracle(pool, ranges, windows, pieces);
        if expected.is_empty() {
            assert_contains(&sandbox.stderr(2, &job), "no choice of");
            return Ok(());
        }
        sandbox.expect(0, &job);
        assert_eq!(stored(&sandbox, "design/sets"), expected);
        sandbox.digest("data/runs/design");

        sandbox.expect(0, &format!("{job} --set keep=complete --out data/runs/few"));
        expected.retain(|_, &mut [_, _, fewest, _]| fewest > 0);
        assert_eq!(stored(&sandbox, "few/design/sets"), expected);
        assert_eq!(sandbox.summary("few/design")["figures"], sandbox.summary("design")["figures"]);
    }
}

#[test]
fn the_pentomino_calendars_have_their_figures_and_any_is_a_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.run("design");
    assert_contains(&sandbox.stdout(0, "verify data/runs/design"), "match the reference figures");
    let sets = stored(&sandbox, "design/sets");
    let mut complete = Vec::from_iter(sets.iter().filter(|(_, numbers)| numbers[0] == 366));
    complete.sort_by_key(|(_, numbers)| numbers[1]);
    let named = |index: usize| (complete[index].0.as_str(), complete[index].1[1]);
    assert_eq!([named(0), named(36)], [("R F P T U V Y Z", 5_991), ("R F L N P U V Y", 36_485)]);
    assert_eq!(sets["R L N P U V Y Z"], [366, 24_405, 7, 216]);

    sandbox.expect(0, "pack design data/runs/design r z y v u t p f --out hardest.txt");
    let year = sandbox.stdout(0, "calendar year --puzzle hardest.txt");
    assert_contains(&year, "5,991");
    assert_contains(&sandbox.stderr(2, "pack design apad-pentominoes R F P"), "covers 16 cells");

    let misses = sandbox.table("design/near_misses");
    let missing = misses.texts("missing")[0].split(", ").next().unwrap();
    sandbox.expect(
        0,
        &format!("pack design apad-pentominoes {} --out near.txt", misses.texts("pieces")[0]),
    );
    assert_eq!(
        sandbox.json(0, &format!("calendar solve {missing} --puzzle near.txt"))["solutions"],
        0
    );
    sandbox.expect(0, "report data/runs/design --out report.html");
    for wanted in ["R F P T U V Y Z", missing] {
        assert_contains(&sandbox.read("report.html"), wanted);
    }
}

#[test]
fn a_pool_with_too_many_sets_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let pool = repository_file("data/puzzles/apad-hexominoes.txt");
    sandbox.write("pool.txt", pool.replace("pentominoes*0..1", "heptominoes*0..1 octominoes*0..1"));
    assert_contains(&sandbox.stderr(2, "run design --set puzzle=pool.txt"), "too many sets");
    assert!(!sandbox.path("data").exists());
}

/// The area that the path with this `id` encloses, which must be made of closed loops.
fn enclosed_area(svg: &str, id: &str) -> f64 {
    let (_, rest) = svg.split_once(&format!("id=\"{id}\" d=\"")).unwrap();
    let path = rest.split('"').next().unwrap();
    let mut area = 0.0;
    for closed in path.split('M').skip(1) {
        let corners = closed.trim().strip_suffix('Z').unwrap().split('L');
        let corners = Vec::from_iter(corners.map(|corner| {
            Vec::from_iter(corner.split(' ').map(|part| part.parse::<f64>().unwrap()))
        }));
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            area += (from[0] * to[1] - to[0] * from[1]) / 2.0;
        }
    }
    area
}

#[test]
fn a_sheet_has_closed_cuts_to_scale_and_the_labels_apart() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json(0, "pack sheet apad --svg sheet.svg --cell 10 --kerf 0.2")["file"],
        "sheet.svg"
    );
    let svg = sandbox.read("sheet.svg");
    let (engraving, cuts) = svg.split_once("<g id=\"cut\"").unwrap();
    assert_eq!((engraving.matches("<text").count(), cuts.matches("<text").count()), (43, 0));
    assert_contains(engraving, "mm\" viewBox");
    assert!((enclosed_area(cuts, "piece-R") - 30.2 * 20.2).abs() < 0.01);
    // The opening has a perimeter of 280 mm, and the cut runs 0.1 mm inside it.
    let opening = enclosed_area(cuts, "board") - enclosed_area(cuts, "rim-1");
    assert!((opening - (4_300.0 - 28.0)).abs() < 0.1);

    for (puzzle, piece, cells) in
        [("hex-calendar", "piece-D", 5.0 * 0.75_f64.sqrt()), ("soma", "piece-V", 3.0)]
    {
        sandbox.expect(0, &format!("pack sheet {puzzle} --svg sheet.svg"));
        assert!(
            (enclosed_area(&sandbox.read("sheet.svg"), piece) - 400.0 * cells).abs() < 0.5,
            "{puzzle}"
        );
    }
    sandbox.write("odd.txt", "##\n\nlabels\n<b> a&b\n\npieces I1");
    sandbox.expect(0, "pack sheet odd.txt --svg sheet.svg");
    assert!(!sandbox.read("sheet.svg").contains("<b>"));
    assert_contains(
        &sandbox.stderr(2, "pack sheet apad --svg sheet.svg --kerf 9"),
        "--kerf is at most",
    );
}
