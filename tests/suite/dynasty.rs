//! Dynasty ledgers, bounds and solutions against trying every shading.

use std::collections::{BTreeMap, BTreeSet};

use polycensus::dynasty::{self, Puzzle, Shading, Verdict};
use polycensus::internals::dynasty::{Counting, clues_of, generate, rooms_of, search};
use polycensus::internals::{Rng, Size};
use polycensus::{Error, ErrorKind, Stop};
use proptest::prelude::*;
use serde_json::json;

use crate::oracles::dynasty::Board;
use crate::support::{Sandbox, seeded};

const SITE: &str = "https://puzz.link/p?heyawake/";

/// A rectangle or a torus, perhaps with holes, of two cells or more.
fn random_board(longest: usize, rng: &mut Rng) -> Board {
    let mut board = Board::rectangle(2 + rng.below(longest - 1), 1 + rng.below(longest));
    board.is_torus = board.width.min(board.height) > 2 && rng.halves(2);
    let holes = rng.below(8).saturating_sub(3);
    for _ in 0..holes {
        let mut holed = board.clone();
        holed.holes.insert(rng.below(board.area()));
        let cells = holed.cells();
        if cells.len() > 1 && holed.reach(cells[0], |_| true).len() == cells.len() {
            board = holed;
        }
    }
    board
}

/// Some of a board's cells, and at least one.
fn random_cells(board: &Board, rng: &mut Rng) -> Vec<usize> {
    let mut cells = board.cells();
    let quarters = 1 + rng.below(4);
    let kept = cells[rng.below(cells.len())];
    cells.retain(|&cell| cell == kept || rng.below(4) < quarters);
    cells
}

/// A few overlapping rectangles cut the board into rooms, which are numbered by their first cells.
fn random_rooms(board: &Board, rng: &mut Rng) -> Vec<usize> {
    let mut paint = vec![0; board.area()];
    for colour in 1..=rng.below(5) {
        let mut span = |length: usize| {
            let start = rng.below(length);
            start..=start + rng.below(length - start)
        };
        let rows = span(board.height);
        let columns = span(board.width);
        for row in rows {
            paint[row * board.width..][columns.clone()].fill(colour);
        }
    }
    let room = |cell: usize| {
        board.reach(cell, |other| paint[other] == paint[cell]).into_iter().min().unwrap()
    };
    (0..board.area()).map(room).collect()
}

/// Walls inside rooms. Each is in a 2x2 square of its own, whose other three sides stay open, so no
/// room is parted.
fn random_walls(board: &Board, rooms: &[usize], rng: &mut Rng) -> Vec<[usize; 2]> {
    let mut walls = Vec::new();
    let mut unused = BTreeSet::from_iter(board.cells());
    for cell in board.cells() {
        let is_in_last_column = cell % board.width == board.width - 1;
        let square = [cell, cell + 1, cell + board.width, cell + board.width + 1];
        let is_free = |other: &usize| unused.contains(other) && rooms[*other] == rooms[cell];
        if !is_in_last_column && square.iter().all(is_free) && rng.halves(1) {
            let corners = [[0, 1], [0, 2], [1, 3], [2, 3]][rng.below(4)];
            walls.push(corners.map(|corner| square[corner]));
            unused.retain(|other| !square.contains(other));
        }
    }
    walls
}

fn blocks_in_room(rooms: &[usize], room: usize, blocks: &[usize]) -> usize {
    blocks.iter().filter(|&&cell| rooms[cell] == room).count()
}

fn puzzle_text(
    board: &Board,
    rooms: &[usize],
    clues: &BTreeMap<usize, usize>,
    walls: &[[usize; 2]],
) -> String {
    let room_name = |room: usize| char::from(b'A' + room as u8);
    let cell_name = |cell: usize| format!("R{}C{}", cell / board.width + 1, cell % board.width + 1);
    let mut text = board.draw(|cell| room_name(rooms[cell]));
    for (&room, clue) in clues {
        text += &format!("/{}={clue}", room_name(room));
    }
    for &[a, b] in walls {
        text += &format!("/wall={}-{}", cell_name(a), cell_name(b));
    }
    if board.is_torus {
        text += "/torus";
    }
    text
}

/// A puzzle, with the blocks of each of its solutions.
pub struct Sample {
    pub board: Board,
    pub puzzle: Puzzle,
    pub solutions: Vec<Vec<usize>>,
}

/// The numbers come from one of the fullest patterns as often as not, so that the puzzle is tight.
pub fn random_puzzle(rng: &mut Rng) -> Sample {
    let board = random_board(5, rng);
    let rooms = random_rooms(&board, rng);
    let walls = if rng.halves(1) { random_walls(&board, &rooms, rng) } else { Vec::new() };

    let mut solutions = board.patterns();
    let any_pattern = solutions[rng.below(solutions.len())].clone();
    solutions.retain(|blocks| board.keeps_runs_short(&rooms, &walls, blocks));
    rng.shuffle(&mut solutions);
    let model = match rng.below(8) {
        0 => None,
        1..4 => solutions.first(),
        _ => solutions.iter().max_by_key(|blocks| blocks.len()),
    };
    let model = model.unwrap_or(&any_pattern);

    let mut clues = BTreeMap::new();
    for room in BTreeSet::from_iter(board.cells().into_iter().map(|cell| rooms[cell])) {
        if !rng.halves(2) {
            clues.insert(room, blocks_in_room(&rooms, room, model));
        }
    }
    for (&room, &clue) in &clues {
        solutions.retain(|blocks| blocks_in_room(&rooms, room, blocks) == clue);
    }
    let puzzle = puzzle_text(&board, &rooms, &clues, &walls).parse().unwrap();
    Sample { board, puzzle, solutions }
}

fn parse_shading(board: &Board, blocks: &[usize]) -> Result<Shading, Error> {
    let text = board.mark(blocks);
    if board.is_torus { format!("{text}/torus").parse() } else { text.parse() }
}

/// Adds blocks while they are legal. The parser must agree about each that is tried.
fn random_blocks(board: &Board, rng: &mut Rng) -> Vec<usize> {
    let mut cells = board.cells();
    rng.shuffle(&mut cells);
    cells.truncate(rng.below(cells.len() + 1));
    let mut blocks = Vec::new();
    for cell in cells {
        blocks.push(cell);
        let is_legal = board.is_legal(&blocks);
        assert_eq!(parse_shading(board, &blocks).is_ok(), is_legal);
        if !is_legal {
            blocks.pop();
        }
    }
    blocks
}

/// The edges of the unshaded graph, less its vertices, and one more.
fn cycles(board: &Board, blocks: &[usize]) -> i64 {
    let unshaded = board.unshaded(blocks);
    let beside = unshaded.iter().flat_map(|&cell| board.neighbours(cell));
    let edges = beside.filter(|cell| !blocks.contains(cell)).count() / 2;
    edges as i64 - unshaded.len() as i64 + 1
}

fn assert_solves(Sample { board, puzzle, solutions }: &Sample) {
    let expected = BTreeSet::from_iter(solutions.iter().map(|blocks| board.mark(blocks)));
    let with_counting = match dynasty::solve(puzzle, &Stop::new()).unwrap() {
        Verdict::NoSolution => Vec::new(),
        Verdict::Unique(shading) => vec![shading],
        Verdict::Multiple(shadings) => shadings.into(),
        verdict => panic!("{verdict:?} is a new verdict"),
    };
    let without_counting = search(puzzle, Counting::Off, &Stop::new()).shadings;
    for shadings in [with_counting, without_counting] {
        let found = BTreeSet::from_iter(
            shadings.iter().map(|shading| shading.to_string().replace("/torus", "")),
        );
        assert_eq!(found.len(), expected.len().min(2), "{puzzle}");
        assert!(found.is_subset(&expected), "{puzzle}");
    }
    for deduction in search(puzzle, Counting::On, &Stop::new()).deductions {
        for blocks in solutions {
            assert_eq!(blocks.contains(&deduction.cell), deduction.is_block(), "{puzzle}");
        }
    }
}

fn assert_bound_holds(Sample { board, puzzle, solutions }: &Sample, cells: &[usize]) {
    let region = puzzle.region(&board.mark(cells)).unwrap();
    let bound = dynasty::bound(puzzle, Some(&region)).unwrap();
    for solution in solutions {
        let mut blocks = 0;
        let mut closed_sides = 0;
        for &block in solution.iter().filter(|block| cells.contains(block)) {
            blocks += 1;
            closed_sides += 4 - board.neighbours(block).len() as i64;
        }
        assert!(closed_sides <= bound.loan, "{puzzle} in {region}");
        assert!(blocks >= bound.blocks, "{puzzle} in {region}");
        assert!(blocks <= bound.most_blocks, "{puzzle} in {region}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_ledger_balances_for_any_shading_and_region(seed: u64) {
        let mut rng = Rng::new([seed; 4]);
        let board = random_board(9, &mut rng);
        let blocks = random_blocks(&board, &mut rng);
        let shading = parse_shading(&board, &blocks).unwrap();

        let of_board = dynasty::ledger(&shading, None, None).unwrap();
        prop_assert_eq!(of_board.initial_cycles, cycles(&board, &[]));
        prop_assert_eq!(of_board.final_cycles, cycles(&board, &blocks));
        prop_assert_eq!(of_board.blocks, blocks.len() as i64);

        let region = shading.region(&board.mark(&random_cells(&board, &mut rng))).unwrap();
        let of_region = dynasty::ledger(&shading, Some(&region), None).unwrap();
        for ledger in [of_board, of_region] {
            prop_assert_eq!(ledger.earned, ledger.spent);
            let broken_cycles = 3 * ledger.blocks - ledger.closed_sides;
            prop_assert_eq!(ledger.final_cycles, ledger.initial_cycles - broken_cycles);
            prop_assert!(ledger.closed_sides <= ledger.loan);
            prop_assert!(ledger.half_loops >= 0);
        }
    }

    #[test]
    fn solutions_deductions_and_bounds_agree_with_trying_every_shading(seed: u64) {
        let mut rng = Rng::new([seed; 4]);
        let sample = random_puzzle(&mut rng);
        assert_solves(&sample);
        assert_bound_holds(&sample, &sample.board.cells());
        assert_bound_holds(&sample, &random_cells(&sample.board, &mut rng));
        for text in sample.puzzle.url().into_iter().chain([sample.puzzle.to_string()]) {
            prop_assert_eq!(&text.parse::<Puzzle>().unwrap(), &sample.puzzle);
        }
    }
}

/// These boards are too large for the oracle. A corner room is as full as the ledger allows, or
/// nearly, so the solver finds tight regions that are not the whole board.
#[test]
fn counting_changes_no_verdict_on_larger_boards() {
    let mut rng = Rng::new([3; 4]);
    let mut partial_regions = 0;
    for _ in 0..150 {
        let board = Board::rectangle(7 + rng.below(3), 7 + rng.below(2));
        let width = 4 + rng.below(3);
        let height = 4 + rng.below(3);
        let is_in_corner = |cell: usize| cell % board.width < width && cell / board.width < height;
        let drawing = board.draw(|cell| if is_in_corner(cell) { 'A' } else { 'B' });
        let unnumbered: Puzzle = drawing.parse().unwrap();
        let corner = unnumbered.region(&format!("R1C1-R{height}C{width}")).unwrap();
        let most = dynasty::bound(&unnumbered, Some(&corner)).unwrap().most_blocks;
        let text = format!("{drawing}/A={} B={}", most - rng.below(2) as i64, rng.below(6));
        let puzzle: Puzzle = text.parse().unwrap();

        let with_counting = search(&puzzle, Counting::On, &Stop::new());
        let without_counting = search(&puzzle, Counting::Off, &Stop::new());
        assert_eq!(with_counting.shadings.len(), without_counting.shadings.len(), "{puzzle}");
        let regions = with_counting.regions.iter();
        partial_regions += regions.filter(|bound| bound.outside_components > 0).count();
    }
    assert!(partial_regions > 50);
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let stop = Stop::new();
    stop.request();
    let error = dynasty::solve(&"9x9".parse().unwrap(), &stop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert_eq!(dynasty::maximum(9, 9, &stop).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn what_does_not_fit_is_an_error_of_input() {
    let puzzle: Puzzle = "3x2".parse().unwrap();
    let shading: Shading = "#./../..".parse().unwrap();
    let stop = Stop::new();
    for error in [
        dynasty::ledger(&shading, Some(&puzzle.region("R1C1").unwrap()), None).unwrap_err(),
        dynasty::ledger(&shading, None, Some(1)).unwrap_err(),
        dynasty::bound(&puzzle, Some(&shading.region("R1C1").unwrap())).unwrap_err(),
        dynasty::maximum(0, 5, &stop).unwrap_err(),
        dynasty::maximum(2, usize::MAX, &stop).unwrap_err(),
        puzzle.region("R3C1").unwrap_err(),
        "".parse::<Puzzle>().unwrap_err(),
        "".parse::<Shading>().unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Input);
    }
    assert!(!shading.is_block((usize::MAX, usize::MAX)));
}

#[test]
fn published_puzzles_have_their_solutions_and_urls() {
    let sandbox = Sandbox::new();
    for (code, solution) in [
        ("6/6/lll155007rs12222j", "#.#..#/...#../#.#.#./....../.#.#.#/..#..."),
        ("5/5/16cge00e05", "...../.#.#./..#../.#.#./....."),
        (
            "10/8/04081024480k98g000700o0071s00-132222",
            "#.#.#.#..#/........#./#.#.#.#.../.#.#...#.#/....#.#.../#.#..#.#.#/...#....../#.#..#.#.#",
        ),
        (
            "10/10/04080g000000001428000003000000003g00-1d03",
            "#.#.#.#.../.......#../#.#.#.#.../...#.#.#.#/#.#......./...#.#.#.#/#.#.#.#.../.......#.#/.#.#.#..../#...#..#.#",
        ),
    ] {
        let url = format!("http://pzv.jp/p.html?heyawake/{code}");
        let answer = sandbox.json(0, &format!("dynasty solve {url} --explain"));
        assert_eq!(answer["verdict"], "unique");
        assert_eq!(answer["shadings"], json!([solution]));
        assert_eq!(answer["url"], format!("{SITE}{code}"));
        // The two large puzzles are tight.
        if code.starts_with("10/") {
            assert!(answer["deductions"][0]["text"].is_string());
        }
        let drawing = answer["puzzle"].as_str().unwrap();
        sandbox.write("rooms.txt", drawing.to_lowercase().replace('/', "\r\n"));
        assert_eq!(sandbox.json(0, "dynasty solve rooms.txt")["url"], answer["url"]);
    }
}

#[test]
fn the_command_names_each_verdict() {
    let sandbox = Sandbox::new();
    for (arguments, verdict) in [
        ("3x3", "multiple"),
        ("AA/AA/A=2", "none"),
        ("A/A=1", "unique"),
        ("17x17/A=96 --no-counting --timeout 100ms", "unknown"),
    ] {
        assert_eq!(sandbox.json(0, &format!("dynasty solve {arguments}"))["verdict"], verdict);
    }
}

/// These numbers are worked out in "Dynasty cycle counting (penalty theory) the easy way".
#[test]
fn the_articles_ledgers() {
    let sandbox = Sandbox::new();
    let ask = |arguments: &str, keys: &str| {
        let answer = sandbox.json(0, &format!("dynasty {arguments}"));
        Vec::from_iter(keys.split(' ').map(|key| answer[key].as_i64().unwrap()))
    };
    for (top, middle, cycles) in [
        (".....", ".....", 16),
        (".....", "..#..", 13),
        ("..#..", ".....", 14),
        ("#....", ".....", 15),
    ] {
        assert_eq!(ask(&format!("ledger {top}/...../{middle}/...../....."), "I F"), [16, cycles]);
    }
    let enclosed = "ledger ...../.#.#./..#../.#.#./..... --region R2C2-R4C4";
    assert_eq!(
        ask(enclosed, "I B n cycles half_loops outside_components outside_cycles"),
        [16, 0, 5, 0, 0, 1, 1]
    );
    assert_eq!(ask("bound 6x6 --region R1C1-R3C4", "I"), [12]);
    assert_eq!(ask("bound 5x7 --region R3C1-R5C5", "I outside_components"), [16, 2]);
    assert_eq!(ask("ledger .../.*./...", "I"), [1]);
    assert_eq!(ask("ledger ..../..../.... --torus", "I B"), [13, 0]);

    // Examples 1, 5 and 7.
    assert_eq!(ask("bound 8x10", "I B earned bound"), [63, 18, 81, 27]);
    assert_eq!(
        ask(&format!("bound {SITE}10/8/04081024480k98g000700o0071s00-132222"), "I B n spare"),
        [63, 18, 27, 0]
    );
    assert_eq!(ask("bound 10x10 --region R3C1-R10C4,R4C5-R10C7", "I B earned"), [53, 8, 61]);
    assert_eq!(ask("bound 17x14 --region R3C3-R12C15", "earned outside_cycles"), [154, 1]);

    // As in examples 2 and 4, rooms beside the right edge make runs that lower its loan.
    let rows = "AABCCDDEFF".chars().map(|name| format!("ZZZZ{name}Y/"));
    let stacked_rooms = String::from_iter(rows);
    assert_eq!(ask(&format!("bound {stacked_rooms}"), "I plain_B B earned"), [45, 16, 15, 60]);
    assert_eq!(ask("bound 8x16", "I B"), [105, 24]);
}

#[test]
fn what_breaks_a_rule_or_a_limit_is_named() {
    for (arguments, expected) in [
        (
            "ledger .../.##",
            "row 2, cell 2: this block shares an edge with the block at row 2, cell 3",
        ),
        (
            "ledger .#./#../...",
            "row 1, cell 3: this unshaded cell is not connected to that at row 1, cell 1",
        ),
        ("ledger #.#/.../... --torus", "row 1, cell 1: this block shares an edge"),
        ("ledger ../.?", "row 2, cell 2: '?' is not"),
        ("ledger #../... --loan 1", "a loan of 1 is no bound"),
        ("bound 3x3 --region R1C1-R4C4", "not a rectangle within 3x3"),
        ("solve ABA/", "row 1, cell 3: room \"A\" is in two parts"),
        ("solve AB/C=1", "no room has that name"),
        ("solve https://puzz.link/p?heyawake/6/6/lll155", "cut short"),
        ("solve https://puzz.link/p?heyawake/99999/99999/0", "2,500 cells"),
        ("max 18x18", "over the limit"),
    ] {
        let (_, error) = Sandbox::new().expect(2, &format!("dynasty {arguments}"));
        assert!(error.contains(expected), "{arguments}: {error}");
    }
}

#[test]
fn a_generated_puzzle_has_its_one_solution_among_all_patterns() {
    let board = Board::rectangle(5, 4);
    let patterns = board.patterns();
    let mut rng = Rng::new([7; 4]);
    for _ in 0..20 {
        let (puzzle, solution) = generate(Size::new(5, 4), &mut rng);
        let rooms = rooms_of(&puzzle);
        let mut solutions = patterns.clone();
        for (room, &clue) in clues_of(&puzzle).iter().enumerate() {
            if let Some(clue) = clue {
                solutions.retain(|blocks| blocks_in_room(rooms, room, blocks) == clue);
            }
        }
        solutions.retain(|blocks| board.keeps_runs_short(rooms, &[], blocks));
        assert_eq!(solutions.len(), 1, "{puzzle}");
        assert_eq!(board.mark(&solutions[0]), solution.to_string());
    }
}
